//! Finds the lists that a rule's indexes run over, and numbers the indexes from the outermost in.
//!
//! Unless the rule is on pairs, they lie on the way to one value. That keeps its cost in proportion to
//! the input, and makes two rules about every value of a field spell it alike.

use std::collections::{BTreeMap, BTreeSet};

use crate::input::parse::resolved::drafts::DraftRule;
use crate::input::parse::resolved::fields::{FieldTable, OVER_TESTS};
use crate::input::schema::algebra::condition::Condition;
use crate::input::schema::algebra::expression::{Access, Expression, MOST_INDEXES, Step, Total};

/// The name of an index that a total runs starts with this.
pub const OWN: char = '~';
/// Indexes that have their final number are kept apart from the others by this, until all have.
const NUMBERED: usize = 1 << 20;

/// The index in `i` or `i + 1`.
pub fn index_of(expression: &Expression) -> Option<usize> {
    match expression.split_offset().0 {
        Expression::Index(index) => Some(*index),
        _ => None,
    }
}

/// The values that the expression needs. Of a total, that is the list that it runs over.
pub fn accesses(expression: &Expression, fields: &FieldTable) -> Vec<Access> {
    let mut found = Vec::new();
    for leaf in expression.leaves() {
        let mut access = match leaf.subject() {
            Some(access) if access.field != OVER_TESTS => access.clone(),
            _ => continue,
        };
        if let Expression::Total(total) = leaf
            && let Total::Fold { first_index, .. } = **total
        {
            let is_own = |step: &Step| matches!(step, Step::Item(index) if index_of(index).is_some_and(|id| (first_index..NUMBERED).contains(&id)));
            let at = access
                .steps
                .iter()
                .position(is_own)
                .unwrap_or(access.steps.len());
            access.steps.truncate(at);
            access.field = fields.line(access.field)[at];
        }
        found.extend(access.indexes().flat_map(|index| accesses(index, fields)));
        found.push(access);
    }
    found
}

/// The access with the most indexes. Of several, it is the latest in the input.
pub fn deepest(expressions: &[&Expression], fields: &FieldTable) -> Option<Access> {
    deepest_of(
        expressions
            .iter()
            .flat_map(|expression| accesses(expression, fields))
            .collect(),
    )
}

fn deepest_of(mut all: Vec<Access>) -> Option<Access> {
    all.reverse();
    all.into_iter().max_by_key(|access| {
        let indexes: BTreeSet<usize> = access.indexes().filter_map(index_of).collect();
        (indexes.len(), access.field, access.offsets())
    })
}

/// How many parameters with indexes the rule speaks of.
pub fn count_lists(rule: &DraftRule) -> usize {
    let leaves = rule.condition.leaves();
    let lists = leaves
        .filter_map(Expression::access)
        .filter(|access| access.indexes().next().is_some());
    lists
        .map(|access| access.param)
        .collect::<BTreeSet<_>>()
        .len()
}

/// Gives the access that the indexes run over, if there are any.
pub fn number(
    condition: &mut Condition,
    names: &[String],
    fields: &FieldTable,
) -> Result<Option<Access>, String> {
    Ok(number_along(1, condition, names, fields)?.pop())
}

/// The same for a rule on pairs, whose indexes run over two accesses.
pub fn number_pairs(
    condition: &mut Condition,
    names: &[String],
    fields: &FieldTable,
) -> Result<[Access; 2], String> {
    let ways = number_along(2, condition, names, fields)?;
    ways.try_into()
        .map_err(|_| "this is no rule on pairs".into())
}

pub fn is_of_pairs(condition: &Condition, names: &[String], fields: &FieldTable) -> bool {
    let is_total = |part: &Expression| matches!(part, Expression::Total(_));
    !condition.any(&is_total) && number_pairs(&mut condition.clone(), names, fields).is_ok()
}

fn number_along(
    most_ways: usize,
    condition: &mut Condition,
    names: &[String],
    fields: &FieldTable,
) -> Result<Vec<Access>, String> {
    let mut numbering = Numbering {
        names,
        fields,
        given: BTreeMap::new(),
        count: 0,
    };
    let mut ways = Vec::new();
    for _ in 0..most_ways {
        let has_new_index = |access: &Access| {
            access
                .indexes()
                .filter_map(index_of)
                .any(|id| !numbering.given.contains_key(&id))
        };
        let all = condition
            .sides()
            .into_iter()
            .flat_map(|side| accesses(side, fields));
        if let Some(mut each) = deepest_of(all.filter(has_new_index).collect()) {
            numbering.add(&each, 0);
            each.rewrite(&mut |part| numbering.replacement(part));
            ways.push(each);
        }
    }
    if numbering.count > MOST_INDEXES {
        return Err(too_many_indexes());
    }
    let mut fault = None;
    condition.rewrite(&mut |part| {
        numbering
            .rewrite(part, false)
            .map_err(|why| fault = Some(why))
            .ok()
            .flatten()
    });
    fault.map_or(Ok(()), Err)?;
    let mut finish = |part: &Expression| match part {
        Expression::Index(index) => Some(Expression::Index(index.checked_sub(NUMBERED)?)),
        _ => None,
    };
    condition.rewrite(&mut finish);
    ways.iter_mut().for_each(|each| each.rewrite(&mut finish));
    if most_ways == 1 {
        check_alternatives(condition, fields)?;
    }
    Ok(ways)
}

fn too_many_indexes() -> String {
    format!("a rule may have at most {MOST_INDEXES} indexes")
}

#[derive(Clone)]
struct Numbering<'a> {
    names: &'a [String],
    fields: &'a FieldTable,
    /// What stands for each index that has been placed.
    given: BTreeMap<usize, Expression>,
    count: usize,
}

impl Numbering<'_> {
    /// Numbers the indexes of the access, from `first_id` on. In `a[i+1]` the new one is `i + 1`.
    fn add(&mut self, each: &Access, first_id: usize) {
        for (list, index) in self
            .fields
            .lists_around(each.field)
            .into_iter()
            .zip(each.indexes())
        {
            let Some(id) =
                index_of(index).filter(|id| *id >= first_id && !self.given.contains_key(id))
            else {
                continue;
            };
            let numbered = Expression::Index(NUMBERED + self.count);
            self.given
                .insert(id, numbered.clone().plus(-index.split_offset().1));
            // A field of the same rows that is written with no index has this one.
            if let Some(unwritten) = self
                .names
                .iter()
                .position(|name| *name == format!("#{list}"))
            {
                self.given.entry(unwritten).or_insert(numbered);
            }
            self.count += 1;
        }
    }

    fn replacement(&self, part: &Expression) -> Option<Expression> {
        match part {
            Expression::Index(id) => self.given.get(id).cloned(),
            _ => None,
        }
    }

    fn rewrite(&self, part: &Expression, is_in_total: bool) -> Result<Option<Expression>, String> {
        match part {
            Expression::Index(id) if *id < NUMBERED => self
                .replacement(part)
                .map(Some)
                .ok_or_else(|| self.stray(*id)),
            Expression::Total(total) => match &**total {
                Total::Fold { .. } => self.rewrite_fold(part, is_in_total).map(Some),
                Total::Count { within, .. }
                    if is_in_total && within.indexes().all(|index| index_of(index).is_none()) =>
                {
                    Err(repeated())
                }
                Total::Count { .. } => Ok(None),
            },
            _ => Ok(None),
        }
    }

    fn rewrite_fold(&self, fold: &Expression, is_in_total: bool) -> Result<Expression, String> {
        let mut fold = fold.clone();
        let Expression::Total(total) = &mut fold else {
            return Ok(fold);
        };
        let Total::Fold {
            term,
            each,
            first_index,
            ..
        } = &mut **total
        else {
            return Ok(fold);
        };
        let is_over_tests = each.field == OVER_TESTS;
        let mut inner = self.clone();
        if !is_over_tests {
            inner.add(each, *first_index);
        }
        if inner.count > MOST_INDEXES {
            return Err(too_many_indexes());
        }
        let is_outer = |part: &Expression| matches!(part, Expression::Index(id) if self.given.contains_key(id));
        if (is_in_total || term.any(&is_outer)) && !each.indexes().any(|index| index.any(&is_outer))
        {
            return Err(repeated());
        }
        let mut fault = None;
        let mut change = |part: &Expression| {
            inner
                .rewrite(part, !is_over_tests)
                .map_err(|why| fault = Some(why))
                .ok()
                .flatten()
        };
        term.rewrite(&mut change);
        each.rewrite(&mut change);
        *first_index = self.count;
        fault.map_or(Ok(fold), Err)
    }

    fn stray(&self, id: usize) -> String {
        let name = self.names[id].trim_start_matches(OWN);
        match name.strip_prefix('#').and_then(|list| list.parse().ok()) {
            Some(list) => format!(
                "this compares the rows of {} with those of other lists; give each group's fields names of their own, and compare only two groups",
                self.fields.spell(list)
            ),
            None => "a rule may compare the items of at most two lists, or two items of one".into(),
        }
    }
}

fn repeated() -> String {
    "this total would have to be worked out over a whole list again for each row; put it under `unread`".into()
}

/// A rule about fields of two alternatives would ask nothing of any row.
fn check_alternatives(condition: &Condition, fields: &FieldTable) -> Result<(), String> {
    let all: Vec<Access> = condition
        .sides()
        .iter()
        .flat_map(|side| accesses(side, fields))
        .collect();
    for (a, b) in all
        .iter()
        .flat_map(|a| all.iter().map(move |b| (a, b)))
        .filter(|(a, b)| a.param == b.param)
    {
        if let Some((Step::Alternative(_), Step::Alternative(_))) =
            a.steps.iter().zip(&b.steps).find(|(a, b)| a != b)
        {
            return Err(format!(
                "{} and {} never stand in one row",
                fields.spell(a.field),
                fields.spell(b.field)
            ));
        }
    }
    Ok(())
}
