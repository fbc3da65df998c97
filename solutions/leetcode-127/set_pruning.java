// Set pruning: try each replacement against a hash set, and remove a word as it is queued.
//
// Time O(26·N·L²), space O(N·L).

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import ladder.Trace;

class Solution {
    public int ladderLength(String beginWord, String endWord, List<String> wordList) {
        Set<String> unvisited = new HashSet<>(wordList);
        unvisited.remove(beginWord);

        Trace.start(beginWord);
        Queue<String> queue = new ArrayDeque<>(List.of(beginWord));
        for (int length = 1; !queue.isEmpty(); length++) {
            int levelSize = queue.size();
            for (int taken = 0; taken < levelSize; taken++) {
                String word = queue.remove();
                Trace.expand(word);
                if (word.equals(endWord)) {
                    Trace.found(word, word);
                    return length;
                }
                char[] letters = word.toCharArray();
                for (int position = 0; position < letters.length; position++) {
                    for (char letter = 'a'; letter <= 'z'; letter++) {
                        Trace.candidate();
                        letters[position] = letter;
                        String candidate = new String(letters);
                        if (unvisited.remove(candidate)) {
                            Trace.discover(candidate, word);
                            queue.add(candidate);
                        }
                    }
                    letters[position] = word.charAt(position);
                }
            }
        }
        return 0;
    }
}
