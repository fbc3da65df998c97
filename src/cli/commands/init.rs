//! `ladder init`.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::options::Options;
use crate::cli::session::Session;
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

pub fn run(args: &InitArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let session = Session::open_quietly(options, console, &[])?;
    let builder = &session.harness.builder;
    let is_missing = |name: &str| {
        (builder.languages.named(name)).is_some_and(|language| !builder.has_toolchain(language))
    };
    let unpacked = bundled::unpack(args.dir.as_deref().unwrap_or(".".as_ref()), is_missing)?;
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
        if let Some((name, problems)) = &unpacked.done_without
            && let Some(language) = builder.languages.named(name)
        {
            let advice = format!(
                "without {}, these problems can run, in other languages: {}. For the rest, install {}, \
                 and run `ladder init` again",
                language.tool,
                problems.join(", "),
                language.install
            );
            page.paragraph(PLAIN, 0, &advice);
        }
        page.line(
            PLAIN,
            &format!("next: `ladder{enter} list`, then `ladder{enter} run PROBLEM`"),
        );
    });
    Ok(Conclusion::AsExpected)
}
