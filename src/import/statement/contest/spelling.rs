//! Spells a sentence's formulas with the layout's own names and indexes.

use regex::Captures;

use super::formula;
use super::layout::{InputLayout, PlacedValue};
use super::said::Said;
use crate::import::statement::pattern::{groups, pattern};
use crate::import::statement::sentence::names::Names;
use crate::import::statement::sentence::query_mark;
use crate::import::statement::sentence::wording::items;

/// One sentence for each set of fields that it is about. `None` if its indexes would be misread.
pub fn respell(
    said: &Said,
    text: &str,
    layout: &InputLayout,
    names: &Names,
) -> Option<Vec<String>> {
    let (text, lines) = match of_some_queries(text, layout, names) {
        Some((rule, lines)) => (rule, lines),
        None => (text.to_string(), Vec::from_iter(said.line)),
    };
    let text = text.replace("(where ", "(").replace("(if ", "(");
    let mut sentences = Vec::new();
    for renamed in with_own_names(&text, &lines, layout) {
        let plain = without_whole_ranges(&with_runs(&formula::bare(&renamed), layout), layout);
        sentences.extend(for_each_numbered(
            &with_own_indexes(&plain, layout)?,
            layout,
        ));
    }
    sentences.retain(|sentence| !sentence.is_empty());
    Some(sentences)
}

/// The stars that `respell` puts for runs are indexes again in the notation.
pub fn without_stars(line: &str) -> String {
    line.replace("_*", "_i")
        .replace("_{*,", "_{i,")
        .replace(",*}", ",j}")
}

/// The rule in "For each query of type 2, …", and the lines of the forms that it is about.
fn of_some_queries(
    text: &str,
    layout: &InputLayout,
    names: &Names,
) -> Option<(String, Vec<usize>)> {
    let of_queries = pattern!(
        r"^(?:For|In) (?:(?:each|every|all|an?|the) )?(?<kind>[^,]*(?:query|queries|operations?)[^,]*), (?<rule>.*)|^(?<first>.*) for (?:(?:each|every|all|the) )?(?<last>(?:query|queries|operations?)\b.*?)\.?$"
    );
    let found = of_queries.captures(text)?;
    let kind = formula::bare(found.name("kind").or(found.name("last"))?.as_str());
    let marks = match pattern!(r"types (\d(?:(?:,? and |, )\d)+)$").captures(&kind) {
        _ if !kind.contains(' ') => Vec::new(),
        Some(several) => items(&several[1]).into_iter().map(String::from).collect(),
        None => vec![query_mark(&kind, names)?.clone()],
    };
    let lines = layout
        .values()
        .into_iter()
        .filter(|placed| marks.contains(&placed.value.name));
    Some((
        found.name("rule").or(found.name("first"))?.as_str().into(),
        lines.map(|placed| placed.value.line).collect(),
    ))
}

/// A name that several fields have is that of the last one up to each of the `lines`. With no lines, it is all of them.
fn with_own_names(text: &str, lines: &[usize], layout: &InputLayout) -> Vec<String> {
    let fields = layout.fields();
    let namesakes = |written: &str| {
        Vec::from_iter(
            fields
                .iter()
                .map(|placed| placed.value)
                .filter(|value| value.written == written),
        )
    };
    let rename = |choose: &dyn Fn(&str) -> Option<String>| {
        formula::change_variables(text, |word, base| {
            let is_index = ["i", "j"].contains(&base) && text.contains(&format!("_{base}"));
            let letters = Vec::from_iter(base.chars().map(String::from));
            match (choose(word), choose(base).filter(|_| !is_index)) {
                (Some(name), _) if word != base => name,
                (_, Some(name)) => {
                    Vec::from_iter(name.split(", ").map(|own| word.replacen(base, own, 1)))
                        .join(", ")
                }
                _ if word == base
                    && base.len() == 2
                    && letters.iter().all(|one| layout.has(one))
                    && !["in", "or", "if"].contains(&base) =>
                {
                    letters.join("*")
                }
                _ => word.into(),
            }
        })
    };
    let up_to = |line: &usize| {
        rename(&|written| {
            let all = namesakes(written);
            Some(
                all.iter()
                    .rfind(|value| value.line <= *line)
                    .or(all.first())?
                    .name
                    .clone(),
            )
        })
    };
    let mentioned = Vec::from_iter(
        formula::variables(text)
            .into_iter()
            .map(|one| namesakes(formula::base_of(&one))),
    );
    let shared = Vec::from_iter(mentioned.iter().filter(|all| all.len() > 1));
    let is_bound = pattern!(r"^[^<>]*<=? ?[\w, ]+<=?[^<>]*$").is_match(&formula::bare(text))
        && shared
            .iter()
            .all(|all| text.matches(&all[0].written).count() == 1);
    match shared.first() {
        _ if !lines.is_empty() => lines.iter().map(up_to).collect(),
        None => vec![up_to(&0)],
        Some(_)
            if is_bound
                && pattern!(r"^\$?-?\d").is_match(text)
                && pattern!(r"(?:\d\}?|[nmNM])\$?\.?$").is_match(text) =>
        {
            vec![rename(&|written| {
                Some(Vec::from_iter(namesakes(written).iter().map(|value| &*value.name)).join(", "))
                    .filter(|all| !all.is_empty())
            })]
        }
        Some(first) => {
            let has_all = |line: &usize| {
                shared
                    .iter()
                    .all(|all| all.iter().any(|value| value.line == *line))
            };
            let whole = Vec::from_iter(first.iter().map(|value| value.line).filter(has_all));
            if whole.is_empty() {
                vec![up_to(&0)]
            } else {
                whole.iter().map(up_to).collect()
            }
        }
    }
}

fn indexes(subscript: &str) -> Vec<&str> {
    subscript
        .trim_matches(['{', '}'])
        .split(',')
        .map(str::trim)
        .collect()
}

/// `A_1, …, A_N` is `A_*`, and `A_1 + … + A_N` is a sum, where those are all the items.
fn with_runs(text: &str, layout: &InputLayout) -> String {
    let run = pattern!(
        r"(\|?)\b([A-Za-z]+\d?)_(\{[^{}]*\}|\d)\|?(?: ?[,+]? ?\|?[A-Za-z]+\d?_(?:\{[^{}]*\}|\d)\|?){0,2}? ?([,+]?) ?… ?[,+]? ?(?:…[,+] ?)?\|?([A-Za-z]+\d?)_(\{(?:[^{}]|\{[^{}]*\})*\}|\w+)\|?"
    );
    let text = run.replace_all(text, |found: &Captures| {
        let field = layout.field(&found[2]).filter(|_| found[2] == found[5]);
        let index = |(first, last): (&str, &str)| match first == last {
            true => Some(first.to_string()),
            false => field
                .as_ref()?
                .has_range(first, &last.replace("_i", ""))
                .then(|| "*".into()),
        };
        match indexes(&found[3])
            .into_iter()
            .zip(indexes(&found[6]))
            .map(index)
            .collect::<Option<Vec<_>>>()
            .as_deref()
        {
            Some([_]) if &found[4] == "+" => format!("sum({0}{1}{0})", &found[1], &found[2]),
            Some([only]) => format!("{0}{1}_{only}{0}", &found[1], &found[2]),
            Some(several) if &found[4] != "+" => format!("{}_{{{}}}", &found[2], several.join(",")),
            _ => found[0].into(),
        }
    });
    let listed = pattern!(r"\b([A-Za-z]+)_1(?:(?:,? and |, ?)[A-Za-z]+_[2-9]\b)+").replace_all(
        &text,
        |found: &Captures| {
            let all = items(&found[0]);
            let is_whole = all
                .iter()
                .zip(1..)
                .all(|(item, number)| *item == format!("{}_{number}", &found[1]))
                && layout
                    .field(&found[1])
                    .is_some_and(|field| field.has_range("1", &all.len().to_string()));
            if is_whole {
                format!("{}_*", &found[1])
            } else {
                found[0].into()
            }
        },
    );
    listed.into()
}

fn fields_in<'a>(text: &str, layout: &'a InputLayout) -> Vec<PlacedValue<'a>> {
    let words = pattern!(r"[A-Za-z]+\d*(?:_\d)?").find_iter(text);
    words
        .filter_map(|word| {
            layout
                .field(word.as_str())
                .or_else(|| layout.field(formula::base_of(word.as_str())))
        })
        .collect()
}

/// An index that runs over a whole list says nothing.
fn without_whole_ranges(text: &str, layout: &InputLayout) -> String {
    let range = pattern!(
        r"(^|\( ?|, ?| and |(?:^[Ff]| f)or (?:all |each |every |any )?)(?:(\d) <= [ijk](?:, ?[ijk])* (<=?) (EXPR)|[ijk] ?(=) ?(\d), ?(?:\d, ?)?…,? ?(EXPR))"
    );
    let fields = fields_in(text, layout);
    let marked = range.replace_all(text, |found: &Captures| {
        let [opening, first, sign, last] = groups(found)[..] else {
            return found[0].to_string();
        };
        let (first, sign) = if first == "=" {
            (sign, "<=")
        } else {
            (first, sign)
        };
        let end = last.trim_end_matches(['.', ')']);
        let has_range = |field: &PlacedValue| {
            field.has_range(
                first,
                &format!(
                    "{}{}",
                    end.replace("_i", ""),
                    if sign == "<" { "-1" } else { "" }
                ),
            )
        };
        let is_chain = text[found.get_match().end()..]
            .trim_start()
            .starts_with(['<', '>', '=']);
        let is_alone = found[0].len() == text.len();
        let is_field = layout.has("k") && pattern!(r"\bk\b").is_match(&found[0]);
        match !is_chain && !is_field && (is_alone || fields.iter().any(has_range)) {
            true => format!("{opening}\u{1}{}", &last[end.len()..]),
            false => found[0].into(),
        }
    });
    let ranges = pattern!(
        r"\.? ?\( ?\x01(?:(?:, ?| and )\x01)* ?\)|,? ?\b[Ff]or (?:all |each |every |any )?\x01(?:(?:, ?| and )\x01)*,?|(?:, ?| and )\x01|\x01(?:, ?| and )?"
    );
    ranges.replace_all(&marked, "").trim().into()
}

/// Drops an index that the notation would take for a letter's, and counts rows as the format does.
fn with_own_indexes(text: &str, layout: &InputLayout) -> Option<String> {
    let (mut shift, mut is_misread) = (0, false);
    let has_two_rows = text.contains("_j") || pattern!(r"(?:^|[ (])i[ )]").is_match(text);
    let text = pattern!(r#""[^"]*"|'.'|\b([A-Za-z]+\d?)_(\{[^{}]*\}|\w+)"#).replace_all(
        text,
        |found: &Captures| {
            let Some((base, subscript)) = found
                .get(1)
                .zip(found.get(2))
                .filter(|_| !layout.has(&found[0]))
            else {
                return found[0].to_string();
            };
            let (base, subscript) = (base.as_str(), subscript.as_str());
            let numbered = format!(
                "{base}_{}",
                subscript.replace(['{', '}', 'i', 'j', ',', ' '], "")
            );
            if layout.has(&numbered) {
                return numbered;
            }
            let Some(field) = layout.field(base) else {
                return found[0].into();
            };
            let depth = field.rows.len()
                + usize::from(field.value.extent.is_some() || field.value.is_text());
            let parts = match indexes(subscript)[..] {
                [joined] if depth == 2 && pattern!(r"^[\w]{2}$").is_match(joined) => {
                    vec![&joined[..1], &joined[1..]]
                }
                _ => indexes(subscript),
            };
            let first_letter = field
                .value
                .extent
                .as_ref()
                .filter(|_| field.value.is_string)
                .and_then(|[first, _]| first.parse::<i64>().ok());
            let own_shift = if field.rows.is_empty() {
                first_letter.map_or(0, |first| first - 1)
            } else {
                field.value.shift
            };
            shift = if own_shift == 0 { shift } else { own_shift };
            let is_plain = parts
                .iter()
                .all(|index| ["i", "j", "k", "l"].contains(index));
            match parts[..] {
                [_] if own_shift == 1 && parts[0].replace(' ', "") == "i+1" => {
                    shift = 0;
                    return base.into();
                }
                _ if !is_plain && own_shift != 0 => is_misread = true,
                [_] if is_plain && depth == 0 => return base.into(),
                [_] if is_plain
                    && field.value.is_text()
                    && !field.value.is_list()
                    && depth == 2
                    && !has_two_rows =>
                {
                    return base.into();
                }
                [only] if !is_plain && depth == 2 => match field.name_of_rows() {
                    Some(rows) => return format!("{rows}[{only}]"),
                    None => is_misread = true,
                },
                _ => {}
            }
            if parts.len() > 1 {
                format!("{base}_{{{}}}", parts.join(","))
            } else {
                found[0].into()
            }
        },
    );
    let row = |found: &Captures| {
        if shift == 0 || &found[0] != "i" {
            found[0].into()
        } else {
            format!("(i{shift:+})")
        }
    };
    (!is_misread).then(|| {
        pattern!(r"\w+(?:\{[^{}]*\})?(?:-th)?")
            .replace_all(&text, row)
            .into()
    })
}

/// What is said of `x_i` is said of the fields `x_1` and `x_2`.
fn for_each_numbered(text: &str, layout: &InputLayout) -> Vec<String> {
    let bases = pattern!(r"\b([A-Za-z]+)_i\b")
        .captures_iter(text)
        .filter(|found| !layout.has(&found[1]));
    let numbers = bases.map(|found| {
        Vec::from_iter((0..10).filter(|number| layout.has(&format!("{}_{number}", &found[1]))))
    });
    match numbers
        .max_by_key(Vec::len)
        .filter(|numbers| !numbers.is_empty())
    {
        Some(numbers) => numbers
            .iter()
            .map(|number| text.replace("_i", &format!("_{number}")))
            .collect(),
        None => vec![text.into()],
    }
}
