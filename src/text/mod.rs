//! Text, for every other layer.
//!
//! Bytes become text in one of three ways, and none has a fallback:
//!
//! | The bytes are | Call | What is not UTF-8 |
//! |---|---|---|
//! | a user's file | [`read`] | is an error, with its line |
//! | a program's output, or a file's name | [`escape_invalid`] | is shown as `\xNN` |
//! | a source, on its way to a compiler | [`raw_bytes::to_text`] | is kept, and given back unchanged |

pub mod command_line;
mod decode;
mod escape;
mod paths;
pub mod raw_bytes;
pub mod units;
pub mod word_cursor;
mod wording;

pub use self::decode::{as_stdin, decode, read, read_bytes, unix_lines};
pub use self::escape::{escape_invalid, is_invisible, name_of};
pub use self::paths::{path_from, shown};
pub use self::units::{MIB, parse_bytes, parse_duration};
pub use self::word_cursor::Mismatch;
pub use self::wording::{clip, counted, decimal, grouped, grouped_signed, listed, suggest};
