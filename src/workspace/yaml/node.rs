//! The tree that YAML and JSON are read into.

use compact_str::CompactString;

#[derive(Debug)]
pub enum YamlNode {
    /// Nothing was written, as after a bare `-`.
    Empty,
    /// A scalar, and where it ends if it stands in a YAML file letter for letter.
    Text(CompactString, Option<u32>),
    List(Vec<YamlNode>),
    /// Keys and values, in turn.
    Map(Vec<YamlNode>),
}
