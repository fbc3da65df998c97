//! Sorts the constraints into shapes and comparisons.

use super::drafts::RuleRole;
use super::resolver::Resolver;
use super::shapes::members::read_alphabet;
use super::terms::chains::{self, Test};
use crate::input::parse::error::NotationError;
use crate::input::parse::parsed::syntax::{Claim, Property, Sign, Term, TermKind};
use crate::input::schema::types::Kind;

const MOST_LISTED_LETTERS: usize = 200;

impl Resolver {
    /// Names are given first, so that the order of the lines does not matter.
    pub fn read_claims(&mut self, claims: Vec<Claim>) -> Result<(), NotationError> {
        let mut others = Vec::new();
        for mut claim in claims {
            claim.change_terms(&|term| self.count_calls(term));
            if self.read_height(&claim)? {
                continue;
            }
            let mut respelled = claim.clone();
            if let Claim::Chain(groups, _) = &mut respelled {
                self.fields.respell(&mut groups[0][0]);
            }
            if !self.name_columns(&respelled)? {
                others.push(claim);
            }
        }
        for claim in &mut others {
            claim.change_terms(&|term| self.fields.respell(term));
        }
        others
            .iter()
            .for_each(|claim| self.fields.name_lengths(claim));
        self.find_columns(&others);
        for claim in &mut others {
            claim.change_terms(&|term| self.fields.respell(term));
            self.read_claim(claim)?;
        }
        self.set_late_shapes()
    }

    fn read_claim(&mut self, claim: &Claim) -> Result<(), NotationError> {
        if self.read_count_of_each(claim)? {
            return Ok(());
        }
        match claim {
            Claim::All(claims) => claims.iter().try_for_each(|claim| self.read_claim(claim)),
            Claim::About(subjects, Property::Is(words))
                if subjects.len() > 1
                    && matches!(&words[..], [(_, word)] if word == "distinct")
                    && subjects.iter().all(|one| self.is_single(one)) =>
            {
                let groups = subjects
                    .iter()
                    .map(|subject| vec![subject.clone()])
                    .collect();
                self.read_claim(&Claim::Chain(
                    groups,
                    vec![Sign::Unequal; subjects.len() - 1],
                ))
            }
            Claim::About(subjects, Property::Among(list)) => subjects
                .iter()
                .try_for_each(|subject| self.add_membership(subject, list)),
            Claim::Before(methods, claim) => self.add_preconditions(methods, claim),
            Claim::About(subjects, property) => subjects.iter().try_for_each(|subject| {
                if self.set_shape(subject, property)? {
                    return Ok(());
                }
                self.add_test(&listed(subject, property)?, RuleRole::Stated)
            }),
            Claim::Where(shape, _)
                if matches!(**shape, Claim::About(..)) && self.is_of_indexes(claim) =>
            {
                self.read_claim(shape)
            }
            Claim::Chain(..) | Claim::Any(_) | Claim::Where(..) => tests(claim)?
                .iter()
                .try_for_each(|(test, role)| self.add_test(test, *role)),
        }
    }

    fn is_single(&self, term: &Term) -> bool {
        let mut fields = term
            .bare_name()
            .into_iter()
            .flat_map(|name| self.fields.named(name));
        fields.any(|field| {
            self.fields.params.contains(&field)
                && !matches!(self.fields[field].ty.kind, Kind::List(_) | Kind::String)
        })
    }

    /// Whether the claim's qualifier only says that an index runs over a list, as `(1 <= i <= n)` does.
    fn is_of_indexes(&self, claim: &Claim) -> bool {
        let Claim::Where(_, qualifier) = claim else {
            return false;
        };
        matches!(&**qualifier, Claim::Chain(groups, _) if groups.len() > 2
            && matches!(groups[0][0].kind, TermKind::Integer(0 | 1))
            && groups[1].iter().all(|index| self.fields.is_index(index)))
    }
}

fn tests(claim: &Claim) -> Result<Vec<(Test, RuleRole)>, NotationError> {
    Ok(match claim {
        Claim::Chain(groups, signs) => chains::comparisons(groups, signs)?,
        Claim::About(subjects, property) => {
            let tests = subjects
                .iter()
                .map(|subject| Ok((listed(subject, property)?, RuleRole::Stated)));
            tests.collect::<Result<_, _>>()?
        }
        Claim::All(claims) => claims
            .iter()
            .map(tests)
            .collect::<Result<Vec<_>, _>>()?
            .concat(),
        Claim::Any(claims) => vec![(
            Test::Any(claims.iter().map(as_one).collect::<Result<_, _>>()?),
            RuleRole::Stated,
        )],
        Claim::Where(claim, qualifier) => {
            let qualifier = as_one(qualifier)?;
            let qualified = |(test, role)| {
                (
                    Test::Where(Box::new(test), Box::new(qualifier.clone())),
                    role,
                )
            };
            tests(claim)?.into_iter().map(qualified).collect()
        }
        Claim::Before(..) => unreachable!("the grammar allows `before` only at a line's start"),
    })
}

pub fn as_one(claim: &Claim) -> Result<Test, NotationError> {
    let stated = tests(claim)?
        .into_iter()
        .filter(|(_, role)| *role == RuleRole::Stated);
    Ok(Test::All(stated.map(|(test, _)| test).collect()))
}

/// A set or an alphabet that no type can hold is a list of comparisons.
fn listed(subject: &Term, property: &Property) -> Result<Test, NotationError> {
    let each = |sign, members: &[Term]| {
        Vec::from_iter(
            members
                .iter()
                .map(|member| Test::Compare(subject.clone(), sign, member.clone())),
        )
    };
    match property {
        Property::InSet(members) => Ok(Test::Any(each(Sign::Equal, members))),
        Property::NotInSet(members) => Ok(Test::All(each(Sign::Unequal, members))),
        Property::InAlphabet(
            written @ Term {
                kind: TermKind::Text(text),
                ..
            },
        ) => {
            let alphabet = read_alphabet(written.place, text)?;
            if alphabet.letters().len() > MOST_LISTED_LETTERS {
                return Err(written.place.fault(format!(
                    "one letter may be given at most {MOST_LISTED_LETTERS} choices"
                )));
            }
            let letters = alphabet
                .letters()
                .iter()
                .map(|letter| written.beside(TermKind::Text(letter.to_string())));
            Ok(Test::Any(each(Sign::Equal, &letters.collect::<Vec<_>>())))
        }
        _ => Err(subject
            .place
            .fault("this must stand on a line of its own, with no `or` and no range of indexes")),
    }
}
