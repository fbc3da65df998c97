//! Gathers the files that a source includes or imports. A build gets copies of them and can read no
//! other file of the user's, so the cache's key covers them all and a baseline can keep them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::gate::{Gate, Trust};
use crate::language::{
    FileGate, ImportingFile, Language, RefusedFile, Source, Wanted, read_text, relative, tidy,
};
use crate::text::{self, MIB};

const MOST_FILES: usize = 5_000;
const MOST_BYTES: u64 = 64 * MIB;

/// `file` is where the source's text came from.
pub fn gather(source: &mut Source, file: &Path, language: &Language, trust: Trust) -> Result<()> {
    let file = std::path::absolute(file)?;
    let folder = file.parent().unwrap_or(&file).canonicalize();
    let folder = folder.with_context(|| format!("cannot find the folder of {}", source.path))?;
    let name = PathBuf::from(file.file_name().unwrap_or_default());
    let libraries: Vec<PathBuf> = (language.setup.libraries.iter())
        .map(|one| relative(&folder, one))
        .collect();
    let mut roots = (language.libraries_recipe().roots)(&source.text, &folder);
    roots.retain(|root| !libraries.contains(root));
    let added_count = roots.len();
    roots.extend(libraries);
    let gate = Gate {
        language,
        trust,
        source: &folder.join(&name),
    };
    let mut gathering = Gathering {
        seen: (source.companions.keys().chain(source.included.keys()))
            .map(PathBuf::from)
            .collect(),
        source,
        gate: &gate,
        folder: &folder,
        roots: &roots,
        bytes: 0,
    };
    gathering.follow_all(name)?;
    let (added, libraries) = roots.split_at(added_count);
    source.added_path = used_roots(source, &folder, added);
    source.search_path = used_roots(source, &folder, libraries);
    (language.libraries_recipe().gather_project)(source, &gate)
}

fn used_roots(source: &Source, folder: &Path, roots: &[PathBuf]) -> Vec<String> {
    let used = roots.iter().map(|root| tidy(root)).filter(|root| {
        let mut names = source.included.keys().map(Path::new);
        names.any(|name| tidy(&folder.join(name)).starts_with(tidy(&folder.join(root))))
    });
    used.map(|root| root.display().to_string()).collect()
}

struct Gathering<'a> {
    source: &'a mut Source,
    gate: &'a Gate<'a>,
    folder: &'a Path,
    /// The search path's folders, by their paths from `folder`.
    roots: &'a [PathBuf],
    seen: HashSet<PathBuf>,
    bytes: u64,
}

impl Gathering<'_> {
    fn follow_all(&mut self, own_name: PathBuf) -> Result<()> {
        let mut wanted = self.wanted_by(&own_name, &self.source.text);
        for (name, text) in self.source.companions.iter().chain(&self.source.included) {
            wanted.extend(self.wanted_by(Path::new(name), text));
        }
        // Under a preprocessor a file may include itself, to put its template below its code.
        let has_preprocessor = self.gate.language.libraries_recipe().preprocessor.is_some();
        if has_preprocessor && wanted.iter().any(|one| tidy(&one.path) == own_name) {
            let text = self.source.text.clone();
            self.source
                .included
                .insert(own_name.display().to_string(), text);
        }
        self.seen.insert(own_name);
        while let Some(next) = wanted.pop() {
            wanted.extend(self.follow(next)?);
        }
        Ok(())
    }

    fn wanted_by(&self, name: &Path, text: &str) -> Vec<Wanted> {
        let file = ImportingFile {
            text,
            name,
            folder: self.folder,
            roots: self.roots,
        };
        (self.gate.language.libraries_recipe().wanted)(&file)
    }

    /// Students' own machines forgive a name's letter case and its backslashes.
    fn add_as_on_windows(&mut self, wanted: &Path) {
        let Some(preprocessor) = &self.gate.language.libraries_recipe().preprocessor else {
            return;
        };
        let loose = |path: &Path| {
            tidy(
                path.to_string_lossy()
                    .replace('\\', "/")
                    .to_lowercase()
                    .as_ref(),
            )
        };
        let own_files = self
            .source
            .companions
            .keys()
            .chain(self.source.included.keys());
        let alike =
            Vec::from_iter(own_files.filter(|own| {
                loose(own.as_ref()) == loose(wanted) && self.folder.join(own).is_file()
            }));
        if let [only] = alike[..] {
            let name = tidy(wanted);
            let way = relative(
                &self.folder.join(name.parent().unwrap_or(&name)),
                &self.folder.join(only),
            );
            let text = (preprocessor.alias)(&way.to_string_lossy());
            self.source
                .included
                .insert(name.display().to_string(), text);
        }
    }

    /// Adds the file if it exists and may be read, and gives those that it wants in turn.
    fn follow(&mut self, wanted: Wanted) -> Result<Vec<Wanted>> {
        // The path is not tidied for reading, since `link/..` is not the folder that holds `link`.
        let path = self.folder.join(&wanted.path);
        if !self.seen.insert(tidy(&wanted.path)) {
            return Ok(Vec::new());
        }
        self.source.looked_for.push(path.clone());
        if !path.is_file() && matches!(self.gate.trust, Trust::HandedIn { .. }) {
            self.add_as_on_windows(&wanted.path);
        }
        if !path.is_file() || wanted.path.is_absolute() && self.gate.language.setup.reads(&path) {
            return Ok(Vec::new());
        }
        if let Some(message) = self.gate.objection(&path)? {
            // Or the compiler would go on down its search path, to another file of that name.
            if let Some(preprocessor) = &self.gate.language.libraries_recipe().preprocessor
                && wanted.path.is_relative()
            {
                let stand_in = (preprocessor.stand_in)(&wanted.name);
                let name = tidy(&wanted.path).display().to_string();
                self.source.included.insert(name, stand_in);
            }
            self.source.refused.push(RefusedFile {
                name: wanted.name,
                message,
            });
            return Ok(Vec::new());
        }
        let text = read_text(&path)?;
        self.bytes += text.len() as u64;
        ensure!(
            self.source.included.len() < MOST_FILES && self.bytes <= MOST_BYTES,
            "{} includes more than {} files or {} MiB; put so large a library under `read` \
             in ladder.yaml too, and it is used where it lies",
            self.source.path,
            text::grouped(MOST_FILES as u64),
            MOST_BYTES / MIB
        );
        let further = self.wanted_by(&wanted.path, &text);
        let mut name = tidy(&wanted.path);
        if name.is_absolute() {
            name = relative(self.folder, &name);
            self.source.read_in_place.push(path);
        }
        let name = name.display().to_string();
        self.source.included.insert(name, text);
        Ok(further)
    }
}
