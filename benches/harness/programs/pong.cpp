// An interactor that sends back each number, as many times as its input says.
#include <cstdio>

int main(int, char** arguments) {
    int count, question;
    if (fscanf(fopen(arguments[1], "r"), "%d", &count) != 1) return 1;
    printf("%d\n", count);
    fflush(stdout);
    while (count--) {
        if (scanf("%d", &question) != 1) return 43;
        printf("%d\n", question);
        fflush(stdout);
    }
    return 42;
}
