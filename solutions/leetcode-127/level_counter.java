// Level counter: count the words left in this level and the words queued for the next, so that
// no word has to carry its depth.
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
        Set<String> dictionary = new HashSet<>(wordList);
        Set<String> visited = new HashSet<>(List.of(beginWord));

        Trace.start(beginWord);
        Queue<String> queue = new ArrayDeque<>(List.of(beginWord));
        int length = 1;
        int leftInLevel = 1;
        int inNextLevel = 0;
        while (!queue.isEmpty()) {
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
                    if (dictionary.contains(candidate) && visited.add(candidate)) {
                        Trace.discover(candidate, word);
                        queue.add(candidate);
                        inNextLevel++;
                    }
                }
                letters[position] = word.charAt(position);
            }
            leftInLevel--;
            if (leftInLevel == 0) {
                leftInLevel = inNextLevel;
                inNextLevel = 0;
                length++;
            }
        }
        return 0;
    }
}
