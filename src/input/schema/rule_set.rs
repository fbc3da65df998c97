//! What a statement says of its input beyond the type of each value.

use super::algebra::condition::Condition;
use super::algebra::expression::{Access, Expression};
use super::frequency::Frequency;
use super::types::Type;
use super::value::Value;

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
    pub runs: Vec<RisingRun>,
    pub frequencies: Vec<Frequency>,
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
    /// In a rule on pairs, the later indexes run over the lists on the way to this value too.
    pub across: Option<Access>,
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

/// Fields that rise through each row and on into the next, as those of `l <= r` and `r[i-1] < l[i]` do.
/// Rules say so too, but meeting those one at a time would use up the range in the first few rows.
#[derive(Clone, Debug, PartialEq)]
pub struct RisingRun {
    /// Each has the least step from the value before it.
    pub fields: Vec<(Access, i64)>,
}

impl Rule {
    /// Whether the sizes alone decide it.
    pub fn is_of_sizes(&self) -> bool {
        self.parts
            .iter()
            .all(|part| matches!(part, Expression::Size(_)))
    }
}

impl Rules {
    pub fn need_repair(&self) -> bool {
        !self.input.is_empty()
            || !self.implied.is_empty()
            || !self.columns.is_empty()
            || !self.frequencies.is_empty()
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

/// What must hold when one method is called. In its condition, index 0 is the call's position, and
/// each further index is the present count of one of its counters.
#[derive(Clone, Debug, PartialEq)]
pub struct Precondition {
    /// The method's name, as a call's first field has it.
    pub method: Value,
    pub condition: Condition,
    pub counters: Vec<CallCounter>,
    pub written: usize,
}

/// A count of the earlier calls of one method.
#[derive(Clone, Debug, PartialEq)]
pub struct CallCounter {
    pub method: Value,
    /// A call counts only if its field at the first position of each pair equals the field at the
    /// second in the call that is being checked.
    pub keys: Vec<(usize, usize)>,
}
