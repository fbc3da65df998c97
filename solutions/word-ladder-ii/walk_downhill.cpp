// Walk downhill: measure each word's distance from the end, then follow every step that lowers it.
// No step leads to a dead end.
//
// Time O(N²·L), and O(N·L) for each word of the answer.

#include <algorithm>
#include <ladder/trace.hpp>
#include <map>
#include <queue>
#include <string>
#include <vector>

using namespace std;

class Solution {
public:
    vector<vector<string>> findLadders(string beginWord, string endWord, vector<string>& wordList) {
        if (find(wordList.begin(), wordList.end(), endWord) == wordList.end()) {
            return {};
        }
        wordList.push_back(beginWord);
        const Distances distances = distancesFrom(endWord, wordList);

        vector<vector<string>> ladders;
        if (distances.count(beginWord)) {
            vector<string> ladder{beginWord};
            descend(ladder, distances, ladders);
        }
        return ladders;
    }

private:
    using Distances = map<string, int>;

    static Distances distancesFrom(const string& root, const vector<string>& words) {
        Distances distances{{root, 0}};
        queue<string> pending;
        trace.start(root);
        for (pending.push(root); !pending.empty(); pending.pop()) {
            const string& word = pending.front();
            trace.expand(word);
            for (const string& next : words) {
                trace.candidate();
                if (!distances.count(next) && oneLetterApart(word, next)) {
                    trace.discover(next, word);
                    distances[next] = distances.at(word) + 1;
                    pending.push(next);
                }
            }
        }
        return distances;
    }

    static void descend(vector<string>& ladder, const Distances& distances,
                        vector<vector<string>>& ladders) {
        const int remaining = distances.at(ladder.back());
        if (remaining == 0) {
            ladders.push_back(ladder);
            return;
        }
        for (const auto& [next, distance] : distances) {
            if (distance == remaining - 1 && oneLetterApart(ladder.back(), next)) {
                ladder.push_back(next);
                descend(ladder, distances, ladders);
                ladder.pop_back();
            }
        }
    }

    static bool oneLetterApart(const string& first, const string& second) {
        int differences = 0;
        for (size_t position = 0; position < first.size(); position++) {
            differences += first[position] != second[position];
        }
        return differences == 1;
    }
};
