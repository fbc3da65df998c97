//! What the notation accepts and refuses. Generating and shrinking have their own tests of it.

mod faults;
mod reading;
