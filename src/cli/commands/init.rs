//! `ladder init`.

use std::path::PathBuf;

use anyhow::Result;

use crate::report::console::Console;
use crate::report::terminal::PLAIN;
use crate::results::conclusion::Conclusion;
use crate::text::counted;
use crate::workspace::store::bundled;

#[derive(clap::Args)]
pub struct InitArgs {
    /// Where to make the workspace [default: the current folder]
    dir: Option<PathBuf>,
}

pub fn run(args: &InitArgs, console: &Console) -> Result<Conclusion> {
    let unpacked = bundled::unpack(args.dir.as_deref().unwrap_or(".".as_ref()))?;
    let folder = args.dir.as_ref().map(|dir| dir.display().to_string());
    let enter = folder
        .and_then(|folder| Some(format!(" -C {}", shlex::try_quote(&folder).ok()?)))
        .unwrap_or_default();
    console.show(|page| {
        let kept = if unpacked.kept > 0 {
            format!("; left {} that existed", counted(unpacked.kept, "file"))
        } else {
            String::new()
        };
        page.line(
            PLAIN,
            &format!("wrote {}{kept}", counted(unpacked.written, "file")),
        );
        page.line(
            PLAIN,
            &format!("next: `ladder{enter} list`, then `ladder{enter} run PROBLEM`"),
        );
    });
    Ok(Conclusion::AsExpected)
}
