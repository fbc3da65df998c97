//! Settles on the layout that reads every sample, and on the rules that the samples bear out.

use super::layout::{FieldKinds, InputLayout};
use super::names::InputNames;
use super::parts::Parts;
use super::prose::{self, ProseReading, split_off_bounds};
use super::rules::meaning;
use super::{block, formula};
use crate::import::statement::paraphrase::{
    AS_RULE, Ground, Paraphrase, Refusal, gap_line, sift, unread_lines, why_not_generated,
};
use crate::import::statement::pattern::pattern;
use crate::input::check::stdin_reader;
use crate::input::{Described, Interface, Reading, Subject, parse};

const MOST_NOT_READ: usize = 12;

pub struct ContestDescription {
    pub format: Vec<String>,
    pub kept: Vec<Paraphrase>,
    pub unread: Vec<String>,
    /// Sentences about the input that seem to rule nothing out, and may all the same.
    pub not_read: Vec<String>,
}

/// The description, if it reads every sample.
fn describe(format: &[String], rules: &[&str], samples: &[&str]) -> Result<Interface, Refusal> {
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

/// A field is a number wherever the samples allow that, unless it is one of the `texts`.
fn kinds_of(
    layout: &InputLayout,
    texts: &dyn Fn(&str) -> bool,
    samples: &[&str],
) -> Option<FieldKinds> {
    let reads = |kinds: &FieldKinds| describe(&layout.format(kinds), &[], samples).is_ok();
    let skeleton = layout.format(&FieldKinds::new()).join("\n");
    let counts = String::from_iter(
        pattern!(r"\[[^\]]*\]|\S+ lines")
            .find_iter(&skeleton)
            .flat_map(|count| [count.as_str(), " "]),
    );
    let is_count = |name: &str| {
        pattern!(r"[A-Za-z]\w*")
            .find_iter(&counts)
            .any(|word| word.as_str() == name)
    };
    let names = Vec::from_iter(
        layout
            .fields()
            .into_iter()
            .map(|(field, _)| field.name.clone())
            .filter(|name| !is_count(name)),
    );
    let mut kinds = FieldKinds::from_iter(names.iter().map(|name| (name.clone(), ":string")));
    reads(&kinds).then_some(())?;
    for name in names.iter().filter(|name| !texts(name)) {
        for kind in ["", ":float", ":string"] {
            kinds.insert(name.clone(), kind);
            if reads(&kinds) {
                break;
            }
        }
    }
    Some(kinds)
}

impl ContestDescription {
    pub fn of(parts: &Parts) -> Option<ContestDescription> {
        let samples = parts.sample_inputs();
        let mut said = ProseReading::default();
        match block::read(parts) {
            Some(layout) => (said.layout, said.others) = (layout, parts.input.clone()),
            None => said = prose::read(&parts.input, &parts.constraints)?,
        }
        let stated = Vec::from_iter(
            parts
                .constraints
                .iter()
                .map(|one| formula::bare(one))
                .chain(said.rules.clone()),
        );
        let layouts = [said.layout.clone()]
            .into_iter()
            .chain(said.layout.as_tests());
        let mut variants = layouts.flat_map(|layout| {
            [
                (layout.clone(), Vec::new()),
                layout.with_strings(1),
                layout.with_strings(0),
            ]
        });
        let (layout, lengths, kinds) = variants.find_map(|(layout, lengths)| {
            let is_text = |name: &str| {
                lengths
                    .iter()
                    .chain(&stated)
                    .any(|rule| calls_it_text(rule, name))
            };
            let kinds = kinds_of(&layout, &is_text, &samples)?;
            Some((layout, lengths, kinds))
        })?;
        let story = formula::bare(&[&parts.story[..], &parts.input].concat().join(" "));
        let is_directed =
            pattern!(r"(?i)(?:^|[^-\w])(?:uni-?)?direct(?:ed|ional)|one-way|teleporter|flight")
                .is_match(&story)
                && !pattern!(r"(?i)undirected|two-way|bi-?directional|both directions")
                    .is_match(&story);
        let names = InputNames {
            layout: &layout,
            kinds: &kinds,
            is_directed,
        };
        let paraphrase = |sentence: &str| match pattern!(r"\d\.000\b").is_match(sentence) {
            true => Paraphrase::unread(
                sentence,
                "Its dot may mark thousands: write it under `constraints`, and then delete this line",
            ),
            false => Paraphrase::stated(sentence, meaning(sentence, &names)),
        };
        let mut readings = Vec::from_iter(lengths.iter().chain(&stated).map(|one| paraphrase(one)));
        let mut not_read = Vec::new();
        for sentence in &said.others {
            let bare = formula::bare(sentence);
            let bare = bare.trim_start_matches(|mark: char| ":,—–- ".contains(mark));
            if may_narrow(bare) {
                readings.push(paraphrase(bare));
            } else if bare.contains(' ') && !is_idle(bare) {
                not_read.push(bare.into());
            }
        }
        for sentence in parts.story.iter().chain(&parts.output) {
            let bare = formula::bare(sentence);
            if pattern!(r"(?i)\bguaranteed\b|(?:may|can) assume").is_match(&bare)
                && !is_of_answers_form(&bare)
            {
                readings.push(paraphrase(&bare));
            } else if pattern!(r"^There is a (?:route|path) between any two \w+\.$").is_match(&bare)
            {
                readings.push(Paraphrase::likely(
                    &bare,
                    names.graph_is("connected").unwrap_or_default(),
                ));
            } else if parts.story.contains(sentence) && speaks_of_input(sentence, &names) {
                not_read.push(bare);
            }
            // USACO bounds its values where the story first names them.
            let bounds = split_off_bounds(sentence)
                .1
                .into_iter()
                .filter(|_| parts.constraints.is_empty());
            let is_bound =
                |bound: &String| pattern!(r"^-?[\d,^*]+ <=? [\w, ]+ <=? [\d,^*]+$").is_match(bound);
            readings.extend(bounds.filter(is_bound).map(Paraphrase::hint));
        }
        readings.extend(implied(&story, &names, &readings));
        not_read.truncate(MOST_NOT_READ);
        let mut described = ContestDescription {
            format: layout.format(&kinds),
            kept: Vec::new(),
            unread: Vec::new(),
            not_read,
        };
        described.keep(readings, &names, &samples);
        Some(described)
    }

    fn keep(&mut self, readings: Vec<Paraphrase>, names: &InputNames, samples: &[&str]) {
        let mut interface = None;
        let refused = sift(readings, |reading| {
            if matches!(reading.ground, Ground::Unread(_)) {
                return Err(Refusal::NotUnderstood);
            }
            let lines = self.kept.iter().chain([reading]).flat_map(|one| &one.lines);
            interface = Some(describe(
                &self.format,
                &Vec::from_iter(lines.map(String::as_str)),
                samples,
            )?);
            self.kept.push(reading.clone());
            Ok(())
        });
        self.kept.retain(|reading| !reading.lines.is_empty());
        self.unread = unread_lines(&refused, AS_RULE);
        let rules = Vec::from_iter(
            self.kept
                .iter()
                .flat_map(|one| &one.lines)
                .map(String::as_str),
        );
        let fields = names
            .layout
            .fields()
            .into_iter()
            .map(|(field, _)| &field.name);
        for name in fields.chain(&names.layout.tests) {
            let gap = gap(name, names.is_text(name), &rules).map(|what| gap_line(what, name));
            self.unread
                .extend(gap.filter(|gap| !self.unread.contains(gap)));
        }
        let schema = interface
            .as_ref()
            .and_then(Interface::schema)
            .filter(|_| self.unread.is_empty());
        self.unread.extend(schema.and_then(why_not_generated));
    }
}

fn mentions(text: &str, name: &str) -> bool {
    let mut words = pattern!(r"([A-Za-z]+)(?:_\w+)?").captures_iter(text);
    words.any(|word| &word[0] == name || &word[1] == name)
}

/// A string of digits reads as a number too, so only the statement can tell.
fn calls_it_text(rule: &str, name: &str) -> bool {
    let subject = pattern!(
        r"^((?:Each of |The string )?\S+(?:, \S+|,? and \S+| \([^()]*\))*) (?:(?:is|are) (?:an? |all )?(?:[\w-]+ ){0,2}strings?\b|consists? )|^len\((\w+)\)|^(?:The|Each) (?:length|character) (?:of|in) (\S+)"
    );
    subject.captures(rule).is_some_and(|found| {
        found
            .iter()
            .skip(1)
            .flatten()
            .any(|terms| mentions(terms.as_str(), name))
    })
}

/// Whether a sentence about the input has a word that sets a condition.
fn may_narrow(sentence: &str) -> bool {
    let narrowing = pattern!(concat!(
        r"(?i)[<>]|!=|\b(?:guarantee\w*|assume|distinct|different|unique\w*|permutations?|sorted|(?:in|de)creasing|(?:a|de)scending|chronological",
        r"|prime|odd|even|exactly|at (?:most|least)|exceed\w*|either|only|no|never|must|always|consist\w*|tree|connected|simple|valid|correct",
        r"|multiple of|twice|powers? of|smallest to|largest to|(?:lower|upper)-?case|palindrom\w*|divisible|(?:each|every) (?:character|square|cell) is|is between|(?:does|do|is|are|will|can) ?not)\b",
    ));
    let binding = pattern!(
        r"guaranteed|exceed|at most|\b(?:is|are) (?:all |pairwise )?(?:distinct|different|sorted|even|odd|prime)"
    );
    narrowing.is_match(sentence) && (!is_idle(sentence) || binding.is_match(sentence))
}

/// Sentences that only lead to the next, name things, or allow something.
fn is_idle(sentence: &str) -> bool {
    pattern!(concat!(
        r"(?i)standard input|(?:multiple|several|one or more) (?:independent )?test ?cases|\bfollows?[.:]?$|following (?:\w+ )?(?:formats?|forms?)",
        r"|^the \w+ (?:\w+ )?are numbered|%lld|I64d|cin, cout|not necessarily|^(?:note that )?[\w ]+ (?:may|can) be (?:equal|the same|empty)",
        r"|\?$|in the form:$|^describ\w+ the (?:edges of the )?\w+\.?$|^it can be (?:shown|proved)|^(?:the )?(?:number|length|size|amount|indice)s? of [^<>]*$|^an? (?:\w+ )?(?:edge|road) (?:of|in) the tree\.?$",
    ))
    .is_match(sentence)
}

/// Such a guarantee follows from the constraints, and adds nothing to them.
fn is_of_answers_form(sentence: &str) -> bool {
    pattern!(r"(?i)under the constraints?|irreducible fraction").is_match(sentence)
}

fn speaks_of_input(sentence: &str, names: &InputNames) -> bool {
    let formulas = String::from_iter(
        sentence
            .split('$')
            .skip(1)
            .step_by(2)
            .flat_map(|formula| [formula, " "]),
    );
    let has_field = names
        .layout
        .fields()
        .iter()
        .any(|(field, _)| mentions(&formulas, &field.name));
    (has_field || sentence.contains("given"))
        && !pattern!(r"^(?:Find|Print|Determine|Score|How|What|Your task)\b").is_match(sentence)
}

/// What the story says in passing. A sample that breaks it shows that the word was about something else.
fn implied(story: &str, names: &InputNames, stated: &[Paraphrase]) -> Vec<Paraphrase> {
    let is_stated = |shape: &str| {
        stated
            .iter()
            .flat_map(|one| &one.lines)
            .any(|line| line.contains(" is ") && line.contains(shape))
    };
    let has_tree_rows = names
        .layout
        .rows()
        .any(|(count, values)| pattern!(r"^[A-Za-z]-1$").is_match(count) && values.len() > 1);
    let shapes = [
        (
            "tree",
            pattern!(r"(?i)\btree\b|\broads?\b|\bedges?\b")
                .find(story)
                .filter(|_| has_tree_rows),
        ),
        (
            "simple",
            pattern!(r"\bsimple,? (?:\w+,? ){0,3}graph").find(story),
        ),
        (
            "connected",
            pattern!(r"\b[Aa]n? (?:\w+,? ){0,2}connected,? (?:\w+,? ){0,3}graph").find(story),
        ),
    ];
    let mut readings = Vec::new();
    for (shape, words) in shapes
        .into_iter()
        .filter(|(shape, _)| !is_stated(shape) && !is_stated("tree"))
    {
        let is_denied = |words: &regex::Match| {
            pattern!(r"(?:\bnot|\bmakes?|\bbecomes?)(?: \w+)? $").is_match(&story[..words.start()])
        };
        let lines = words
            .filter(|words| !is_denied(words))
            .and_then(|_| names.graph_is(shape));
        let said = if shape == "tree" {
            "one edge fewer than there are vertices"
        } else {
            words.map_or("", |words| words.as_str())
        };
        readings.extend(lines.map(|lines| Paraphrase::likely(said, lines)));
    }
    for found in pattern!(r"permutation (?:of length \w )?\(?([A-Za-z])(?:\b|_1)")
        .captures_iter(story)
        .filter(|_| !is_stated("permutation"))
    {
        let is_list = names
            .layout
            .fields()
            .iter()
            .any(|(field, _)| field.name == found[1] && field.extent.is_some());
        readings.extend(
            is_list.then(|| {
                Paraphrase::likely(&found[0], vec![format!("{} is permutation", &found[1])])
            }),
        );
    }
    readings
}

/// What the rules leave open of a field, which `auto` would then choose as it likes.
fn gap(name: &str, is_text: bool, rules: &[&str]) -> Option<&'static str> {
    let (mut has_least, mut has_most, mut has_members) = (false, false, false);
    let clauses = rules
        .iter()
        .flat_map(|rule| rule.split(" or ").flat_map(|part| part.split(" and ")));
    for rule in clauses.filter(|rule| !rule.contains("!=") || rule.contains('<')) {
        if let Some((subject, members)) = pattern!(r" (?:in|\\in|is) ?")
            .find(rule)
            .map(|word| (&rule[..word.start()], &rule[word.end()..]))
        {
            let is_set = members.starts_with(['{', 'p']) && members != "prime";
            has_members |= mentions(subject, name) && (is_set || members.starts_with('"'));
            has_least |= mentions(subject, name) && is_set;
            has_most |= mentions(subject, name) && is_set;
            continue;
        }
        let rule = pattern!(r"\\sum_\{[^}]*\}(?:\^\S+)?").replace_all(rule, "");
        let sides = Vec::from_iter(pattern!("<=?|>=?|==?").split(&rule));
        let is_equation = !rule.contains(['<', '>', '%']);
        for (at, side) in sides
            .iter()
            .enumerate()
            .filter(|(_, side)| mentions(side, name))
        {
            let (is_after, is_before) = (at > 0, at + 1 < sides.len());
            let (least, most) = if rule.contains('>') {
                (is_before, is_after)
            } else {
                (is_after, is_before)
            };
            has_least |= least || is_equation || side.contains('|');
            has_most |= most || is_equation;
        }
    }
    match (is_text, has_least, has_most) {
        (true, ..) if !has_members => Some("the letters"),
        (true, _, false) => Some("the greatest length"),
        (false, false, _) => Some("the least value"),
        (false, _, false) => Some("the greatest value"),
        _ => None,
    }
}
