//! Decides which numbers are sizes: those that lengths and the bounds of rows depend on.

use super::lowering::Lowering;
use super::several_tests::TestSum;
use crate::input::parse::error::Place;
use crate::input::parse::resolved::drafts::{DraftRule, RuleRole};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::algebra::interval::{Interval, Operator};
use crate::input::schema::definition::Size;
use crate::input::schema::span::{Bound, Span};
use crate::input::schema::types::Kind;

const OPEN: Span = Span {
    low: Bound::Lowest,
    high: Bound::Highest,
};

impl Lowering<'_> {
    /// A string of a format is a word, so it is not empty unless a rule says that it may be.
    pub fn keep_words_from_being_empty(&mut self) {
        if self.fields.is_function {
            return;
        }
        for field in 0..self.fields.all.len() {
            let length = Expression::Length(self.fields.every(field));
            let is_stated = self.rules.iter().any(|rule| match &rule.condition {
                Condition::Compare(one) => {
                    one.right == length || one.left == length && one.relation == Relation::Equal
                }
                Condition::All(_) | Condition::Any(_) => false,
            });
            let ty = &self.types[field];
            if ty.kind == Kind::String && ty.one_of.is_empty() && !is_stated {
                let condition = Condition::numbers(Expression::Number(1), Relation::AtMost, length);
                self.add_rule(self.place_of(field), field, condition);
            }
        }
    }

    /// Puts sizes in the place of those numbers, and of the parameters' lengths, in every rule.
    pub fn find_sizes(&mut self, sums: &mut [TestSum]) {
        let tops: Vec<usize> = (0..self.fields.all.len())
            .filter(|field| self.fields[*field].parent.is_none())
            .collect();
        for &field in tops
            .iter()
            .filter(|field| self.fields.is_integer(**field))
            .collect::<Vec<_>>()
        {
            let value = Expression::Value(self.fields.every(field));
            let is_summed = sums.iter().any(|sum| sum.term.any(&|part| *part == value));
            let param = self.fields.params.iter().position(|param| *param == field);
            // A problem of one number has it as its size, so that it starts small and can be swept.
            let is_whole_input =
                self.fields.params == [field] && self.types[field].one_of.is_empty();
            let is_size =
                param.is_none() || is_summed || is_whole_input || self.shapes_other_values(&value);
            if is_size && field != self.fields.answer && Some(field) != self.fields.tests {
                let size = self.add_size(self.fields.spell(field), param, None);
                self.replace(&value, &size, sums);
                self.keep_members_as_a_rule(field, &size);
            }
        }
        for field in self.fields.params.clone() {
            if self.fields.is_sequence(field) && self.types[field].one_of.is_empty() {
                let length = Expression::Length(self.fields.every(field));
                let (place, formula) = self.stated_length(&length).unwrap_or_else(|| {
                    let name = self.fields.spell(field);
                    let name = if self.fields.calls == Some(field) {
                        name
                    } else if self.types[field].handover.whole().is_some() {
                        format!("{name}.size")
                    } else if self.fields.is_function {
                        format!("{name}.length")
                    } else {
                        format!("len({name})")
                    };
                    (self.place_of(field), self.add_size(name, None, None))
                });
                self.replace(&length, &formula, sums);
                let condition =
                    Condition::numbers(Expression::Number(0), Relation::AtMost, formula.clone());
                self.rules.push(DraftRule {
                    place,
                    condition,
                    each: None,
                    role: RuleRole::Stated,
                });
                self.lengths.insert(field, formula);
            }
        }
    }

    /// Whether the number gives a length, or bounds the values of a list.
    fn shapes_other_values(&self, value: &Expression) -> bool {
        self.rules
            .iter()
            .filter(|rule| !self.speaks_of_answer(rule) && rule.role != RuleRole::Implied)
            .any(|rule| {
                let leaves: Vec<&Expression> = rule.condition.leaves().collect();
                let relation = match &rule.condition {
                    Condition::Compare(one) => one.relation,
                    Condition::All(_) | Condition::Any(_) => Relation::AtMost,
                };
                let is_shaped = |leaf: &&Expression| match leaf {
                    Expression::Length(access) => {
                        relation == Relation::Equal || !access.steps.is_empty()
                    }
                    Expression::Value(access) => {
                        !access.steps.is_empty()
                            && matches!(relation, Relation::Less | Relation::AtMost)
                    }
                    _ => false,
                };
                leaves.contains(&value) && leaves.iter().any(is_shaped)
            })
    }

    /// A size is chosen from a range, so a set that it must be in becomes a rule.
    fn keep_members_as_a_rule(&mut self, field: usize, size: &Expression) {
        let members = std::mem::take(&mut self.types[field].one_of);
        let is_member =
            |member| Condition::numbers(size.clone(), Relation::Equal, Expression::Number(member));
        let any: Vec<Condition> = members
            .iter()
            .filter_map(|member| member.as_number().map(is_member))
            .collect();
        if !any.is_empty() {
            self.add_rule(self.place_of(field), field, Condition::Any(any));
        }
    }

    /// The first rule that sets the length equal to a formula of the sizes that there are so far.
    fn stated_length(&self, length: &Expression) -> Option<(Place, Expression)> {
        self.rules.iter().find_map(|rule| {
            let Condition::Compare(one) = &rule.condition else {
                return None;
            };
            let mut sides = [(&one.left, &one.right), (&one.right, &one.left)].into_iter();
            let (own, formula) = sides
                .find(|(own, formula)| own.split_offset().0 == length && formula.is_of_sizes())?;
            (one.relation == Relation::Equal)
                .then(|| (rule.place, formula.clone().plus(-own.split_offset().1)))
        })
    }

    fn replace(&mut self, old: &Expression, new: &Expression, sums: &mut [TestSum]) {
        let mut change = |part: &Expression| (part == old).then(|| new.clone());
        for rule in &mut self.rules {
            rule.condition.rewrite(&mut change);
            rule.each
                .iter_mut()
                .for_each(|each| each.rewrite(&mut change));
        }
        for (rule, _) in &mut self.pairs {
            rule.condition.rewrite(&mut change);
        }
        for frequency in &mut self.frequencies {
            frequency.rewrite(&mut change);
        }
        for precondition in &mut self.preconditions {
            precondition.condition.rewrite(&mut change);
        }
        sums.iter_mut()
            .for_each(|sum| sum.term.rewrite(&mut change));
    }

    fn add_size(
        &mut self,
        name: String,
        param: Option<usize>,
        formula: Option<Expression>,
    ) -> Expression {
        self.sizes.push(Size {
            name,
            range: OPEN,
            param,
            formula,
            counts_up_to: None,
        });
        Expression::Size(self.sizes.len() - 1)
    }

    /// The size that has this value, which lies in `range`. One is added if there is none.
    pub fn size_of(&mut self, formula: &Expression, range: Interval) -> usize {
        if let Expression::Size(size) = formula {
            return *size;
        }
        let known = self
            .sizes
            .iter()
            .position(|size| size.formula.as_ref() == Some(formula));
        known.unwrap_or_else(|| {
            self.add_size(self.spell(formula, false), None, Some(formula.clone()));
            let size = self.sizes.len() - 1;
            let (low, high) = range.narrow_ends();
            self.sizes[size].range = Span::between(low, high);
            size
        })
    }

    fn spell(&self, expression: &Expression, is_operand: bool) -> String {
        let (operator, left, right) = match expression {
            Expression::Number(number) => return number.to_string(),
            Expression::Size(size) => return self.sizes[*size].name.clone(),
            Expression::Value(access) => return self.fields.spell(access.field),
            Expression::Length(access) => {
                return format!("len({})", self.fields.spell(access.field));
            }
            Expression::Absolute(inner) => return format!("abs({})", self.spell(inner, false)),
            Expression::Binary(operator, left, right) => (operator, left, right),
            Expression::Total(_) | Expression::Constant(_) | Expression::Index(_) => {
                return "a test's own total".into();
            }
        };
        let call = |name: &str| {
            format!(
                "{name}({}, {})",
                self.spell(left, false),
                self.spell(right, false)
            )
        };
        let sign = match operator {
            Operator::Min => return call("min"),
            Operator::Max => return call("max"),
            Operator::Gcd => return call("gcd"),
            Operator::NextPrime => return call("next_prime"),
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Remainder => "%",
            Operator::Power => "^",
        };
        let spelled = format!(
            "{}{sign}{}",
            self.spell(left, true),
            self.spell(right, true)
        )
        .replace("+-", "-");
        if is_operand {
            format!("({spelled})")
        } else {
            spelled
        }
    }
}
