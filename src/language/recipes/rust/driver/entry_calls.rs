// Appended to the solution's own file, so that it may call a private method.
use crate::prelude::*;

pub(crate) fn ladder_entry(call: crate::Call) {
    let mut copies: Vec<(ARGUMENT_TYPES, crate::calls::Calls<OWNER>)> = Vec::new();
    for _ in 0..call.repeats {
        let json = &mut crate::json::Reader::over_list(call.arguments);
        copies.push((READ_ARGUMENTS, json.calls(|json, method| match method { READ_CALLS _ => unreachable!() })));
    }
    let mut objects = Vec::with_capacity(call.repeats);
    let stopwatch = crate::stopwatch::Stopwatch::start(call.is_alone);
    for (copy, calls) in &mut copies {
        let mut object = CALL_FUNCTION;
        for pending in calls {
            pending.make(&mut object);
        }
        objects.push(object);
    }
    let elapsed = stopwatch.stop();
    let calls = &copies[call.repeats - 1].1;
    call.reply(elapsed, &Vec::from_iter(calls.iter().flat_map(|made| made.reply())));
}
