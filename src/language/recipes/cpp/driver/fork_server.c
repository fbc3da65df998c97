/* Linked into C, C++ and Rust programs. When asked to, it stops the program before any of the
 * program's own code has run, and forks it once for each input: far cheaper than starting it afresh.
 *
 * A program may have a global named fork, read or the like, which would take the place of the C
 * library's function. So this calls only `syscall` and functions whose names are reserved. */
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __GLIBC__
#define RESERVED_FORK __fork
#else
#define RESERVED_FORK _Fork
#endif
extern pid_t RESERVED_FORK(void);

enum { CALLS = 3, GO = 5, DONE = 6, OWN_PID = 0x7fedcba9, MOST_STEPS = 256, ARGUMENT_BYTES = 1 << 15 };

/* These are the kernel's own, but a machine that builds only Rust may lack its headers. */
enum { SECCOMP_MODE_FILTER = 2 };
struct sock_filter {
    unsigned short code;
    unsigned char if_true, if_false;
    unsigned k;
};
struct sock_fprog {
    unsigned short len;
    struct sock_filter* steps;
};

/* The server was started with as many arguments as each run has. Each of these ends in a zero. */
static void take_arguments(long offset, int argc, char** argv) {
    static char words[ARGUMENT_BYTES];
    if (argc > 1) syscall(SYS_pread64, CALLS, words, sizeof words - 1, offset);
    char* word = words;
    for (int at = 1; at < argc; at++) {
        argv[at] = word;
        while (*word++) {}
    }
}

/* The calls file holds the length of a seccomp filter, the filter, and the run's arguments. */
static void prepare_child(int argc, char** argv) {
    struct {
        unsigned long long bytes;
        struct sock_filter steps[MOST_STEPS];
    } calls;
    if (syscall(SYS_pread64, CALLS, &calls, sizeof calls, 0L) < (long)sizeof calls.bytes) _exit(126);
    take_arguments((long)(sizeof calls.bytes + calls.bytes), argc, argv);
    struct sock_fprog filter = {(unsigned short)(calls.bytes / sizeof calls.steps[0]), calls.steps};
    for (int at = 0; at < filter.len; at++)
        if (calls.steps[at].k == OWN_PID) calls.steps[at].k = (unsigned)syscall(SYS_getpid);
    for (int descriptor = CALLS; descriptor <= DONE; descriptor++) syscall(SYS_close, descriptor);
    syscall(SYS_prctl, PR_SET_PDEATHSIG, (long)SIGKILL, 0L, 0L, 0L);
    if (filter.len != 0 && syscall(SYS_prctl, PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &filter, 0L, 0L) != 0)
        _exit(126);
}

static int asks_for_server(const char* variable) {
    const char* wanted = "LADDER_SERVER=1";
    while (*wanted && *variable == *wanted) variable++, wanted++;
    return !*wanted;
}

static void serve(int argc, char** argv, char** env) {
    while (*env && !asks_for_server(*env)) env++;
    if (!*env) return;
    for (char go; syscall(SYS_read, GO, &go, 1L) == 1;) {
        pid_t child = RESERVED_FORK();
        if (child == 0) {
            prepare_child(argc, argv);
            return;
        }
        int status;
        struct rusage used;
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &used) < 0) break;
        long long seconds = used.ru_utime.tv_sec + used.ru_stime.tv_sec;
        long long micros = seconds * 1000000 + used.ru_utime.tv_usec + used.ru_stime.tv_usec;
        long long report[] = {status, micros, used.ru_maxrss};
        syscall(SYS_write, DONE, report, sizeof report);
    }
    _exit(1);
}

__attribute__((section(".preinit_array"), used)) static void (*first)(int, char**, char**) = serve;
