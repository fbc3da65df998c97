//! The files that commands write for other programs: `junit`, `tables` and the `sheet` of marks. `merge` reads
//! shards' JSON back, and `recognise` tells a file that `ladder` wrote from one that it must not replace.

pub mod github;
pub mod gradescope;
pub mod junit;
pub mod merge;
pub mod recognise;
pub mod sheet;
pub mod tables;
