// Wrong: answers 2 for any one-letter words, before it checks that the end word is in the list.

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

/**
 * @param {string} beginWord
 * @param {string} endWord
 * @param {string[]} wordList
 * @return {number}
 */
var ladderLength = function (beginWord, endWord, wordList) {
  if (beginWord.length === 1) {
    return 2;
  }
  const unvisited = new Set(wordList);
  if (!unvisited.delete(endWord)) {
    return 0;
  }
  unvisited.delete(beginWord);

  let growing = new Set([beginWord]);
  let waiting = new Set([endWord]);
  for (let length = 1; growing.size > 0; length++) {
    if (growing.size > waiting.size) {
      [growing, waiting] = [waiting, growing];
    }
    /** @type {Set<string>} */
    const nextLevel = new Set();
    for (const word of growing) {
      for (let position = 0; position < word.length; position++) {
        const prefix = word.slice(0, position);
        const suffix = word.slice(position + 1);
        for (const letter of ALPHABET) {
          const candidate = prefix + letter + suffix;
          if (waiting.has(candidate)) {
            return length + 1;
          }
          if (unvisited.delete(candidate)) {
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
