//! Takes a chain such as `1 <= l, r <= n` apart into single comparisons.

use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::parsed::syntax::{Sign, Term, TermKind};
use crate::input::parse::resolved::drafts::RuleRole;
use crate::input::schema::algebra::interval::Operator;

const MOST_COMPARISONS: usize = 400;
/// The index for the dots of `a[1] < ... < a[n]`. It cannot be typed, so no field has its name.
const DOTS_INDEX: &str = "i'";

/// A condition as it is written.
#[derive(Clone)]
pub enum Test {
    Compare(Term, Sign, Term),
    All(Vec<Test>),
    Any(Vec<Test>),
    /// The first holds wherever the second does.
    Where(Box<Test>, Box<Test>),
}

impl Test {
    pub fn terms_mut(&mut self) -> Vec<&mut Term> {
        match self {
            Test::Compare(left, _, right) => vec![left, right],
            Test::All(tests) | Test::Any(tests) => {
                tests.iter_mut().flat_map(Test::terms_mut).collect()
            }
            Test::Where(test, qualifier) => test
                .terms_mut()
                .into_iter()
                .chain(qualifier.terms_mut())
                .collect(),
        }
    }

    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Test::Compare(left, _, right) => vec![left, right],
            Test::All(tests) | Test::Any(tests) => tests.iter().flat_map(Test::terms).collect(),
            Test::Where(test, qualifier) => [test.terms(), qualifier.terms()].concat(),
        }
    }
}

/// Each comparison of two neighbours, and then those that follow from them.
pub fn comparisons(
    groups: &[Vec<Term>],
    signs: &[Sign],
) -> Result<Vec<(Test, RuleRole)>, NotationError> {
    let mut groups = groups.to_vec();
    let mut signs = signs.to_vec();
    if let Some((at, first_kept)) = start_of_next_chain(&groups, &signs) {
        let mut later = groups.split_off(at);
        groups.push(later[0].drain(..first_kept).collect());
        return Ok([
            comparisons(&groups, &signs[..at])?,
            comparisons(&later, &signs[at..])?,
        ]
        .concat());
    }
    let mut tests = Vec::new();
    let mut runs: Vec<Test> = groups.iter_mut().filter_map(without_dots).collect();
    if let Some(at) = groups
        .iter()
        .position(|group| group[0].kind == TermKind::Dots)
    {
        runs.push(close_dots(&mut groups, &mut signs, at, &mut tests)?);
    }
    if runs.len() > 1 {
        return Err(groups[0][0]
            .place
            .fault("a chain may have dots only once; give each list a line of its own"));
    }
    for start in 0..signs.len() {
        let mut sign = Some(signs[start]);
        for end in start + 1..groups.len() {
            let Some(own) = sign else { break };
            // `a != b != c` is meant of all three, which does not follow from the neighbours.
            let role = if end == start + 1 || own == Sign::Unequal {
                RuleRole::Stated
            } else {
                RuleRole::Implied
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
    let has_dots = |test: &Test| {
        test.terms()
            .into_iter()
            .flat_map(Term::all)
            .any(|term| term.bare_name() == Some(DOTS_INDEX))
    };
    for (test, _) in tests
        .iter_mut()
        .filter(|(test, _)| has_dots(test) && !matches!(test, Test::Where(..)))
    {
        if let Some(run) = runs.first() {
            *test = Test::Where(test.clone().into(), run.clone().into());
        }
    }
    Ok(tests)
}

/// A comma may part two chains and list no subjects, as in `1 <= u, v <= n, u != v`. This gives the
/// group in which it stands, and how many of its terms end the first chain.
fn start_of_next_chain(groups: &[Vec<Term>], signs: &[Sign]) -> Option<(usize, usize)> {
    let has_no_dots = |at: &usize| groups[*at].iter().all(|term| term.kind != TermKind::Dots);
    let mut inner = (1..signs.len())
        .filter(|at| groups[*at].len() > 1)
        .filter(has_no_dots);
    let plainly = inner.clone().find_map(|at| {
        let group = &groups[at];
        let is_said_already =
            |term: &Term| groups[..at].iter().flatten().any(|earlier| earlier == term);
        let is_other_kind = [Sign::Equal, Sign::Unequal].contains(&signs[at])
            || signs[at - 1] == Sign::Unequal
            || combined(signs[at - 1], signs[at]).is_none();
        let starter =
            (1..group.len()).find(|own| group[*own].is_constant() || is_said_already(&group[*own]));
        match starter {
            _ if group[0].is_constant() => Some((at, 1)),
            Some(kept) => Some((at, kept)),
            None => is_other_kind.then_some((at, 1)),
        }
    });
    plainly.or_else(|| {
        let comes_again = |at: usize| {
            groups[at + 1..]
                .iter()
                .flatten()
                .any(|later| groups[at].contains(later))
        };
        inner.find(|at| comes_again(*at)).map(|at| (at, 1))
    })
}

fn too_many(place: Place) -> NotationError {
    place.fault(format!(
        "a line may make at most {MOST_COMPARISONS} comparisons"
    ))
}

fn combined(first: Sign, second: Sign) -> Option<Sign> {
    match (first, second) {
        (Sign::Unequal, Sign::Unequal) => Some(Sign::Unequal),
        (Sign::Unequal, _) | (_, Sign::Unequal) => None,
        (Sign::Equal, other) | (other, Sign::Equal) => Some(other),
        (Sign::AtMost, Sign::AtMost) | (Sign::AtLeast, Sign::AtLeast) => Some(first),
        (Sign::Less | Sign::AtMost, Sign::Less | Sign::AtMost) => Some(Sign::Less),
        (Sign::Greater | Sign::AtLeast, Sign::Greater | Sign::AtLeast) => Some(Sign::Greater),
        (Sign::Less | Sign::AtMost, _) | (Sign::Greater | Sign::AtLeast, _) => None,
    }
}

/// Two pairs are equal if all their parts are, and differ if any do.
fn compare(left: &Term, sign: Sign, right: &Term) -> Result<Test, NotationError> {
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

/// The indexes from one item's to another's. With `Sign::Less` the last is left out.
fn indexes_between(first: &Term, sign: Sign, last: &Term) -> Option<Test> {
    let index = first.beside(TermKind::Name(DOTS_INDEX.into(), Vec::new()));
    Some(Test::All(vec![
        Test::Compare(
            (*first.inner().last()?).clone(),
            Sign::AtMost,
            index.clone(),
        ),
        Test::Compare(index, sign, (*last.inner().last()?).clone()),
    ]))
}

/// Leaves one item in place of `a[1], a[2], ..., a[n]`, and gives the indexes that it stands for.
fn without_dots(group: &mut Vec<Term>) -> Option<Test> {
    let last = group.get(group.iter().position(|term| term.kind == TermKind::Dots)? + 1)?;
    let item = any_item(last, 0)?;
    let is_item = |term: &Term| any_item(term, 0).as_ref() == Some(&item);
    let mut items = group.iter().filter(|term| is_item(term));
    let indexes = indexes_between(items.next()?, Sign::AtMost, items.next_back()?)?;
    group.retain(|term| term.kind != TermKind::Dots && !is_item(term));
    group.push(item);
    Some(indexes)
}

/// Leaves one item in the chain in place of the run around the dots, and gives the indexes that it
/// stands for. The run's order, and an `=` at either end of it, are added to `tests`.
fn close_dots(
    groups: &mut Vec<Vec<Term>>,
    signs: &mut Vec<Sign>,
    at: usize,
    tests: &mut Vec<(Test, RuleRole)>,
) -> Result<Test, NotationError> {
    let place = groups[at][0].place;
    let fault =
        || place.fault("dots must stand between items of one list, as in a[1] < ... < a[n]");
    let (item, first, last) = run_around(groups, at).ok_or_else(fault)?;
    let sign = signs[at];
    if signs[first..last].iter().any(|other| *other != sign) || sign == Sign::Unequal {
        return Err(place.fault("the signs around the dots must all be one of <, <=, ==, >= and >"));
    }
    let between =
        |sign| indexes_between(&groups[first][0], sign, &groups[last][0]).ok_or_else(fault);
    let order = Test::Compare(item.clone(), sign, any_item(&item, 1).ok_or_else(fault)?);
    tests.push((
        Test::Where(order.into(), between(Sign::Less)?.into()),
        RuleRole::Stated,
    ));
    let indexes = between(Sign::AtMost)?;
    // In `0 = a[1] < ... < a[n]`, only the first item is 0, and the others are at least that.
    for at in first.checked_sub(1).into_iter().chain([last]) {
        if signs.get(at) == Some(&Sign::Equal) {
            tests.extend(comparisons(&groups[at..=at + 1], &[Sign::Equal])?);
            signs[at] = match sign {
                Sign::Less => Sign::AtMost,
                Sign::Greater => Sign::AtLeast,
                other => other,
            };
        }
    }
    groups.splice(first..=last, [vec![item]]);
    signs.drain(first..last);
    Ok(indexes)
}

/// The item that the dots at `at` stand for, and the first and last of the groups that are such items.
fn run_around(groups: &[Vec<Term>], at: usize) -> Option<(Term, usize, usize)> {
    let item_at = |at: usize| match &groups.get(at)?[..] {
        [only] => any_item(only, 0),
        _ => None,
    };
    let item = item_at(at + 1)?;
    let is_item = |at: &usize| item_at(*at).as_ref() == Some(&item);
    let first = (0..at).rev().take_while(is_item).last()?;
    let last = (at + 1..groups.len()).take_while(is_item).last()?;
    Some((item, first, last))
}
