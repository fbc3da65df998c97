//! Text, for every other layer.
//!
//! Every file of a user's comes in through [`decode`], one library call that drops a byte-order mark and
//! converts UTF-16. No encoding is ever guessed. What is still not UTF-8 after that depends on the file:
//!
//! | The bytes are | Call | A byte that is not UTF-8 |
//! |---|---|---|
//! | settings or cases | [`read`] | is an error, with its line |
//! | an input, an output or a name, to be shown | [`escape_invalid`] | is shown as `\xNN` |
//! | a source, on its way to a compiler | [`raw_bytes::to_text`] | is kept, and given back unchanged |

pub mod command_line;
pub mod decode;
mod escape;
mod paths;
pub mod raw_bytes;
mod units;
mod word_cursor;
mod wording;

pub use self::decode::{as_stdin, decode, read, read_bytes, unix_lines};
pub use self::escape::{escape_invalid, is_invisible, name_of};
pub use self::paths::{path_from, shown};
pub use self::units::{MIB, parse_bytes, parse_duration};
pub use self::word_cursor::{Mismatch, WordCursor};
pub use self::wording::{clip, counted, decimal, grouped, grouped_signed, listed, suggest};
