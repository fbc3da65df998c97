//! Makes a problem from a statement: sections, then formulas, then rules that the examples bear out.
//!
//! `leetcode` reads a function's statement with its starter code, and `contest` a program's. Each finds
//! its sections, and the names of its input. The rest serves both:
//!
//! | Module | Its one job |
//! |---|---|
//! | `html`, `copied` | Give the text of a saved page, its sentences, and the exponents that a copy has lost |
//! | `sentence` | Puts a sentence into the notation: "All the values of nums are unique" is `nums is distinct` |
//! | `paraphrase` | Keeps the readings that the examples bear out, and words the others for `unread` |
//! | `write` | Writes them as `problem.yaml` |

pub mod contest;
mod copied;
mod html;
pub mod leetcode;
mod paraphrase;
mod pattern;
mod sentence;
mod write;

pub const LARGEST_STATEMENT: u64 = 2 * crate::text::MIB;
