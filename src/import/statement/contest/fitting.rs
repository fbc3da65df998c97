//! Finds the layout that reads every sample, and the kind of each of its values.

use regex::Regex;

use super::formula::base_of;
use super::guessed::{completed, named_guess};
use super::layout::InputLayout;
use super::prose::ProseReading;
use crate::import::statement::paraphrase::Refusal;
use crate::import::statement::pattern::{groups, pattern};
use crate::input::check::stdin_reader;
use crate::input::{Described, Interface, Reading, Subject, parse};

/// Each of this many lists is tried as a string too, in every combination.
const MOST_DOUBTFUL_LISTS: usize = 4;

/// The description, if it reads every sample.
pub fn describe(
    layout: &InputLayout,
    rules: &[&str],
    samples: &[&str],
) -> Result<Interface, Refusal> {
    let format = layout.format();

    let format = Vec::from_iter(format.iter().map(String::as_str));
    let Ok(Described::Complete(interface)) = parse::describe(Subject::Stdin(&format), rules) else {
        return Err(Refusal::NotUnderstood);
    };
    let Interface::Stdio(Some(stdin)) = &*interface else {
        return Err(Refusal::NotUnderstood);
    };
    for sample in samples {
        match stdin_reader::read(stdin, sample.as_bytes()) {
            Reading::Valid(_) => {}
            Reading::Invalid(_, why) => return Err(Refusal::Broken(why.message)),
            Reading::Rewrapped(..) | Reading::Unreadable(_) | Reading::Ambiguous => {
                return Err(Refusal::NotUnderstood);
            }
        }
    }
    Ok(*interface)
}

/// The first of the layouts that fits as it is, or else the samples' own with its names, or else the first that they complete.
pub fn first_fit(
    layouts: &[InputLayout],
    prose: &mut ProseReading,
    stated_kind: &dyn Fn(&str) -> Option<&'static str>,
    samples: &[&str],
) -> Option<InputLayout> {
    let layouts = Vec::from_iter(
        layouts
            .iter()
            .cloned()
            .chain(layouts.iter().filter_map(InputLayout::as_tests)),
    );
    let fit = |layout: &InputLayout| {
        let layout = layout.clone().with_own_names();
        with_strings(&layout).find_map(|layout| with_kinds(layout, stated_kind, samples))
    };
    (layouts.iter().find_map(fit))
        .or_else(|| fit(&named_guess(prose, samples)?))
        .or_else(|| {
            layouts
                .iter()
                .find_map(|layout| fit(&completed(layout, prose, samples)?))
        })
}

/// A statement writes a row of letters as it does a list.
fn with_strings(layout: &InputLayout) -> impl Iterator<Item = InputLayout> {
    let fields = layout
        .fields()
        .into_iter()
        .filter(|placed| placed.value.is_list());
    let lists = Vec::from_iter(
        fields
            .map(|placed| placed.value.name.clone())
            .take(MOST_DOUBTFUL_LISTS),
    );
    (0..1usize << lists.len()).map(move |choice| {
        let chosen = lists
            .iter()
            .enumerate()
            .filter(|(at, _)| choice >> at & 1 == 1);
        chosen.fold(layout.clone(), |layout, (_, name)| {
            layout.with(name, |value| {
                (value.is_string, value.kind) = (true, ":string")
            })
        })
    })
}

/// A field is a number wherever the samples allow that, unless the statement calls it a text or a real number.
fn with_kinds(
    layout: InputLayout,
    stated_kind: &dyn Fn(&str) -> Option<&'static str>,
    samples: &[&str],
) -> Option<InputLayout> {
    let reads = |layout: &InputLayout| describe(layout, &[], samples).is_ok();
    let fields = layout.fields();
    let counts = fields.iter().flat_map(|placed| {
        placed
            .rows
            .iter()
            .map(|count| count.to_string())
            .chain(placed.value.length())
    });
    let counts = Vec::from_iter(counts).join(" ");
    let is_count = |name: &str| {
        pattern!(r"[A-Za-z]\w*")
            .find_iter(&counts)
            .any(|word| word.as_str() == name)
    };
    let open = Vec::from_iter(
        fields
            .iter()
            .map(|placed| placed.value)
            .filter(|value| !value.is_text() && !is_count(&value.name)),
    );
    let mut typed = open.iter().fold(layout.clone(), |layout, value| {
        layout.with(&value.name, |own| own.kind = ":string")
    });
    reads(&typed).then_some(())?;
    // An integer of more than 64 bits reads as a float too.
    let has_points = samples.iter().any(|sample| sample.contains('.'));
    for value in &open {
        let kinds = match stated_kind(&value.written) {
            Some(kind) => vec![kind],
            None if has_points => vec!["", ":float"],
            None => vec![""],
        };
        let mut narrower = kinds
            .into_iter()
            .map(|kind| typed.with(&value.name, |own| own.kind = kind));
        typed = narrower.find(reads).unwrap_or(typed);
    }
    Some(typed)
}

/// A string of digits and a whole real number both read as integers, so only the statement can tell.
pub fn kind_stated_in(rule: &str, name: &str) -> Option<&'static str> {
    let text = pattern!(concat!(
        r"^((?:Each of |The string )?\S+(?:, \S+|,? and \S+| \([^()]*\))*) (?:(?:is|are) (?:an? |all )?(?:[\w-]+ ){0,2}(?:strings?|01-sequences?)\b|consists? )",
        r"|^(?:The|Each) (?:length|character) (?:of|in) (\S+)|^[01] <= ([\w, ]+) <=? 10\^\{?(?:19|[2-9]\d|\d{3})",
    ));
    let real = pattern!(r"^(\S+(?:, \S+|,? and \S+)*) (?:is|are) (?:an? )?real\b");
    let is_named_by = |subject: &Regex| {
        let terms = subject
            .captures(rule)
            .into_iter()
            .flat_map(|found| groups(&found));
        let mut words = terms.flat_map(|terms| pattern!(r"[A-Za-z]\w*").find_iter(terms));
        words.any(|word| word.as_str() == name || base_of(word.as_str()) == name)
    };
    is_named_by(text)
        .then_some(":string")
        .or(is_named_by(real).then_some(":float"))
}
