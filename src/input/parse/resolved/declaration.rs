//! Turns a function or a class, as `problem.yaml` declares it, into an input and a call.

use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::parsed::syntax::{Claim, Property, Term};
use crate::input::parse::subject::Declaration;
use crate::input::schema::call::{CALLS, Function, Judged, Signature, Usage};
use crate::input::schema::definition::Param;
use crate::input::schema::nodes::structure::{Handover, Structure};
use crate::input::schema::types::{Kind, Type};

/// LeetCode gives the node that a list's end points back to by this name.
const CYCLE: &str = "pos";
const ROUND_TRIP: &str = "round trip";
const ROUND_TRIP_ON_ONE_OBJECT: &str = "round trip on one object";

fn fault(message: impl Into<String>) -> NotationError {
    Place::SIGNATURE.fault(message)
}

impl Declaration {
    /// The parts of the input, and the call. The claims say which nodes are given by their values,
    /// and any that says only that is taken out of them.
    pub(super) fn complete(
        self,
        claims: &mut Vec<Claim>,
    ) -> Result<(Vec<Param>, Signature), NotationError> {
        let judged = self
            .judged
            .as_deref()
            .map(|text| Vec::from_iter(text.split_whitespace()).join(" "));
        let (params, signature) = match judged.as_deref() {
            judged if self.methods.is_empty() => self.function(judged, claims)?,
            None => self.class()?,
            Some(text) if text.eq_ignore_ascii_case(ROUND_TRIP) => self.codec(false)?,
            Some(text) if text.eq_ignore_ascii_case(ROUND_TRIP_ON_ONE_OBJECT) => {
                self.codec(true)?
            }
            Some(_) => {
                return Err(fault(format!(
                    "a class is judged by its methods' results, unless `judged` is `{ROUND_TRIP}` or `{ROUND_TRIP_ON_ONE_OBJECT}`"
                )));
            }
        };
        let structures = signature.structures().into_iter();
        if structures.filter(|one| one.class().name == "Node").count() > 1 {
            return Err(fault(
                "two of these types are both named Node in a solution",
            ));
        }
        Ok((params, signature))
    }

    fn class(self) -> Result<(Vec<Param>, Signature), NotationError> {
        for (at, method) in self.methods.iter().enumerate() {
            if self.methods[..at]
                .iter()
                .any(|earlier| earlier.name == method.name)
            {
                return Err(fault(format!("two methods are named {}", method.name)));
            }
        }
        let functions = self.methods.iter().chain([&self.entry]);
        if functions
            .flat_map(|one| &one.params)
            .any(|param| param.name == CALLS)
        {
            return Err(fault(format!(
                "`{CALLS}` is the list of calls, so give that parameter another name"
            )));
        }
        if self.methods.iter().all(|method| method.returns.is_none()) {
            return Err(fault(
                "no method returns anything, so there is nothing to judge",
            ));
        }
        let rows = self.methods.iter().map(Function::call_type).collect();
        let mut params = self.entry.params.clone();
        params.push(Param {
            name: CALLS.into(),
            ty: Type::list_of(Type::of(Kind::Choice(rows))),
        });
        let results = self.methods.iter().map(Function::result_type).collect();
        let signature = Signature {
            entry: self.entry,
            answer: Type::of(Kind::Tuple(results)),
            usage: Usage::Calls(self.methods),
            shares_list_nodes: false,
        };
        Ok((params, signature))
    }

    fn codec(self, shares_object: bool) -> Result<(Vec<Param>, Signature), NotationError> {
        let undoes = |first: &Function, second: &Function| matches!(&first.params[..], [only] if second.returns.as_ref() == Some(&only.ty));
        let methods = <Box<[Function; 2]>>::try_from(self.methods)
            .ok()
            .filter(|methods| {
                undoes(&methods[0], &methods[1])
                    && undoes(&methods[1], &methods[0])
                    && self.entry.params.is_empty()
            });
        let methods = methods.ok_or_else(|| fault(
            "a round trip needs a class with no parameters and two methods, each of which takes what the other returns",
        ))?;
        let params = methods[0].params.clone();
        let signature = Signature {
            entry: self.entry,
            answer: methods[1].result_type(),
            usage: Usage::RoundTrip {
                methods,
                shares_object,
            },
            shares_list_nodes: false,
        };
        Ok((params, signature))
    }

    fn function(
        self,
        judged: Option<&str>,
        claims: &mut Vec<Claim>,
    ) -> Result<(Vec<Param>, Signature), NotationError> {
        let mut entry = self.entry;
        if entry.params.is_empty() {
            return Err(fault("a function needs at least one parameter"));
        }
        let mut params = entry.params.clone();
        add_cycle(&mut params, claims);
        let mut answer = entry.result_type();
        let mut others = Vec::new();
        for claim in std::mem::take(claims) {
            let Claim::About(mut subjects, Property::Among(holder)) = claim else {
                others.push(claim);
                continue;
            };
            if let Some(at) = subjects
                .iter()
                .position(|one| one.bare_name() == Some("answer"))
            {
                answer = answer_by_value(&params, &answer, &subjects.remove(at), &holder)?;
            }
            for subject in &subjects {
                give_by_value(&mut params, subject, &holder)?;
            }
            others.push(Claim::About(subjects, Property::Among(holder)));
        }
        *claims = others;
        entry.params = params.clone();
        entry.params.retain(|param| param.ty.handover.is_argument());
        let judged = read_judged(judged, &entry, &params)?;
        if let Judged::Param(at) | Judged::StartOf(at) = judged {
            let param = &entry.params[at].ty;
            answer = param
                .handover
                .node()
                .map_or_else(|| param.written(), Structure::written_type);
        }
        let is_shared = |param: &Param| {
            matches!(
                param.ty.handover,
                Handover::CycleOf(_) | Handover::NodeOf(Structure::LinkedList, _)
            )
        };
        let signature = Signature {
            entry,
            answer,
            usage: Usage::Once(judged),
            shares_list_nodes: params.iter().any(is_shared),
        };
        Ok((params, signature))
    }
}

fn position(params: &[Param], name: Option<&str>) -> Option<usize> {
    params
        .iter()
        .position(|param| Some(param.name.as_str()) == name)
}

/// A constraint on `pos` gives the first linked list a cycle, unless the function has a `pos` of its own.
fn add_cycle(params: &mut Vec<Param>, claims: &[Claim]) {
    let mut terms = claims.iter().flat_map(Claim::terms).flat_map(Term::all);
    let is_list = |param: &Param| param.ty.handover == Handover::Nodes(Structure::LinkedList);
    if let Some(list) = params.iter().position(is_list)
        && position(params, Some(CYCLE)).is_none()
        && terms.any(|term| term.bare_name() == Some(CYCLE))
    {
        let ty = Type {
            handover: Handover::CycleOf(list),
            ..Type::of(Kind::Int)
        };
        params.push(Param {
            name: CYCLE.into(),
            ty,
        });
    }
}

/// Reads `p in root`. A list that is no parameter is built all the same, as for deleting a given node.
fn give_by_value(
    params: &mut Vec<Param>,
    subject: &Term,
    holder: &Term,
) -> Result<(), NotationError> {
    let Some(mut at) = position(params, subject.bare_name()) else {
        return Ok(());
    };
    let Handover::Nodes(structure) = params[at].ty.handover else {
        return Ok(());
    };
    if let (None, Some(name), 1, Structure::LinkedList) = (
        position(params, holder.bare_name()),
        holder.bare_name(),
        params.len(),
        structure,
    ) {
        let ty = Type {
            handover: Handover::Unseen(structure),
            ..structure.data_type()
        };
        params.insert(
            0,
            Param {
                name: name.into(),
                ty,
            },
        );
        at += 1;
    }
    let holder_at = position(&params[..at], holder.bare_name())
        .filter(|holder| params[*holder].ty.handover.whole() == Some(structure));
    let wanted = || {
        holder.place.fault(format!(
            "expected an earlier parameter that is a {}",
            structure.name()
        ))
    };
    params[at].ty = Type {
        handover: Handover::NodeOf(structure, holder_at.ok_or_else(wanted)?),
        ..Type::of(Kind::Int)
    };
    Ok(())
}

/// Reads `answer in root`. In a list with a cycle values may repeat, so there a node goes by its position.
fn answer_by_value(
    params: &[Param],
    answer: &Type,
    subject: &Term,
    holder: &Term,
) -> Result<Type, NotationError> {
    let found = position(params, holder.bare_name()).zip(answer.handover.whole());
    let found = found.filter(|(at, structure)| params[*at].ty.handover.whole() == Some(*structure));
    let (at, structure) = found.ok_or_else(|| {
        subject
            .place
            .fault("this can be said only of a node that is returned, and a parameter of its type")
    })?;
    let has_cycle = params
        .iter()
        .any(|param| param.ty.handover == Handover::CycleOf(at));
    Ok(Type {
        handover: if has_cycle {
            Handover::CycleOf(at)
        } else {
            Handover::NodeOf(structure, at)
        },
        is_nullable: true,
        ..Type::of(Kind::Int)
    })
}

/// `params` are all the parts of the input, of which the entry has those that it is given.
fn read_judged(
    written: Option<&str>,
    entry: &Function,
    params: &[Param],
) -> Result<Judged, NotationError> {
    let can_change = |ty: &Type| {
        matches!(ty.kind, Kind::List(_))
            || matches!(ty.handover, Handover::NodeOf(_, holder) if !params[holder].ty.handover.is_argument())
    };
    let changeable: Vec<usize> = (0..entry.params.len())
        .filter(|at| can_change(&entry.params[*at].ty))
        .collect();
    let named = |name: &str| {
        let is_named = |at: &usize| match entry.params[*at].ty.handover {
            Handover::NodeOf(_, holder) => params[holder].name == name,
            _ => entry.params[*at].name == name,
        };
        let found = changeable.iter().copied().find(is_named);
        found.ok_or_else(|| {
            fault(format!(
                "`judged` names {name}, but {} has no such list or structure",
                entry.name
            ))
        })
    };
    let Some(written) = written else {
        return match (&entry.returns, &changeable[..]) {
            (Some(_), _) => Ok(Judged::Result),
            (None, [only]) => Ok(Judged::Param(*only)),
            (None, _) => Err(fault(
                "it returns nothing, so say which list it changes, as in `judged: nums`",
            )),
        };
    };
    if let Some(name) = written.strip_prefix("copy of ") {
        let at = named(name)?;
        let ty = &entry.params[at].ty;
        return match ty.handover.whole().is_some() && entry.returns.as_ref() == Some(ty) {
            true => Ok(Judged::CopyOf(at)),
            false => Err(fault(
                "a copy is of nodes, which the function must take and return",
            )),
        };
    }
    let compact = written.replace(' ', "");
    let Some(name) = compact
        .strip_suffix("[:answer]")
        .or(compact.strip_suffix("[0:answer]"))
    else {
        return named(written).map(Judged::Param);
    };
    let at = named(name)?;
    let counts = entry
        .returns
        .as_ref()
        .is_some_and(|ty| matches!(ty.kind, Kind::Int | Kind::Long));
    match counts && !entry.params[at].ty.has_nodes() {
        true => Ok(Judged::StartOf(at)),
        false => Err(fault(format!(
            "`judged: {written}` needs a plain list, and a function that returns how many of its items count"
        ))),
    }
}
