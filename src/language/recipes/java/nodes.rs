//! The classes of nodes that LeetCode supplies to Java.

use crate::input::NodeClass;

/// The package is imported by wildcard, so a solution's own classes win.
pub const PACKAGE: &str = "laddernodes";

/// The file's name and text.
pub fn file(class: NodeClass) -> (String, String) {
    let name = class.name;
    let mut text =
        format!("package {PACKAGE}; public class {name} {{ public int val; public {name}() {{}}\n");
    let mut parameters = "int val".to_string();
    let mut body = "this.val = val;".to_string();
    text += &format!("public {name}({parameters}) {{ {body} }}\n");
    for link in class.links {
        let (ty, initial) = match class.has_list {
            true => (
                format!("java.util.List<{name}>"),
                "new java.util.ArrayList<>()",
            ),
            false => (name.into(), "null"),
        };
        parameters += &format!(", {ty} {link}");
        body += &format!(" this.{link} = {link};");
        text +=
            &format!("public {ty} {link} = {initial}; public {name}({parameters}) {{ {body} }}\n");
    }
    (format!("{PACKAGE}/{name}.java"), text + "}")
}
