//! The names that a function's statement may speak of, and its own spellings of them.

use regex::Captures;

use super::sections::Sections;
use crate::import::statement::paraphrase::Paraphrase;
use crate::import::statement::pattern::pattern;
use crate::import::statement::sentence::meaning;
use crate::import::statement::sentence::names::{NamedField, NamedTable, Names};
use crate::import::statement::sentence::wording::is_of_directed_graph;
use crate::input::{CALLS, Declaration, Interface, Kind, Param, Type};

pub struct FunctionNames {
    pub shared: Names,
    rows: Vec<RowNames>,
    multiple: Option<Multiple>,
    /// The one list that the constraints never name, which they may call by an older name.
    unmentioned: Option<String>,
}

/// The parts of an equation such as `nums.length == 2 * n`, where no parameter is named `n`.
struct Multiple {
    equation: String,
    length: String,
    factor: String,
    name: String,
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

    /// What is said of `n` is about the length.
    fn rewrite(&self, formula: &str) -> Option<Vec<String>> {
        let Multiple { length, factor, .. } = self;
        if formula == self.equation {
            return Some(vec![format!("{length} % {factor} == 0")]);
        }
        let found = pattern!(r"^([\d^ *]+) <= (\w) <= ([\d^ *]+)$").captures(formula)?;
        (found[2] == self.name).then(|| {
            vec![format!(
                "{factor} * {} <= {length} <= {factor} * {}",
                &found[1], &found[3]
            )]
        })
    }
}

/// The names of a list's fields, as `edges[i] = [u_i, v_i]` gives them.
struct RowNames {
    list: String,
    /// The list with its index, if it has rows and is not itself one.
    subject: String,
    fields: Vec<String>,
}

fn stem(name: &str) -> &str {
    name.rsplit_once('_').map_or(name, |(stem, _)| stem)
}

impl FunctionNames {
    pub fn new(declaration: &Declaration, interface: &Interface, sections: &Sections) -> Self {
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
        let shared = Names {
            params: own
                .filter(|param| param.name != CALLS || declaration.methods.is_empty())
                .chain(of_methods)
                .cloned()
                .collect(),
            methods: declaration.methods.clone(),
            is_directed: is_of_directed_graph(&text),
            ..Names::default()
        };
        let mut names = FunctionNames {
            shared,
            rows: Vec::new(),
            multiple: None,
            unmentioned: None,
        };
        let listed = sections.constraints.join(" ");
        let mut unmentioned = names.lists_and_strings();
        unmentioned.retain(|list| {
            !pattern!(r"\w+")
                .find_iter(&listed)
                .any(|word| word.as_str() == *list)
        });
        names.unmentioned = unmentioned
            .first()
            .filter(|_| unmentioned.len() == 1)
            .map(|list| list.to_string());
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
        names.shared.fields = names.shared.params.iter().map(field_of).collect();
        names.add_rows_and_tables();
        names
    }

    fn add_rows_and_tables(&mut self) {
        for row in &self.rows {
            let field = |name: &String| NamedField {
                name: name.clone(),
                value: name.clone(),
                whole: name.clone(),
                lists: Vec::from_iter(row.subject.ends_with(']').then(|| name.clone())),
                is_text: self.is_text(name),
                is_letter: false,
            };
            let fields = Vec::from_iter(row.fields.iter().map(field));
            self.shared.fields.extend(fields);
        }
        let graphs = self.edge_lists();
        let table = |list: &str| {
            let fields = self
                .row(list)
                .map_or(vec![list.into()], |row| row.fields.clone());
            NamedTable {
                row: list.into(),
                edge: match &fields[..] {
                    [from, to, _, ..] => format!("({from}, {to})"),
                    _ => list.into(),
                },
                ends: [0, 1].map(|end| format!("{list}[i][{end}]")),
                name: list.into(),
                fields,
                may_be_graph: graphs.contains(&list),
            }
        };
        self.shared.tables = self
            .shared
            .matching(is_table)
            .into_iter()
            .map(table)
            .collect();
    }

    pub fn read(&self, sentence: &str) -> Paraphrase {
        let respelled = self.respell(sentence);
        let mut lines = (self
            .multiple
            .as_ref()
            .and_then(|own| own.rewrite(&respelled)))
        .unwrap_or_else(|| meaning(&respelled, &self.shared));
        lines.retain(|line| !self.says_only_what_rows_do(line));
        Paraphrase::stated(sentence, lines)
    }

    /// Once a row's fields are named, its length is known and its naming has been read.
    fn says_only_what_rows_do(&self, line: &str) -> bool {
        let row_of = |term: &str| {
            self.row(term.split(['[', '.']).next().unwrap_or_default())
                .filter(|row| row.subject.matches('[').count() == term.matches('[').count())
        };
        let sides: Vec<&str> = line
            .split('=')
            .map(str::trim)
            .filter(|side| !side.is_empty())
            .collect();
        if let [subject, fields] = sides[..]
            && fields.starts_with(['[', '('])
        {
            return row_of(subject).is_some_and(|row| {
                fields[1..fields.len() - 1]
                    .split(',')
                    .map(str::trim)
                    .eq(&row.fields)
            });
        }
        let count = |side: &&str| {
            side.parse()
                .ok()
                .or_else(|| Some(row_of(side.strip_suffix(".length")?)?.fields.len()))
        };
        let counts: Option<Vec<usize>> = sides.iter().map(count).collect();
        counts.is_some_and(|counts| counts.len() > 1 && counts.iter().all(|own| *own == counts[0]))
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

    fn row(&self, list: &str) -> Option<&RowNames> {
        self.rows.iter().find(|row| row.list == list)
    }

    /// The type of a parameter with any indexes, as in `grid[i][j]`.
    pub fn type_of(&self, subject: &str) -> Option<Type> {
        let name = subject.split('[').next()?;
        let mut ty = self
            .shared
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

    pub fn lists_and_strings(&self) -> Vec<&str> {
        self.shared
            .matching(|ty| matches!(ty.kind, Kind::List(_) | Kind::String))
    }

    /// The lists of rows of numbers. If there are several, only those that are named like edges.
    pub fn edge_lists(&self) -> Vec<&str> {
        let mut lists = self.shared.matching(is_table);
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
        let mut alike = self
            .shared
            .params
            .iter()
            .map(|param| &param.name)
            .filter(is_like);
        let first = alike.next()?;
        alike.all(|other| other == first).then_some(first)
    }

    fn older_name(&self, word: &str, after: &str) -> Option<String> {
        let (name, length) = word
            .strip_suffix(".length")
            .map_or((word, ""), |name| (name, ".length"));
        let is_list = !length.is_empty() || after.starts_with('[');
        (is_list
            && !self.has(name)
            && !self.shared.methods.iter().any(|method| method.name == name)
            && name != "answer")
            .then_some(self.unmentioned.clone()? + length)
    }

    /// Spells a row's field as its naming does, since a statement may write `u_i` there and `u_j` or `u` here.
    fn respell(&self, line: &str) -> String {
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
                    _ if line[found.get_match().end()..].starts_with('(') => word.into(),
                    Some(name) if !self.has(word) && is_subject(found.get_match()) => name.clone(),
                    _ => self
                        .older_name(word, &line[found.get_match().end()..])
                        .unwrap_or_else(|| word.into()),
                }
            },
        );
        respelt.into()
    }
}

fn is_table(ty: &Type) -> bool {
    let cell = ty.item(0).and_then(|row| row.item(0));
    cell.is_some_and(|cell| matches!(cell.kind, Kind::Int | Kind::Long)) && !ty.has_nodes()
}

fn field_of(Param { name, ty }: &Param) -> NamedField {
    let (mut value, mut lists, mut ty) = (name.clone(), Vec::new(), ty);
    while let Some(item) = ty.item(0) {
        lists.push(value.clone());
        if ty.handover.whole().is_some() {
            value = format!("{name}.val");
            break;
        }
        value += ["[i]", "[j]", "[k]"][(lists.len() - 1).min(2)];
        ty = item;
    }
    NamedField {
        name: name.clone(),
        value,
        lists,
        whole: name.clone(),
        is_text: matches!(ty.kind, Kind::String | Kind::Char),
        is_letter: ty.kind == Kind::Char,
    }
}
