//! One element of `problem.xml`, which can say where it stands.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow};
use roxmltree::{Document, Node};

use crate::text;

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    file: &'a Path,
}

impl<'a> Element<'a> {
    pub fn root(document: &'a Document<'a>, file: &'a Path) -> Element<'a> {
        let node = document.root_element();
        Element { node, file }
    }

    pub fn error(&self, message: &str) -> anyhow::Error {
        let place = self.node.document().text_pos_at(self.node.range().start);
        anyhow!("{}:{place}: {message}", text::shown(self.file))
    }

    /// The elements at the end of a path of names, such as `tests/test`.
    pub fn all(&self, path: &str) -> Vec<Element<'a>> {
        let mut nodes = vec![self.node];
        for name in path.split('/') {
            nodes = nodes
                .iter()
                .flat_map(Node::children)
                .filter(|node| node.has_tag_name(name))
                .collect();
        }
        nodes
            .into_iter()
            .map(|node| Element { node, ..*self })
            .collect()
    }

    pub fn require(&self, name: &str) -> Result<Element<'a>> {
        self.all(name)
            .pop()
            .ok_or_else(|| self.error(&format!("<{name}> is missing here")))
    }

    /// One that is missing is empty.
    pub fn attribute(&self, name: &str) -> &'a str {
        self.node.attribute(name).unwrap_or_default().trim()
    }

    pub fn positive(&self) -> Result<u64> {
        let number = self.node.text().and_then(|text| text.trim().parse().ok());
        let number = number.filter(|number| (1..1 << 48).contains(number));
        number.ok_or_else(|| self.error("expected a whole number above 0"))
    }

    pub fn points(&self) -> Result<Option<f64>> {
        let written = self.attribute("points");
        let points = written
            .parse()
            .ok()
            .filter(|points| (0.0..f64::INFINITY).contains(points));
        match (written, points) {
            ("", _) | (_, Some(_)) => Ok(points),
            (_, None) => Err(self.error(&format!("{written:?} is not a number of points"))),
        }
    }

    /// The file that its `path` names.
    pub fn file(&self) -> Result<PathBuf> {
        let path = self.in_package(self.attribute("path"))?;
        match path.is_file() {
            true => Ok(path),
            false => Err(self.error(&format!("{} does not exist", text::shown(&path)))),
        }
    }

    /// The element's text is a path such as `tests/%02d`.
    pub fn numbered_path(&self, number: usize) -> Result<PathBuf> {
        let pattern = self.node.text().unwrap_or_default().trim();
        let filled = pattern.split_once('%').and_then(|(before, rest)| {
            let (width, after) = rest.split_once('d')?;
            let width = usize::from(format!("0{width}").parse::<u8>().ok()?);
            Some(format!("{before}{number:0width$}{after}"))
        });
        self.in_package(&filled.ok_or_else(|| self.error("expected a path such as tests/%02d"))?)
    }

    fn in_package(&self, written: &str) -> Result<PathBuf> {
        let path = PathBuf::from(written.replace('\\', "/"));
        if !path
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            return Err(self.error(&format!("{written} leads out of the package")));
        }
        Ok(self.file.with_file_name(path))
    }
}
