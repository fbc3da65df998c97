//! `ladder new`.

use anyhow::{Result, bail};

use crate::language::starter;
use crate::model::conclusion::Conclusion;
use crate::model::schema::Param;
use crate::model::signature::parse_signature;
use crate::model::text;
use crate::model::types::Type;
use crate::report::console::Console;
use crate::report::terminal::PLAIN;
use crate::workspace::{Workspace, atomic, baseline, scaffold};

#[derive(clap::Args)]
pub struct Args {
    /// The problem's name, such as two-sum
    #[arg(value_parser = baseline::check_name)]
    name: String,
    /// Such as 'twoSum(nums: int[], target: int) -> int[]' [default: a stdin/stdout problem]
    #[arg(long, value_parser = parse_signature)]
    signature: Option<(String, Vec<Param>, Type)>,
    /// The starter solution's language
    #[arg(long, default_value = "rust", value_parser = starter::Starter::named)]
    language: starter::Starter,
}

pub fn run(args: &Args, console: &Console) -> Result<Conclusion> {
    let workspace = Workspace::find()?;
    let root = workspace.root.as_ref().unwrap_or(&workspace.here);
    let cases = root.join("cases").join(&args.name);
    let solutions = root.join("solutions").join(&args.name);
    if let Some(taken) = [&cases, &solutions]
        .into_iter()
        .find(|folder| folder.exists())
    {
        bail!("{} exists already", text::shown(taken));
    }
    let ([problem, case], solution) = match &args.signature {
        Some((name, params, returns)) => (
            scaffold::function(name, params, returns),
            args.language.function(name, params, returns)?,
        ),
        None => (scaffold::stdin(), args.language.program.into()),
    };
    let solution_file = solutions.join(format!("solution.{}", args.language.extension));
    for (path, text) in [
        (cases.join("problem.yaml"), problem),
        (cases.join("basic.yaml"), case),
        (solution_file, solution),
    ] {
        atomic::create(&path, text.as_bytes())?;
        console.show(|page| page.line(PLAIN, &format!("wrote {}", text::shown(&path))));
    }
    console.show(|page| {
        page.line(
            PLAIN,
            &format!("next: edit them, then `ladder judge {0}`; with a second solution, `ladder stress {0}`", args.name),
        )
    });
    Ok(Conclusion::AsExpected)
}
