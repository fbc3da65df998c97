//! The trace calls outside `ladder explain`: the optimiser leaves only their arguments' effects.

macro_rules! unrecorded {
    ($($node:expr),*) => {{
        $(let _ = &$node;)*
    }};
}

#[allow(unused_imports)] // A search need not make every call.
pub(crate) use {
    unrecorded as candidate, unrecorded as discover, unrecorded as expand, unrecorded as found,
    unrecorded as estimate, unrecorded as relax, unrecorded as start,
};
