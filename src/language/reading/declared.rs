//! The functions that a starter file declares, for making a problem from it.

use super::outline::Mention;
use crate::language::lexer::{Token, Tokens};

/// A function, a method or a constructor. Types are as they are written, and empty where none is.
#[derive(Clone, Debug, Default)]
pub struct Declared {
    pub class: Option<String>,
    /// A constructor has its class's name.
    pub name: String,
    pub params: Vec<DeclaredParam>,
    /// One that is known to return nothing has `void`.
    pub returns: String,
    pub is_private: bool,
    /// The number of times that its name stands in the file. A helper's stands where it is called, too.
    pub mentions: usize,
}

#[derive(Clone, Debug)]
pub struct DeclaredParam {
    pub name: String,
    pub ty: String,
}

impl Declared {
    pub fn is_constructor(&self) -> bool {
        self.class.as_ref() == Some(&self.name)
    }

    /// A function of a language that writes each type before its name.
    pub fn with_types_first(found: &Mention, class: Option<&str>) -> Declared {
        let params = found.parameters.iter().copied();
        Declared {
            class: class.map(String::from),
            name: found.name.into(),
            params: params.map(DeclaredParam::with_type_first).collect(),
            returns: found.before.written(),
            ..Declared::default()
        }
    }
}

impl DeclaredParam {
    /// Reads `type name = default`, in which brackets may follow the name.
    fn with_type_first(tokens: &[Token]) -> DeclaredParam {
        let mut ty = tokens.until_mark("=").to_vec();
        let name = ty.iter().rposition(Token::is_word).map(|at| ty.remove(at));
        DeclaredParam {
            name: name.map_or("", |name| name.text).into(),
            ty: ty.written(),
        }
    }

    /// Reads `name: type = default`, of which only the name must be there.
    pub fn with_colon(tokens: &[Token]) -> DeclaredParam {
        let tokens = tokens.until_mark("=");
        let name = tokens.until_mark(":");
        DeclaredParam {
            name: name.words().next_back().unwrap_or_default().into(),
            ty: tokens.get(name.len() + 1..).unwrap_or_default().written(),
        }
    }
}
