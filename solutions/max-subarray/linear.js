// Linear (Kadane): extend the run so far unless its sum is negative.
// Sums stay under 2^53, so JavaScript's numbers hold them exactly.
//
// Time O(N), space O(N).

const { readFileSync } = require("node:fs");

/**
 * @param {number[]} items
 * @return {number}
 */
function maxSubarray(items) {
  let best = -Infinity;
  let bestEndingHere = 0;
  for (const item of items) {
    bestEndingHere = Math.max(bestEndingHere, 0) + item;
    best = Math.max(best, bestEndingHere);
  }
  return best;
}

const numbers = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const answers = [];
for (let test = 0, next = 1; test < numbers[0]; test++) {
  const count = numbers[next++];
  answers.push(maxSubarray(numbers.slice(next, next + count)));
  next += count;
}
console.log(answers.join("\n"));
