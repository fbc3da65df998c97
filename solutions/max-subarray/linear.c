// Linear (Kadane), as the items are read: extend the run so far unless its sum is negative.
//
// Time O(N), space O(1).

#include <limits.h>
#include <stdio.h>

int main(void) {
    int tests;
    if (scanf("%d", &tests) != 1) {
        return 1;
    }
    while (tests-- > 0) {
        long long best = LLONG_MIN;
        long long best_ending_here = 0;
        int count;
        if (scanf("%d", &count) != 1) {
            return 1;
        }
        while (count-- > 0) {
            int item;
            if (scanf("%d", &item) != 1) {
                return 1;
            }
            best_ending_here = (best_ending_here > 0 ? best_ending_here : 0) + item;
            if (best_ending_here > best) {
                best = best_ending_here;
            }
        }
        printf("%lld\n", best);
    }
    return 0;
}
