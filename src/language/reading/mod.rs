//! What is read from a source's tokens in the same way in several languages.
//!
//! A recipe lexes the source, and uses whichever of these suit its language:
//!
//! - `names` finds a name, however it is spelt, and where it is declared.
//! - `outline` lists each [`outline::Mention`] of a function, of which the recipe keeps the definitions.
//! - `choice` picks the definition that a problem's signature means, or gives the error [`choice::Unfound`].
//! - `repeats` notes the other definitions of that function.
//! - `declared` has [`declared::Declared`], a starter file's function as `ladder new` needs it.
//! - `imports` has the types in which a recipe says which files a source may want.
//! - `literals` collects the numbers and words that are written out.
//! - `trace` tells each trace call its line, and `comments` mends the encoding of comments.
//!
//! Nothing here parses a language. Where a reading is wrong, the compiler's own error is what the user sees.

pub mod choice;
pub mod comments;
pub mod declared;
pub mod imports;
pub mod literals;
pub mod names;
pub mod outline;
pub mod repeats;
pub mod trace;
