//! The trace calls under `ladder explain`.

use std::fmt::Debug;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};
use std::{fs::File, io::BufWriter};

unsafe extern "C" {
    fn atexit(hook: extern "C" fn()) -> i32;
}

static CANDIDATES: AtomicU64 = AtomicU64::new(0);
static EVENTS: LazyLock<Mutex<BufWriter<File>>> = LazyLock::new(|| {
    unsafe { atexit(finish) };
    Mutex::new(BufWriter::new(File::options().append(true).open("/proc/self/fd/4").unwrap()))
});

pub fn count_candidate() {
    LazyLock::force(&EVENTS);
    CANDIDATES.fetch_add(1, Relaxed);
}

pub fn record(kind: char, (file, line): (&str, u32), nodes: Vec<String>) {
    let line = if file.ends_with("ladder_solution.rs") { line } else { 0 };
    let mut event = format!("!{kind} {} {line}", CANDIDATES.load(Relaxed));
    for node in nodes {
        event.push('\t');
        event.push_str(&node.replace(['\t', '\n'], " "));
    }
    event.push('\n');
    EVENTS.lock().unwrap().write_all(event.as_bytes()).unwrap();
}

/// Reports the candidates that were tested after the last event.
extern "C" fn finish() {
    record('c', ("", 0), Vec::new());
    EVENTS.lock().unwrap().flush().unwrap();
}

/// A node is named by its text if it is text, and otherwise as `{:?}` shows it.
/// Method lookup tries `AsText` first, because it needs one reference fewer.
pub struct Node<'a, T: ?Sized>(pub &'a T);

pub trait AsText {
    fn label(&self) -> String;
}

impl<T: AsRef<[u8]> + ?Sized> AsText for Node<'_, T> {
    fn label(&self) -> String {
        String::from_utf8_lossy(self.0.as_ref()).into_owned()
    }
}

pub trait AsDebug {
    fn label(&self) -> String;
}

impl<T: Debug + ?Sized> AsDebug for &Node<'_, T> {
    fn label(&self) -> String {
        format!("{:?}", self.0)
    }
}

macro_rules! event {
    ($kind:literal, $($node:expr),*) => {{
        use $crate::trace::{AsDebug, AsText, Node};
        $crate::trace::record($kind, (file!(), line!()), vec![$((&Node(&$node)).label()),*])
    }};
}
macro_rules! start {
    ($node:expr) => { $crate::trace::event!('s', $node) };
}
macro_rules! expand {
    ($node:expr) => { $crate::trace::event!('e', $node) };
}
macro_rules! discover {
    ($node:expr, $from:expr) => { $crate::trace::event!('d', $node, $from) };
}
macro_rules! found {
    ($from:expr, $node:expr) => { $crate::trace::event!('f', $from, $node) };
}
macro_rules! estimate {
    ($node:expr, $left:expr) => { $crate::trace::event!('h', $node, $left) };
}
macro_rules! relax {
    ($node:expr, $from:expr) => { $crate::trace::event!('r', $node, $from) };
}
macro_rules! candidate {
    () => { $crate::trace::count_candidate() };
}

pub(crate) use {candidate, discover, estimate, event, expand, found, relax, start};
