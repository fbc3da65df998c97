//! The internals of the `ladder` command. The binary is the product: this library promises nothing.

mod model;
