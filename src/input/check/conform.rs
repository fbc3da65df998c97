//! Reads the sizes off an input's values, and checks the input against its constraints.

use super::type_check::Checker;
use super::violation::{Violation, whole};
use crate::input::rules::census::Census;
use crate::input::rules::view::{Indexes, View, measure_sizes};
use crate::input::rules::{broken, calls};
use crate::input::schema::definition::Schema;
use crate::input::schema::frequency::{Frequency, FrequencyKeys};
use crate::input::schema::instance::Instance;
use crate::input::schema::rule_set::Column;
use crate::input::schema::shown::shown_sizes;
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;
use crate::text::{clip, counted};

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
    measure_sizes(schema, &mut test);
    test
}

/// Quicker than `check_input` on an input that is not valid, since it explains nothing.
pub fn is_valid(schema: &Schema, tests: &[Instance]) -> bool {
    check_totals(schema, tests).is_ok() && tests.iter().all(|test| is_valid_test(schema, test))
}

pub fn is_valid_test(schema: &Schema, test: &Instance) -> bool {
    check_types(schema, test).is_ok() && check_rules(schema, test).is_ok()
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
    if !schema.rules.need_repair() {
        return Ok(());
    }
    let indexes = Indexes::default();
    let view = View::new(schema, test, &indexes);
    if let Some(rule) = broken::first(view, &schema.rules.input) {
        return Err(rule.into());
    }
    (schema.rules.columns.iter()).try_for_each(|column| check_column(view, column))?;
    (schema.rules.frequencies.iter()).try_for_each(|rule| check_frequency(view, rule))?;
    check_calls(view)
}

fn check_frequency(view: View, rule: &Frequency) -> Result<(), Violation> {
    let Some(census) = Census::of(view, rule) else {
        return Ok(());
    };
    let Some(key) = census.broken_keys().next().map(|at| &census.keys[at]) else {
        return Ok(());
    };
    let blamed = match &rule.keys {
        FrequencyKeys::Of(keys) => keys,
        FrequencyKeys::Occurring | FrequencyKeys::Between(_) => &rule.counted,
    };
    Err(Violation {
        path: Vec::from_iter(blamed.terms[0].access().map(|access| access.param)),
        message: format!(
            "{} is broken: {} occurs {}",
            view.schema.rules.quote(rule.written),
            clip(&key.to_string(), 40),
            counted(census.count(key) as usize, "time")
        ),
        rule: Some(rule.written),
    })
}

fn check_calls(view: View) -> Result<(), Violation> {
    let first = calls::illegal_calls(view).next();
    first.map_or(Ok(()), |(position, broken)| {
        let rule = view.schema.rules.quote(broken.written);
        Err(Violation {
            path: vec![view.test.args.len() - 1, position],
            message: format!("{rule} is broken by call {}", position + 1),
            rule: Some(broken.written),
        })
    })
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
