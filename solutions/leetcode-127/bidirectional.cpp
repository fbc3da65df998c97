// Bidirectional: search from both ends, a level at a time, always growing the smaller frontier.
//
// Time O(26·N·L²) at worst, and usually far less; space O(N·L).

#include <ladder/trace.hpp>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

using namespace std;

class Solution {
public:
    int ladderLength(string beginWord, string endWord, vector<string>& wordList) {
        trace.start(beginWord);
        unordered_set<string> unvisited(wordList.begin(), wordList.end());
        if (!unvisited.erase(endWord)) {
            return 0;
        }
        unvisited.erase(beginWord);

        trace.start(endWord);
        unordered_set<string> growing{beginWord}, waiting{endWord};
        for (int length = 1; !growing.empty(); length++) {
            if (growing.size() > waiting.size()) {
                swap(growing, waiting);
            }
            unordered_set<string> nextLevel;
            for (const string& word : growing) {
                trace.expand(word);
                string candidate = word;
                for (char& changed : candidate) {
                    const char original = changed;
                    for (changed = 'a'; changed <= 'z'; changed++) {
                        trace.candidate();
                        if (waiting.count(candidate)) {
                            trace.found(word, candidate);
                            return length + 1;
                        }
                        if (unvisited.erase(candidate)) {
                            trace.discover(candidate, word);
                            nextLevel.insert(candidate);
                        }
                    }
                    changed = original;
                }
            }
            growing = std::move(nextLevel);
        }
        return 0;
    }
};
