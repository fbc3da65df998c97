/* Linked into C and C++ programs. When asked to, it stops the program before any of the program's
 * own code has run, and forks it once for each input: far cheaper than starting it afresh. */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Raw system calls, since programs have globals named read, write and the like. */
enum { CALLS = 3, GO = 5, DONE = 6, OWN_PID = 0x7fedcba9, MOST_STEPS = 256 };

/* The calls file holds a line of arguments, which is empty here, and then a seccomp filter. */
static void confine(void) {
    struct sock_filter steps[MOST_STEPS];
    long count = syscall(SYS_pread64, CALLS, steps, sizeof steps, 1L) / (long)sizeof steps[0];
    for (long at = 0; at < count; at++)
        if (steps[at].k == OWN_PID) steps[at].k = (unsigned)syscall(SYS_getpid);
    for (int descriptor = CALLS; descriptor <= DONE; descriptor++) syscall(SYS_close, descriptor);
    struct sock_fprog filter = {(unsigned short)count, steps};
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (count != 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) _exit(126);
}

static void serve(int argc, char** argv, char** env) {
    (void)argc, (void)argv;
    while (*env && strcmp(*env, "LADDER_FORK_SERVER=1") != 0) env++;
    if (!*env) return;
    for (char go; syscall(SYS_read, GO, &go, 1L) == 1;) {
        pid_t child = fork();
        if (child == 0) {
            confine();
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
