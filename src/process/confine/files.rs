//! The files that a program may touch, as a Landlock ruleset.

use std::os::fd::OwnedFd;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};

use crate::process::command::Command;

const NEWEST_TESTED: ABI = ABI::V6;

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

/// 0 or less where there is no Landlock.
pub fn landlock_version() -> i64 {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory, and only returns a number.
    unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0usize,
            0usize,
            ASK_VERSION,
        )
    }
}

pub fn ruleset(command: &Command, scratch: &Path) -> Result<Option<OwnedFd>, RulesetError> {
    let read = AccessFs::from_read(NEWEST_TESTED);
    let all = AccessFs::from_all(NEWEST_TESTED);
    let write = all & !(AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::IoctlDev);
    let in_scratch = if command.is_read_only { read } else { write };
    let ruleset = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::from_all(NEWEST_TESTED))?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM, read))?
        .add_rules(path_beneath_rules(&command.readable, read))?
        .add_rules(path_beneath_rules(&command.writable, write))?
        .add_rules(path_beneath_rules([scratch], in_scratch))?
        .add_rules(path_beneath_rules(["/dev/null"], write))?;
    Ok(ruleset.into())
}
