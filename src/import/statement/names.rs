//! The names that a statement's sentences may be about.

use regex::Captures;

use super::paraphrase::Paraphrase;
use super::pattern::pattern;
use super::sections::Sections;
use crate::input::{CALLS, Declaration, Function, Interface, Kind, Param, Structure, Type};

pub struct Names {
    /// A class has its constructor's parameters here, and then all its methods'.
    pub params: Vec<Param>,
    pub methods: Vec<Function>,
    pub rows: Vec<RowNames>,
    pub is_directed: bool,
    pub result: Option<Type>,
    pub multiple: Option<Multiple>,
}

/// The parts of an equation such as `nums.length == 2 * n`, where no parameter is named `n`.
pub struct Multiple {
    pub equation: String,
    pub length: String,
    pub factor: String,
    pub name: String,
}

impl Multiple {
    fn read(equation: &str) -> Option<Multiple> {
        let (left, right) = equation.split_once(" == ")?;
        let (length, product) = if left.ends_with(".length") {
            (left, right)
        } else {
            (right, left)
        };
        let found = pattern!(r"^(\d) \* (\w)$").captures(product)?;
        Some(Multiple {
            equation: equation.into(),
            length: length.into(),
            factor: found[1].into(),
            name: found[2].into(),
        })
    }
}

/// The names of a list's fields, as `edges[i] = [u_i, v_i]` gives them.
pub struct RowNames {
    pub list: String,
    /// The list with its index, if it has rows and is not itself one.
    pub subject: String,
    pub fields: Vec<String>,
}

fn stem(name: &str) -> &str {
    name.rsplit_once('_').map_or(name, |(stem, _)| stem)
}

impl Names {
    pub fn new(declaration: &Declaration, interface: &Interface, sections: &Sections) -> Names {
        let own = interface
            .schema()
            .into_iter()
            .flat_map(|schema| &schema.params);
        let methods = match declaration.judged {
            None => &declaration.methods[..],
            Some(_) => &[],
        };
        let of_methods = methods.iter().flat_map(|method| &method.params);
        let text = sections.all_text();
        let mut names = Names {
            params: own
                .filter(|param| param.name != CALLS || declaration.methods.is_empty())
                .chain(of_methods)
                .cloned()
                .collect(),
            methods: declaration.methods.clone(),
            rows: Vec::new(),
            is_directed: pattern!(r"(?i)(?:^|[^-\w])(?:uni-?)?direct(?:ed|ional)|one-way")
                .is_match(&text),
            result: declaration.entry.returns.clone(),
            multiple: None,
        };
        let mut multiples = sections
            .constraints
            .iter()
            .filter_map(|line| Multiple::read(line));
        // With a second list, the name may be the length of that.
        let lists = names.lists_and_strings().len();
        names.multiple = multiples.find(|multiple| {
            lists == 1
                && !names.has(&multiple.name)
                && !text.contains(&format!("\n{} == ", multiple.name))
        });
        // The constraints come first, since theirs are the names that are bounded.
        let text = format!("{}\n{}", sections.constraints.join("\n"), sections.prose);
        let naming = pattern!(
            r"(\w+)(\[\w\])?(?: ==? |=| is (?:of|in) the form (?:of )?)[\[(] ?((?:[A-Za-z]\w*, ?)+[A-Za-z]\w*) ?[\])]"
        );
        for found in naming.captures_iter(&text) {
            names.add_row(&found, &text);
        }
        names
    }

    fn add_row(&mut self, found: &Captures, text: &str) {
        let list = &found[1];
        let subject = format!("{list}{}", found.get(2).map_or("", |_| "[i]"));
        let fields: Vec<String> = found[3]
            .split(',')
            .map(|field| field.trim().into())
            .collect();
        let is_flat_list =
            |ty: Type| matches!(&ty.kind, Kind::List(item) if item.parts().is_empty());
        let is_new = self.rows.iter().all(|row| row.list != list);
        // Rows of several kinds have several such namings, none of which holds for all.
        let has_other_form = text.contains(&format!("{} or ", &found[0]))
            || text.contains(&format!("{subject} = [1,"));
        let is_free = fields.iter().all(|field| self.type_of(field).is_none());
        if is_new && is_free && !has_other_form && self.type_of(&subject).is_some_and(is_flat_list)
        {
            self.rows.push(RowNames {
                list: list.into(),
                subject,
                fields,
            });
        }
    }

    pub fn row_readings(&self) -> impl Iterator<Item = Paraphrase> {
        let reading = |row: &RowNames| {
            Paraphrase::hint(format!("{} = ({})", row.subject, row.fields.join(", ")))
        };
        self.rows.iter().map(reading)
    }

    pub fn row(&self, list: &str) -> Option<&RowNames> {
        self.rows.iter().find(|row| row.list == list)
    }

    /// The type of a parameter with any indexes, as in `grid[i][j]`.
    pub fn type_of(&self, subject: &str) -> Option<Type> {
        let name = subject.split('[').next()?;
        let mut ty = self
            .params
            .iter()
            .find(|param| param.name == name)?
            .ty
            .clone();
        for _ in subject.matches('[') {
            ty = match ty.kind {
                Kind::List(item) => *item,
                Kind::String => Type::of(Kind::Char),
                _ => return None,
            };
        }
        Some(ty)
    }

    /// Whether the name, without its indexes, is of a parameter or of a row's field.
    pub fn has(&self, subject: &str) -> bool {
        let name = subject.split(['[', '.']).next().unwrap_or_default();
        self.type_of(name).is_some()
            || self.list_with_field(name).is_some()
            || name.eq_ignore_ascii_case("node")
    }

    fn list_with_field(&self, name: &str) -> Option<&RowNames> {
        self.rows
            .iter()
            .find(|row| row.fields.iter().any(|field| field == name))
    }

    /// Whether there are letters below the name, and not numbers.
    pub fn is_text(&self, subject: &str) -> bool {
        let name = subject.split('[').next().unwrap_or_default();
        let ty = self.type_of(self.list_with_field(name).map_or(name, |row| &row.list));
        ty.is_some_and(|ty| ty.any(&|part| matches!(part.kind, Kind::String | Kind::Char)))
    }

    pub fn matching(&self, test: impl Fn(&Type) -> bool) -> Vec<&str> {
        let found = self.params.iter().filter(|param| test(&param.ty));
        let mut names: Vec<&str> = found.map(|param| param.name.as_str()).collect();
        names.dedup();
        names
    }

    pub fn lists_and_strings(&self) -> Vec<&str> {
        self.matching(|ty| matches!(ty.kind, Kind::List(_) | Kind::String))
    }

    /// The structures that a sentence calls a tree, a list or a graph.
    pub fn structures(&self, noun: &str) -> Vec<&str> {
        self.matching(|ty| match ty.handover.whole() {
            Some(Structure::LinkedList | Structure::RandomList) => !noun.contains("tree"),
            Some(Structure::BinaryTree | Structure::NaryTree) => !noun.contains("list"),
            other => other.is_some(),
        })
    }

    /// The lists of rows of numbers. If there are several, only those that are named like edges.
    pub fn edge_lists(&self) -> Vec<&str> {
        let is_table = |ty: &Type| {
            ty.item(0)
                .and_then(|row| row.item(0))
                .is_some_and(|cell| matches!(cell.kind, Kind::Int | Kind::Long))
        };
        let mut lists = self.matching(|ty| is_table(ty) && !ty.has_nodes());
        if lists.len() > 1 {
            lists.retain(|name| pattern!("(?i)edge|road|connection|highway|flight").is_match(name));
        }
        lists
    }

    /// The one parameter that the word spells in another letter case, or cuts short as `start` does `startTime`.
    fn parameter_like(&self, word: &str) -> Option<&String> {
        let is_like = |name: &&String| {
            let rest = name.strip_prefix(word);
            word.len() > 1 && name.eq_ignore_ascii_case(word)
                || word.len() > 2 && rest.is_some_and(|rest| rest.starts_with(char::is_uppercase))
        };
        let mut alike = self.params.iter().map(|param| &param.name).filter(is_like);
        let first = alike.next()?;
        alike.all(|other| other == first).then_some(first)
    }

    /// Spells a row's field as its naming does, since a statement may write `u_i` there and `u_j` or `u` here.
    pub fn respell(&self, line: &str) -> String {
        let respelt = pattern!(r#""[^"]*"|'.'|[A-Za-z]\w*(?:\.\w+)?"#).replace_all(
            line,
            |found: &Captures| {
                let word = &found[0];
                let fields = self.rows.iter().flat_map(|row| &row.fields);
                let mut alike = fields.filter(|field| {
                    stem(field) == stem(word)
                        && stem(word).len() + usize::from(word.contains('_')) > 1
                });
                let is_subject = |found: regex::Match| {
                    line[found.end()..]
                        .trim_start()
                        .starts_with(['<', '>', ',', '!', '='])
                        || line[..found.start()].trim_end().ends_with(['<', '>', '='])
                };
                match alike.next().or_else(|| self.parameter_like(word)) {
                    Some(name) if !self.has(word) && is_subject(found.get_match()) => name.clone(),
                    _ => word.into(),
                }
            },
        );
        respelt.into()
    }
}
