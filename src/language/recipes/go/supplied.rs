//! What LeetCode puts around a Go solution: its package, its imports and the types of nodes.

use std::sync::LazyLock;

use regex::Regex;

use crate::input::NodeClass;
use crate::language::outline::{self, Syntax};
use crate::language::plan::BuildJob;

/// Each package has one of its names beside it. Go refuses an import that is not used, and a local
/// variable may have a package's name, so each is used once on purpose.
const PACKAGES: [(&str, &str); 20] = [
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("container/ring", "New"),
    ("errors", "New"),
    ("fmt", "Sprint"),
    ("index/suffixarray", "New"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("reflect", "TypeOf"),
    ("regexp", "Compile"),
    ("slices", "Sort[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
    ("unicode", "IsDigit"),
];
pub const OF_GODS: [&str; 8] = [
    "redblacktree",
    "treemap",
    "treeset",
    "priorityqueue",
    "binaryheap",
    "avltree",
    "linkedliststack",
    "arraystack",
];

static PACKAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\s*(package\s+\w+)").expect("valid"));
static MAIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bfunc\s+(main)\s*\(").expect("valid"));

/// Gives the text, and what was put into its first line.
pub fn completed_source(job: &BuildJob) -> (String, String) {
    let mut text = job.source.text.clone();
    let code = outline::blank_literals(&text, Syntax::Go);
    let group = |pattern: &Regex| pattern.captures(&code).and_then(|found| found.get(1));
    if let Some(package) = group(&PACKAGE) {
        outline::erase(&mut text, package.range());
    }
    if let Some(main) = group(&MAIN) {
        text.replace_range(main.range(), "_   ");
    }
    let mut opening = "package main; ".to_string();
    let mut ending = "\n".to_string();
    for (path, member) in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_taken = format!(
            r"(?m)^(?:func|type|var|const)\s+{name}\b|/?\b{name}(?:/v2)?\x22\s*\)?\s*;?\s*$"
        );
        let has =
            |pattern: &str, text| Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(text));
        if code.contains(&format!("{name}."))
            && has(&format!(r"(?:^|[^.\w]){name}\.[A-Z]"), &code)
            && !has(&is_taken, &job.source.text)
        {
            opening += &format!("import \"{path}\"; ");
            ending += &format!("var _ = {name}.{member}\n");
        }
    }
    ending.extend(
        job.lacking_node_classes(&["type"])
            .into_iter()
            .map(definition),
    );
    (format!("{opening}{text}{ending}"), opening)
}

pub fn field_name(link: &str) -> String {
    link[..1].to_uppercase() + &link[1..]
}

fn definition(class: NodeClass) -> String {
    let list = if class.has_list { "[]" } else { "" };
    let field = |link: &&str| format!("; {} {list}*{}", field_name(link), class.name);
    format!(
        "type {} struct {{ Val int{} }}\n",
        class.name,
        String::from_iter(class.links.iter().map(field))
    )
}

/// Those of `min` and `max` that the solution does not define.
pub fn newer_built_ins(job: &BuildJob) -> String {
    let ordered = "~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64 | ~string";
    let define = |(name, sign)| {
        format!(
            "func {name}[T {ordered}](best T, others ...T) T {{ for _, one := range others {{ if one {sign} best {{ best = one }} }}; return best }}\n"
        )
    };
    let lacking = [("min", '<'), ("max", '>')]
        .into_iter()
        .filter(|(name, _)| !job.declares(&["func"], name));
    lacking.map(define).collect()
}
