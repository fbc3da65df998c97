//! Finds what a statement says of how answers are compared.

use super::sections::Sections;
use crate::import::statement::paraphrase::Paraphrase;
use crate::import::statement::pattern::pattern;
use crate::input::{Declaration, Kind, Structure, Type};
use crate::problem::NEEDS_CHECKER;

/// LeetCode holds floats to this unless the statement says otherwise.
const USUAL_TOLERANCE: &str = "1e-5";

pub fn read(sections: &Sections, declaration: &Declaration) -> Vec<Paraphrase> {
    let any_answer = pattern!(
        r"(?i)\breturn (?:any|an arbitrary)\b|^(?:find|construct|build) any\b|\bany (?:one )?of them\b[^.]*(?:correct|accepted)|(?:answer|solution|return|output).*\bany (?:one )?of them\b|any valid answer|choose any one answer"
    );
    let any_order = pattern!(
        r"(?i)\b(?:return|returned|output|answer|print)\b.*\b(?:in|with) (?:any|arbitrary) order|order of .*(?:does not|doesn't) matter|order of the elements may be changed"
    );
    let sentences = sections.sentences();
    let another = pattern!(
        r"(?i)\b(?:is|are|be) also (?:an? )?(?:valid|correct|accept\w+)(?: answers?| outputs?| permutations?|\.|$)|\balso be accepted|\b(?:one|another) (?:possible|valid|correct) (?:answer|output)"
    );
    let explanations = sections
        .examples
        .iter()
        .flat_map(|example| example.explanation.lines());
    // Where the answer is one number, the other answers are only other ways to reach it.
    let has_parts = declaration
        .entry
        .returns
        .as_ref()
        .is_some_and(|ty| matches!(ty.kind, Kind::List(_) | Kind::String));
    let is_unordered = sentences
        .iter()
        .any(|sentence| any_order.is_match(sentence));
    let several = sentences
        .iter()
        .copied()
        .filter(|sentence| any_answer.is_match(sentence))
        .chain(explanations.filter(|line| has_parts && !is_unordered && another.is_match(line)));
    let mut readings: Vec<Paraphrase> = several
        .take(1)
        .map(|sentence| Paraphrase::unread(sentence, NEEDS_CHECKER))
        .collect();
    let is_list = |ty: &Type| {
        matches!(ty.kind, Kind::List(_))
            && ty
                .handover
                .whole()
                .is_none_or(|nodes| nodes == Structure::LinkedList)
    };
    let is_counted = declaration
        .judged
        .as_ref()
        .is_some_and(|judged| judged.ends_with("[:answer]"));
    let result = declaration
        .entry
        .returns
        .as_ref()
        .filter(|ty| is_list(ty) || is_counted);
    let Some(result) = result else {
        return readings;
    };
    // LeetCode takes "all" of something in any order, though it does not always say so.
    let is_all_of = |sentence: &&&str| {
        pattern!(r"(?i)\b(?:return|generate|find) (?:an? (?:list|array) of )?all\b")
            .is_match(sentence)
            && !pattern!(r"(?i)order|sorted|lexicograph").is_match(&sections.prose)
    };
    let stated = sentences.iter().find(|sentence| {
        any_order.is_match(sentence) && !pattern!("(?i)not return").is_match(sentence)
    });
    if let Some(sentence) = stated.or_else(|| sentences.iter().find(is_all_of)) {
        let are_sets = pattern!(r"(?i)combinations|subsets|\bgroup|triplets|quadruplets|integers in the lists|indices of the edges").is_match(&sections.prose);
        let are_sets = are_sets
            && !pattern!(r"(?i)\b(?:each|every|must|should)\b[^.]*(?:sorted|scending|creasing)")
                .is_match(&sections.prose);
        let inner =
            (are_sets && result.item(0).is_some_and(is_list)).then_some("answer[i] is unordered");
        let outer = (!pattern!(r"integers in the lists|indices of the edges").is_match(sentence))
            .then_some("answer is unordered");
        let lines = outer.into_iter().chain(inner).map(String::from).collect();
        readings.push(match (stated, inner) {
            (Some(_), None) => Paraphrase::stated(sentence, lines),
            _ => Paraphrase::implied(sentence, lines),
        });
    }
    readings
}

pub fn tolerance(sections: &Sections) -> String {
    let text = sections.all_text();
    let stated =
        pattern!(r"(?i)(?:within|error (?:of )?(?:less than|at most)) 10\^-(\d+)").captures(&text);
    stated.map_or(USUAL_TOLERANCE.into(), |found| format!("1e-{}", &found[1]))
}
