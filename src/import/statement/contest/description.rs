//! Settles on the layout that reads every sample, and on the rules that the samples bear out.

use super::fitting::{describe, first_fit, kind_stated_in};
use super::gaps::{Gap, gaps};
use super::implied::{self, Clues};
use super::layout::InputLayout;
use super::names::names;
use super::parts::Parts;
use super::prose::ProseReading;
use super::said::{Force, Said, split_off_bounds};
use super::{block, formula, spelling};
use crate::import::statement::paraphrase::{
    AS_RULE, Ground, Paraphrase, Refusal, gap_line, sift, unread_lines, why_not_generated,
};
use crate::import::statement::pattern::pattern;
use crate::import::statement::sentence::names::Names;
use crate::import::statement::sentence::understood;
use crate::input::{Interface, Schema};

pub struct ContestDescription<'a> {
    pub layout: InputLayout,
    pub kept: Vec<Paraphrase>,
    pub unread: Vec<String>,
    /// The story, the section on output, and the sentences on the input that seem to rule nothing out. The likeliest rules come first.
    pub not_read: Vec<String>,
    samples: Vec<&'a str>,
    prose: ProseReading,
    /// The story and the section on input, with no `$`.
    story: String,
    interface: Interface,
}

impl<'a> ContestDescription<'a> {
    pub fn of(parts: &'a Parts) -> Option<Self> {
        let samples = parts.sample_inputs();
        let (mut prose, layouts) = match block::read(parts) {
            Some(layout) => (ProseReading::beside_block(parts), vec![layout]),
            None => {
                let prose = ProseReading::of(parts);
                let layouts = prose.layouts();
                (prose, layouts)
            }
        };
        let listed = parts
            .constraints
            .iter()
            .map(|one| Said::new(one, None, Force::Rule));
        let said = Vec::from_iter(listed.chain(std::mem::take(&mut prose.said)));
        let stated_kind = |name: &str| {
            said.iter()
                .find_map(|one| kind_stated_in(&formula::bare(&one.text), name))
        };
        let layout = first_fit(&layouts, &mut prose, &stated_kind, &samples)?;
        let mut described = ContestDescription {
            interface: describe(&layout, &[], &samples).ok()?,
            story: formula::bare(&[&parts.story[..], &parts.input].concat().join(" ")),
            layout,
            samples,
            prose,
            kept: Vec::new(),
            unread: Vec::new(),
            not_read: Vec::new(),
        };
        let mut readings = described.lengths();
        readings.extend(said.iter().filter_map(|one| described.read(one)));
        readings.extend(described.read_story(parts));
        readings.extend(implied::shapes(
            &described.story,
            &described.layout,
            &described.names(None),
            &readings,
        ));
        let refused = sift(readings, |reading| described.keep(reading));
        // A string has two gaps, of which the second shows once the first is closed.
        described.close_gaps(parts);
        described.close_gaps(parts);
        // A graph's shape needs the range of its vertices, which may only now be known.
        let refused = sift(
            refused.into_iter().map(|(reading, _)| reading).collect(),
            |reading| described.keep(reading),
        );
        described.unread = unread_lines(&refused, AS_RULE);
        described.note_gaps();
        described.kept.retain(|reading| !reading.lines.is_empty());
        let is_suspect = |sentence: &str| Said::new(sentence, None, Force::Sentence).may_narrow();
        described
            .not_read
            .sort_by_cached_key(|sentence| !is_suspect(sentence));
        Some(described)
    }

    fn names(&self, line: Option<usize>) -> Names {
        names(&self.layout, &self.story, &self.prose.words, line)
    }

    /// A string that the statement writes as a list is as long as that.
    fn lengths(&self) -> Vec<Paraphrase> {
        let strings = self
            .layout
            .fields()
            .into_iter()
            .filter(|placed| placed.value.is_string);
        let lines = strings.filter_map(|placed| {
            Some(format!(
                "len({}) == {}",
                placed.value.name,
                placed.value.length()?
            ))
        });
        lines
            .map(|line| Paraphrase::stated(&line.clone(), vec![line]))
            .collect()
    }

    /// The lines that say what the text does, if all of it is understood.
    fn lines(&self, said: &Said, text: &str) -> Option<Vec<String>> {
        let names = self.names(said.line);
        let sentences = spelling::respell(said, text, &self.layout, &names)?;
        let read = |sentence: &String| {
            understood(sentence, &names)
                .or_else(|| (said.force == Force::Rule).then(|| vec![sentence.clone()]))
        };
        let lines = sentences
            .iter()
            .map(read)
            .collect::<Option<Vec<_>>>()?
            .concat();
        Some(
            lines
                .iter()
                .map(|line| spelling::without_stars(line))
                .collect(),
        )
    }

    /// `None` if it seems to be no rule.
    fn read(&mut self, said: &Said) -> Option<Paraphrase> {
        let shown = formula::bare(&said.text);
        if pattern!(r"\d\.000\b").is_match(&shown) {
            return Some(Paraphrase::unread(
                &shown,
                "Its dot may mark thousands: write it under `constraints`, and then delete this line",
            ));
        } else if said.is_idle() {
            self.not_read.extend((!said.is_routine()).then_some(shown));
            return None;
        }
        let list_noun = pattern!(
            r"^(?:(?:the )?(?:elements|values|contents|description) of )?(?:the )?(?:\w+'s )?(?:given |initial )?(?:(?:array|sequence)(?: \$\w\$)?|(permutation)(?: \$\w\$)?)(?: itself)?"
        );
        let described = list_noun.replace(&said.text, "$1");
        let described = described.trim_start();
        let predicate = pattern!(
            r"^(?:of|consist\w*|contain\w*|which|that|each|all|both|in|from|between|not|no|at|sorted|with|without|whose|either|equals?|permutation|an? (?:\S+ ){0,2}(?:string|integer|letter|permutation))\b"
        );
        let is_predicate = predicate.is_match(described);
        let rest = pattern!(r"^each (?:of (?:them|which) |(?:integer|number|one) )")
            .replace(described, "");
        let with_subject = || {
            self.lines(said, &format!("{} {rest}", said.subject))
                .filter(|_| is_predicate && !said.subject.is_empty())
        };
        let is_formula_alone =
            said.force == Force::Explanation && !pattern!("[<>]|[a-z]{2}").is_match(&shown);
        match self
            .lines(said, &said.text)
            .filter(|_| !is_formula_alone)
            .or_else(with_subject)
        {
            Some(lines) => return Some(Paraphrase::stated(&shown, lines)),
            None if said.force == Force::Rule => return Some(Paraphrase::unread(&shown, AS_RULE)),
            None => {}
        }
        // Words that explain a value may bound it too.
        let (mut rest, mut bounds) = split_off_bounds(&said.text);
        if let Some(found) =
            pattern!(r"^(.*?)(?:^with|^and|,|,? and| such that) (\$[^$]*(?:[<>]|!=)[^$]*\$)$")
                .captures(&rest.clone())
                .filter(|found| said.force == Force::Explanation && !found[1].contains("if "))
        {
            rest = found[1].into();
            bounds.push(found[2].into());
        }
        let rules = bounds
            .iter()
            .map(|bound| self.lines(&Said::new(bound, said.line, Force::Sentence), bound));
        let lines = rules.collect::<Option<Vec<_>>>().map(|all| all.concat());
        let rest = Said {
            text: if lines.is_some() {
                rest
            } else {
                said.text.clone()
            },
            ..said.clone()
        };
        if rest.may_narrow() {
            return Some(Paraphrase::unread(&shown, AS_RULE));
        }
        self.not_read
            .extend(shown.contains(' ').then(|| shown.clone()));
        Some(Paraphrase::stated(&shown, lines?))
    }

    fn read_story(&mut self, parts: &Parts) -> Vec<Paraphrase> {
        let mut readings = Vec::new();
        for sentence in parts.story.iter().chain(&parts.output) {
            // What follows from the constraints adds nothing to them.
            let is_guarantee = pattern!(r"(?i)\bguaranteed (?:that|to)\b|(?:may|can) assume").is_match(sentence)
                && !pattern!(r"(?i)under the constraints?|irreducible fraction|\b(?:if|whether|means that|that is)\b.* guaranteed|assume.* (?:infinite|instantly|no time|optimally)").is_match(sentence);
            if is_guarantee {
                let bracket =
                    pattern!(r"\(((?:[Hh]ere, )?it is guaranteed [^()]*)").captures(sentence);
                let own = bracket.as_ref().map_or(&**sentence, |found| &found[1]);
                readings.extend(self.read(&Said::new(own, None, Force::Sentence)));
                continue;
            } else if !is_heading(sentence) {
                self.not_read.push(formula::bare(sentence));
            }
            // USACO bounds its values where the story first names them.
            for bound in split_off_bounds(sentence)
                .1
                .iter()
                .filter(|_| parts.constraints.is_empty())
            {
                let is_bound = pattern!(r"^\$-?[\d,^*]+ <|<=? [\d,^*]{2,}\$").is_match(bound)
                    && formula::variables(bound)
                        .iter()
                        .all(|one| self.layout.has(formula::base_of(one)));
                let is_new = formula::variables(bound).iter().any(|one| {
                    !parts.input.iter().any(|own| {
                        split_off_bounds(own)
                            .1
                            .concat()
                            .contains(formula::base_of(one))
                    })
                });
                readings.extend(
                    (is_bound && is_new)
                        .then(|| self.read(&Said::new(bound, None, Force::Rule)))
                        .flatten(),
                );
            }
        }
        readings
    }

    fn keep(&mut self, reading: &Paraphrase) -> Result<(), Refusal> {
        if matches!(reading.ground, Ground::Unread(_)) {
            return Err(Refusal::NotUnderstood);
        } else if !reading.lines.is_empty() {
            let lines = self.kept.iter().chain([reading]).flat_map(|one| &one.lines);
            self.interface = describe(
                &self.layout,
                &Vec::from_iter(lines.map(String::as_str)),
                &self.samples,
            )?;
        }
        self.kept.push(reading.clone());
        Ok(())
    }

    fn schema(&self) -> &Schema {
        self.interface.schema().expect("a format has a schema")
    }

    /// Takes from the rest of the statement what no rule gives.
    fn close_gaps(&mut self, parts: &Parts) {
        // A count whose least value is not stated is seldom allowed to be 0.
        let [lows, _] = self.schema().stated_ends();
        let counts = self
            .schema()
            .sizes
            .iter()
            .zip(lows)
            .filter(|(size, low)| *low == 0 && size.counts_up_to.is_some());
        for name in Vec::from_iter(counts.map(|(size, _)| size.name.clone())) {
            let mut lines = self.kept.iter().flat_map(|one| &one.lines);
            if !lines.any(|line| {
                pattern!(r"\b0 <|>= ?0\b|- ?1 <").is_match(line)
                    && line.contains(name.trim_start_matches("len"))
            }) {
                self.keep(&Paraphrase::likely(
                    "no least value is stated",
                    vec![format!("1 <= {name}")],
                ))
                .ok();
            }
        }
        // "$n$ — the length of the string" holds even where the string has a bound of its own.
        let story = pattern!(r"(?:total|sum of(?: the)?) lengths?").replace_all(&self.story, "");
        let length_of_string = pattern!(
            r"(?:length|size)s? of (?:the |a |each |both )?(?:\w+ )?(?:string|word)|number of (?:characters|letters) in"
        );
        let is_told = length_of_string.is_match(&story);
        let strings = self
            .layout
            .fields()
            .into_iter()
            .filter(|field| is_told && field.value.is_text() && !field.value.is_string);
        let lengths = Vec::from_iter(strings.map(|field| (field.value.name.clone(), Gap::Length)));
        for (name, gap) in [lengths.clone(), gaps(&self.layout, self.schema())].concat() {
            // What closed an earlier gap may have closed this one too.
            let own = (name.clone(), gap);
            let is_open = gaps(&self.layout, self.schema()).contains(&own)
                || lengths.contains(&own) && !self.has_exact_length(&name);
            if !is_open {
                continue;
            }
            let line = self.layout.field(&name).map(|field| field.value.line);
            let words = formula::bare(
                line.and_then(|line| self.prose.words.get(&line))
                    .map_or("", |words| words),
            );
            let told = parts.story.iter().filter_map(|sentence| {
                let lines = self.lines(&Said::new(sentence, None, Force::Sentence), sentence)?;
                lines
                    .iter()
                    .any(|line| line.starts_with(&name))
                    .then(|| Paraphrase::likely(&formula::bare(sentence), lines))
            });
            let clues = Clues {
                name: &name,
                words: &words,
                story: &self.story,
                holds: &|line| describe(&self.layout, &[line], &self.samples).is_ok(),
                kept: &self.kept,
            };
            let fillers =
                Vec::from_iter(told.chain(clues.fillers(gap, &self.layout, &self.names(None))));
            for filler in &fillers {
                if self.keep(filler).is_ok() {
                    break;
                }
            }
        }
    }

    fn has_exact_length(&self, name: &str) -> bool {
        let mut lines = self.kept.iter().flat_map(|one| &one.lines);
        lines.any(|line| pattern!(r"[)|] ?==? ").is_match(line) && line.contains(name))
    }

    fn note_gaps(&mut self) {
        let open = gaps(&self.layout, self.schema());
        self.unread
            .extend(open.iter().map(|(name, gap)| gap_line(gap.words(), name)));
        if self.unread.is_empty() {
            self.unread.extend(why_not_generated(self.schema()));
        }
    }
}

/// A page has a title, limits and menus above its story.
fn is_heading(line: &str) -> bool {
    let is_sentence = pattern!(r" .*[.,;?!:)]$|\$|(?: \S+){5}").is_match(line);
    !is_sentence || pattern!("^(?:Score|Time Limit)").is_match(line)
}
