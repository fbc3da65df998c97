//! Measures a program together with every process that it has started.

use std::collections::HashMap;
use std::time::Duration;

use super::blocked::{self, Blocked};
use super::hidden_memory::HiddenMemory;
use super::procfs::{self, ProcessStat, ThreadState};

/// How a program is run, which decides how its processes are found and added up.
#[derive(Clone, Copy)]
pub struct TreeRules {
    pub may_fork: bool,
    /// Whether the sandbox filters its system calls. If not, nothing stops it from forking.
    pub is_filtered: bool,
    /// Whether it stays alive between inputs, as a worker or a fork server does.
    pub is_resident: bool,
}

/// What a program's processes have used so far in one run, to hold against the limits.
pub struct TreeUsage {
    pub cpu: Duration,
    pub memory: u64,
    pub threads: u64,
}

/// What a program is doing, as far as the one that it talks to is concerned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Working,
    /// The program waits for a pipe to be read or written. Another of its threads `may_wake` before
    /// that.
    AwaitingPipe {
        may_wake: bool,
    },
    /// The program sleeps for a reason of its own, or the kernel does not say why.
    Asleep,
}

/// A tree is a program with its descendants. A compiler or a fork server only waits while its child
/// works, so the first process alone says little.
pub struct ProcessTree {
    root: i32,
    rules: TreeRules,
    /// The other processes, as the last survey found them.
    descendants: Vec<i32>,
    hidden: HashMap<i32, HiddenMemory>,
    /// The CPU time of each descendant that this run has had, when it was last seen.
    cpu_seen: HashMap<i32, Duration>,
    /// What the root had used before this run began.
    own_cpu_before: Duration,
    /// The same for its children. Reading it would slow a short run, so it waits for the first look.
    children_cpu_before: Option<Duration>,
}

impl ProcessTree {
    pub fn new(root: i32, rules: TreeRules) -> ProcessTree {
        ProcessTree {
            root,
            rules,
            descendants: Vec::new(),
            hidden: HashMap::new(),
            cpu_seen: HashMap::new(),
            own_cpu_before: Duration::ZERO,
            children_cpu_before: Some(Duration::ZERO),
        }
    }

    /// Counts CPU time from now on, for a process that is given a new input.
    pub fn restart(&mut self) {
        if let Some(used) = procfs::cpu_time(self.root) {
            self.own_cpu_before = used;
        }
        self.children_cpu_before = None;
        self.descendants.clear();
        self.cpu_seen.clear();
    }

    /// Finds the processes afresh, and gives the state of the busiest thread among them.
    pub fn survey(&mut self) -> Option<ThreadState> {
        let mut busiest = self.walk()?;
        // Work can pass from a thread that has not been read yet to one that has, so look twice.
        if busiest != ThreadState::Runnable {
            busiest = busiest.max(self.walk()?);
        }
        self.hidden
            .retain(|pid, _| *pid == self.root || self.descendants.contains(pid));
        Some(busiest)
    }

    /// As the last survey found them.
    pub fn processes(&self) -> impl Iterator<Item = i32> {
        self.descendants.iter().copied().chain([self.root])
    }

    pub fn activity(&mut self) -> Activity {
        // A program that cannot be found has ended, and its launcher is about to say so.
        if self.survey() != Some(ThreadState::Asleep) {
            return Activity::Working;
        }
        let causes: Vec<Blocked> = self.processes().flat_map(blocked::causes).collect();
        if causes.contains(&Blocked::OnClock) || !causes.contains(&Blocked::OnPipe) {
            return Activity::Asleep;
        }
        Activity::AwaitingPipe {
            may_wake: causes.contains(&Blocked::WithTimeout),
        }
    }

    fn walk(&mut self) -> Option<ThreadState> {
        let root = procfs::stat(self.root)?;
        // The launcher counts, since it may be waiting for a core to resume the program or to
        // report its end. It also adopts the program's orphans.
        let launcher = procfs::stat(root.parent)?;
        let mut busiest = root.busiest_thread().max(launcher.busiest_thread());
        self.descendants.clear();
        if self.rules.is_filtered && !self.rules.may_fork {
            return Some(busiest);
        }
        let mut unvisited = procfs::children(launcher.pid);
        while let Some(pid) = unvisited.pop() {
            if pid != self.root
                && let Some(process) = procfs::stat(pid)
            {
                busiest = busiest.max(process.busiest_thread());
                self.descendants.push(pid);
            }
            unvisited.extend(procfs::children(pid));
        }
        // An orphan that was adopted during the walk may have been met twice.
        self.descendants.sort_unstable();
        self.descendants.dedup();
        Some(busiest)
    }

    pub fn own_cpu(&self) -> Option<Duration> {
        Some(procfs::cpu_time(self.root)?.saturating_sub(self.own_cpu_before))
    }

    /// Gives `None` once the program has ended. A thorough look always searches for hidden memory.
    pub fn measure(&mut self, is_thorough: bool) -> Option<TreeUsage> {
        let root = procfs::stat(self.root)?;
        let own_cpu = self.own_cpu()?;
        let before = *self.children_cpu_before.get_or_insert(root.children_cpu);
        let mut descendants_cpu = root.children_cpu.saturating_sub(before);
        let mut memory = self.memory(&root, is_thorough);
        let mut threads = root.threads;
        for pid in self.descendants.clone() {
            let Some(process) = procfs::stat(pid) else {
                continue;
            };
            let Some(cpu) = procfs::cpu_time(pid) else {
                continue;
            };
            self.cpu_seen.insert(pid, cpu);
            descendants_cpu += cpu + process.children_cpu;
            threads += process.threads;
            let held = self.memory(&process, is_thorough);
            // A fork server's child shares most of its memory, and stands for the whole run.
            memory = if self.rules.is_resident {
                memory.max(held)
            } else {
                memory + held
            };
        }
        // The kernel forgets the time of a child that nobody waits for.
        let descendants_cpu = descendants_cpu.max(self.cpu_seen.values().sum());
        Some(TreeUsage {
            cpu: own_cpu + descendants_cpu,
            memory,
            threads,
        })
    }

    fn memory(&mut self, process: &ProcessStat, is_thorough: bool) -> u64 {
        let hidden = self.hidden.entry(process.pid).or_default();
        if (is_thorough || hidden.is_search_due(process))
            && let Some(held) = hidden.search(process, self.rules.is_filtered)
        {
            return held;
        }
        process.resident
    }
}
