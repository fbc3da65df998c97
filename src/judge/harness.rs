//! What every problem of one command shares.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use anyhow::Result;

use crate::language::{Builder, Built, Target};
use crate::model::progress::Progress;
use crate::model::source::Source;
use crate::process::Sandbox;

/// The means of building and running programs on this machine.
pub struct Harness<'a> {
    pub builder: Builder,
    pub sandbox: Sandbox,
    pub jobs: usize,
    pub progress: &'a dyn Progress,
    /// Every build and run holds this for reading, so one that holds it for writing is alone.
    pub machine: RwLock<()>,
}

impl Harness<'_> {
    pub(super) fn build(&self, source: &Source, target: Target) -> Result<Built> {
        let _shared = self.share_machine();
        self.builder.build(source, target)
    }

    pub(super) fn share_machine(&self) -> RwLockReadGuard<'_, ()> {
        self.machine.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn take_machine(&self) -> RwLockWriteGuard<'_, ()> {
        self.machine.write().unwrap_or_else(PoisonError::into_inner)
    }
}
