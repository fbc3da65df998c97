//! How long work says how far it has come, without printing.

pub trait Progress: Sync {
    /// Starts a stage of `steps` steps, ending the one before.
    fn begin(&self, doing: &str, steps: u64);
    fn advance(&self, steps: u64);
}
