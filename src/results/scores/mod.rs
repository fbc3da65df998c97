mod shares;
#[cfg(test)]
mod tests;
pub mod total;
