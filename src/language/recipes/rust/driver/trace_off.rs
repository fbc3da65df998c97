//! The trace calls outside `ladder explain`: arguments are type-checked and never evaluated.

macro_rules! unevaluated {
    ($($node:expr),*) => {
        if false {
            $(let _ = &$node;)*
        }
    };
}

#[allow(unused_imports)] // A search need not make every call.
pub(crate) use {
    unevaluated as candidate, unevaluated as discover, unevaluated as expand, unevaluated as found,
    unevaluated as relax, unevaluated as start,
};
