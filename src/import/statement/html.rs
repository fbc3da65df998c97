//! Turns a saved page into lines of text.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use ego_tree::iter::Edge;
use scraper::node::Element;
use scraper::{Html, Node};

use super::pattern::pattern;

/// What is kept of a page's markup.
#[derive(Clone, Copy, PartialEq)]
pub enum Markup {
    /// Only exponents and subscripts, as `10^4` and `u_i`.
    Dropped,
    /// Formulas between `$`, and code, blocks, lists and headings as in Markdown.
    AsMarkdown,
}

const DEEPEST: usize = 500;
const UNSEEN_TAGS: [&str; 6] = ["script", "style", "nav", "button", "svg", "select"];
/// Another language, a formula as it is drawn, or a button.
#[rustfmt::skip]
const UNSEEN_CLASSES: [&str; 9] = [
    "lang-ja", "katex-html", "MathJax", "MathJax_Preview", "MathJax_Display", "btn-copy", "input-output-copier",
    "div-btn-copy", "copy-button",
];
const FORMULA_CLASSES: [&str; 3] = ["tex-span", "math", "katex"];
#[rustfmt::skip]
const BLOCK_TAGS: [&str; 18] = [
    "p", "li", "ul", "ol", "pre", "div", "br", "tr", "td", "th", "title", "h1", "h2", "h3", "h4", "h5", "h6", "section",
];

/// What an element is to the reader of a statement.
#[derive(Clone, Copy, PartialEq)]
enum ElementRole {
    Unseen,
    Formula,
    /// Old Codeforces statements have some formulas as pictures.
    Picture,
    Code,
    Preformatted,
    Raised,
    Lowered,
    Block,
    Other,
}

fn role_of(element: &Element) -> ElementRole {
    let has_class = |names: &[&str]| element.classes().any(|class| names.contains(&class));
    match element.name() {
        "script"
            if element
                .attr("type")
                .is_some_and(|kind| kind.starts_with("math/tex")) =>
        {
            ElementRole::Formula
        }
        name if UNSEEN_TAGS.contains(&name) || has_class(&UNSEEN_CLASSES) => ElementRole::Unseen,
        // KaTeX keeps the TeX in an `annotation` beside this.
        "mrow" => ElementRole::Unseen,
        "var" => ElementRole::Formula,
        _ if has_class(&FORMULA_CLASSES) => ElementRole::Formula,
        "img" if has_class(&["tex-formula"]) => ElementRole::Picture,
        "code" | "tt" => ElementRole::Code,
        _ if has_class(&["tex-font-style-tt"]) => ElementRole::Code,
        "pre" => ElementRole::Preformatted,
        "sup" => ElementRole::Raised,
        "sub" => ElementRole::Lowered,
        name if BLOCK_TAGS.contains(&name) => ElementRole::Block,
        _ => ElementRole::Other,
    }
}

/// The parser's time grows with the square of the depth, so the tags are counted first.
fn check_depth(page: &str) -> Result<()> {
    let mut open = HashMap::<String, usize>::new();
    let mut depth = 0;
    let is_left_open = pattern!("^(?:br|hr|img|input|link|meta|li|p|td|tr|option|path|use)$");
    for tag in pattern!(r"<(/)?([A-Za-z]\w*)[\s/>]").captures_iter(page) {
        let name = tag[2].to_lowercase();
        if !is_left_open.is_match(&name) {
            let count = open.entry(name).or_default();
            depth -= *count;
            *count = count.saturating_add_signed(if tag.get(1).is_some() { -1 } else { 1 });
            depth += *count;
        }
        ensure!(
            depth <= DEEPEST,
            "its tags are nested more than {DEEPEST} deep"
        );
    }
    Ok(())
}

pub fn text_of(page: &str, markup: Markup) -> Result<String> {
    check_depth(page)?;
    let document = Html::parse_document(page);
    let mut text = String::new();
    // Each open element that has a role, with where its text starts.
    let mut open: Vec<(ElementRole, usize)> = Vec::new();
    for edge in document.tree.root().traverse() {
        match edge {
            Edge::Open(node) => match node.value() {
                Node::Text(own) => text += own,
                Node::Element(element) if role_of(element) != ElementRole::Other => {
                    open.push((role_of(element), text.len()))
                }
                _ => {}
            },
            Edge::Close(node) => {
                let element = node.value().as_element();
                if let Some(element) = element.filter(|own| role_of(own) != ElementRole::Other)
                    && let Some((role, start)) = open.pop()
                {
                    let is_in = |wanted| open.iter().any(|(outer, _)| *outer == wanted);
                    let inner = text.split_off(start);
                    let is_literal =
                        is_in(ElementRole::Preformatted) || is_in(ElementRole::Formula);
                    text += &match markup {
                        Markup::AsMarkdown if !is_literal => marked(role, element.name(), &inner),
                        Markup::AsMarkdown if role == ElementRole::Block => {
                            inner.trim_end_matches('\n').to_string() + "\n"
                        }
                        _ => unmarked(role, &inner, markup),
                    };
                }
            }
        }
    }
    Ok(text)
}

fn marked(role: ElementRole, tag: &str, inner: &str) -> String {
    match role {
        ElementRole::Formula => {
            let bare = inner
                .replace("\\(", "")
                .replace("\\)", "")
                .replace(['$', '\n'], " ");
            format!("${}$", bare.trim())
        }
        ElementRole::Code => format!("`{inner}`"),
        ElementRole::Preformatted => format!("\n```\n{}\n```\n", inner.trim_matches('\n')),
        ElementRole::Block if tag == "li" => format!("\n- {}\n", inner.trim()),
        ElementRole::Block if tag == "title" || pattern!("^h[1-6]$").is_match(tag) => {
            format!("\n\n# {}\n\n", inner.trim())
        }
        ElementRole::Block => format!("\n\n{inner}\n\n"),
        _ => unmarked(role, inner, Markup::AsMarkdown),
    }
}

fn unmarked(role: ElementRole, inner: &str, markup: Markup) -> String {
    let (bare, space) = (
        inner.trim(),
        if inner.ends_with(char::is_whitespace) {
            " "
        } else {
            ""
        },
    );
    match (role, markup) {
        (ElementRole::Unseen, _) => String::new(),
        (ElementRole::Picture, _) => "[a formula in a picture]".into(),
        (ElementRole::Raised | ElementRole::Lowered, _) if bare.is_empty() => space.into(),
        (ElementRole::Raised, Markup::AsMarkdown) => format!("^{{{bare}}}{space}"),
        (ElementRole::Lowered, Markup::AsMarkdown) => format!("_{{{bare}}}{space}"),
        (ElementRole::Raised, _) if pattern!(r"^-?[0-9A-Za-z]+$").is_match(bare) => {
            format!("^{bare}{space}")
        }
        (ElementRole::Raised, _) => format!("^({bare}){space}"),
        (ElementRole::Lowered, _) => format!("_{bare}{space}"),
        // A command must not run into the next formula's name.
        (ElementRole::Formula, _) if bare.ends_with("dots") => format!("{inner} "),
        (ElementRole::Block | ElementRole::Preformatted, _) => format!("\n{inner}\n"),
        _ => inner.into(),
    }
}
