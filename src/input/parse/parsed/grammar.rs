//! Parses one line of a format or of the constraints, as typed or as pasted from a statement.

use peg::error::ParseError;
use peg::str::LineCol;

use super::syntax::{Claim, FormatLine, Property, Sign, Term, TermKind, Word, one_or};
use crate::input::parse::error::{NotationError, Place};
use crate::input::schema::algebra::interval::Operator;
use crate::input::schema::value::Value;
use crate::text::clip;

const LONGEST_LINE: usize = 1000;
/// Every level of an expression takes one of these marks, so their number bounds its depth.
const MOST_MARKS: usize = 100;
const MARKS: &str = "([{|^-−–+*/%:\\·⋅×∑Σ<.⌊⌈";
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SUBSCRIPTS: [&str; 2] = ["₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₘₙ", "0123456789ijkmn"];

/// Gives `None` for a line that is blank or a comment.
pub fn constraint(line: usize, text: &str) -> Result<Option<Claim>, NotationError> {
    check_limits(line, text)?;
    let claim = notation::constraint(text, line).map_err(|error| {
        let mut fault = unexpected(line, text, &error);
        if text
            .split_whitespace()
            .filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
            .count()
            > 2
        {
            fault.message += "; a rule in prose goes under `unread`";
        }
        fault
    })?;
    if let Some(Claim::Chain(groups, _)) = &claim
        && text.trim_start().starts_with("- ")
        && groups[0][0].is_constant()
        && groups.first() == groups.last()
    {
        let message = "is this dash a bullet or a minus sign? Write a minus with no space after it";
        return Err(Place {
            line,
            offset: text.len() - text.trim_start().len(),
        }
        .fault(message));
    }
    Ok(claim)
}

/// Gives `None` for a line that is blank or a comment.
pub fn format_line(line: usize, text: &str) -> Result<Option<FormatLine>, NotationError> {
    check_limits(line, text)?;
    notation::format_line(text, line).map_err(|error| {
        let mut fault = unexpected(line, text, &error);
        if text.contains("][") {
            fault.message += "; write a grid as `n lines: a[m]`";
        } else if text.contains(['…', '⋮']) || text.contains("...") {
            fault.message += "; write a list as `a[n]`, and rows as `n lines: u v`";
        }
        fault
    })
}

fn check_limits(line: usize, text: &str) -> Result<(), NotationError> {
    let place = Place { line, offset: 0 };
    if text.chars().count() > LONGEST_LINE {
        Err(place.fault(format!("a line may have at most {LONGEST_LINE} characters")))
    } else if text.chars().filter(|mark| MARKS.contains(*mark)).count() > MOST_MARKS {
        Err(place.fault(format!(
            "a line may have at most {MOST_MARKS} operators and brackets"
        )))
    } else {
        Ok(())
    }
}

fn unexpected(line: usize, text: &str, error: &ParseError<LineCol>) -> NotationError {
    let offset = error.location.offset;
    let mut wanted: Vec<String> = error
        .expected
        .tokens()
        .map(|token| token.replace('"', "`"))
        .collect();
    wanted.sort_by_key(|token| token.starts_with('`'));
    let found = match text[offset..].split_whitespace().next() {
        Some(word) => format!("found {:?}", clip(word, 20)),
        None => "the line ends".into(),
    };
    let wanted = match wanted.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
        None => "something else".into(),
    };
    Place { line, offset }.fault(format!("expected {wanted}, but {found}"))
}

fn digits_of(written: &str) -> String {
    written.chars().filter(char::is_ascii_digit).collect()
}

/// A number such as `2.5e5` is whole, and must not lose digits by passing through a float.
fn number(whole: &str, fraction: &str, exponent: i32) -> Option<TermKind> {
    let fraction = fraction.trim_end_matches('0');
    let digits = digits_of(whole) + fraction;
    let scale = exponent.checked_sub(fraction.len() as i32)?;
    match u32::try_from(scale) {
        Ok(scale) => Some(TermKind::Integer(
            digits
                .parse::<i128>()
                .ok()?
                .checked_mul(10i128.checked_pow(scale)?)?,
        )),
        Err(_) => Some(TermKind::Real(format!("{digits}e{scale}").parse().ok()?)),
    }
}

fn translate(written: &str, from: &str, to: &str) -> String {
    let position = |mark| from.chars().position(|own| own == mark);
    written
        .chars()
        .filter_map(|mark| to.chars().nth(position(mark)?))
        .collect()
}

fn fold(first: Term, rest: Vec<(Operator, Term)>) -> Term {
    rest.into_iter().fold(first, |left, (operator, right)| {
        Term::binary(operator, left, right)
    })
}

peg::parser! {
    grammar notation(line: usize) for str {
        pub rule constraint() -> Option<Claim>
            = _ bullet()? _ claim:(precondition() / qualified())? _ quiet!{['.' | ';' | ',' | '。']}? _ end() { claim }

        pub rule format_line() -> Option<FormatLine> = _ layout:layout()? _ end() { layout }

        // What statements put around their formulas counts as space.
        rule _ = quiet!{(
            [c if c.is_whitespace()] / ['$' | '`' | '\u{200b}' | '\u{feff}'] / "<code>" / "</code>"
            / "\\" ([',' | ';' | '!' | ' ' | '(' | ')'] / "qquad" / "quad" / "left" / "right" / "displaystyle")
        )*}
        rule end() = quiet!{("#" [_]*)? ![_]} / expected!("the end of the line")
        rule bullet() = quiet!{['-' | '*' | '+'] [c if c.is_whitespace()] / ['•' | '◦' | '▪' | '●' | '·']}
        rule place() -> Place = offset:position!() { Place { line, offset } }
        rule term(kind: rule<TermKind>) -> Term = place:place() kind:kind() { Term { place, kind } }
        rule comma() = quiet!{_ [',' | '，'] _}
        rule name() -> String = quiet!{
            name:$(['a'..='z' | 'A'..='Z' | '_'] (letter() / ("\\_" / "_") &(letter() / "_"))*) { name.replace('\\', "") }
        }
        rule letter() = ['a'..='z' | 'A'..='Z' | '0'..='9']
        rule keyword(wanted: &'static str) = quiet!{
            name:name() {? if name.eq_ignore_ascii_case(wanted) { Ok(()) } else { Err("") } }
        }
        rule placed_name() -> (Place, String) = place:place() name:name() { (place, name) }

        rule precondition() -> Claim = keyword("before") _ methods:(placed_name() ++ comma()) _ quiet!{":"} _ claim:any() {
            Claim::Before(methods, claim.into())
        }
        rule qualified() -> Claim = claim:any() indexes:(_ indexes:qualifier() { indexes })? {
            match indexes {
                Some(indexes) => Claim::Where(claim.into(), indexes.into()),
                None => claim,
            }
        }
        rule qualifier() -> Claim
            = quiet!{"("} _ indexes:any() _ ")" { indexes }
            / (keyword("for") (_ (keyword("all") / keyword("each") / keyword("every")))? / keyword("if")) _ indexes:any() { indexes }
        rule any() -> Claim = claims:(all() ++ (_ keyword("or") _)) { one_or(Claim::Any, claims) }
        rule all() -> Claim = claims:(claim() ++ (_ (keyword("and") / quiet!{";" &(_ [_])}) _)) { one_or(Claim::All, claims) }
        rule claim() -> Claim
            = first:terms() _ within() _ ends:quiet!{range()} {
                Claim::Chain(vec![vec![ends.0], first, vec![ends.1]], vec![Sign::AtMost; 2])
            }
            / first:terms() _ rest:predicate() {
                match rest {
                    Ok(property) => Claim::About(first, property),
                    Err(links) => {
                        let (signs, rest): (Vec<Sign>, Vec<Vec<Term>>) = links.into_iter().unzip();
                        Claim::Chain([vec![first], rest].concat(), signs)
                    }
                }
            }
            / quiet!{"("} _ claim:any() _ ")" { claim }
        rule terms() -> Vec<Term> = sum() ++ comma()
        rule predicate() -> Result<Property, Vec<(Sign, Vec<Term>)>>
            = links:((sign:sign() _ terms:terms() { (sign, terms) }) ++ _) { Err(links) }
            / not_within() _ list:any_item() { Err(vec![(Sign::Unequal, vec![list])]) }
            / not_within() _ row:term(<quiet!{"("} _ parts:(any_item() ++ comma()) _ ")" { TermKind::Tuple(parts) }>) {
                Err(vec![(Sign::Unequal, vec![row])])
            }
            / property:property() { Ok(property) }
        // Its index is its own, so that a row is compared with every row, and not only with itself.
        rule any_item() -> Term = place:place() list:name() {
            let item = Term { place, kind: TermKind::Name("_item".into(), Vec::new()) };
            Term { place, kind: TermKind::Name(list, vec![item]) }
        }
        rule sign() -> Sign = quiet!{
            ("<=" / "≤" / "≦" / "⩽" / "\\leqslant" / "\\leqq" / "\\leq" / "\\le" / "&lt;=") { Sign::AtMost }
            / (">=" / "≥" / "≧" / "⩾" / "\\geqslant" / "\\geqq" / "\\geq" / "\\ge" / "&gt;=") { Sign::AtLeast }
            / ("!=" / "≠" / "\\neq" / "\\ne" / "\\not=") { Sign::Unequal }
            / ("==" / "=") { Sign::Equal }
            / ("<" / "\\lt" / "&lt;") { Sign::Less }
            / (">" / "\\gt" / "&gt;") { Sign::Greater }
        } / expected!("a comparison")
        rule property() -> Property
            = within() _ members:set() { Property::InSet(members) }
            / within() _ alphabet:term(<text:text() { TermKind::Text(text) } / quiet!{"?"} { TermKind::Blank }>) {
                Property::InAlphabet(alphabet)
            }
            / within() _ list:quiet!{list:(named() / &"(" row:atom() { row }) !"-" { list }} { Property::Among(list) }
            / not_within() _ members:set() { Property::NotInSet(members) }
            / keyword("matches") _ "/" place:place() pattern:$(quiet!{("\\" [_] / "[" ("\\" [_] / [^']'])* "]" / [^'/'])*}) "/" {
                Property::Matches(place, pattern.into())
            }
            / (keyword("is") / keyword("are")) _ shapes:(shape() ++ (comma() keyword("and")? _ / _ keyword("and") _ &(shape() _ end()))) {
                Property::Is(shapes)
            }
            / keyword("has") _ (keyword("at") _ keyword("most") _)? count:$(digit()*<1,2>) _
              (keyword("decimals") / keyword("decimal") / expected!("`decimals`")) {? count.parse().map(Property::Decimals).or(Err("a number")) }
            / keyword("exists") { Property::Exists }
            / expected!("`in`, `is`, `matches`")
        rule within() = keyword("in") / quiet!{"∈" / "\\in"}
        rule not_within() = keyword("not") _ within() / quiet!{"∉" / "\\notin"}
        // The ends of `{1, ..., n}` or of `{1, 2, ..., n}`.
        rule range() -> (Term, Term) = members:set() {?
            let kinds = Vec::from_iter(members.iter().map(|member| &member.kind));
            match kinds[..] {
                [_, TermKind::Dots, _] => {}
                [TermKind::Integer(first), TermKind::Integer(second), TermKind::Dots, _] if second.abs_diff(*first) == 1 && first < second => {}
                _ => return Err(""),
            }
            Ok((members[0].clone(), members[members.len() - 1].clone()))
        }
        rule shape() -> (Place, String)
            = (keyword("a") _ / keyword("an") _)? place:place() word:quiet!{$(['a'..='z' | 'A'..='Z' | '-']+)} { (place, word.to_lowercase()) }
            / expected!("a shape such as distinct")
        rule set() -> Vec<Term>
            = (quiet!{"{" / "\\{" / "\\lbrace"} / expected!("a set in { }")) _ members:items() _ (quiet!{"\\}" / "\\rbrace"} / "}") { members }

        // Among several items, `1,100` is two numbers, though `1,000` is still one.
        rule items() -> Vec<Term> = item() ++ comma()
        rule item() -> Term = quiet!{first:term(<plain_integer()>) &("," ['1'..='9']) { first }} / sum()

        rule sum() -> Term = first:product() rest:(_ operator:adding() _ term:product() { (operator, term) })* { fold(first, rest) }
        rule adding() -> Operator = quiet!{"+" { Operator::Add } / minus() { Operator::Subtract }}
        rule minus() = quiet!{['-' | '−' | '–']}
        rule product() -> Term = first:signed() rest:(_ operator:multiplying() _ term:signed() { (operator, term) })* { fold(first, rest) }
        rule multiplying() -> Operator = quiet!{
            (['*' | '·' | '⋅' | '×' | '∗'] / "\\cdot" !"s" / "\\times" / "\\*") { Operator::Multiply }
            / "/" "/"? { Operator::Divide }
            / ("%" / "\\%" / "\\bmod" / keyword("mod")) { Operator::Remainder }
        }
        rule signed() -> Term
            = zero:term(<minus() { TermKind::Integer(0) }>) _ term:signed() { Term::binary(Operator::Subtract, zero, term) }
            / base:atom() exponent:exponent()? factor:factor(&base)? {
                let power = fold(base.clone(), Vec::from_iter(exponent.map(|exponent| (Operator::Power, exponent))));
                fold(power, Vec::from_iter(factor.map(|factor| (Operator::Multiply, factor))))
            }
        // A statement writes 2n for twice n.
        rule factor(base: &Term) -> Term
            = quiet!{&['a'..='z' | 'A'..='Z' | '('] {? matches!(base.kind, TermKind::Integer(_)).then_some(()).ok_or("") }} term:signed() { term }
        rule exponent() -> Term
            = quiet!{_ ("^" / "**")} _ exponent:signed() { exponent }
            / quiet!{"<sup>"} exponent:sum() "</sup>" { exponent }
            / term(<quiet!{sign:"⁻"? digits:$([c if SUPERSCRIPTS.contains(c)]+) {?
                let exponent: i128 = translate(digits, SUPERSCRIPTS, "0123456789").parse().or(Err(""))?;
                Ok(TermKind::Integer(if sign.is_some() { -exponent } else { exponent }))
            }}>)

        rule atom() -> Term
            = place:place() quiet!{"("} _ terms:(sum() ++ comma()) _ ")" {
                match <[Term; 1]>::try_from(terms) {
                    Ok([only]) => only,
                    Err(terms) => Term { place, kind: TermKind::Tuple(terms) },
                }
            }
            / braced()
            / term(<atom_kind()>)
            / named()
            / expected!("a number or a name")
        rule braced() -> Term = quiet!{"{"} _ term:sum() _ "}" { term }
        rule atom_kind() -> TermKind
            = number()
            / quiet!{text:text() { TermKind::Text(text) }}
            / quiet!{"?" { TermKind::Blank } / ("..." / "…" / "⋯" / "\\" ['l' | 'c']? "dots") { TermKind::Dots }}
            / quiet!{"["} _ terms:items() _ "]" { TermKind::Tuple(terms) }
            / quiet!{"\\" ['d' | 't']? "frac"} _ above:braced() _ below:braced() { TermKind::Call("frac".into(), vec![above, below]) }
            / quiet!{"\\lfloor" / "⌊"} _ inner:sum() _ ("\\rfloor" / "⌋") { TermKind::Call("floor".into(), vec![inner]) }
            / quiet!{"\\lceil" / "⌈"} _ inner:sum() _ ("\\rceil" / "⌉") { TermKind::Call("ceil".into(), vec![inner]) }
            / bar() _ inner:sum() _ (bar() / expected!("`|`")) { TermKind::Bars(inner.into()) }
            / quiet!{("\\sum" / "∑" / "Σ") (("\\_" / "_" / "^") ("{" [^'}']* "}" / [_]))*} _ term:product() { TermKind::Call("sum".into(), vec![term]) }
        rule bar() = quiet!{['|' | '∣'] / "\\" ("lvert" / "rvert" / "vert" / "|")}
        rule named() -> Term
            = place:place() quiet!{("\\" &("min" / "max" / "gcd"))?} name:dotted_name() kind:after_name(name) value:$(value())? length:$(length())? {
                let kind = match (kind, value) {
                    (TermKind::Name(name, indexes), Some(_)) => TermKind::Name(name + ".val", indexes),
                    (kind, _) => kind,
                };
                let term = Term { place, kind };
                match length {
                    Some(_) => Term { place, kind: TermKind::Call("len".into(), vec![term]) },
                    None => term,
                }
            }
        // A dot leads to a method's parameter, or to the values or the height of a structure.
        rule dotted_name() -> String = first:name() rest:quiet!{!length() "." name:name() { name }}* {
            [vec![first], rest].concat().join(".")
        }
        rule value() = quiet!{"." keyword("val")}
        rule after_name(name: String) -> TermKind
            = quiet!{"("} _ arguments:items() _ ")" { TermKind::Call(name.clone(), arguments) }
            / indexes:indexes()* { TermKind::Name(name.clone(), indexes.concat()) }
        rule indexes() -> Vec<Term>
            = quiet!{"["} _ indexes:items() _ "]" { indexes }
            / quiet!{"\\"? "_{"} _ indexes:items() _ "}" { indexes }
            / index:term(<quiet!{marks:$([c if SUBSCRIPTS[0].contains(c)]+) {
                let index = translate(marks, SUBSCRIPTS[0], SUBSCRIPTS[1]);
                index.parse().map_or_else(|_| TermKind::Name(index.clone(), Vec::new()), TermKind::Integer)
            }}>) { vec![index] }
        rule length() = quiet!{"." (keyword("length") / keyword("len") / keyword("size")) "()"?}

        rule digit() = quiet!{['0'..='9']}
        rule plain_integer() -> TermKind = digits:$(digit()+) {? number(digits, "", 0).ok_or("") }
        rule number() -> TermKind
            = whole:$(whole()) fraction:quiet!{"." digits:$(digit()+) { digits }}?
              exponent:quiet!{['e' | 'E'] exponent:$(['+' | '-']? digit()+) { exponent }}? {?
                let exponent = exponent.map_or(Some(0), |exponent| exponent.parse().ok());
                exponent.and_then(|exponent| number(whole, fraction.unwrap_or(""), exponent)).ok_or("a number of at most 38 digits")
            }
        rule whole() = quiet!{
            digit()*<1,3> (("," / "{,}" / "\\," / [' ' | '\u{a0}' | '\u{2009}' | '\u{202f}']) digit()*<3> !digit())+
            / digit() (digit() / ['_' | '\''] &digit())*
        }
        rule text() -> String
            = quiet!{"\"" letters:(("\\" letter:['"' | '\\'] { letter }) / [^'"'])* "\"" { letters.into_iter().collect() }}
            / quiet!{"'" text:$([^'\'']*) "'" { text.into() }}
            / quiet!{['“' | '‘'] text:$([^'”' | '’']*) [_] { text.into() }}
            / expected!("a text between quotes")

        rule layout() -> FormatLine
            = name:placed_name() _ (keyword("tests") / keyword("test")) _ ":" _ inline:layout()? {
                FormatLine::Tests { name, inline: inline.map(Box::new) }
            }
            / name:(name:placed_name() _ quiet!{"="} _ { name })? count:quiet!{count:sum() _ (keyword("lines") / keyword("line")) { count }}
              _ ":" _ inline:layout()? {
                FormatLine::Group { name, count, inline: inline.map(Box::new) }
            }
            / rows:((quiet!{"|"} _ words:words() { words }) ++ _) { FormatLine::Alternatives(rows) }
            / words:words() { FormatLine::Words(words) }
        // A count that lacks its colon must not pass for two fields.
        rule words() -> Vec<Word> = word() ++ (_ !(keyword("lines") / keyword("tests")))
        rule word() -> Word
            = place:place() number:quiet!{$("-"? digit()+)} !letter() {?
                number.parse().map(|number| Word::Literal(place, Value::Int(number))).or(Err("a 64-bit number"))
            }
            / place:place() text:quiet!{text()} { Word::Literal(place, Value::Str(text.into())) }
            / place:place() name:name() before:kind()? extent:extent()? after:kind()? {
                Word::Field { place, name, kind: before.or(after), extent }
            }
            / expected!("a field's name")
        rule kind() -> (Place, String) = quiet!{_ ":"} _ kind:(placed_name() / expected!("string, char or float")) { kind }
        rule extent() -> (Option<Term>, Term)
            = quiet!{"["} _ first:sum() last:(_ quiet!{".."} _ last:sum() { last })? _ "]" {
                match last {
                    Some(last) => (Some(first), last),
                    None => (None, first),
                }
            }
    }
}
