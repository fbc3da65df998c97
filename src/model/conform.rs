//! Reads the sizes off an input's values, and checks the input against its constraints.

use std::collections::HashSet;
use std::hash::Hash;

use super::graph;
use super::rules::Column;
use super::rules::{
    broken,
    view::{Indexes, View},
};
use super::schema::{Instance, Schema};
use super::types::{Kind, Span, Type};
use super::value::Value;

/// A broken constraint.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Violation {
    /// The parameter, then the position in each list on the way down. Empty for the whole test.
    pub path: Vec<usize>,
    pub message: String,
    /// If a rule that no type holds is broken, this is its position in `Rules::written`.
    pub rule: Option<usize>,
}

/// A size as some value shows it, and the parameter that holds that value.
#[derive(Clone, Copy)]
pub struct Shown {
    pub value: i64,
    pub by: usize,
}

/// For each size, what the first value to show it says.
pub fn shown_sizes(schema: &Schema, args: &[Value]) -> Vec<Option<Shown>> {
    fn read(ty: &Type, value: &Value, by: usize, shown: &mut [Option<Shown>]) {
        if let (Some((size, offset)), Some(length)) = (ty.exact_length(), value.length()) {
            let value = (length as i64).saturating_sub(offset);
            shown[size].get_or_insert(Shown { value, by });
        }
        for (at, item) in value.items().iter().enumerate() {
            let unread = |ty: &Type| {
                ty.exact_length()
                    .is_some_and(|(size, _)| shown[size].is_none())
            };
            if !ty.parts().iter().any(|part| part.any(&unread)) {
                break;
            }
            if let Some(item_type) = ty.item(at) {
                read(item_type, item, by, shown);
            }
        }
    }
    let held = |by: usize| {
        Some(Shown {
            value: args.get(by)?.as_int()?,
            by,
        })
    };
    let mut shown: Vec<_> = schema
        .sizes
        .iter()
        .map(|size| size.param.and_then(held))
        .collect();
    for (by, (param, value)) in schema.params.iter().zip(args).enumerate() {
        read(&param.ty, value, by, &mut shown);
    }
    shown
}

/// The sizes of a test. One that is neither `given` nor shown is as large as it may be if
/// it is hidden, since then it only bounds other values, and otherwise as small.
pub fn read_sizes(schema: &Schema, args: &[Value], given: &[Option<i64>]) -> Vec<i64> {
    let shown = shown_sizes(schema, args);
    let mut sizes = Vec::with_capacity(shown.len());
    for (at, size) in schema.sizes.iter().enumerate() {
        let known = given
            .get(at)
            .copied()
            .flatten()
            .or(shown[at].map(|shown| shown.value));
        sizes.push(known.unwrap_or_else(|| {
            let (low, high) = size.range.ints(&sizes);
            if schema.is_hidden(at) { high } else { low }
        }));
    }
    schema.derive_sizes(&mut sizes);
    sizes
}

/// A test of these values, with its sizes as `read_sizes` gives them.
pub fn instance(schema: &Schema, args: Vec<Value>, given: &[Option<i64>]) -> Instance {
    let sizes = read_sizes(schema, &args, given);
    let mut test = Instance { sizes, args };
    schema.measure_sizes(&mut test);
    test
}

/// This is quicker than `check_input` on an input that is not valid, since it explains nothing.
pub fn is_valid(schema: &Schema, tests: &[Instance]) -> bool {
    let is_valid = |test| check_types(schema, test).is_ok() && check_rules(schema, test).is_ok();
    check_totals(schema, tests).is_ok() && tests.iter().all(is_valid)
}

/// Checks a whole input: each test, their number, and the sums of their sizes.
pub fn check_input(schema: &Schema, tests: &[Instance]) -> Result<(), Violation> {
    check_totals(schema, tests)?;
    tests.iter().try_for_each(|test| check_test(schema, test))
}

/// Checks only what is said of the tests together.
pub fn check_totals(schema: &Schema, tests: &[Instance]) -> Result<(), Violation> {
    let (fewest, most) = schema.tests.as_ref().map_or((1, 1), |tests| tests.count);
    if !(fewest..=most).contains(&tests.len()) {
        let count = tests.len();
        return Err(whole(format!(
            "there are {count} tests, but there must be {fewest}..{most}"
        )));
    }
    for &(size, limit) in schema.tests.iter().flat_map(|tests| &tests.sums) {
        let sum: i128 = tests.iter().map(|test| i128::from(test.sizes[size])).sum();
        if sum > i128::from(limit) {
            let name = &schema.sizes[size].name;
            return Err(whole(format!(
                "{name} adds up to {sum} over the tests, more than {limit}"
            )));
        }
    }
    Ok(())
}

pub fn check_test(schema: &Schema, test: &Instance) -> Result<(), Violation> {
    if let Err(violation) = check_types(schema, test) {
        // A type knows only its range, while the rule that it came from can be quoted.
        let indexes = Indexes::default();
        let view = View::new(schema, test, &indexes);
        let written = broken::first(view, &schema.rules.in_types);
        return Err(written.map_or(violation, |rule| Violation {
            rule: None,
            ..rule.into()
        }));
    }
    check_rules(schema, test)
}

fn check_rules(schema: &Schema, test: &Instance) -> Result<(), Violation> {
    let indexes = Indexes::default();
    let view = View::new(schema, test, &indexes);
    if let Some(rule) = broken::first(view, &schema.rules.input) {
        return Err(rule.into());
    }
    (schema.rules.columns.iter()).try_for_each(|column| check_column(view, column))
}

fn check_column(view: View, column: &Column) -> Result<(), Violation> {
    let View { schema, test, .. } = view;
    let (rows, items) = view.gather(column);
    let Err(fault) = Checker { schema, test }.check(&column.list, &Value::List(items)) else {
        return Ok(());
    };
    let row = fault.path.last().map(|at| rows[*at]);
    view.indexes[0].set(row.unwrap_or(0));
    let path = row.and_then(|_| view.path(&column.fields[0]));
    let subject = row.map_or("the graph".into(), |row| format!("that of row {row}"));
    Err(Violation {
        path: path.map_or(vec![column.fields[0].param], |path| path.to_vec()),
        message: format!(
            "{} is broken: {subject} {}",
            schema.rules.quote(column.written),
            fault.message
        ),
        rule: Some(column.written),
    })
}

impl From<broken::BrokenRule> for Violation {
    fn from(broken: broken::BrokenRule) -> Violation {
        Violation {
            path: broken.path,
            message: broken.message,
            rule: Some(broken.written),
        }
    }
}

fn check_types(schema: &Schema, test: &Instance) -> Result<(), Violation> {
    let checker = Checker { schema, test };
    for (at, size) in schema
        .sizes
        .iter()
        .enumerate()
        .filter(|(_, size)| size.formula.is_none())
    {
        let value = test.sizes[at];
        let (low, high) = size.range.ints(&test.sizes);
        let held = size.param.and_then(|param| test.args[param].as_int());
        if !(low..=high).contains(&value) || held.is_some_and(|held| held != value) {
            return Err(Violation {
                path: checker.shown_by(at).into_iter().collect(),
                message: format!(
                    "{}, outside {}",
                    checker.origin(at),
                    checker.spell(size.range)
                ),
                rule: None,
            });
        }
    }
    for (at, (param, value)) in schema.params.iter().zip(&test.args).enumerate() {
        checker
            .check_named(&param.name, &param.ty, value)
            .map_err(|mut fault| {
                fault.path.insert(0, at);
                fault
            })?;
    }
    Ok(())
}

/// Checks a function's answer to `test` against the constraints on its type.
pub fn check_answer(
    schema: &Schema,
    test: &Instance,
    ty: &Type,
    answer: &Value,
) -> Result<(), Violation> {
    Checker { schema, test }.check_named("the answer", ty, answer)
}

/// Whether one value meets `ty`, with the sizes of `test`.
pub fn fits(schema: &Schema, test: &Instance, ty: &Type, value: &Value) -> bool {
    Checker { schema, test }.check(ty, value).is_ok()
}

fn whole(message: String) -> Violation {
    Violation {
        path: Vec::new(),
        message,
        rule: None,
    }
}

fn at_item(at: usize, message: String) -> Violation {
    Violation {
        path: vec![at],
        ..whole(message)
    }
}

/// Its violations have their path reversed, and a message that lacks its subject.
struct Checker<'a> {
    schema: &'a Schema,
    test: &'a Instance,
}

impl Checker<'_> {
    /// Gives the violation its subject, and its path in the right order.
    fn check_named(&self, name: &str, ty: &Type, value: &Value) -> Result<(), Violation> {
        self.check(ty, value).map_err(|mut fault| {
            fault.path.reverse();
            let mut place = String::new();
            let mut holder = Some(ty);
            for &at in &fault.path {
                place += &format!("[{}]", at as i64 + holder.map_or(0, |ty| ty.first_index));
                holder = holder.and_then(|ty| ty.item(at));
            }
            fault.message = format!("{name}{place} {}", fault.message);
            fault
        })
    }

    fn check(&self, ty: &Type, value: &Value) -> Result<(), Violation> {
        let sizes = &self.test.sizes;
        if !ty.one_of.is_empty() && !ty.one_of.contains(value) {
            let allowed = brief(&Value::List(ty.one_of.clone()));
            return Err(whole(format!("is {}, not one of {allowed}", brief(value))));
        }
        let ty = ty.chosen(value);
        match (&ty.kind, value) {
            (Kind::Int | Kind::Long, Value::Int(number)) => {
                let (low, high) = ty.int_range(sizes);
                if (low..=high).contains(number) {
                    return Ok(());
                }
                let declared = ty.range.filter(|span| span.ints(sizes) == (low, high));
                let range = self.spell(declared.unwrap_or(Span::between(low, high)));
                Err(whole(format!("is {number}, outside {range}")))
            }
            (Kind::Float, Value::Float(real)) => self.check_float(ty, *real),
            (Kind::Bool, Value::Bool(_)) => Ok(()),
            (Kind::Char, Value::Char(letter)) => check_letters(ty, value, [*letter].into_iter()),
            (Kind::String, Value::Str(text)) => {
                self.check_length(ty, value)?;
                check_letters(ty, value, text.chars())?;
                if let Some(why) = ty.pattern.as_ref().and_then(|pattern| pattern.fault(text)) {
                    return Err(whole(format!("is {}, which {why}", brief(value))));
                }
                let fault = first_misplaced(ty, text.chars());
                fault.map_or(Ok(()), |(_, why)| {
                    Err(whole(format!(
                        "is {}, where a character {why}",
                        brief(value)
                    )))
                })
            }
            (Kind::Tuple(fields), Value::List(items)) if fields.len() == items.len() => {
                self.check_items(ty, items)
            }
            (Kind::List(_), Value::List(items)) => {
                self.check_length(ty, value)?;
                self.check_items(ty, items)?;
                let misplaced = first_misplaced(ty, items.iter());
                if let Some((at, why)) = misplaced.or_else(|| beyond_permutation(ty, items)) {
                    return Err(at_item(
                        at,
                        format!("is {}, which {why}", brief(&items[at])),
                    ));
                }
                let broken = (!ty.graph.is_empty()).then(|| graph::broken_rule(ty, items, sizes));
                broken.flatten().map_or(Ok(()), |(edge, message)| {
                    Err(Violation {
                        path: edge.into_iter().collect(),
                        ..whole(message)
                    })
                })
            }
            _ => Err(whole(format!("is {}, not of type {ty}", brief(value)))),
        }
    }

    fn check_items(&self, ty: &Type, items: &[Value]) -> Result<(), Violation> {
        for (at, item) in items.iter().enumerate() {
            let Some(item_type) = ty.item(at) else { break };
            self.check(item_type, item).map_err(|mut fault| {
                fault.path.push(at);
                fault
            })?;
        }
        Ok(())
    }

    fn check_float(&self, ty: &Type, real: f64) -> Result<(), Violation> {
        if let Some(span) = ty.range {
            let (low, high) = span.reals(&self.test.sizes);
            if !(low..=high).contains(&real) {
                return Err(whole(format!("is {real}, outside {}", self.spell(span))));
            }
        }
        match ty.decimals {
            Some(decimals) if real.is_finite() && round_to(real, decimals) != real => Err(whole(
                format!("is {real}, with more than {decimals} decimals"),
            )),
            _ => Ok(()),
        }
    }

    fn check_length(&self, ty: &Type, value: &Value) -> Result<(), Violation> {
        let (Some(span), Some(length)) = (ty.length, value.length()) else {
            return Ok(());
        };
        let (low, high) = span.ints(&self.test.sizes);
        if (low..=high).contains(&(length as i64)) {
            return Ok(());
        }
        let plural = if length == 1 { "" } else { "s" };
        let found = match value {
            Value::Str(_) => format!("is {}, {length} letter{plural} long", brief(value)),
            _ => format!("has {length} item{plural}"),
        };
        let wanted = match ty.exact_length() {
            Some((size, 0)) => self.origin(size),
            Some((size, _)) => {
                format!(
                    "its length is {} and {}",
                    self.schema.spell(span.low),
                    self.origin(size)
                )
            }
            None => format!("its length must be {}", self.spell(span)),
        };
        Err(whole(format!("{found}, but {wanted}")))
    }

    fn shown_by(&self, size: usize) -> Option<usize> {
        let shown = shown_sizes(self.schema, &self.test.args)[size]?;
        (shown.value == self.test.sizes[size]).then_some(shown.by)
    }

    /// Such as "beginWord makes L = 3".
    fn origin(&self, size: usize) -> String {
        let name = &self.schema.sizes[size].name;
        let value = self.test.sizes[size];
        match self.shown_by(size).map(|by| &self.schema.params[by].name) {
            Some(param) if param != name => format!("{param} makes {name} = {value}"),
            _ => format!("{name} = {value}"),
        }
    }

    /// Such as "1..N (N = 4)".
    fn spell(&self, span: Span) -> String {
        let low = self.schema.spell(span.low);
        let high = self.schema.spell(span.high);
        let range = if low == high {
            low
        } else {
            format!("{low}..{high}")
        };
        match span.high.size().or(span.low.size()) {
            Some(size) => format!("{range} ({})", self.origin(size)),
            None => range,
        }
    }
}

/// The float nearest to `real` written with that many decimals.
pub fn round_to(real: f64, decimals: u8) -> f64 {
    format!("{real:.*}", usize::from(decimals))
        .parse()
        .unwrap_or(real)
}

fn check_letters(
    ty: &Type,
    value: &Value,
    mut letters: impl Iterator<Item = char>,
) -> Result<(), Violation> {
    let Some(alphabet) = &ty.alphabet else {
        return Ok(());
    };
    letters
        .find(|letter| !alphabet.contains(*letter))
        .map_or(Ok(()), |letter| {
            let value = brief(value);
            Err(whole(format!(
                "is {value}, but {letter:?} is not in the alphabet {alphabet}"
            )))
        })
}

/// The first item that breaks `distinct` or the order.
fn first_misplaced<T: Ord + Hash>(
    ty: &Type,
    items: impl Iterator<Item = T> + Clone,
) -> Option<(usize, &'static str)> {
    if ty.distinct {
        let mut seen = HashSet::with_capacity(items.size_hint().0);
        if let Some(at) = items.clone().position(|item| !seen.insert(item)) {
            return Some((at, "repeats an earlier one, but they must be distinct"));
        }
    }
    ty.order?.first_misplaced(items)
}

/// A permutation is `distinct` too, so it is whole once no item is out of range.
fn beyond_permutation(ty: &Type, items: &[Value]) -> Option<(usize, &'static str)> {
    let first = ty.permutation_from?;
    let range = first..first + items.len() as i64;
    let at = (items.iter())
        .position(|item| !item.as_int().is_some_and(|number| range.contains(&number)))?;
    Some((at, "has no place in a permutation of that length"))
}

fn brief(value: &Value) -> String {
    super::text::clip(&value.to_string(), 40)
}
