#include <cstdio>
#include <cstdlib>

int main(int, char** argv) {
    srand(atoi(argv[1]));
    int count = 1 + rand() % 20;
    printf("%d\n", count);
    while (count-- > 0) printf("%d ", rand() % 1001);
    puts("");
}
