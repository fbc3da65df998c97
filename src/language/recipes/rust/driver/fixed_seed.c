/* Linked into Rust programs, where it takes the place of the C library's function. Hash tables are
 * seeded through it, and with other seeds they take a few per cent more or fewer instructions. */
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t getrandom(void* buffer, size_t length, unsigned flags) {
    static unsigned long long state;
    if (!getenv("LADDER_COUNT")) return syscall(SYS_getrandom, buffer, length, flags);
    for (size_t at = 0; at < length; at++) {
        /* This is the generator of Knuth's MMIX, whose top bits are its best. */
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        ((unsigned char*)buffer)[at] = (unsigned char)(state >> 56);
    }
    return (ssize_t)length;
}
