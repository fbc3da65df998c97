//! The ways in which the machine can make a build fail, and how compilers word them.
//!
//! A source can make its compiler print anything, so these words only raise a suspicion.
//! `blame.rs` decides.

use crate::language::recipes::customs;
use crate::process::Status;

/// A trouble is what may be wrong with the machine. The error that replaces a CE names it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    Processes,
    Memory,
    Descriptors,
    Disk,
    FileSize,
    /// The compiler says that one of the programs that it runs was killed.
    PartKilled,
    /// The compiler itself was killed, and not by the watchdog.
    Killed(Status),
    /// The compiler crashed, or could not be loaded.
    Crashed(Status),
}

/// The system's own words, in lower case; each language adds its tools'.
/// The more exact troubles come first, since one often brings on another.
const SIGNS: &[(Trouble, &[&str])] = &[
    (
        Trouble::Disk,
        &[
            "no space left on device",
            "disk quota exceeded",
            "input/output error",
        ],
    ),
    (
        Trouble::FileSize,
        &["file size limit exceeded", "file too large"],
    ),
    (
        Trouble::Descriptors,
        &["too many open files", "object file: error 24"],
    ),
    (
        Trouble::Processes,
        &[
            "resource temporarily unavailable",
            "cannot fork",
            "can't fork",
            "pthread_create failed",
        ],
    ),
    (
        Trouble::Memory,
        &[
            "cannot allocate memory",
            "out of memory",
            "memory exhausted",
            "failed to map segment",
        ],
    ),
    (Trouble::PartKilled, &[]),
];

impl Trouble {
    /// What a tool's failure suggests, or `None` if it looks like an ordinary complaint.
    pub fn suggested_by(status: Status, printed: &str) -> Option<Trouble> {
        if status.is_kill_from_outside() {
            return Some(Trouble::Killed(status));
        }
        let mut troubles = SIGNS.iter().map(|(trouble, _)| *trouble);
        let named = troubles.find(|trouble| trouble.is_named_in(printed));
        // Shells and the loader use these two codes for a program that they cannot start.
        let has_crashed = matches!(status, Status::Signalled(_) | Status::Exited(126 | 127));
        named.or(has_crashed.then_some(Trouble::Crashed(status)))
    }

    /// Whether the text holds any of the words that compilers use for this trouble.
    pub fn is_named_in(self, text: &str) -> bool {
        let text = text.to_ascii_lowercase();
        let own = SIGNS.iter().filter(|(trouble, _)| *trouble == self);
        let customary = customs().flat_map(|customs| match self {
            Trouble::Processes => customs.build_lacks_processes,
            Trouble::Memory => customs.build_lacks_memory,
            Trouble::PartKilled => customs.build_part_killed,
            _ => &[],
        });
        own.flat_map(|(_, signs)| *signs)
            .chain(customary)
            .any(|sign| text.contains(sign))
    }
}

impl std::fmt::Display for Trouble {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Trouble::Processes => write!(
                out,
                "no more processes or threads can be started (see `ulimit -u`)"
            ),
            Trouble::Memory => write!(out, "the machine is short of memory (see `ulimit -v`)"),
            Trouble::Descriptors => write!(out, "no more files can be opened (see `ulimit -n`)"),
            Trouble::Disk => write!(out, "no space is left on the disk, or it is failing"),
            Trouble::FileSize => write!(out, "the size of a file is limited (see `ulimit -f`)"),
            Trouble::PartKilled => write!(
                out,
                "a part of the compiler was killed, perhaps for want of memory"
            ),
            Trouble::Killed(status) => {
                write!(out, "the compiler was {status}, perhaps for want of memory")
            }
            Trouble::Crashed(status) => write!(out, "the compiler does not work ({status})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compilers_own_words_suggest_the_right_trouble() {
        let table = [
            (
                "gcc: fatal error: cannot execute 'cc1': vfork: Resource temporarily unavailable",
                Some(Trouble::Processes),
            ),
            (
                "java.lang.OutOfMemoryError: unable to create native thread",
                Some(Trouble::Processes),
            ),
            (
                "virtual memory exhausted: Cannot allocate memory",
                Some(Trouble::Memory),
            ),
            (
                "g++: fatal error: Killed signal terminated program cc1plus",
                Some(Trouble::PartKilled),
            ),
            (
                "ld: final link failed: No space left on device",
                Some(Trouble::Disk),
            ),
            ("a.c:1:1: error: expected ';'", None),
        ];
        for (printed, trouble) in table {
            assert_eq!(
                Trouble::suggested_by(Status::Exited(1), printed),
                trouble,
                "{printed}"
            );
        }
    }
}
