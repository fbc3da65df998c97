// Bidirectional: search from both ends, a level at a time, always growing the smaller frontier.
//
// Time O(26·N·L²) at worst, and usually far less; space O(N·L).

const { trace } = require("ladder");

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

/**
 * @param {string} beginWord
 * @param {string} endWord
 * @param {string[]} wordList
 * @return {number}
 */
var ladderLength = function (beginWord, endWord, wordList) {
  trace.start(beginWord);
  const unvisited = new Set(wordList);
  if (!unvisited.delete(endWord)) {
    return 0;
  }
  unvisited.delete(beginWord);

  trace.start(endWord);
  let growing = new Set([beginWord]);
  let waiting = new Set([endWord]);
  for (let length = 1; growing.size > 0; length++) {
    if (growing.size > waiting.size) {
      [growing, waiting] = [waiting, growing];
    }
    /** @type {Set<string>} */
    const nextLevel = new Set();
    for (const word of growing) {
      trace.expand(word);
      for (let position = 0; position < word.length; position++) {
        const prefix = word.slice(0, position);
        const suffix = word.slice(position + 1);
        for (const letter of ALPHABET) {
          trace.candidate();
          const candidate = prefix + letter + suffix;
          if (waiting.has(candidate)) {
            trace.found(word, candidate);
            return length + 1;
          }
          if (unvisited.delete(candidate)) {
            trace.discover(candidate, word);
            nextLevel.add(candidate);
          }
        }
      }
    }
    growing = nextLevel;
  }
  return 0;
};

module.exports = ladderLength;
