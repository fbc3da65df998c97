//! Seeded properties: what is written reads back the same, and no text makes a parser panic.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::case::CaseInput;
use super::case_folder;
use super::case_writer::case_text;
use super::found::Formats;
use crate::input::{
    Alphabet, Answer, Input, Instance, Interface, Kind, Param, Schema, Signature, Type, Value,
    parse_signature,
};
use crate::problem::Problem;
use crate::text::{parse_bytes, parse_duration};
use crate::workspace::find::listing::Listing;
use crate::workspace::problem_file;
use crate::workspace::problem_file::typed_spelling::span::parse_span;
use crate::workspace::problem_file::typed_spelling::stdin_template::parse_template;
use crate::workspace::yaml::Yaml;

const PROBLEM: &str = "sizes: { N: 1..9, M: 0..N }
input:
  e: { type: list, length: M, of: { type: tuple, of: [&v { type: int, range: 1..N }, *v] }, graph: [simple] }
  s: { type: string, length: N-1, alphabet: a-c }
stdin: |
  {N} {M}
  {e}
  {s}
tests: { count: 1..3, sum: { N: 9 } }
check: { tolerance: 1e-6 }
expect: { 'a*': [WA, TLE] }
";

fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(400)
    }
}

fn awkward_text() -> impl Strategy<Value = String> {
    let keywords = prop::sample::select(
        &[
            "null", "~", "No", "1e3", ".inf", "-", "? a", "a: b", "# c", "---", "''", "<<",
        ][..],
    );
    prop_oneof![
        any::<String>(),
        "[ \t\r\n\0a#:\\[{\"'\\\\\u{85}\u{a0}\u{2028}\u{feff}\u{ffff}]{0,90}",
        keywords.prop_map(String::from)
    ]
}

fn types() -> impl Strategy<Value = Type> {
    let scalars = prop::sample::select(vec![
        Kind::Int,
        Kind::Long,
        Kind::Float,
        Kind::Bool,
        Kind::Char,
        Kind::String,
    ]);
    scalars
        .prop_map(Type::of)
        .prop_recursive(3, 12, 3, |inner| {
            let list = inner.clone().prop_map(|item| Kind::List(Box::new(item)));
            prop_oneof![
                list,
                prop::collection::vec(inner, 1..4).prop_map(Kind::Tuple)
            ]
            .prop_map(Type::of)
        })
}

fn values(ty: &Type) -> BoxedStrategy<Value> {
    match &ty.kind {
        Kind::Int => any::<i32>()
            .prop_map(|number| Value::Int(number.into()))
            .boxed(),
        Kind::Long => prop_oneof![any::<i64>(), Just(i64::MIN)]
            .prop_map(Value::Int)
            .boxed(),
        Kind::Float => prop_oneof![any::<f64>(), Just(f64::NAN), Just(f64::NEG_INFINITY)]
            .prop_map(Value::Float)
            .boxed(),
        Kind::Bool => any::<bool>().prop_map(Value::Bool).boxed(),
        Kind::Char => any::<char>().prop_map(Value::Char).boxed(),
        Kind::String => awkward_text()
            .prop_map(|text| Value::Str(text.into()))
            .boxed(),
        Kind::List(item) => prop::collection::vec(values(item), 0..6)
            .prop_map(Value::List)
            .boxed(),
        Kind::Choice(rows) => values(&rows[0]),
        Kind::Tuple(fields) => fields
            .iter()
            .map(values)
            .collect::<Vec<_>>()
            .prop_map(Value::List)
            .boxed(),
    }
}

fn read_back(interface: Interface, input: &Input, expected: &Answer) -> (Input, Option<Answer>) {
    let folder = tempfile::tempdir().unwrap();
    let text = case_text(&interface, input, Some(expected)).unwrap();
    std::fs::write(folder.path().join("c.yaml"), &text).unwrap();
    let problem = Problem {
        interface,
        ..Problem::default()
    };
    let cases = case_folder::read(
        Listing::of_folder(folder.path()).unwrap(),
        &mut problem.clone(),
        Formats::All(Default::default()),
    )
    .unwrap_or_else(|error| panic!("{error}\n{text}"))
    .cases;
    let (CaseInput::Ready(input), expected) = cases[0].load(&problem, &[]).unwrap() else {
        panic!("{text}")
    };
    (input, expected)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_value_survives_a_case_file((ty, value) in types().prop_flat_map(|ty| (Just(ty.clone()), values(&ty)))) {
        let schema = Schema { params: vec![Param { name: "null".into(), ty: ty.clone() }], ..Schema::default() };
        let signature = Signature::of_function("f", schema.params.clone(), ty);
        let input = Input::Typed(vec![Instance { sizes: Vec::new(), args: vec![value.clone()] }]);
        let expected = Answer::Value(value);
        let read = read_back(Interface::Function(schema, signature.into()), &input, &expected);
        prop_assert_eq!(read, (input, Some(expected)));
    }

    #[test]
    fn any_text_survives_a_case_file(input in awkward_text(), output in awkward_text(), ending in "\n{0,2}") {
        let input = Input::Text(crate::text::as_stdin(input.into()));
        let expected = Answer::Text((output + &ending).into());
        prop_assert_eq!(read_back(Interface::Stdio(None), &input, &expected), (input, Some(expected)));
    }

    #[test]
    fn a_type_reads_back_from_its_signature(ty in types()) {
        let function = parse_signature(&format!("f(x: {ty}, y: {ty}) -> {ty}")).unwrap();
        prop_assert_eq!((&function.params[1].ty, function.returns.as_ref()), (&ty, Some(&ty)));
    }

    #[test]
    fn a_refused_text_gets_a_reason_and_no_panic(
        text in prop_oneof![awkward_text(), r"([-+.^_e,:(){}\[\]>é0-9N ]|\.\.|int|->|9223372036854775807|GB|:lines){0,12}"],
    ) {
        let schema = Schema { params: vec![Param { name: "N".into(), ty: Type::of(Kind::Int) }], ..Schema::default() };
        let refusals = [
            parse_span(&text, &mut |_| Ok(0)).err().map(|error| error.to_string()),
            parse_signature(&text).err(),
            parse_signature(&format!("f(x: {text}) -> int")).err(),
            parse_template(&text, &schema).err(),
            Alphabet::parse(&text).err(),
            parse_bytes(&text).err().map(|error| error.to_string()),
            parse_duration(&text).err().map(|error| error.to_string()),
        ];
        prop_assert!(refusals.iter().flatten().all(|reason| !reason.is_empty()));
    }

    #[test]
    fn a_damaged_problem_file_is_read_or_refused_with_its_line(
        at in 0..PROBLEM.len(), cut in 0..6usize, put in r"[-\[\]{}:,*&!|#'N0-9. \n]{0,3}",
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("problem.yaml");
        std::fs::write(&path, [&PROBLEM[..at], &put, &PROBLEM[(at + cut).min(PROBLEM.len())..]].concat()).unwrap();
        if let Err(error) = Yaml::read(&path).and_then(|file| problem_file::read(&[&file], &mut Problem::default(), &|_| false)) {
            let message = error.to_string();
            let line = message.split_once("problem.yaml:").map(|(_, rest)| rest);
            prop_assert!(line.is_some_and(|line| line.starts_with(char::is_numeric)), "{}", message);
        }
    }
}
