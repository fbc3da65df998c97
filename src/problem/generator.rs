//! Generator programs, the arguments that they are run with, and the other sources of inputs.

use std::path::PathBuf;

const SEED: &str = "{seed}";
const SIZE: &str = "{size}";
/// A fork server has room for this many bytes of arguments, and a little more.
const MOST_ARGUMENT_BYTES: usize = 4096;

/// A program that prints one input each time that it is run.
#[derive(Clone, Debug, PartialEq)]
pub struct Generator {
    pub name: String,
    pub path: PathBuf,
    /// `{seed}` and `{size}` in these are filled in. With none, it is given the seed and the size.
    arguments: Option<Vec<String>>,
}

#[derive(Debug, thiserror::Error)]
pub enum BadArguments {
    #[error("a generator's arguments may come to at most {MOST_ARGUMENT_BYTES} bytes")]
    TooLong,
    #[error("an argument cannot hold a NUL character")]
    Nul,
    #[error("{{{name}}} would not be filled in; write {SEED} or {SIZE}")]
    Misspelt { name: String },
}

impl Generator {
    pub fn new(name: String, path: PathBuf) -> Generator {
        Generator {
            name,
            path,
            arguments: None,
        }
    }

    pub fn with_arguments(self, arguments: Vec<String>) -> Result<Generator, BadArguments> {
        if arguments.iter().map(|word| word.len() + 1).sum::<usize>() > MOST_ARGUMENT_BYTES {
            return Err(BadArguments::TooLong);
        }
        for word in &arguments {
            if word.contains('\0') {
                return Err(BadArguments::Nul);
            }
            let mut braced = word
                .split('{')
                .skip(1)
                .filter_map(|rest| Some(rest.split_once('}')?.0));
            let is_misspelt = |name: &&str| {
                let is_known = |name: &str| ["seed", "size"].contains(&name);
                !is_known(name) && is_known(&name.trim().to_lowercase())
            };
            if let Some(name) = braced.find(is_misspelt) {
                return Err(BadArguments::Misspelt { name: name.into() });
            }
        }
        Ok(Generator {
            arguments: Some(arguments),
            ..self
        })
    }

    /// The name may be written with or without its extension.
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.path.file_name().is_some_and(|file| file == name)
    }

    /// Whether the size that it is asked for reaches it at all.
    pub fn takes_size(&self) -> bool {
        self.arguments.is_none() || self.needs_size()
    }

    pub fn needs_size(&self) -> bool {
        self.arguments
            .iter()
            .flatten()
            .any(|word| word.contains(SIZE))
    }
}

/// One run of a generator program. It has a size if the generator needs one.
#[derive(Clone)]
pub struct GeneratorCall {
    pub generator: Generator,
    pub seed: u64,
    pub size: Option<u64>,
}

impl GeneratorCall {
    pub fn arguments(&self) -> Vec<String> {
        let seed = self.seed.to_string();
        let size = self.size.map(|size| size.to_string());
        let Some(words) = &self.generator.arguments else {
            return [seed].into_iter().chain(size).collect();
        };
        let fill = |word: &String| {
            word.replace(SEED, &seed)
                .replace(SIZE, size.as_deref().unwrap_or(SIZE))
        };
        words.iter().map(fill).collect()
    }
}

/// Where generated inputs come from.
#[derive(Clone)]
pub enum InputSource {
    /// The built-in generator makes them from the problem's types and constraints.
    Auto,
    /// So does this, in the one hard shape that it is named for.
    Adversary(&'static str),
    Program(Generator),
}

impl InputSource {
    pub fn name(&self) -> &str {
        match self {
            InputSource::Auto => "auto",
            InputSource::Adversary(name) => name,
            InputSource::Program(generator) => &generator.name,
        }
    }

    pub fn program(&self) -> Option<&Generator> {
        match self {
            InputSource::Auto | InputSource::Adversary(_) => None,
            InputSource::Program(generator) => Some(generator),
        }
    }
}
