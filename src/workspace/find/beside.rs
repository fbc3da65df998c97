//! Finds a source's tests beside it. Only folders that are named for tests, or after the source,
//! are entered, and a zip counts as a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::archive::Archive;
use super::discover::{self, HALVES, IsSource, is_unremarkable, name_below};
use super::listing::Listing;
use super::ownership::{NamedAfter, Ownership, is_among_saved};
use super::settings_name::{find, is_settings};
use super::test_name::{
    Role, case_name, file_name, has_extension, is_nameless, is_yaml_or_json, role_of_file,
};
use super::yaml_kind::{self, YamlKind};
use crate::results::findings::{PassedOver, WhyPassedOver};
use crate::text;
use crate::workspace::formats::cph;

/// The folders in which a source's tests and settings are looked for, the nearest first. A Cargo
/// project keeps them outside `src/`.
pub fn homes(source: &Path) -> Vec<PathBuf> {
    let folder = source.parent().unwrap_or(source);
    let project = folder.ancestors().take(3).find(|project| {
        let below = folder.strip_prefix(project).unwrap_or(folder);
        ["src", "src/bin"].map(Path::new).contains(&below) && project.join("Cargo.toml").exists()
    });
    [folder]
        .into_iter()
        .chain(project)
        .map(PathBuf::from)
        .collect()
}

/// The tests that were found for a source, or for all of a folder's.
pub struct TestsBeside {
    pub listing: Listing,
    /// Whether some test has an answer. The files of a run by hand do not count.
    pub has_answers: bool,
    /// Whether some test is named after a source. Saved ones do not count.
    pub names_a_source: bool,
}

/// The cases are named by their paths from the last of `homes`.
pub fn of_source(source: &Path, homes: &[PathBuf], is_source: IsSource) -> Result<TestsBeside> {
    let ownership = Ownership::new(&stem_of(source), stems_in(&homes[0], is_source));
    let mut found = search(ownership, homes, is_source)?;
    let in_cph = cph::files_of(source);
    found.has_answers |= !in_cph.is_empty();
    found.listing.files.extend(in_cph);
    Ok(found)
}

/// The tests of a folder whose sources all solve one problem.
pub fn of_folder(folder: &Path, is_source: IsSource) -> Result<TestsBeside> {
    let mut stems = stems_in(folder, is_source);
    let mut ownership = Ownership::new(&stems.next().unwrap_or_default(), stems);
    ownership.is_shared = true;
    search(ownership, &[folder.into()], is_source)
}

fn stem_of(path: &Path) -> String {
    text::name_of(path.file_stem().unwrap_or_default())
}

fn stems_in(folder: &Path, is_source: IsSource) -> impl Iterator<Item = String> {
    let sources = discover::entries(folder)
        .into_iter()
        .filter(move |path| is_source(path));
    sources.map(|path| stem_of(&path))
}

fn search(ownership: Ownership, homes: &[PathBuf], is_source: IsSource) -> Result<TestsBeside> {
    let mut search = TestSearch {
        ownership,
        is_source,
        files: Vec::new(),
        is_shared: false,
        unclaimed: Vec::new(),
        lettered: Vec::new(),
        unread_settings: Vec::new(),
    };
    for home in homes {
        search.walk(home)?;
    }
    Ok(search.finish(&homes[homes.len() - 1]))
}

/// What has been seen so far.
struct TestSearch<'a> {
    ownership: Ownership,
    is_source: IsSource<'a>,
    files: Vec<FoundTest>,
    /// Whether another source has tests here.
    is_shared: bool,
    /// Folders and zips of tests whose names do not say whose they are.
    unclaimed: Vec<String>,
    /// Folders and zips of tests that are named as another problem of a contest would be.
    lettered: Vec<String>,
    unread_settings: Vec<String>,
}

/// A file that may be a part of a test.
struct FoundTest {
    /// The file's path from its home, in which a zip is a folder.
    name: String,
    named_after: NamedAfter,
    /// The file itself, or the zip that it is in.
    path: PathBuf,
    shown: String,
}

impl TestSearch<'_> {
    fn walk(&mut self, home: &Path) -> Result<()> {
        let is_workspace = HALVES.iter().all(|half| home.join(half).is_dir());
        let paths = discover::some_files_below(home, |path, is_folder| {
            let name = name_below(home, path);
            if is_folder {
                !(is_workspace && HALVES.contains(&&*name)) && self.enters(&name, path)
            } else if has_extension(&name, &["zip"]) {
                self.enters(case_name(&name), path)
            } else {
                !(self.is_source)(path) && may_be_test(&name, path, &self.ownership)
            }
        })?;
        for path in paths {
            let name = name_below(home, &path);
            let mut add = |name: String, shown| {
                let (named_after, path) = (self.ownership.of(&name), path.clone());
                self.files.push(FoundTest {
                    name,
                    named_after,
                    path,
                    shown,
                });
            };
            if has_extension(&name, &["zip"]) {
                let (archive, entries) = Archive::open(&path)?;
                for entry in &entries {
                    add(
                        format!("{}/{}", case_name(&name), entry.name),
                        archive.shown(entry),
                    );
                }
            } else {
                add(name, text::shown(&path));
            }
        }
        Ok(())
    }

    /// Decides on a folder or a zip, and notes what is left in one that is not entered.
    fn enters(&mut self, name: &str, path: &Path) -> bool {
        match self.ownership.of(&format!("{name}/")) {
            NamedAfter::ThisSource | NamedAfter::Nothing => match find(path) {
                // Tests with settings may need a checker, and comparing them as text would blame a
                // right solution.
                Some(settings) => self.unread_settings.push(text::shown(&settings)),
                None => return true,
            },
            NamedAfter::OtherSource => {
                self.is_shared = self.is_shared
                    || !is_among_saved(name) && holds_tests(path, &glance_into(path));
            }
            named @ (NamedAfter::SomethingElse | NamedAfter::Unclear | NamedAfter::OtherLetter) => {
                let names = glance_into(path);
                // In a folder of tests, a source is a generator.
                let is_another_problem = !name.contains('/')
                    && names.iter().any(|name| {
                        (self.is_source)(name.as_ref()) || is_settings(file_name(name))
                    });
                if !is_another_problem && holds_tests(path, &names) {
                    let slash = if path.is_dir() { "/" } else { "" };
                    let folders = match named {
                        NamedAfter::OtherLetter => &mut self.lettered,
                        _ => &mut self.unclaimed,
                    };
                    folders.push(text::shown(path) + slash);
                }
            }
        }
        false
    }

    fn has_input_of_others(&self) -> bool {
        let mut others = self
            .files
            .iter()
            .filter(|file| file.named_after == NamedAfter::OtherSource);
        others.any(|file| role_of_file(&file.name) == Some(Role::Input))
    }

    fn finish(mut self, folder: &Path) -> TestsBeside {
        // Saved counterexamples show nothing, or saving one would make other tests vanish.
        let inputs_named_after = |named_after| {
            self.files.iter().filter(move |file| {
                file.named_after == named_after
                    && !is_among_saved(&file.name)
                    && gives_cases(&file.name, &file.path)
            })
        };
        // A lone input such as `brute.in` is somebody's scratch file, and no sign of a contest.
        let is_shared = self.is_shared
            || self.files.iter().any(|file| {
                let is_whole_test = role_of_file(&file.name).map_or_else(
                    || gives_cases(&file.name, &file.path),
                    |role| {
                        role != Role::Input
                            && !discover::is_built_program(&file.path)
                            && self.has_input_of_others()
                    },
                );
                file.named_after == NamedAfter::OtherSource
                    && !is_among_saved(&file.name)
                    && is_whole_test
            });
        let folders_with_own: HashSet<&str> = inputs_named_after(NamedAfter::ThisSource)
            .map(FoundTest::folder)
            .collect();
        let mut listing = Listing::of_files(folder, Vec::new());
        let mut undecided = Vec::new();
        let mut others = Vec::new();
        let has_own = !folders_with_own.is_empty();
        let mut has_answers = false;
        for file in &self.files {
            let is_taken = match file.named_after {
                _ if is_settings(file_name(&file.name)) => true,
                NamedAfter::ThisSource => true,
                NamedAfter::Nothing => !is_shared,
                NamedAfter::SomethingElse => {
                    !is_shared && !folders_with_own.contains(file.folder())
                }
                NamedAfter::OtherSource | NamedAfter::OtherLetter | NamedAfter::Unclear => false,
            };
            if is_taken {
                has_answers = has_answers || file.gives_answers();
                listing.files.push(file.path.clone());
                continue;
            }
            listing.left_in_zips.insert(file.shown.clone());
            match file.named_after {
                _ if is_unremarkable(file.name.as_ref()) => {}
                NamedAfter::OtherSource if has_own || is_among_saved(&file.name) => {}
                NamedAfter::OtherSource => others.push(file.shown.clone()),
                NamedAfter::OtherLetter if has_own => others.push(file.shown.clone()),
                _ => undecided.push(file),
            }
        }
        listing.files.dedup();
        let (by_hand, undecided): (Vec<&FoundTest>, _) = undecided
            .into_iter()
            .partition(|file| is_nameless(&file.name));
        let has = |role| (undecided.iter()).any(|file| role_of_file(&file.name) == Some(role));
        // Beside the source's own tests, an input with no answer is one to try by hand.
        let is_scratch = |file: &FoundTest| {
            has_own && !has(Role::Output) && role_of_file(&file.name) == Some(Role::Input)
        };
        let has_test = has(Role::Answer)
            || (undecided.iter())
                .any(|file| gives_cases(&file.name, &file.path) && !is_scratch(file));
        let mut unused = FoundTest::all_shown(&undecided);
        if has_test {
            self.unclaimed.splice(..0, unused.drain(..));
        }
        match has_own {
            true => others.append(&mut self.lettered),
            false => self.unclaimed.append(&mut self.lettered),
        }
        let stem = self.ownership.stem;
        let passed_over = [
            PassedOver::of(WhyPassedOver::Unclaimed { stem }, self.unclaimed),
            PassedOver::of(WhyPassedOver::UnreadSettings, self.unread_settings),
            PassedOver::of(WhyPassedOver::OtherProblems, others),
            PassedOver::of(WhyPassedOver::LeftByHand, FoundTest::all_shown(&by_hand)),
            PassedOver::of(WhyPassedOver::Unused, unused),
        ];
        listing
            .passed_over
            .extend(passed_over.into_iter().flatten());
        TestsBeside {
            listing,
            has_answers,
            names_a_source: has_own,
        }
    }
}

impl FoundTest {
    fn gives_answers(&self) -> bool {
        match role_of_file(&self.name) {
            _ if is_yaml_or_json(&self.name) => gives_cases(&self.name, &self.path),
            Some(Role::Answer | Role::Output) => !is_nameless(&self.name),
            Some(Role::Input) | None => false,
        }
    }

    fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |parts| parts.0)
    }

    fn all_shown(files: &[&FoundTest]) -> Vec<String> {
        files.iter().map(|file| file.shown.clone()).collect()
    }
}

/// Headers, built programs and a project's own files lie beside a source too. In a folder of
/// tests every other file counts, so that it is named if nothing uses it.
fn may_be_test(name: &str, path: &Path, ownership: &Ownership) -> bool {
    if role_of_file(name).is_some() {
        !discover::is_built_program(path)
    } else if name.contains('/') {
        !discover::is_compiled(path)
    } else if has_extension(name, &["json"]) {
        match yaml_kind::of(path) {
            Ok(YamlKind::Interchange) => false,
            Ok(YamlKind::Foreign) => ownership.of(name) != NamedAfter::SomethingElse,
            _ => true,
        }
    } else {
        // `tests.jsonl` and `2.in.gz` cannot be read, but must be named.
        let is_named_as_test = ownership.of(name) == NamedAfter::Nothing && name.contains('.');
        is_yaml_or_json(name)
            || is_named_as_test && !is_unremarkable(path) && !discover::is_compiled(path)
    }
}

/// A file of cases that cannot be read counts, so that it does not vanish.
fn gives_cases(name: &str, path: &Path) -> bool {
    match is_yaml_or_json(&text::name_of(path)) {
        true => !matches!(
            yaml_kind::of(path),
            Ok(YamlKind::Settings | YamlKind::Interchange | YamlKind::Foreign)
        ),
        false => role_of_file(name) == Some(Role::Input) && !discover::is_built_program(path),
    }
}

fn holds_tests(folder: &Path, names: &[String]) -> bool {
    // Notes such as `input format.txt` have a word for input too.
    let mut names = names.iter().filter(|name| !file_name(name).contains(' '));
    names.any(|name| gives_cases(name, &folder.join(name)))
}

/// The names of the first files in a folder or a zip, which may be of any size. One that cannot
/// be read shows none, since nothing says that it is the source's.
fn glance_into(path: &Path) -> Vec<String> {
    const MOST_SEEN: usize = 200;
    if path.is_file() {
        let entries = Archive::open(path)
            .into_iter()
            .flat_map(|(_, entries)| entries);
        return entries.map(|entry| entry.name).collect();
    }
    let walk = walkdir::WalkDir::new(path).max_depth(4).into_iter();
    let visible = walk.filter_entry(|entry| discover::is_visible(entry.path()));
    let files = (visible.flatten().take(MOST_SEEN)).filter(|entry| !entry.file_type().is_dir());
    files.map(|file| name_below(path, file.path())).collect()
}
