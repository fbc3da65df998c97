//! Works out expressions and rules on one test.

use std::borrow::Cow;
use std::cell::Cell;

use smallvec::SmallVec;

use crate::input::schema::algebra::condition::{Condition, RuleComparison};
use crate::input::schema::algebra::expression::{
    Access, Evaluated, Expression, MOST_INDEXES, NoValue, Step, Total,
};
use crate::input::schema::algebra::interval::{Interval, Operator, saturate};
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::rule_set::{Column, Rule};
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

/// The present value of each index, as the statement counts.
pub type Indexes = [Cell<i64>; MOST_INDEXES];
/// The parameter, and then the position in each list on the way down.
pub type Path = SmallVec<[usize; 6]>;

/// A test, seen at one choice of indexes.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub schema: &'a Schema,
    pub test: &'a Instance,
    pub indexes: &'a Indexes,
    pub answer: Option<&'a Value>,
}

/// The value that some steps lead to or, with a `letter`, the string that has it.
struct Found<'a> {
    ty: &'a Type,
    value: &'a Value,
    letter: Option<u8>,
}

/// A walk of the indexes through the lists on the way to a value. It holds no borrow of the test, so
/// that a repair can change the test between steps.
pub struct IndexCursor<'a> {
    /// For each index that it runs, this has the parameter and the steps to its list.
    levels: SmallVec<[(usize, &'a [Step]); 4]>,
    first_index: usize,
    ends: SmallVec<[i64; 4]>,
    has_started: bool,
}

impl<'a> IndexCursor<'a> {
    /// With no index to run, it gives one turn.
    pub fn new(accesses: impl IntoIterator<Item = &'a Access>, first_index: usize) -> Self {
        let mut levels = SmallVec::new();
        for each in accesses {
            for (at, step) in each.steps.iter().enumerate() {
                if *step == Step::Item(Expression::Index(first_index + levels.len())) {
                    levels.push((each.param, &each.steps[..at]));
                }
            }
        }
        IndexCursor {
            levels,
            first_index,
            ends: SmallVec::new(),
            has_started: false,
        }
    }

    pub fn of(rule: &'a Rule) -> IndexCursor<'a> {
        IndexCursor::new(rule.each.iter().chain(&rule.across), 0)
    }

    /// Sets the indexes to their next values, or gives false if there are no more.
    pub fn advance(&mut self, view: View) -> bool {
        let mut must_step = std::mem::replace(&mut self.has_started, true);
        loop {
            if must_step {
                let Some(&end) = self.ends.last() else {
                    return false;
                };
                let index = &view.indexes[self.first_index + self.ends.len() - 1];
                index.set(index.get() + 1);
                if index.get() >= end {
                    self.ends.pop();
                    continue;
                }
            }
            let Some(&(param, steps)) = self.levels.get(self.ends.len()) else {
                return true;
            };
            let list = view.follow(param, steps, &mut drop);
            let (first, length) = list.map_or((0, 0), |Found { ty, value, .. }| match value {
                Value::Str(text) => (ty.first_index, text.len()),
                list => (ty.first_index, list.items().len()),
            });
            view.indexes[self.first_index + self.ends.len()].set(first - 1);
            self.ends.push(first + length as i64);
            must_step = true;
        }
    }
}

impl<'a> View<'a> {
    pub fn new(schema: &'a Schema, test: &'a Instance, indexes: &'a Indexes) -> View<'a> {
        View {
            schema,
            test,
            indexes,
            answer: None,
        }
    }

    pub fn get(self, access: &Access) -> Option<(&'a Type, Cow<'a, Value>)> {
        let found = self.follow(access.param, &access.steps, &mut drop)?;
        let letter = found
            .letter
            .map(|letter| Cow::Owned(Value::Char(letter.into())));
        Some((found.ty, letter.unwrap_or(Cow::Borrowed(found.value))))
    }

    pub fn path(self, access: &Access) -> Option<Path> {
        let mut path = Path::from_slice(&[access.param]);
        self.follow(access.param, &access.steps, &mut |at| path.push(at))?;
        Some(path)
    }

    /// Tells `passed` each position on the way. A string is indexed by bytes, which takes no search.
    #[inline(always)]
    fn follow(
        self,
        param: usize,
        steps: &[Step],
        passed: &mut impl FnMut(usize),
    ) -> Option<Found<'a>> {
        let (mut ty, mut value) = match self.schema.params.get(param) {
            Some(declared) => (&declared.ty, &self.test.args[param]),
            None => (self.schema.rules.answer.ty.as_ref()?, self.answer?),
        };
        for step in steps {
            let at = match step {
                Step::Field(at) => *at,
                Step::Alternative(which) => {
                    ty = ty
                        .parts()
                        .get(*which)
                        .filter(|row| row.is_taken_by(value))?;
                    continue;
                }
                Step::Item(index) => {
                    let index = match index {
                        Expression::Index(index) => self.indexes[*index].get(),
                        other => saturate(self.number(other).ok()?),
                    };
                    usize::try_from(index.checked_sub(ty.first_index)?).ok()?
                }
            };
            passed(at);
            if let Value::Str(text) = value {
                let letter = Some(*text.as_bytes().get(at)?);
                return Some(Found { ty, value, letter });
            }
            ty = ty.item(at)?;
            value = value.items().get(at)?;
        }
        Some(Found {
            ty,
            value,
            letter: None,
        })
    }

    /// Called for each row of a large input, so the usual sides take no detour through intervals.
    pub fn number(self, expression: &Expression) -> Result<i128, NoValue> {
        let number = match expression {
            Expression::Number(number) => Some(*number),
            Expression::Size(size) => Some(self.test.sizes[*size].into()),
            Expression::Index(index) => Some(self.indexes[*index].get().into()),
            Expression::Value(access) | Expression::Length(access) => {
                let found = self
                    .follow(access.param, &access.steps, &mut drop)
                    .ok_or(NoValue::Absent)?;
                match (expression, found.letter) {
                    (Expression::Length(_), _) => found.value.length().map(|length| length as i128),
                    (_, Some(letter)) => Some(letter.into()),
                    (_, None) => found.value.as_number(),
                }
            }
            Expression::Total(total) => Some(self.total(total)?.low),
            Expression::Constant(_) | Expression::Absolute(_) | Expression::Binary(..) => {
                Some(expression.evaluate(&|leaf| self.leaf(leaf))?.low)
            }
        };
        number.ok_or(NoValue::Absent)
    }

    pub fn leaf(self, leaf: &Expression) -> Evaluated {
        self.number(leaf).map(Interval::of)
    }

    fn total(self, total: &Total) -> Evaluated {
        match total {
            Total::Count { within, wanted } => {
                let (ty, value) = self.get(within).ok_or(NoValue::Absent)?;
                Ok(Interval::of(count(ty, &value, wanted) as i128))
            }
            Total::Fold {
                operator,
                term,
                each,
                first_index,
            } => {
                let indexes = self.indexes.clone();
                let inner = View {
                    indexes: &indexes,
                    ..self
                };
                let mut total = (*operator == Operator::Add).then_some(Interval::of(0));
                let mut cursor = IndexCursor::new([each], *first_index);
                while cursor.advance(inner) {
                    match (inner.number(term).map(Interval::of), total) {
                        (Ok(term), Some(so_far)) => total = so_far.apply(*operator, term),
                        (Ok(term), None) => total = Some(term),
                        (Err(NoValue::Absent), _) => {}
                        (Err(NoValue::Undefined), _) => return Err(NoValue::Undefined),
                    }
                }
                total.ok_or(NoValue::Absent)
            }
        }
    }

    /// A side of a comparison that is not numeric.
    pub fn whole_value<'b>(self, side: &'b Expression) -> Result<Cow<'b, Value>, NoValue>
    where
        'a: 'b,
    {
        match side {
            Expression::Constant(value) => Ok(Cow::Borrowed(value)),
            Expression::Value(access) => Ok(self.get(access).ok_or(NoValue::Absent)?.1),
            number => Ok(Cow::Owned(Value::Int(saturate(self.number(number)?)))),
        }
    }

    pub fn holds(self, condition: &Condition) -> bool {
        condition.holds(&|comparison| {
            self.compare(comparison)
                .unwrap_or_else(|why| why == NoValue::Absent)
        })
    }

    fn compare(self, comparison: &RuleComparison) -> Result<bool, NoValue> {
        let RuleComparison { left, right, .. } = comparison;
        let order = if comparison.is_numeric {
            self.number(left)?.cmp(&self.number(right)?)
        } else {
            match (&*self.whole_value(left)?, &*self.whole_value(right)?) {
                (Value::Int(whole), Value::Float(real)) => (*whole as f64).total_cmp(&(real + 0.0)),
                (Value::Float(real), Value::Int(whole)) => (real + 0.0).total_cmp(&(*whole as f64)),
                (left, right) => left.cmp(right),
            }
        };
        Ok(comparison.relation.allows(order))
    }

    /// The rule's condition, with the totals that are the same in each of its turns worked out.
    pub fn with_totals<'r>(self, rule: &'r Rule) -> Cow<'r, Condition> {
        if rule.each.is_none() || !rule.condition.any(&Expression::is_fixed_total) {
            return Cow::Borrowed(&rule.condition);
        }
        let mut condition = rule.condition.clone();
        condition.rewrite(&mut |part| {
            let total = part.is_fixed_total().then(|| self.number(part).ok())??;
            Some(Expression::Number(total))
        });
        Cow::Owned(condition)
    }

    /// If the rule is broken, the indexes are left at the first place where it is.
    pub fn meets(self, rule: &Rule) -> bool {
        let condition = self.with_totals(rule);
        let mut cursor = IndexCursor::of(rule);
        while cursor.advance(self) {
            if !self.holds(&condition) {
                return false;
            }
        }
        true
    }

    /// Where the present row has the column's fields, if it has them.
    pub fn fields_of(self, column: &Column) -> &[Access] {
        let mut others = column.elsewhere.iter();
        let other = others.find(|field| self.get(field).is_some());
        other.map_or(&column.fields, std::slice::from_ref)
    }

    /// The index of each row that has the column's fields, and their values in it.
    pub fn gather(self, column: &Column) -> (Vec<i64>, Vec<Value>) {
        let mut gathered = (Vec::new(), Vec::new());
        let mut cursor = IndexCursor::new(column.fields.first(), 0);
        while cursor.advance(self) {
            let fields = self.fields_of(column).iter();
            let values = fields.map(|field| Some(self.get(field)?.1.into_owned()));
            if let Some(mut values) = values.collect::<Option<Vec<Value>>>() {
                gathered.0.push(self.indexes[0].get());
                gathered.1.push(match values.len() {
                    1 => values.remove(0),
                    _ => Value::List(values),
                });
            }
        }
        gathered
    }
}

/// Whether `count` looks at this value as a whole, and not at the letters or items inside it.
pub fn is_counted_whole(ty: &Type, wanted: &Value) -> bool {
    match ty.kind {
        Kind::List(_) | Kind::Tuple(_) => false,
        Kind::String => !matches!(wanted, Value::Char(_)),
        Kind::Int | Kind::Long | Kind::Float | Kind::Bool | Kind::Char | Kind::Choice(_) => true,
    }
}

/// A row with alternatives counts if its own has the wanted value as a fixed word or number.
pub fn count(ty: &Type, value: &Value, wanted: &Value) -> usize {
    match (&ty.kind, value, wanted) {
        (Kind::Choice(_), ..) => {
            let mut fields = ty.chosen(value).parts().iter();
            fields.any(|field| field.literal() == Some(wanted)).into()
        }
        (_, Value::Str(text), Value::Char(letter)) => text.matches(*letter).count(),
        (_, Value::List(items), _) => {
            let typed =
                (items.iter().enumerate()).filter_map(|(at, item)| Some((ty.item(at)?, item)));
            typed.map(|(ty, item)| count(ty, item, wanted)).sum()
        }
        _ => (value == wanted).into(),
    }
}

/// Works out every size that has a formula, now that the values are known too.
pub fn measure_sizes(schema: &Schema, test: &mut Instance) {
    for (at, size) in schema.sizes.iter().enumerate() {
        if let Some(formula) = &size.formula {
            let value = View::new(schema, test, &Indexes::default()).number(formula);
            test.sizes[at] = value.map_or(-1, saturate);
        }
    }
}
