// From the end: search backwards, comparing all pairs, so that the links from each word already
// run in the order to print. Where ladders tie, it may choose another than the reference does.
//
// Time O(N²·L), space O(N·L).

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MAX_WORDS = 2002, MAX_LETTERS = 10, BEGIN = 0, END = 1 };

static char words[MAX_WORDS][MAX_LETTERS + 1];
static int length_to_end[MAX_WORDS];  // 0 until a word is reached
static int towards_end[MAX_WORDS];

static bool one_letter_apart(const char* first, const char* second) {
    int differences = 0;
    for (int position = 0; first[position] != '\0'; position++) {
        differences += first[position] != second[position];
    }
    return differences == 1;
}

static void search_from(int root, int count) {
    int queue[MAX_WORDS] = {root};
    int queued = 1;
    length_to_end[root] = 1;
    for (int taken = 0; taken < queued; taken++) {
        const int word = queue[taken];
        for (int next = 0; next < count; next++) {
            if (length_to_end[next] == 0 && one_letter_apart(words[word], words[next])) {
                length_to_end[next] = length_to_end[word] + 1;
                towards_end[next] = word;
                queue[queued++] = next;
            }
        }
    }
}

int main(void) {
    int listed;
    if (scanf("%10s %10s %d", words[BEGIN], words[END], &listed) != 3) {
        return 1;
    }
    const int count = listed + 2;
    for (int word = 2; word < count; word++) {
        if (scanf("%10s", words[word]) != 1) {
            return 1;
        }
    }

    search_from(strcmp(words[BEGIN], words[END]) == 0 ? BEGIN : END, count);
    printf("%d\n", length_to_end[BEGIN]);
    for (int word = BEGIN, left = length_to_end[BEGIN]; left > 0; left--) {
        printf("%s%c", words[word], left > 1 ? ' ' : '\n');
        word = towards_end[word];
    }
    return 0;
}
