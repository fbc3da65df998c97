// Wrong: reads the queue's length while it changes, so a level ends too early or too late.

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

class Solution {
    public int ladderLength(String beginWord, String endWord, List<String> wordList) {
        Set<String> unvisited = new HashSet<>(wordList);
        unvisited.remove(beginWord);

        Queue<String> queue = new ArrayDeque<>(List.of(beginWord));
        for (int length = 1; !queue.isEmpty(); length++) {
            for (int taken = 0; taken < queue.size(); taken++) {
                String word = queue.remove();
                if (word.equals(endWord)) {
                    return length;
                }
                char[] letters = word.toCharArray();
                for (int position = 0; position < letters.length; position++) {
                    for (char letter = 'a'; letter <= 'z'; letter++) {
                        letters[position] = letter;
                        String candidate = new String(letters);
                        if (unvisited.remove(candidate)) {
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
