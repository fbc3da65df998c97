//! Rules on how often values occur in a list.
//!
//! | Written | Keys | Each occurs |
//! |---|---|---|
//! | `x + 1 in a`, `b[j] in a` | `Of` those terms | at least once |
//! | `b[j] != a[i]` | `Of` the items of `b` | never |
//! | `count(a, x) == 2 (1 <= x <= n)` | `Between` 1 and `n` | twice |
//! | `g[i][j] is distinct` | `Occurring` | at most once |

use super::algebra::expression::{Access, Expression};

#[derive(Clone, Debug, PartialEq)]
pub struct Frequency {
    pub counted: Series,
    pub keys: FrequencyKeys,
    /// The fewest and the most times that each key occurs. Neither has an index.
    pub times: [Expression; 2],
    /// A key is not compared with its own row, as in `u[i] != v[j] (i != j)`.
    pub skips_own_row: bool,
    /// A position in `Rules::written`.
    pub written: usize,
}

/// The values of some terms at each turn of the indexes of `each`. Several terms make a tuple.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub terms: Vec<Expression>,
    pub each: Option<Access>,
    /// Whether another rule keeps its values apart.
    pub is_distinct: bool,
}

/// The values whose occurrences are counted.
#[derive(Clone, Debug, PartialEq)]
pub enum FrequencyKeys {
    Occurring,
    Between([Expression; 2]),
    Of(Series),
}

impl Frequency {
    /// The upper end of `times`, where the rule has none.
    pub const OFTEN: Expression = Expression::Number(i64::MAX as i128);

    pub fn new(counted: Series, keys: FrequencyKeys, times: [Expression; 2], line: usize) -> Self {
        Frequency {
            keys: match keys {
                FrequencyKeys::Of(own) if own == counted => FrequencyKeys::Occurring,
                other => other,
            },
            counted,
            times,
            skips_own_row: false,
            written: line,
        }
    }

    /// Applies `Expression::rewrite` to each of its expressions.
    pub fn rewrite(&mut self, change: &mut dyn FnMut(&Expression) -> Option<Expression>) {
        let keys = match &mut self.keys {
            FrequencyKeys::Occurring => &mut [][..],
            FrequencyKeys::Between(ends) => ends,
            FrequencyKeys::Of(series) => &mut series.terms,
        };
        let own = self.counted.terms.iter_mut().chain(&mut self.times);
        own.chain(keys).for_each(|one| one.rewrite(change));
    }
}

impl Series {
    /// The way to each term, if all of them are values of the input, and so can be set.
    pub fn accesses(&self) -> Option<Vec<&Access>> {
        let accesses = self.terms.iter().map(|term| match term {
            Expression::Value(access) => Some(access),
            _ => None,
        });
        accesses.collect()
    }
}
