//! Rules over expressions: what a statement says of its input beyond the type of each value.

pub mod broken;
pub mod calls;
pub mod expression;
pub mod interval;
pub mod view;

use std::cmp::Ordering;

use self::calls::Precondition;
use self::expression::{Access, Expression};
use self::interval::Interval;
use super::schema::types::Type;

/// All the rules of one problem. One that is written with types alone has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// The types do not say these, so each is checked, and inputs are repaired to meet it.
    pub input: Vec<Rule>,
    /// The types say these too. They are kept so that a message can quote the rule as written.
    pub in_types: Vec<Rule>,
    /// Rules that follow from the others, and let a repair see early what a later value will need.
    pub implied: Vec<Rule>,
    pub columns: Vec<Column>,
    pub runs: Vec<Run>,
    pub memberships: Vec<Membership>,
    pub preconditions: Vec<Precondition>,
    pub answer: AnswerRules,
    pub written: Vec<WrittenRule>,
    /// How a message names each field.
    pub labels: Vec<Label>,
}

/// The guarantees about the right answer. An `Access` reaches it as the parameter after the last.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnswerRules {
    pub rules: Vec<Rule>,
    pub ty: Option<Type>,
    pub must_exist: bool,
}

impl AnswerRules {
    pub fn guarantee_anything(&self) -> bool {
        self.must_exist || !self.rules.is_empty()
    }
}

/// A line of the description, as its author wrote it.
#[derive(Clone, Debug, PartialEq)]
pub struct WrittenRule {
    pub text: String,
    /// The parameters that the line speaks of.
    pub params: Vec<usize>,
}

/// A field's name, or that of the nearest list around it, and how many indexes then follow.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub name: String,
    pub indexes: usize,
}

/// A condition that must hold once, or for every row or index that it mentions.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub condition: Condition,
    /// The indexes run over the lists on the way to this value. With no indexes there is none.
    pub each: Option<Access>,
    /// The values that a repair may change. It tries the last first.
    pub parts: Vec<Expression>,
    /// A position in `Rules::written`.
    pub written: usize,
}

/// A shape, such as `distinct`, that some fields of a list's rows have when read down the list.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub fields: Vec<Access>,
    /// Rows of other kinds have the column's only field here, as several methods may take a time.
    pub elsewhere: Vec<Access>,
    /// Gathered into a list, the fields have this type. Several make a tuple for each row.
    pub list: Type,
    pub written: usize,
}

/// A parameter that must equal one of some values, as in `target in nums`.
#[derive(Clone, Debug, PartialEq)]
pub struct Membership {
    pub param: usize,
    /// The way to each of the values in turn.
    pub within: Access,
    pub written: usize,
}

/// Fields that rise through each row and on into the next, as those of `l <= r` and `r[i-1] < l[i]` do.
/// Rules say so too, but meeting those one at a time would use up the range in the first few rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// Each has the least step from the value before it.
    pub fields: Vec<(Access, i64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Compare(Comparison),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub left: Expression,
    pub relation: Relation,
    pub right: Expression,
    /// Whether both sides are whole numbers or letters. Others are compared as whole values.
    pub is_numeric: bool,
}

/// `>` and `>=` are kept with their sides exchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

impl Relation {
    pub fn allows(self, order: Ordering) -> bool {
        match self {
            Relation::Less => order.is_lt(),
            Relation::AtMost => order.is_le(),
            Relation::Equal => order.is_eq(),
            Relation::Unequal => order.is_ne(),
        }
    }

    /// Whether it holds for some two numbers from the intervals.
    pub fn is_possible(self, left: Interval, right: Interval) -> bool {
        match self {
            Relation::Less => left.low < right.high,
            Relation::AtMost => left.low <= right.high,
            Relation::Equal => !left.meet(right).is_empty(),
            Relation::Unequal => left.point().is_none() || left != right,
        }
    }
}

impl Comparison {
    pub fn negated(&self) -> Comparison {
        let (left, relation, right) = match self.relation {
            Relation::Less => (&self.right, Relation::AtMost, &self.left),
            Relation::AtMost => (&self.right, Relation::Less, &self.left),
            Relation::Equal => (&self.left, Relation::Unequal, &self.right),
            Relation::Unequal => (&self.left, Relation::Equal, &self.right),
        };
        Comparison {
            left: left.clone(),
            relation,
            right: right.clone(),
            is_numeric: self.is_numeric,
        }
    }
}

impl Rule {
    /// Whether the sizes alone decide it.
    pub fn is_of_sizes(&self) -> bool {
        self.parts
            .iter()
            .all(|part| matches!(part, Expression::Size(_)))
    }
}

impl Condition {
    pub fn numbers(left: Expression, relation: Relation, right: Expression) -> Condition {
        Condition::Compare(Comparison {
            left,
            relation,
            right,
            is_numeric: true,
        })
    }

    /// Whether it holds, given what `holds` says of each comparison.
    pub fn holds(&self, holds: &impl Fn(&Comparison) -> bool) -> bool {
        match self {
            Condition::Compare(comparison) => holds(comparison),
            Condition::All(conditions) => conditions.iter().all(|one| one.holds(holds)),
            Condition::Any(conditions) => conditions.iter().any(|one| one.holds(holds)),
        }
    }

    pub fn negated(&self) -> Condition {
        let negate_each = |all: &[Condition]| all.iter().map(Condition::negated).collect();
        match self {
            Condition::Compare(comparison) => Condition::Compare(comparison.negated()),
            Condition::All(conditions) => Condition::Any(negate_each(conditions)),
            Condition::Any(conditions) => Condition::All(negate_each(conditions)),
        }
    }

    /// The two sides of each of its comparisons.
    pub fn sides(&self) -> Vec<&Expression> {
        match self {
            Condition::Compare(comparison) => vec![&comparison.left, &comparison.right],
            Condition::All(all) | Condition::Any(all) => {
                all.iter().flat_map(Condition::sides).collect()
            }
        }
    }

    /// The `Expression::leaves` of every side.
    pub fn leaves(&self) -> impl Iterator<Item = &Expression> {
        self.sides().into_iter().flat_map(Expression::leaves)
    }

    /// Applies `Expression::rewrite` to every side.
    pub fn rewrite(&mut self, change: &mut dyn FnMut(&Expression) -> Option<Expression>) {
        match self {
            Condition::Compare(comparison) => {
                comparison.left.rewrite(change);
                comparison.right.rewrite(change);
            }
            Condition::All(all) | Condition::Any(all) => {
                all.iter_mut().for_each(|one| one.rewrite(change));
            }
        }
    }

    pub fn any(&self, test: &dyn Fn(&Expression) -> bool) -> bool {
        self.sides().iter().any(|side| side.any(test))
    }
}

impl Rules {
    pub fn need_repair(&self) -> bool {
        !self.input.is_empty()
            || !self.implied.is_empty()
            || !self.columns.is_empty()
            || !self.memberships.is_empty()
            || !self.preconditions.is_empty()
    }

    /// The end of a message, which names the rules about these parameters.
    pub fn about(&self, params: &[usize]) -> String {
        let is_about = |at: &usize| {
            params
                .iter()
                .any(|param| self.written[*at].params.contains(param))
        };
        let quoted: Vec<String> = (0..self.written.len())
            .filter(is_about)
            .map(|at| self.quote(at))
            .collect();
        match quoted.is_empty() {
            true => String::new(),
            false => format!("; the rules that bear on it are {}", quoted.join(", ")),
        }
    }

    /// The rule as a message quotes it.
    pub fn quote(&self, written: usize) -> String {
        format!("`{}`", crate::text::clip(&self.written[written].text, 100))
    }
}
