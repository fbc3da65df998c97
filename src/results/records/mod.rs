//! What commands find, as plain data. The JSON output is these records, so fields are only added.

mod audit;
mod judging;
mod lesson;
mod profile;
mod report;
mod scores;
mod stress;
mod timing;
mod unmet;
mod warning;

pub use self::audit::*;
pub use self::judging::*;
pub use self::lesson::*;
pub use self::profile::*;
pub use self::report::{ProblemRecord, Report, SCHEMA, Since, SolutionRecord, append, rows};
pub use self::scores::*;
pub use self::stress::*;
pub use self::timing::*;
pub use self::unmet::Unmet;
pub use self::warning::*;
