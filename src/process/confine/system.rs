//! The folders that every confined program may read.

/// Not all of `/usr`, since containers keep projects in `/usr/src`, nor all of `/etc`.
pub const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/crypto-policies",
    "/etc/ssl/openssl.cnf",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    // Runtimes read their own memory map here. Landlock guards other processes' private entries.
    "/proc",
    "/sys/devices/system/cpu",
];
