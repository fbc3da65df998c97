//! The trace calls under `ladder explain`. Each event is a line among the replies:
//! `!`, the call's first letter, the candidates so far, and the nodes as a JSON list.

use std::fmt::Debug;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};
use std::{fs::File, io::BufWriter};

use crate::json::ToJson;

pub static CANDIDATES: AtomicU64 = AtomicU64::new(0);
static EVENTS: LazyLock<Mutex<BufWriter<File>>> = LazyLock::new(|| {
    Mutex::new(BufWriter::new(File::options().append(true).open("/proc/self/fd/4").unwrap()))
});

pub fn record(kind: char, nodes: Vec<String>) {
    let mut line = format!("!{kind} {} ", CANDIDATES.load(Relaxed));
    nodes.write(&mut line);
    line.push('\n');
    EVENTS.lock().unwrap().write_all(line.as_bytes()).unwrap();
}

pub fn finish() {
    record('c', Vec::new());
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
        $crate::trace::record($kind, vec![$((&Node(&$node)).label()),*])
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
macro_rules! candidate {
    () => {{
        $crate::trace::CANDIDATES.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    }};
}

pub(crate) use {candidate, discover, event, expand, found, start};
