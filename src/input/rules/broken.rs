//! Finds the first rule that a test or its answer breaks, and says how.

use super::view::{Indexes, View};
use crate::input::schema::algebra::expression::{Access, Expression, Total};
use crate::input::schema::algebra::interval::Operator;
use crate::input::schema::answer::Answer;
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::rule_set::Rule;
use crate::input::schema::value::Value;
use crate::text::clip;

pub struct BrokenRule {
    pub written: usize,
    /// The way to the value that is most likely at fault. Empty for the whole test.
    pub path: Vec<usize>,
    pub message: String,
}

pub fn first(view: View, rules: &[Rule]) -> Option<BrokenRule> {
    let rule = rules.iter().find(|rule| !view.meets(rule))?;
    let mut shown: Vec<String> = Vec::new();
    for leaf in rule.condition.leaves() {
        shown.extend(describe(view, leaf).filter(|text| !shown.contains(text)));
    }
    let by_size = rule.parts.iter().rev().find_map(|part| match part {
        Expression::Size(size) => view.schema.sizes[*size].param,
        _ => None,
    });
    let path = (rule.parts.iter().rev()).find_map(|part| view.path(part.subject()?));
    Some(BrokenRule {
        written: rule.written,
        path: path.map_or(Vec::from_iter(by_size), |path| path.to_vec()),
        message: format!(
            "{} is broken: {}",
            view.schema.rules.quote(rule.written),
            shown.join(", ")
        ),
    })
}

/// Why the right answer shows that the input is not a legal one. For a program, a rule on `answer`
/// holds for each word that it prints.
pub fn guarantee(schema: &Schema, test: &Instance, answer: &Answer) -> Option<String> {
    let guarantees = &schema.rules.answer;
    if guarantees.must_exist && (answer.is_null() || answer.is_empty()) {
        return Some("`answer exists` is broken".into());
    }
    let indexes = Indexes::default();
    let check = |rule: &Rule, answer: &Value| {
        let view = View {
            answer: Some(answer),
            ..View::new(schema, test, &indexes)
        };
        Some(first(view, std::slice::from_ref(rule))?.message)
    };
    guarantees.rules.iter().find_map(|rule| match answer {
        Answer::Value(value) => check(rule, value),
        Answer::Text(text) => printed_values(rule, &String::from_utf8_lossy(text))
            .find_map(|value| check(rule, &value)),
        Answer::Huge(_) => Some(format!("the answer is {}, beyond 64 bits", answer.brief())),
        Answer::Malformed(_) | Answer::Approved => None,
    })
}

/// The words of an output, or its lines where the rule quotes several words. What the rule quotes
/// is known in any letter case.
fn printed_values<'a>(rule: &'a Rule, output: &'a str) -> impl Iterator<Item = Value> {
    let quoted = rule
        .condition
        .sides()
        .into_iter()
        .filter_map(|side| match side {
            Expression::Constant(Value::Str(text)) => Some(text),
            _ => None,
        });
    let quoted: Vec<_> = quoted.collect();
    let is_by_lines = quoted.iter().any(|text| text.contains(' '));
    let pieces =
        output.split(move |mark: char| mark == '\n' || !is_by_lines && mark.is_ascii_whitespace());
    pieces
        .map(str::trim)
        .filter(|piece| !piece.is_empty())
        .filter_map(move |piece| {
            match (
                quoted.iter().find(|text| text.eq_ignore_ascii_case(piece)),
                value_of_word(piece),
            ) {
                (Some(text), _) => Some(Value::Str((*text).clone())),
                // A word such as IMPOSSIBLE is neither above nor below a number.
                (None, Value::Str(_)) if quoted.is_empty() => None,
                (None, value) => Some(value),
            }
        })
}

fn value_of_word(word: &str) -> Value {
    match (word.parse(), word.parse()) {
        (Ok(number), _) => Value::Int(number),
        (_, Ok(real)) if word.ends_with(|last: char| last.is_ascii_digit()) => Value::Float(real),
        _ => Value::Str(word.into()),
    }
}

/// Such as `a[3] = 0`.
fn describe(view: View, leaf: &Expression) -> Option<String> {
    let name = match leaf {
        Expression::Size(size) => view.schema.sizes[*size].name.clone(),
        Expression::Value(access) => {
            let value = clip(&view.get(access)?.1.to_string(), 40);
            return Some(format!("{} = {value}", name(view, access)));
        }
        Expression::Length(access) => format!("len({})", name(view, access)),
        Expression::Total(total) => match **total {
            Total::Count { .. } => "the count",
            Total::Fold {
                operator: Operator::Min,
                ..
            } => "the least",
            Total::Fold {
                operator: Operator::Max,
                ..
            } => "the greatest",
            Total::Fold { .. } => "the sum",
        }
        .into(),
        _ => return None,
    };
    Some(format!("{name} = {}", view.number(leaf).ok()?))
}

fn name(view: View, access: &Access) -> String {
    let label = &view.schema.rules.labels[access.field];
    let indexes = access
        .indexes()
        .skip(access.indexes().count() - label.indexes);
    let indexes = indexes.flat_map(|index| view.number(index));
    indexes.fold(label.name.clone(), |name, index| format!("{name}[{index}]"))
}
