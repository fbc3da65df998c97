// Appended to the solution's own file, so that it may call a private function.
use crate::prelude::*;

pub(crate) fn ladder_entry(call: crate::Call) {
    use std::hint::black_box;
    let mut copies: Vec<ARGUMENT_TYPES> = Vec::new();
    for _ in 0..call.repeats {
        let json = &mut crate::json::Reader::over_list(call.arguments);
        copies.push(READ_ARGUMENTS);
    }
    let mut answers = Vec::with_capacity(call.repeats);
    let stopwatch = crate::stopwatch::Stopwatch::start(call.is_alone);
    for copy in &mut copies {
        let copy = black_box(copy);
        answers.push(black_box(CALL_FUNCTION));
    }
    let elapsed = stopwatch.stop();
    let last = call.repeats - 1;
    call.reply(elapsed, &ANSWER);
}
