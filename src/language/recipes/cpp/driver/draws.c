/* Linked into a C or C++ generator, in the place of `rand` and `time`. It records what the generator
 * draws, or plays a changed record back. `language/draws.rs` has the format. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { MOST_SITES = 1024, SPARE_DRAWS = 1000, OVERRUN = 3 };
enum Mode { PLAIN, RECORD, IN_ORDER, BY_SITE };

struct Draw {
    long long site, value;
};

extern int __real_rand(void);
extern time_t __real_time(time_t*);

static enum Mode mode;
static struct Draw* given;
static size_t given_count, drawn_count;
/* For each place that has called `rand`, this is how far `given` has been searched for it. */
static struct {
    long long site;
    size_t next;
} cursors[MOST_SITES];
static FILE* record;
static char* record_text;
static size_t record_bytes;
static unsigned long long seed;

static long long next_given(long long site) {
    size_t at = 0;
    while (at + 1 < MOST_SITES && cursors[at].next != 0 && cursors[at].site != site) at++;
    cursors[at].site = site;
    while (cursors[at].next < given_count) {
        struct Draw draw = given[cursors[at].next++];
        if (mode == IN_ORDER || draw.site == site) return draw.value;
    }
    return 0;
}

int __wrap_rand(void) {
    if (mode == PLAIN) return __real_rand();
    /* The program may be loaded anywhere, but distances within it stay the same. */
    long long site = (intptr_t)__builtin_return_address(0) - (intptr_t)&mode;
    long long value = mode == RECORD ? __real_rand() : next_given(mode == BY_SITE ? site : 0);
    /* A loop that draws until it gets something new would never end on zeros. */
    if (mode != RECORD && ++drawn_count > given_count + SPARE_DRAWS) _exit(OVERRUN);
    fprintf(record, "draw %lld 0 %d %lld\n", site, RAND_MAX, value);
    return (int)value;
}

/* `srand(time(0))` would print the same input for a whole second, and never again after it. So the
 * clock starts at a moment that the seed chooses, and that still fits in an `int`. */
time_t __wrap_time(time_t* result) {
    static time_t first;
    time_t now = __real_time(NULL);
    if (!first) first = now;
    time_t shown = 1000000000 + (time_t)(seed % 1000000000) + (now - first);
    if (result) *result = shown;
    return shown;
}

__attribute__((constructor(101))) static void read_orders(void) {
    char word[16] = "";
    FILE* orders = fopen("/proc/self/fd/0", "r");
    if (!orders) return;
    if (fscanf(orders, "%15s %llu %zu", word, &seed, &given_count) == 3) {
        mode = !strcmp(word, "record") ? RECORD : !strcmp(word, "in-order") ? IN_ORDER : !strcmp(word, "by-site") ? BY_SITE : PLAIN;
        given = calloc(given_count + 1, sizeof *given);
        for (size_t at = 0; at < given_count; at++)
            if (fscanf(orders, "%lld %lld", &given[at].site, &given[at].value) != 2) _exit(126);
    }
    fclose(orders);
    syscall(SYS_ftruncate, 0, 0L);
    if (mode != PLAIN) record = open_memstream(&record_text, &record_bytes);
}

__attribute__((destructor(101))) static void write_record(void) {
    if (mode != PLAIN && fflush(record) == 0) syscall(SYS_pwrite64, 0, record_text, record_bytes, 0L);
}
