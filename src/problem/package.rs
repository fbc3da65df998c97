//! What a problem package may ask for, beyond what `problem.yaml` can say.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::check::Protocol;
use std::ffi::OsStr;

static CONSTANT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{(\w+(?:\.\w+)?)\}\}").expect("valid"));

/// Whether the ICPC's format allows a file or a folder this name. Any other counts as absent.
pub fn is_name_in_package(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.-".contains(byte);
    name.iter().all(is_allowed) && !name.starts_with(b".") && !name.starts_with(b"-")
}

/// How one case is run, besides its input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CaseSetup {
    /// The solution is given these.
    pub arguments: Vec<String>,
    /// What this folder holds is copied into the solution's working folder.
    pub files: Option<PathBuf>,
    pub validator_arguments: ValidatorArguments,
    /// The case's whitespace counts, so its line ends are left as they are.
    pub is_verbatim: bool,
}

/// The arguments of a package's input validators.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ValidatorArguments {
    pub for_all: Vec<String>,
    pub by_name: BTreeMap<String, Vec<String>>,
}

/// A program that reads an input, and says by its exit code whether that is legal.
#[derive(Clone)]
pub struct InputValidator {
    pub path: PathBuf,
    /// A validator accepts by 42 under the ICPC's protocol, and by 0 under testlib's.
    pub protocol: Protocol,
}

impl CaseSetup {
    pub fn arguments_for(&self, validator: &InputValidator) -> Vec<String> {
        let ValidatorArguments { for_all, by_name } = &self.validator_arguments;
        let names = [validator.path.file_name(), validator.path.file_stem()];
        let mut names = names.into_iter().flatten().filter_map(|name| name.to_str());
        let own = names.find_map(|name| by_name.get(name)).unwrap_or(for_all);
        [&own[..], &self.arguments].concat()
    }
}

/// What a package's format makes of the scores that its output validator writes.
#[derive(Clone, Copy, Default)]
pub struct ScoreFileRules {
    /// The score that an earlier pass wrote stands, unless a later one replaces it.
    pub outlast_their_pass: bool,
    pub are_forbidden_on_refusal: bool,
    pub are_never_negative: bool,
}

/// What a problem asks of the programs that are submitted to it.
#[derive(Clone, Default)]
pub struct SubmissionRules {
    pub constants: Constants,
    /// The files in these folders join every submission in that language, or in any other for `default`.
    pub include: BTreeMap<String, PathBuf>,
    /// If there are any, no other language may be used.
    pub languages: Vec<String>,
    pub most_code_bytes: Option<u64>,
    /// Whether a folder's files count only if they pass `is_name_in_package`.
    pub ignores_odd_names: bool,
    /// The judges that packages are made for run Python under PyPy, and their limits assume it.
    pub prefers_faster_runtime: bool,
    pub forbids_writing_files: bool,
    /// In old packages, a `.py` file with no `#!` line was Python 2.
    pub may_have_older_dialects: bool,
}

/// What is known of a solution that is one of a package's submissions, or one of a class's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Submission {
    /// The language, whatever the files' extensions say.
    pub language: Option<String>,
    /// In a folder, this is the file or the class to start from.
    pub entry_point: Option<String>,
    /// A student handed it in, so it has no vote and may use no file but its own.
    pub handed_in: Option<HandedIn>,
}

/// Where a student's submission came from.
#[derive(Clone, Debug, PartialEq)]
pub struct HandedIn {
    /// Its place as messages give it, in which an archive is a folder.
    pub shown: String,
    /// The submission's place in the class's folder. A zip's files have been unpacked elsewhere.
    pub place: PathBuf,
    /// Nothing of it can be judged, for this reason.
    pub fault: Option<String>,
}

/// The values that stand for `{{name}}` in a package's programs and settings.
#[derive(Clone, Default)]
pub struct Constants(pub BTreeMap<String, String>);

impl Constants {
    /// A name that is not among them is left as it is.
    pub fn fill(&self, text: &str) -> String {
        let value = |found: &Captures| match self.0.get(&found[1]) {
            Some(value) => value.clone(),
            None => found[0].to_string(),
        };
        CONSTANT.replace_all(text, value).into_owned()
    }
}

/// ladder's name for the language that the package format knows by `code`.
pub fn language_name(code: &str) -> String {
    match code.trim().to_lowercase().as_str() {
        "python3" | "python3numpy" | "pypy" => "python".into(),
        "cppgmp" => "cpp".into(),
        "cgmp" => "c".into(),
        "javaalgs4" => "java".into(),
        same => same.into(),
    }
}
