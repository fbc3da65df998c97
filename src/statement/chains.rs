//! Takes a chain such as `1 <= l, r <= n` apart into single comparisons.

use super::description::Role;
use super::resolve::Test;
use super::syntax::{Sign, Term, TermKind};
use super::{Fault, Place};
use crate::model::rules::interval::Operator;

const MOST_COMPARISONS: usize = 400;
/// This index stands for the dots of `a[1] < ... < a[n]`. It cannot be typed, so no field has its name.
const DOTS_INDEX: &str = "i'";

/// Each comparison of two neighbours, and then those that follow from them.
pub fn comparisons(groups: &[Vec<Term>], signs: &[Sign]) -> Result<Vec<(Test, Role)>, Fault> {
    let mut groups: Vec<Vec<Term>> = groups.iter().cloned().map(without_dots).collect();
    let mut signs = signs.to_vec();
    if let Some(at) = (1..signs.len()).find(|at| starts_a_chain(&groups, &signs, *at)) {
        let mut later = groups.split_off(at);
        groups.push(vec![later[0].remove(0)]);
        return Ok([
            comparisons(&groups, &signs[..at])?,
            comparisons(&later, &signs[at..])?,
        ]
        .concat());
    }
    let mut tests = Vec::new();
    if let Some(at) = groups
        .iter()
        .position(|group| group[0].kind == TermKind::Dots)
    {
        tests.push((close_dots(&mut groups, &mut signs, at)?, Role::Stated));
    }
    for start in 0..signs.len() {
        let mut sign = Some(signs[start]);
        for end in start + 1..groups.len() {
            let Some(own) = sign else { break };
            let role = if end == start + 1 {
                Role::Stated
            } else {
                Role::Implied
            };
            for (left, right) in groups[start]
                .iter()
                .flat_map(|left| groups[end].iter().map(move |right| (left, right)))
            {
                tests.push((compare(left, own, right)?, role));
                if tests.len() > MOST_COMPARISONS {
                    return Err(too_many(left.place));
                }
            }
            sign = signs.get(end).and_then(|next| combined(own, *next));
        }
    }
    Ok(tests)
}

fn too_many(place: Place) -> Fault {
    place.fault(format!(
        "a line may make at most {MOST_COMPARISONS} comparisons"
    ))
}

/// In `1 <= n <= 9, 1 <= m <= 5` the comma parts two chains, and lists no subjects.
fn starts_a_chain(groups: &[Vec<Term>], signs: &[Sign], at: usize) -> bool {
    let [last, first] = &groups[at][..] else {
        return false;
    };
    let comes_again = |term: &Term| {
        groups
            .iter()
            .flatten()
            .filter(|other| *other == term)
            .count()
            > 1
    };
    last.is_constant()
        || first.is_constant()
        || comes_again(last)
        || comes_again(first)
        || signs[at - 1] == Sign::Unequal
        || signs[at - 1] == Sign::Equal && signs[at] == Sign::Equal
        || combined(signs[at - 1], signs[at]).is_none()
}

fn combined(first: Sign, second: Sign) -> Option<Sign> {
    match (first, second) {
        (Sign::Unequal, _) | (_, Sign::Unequal) => None,
        (Sign::Equal, other) | (other, Sign::Equal) => Some(other),
        (Sign::AtMost, Sign::AtMost) | (Sign::AtLeast, Sign::AtLeast) => Some(first),
        (Sign::Less | Sign::AtMost, Sign::Less | Sign::AtMost) => Some(Sign::Less),
        (Sign::Greater | Sign::AtLeast, Sign::Greater | Sign::AtLeast) => Some(Sign::Greater),
        (Sign::Less | Sign::AtMost, _) | (Sign::Greater | Sign::AtLeast, _) => None,
    }
}

/// Two pairs are equal if all their parts are, and differ if any do.
fn compare(left: &Term, sign: Sign, right: &Term) -> Result<Test, Fault> {
    let (TermKind::Tuple(lefts), TermKind::Tuple(rights)) = (&left.kind, &right.kind) else {
        return Ok(Test::Compare(left.clone(), sign, right.clone()));
    };
    let parts = lefts
        .iter()
        .zip(rights)
        .map(|(left, right)| compare(left, sign, right));
    match sign {
        _ if lefts.len() != rights.len() => Err(right
            .place
            .fault("these two have different numbers of parts")),
        Sign::Equal => Ok(Test::All(parts.collect::<Result<_, _>>()?)),
        Sign::Unequal => Ok(Test::Any(parts.collect::<Result<_, _>>()?)),
        _ => Err(left.place.fault("pairs can be compared only by == and !=")),
    }
}

/// The same list's item at the index that the dots run over, plus `offset`.
fn any_item(item: &Term, offset: i128) -> Option<Term> {
    let TermKind::Name(name, indexes) = &item.kind else {
        return None;
    };
    let index = item.beside(TermKind::Name(DOTS_INDEX.into(), Vec::new()));
    let index = match offset {
        0 => index,
        _ => Term::binary(Operator::Add, index, item.beside(TermKind::Integer(offset))),
    };
    let mut indexes = indexes.split_last()?.1.to_vec();
    indexes.push(index);
    Some(item.beside(TermKind::Name(name.clone(), indexes)))
}

/// `a[1], a[2], ..., a[n]` is every item.
fn without_dots(mut group: Vec<Term>) -> Vec<Term> {
    let dots = group.iter().position(|term| term.kind == TermKind::Dots);
    if let Some(item) = dots.and_then(|at| any_item(group.get(at + 1)?, 0)) {
        group.retain(|term| {
            term.kind != TermKind::Dots && any_item(term, 0).as_ref() != Some(&item)
        });
        group.push(item);
    }
    group
}

/// Leaves one item in the chain in place of the run around the dots, and gives the run's order.
fn close_dots(
    groups: &mut Vec<Vec<Term>>,
    signs: &mut Vec<Sign>,
    at: usize,
) -> Result<Test, Fault> {
    let fault = groups[at][0]
        .place
        .fault("dots must stand between items of one list, as in a[1] < ... < a[n]");
    let item_at = |at: usize| any_item(groups.get(at)?.first()?, 0);
    let Some(item) =
        item_at(at + 1).filter(|item| at > 0 && item_at(at - 1).as_ref() == Some(item))
    else {
        return Err(fault);
    };
    let is_item = |at: &usize| item_at(*at).as_ref() == Some(&item);
    let first = (0..at).rev().take_while(is_item).last().unwrap_or(at);
    let last = (at + 1..groups.len())
        .take_while(is_item)
        .last()
        .unwrap_or(at);
    let next = any_item(&item, 1).ok_or(fault)?;
    let order = Test::Compare(item.clone(), signs[at], next);
    groups.splice(first..=last, [vec![item]]);
    signs.drain(first..last);
    Ok(order)
}
