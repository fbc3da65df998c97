//! What a description's constraints are about.

use crate::input::schema::call::Function;

pub enum Subject<'a> {
    /// A program's input, by the lines of its `format`.
    Stdin(&'a [&'a str]),
    Function(Box<Declaration>),
}

/// What the keys `signature`, `class`, `methods` and `judged` say.
#[derive(Clone)]
pub struct Declaration {
    /// The function, or the constructor if there are methods.
    pub entry: Function,
    pub methods: Vec<Function>,
    pub judged: Option<String>,
}

impl Declaration {
    pub fn of_function(entry: Function) -> Declaration {
        Declaration {
            entry,
            methods: Vec::new(),
            judged: None,
        }
    }
}
