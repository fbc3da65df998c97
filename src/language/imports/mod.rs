//! For each language: the files that a text may be asking for.
//!
//! These guess too much on purpose. A file that does not exist costs nothing, and among those that
//! do, the compiler chooses by its own rules.

mod c;
mod java;
mod javascript;
mod python;
mod rust;

use std::path::{Path, PathBuf};

use super::table::{Language, Recipe};

/// A file whose text is searched for the names of others.
pub struct ImportingFile<'a> {
    pub text: &'a str,
    /// This is its path from `folder`, unless it was named by an absolute one.
    pub name: &'a Path,
    /// The program's first file lies in this folder.
    pub folder: &'a Path,
    /// These are the search path's folders, by their paths from `folder`.
    pub roots: &'a [PathBuf],
}

/// One place where a file may be.
pub struct Wanted {
    /// A compiler that misses the file calls it this.
    pub name: String,
    /// This is from the program's folder, or absolute.
    pub path: PathBuf,
}

impl ImportingFile<'_> {
    fn own_folder(&self) -> &Path {
        self.name.parent().unwrap_or(Path::new(""))
    }

    /// The program's folder, and then the search path.
    fn all_roots(&self) -> impl Iterator<Item = &Path> {
        let roots = self.roots.iter().map(PathBuf::as_path);
        [Path::new("")].into_iter().chain(roots)
    }
}

impl Wanted {
    fn new(name: &str, path: PathBuf) -> Wanted {
        let name = name.into();
        Wanted { name, path }
    }
}

pub fn wanted(language: &Language, file: &ImportingFile) -> Vec<Wanted> {
    match language.recipe {
        Recipe::C | Recipe::Cpp => c::wanted(file),
        Recipe::Rust => rust::wanted(file),
        Recipe::Python => python::wanted(file),
        Recipe::Java => java::wanted(file),
        Recipe::JavaScript => javascript::wanted(file),
        Recipe::Go | Recipe::Kotlin | Recipe::CSharp => Vec::new(),
        Recipe::Added => c::wanted(file).into_iter().chain(modules(file)).collect(),
    }
}

/// The folders that a program's first file puts on its own search path, by their paths from `folder`.
pub fn roots(language: &Language, text: &str, folder: &Path) -> Vec<PathBuf> {
    match language.recipe {
        Recipe::Python => python::roots(text, folder),
        Recipe::Java => java::root(text, folder).into_iter().collect(),
        Recipe::C
        | Recipe::Cpp
        | Recipe::Rust
        | Recipe::JavaScript
        | Recipe::Go
        | Recipe::Kotlin
        | Recipe::CSharp
        | Recipe::Added => Vec::new(),
    }
}

/// In many languages, `import name` means the file of that name beside this one.
fn modules(file: &ImportingFile) -> Vec<Wanted> {
    let extension = file.name.extension().unwrap_or_default();
    let mut wanted = Vec::new();
    for line in file.text.lines() {
        let mut words = super::outline::words(line).skip_while(|word| *word == "pub");
        if let (Some("mod" | "import" | "from"), Some(name)) = (words.next(), words.next()) {
            let path = file.own_folder().join(name).with_extension(extension);
            wanted.push(Wanted::new(name, path));
        }
    }
    wanted
}

/// The texts between quotes, where no quote is escaped.
fn quoted(line: &str) -> impl Iterator<Item = &str> {
    line.split(['"', '\'']).skip(1).step_by(2)
}
