//! A way to check answers, as `check` in `problem.yaml` or the flags choose it.

use std::path::PathBuf;

use anyhow::Result;

use super::typed_spelling::read_tolerance;
use crate::input::Interface;
use crate::problem::{Check, Protocol, Spacing, TextRules, Tolerance};
use crate::workspace::yaml::At;

/// What is `None` or false was not asked for.
#[derive(Default)]
pub struct CheckChoice {
    pub spacing: Option<Spacing>,
    pub ignores_case: bool,
    pub tolerance: Option<f64>,
    pub exact_integers: bool,
    pub allows_prompts: bool,
    pub checker: Option<PathBuf>,
    pub protocol: Option<Protocol>,
}

/// One part of a choice, so that a refusal can name it as the user wrote it.
#[derive(Clone, Copy)]
pub enum CheckPart {
    Spacing,
    IgnoreCase,
    Tolerance,
    ExactIntegers,
    Prompts,
    Protocol,
}

/// Why a part of a choice cannot apply. `why` follows the part's name.
pub struct Misfit {
    pub part: CheckPart,
    pub why: &'static str,
}

impl CheckChoice {
    /// A spacing or a checker replaces `base`, and the other parts add to it.
    pub fn over(&self, base: &Check, interface: &Interface) -> Result<Check, Misfit> {
        let is_function = is_function(interface);
        let refuse = |part, why| Err(Misfit { part, why });
        let text_parts = [
            (CheckPart::Spacing, self.spacing.is_some()),
            (CheckPart::IgnoreCase, self.ignores_case),
            (CheckPart::ExactIntegers, self.exact_integers),
            (CheckPart::Prompts, self.allows_prompts),
        ];
        let text_part = text_parts.iter().find(|(_, is_given)| *is_given);
        let text_part = text_part.map(|(part, _)| *part);
        let any_part = text_part.or(self.tolerance.map(|_| CheckPart::Tolerance));
        if let Some(checker) = &self.checker {
            let protocol = match (any_part, self.protocol) {
                (Some(part), _) => {
                    return refuse(part, "cannot go with a checker, which decides alone");
                }
                (None, Some(_)) if is_function => {
                    let why = "is not for a function problem, whose checker has no protocol: it is check(inputs..., expected, got)";
                    return refuse(CheckPart::Protocol, why);
                }
                (None, None) if is_function => Protocol::Function,
                (None, protocol) => protocol.unwrap_or(Protocol::Testlib),
            };
            return Ok(Check::Programs {
                files: vec![checker.clone()],
                protocol,
                flags: Vec::new(),
            });
        }
        if self.protocol.is_some() {
            return refuse(
                CheckPart::Protocol,
                "says how a checker is called, but none is given",
            );
        }
        if is_function && let Some(part) = text_part {
            return refuse(part, "is for text, and a function's answer is not text");
        }
        let rules = match (self.spacing, base, any_part) {
            (Some(spacing), ..) => TextRules {
                spacing,
                ..TextRules::default()
            },
            (None, Check::Builtin(rules), _) => *rules,
            (None, Check::Programs { .. }, None) => return Ok(base.clone()),
            (None, Check::Programs { .. }, Some(part)) => {
                return refuse(part, "has no effect where the problem's checker decides");
            }
        };
        Ok(Check::Builtin(TextRules {
            spacing: rules.spacing,
            ignores_case: rules.ignores_case || self.ignores_case,
            tolerance: self.tolerance.map(Tolerance::either).or(rules.tolerance),
            exact_integers: rules.exact_integers || self.exact_integers,
            allows_prompts: rules.allows_prompts || self.allows_prompts,
        }))
    }
}

impl CheckPart {
    fn key(self) -> &'static str {
        match self {
            CheckPart::Spacing => "spacing",
            CheckPart::IgnoreCase => "ignore_case",
            CheckPart::Tolerance => "tolerance",
            CheckPart::ExactIntegers => "exact_integers",
            CheckPart::Prompts => "prompts",
            CheckPart::Protocol => "protocol",
        }
    }
}

/// Reads the value of `check`.
pub fn read(at: &At, interface: &Interface) -> Result<Check> {
    let is_function = is_function(interface);
    if !at.is_map() {
        if is_function {
            return Err(at.unwanted("{ program: FILE }, since a function's answer is not text"));
        }
        let wanted =
            "tokens, lines, exact, { tolerance: 1e-6 } or { program: FILE, protocol: testlib }";
        return Ok(Check::Builtin(TextRules {
            spacing: at.read(wanted)?,
            ..TextRules::default()
        }));
    }
    let keys = [
        "spacing",
        "ignore_case",
        "tolerance",
        "exact_integers",
        "prompts",
        "program",
        "protocol",
    ];
    let fields = at.fields("a way to check", Some(&keys))?;
    let choice = CheckChoice {
        spacing: fields.read("spacing", |at| at.read("tokens, lines or exact"))?,
        ignores_case: fields.flag("ignore_case")?,
        tolerance: fields.read("tolerance", read_tolerance)?,
        exact_integers: fields.flag("exact_integers")?,
        allows_prompts: fields.flag("prompts")?,
        checker: fields.read("program", At::file)?,
        protocol: fields.read("protocol", |at| at.read("testlib, icpc or cms"))?,
    };
    let check = choice
        .over(&Check::default(), interface)
        .map_err(|misfit| {
            let key = misfit.part.key();
            (fields.get(key).unwrap_or(at)).error(format!("`{key}` {}", misfit.why))
        })?;
    if choice.checker.is_some() && choice.protocol.is_none() && !is_function {
        return Err(at.error("say how the checker is called: `protocol: testlib`, `icpc` or `cms`"));
    }
    Ok(check)
}

fn is_function(interface: &Interface) -> bool {
    match interface {
        Interface::Function(..) => true,
        Interface::Stdio(_) => false,
    }
}
