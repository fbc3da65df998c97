// Asks as many questions as it is told to, and waits for each reply.
#include <cstdio>

int main() {
    int count, reply;
    if (scanf("%d", &count) != 1) return 1;
    while (count--) {
        printf("%d\n", count);
        fflush(stdout);
        if (scanf("%d", &reply) != 1) return 1;
    }
}
