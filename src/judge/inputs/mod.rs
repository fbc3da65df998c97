//! Makes tasks: [`load_case`] from a stored case, and [`make`] from the description or from a generator
//! program. Every command gets its inputs here, so each has passed the validator.

mod answer_file;
pub mod input_validators;
mod making;
mod ruler;
pub mod samples;
mod stored;
pub use self::answer_file::needs_answer_file;
pub use self::making::{
    InputRequest, Made, Making, build_generators, generator_size, if_valid, make, make_for_timing,
    make_from_seed, note_broken_source,
};
pub use self::ruler::{Ruler, Spans};
pub use self::stored::{load_case, validate};
