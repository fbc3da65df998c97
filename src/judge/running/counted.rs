//! Finds the instructions of a solution's own work among all that its process executed.

use anyhow::{Result, bail};

use super::run::Run;
use super::runnable::Calling;
use crate::language::wire;
use crate::problem::Verdict;
use crate::process::InstructionCounts;

/// A run that has an answer but no sound count becomes `skipped`, with the reason as its message.
pub fn add_tally(run: &mut Run, tally: InstructionCounts, calling: &Calling) {
    run.log.all_instructions = match &tally {
        InstructionCounts::Whole(total) => *total,
        InstructionCounts::Parts(parts) => parts.iter().sum(),
        InstructionCounts::Lost(_) => 0,
    };
    match instructions(tally, calling, &run.log.replies) {
        Ok(instructions) => run.log.instructions = instructions,
        Err(why) if run.answer.is_ok() => {
            *run = Run::never_started(Verdict::Skipped, &why.to_string())
        }
        Err(_) => {}
    }
}

fn instructions(tally: InstructionCounts, calling: &Calling, replies: &[u8]) -> Result<Vec<u64>> {
    let is_function = matches!(calling, Calling::Function(_));
    // A counted driver replies with what it read from the counter, in place of nanoseconds.
    let read: Vec<u64> = wire::replies(replies)
        .map(|reply| reply.elapsed.as_nanos() as u64)
        .collect();
    match tally {
        InstructionCounts::Lost(why) => bail!(why),
        InstructionCounts::Whole(total) if !is_function => Ok(vec![total]),
        InstructionCounts::Parts(parts) if !is_function => Ok(vec![parts.iter().sum()]),
        InstructionCounts::Whole(_) if !read.contains(&0) => Ok(read),
        InstructionCounts::Whole(_) => bail!("its call could not read the processor's counter"),
        InstructionCounts::Parts(parts) if parts.len() == 2 * read.len() + 1 => {
            Ok(parts.into_iter().skip(1).step_by(2).collect())
        }
        InstructionCounts::Parts(_) => bail!(
            "valgrind could not tell where its call began and ended; \
            it must not be stripped of symbols, nor call getppid"
        ),
    }
}
