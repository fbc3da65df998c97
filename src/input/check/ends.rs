//! The ends of the ranges that a description states, and whether an input reaches each.

use crate::input::rules::view::{IndexCursor, Indexes, View};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::{Access, Expression, Step};
use crate::input::schema::definition::Schema;
use crate::input::schema::dimension::{Quantity, dimensions};
use crate::input::schema::instance::Instance;
use crate::input::schema::part::{InputPart, input_parts, visit};
use crate::input::schema::rule_set::Rule;
use crate::input::schema::span::Bound;
use crate::input::schema::types::Kind;
use crate::input::schema::value::Value;
use crate::text::grouped_signed;

/// A set with more members than this is like a range, and only its first and last are ends.
const MOST_MEMBERS: usize = 8;

/// With more members than this, only the first must fill a whole input.
const MOST_FILLING_MEMBERS: usize = 3;
/// Fewer values than this are all alike by chance.
const FEWEST_ALIKE: usize = 3;

/// One end of one range.
pub struct RangeEnd<'a> {
    /// In the description's own names, such as `a[i] = n`.
    pub name: String,
    reach: EndReach<'a>,
}

enum EndReach<'a> {
    Quantity(Quantity, i64),
    /// Some value or letter of the part at this path is at the end.
    Somewhere(Vec<usize>, EndValue),
    /// All those of one test are.
    Throughout(Vec<usize>, EndValue),
    /// It has any value at all, as a kind of query may not.
    Present(Vec<usize>),
    /// The two sides of one of the rule's inequalities are equal.
    Tight(&'a Rule, Expression, Expression),
}

#[derive(Clone)]
enum EndValue {
    Bound(Bound),
    Member(Value),
}

pub fn range_ends(schema: &Schema) -> Vec<RangeEnd<'_>> {
    let mut ends = Vec::new();
    for one in dimensions(schema) {
        let is_low_stated = match one.quantity {
            Quantity::Size(size) => schema.sizes[size].range.low != Bound::Lowest,
            _ => one
                .quantity
                .type_in(schema)
                .is_none_or(|ty| ty.length.or(ty.range).is_some()),
        };
        for (value, _) in [(one.low, is_low_stated), (one.high, !one.is_open)]
            .into_iter()
            .filter(|(_, is_stated)| *is_stated)
        {
            ends.push(RangeEnd {
                name: format!("{} = {}", one.name, grouped_signed(value)),
                reach: EndReach::Quantity(one.quantity.clone(), value),
            });
        }
    }
    for part in input_parts(schema) {
        add_ends_of_part(schema, &part, &mut ends);
    }
    for rule in &schema.rules.input {
        add_ends_of_rule(schema, rule, &rule.condition, &mut ends);
    }
    ends
}

fn add_ends_of_part<'a>(schema: &Schema, part: &InputPart, ends: &mut Vec<RangeEnd<'a>>) {
    let (name, path, ty) = (name_of(schema, &part.path), &part.path, part.ty);
    let mut add = |name, reach| ends.push(RangeEnd { name, reach });
    if part
        .outer
        .is_some_and(|outer| matches!(outer.kind, Kind::Choice(_)))
    {
        let marks = Vec::from_iter(
            ty.parts()
                .iter()
                .filter_map(|field| Some(field.literal()?.to_string())),
        );
        add(
            format!("a row of the kind {}", marks.join(" ")),
            EndReach::Present(path.clone()),
        );
    }
    let members = match ty.letters() {
        Some(_) if ty.one_of.is_empty() => ty.letter_values(),
        _ => ty.one_of.clone(),
    };
    let has_many = part.outer.is_some() || ty.kind == Kind::String;
    for (at, member) in members.iter().enumerate() {
        let end = EndValue::Member(member.clone());
        if members.len() <= MOST_MEMBERS || at == 0 || at + 1 == members.len() {
            add(
                format!("{member} in {name}"),
                EndReach::Somewhere(path.clone(), end.clone()),
            );
        }
        if has_many && (members.len() <= MOST_FILLING_MEMBERS || at == 0) {
            add(
                format!("only {member} in {name}"),
                EndReach::Throughout(path.clone(), end),
            );
        }
    }
    let span = part.size.map(|size| schema.sizes[size].range).or(ty.range);
    let is_a_dimension = part.size.is_some() || ty.count_field.is_some();
    for bound in span
        .filter(|_| members.is_empty())
        .into_iter()
        .flat_map(|span| [span.low, span.high])
    {
        let value = match bound {
            Bound::Size { .. } => schema.spell(bound),
            _ if is_a_dimension => continue,
            Bound::Number(number) => grouped_signed(number),
            Bound::Real(_) => schema.spell(bound),
            Bound::Lowest | Bound::Highest => continue,
        };
        add(
            format!("{name} = {value}"),
            EndReach::Somewhere(path.clone(), EndValue::Bound(bound)),
        );
        if has_many {
            add(
                format!("every {name} = {value}"),
                EndReach::Throughout(path.clone(), EndValue::Bound(bound)),
            );
        }
    }
}

/// Of a rule with `or`, no one part need hold, so its parts have no ends.
fn add_ends_of_rule<'a>(
    schema: &Schema,
    rule: &'a Rule,
    condition: &Condition,
    ends: &mut Vec<RangeEnd<'a>>,
) {
    match condition {
        Condition::All(parts) => parts
            .iter()
            .for_each(|part| add_ends_of_rule(schema, rule, part, ends)),
        Condition::Compare(comparison) if comparison.relation != Relation::Equal => {
            for (low, high) in comparison.inequalities() {
                let mut names = Vec::from_iter(condition.leaves().filter_map(|leaf| match leaf {
                    Expression::Size(size) => Some(&*schema.sizes[*size].name),
                    other => Some(&*schema.rules.labels[other.subject()?.field].name),
                }));
                names.dedup();
                ends.push(RangeEnd {
                    name: format!(
                        "{} at the limit of {}",
                        names.join(" and "),
                        schema.rules.quote(rule.written)
                    ),
                    reach: EndReach::Tight(rule, low, high),
                });
            }
        }
        Condition::Compare(_) | Condition::Any(_) => {}
    }
}

/// The name by which the rules know the part or, with none, the way to it from its parameter.
fn name_of(schema: &Schema, path: &[usize]) -> String {
    const INDEXES: [&str; 3] = ["[i]", "[j]", "[k]"];
    let rules = schema.rules.in_types.iter().chain(&schema.rules.input);
    let mut accesses = rules
        .flat_map(|rule| rule.condition.leaves())
        .filter_map(Expression::access);
    if let Some(access) = accesses.find(|access| leads_to(access, path)) {
        let label = &schema.rules.labels[access.field];
        return label.name.clone() + &INDEXES[..label.indexes.min(INDEXES.len())].concat();
    }
    let param = &schema.params[path[0]];
    let (mut name, mut ty) = (param.name.clone(), &param.ty);
    let mut indexes = INDEXES.iter().cycle();
    for &at in &path[1..] {
        match ty.kind {
            Kind::List(_) => name.extend(indexes.next().copied()),
            Kind::Tuple(_) => name += &format!("[{at}]"),
            _ => {}
        }
        ty = &ty.parts()[at];
    }
    name
}

fn leads_to(access: &Access, path: &[usize]) -> bool {
    let steps = access.steps.iter().map(|step| match step {
        Step::Field(at) | Step::Alternative(at) => *at,
        Step::Item(_) => 0,
    });
    [access.param]
        .into_iter()
        .chain(steps)
        .eq(path.iter().copied())
}

impl RangeEnd<'_> {
    /// Whether it is an end of a size or a length.
    pub fn is_of_a_size(&self) -> bool {
        matches!(self.reach, EndReach::Quantity(..))
    }

    pub fn is_reached_by(&self, schema: &Schema, tests: &[Instance]) -> bool {
        let mut each = tests.iter();
        match &self.reach {
            EndReach::Quantity(quantity, end) => quantity
                .span_in(schema, tests)
                .is_some_and(|(least, most)| least == *end || most == *end),
            EndReach::Somewhere(path, end) => {
                each.any(|test| end.count_in(schema, test, path).0 > 0)
            }
            EndReach::Throughout(path, end) => each.any(|test| {
                let (at_end, all) = end.count_in(schema, test, path);
                at_end == all && all >= FEWEST_ALIKE
            }),
            EndReach::Present(path) => each.any(|test| {
                let mut is_present = false;
                visit(schema, test, path, &mut |_| is_present = true);
                is_present
            }),
            EndReach::Tight(rule, low, high) => {
                each.any(|test| is_tight(schema, test, rule, [low, high]))
            }
        }
    }
}

impl EndValue {
    /// How many of the part's values or letters are at this end, and how many there are.
    fn count_in(&self, schema: &Schema, test: &Instance, path: &[usize]) -> (usize, usize) {
        let (mut at_end, mut all) = (0, 0);
        visit(schema, test, path, &mut |value| {
            let (own_at_end, own) = match (self, value) {
                (EndValue::Member(Value::Char(letter)), Value::Str(text)) => {
                    (text.matches(*letter).count(), text.chars().count())
                }
                (EndValue::Member(member), _) => ((value == member).into(), 1),
                (EndValue::Bound(bound), Value::Float(real)) => {
                    ((*real == bound.real(&test.sizes)).into(), 1)
                }
                (EndValue::Bound(bound), _) => {
                    ((value.as_int() == Some(bound.int(&test.sizes))).into(), 1)
                }
            };
            at_end += own_at_end;
            all += own;
        });
        (at_end, all)
    }
}

fn is_tight(schema: &Schema, test: &Instance, rule: &Rule, sides: [&Expression; 2]) -> bool {
    let indexes = Indexes::default();
    let view = View::new(schema, test, &indexes);
    let equality = Rule {
        condition: Condition::numbers(sides[0].clone(), Relation::Equal, sides[1].clone()),
        ..rule.clone()
    };
    let equality = view.with_totals(&equality);
    let sides = equality.sides();
    let mut cursor = IndexCursor::of(rule);
    while cursor.advance(view) {
        if view
            .number(sides[0])
            .is_ok_and(|low| view.number(sides[1]) == Ok(low))
        {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::examples::{described, read, schema_of};

    #[test]
    fn an_input_reaches_just_the_ends_that_it_has() {
        let interface = described(
            "n k\ns:string\n2 lines:\n  | 1 x\n  | 2 l r\n--\n1 <= k <= n <= 9\nlen(s) == n\ns in \"ab\"\n0 <= x\n1 <= l <= r <= n",
        );
        let schema = schema_of(&interface);
        let tests = read(&interface, "3 3\naaa\n2 2 2\n2 2 3\n").unwrap();
        let (reached, missed): (Vec<_>, Vec<_>) = range_ends(schema)
            .into_iter()
            .partition(|end| end.is_reached_by(schema, &tests));
        let names =
            |ends: Vec<RangeEnd>| Vec::from_iter(ends.into_iter().map(|end| end.name)).join("; ");
        let wanted = "k = n; \"a\" in s; only \"a\" in s; a row of the kind 2; r = n; \
                      l and r at the limit of `1 <= l <= r <= n`";
        assert_eq!(names(reached), wanted);
        let missed = names(missed);
        for end in [
            "n = 1;",
            "n = 9;",
            "\"b\" in s;",
            "a row of the kind 1;",
            "x = 0;",
            "l = 1;",
        ] {
            assert!(missed.contains(end), "{missed}");
        }
    }
}
