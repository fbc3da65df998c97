//! How long work says how far it has come, without printing.

/// The layers that do long work report to this, so that only `report/` knows of the terminal.
pub trait Progress: Sync {
    /// Starts a stage of `steps` steps, ending the one before.
    fn begin(&self, doing: &str, steps: u64);
    fn advance(&self, steps: u64);
}
