//! The pieces of a predicate that are about the items of a list, taken together.

use super::names::Names;
use super::predicate::graphs_are;
use super::subject::Subject;
use super::term::{SubjectTerm, TermReach};
use crate::import::statement::pattern::pattern;

/// "g[i] has distinct values" is about the inside of each row, where "the g[i] are distinct" is not.
pub fn has_distinct_items(_: &[&str], subject: &Subject, names: &Names) -> Option<Vec<String>> {
    let has_named_columns = |name: &str| {
        names
            .tables
            .iter()
            .any(|table| table.name == name && table.fields.len() > 1)
    };
    let mut subject = subject.clone();
    for term in &mut subject.terms {
        let is_of_rows = term.indexes == 0
            && term
                .field
                .is_some_and(|field| has_named_columns(&field.name));
        let has_items = term.indexes < term.depth() + usize::from(term.is_text());
        if term.reach == TermReach::Itself && has_items && !is_of_rows {
            term.reach = match term.names_one_string() {
                true => TermReach::Letters,
                false => TermReach::Values,
            };
        }
    }
    distinct(&[], &subject, names)
}

pub fn membership(found: &[&str], subject: &Subject, names: &Names) -> Option<Vec<String>> {
    let (list, _) = names
        .field_of(found[0])
        .filter(|(_, indexes)| indexes.is_empty())?;
    subject.each(&format!("@ in {}", list.name), |term| {
        term.number().or(term.string())
    })
}

pub fn distinct(_: &[&str], subject: &Subject, names: &Names) -> Option<Vec<String>> {
    let terms = &subject.terms;
    let values = terms
        .iter()
        .map(|term| term.number().or(term.string()))
        .collect::<Option<Vec<_>>>()?;
    let within = |term: &SubjectTerm| {
        let is_of_cells = term.depth() == 2 && !term.is_text() && term.reach != TermReach::One;
        term.list()
            .or_else(|| term.number().filter(|_| is_of_cells))
    };
    let is_all = |reach: TermReach| terms.iter().all(|term| term.reach == reach);
    let is_single = |term: &SubjectTerm| {
        term.reach == TermReach::One || term.field.is_none_or(|field| field.value == field.name)
    };
    match &subject.rows {
        Some(rows) => Some(vec![format!("{rows} is distinct")]),
        None if terms.is_empty() => graphs_are(&subject.graphs, "no multi-edges", names),
        None if terms.len() == 1 || is_all(TermReach::Values) || is_all(TermReach::Letters) => {
            subject.each("@ is distinct", within)
        }
        None if terms.iter().all(|term| {
            is_single(term)
                && (term.depth() == 0 || term.indexes == 0 && term.reach == TermReach::Itself)
        }) =>
        {
            Some(vec![values.join(" != ")])
        }
        None if terms
            .iter()
            .all(|term| term.depth() == 0 || term.depth() == 1 && term.reach == TermReach::All) =>
        {
            let lists = terms.iter().filter(|term| term.depth() == 1);
            let mut lines = Vec::from_iter(
                lists.filter_map(|term| Some(format!("{} is distinct", term.list()?))),
            );
            let item = |term: &SubjectTerm, index: &str| {
                Some(term.field?.name.clone() + &index.repeat(term.depth()))
                    .filter(|_| !term.is_text())
            };
            for (at, term) in terms.iter().enumerate() {
                for other in &terms[..at] {
                    lines.push(format!("{} != {}", item(other, "[i]")?, item(term, "[j]")?));
                }
            }
            Some(lines)
        }
        None => None,
    }
}

/// With no ends given, the notation starts from 0 or from 1, as the bounds say.
pub fn permutation(ends: &[&str], subject: &Subject, names: &Names) -> Option<Vec<String>> {
    let mut lines = Vec::new();
    if let [first, last] = ends {
        let is_closed = pattern!(r"^(?:[^()\[\]{}]|\([^()]*\)|\{[^{}]*\})*$").is_match(last);
        let last = if is_closed {
            last
        } else {
            last.strip_suffix([')', ']', '}'])?
        };
        lines = subject
            .each(&format!("{first} <= @ <= {last}"), SubjectTerm::number)
            .filter(|_| names.is_expression(last))?;
    }
    // Only one list on one line can be a permutation. Cells, rows and several lists together are distinct.
    let is_list = |term: &SubjectTerm| {
        term.list().is_some() && term.field.is_some_and(|field| field.value != field.name)
    };
    let is_each = subject.rows.is_none() && subject.terms.iter().all(is_list);
    lines.extend(match (is_each, ends.is_empty(), &subject.rows) {
        (true, ..) => subject.each("@ is permutation", SubjectTerm::row)?,
        (false, true, _) => return None,
        (false, false, None) => {
            subject.each("@ is distinct", |term| term.list().or(term.number()))?
        }
        (false, false, Some(_)) => distinct(
            &[],
            &Subject {
                rows: None,
                ..subject.clone()
            },
            names,
        )?,
    });
    Some(lines)
}

pub fn count(found: &[&str], subject: &Subject, names: &Names) -> Option<Vec<String>> {
    let (bound, wanted) = match *found {
        [quantity, number, wanted] if names.is_expression(number) => {
            (format!("{} {number}", sign_of(quantity)), wanted)
        }
        [_, wanted] => ("== 0".into(), wanted),
        _ => return None,
    };
    let counts = pattern!("LITERAL")
        .find_iter(wanted)
        .map(|one| format!("count(@, {}) {bound}\n", one.as_str()));
    subject.each(&String::from_iter(counts), |term| match term.reach {
        TermReach::One => None,
        TermReach::All | TermReach::Values => Some(term.field?.whole.clone()),
        _ if term.indexes == 0 => Some(term.field?.name.clone()),
        _ if term.indexes == term.depth() && term.is_text() => term.string(),
        _ => Some(term.field?.whole.clone()).filter(|_| term.indexes >= term.depth()),
    })
}

pub fn sign_of(quantity: &str) -> &'static str {
    match quantity {
        "at least" => ">=",
        "at most" => "<=",
        _ => "==",
    }
}
