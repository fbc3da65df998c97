//! Finds files: there is no list of solutions, cases or generators to edit.

use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::problem::{Generator, Solution};
use crate::text;

/// Whether a file is a program's source, which the language table knows.
pub type IsSource<'a> = &'a dyn Fn(&Path) -> bool;

/// Folders that tools leave among sources.
const LEFTOVERS: &[&str] = &["__pycache__", "node_modules"];

/// In natural order, so that `2.in` comes before `10.in`. Hidden files are left out. Broken links
/// and other things that cannot be read as files are not, so that they can be reported.
pub fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    walk(folder, |_, _| true)
}

/// The same for a folder that the user did not name, and that may be of any size. `keep` is asked
/// about each path, and is told whether that is a folder.
pub fn some_files_below(
    folder: &Path,
    mut keep: impl FnMut(&Path, bool) -> bool,
) -> Result<Vec<PathBuf>> {
    const MOST_KEPT: u64 = 50_000;
    let mut kept = 0;
    let files = walk(folder, |path, is_folder| {
        let keeps = kept <= MOST_KEPT && keep(path, is_folder);
        kept += u64::from(keeps);
        keeps
    })?;
    ensure!(
        kept <= MOST_KEPT,
        "gave up after {} files below {}; name the folder of tests, and the solution with -s",
        text::grouped(MOST_KEPT),
        text::shown(folder)
    );
    Ok(files)
}

fn walk(folder: &Path, keep: impl FnMut(&Path, bool) -> bool) -> Result<Vec<PathBuf>> {
    let keep = std::cell::RefCell::new(keep);
    let is_wanted = |path: &Path, is_folder| is_visible(path) && keep.borrow_mut()(path, is_folder);
    let mut files = Vec::new();
    if folder.is_dir() {
        let walk = WalkDir::new(folder).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| {
            entry.depth() == 0 || is_wanted(entry.path(), entry.file_type().is_dir())
        }) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => files.push(entry.into_path()),
                Err(error) if error.path().is_some_and(Path::is_symlink) => {
                    files.extend(
                        error
                            .path()
                            .filter(|link| is_wanted(link, false))
                            .map(PathBuf::from),
                    );
                }
                Err(error) => {
                    return Err(error)
                        .with_context(|| format!("cannot read {}", text::shown(folder)));
                }
            }
        }
    }
    files.sort_by_cached_key(|path| natural_key(&text::name_of(path)));
    Ok(files)
}

/// The files and folders directly inside, in order.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut entries: Vec<PathBuf> = entries
        .filter(|path| is_visible(path) && path.exists())
        .collect();
    entries.sort();
    entries
}

pub fn name_below(folder: &Path, path: &Path) -> String {
    text::name_of(path.strip_prefix(folder).unwrap_or(path))
}

/// The file's absolute path, with no `..`. A link keeps its own name, which gives its language.
pub fn real_place(file: &Path) -> Result<PathBuf> {
    let file = std::path::absolute(file)?;
    let folder = file.parent().unwrap_or(&file).canonicalize()?;
    Ok(folder.join(file.file_name().unwrap_or_default()))
}

/// The solutions among `files`, which are all that `folder` holds.
pub fn solutions(folder: &Path, files: &[PathBuf], is_source: IsSource) -> Vec<Solution> {
    let mut solutions: Vec<Solution> = files
        .iter()
        .filter(|path| is_source(path) && path.is_file())
        .map(|path| Solution::new(name_below(folder, path), path.clone()))
        .collect();
    solutions.sort_by_key(|solution| solution.name.contains('/'));
    solutions
}

pub fn generators(folder: &Path, is_source: IsSource) -> Vec<Generator> {
    let files = entries(&folder.join("generators"))
        .into_iter()
        .filter(|path| path.is_file() && is_source(path));
    files
        .map(|path| Generator::new(text::name_of(path.file_stem().unwrap_or_default()), path))
        .collect()
}

/// Whether the file is a compiler's output that is named as a test could be, as `a.out` is.
pub fn is_built_program(path: &Path) -> bool {
    const ANY_MAY_RUN: u32 = 0o111;
    // Opening every answer of a large problem would be slow, and opening a pipe would never end.
    let may_be = path.extension().is_none_or(|extension| extension == "out")
        && path.metadata().is_ok_and(|file| {
            file.is_file()
                && (file.permissions().mode() & ANY_MAY_RUN != 0 || path.ends_with("a.out"))
        });
    let mut start = [0; 4];
    may_be
        && std::fs::File::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok())
        // The first bytes of a program for Linux, and of one for macOS in a shared folder.
        && [*b"\x7fELF", [0xcf, 0xfa, 0xed, 0xfe]].contains(&start)
}

/// Whether the file is what a compiler leaves beside a source.
pub fn is_compiled(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let mut start = [0; 4];
    let is_read = path.is_file()
        && std::fs::File::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok());
    ["class", "o", "hi", "pyc", "exe"].contains(&&*extension) || is_read && start == *b"\x7fELF"
}

/// Whether the file is for people, or is what an editor leaves: nobody expects it to be judged.
pub fn is_unremarkable(file: &Path) -> bool {
    #[rustfmt::skip]
    const EXTENSIONS: &[&str] = &[
        "md", "markdown", "rst", "org", "tex", "pdf", "html", "htm", "doc", "docx", "odt", "png",
        "jpg", "jpeg", "gif", "svg", "desc", "hint", "bak", "orig", "swp", "swo", "tmp",
    ];
    #[rustfmt::skip]
    const TEXTS: &[&str] = &[
        "readme", "license", "licence", "copying", "notice", "notes", "statement", "editorial", "todo",
    ];
    let name = text::name_of(file.file_name().unwrap_or_default()).to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, "txt"));
    EXTENSIONS.contains(&extension)
        || extension == "txt" && TEXTS.contains(&stem)
        || name.ends_with(['~', '#'])
        || ["thumbs.db", "desktop.ini"].contains(&name.as_str())
}

pub fn is_visible(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with('.') && !LEFTOVERS.contains(&&*name)
}

/// The name with each run of digits padded to one width.
pub fn natural_key(name: &str) -> Vec<u8> {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding = |run: &[u8]| {
        if run[0].is_ascii_digit() {
            20usize.saturating_sub(run.len())
        } else {
            0
        }
    };
    let padded =
        runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied()));
    padded.chain([0]).chain(name.bytes()).collect()
}

/// A workspace has these two folders, and each has a folder for every problem.
pub const HALVES: [&str; 2] = ["cases", "solutions"];
