//! The one lexer, through which everything reads a source.
//!
//! - A [`Syntax`] says how one language writes its comments, literals and operators. Each recipe has one.
//! - [`lex`] turns a text into [`Token`]s, each with its [`TokenKind`] and its place. It takes any
//!   text, however damaged, in time proportional to its length.
//! - [`code`] gives only the tokens that a compiler parses, with their brackets matched.
//! - [`Tokens`] searches a run of tokens, and splits it at brackets, commas and lines.
//! - An [`Edit`] replaces a span of the text, and [`edited`] makes several at once.
//!
//! ```text
//! let text = "if (a < b) f(); // a < b";
//! let code = code(text, &Syntax::C_LIKE);
//! let slips = code.places("<").map(|at| Edit::replace(code[at].span(), "<="));
//! assert_eq!(edited(text, slips), "if (a <= b) f(); // a < b");
//! ```

mod edit;
mod scan;
mod syntax;
#[cfg(test)]
mod tests;
mod token;
mod tokens;

pub use self::edit::{Edit, edited};
pub use self::scan::{all_words, code, length_through, lex, line_length, without_comments};
pub use self::syntax::{Quote, Syntax, Upcoming};
pub use self::token::{Token, TokenKind, is_word_letter};
pub use self::tokens::Tokens;
