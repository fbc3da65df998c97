//! How large an input is to be.

/// The scale says how large an input is to be. Stress wants varied sizes, and timing exact ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// For stress: sizes and lengths of at most about this, unless the constraints need more.
    UpTo(i64),
    /// As `UpTo(level)`, but a main size that only bounds numbers goes up to `main`.
    Reaching { level: i64, main: i64 },
    /// For timing: one size has this value, the others follow steadily, and values are spread out.
    Exactly { size: usize, value: i64 },
}
