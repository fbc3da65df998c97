//! What a leaf can be, going by the types and the sizes alone.

use super::sizes::room;
use crate::input::rules::solve;
use crate::input::rules::view::is_counted_whole;
use crate::input::schema::algebra::condition::Condition;
use crate::input::schema::algebra::expression::{
    Access, Evaluated, Expression, NoValue, Step, Total,
};
use crate::input::schema::algebra::interval::{Interval, Operator, saturate};
use crate::input::schema::definition::Schema;
use crate::input::schema::frequency::{Frequency, FrequencyKeys, Series};
use crate::input::schema::rule_set::Rule;
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

/// No total is searched for beyond this, so that the search's own arithmetic cannot overflow.
const FARTHEST: i128 = 1 << 100;

#[derive(Clone, Copy)]
pub(super) struct Ranges<'a> {
    pub schema: &'a Schema,
    pub sizes: &'a [i64],
}

/// Whether some values meet the rule at these sizes. It may be wrong in saying that they do.
pub fn may_hold(schema: &Schema, rule: &Rule, sizes: &[i64]) -> bool {
    let ranges = Ranges { schema, sizes };
    let is_avoidable = rule
        .each
        .as_ref()
        .is_some_and(|each| each.is_in_alternative() || ranges.turns(each, 0).low == 0);
    is_avoidable || solve::is_possible(&rule.condition, &|leaf| ranges.of(leaf, rule.each.as_ref()))
}

/// Whether these sizes leave enough items for the keys, and enough values for the items.
pub fn may_occur(schema: &Schema, rule: &Frequency, sizes: &[i64]) -> bool {
    let ranges = Ranges { schema, sizes };
    let range = |bound: &Expression| ranges.of(bound, None).unwrap_or(Interval::new(0, FARTHEST));
    let (least, most) = (range(&rule.times[0]).low.max(0), range(&rule.times[1]).high);
    let items = ranges.length_of(&rule.counted);
    let values = ranges.count_values(&rule.counted);
    let fewest_for = |items: i128| (items + most - 1).checked_div(most).unwrap_or(items);
    let has_items_for = |keys: i128| keys.saturating_mul(least) <= items.high;
    match &rule.keys {
        FrequencyKeys::Occurring => {
            fewest_for(items.low) <= values && has_items_for(fewest_for(items.low))
        }
        FrequencyKeys::Between([low, high]) => {
            let keys = Interval::new(range(low).high, range(high).low);
            let own = range(&rule.counted.terms[0]);
            has_items_for((keys.high - keys.low + 1).max(0))
                && (keys.meet(own) != own || fewest_for(items.low) <= values)
        }
        FrequencyKeys::Of(keys) if most == 0 && !rule.skips_own_row => {
            let both = range(&keys.terms[0]).hull(range(&rule.counted.terms[0]));
            let needed = ranges.fewest_values(keys) + ranges.fewest_values(&rule.counted);
            keys.terms.len() > 1 || needed <= both.high - both.low + 1
        }
        FrequencyKeys::Of(keys) => has_items_for(ranges.fewest_values(keys)),
    }
}

/// What each row may have of a field whose sum is limited, if they all have as much.
pub fn even_share(schema: &Schema, field: usize, sizes: &[i64]) -> Option<i64> {
    let ranges = Ranges { schema, sizes };
    let mut rules = schema.rules.input.iter().chain(&schema.rules.implied);
    rules.find_map(|rule| {
        let part @ Expression::Total(total) = rule.parts.last()? else {
            return None;
        };
        let Total::Fold {
            operator: Operator::Add,
            term,
            each,
            first_index: 0,
        } = &**total
        else {
            return None;
        };
        let most = solve::narrow(&rule.condition, part, &|leaf| ranges.of(leaf, None)).high;
        (term.access()?.field == field).then(|| saturate(most / ranges.turns(each, 0).low.max(1)))
    })
}

/// The value in `range` nearest to the present one of `size` that meets a rule over the sizes.
pub fn nearest_size(
    condition: &Condition,
    sizes: &[i64],
    size: usize,
    (low, high): (i64, i64),
) -> Option<i64> {
    let found = solve::nearest(Interval::new(low, high), sizes[size].into(), &|tried| {
        solve::is_possible(condition, &|leaf| match leaf {
            Expression::Size(at) if *at == size => Ok(tried),
            Expression::Size(at) => Ok(Interval::of(sizes[*at])),
            _ => Err(NoValue::Undefined),
        })
    });
    found.map(saturate)
}

impl<'a> Ranges<'a> {
    /// The indexes run over the lists on the way to `each`.
    pub fn of(self, leaf: &Expression, each: Option<&Access>) -> Evaluated {
        let range = match leaf {
            Expression::Size(size) => Interval::of(self.sizes[*size]),
            Expression::Index(_) => {
                let lists = each.into_iter().flat_map(|each| self.lists(each));
                let mut own = lists.filter(|(_, index)| *index == leaf);
                own.next().map_or(Interval::ALL, |(list, _)| {
                    let first = i128::from(list.first_index);
                    Interval::new(first, first + self.lengths(list).high - 1)
                })
            }
            Expression::Value(access) => self.values(type_of(self.schema, access)),
            Expression::Length(access) => self.lengths(type_of(self.schema, access)),
            Expression::Total(total) => self.total(total)?,
            other => other.evaluate(&|leaf| self.of(leaf, each))?,
        };
        Ok(range.meet(Interval::new(-FARTHEST, FARTHEST)))
    }

    /// Each list on the way, with its index.
    fn lists<'b>(self, access: &'b Access) -> impl Iterator<Item = (&'a Type, &'b Expression)> {
        let mut ty = &self.schema.params[access.param].ty;
        access.steps.iter().filter_map(move |step| {
            let inner = step_into(ty, step);
            match (std::mem::replace(&mut ty, inner), step) {
                (list, Step::Item(index)) => Some((list, index)),
                _ => None,
            }
        })
    }

    pub fn values(self, ty: &Type) -> Interval {
        match (&ty.kind, ty.letters()) {
            (Kind::Bool, _) => Interval::new(0, 1),
            (_, Some(alphabet)) => {
                let (first, last) = alphabet.ends();
                Interval::new(u32::from(first), u32::from(last))
            }
            _ => {
                let (low, high) = ty.int_range(self.sizes);
                Interval::new(low, high)
            }
        }
    }

    fn lengths(self, ty: &Type) -> Interval {
        let (low, high) = ty
            .length
            .map_or((0, i64::MAX), |span| span.ints(self.sizes));
        Interval::new(low.max(0), high)
    }

    /// How many values the indexes from `first_index` on run over.
    fn turns(self, each: &Access, first_index: usize) -> Interval {
        let lists = self.lists(each);
        let own = lists.filter(
            |(_, index)| matches!(index, Expression::Index(level) if *level >= first_index),
        );
        own.map(|(list, _)| self.lengths(list))
            .fold(Interval::of(1), Interval::times)
    }

    fn length_of(self, series: &Series) -> Interval {
        match &series.each {
            Some(each) if each.is_in_alternative() => self.turns(each, 0).hull(Interval::of(0)),
            Some(each) => self.turns(each, 0),
            None => Interval::of(1),
        }
    }

    fn fewest_values(self, series: &Series) -> i128 {
        let length = self.length_of(series).low;
        if series.is_distinct {
            length
        } else {
            length.min(1)
        }
    }

    /// How many values a series' items can take, or more.
    fn count_values(self, series: &Series) -> i128 {
        let count = |access: &Access| {
            let ty = type_of(self.schema, access);
            let is_letter = self
                .lists(access)
                .any(|(list, _)| list.kind == Kind::String);
            if is_letter {
                room::count_letters(ty)
            } else {
                room::count(ty, self.sizes)
            }
        };
        let counts = series
            .terms
            .iter()
            .map(|term| term.access().map_or(room::PLENTY, count));
        counts.fold(1, i64::saturating_mul).into()
    }

    fn total(self, total: &Total) -> Evaluated {
        match total {
            Total::Count { within, wanted } => Ok(Interval::new(
                0,
                self.most_counted(type_of(self.schema, within), wanted),
            )),
            Total::Fold {
                operator,
                term,
                each,
                first_index,
            } => {
                let mut terms = term.evaluate(&|leaf| self.of(leaf, Some(each)))?;
                if each.is_in_alternative() {
                    terms = terms.hull(Interval::of(0));
                }
                Ok(match operator {
                    Operator::Add => terms.times(self.turns(each, *first_index)),
                    _ => terms,
                })
            }
        }
    }

    fn most_counted(self, ty: &Type, wanted: &Value) -> i128 {
        let inside = ty
            .parts()
            .iter()
            .map(|part| self.most_counted(part, wanted));
        let inside = inside.fold(0, i128::saturating_add);
        match ty.kind {
            _ if is_counted_whole(ty, wanted) => 1,
            Kind::Tuple(_) => inside,
            _ => self.lengths(ty).high.saturating_mul(inside.max(1)),
        }
    }
}

/// A letter of a string goes by the string's type.
pub(super) fn type_of<'a>(schema: &'a Schema, access: &Access) -> &'a Type {
    (access.steps.iter()).fold(&schema.params[access.param].ty, step_into)
}

fn step_into<'t>(ty: &'t Type, step: &Step) -> &'t Type {
    let at = match step {
        Step::Field(at) | Step::Alternative(at) => *at,
        Step::Item(_) => 0,
    };
    ty.parts().get(at).unwrap_or(ty)
}
