//! The trace calls outside `ladder explain`: arguments are type-checked and never evaluated.

macro_rules! ignore {
    ($($node:expr),*) => {
        if false {
            $(let _ = &$node;)*
        }
    };
}

#[allow(unused_imports)] // A search need not make every call.
pub(crate) use {
    ignore as candidate, ignore as discover, ignore as expand, ignore as found, ignore as start,
};
