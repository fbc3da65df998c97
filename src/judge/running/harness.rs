//! What every problem of one command shares.

use std::sync::Arc;

use anyhow::Result;
use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::build::{Builder, Built, Program, Target};
use crate::language::Source;
use crate::process::Sandbox;
use crate::results::progress::Progress;

/// The means of building and running programs on this machine.
#[derive(Clone)]
pub struct Harness<'a> {
    pub builder: Arc<Builder>,
    pub sandbox: Sandbox,
    pub jobs: usize,
    /// Other problems are being judged at the same time.
    pub has_company: bool,
    pub progress: &'a dyn Progress,
    /// Every build and run holds this for reading, so one that holds it for writing is alone.
    pub machine: Arc<RwLock<()>>,
}

/// While this lives, its holder has the machine to itself, or shares it with other holders.
pub struct Turn<'a> {
    _alone: Option<RwLockWriteGuard<'a, ()>>,
    _shared: Option<RwLockReadGuard<'a, ()>>,
}

impl Harness<'_> {
    pub fn build(&self, source: &Source, target: Target) -> Result<Built> {
        let _turn = self.take_turn(false);
        self.builder.build(source, target)
    }

    /// See [`Builder::excuse`], which may build and run an empty program.
    pub fn excuse(&self, program: &Program, stderr: &str) -> Result<Option<String>> {
        let _turn = self.take_turn(false);
        self.builder.excuse(program, stderr)
    }

    pub fn take_turn(&self, is_alone: bool) -> Turn<'_> {
        let machine = &self.machine;
        Turn {
            _alone: is_alone.then(|| machine.write()),
            _shared: (!is_alone).then(|| machine.read()),
        }
    }
}
