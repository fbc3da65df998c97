//! Schemas for tests, in a notation that fits on a line.

use super::schema::definition::{Param, Schema, Size, Tests};
use super::schema::instance::Instance;
use super::schema::shapes::alphabet::Alphabet;
use super::schema::shapes::order::Order;
use super::schema::span::Span;
use super::schema::types::{GraphRule, Kind, Type};
use super::schema::value::Value;
use crate::workspace::problem_file::typed_spelling::span::parse_span;

pub const WORD_LADDER: &str = "L = 1..10; N = 0..100000; \
    begin: string length=L alphabet=a-z; end: string length=L alphabet=a-z; \
    words: list length=N distinct of string length=L alphabet=a-z";

pub const WEIGHTED_GRAPH: &str = "N = 1..200000; M = 0..200000; edges: list length=M simple \
    connected of tuple int range=1..N int range=1..N long range=1..1e9 end";

/// One of each way in which sizes and constraints bear on each other. All can be met.
pub const VARIED: &[&str] = &[
    WORD_LADDER,
    WEIGHTED_GRAPH,
    "a: int; b: long; c: float; d: bool; e: char; f: string; g: list of list of string",
    "a: long range=-2^63..9223372036854775807; b: list distinct of int range=-2^31..2^31-1",
    "N = 1..200000; tests 1..10000 N 200000; a: list length=N of int range=-1e9..1e9",
    "N = 2..50; tests 3..5 N 12; a: list length=N sorted of int",
    "R = 1..1000; C = 1..1000; grid: list length=R of string length=C alphabet=.#",
    "N = 1..300; a: list length=N of list length=N of bool",
    "n = 1..100000; n: int; p: list length=n distinct of int range=1..n",
    "N = 1..1000; K = 1..N; K: int; a: list length=N of int; b: list length=K of char",
    "N = 2..1000; a: list length=N of int range=0..9; gaps: list length=N-1 of int range=0..N",
    "N = 1..100000; e: list length=N-1 tree of list length=2 of int range=0..N-1",
    "N = 2..99; e: list tree of tuple int range=1..N-1 int range=2..N end",
    "N = 1..500; M = 0..100000; e: list length=M simple acyclic of list length=2 of int range=1..N",
    "N = 1..99; M = N..N+5; e: list length=M simple connected sorted of list length=2 sorted \
     of int range=1..N",
    "N = 1..99; M = 1..99; e: list length=M distinct acyclic connected of tuple int range=1..N \
     int range=1..N bool end",
    "A = 1..50; B = 1..50; e: list length=1..99 simple of tuple int range=1..A int range=1..B end",
    "e: list length=0..50 simple of tuple int int end",
    "e: list connected of tuple int range=1..3 int range=4..7 end",
    "N = 0..100; Q = 1..100; a: list length=N of long; q: list length=Q of list length=2 sorted \
     of int range=1..N",
    "N = 1..50; a: list length=1..N of string length=0..N sorted alphabet=z0-9a",
    "K = 1..1e9; N = 1..1000; a: list length=N distinct sorted of int range=1..K",
    "s: string length=20..26 distinct; t: list length=30 distinct of char",
    "a: list length=8 distinct of list length=3 of bool; b: list length=4..9 distinct of string",
    "a: list length=6 distinct of string length=2 sorted alphabet=abc",
    "a: list length=11 distinct of float range=0.07..0.17 decimals=2; b: float range=0.5..2",
    "a: list sorted of float range=-1e300..1e300; b: float range=1e-30..1e-20; c: float decimals=0",
    "N = 0..0; a: list length=0..5 of int range=1..N",
];

/// Reads clauses with `;` between them: a size, as `N = 1..9`; the tests and the sums of their
/// sizes, as `tests 1..5 N 20`; or a parameter, as `a: list length=N sorted of int range=0..9`.
/// A tuple's fields close with `end`. A parameter that is named after a size holds it.
pub fn schema(text: &str) -> Schema {
    let mut schema = Schema::default();
    for clause in text.split(';') {
        match clause.split_whitespace().collect::<Vec<_>>().as_slice() {
            [name, "=", range] => schema.sizes.push(Size {
                name: name.to_string(),
                range: span(&schema, range),
                param: None,
                formula: None,
                counts_up_to: None,
            }),
            ["tests", count, sums @ ..] => {
                let (fewest, most) = span(&schema, count).ints(&[]);
                let sum = |pair: &[&str]| {
                    (
                        schema.size_named(pair[0]).unwrap(),
                        pair[1].parse().unwrap(),
                    )
                };
                schema.tests = Some(Tests {
                    name: "tests".into(),
                    count: (fewest as usize, most as usize),
                    sums: sums.chunks(2).map(sum).collect(),
                });
            }
            words => {
                let name = words[0].trim_end_matches(':').to_string();
                let mut ty = read_type(&schema, &mut words[1..].iter().copied().peekable());
                if let Some(size) = schema.size_named(&name) {
                    schema.sizes[size].param = Some(schema.params.len());
                    ty.range = Some(schema.sizes[size].range);
                }
                schema.params.push(Param { name, ty });
            }
        }
    }
    schema
}

/// The text of an arbitrary schema, which often cannot be met. `below(n)` is a number under `n`.
pub fn arbitrary_schema(below: &mut dyn FnMut(usize) -> usize) -> String {
    let n = pick(below, "0..6 1..1000 3 -2..9 0..9223372036854775807");
    let m = pick(below, "0..9 1..N N-1..N+3 N..5 2..100000");
    let tests = ["", "", "tests 1..4 N 9;", "tests 0..3;"][below(4)];
    let held = ["", "N: long;"][below(2)];
    let params: Vec<String> = (0..=below(3))
        .map(|at| format!("p{at}: {}", arbitrary_type(below, 2)))
        .collect();
    format!("N = {n}; M = {m}; {tests} {held} {}", params.join("; "))
}

pub fn weight(input: &[Instance]) -> usize {
    input
        .iter()
        .flat_map(|test| &test.args)
        .map(Value::weight)
        .sum()
}

fn pick(below: &mut dyn FnMut(usize) -> usize, options: &'static str) -> &'static str {
    let options: Vec<&str> = options.split(' ').collect();
    options[below(options.len())]
}

fn arbitrary_type(below: &mut dyn FnMut(usize) -> usize, depth: usize) -> String {
    let range = pick(below, "1..N 0..N-1 M..N -3..3 7 -2^63..9223372036854775807");
    let length = pick(below, "N M N-1 M+1 0..N 2 0..4 1..1e18");
    let order = ["", "", "sorted", "distinct", "sorted distinct"][below(5)];
    let sequence = format!("length={length} {order}");
    match below(if depth == 0 { 6 } else { 11 }) {
        0 => pick(below, "int long float bool char string").into(),
        1 | 2 => format!("{} range={range}", pick(below, "int long")),
        3 => format!("float range={range} decimals={}", pick(below, "0 2 40")),
        4 => format!("char alphabet={}", pick(below, "x ba a-z")),
        5 => format!("string {sequence} alphabet={}", pick(below, "x ba α-ω")),
        6 => {
            let fields = [(); 2].map(|()| arbitrary_type(below, depth - 1));
            format!("tuple {} end", fields.join(" "))
        }
        7 => {
            let rules = [(); 2].map(|()| pick(below, "simple connected tree acyclic"));
            let other = [range, range, "1..M"][below(3)];
            let edge = format!("tuple long range={range} long range={other} end");
            format!("list {sequence} {} of {edge}", rules.join(" "))
        }
        _ => format!("list {sequence} of {}", arbitrary_type(below, depth - 1)),
    }
}

fn span(schema: &Schema, text: &str) -> Span {
    let mut size_named = |name: &str| schema.size_named(name).ok_or(anyhow::anyhow!("no size"));
    parse_span(text, &mut size_named).unwrap()
}

fn read_type<'a>(
    schema: &Schema,
    words: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>,
) -> Type {
    let kind = words.next().unwrap();
    let mut ty = Type::of(Kind::Int);
    while let Some(word) = words.peek() {
        match word.split_once('=').unwrap_or((word, "")) {
            ("range", text) => ty.range = Some(span(schema, text)),
            ("length", text) => ty.length = Some(span(schema, text)),
            ("alphabet", text) => ty.alphabet = Some(Alphabet::parse(text).unwrap()),
            ("decimals", text) => ty.decimals = Some(text.parse().unwrap()),
            ("distinct", _) => ty.distinct = true,
            ("sorted", _) => ty.order = Some(Order::Sorted),
            ("simple", _) => ty.graph.push(GraphRule::Simple),
            ("connected", _) => ty.graph.push(GraphRule::Connected),
            ("tree", _) => ty.graph.push(GraphRule::Tree),
            ("acyclic", _) => ty.graph.push(GraphRule::Acyclic),
            _ => break,
        }
        words.next();
    }
    ty.kind = match kind {
        "int" => Kind::Int,
        "long" => Kind::Long,
        "float" => Kind::Float,
        "bool" => Kind::Bool,
        "char" => Kind::Char,
        "string" => Kind::String,
        "list" => {
            assert_eq!(words.next(), Some("of"));
            Kind::List(Box::new(read_type(schema, words)))
        }
        "tuple" => {
            let mut fields = Vec::new();
            while words.next_if_eq(&"end").is_none() {
                fields.push(read_type(schema, words));
            }
            Kind::Tuple(fields)
        }
        _ => panic!("{kind} is not a type"),
    };
    ty
}
