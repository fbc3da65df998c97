//! Works out scores from a report's rows, so that merged shards get them too.

mod shares;
#[cfg(test)]
mod tests;
pub mod total;
