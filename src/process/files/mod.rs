//! A program's streams in memory, its scratch folder, and the temporary folders that a sweeper removes.

pub mod left_files;
pub mod memfile;
pub mod scratch;
pub mod spill;
pub mod temporary;
