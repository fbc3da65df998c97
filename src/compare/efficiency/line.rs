//! Says on which side of a `within` line a cost lies, as pure functions. A side is named only
//! where no other run, on any machine load, would name the other.

/// Counts of one program differ by less than this.
const COUNT_MARGIN: f64 = 1.005;
/// A busy machine changes a ratio of CPU times by less than this.
const TIME_MARGIN: f64 = 2.0;
/// A time is not known better than to this many milliseconds.
const TIME_SLACK_MS: f64 = 0.5;
/// A runtime that compiles as it goes may spend this long on its first use of some feature.
pub const WARM_UP_MS: f64 = 100.0;

/// What one run cost, in instructions or in milliseconds.
#[derive(Clone, Copy, Default)]
pub struct Spent {
    /// A function's call, as its own process marks it. For a program it is the whole run.
    pub call: f64,
    /// The whole process, as the harness measures it.
    pub whole: f64,
}

impl Spent {
    /// The call's cost, unless the process spent more than `allowance` outside it. So moving the
    /// marks of a call, or working before it, hides no more than that.
    pub fn charged(self, allowance: f64) -> f64 {
        self.call.max(self.whole - allowance)
    }
}

/// `spread` is the greatest ratio between two counts of one program.
pub fn by_counts(ratio: f64, spread: f64, times: f64) -> Option<bool> {
    // Two counts of a random program show only a part of its range.
    let margin = COUNT_MARGIN.max(spread.powi(4));
    side(ratio * margin, ratio / margin, times)
}

/// `unsure_ms` of the solution's time may be its runtime's, and not its own work.
pub fn by_times(own_ms: f64, unsure_ms: f64, model_ms: f64, times: f64) -> Option<bool> {
    let most = TIME_MARGIN * (own_ms + TIME_SLACK_MS) / model_ms;
    let least = (own_ms - unsure_ms) / (model_ms + TIME_SLACK_MS) / TIME_MARGIN;
    side(most, least, times)
}

fn side(most: f64, least: f64, times: f64) -> Option<bool> {
    match (most <= times, least > times) {
        (true, _) => Some(true),
        (_, true) => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_decides_close_to_the_line_unless_it_varies() {
        let sides = [9.9, 10.0, 10.1].map(|ratio| by_counts(ratio, 1.0001, 10.0));
        assert_eq!(sides, [Some(true), None, Some(false)]);
        assert_eq!(by_counts(9.0, 1.05, 10.0), None);
    }

    #[test]
    fn a_time_decides_only_far_from_the_line_and_not_when_it_is_too_short() {
        let sides = [40.0, 80.0, 150.0, 250.0].map(|ms| by_times(ms, 0.0, 10.0, 10.0));
        assert_eq!(sides, [Some(true), None, None, Some(false)]);
        assert_eq!(by_times(0.01, 0.0, 0.01, 10.0), None);
        assert_eq!(by_times(90.0, WARM_UP_MS, 1.0, 10.0), None);
    }

    #[test]
    fn work_outside_the_call_is_charged() {
        let spent = |whole| Spent { call: 5.0, whole }.charged(100.0);
        assert_eq!([spent(60.0), spent(900.0)], [5.0, 800.0]);
    }
}
