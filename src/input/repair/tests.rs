use super::chooser::{Chooser, LeastChange};
use super::{repair, sizes};
use crate::input::check::conform::{check_test, instance};
use crate::input::examples::{GALLERY, described, schema, schema_of, stress};
use crate::input::parse::signature_text::{parse_constructor, parse_signature};
use crate::input::parse::subject::{Declaration, Subject};
use crate::input::parse::{Described, describe};
use crate::input::schema::algebra::interval::Interval;
use crate::input::schema::definition::Schema;
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;

/// A chooser that takes the top of each range, and whose new values are given as JSON.
struct Adding(Vec<&'static str>);

impl Chooser for Adding {
    fn number(&mut self, _: usize, range: Interval, _: i128) -> i128 {
        range.high
    }

    fn index(&mut self, _: usize) -> usize {
        0
    }

    fn fresh(&mut self, ty: &Type) -> Option<Value> {
        Value::from_json(&serde_json::from_str(self.0.pop()?).ok()?, ty)
    }

    fn may_add(&self) -> bool {
        true
    }
}

/// Repairs a test whose values are given as JSON, checks it, and gives its values the same way.
#[track_caller]
fn repaired(schema: &Schema, values: &str, chooser: &mut dyn Chooser) -> String {
    let values: Vec<serde_json::Value> = serde_json::from_str(values).unwrap();
    let typed = values.iter().zip(&schema.params);
    let args = typed.map(|(json, param)| Value::from_json(json, &param.ty).unwrap());
    let mut test = instance(schema, args.collect(), &[]);
    repair(schema, &mut test, chooser);
    let values = Value::List(test.args.clone()).to_string();
    check_test(schema, &test).unwrap_or_else(|why| panic!("{values}: {why}"));
    values
}

#[track_caller]
fn assert_least_changes(cases: &[(&str, &str, &str)]) {
    for (text, broken, mended) in cases {
        assert_eq!(
            repaired(&schema(text), broken, &mut LeastChange),
            *mended,
            "{text}"
        );
    }
}

#[test]
fn values_are_cut_to_their_types() {
    assert_least_changes(&[
        (
            "n a[n]\n--\n1 <= a[i] <= n <= 9",
            "[2,[0,7,1]]",
            "[2,[1,2]]",
        ),
        (
            "s:string\n--\nlen(s) <= 3\ns is sorted",
            r#"["dcba"]"#,
            r#"["bcd"]"#,
        ),
        ("n p[n]\n--\np is permutation", "[3,[3,1,3]]", "[2,[2,1]]"),
        ("s:string\n--\ns is brackets", r#"[")((("]"#, r#"["(())"]"#),
    ]);
}

#[test]
fn a_repeat_is_deleted_with_the_items_beside_it() {
    assert_least_changes(&[
        (
            "n a[n] b[n]\n--\na is distinct",
            "[3,[5,5,6],[1,2,3]]",
            "[2,[5,6],[1,3]]",
        ),
        ("s:string\n--\ns is distinct", r#"["abac"]"#, r#"["abc"]"#),
        (
            "m\ne = m lines: u v\n--\n1 <= u, v <= 3\ne is simple",
            "[4,[[1,2],[2,1],[3,3],[2,3]]]",
            "[2,[[1,2],[2,3]]]",
        ),
    ]);
}

#[test]
fn a_rule_is_met_by_the_nearest_values() {
    assert_least_changes(&[
        ("l r\n--\n1 <= l <= r <= 9", "[7,3]", "[3,7]"),
        ("a b\n--\n1 <= a, b <= 9\na + b <= 10", "[4,9]", "[4,6]"),
        (
            "n p[2..n]\n--\n2 <= n <= 9\n1 <= p[i] < i",
            "[4,[3,3,3]]",
            "[4,[1,2,3]]",
        ),
        (
            "n a[n]\n--\n0 <= a[i] <= 9\nsum(a) <= 6",
            "[2,[8,4]]",
            "[2,[3,3]]",
        ),
        ("n a[n] x\n--\nx in a", "[2,[7,8],9]", "[2,[7,8],7]"),
        (
            "n\nn lines: l r\n--\n1 <= l <= r <= 9\nr[i-1] < l[i]",
            "[2,[[3,6],[1,3]]]",
            "[2,[[1,3],[4,6]]]",
        ),
    ]);
}

#[test]
fn sizes_fall_until_their_rules_hold() {
    assert_least_changes(&[
        (
            "n a[n]\n--\n1 <= n <= 9\nn is even",
            "[3,[1,2,3]]",
            "[2,[1,2]]",
        ),
        (
            "n m a[n] b[m]\n--\n1 <= n, m <= 9\nn * m <= 4",
            "[2,3,[1,2],[3,4,5]]",
            "[2,2,[1,2],[3,4]]",
        ),
    ]);
}

#[test]
fn a_chooser_that_may_add_keeps_the_sizes_and_has_its_say() {
    let pair = schema("a b\n--\n1 <= a, b <= 9\na + 2 <= b");
    assert_eq!(repaired(&pair, "[4,1]", &mut Adding(Vec::new())), "[4,9]");
    let distinct = schema("n a[n]\n--\n1 <= a[i] <= 9\na is distinct\na[i] != 3");
    assert_eq!(
        repaired(&distinct, "[2,[2,3]]", &mut Adding(vec!["8"])),
        "[2,[2,8]]"
    );
}

#[test]
fn an_illegal_call_is_deleted_or_drawn_again() {
    let stack = Declaration {
        entry: parse_constructor("Stack").unwrap(),
        methods: ["push(x: int) -> void", "pop() -> int"]
            .map(|text| parse_signature(text).unwrap())
            .into(),
        judged: None,
    };
    let rule = ["before pop: count(push) > count(pop)"];
    let Ok(Described::Complete(interface)) = describe(Subject::Function(stack.into()), &rule)
    else {
        panic!("the description is refused");
    };
    let stack = schema_of(&interface);
    let calls = r#"[[["push",1],["pop"],["pop"]]]"#;
    assert_eq!(
        repaired(stack, calls, &mut LeastChange),
        r#"[[["push",1],["pop"]]]"#
    );
    assert_eq!(
        repaired(stack, calls, &mut Adding(vec![r#"["push",2]"#])),
        r#"[[["push",1],["pop"],["push",2]]]"#
    );
}

#[test]
fn a_valid_test_is_left_as_it_is() {
    for text in GALLERY {
        let interface = described(text);
        for test in stress(&interface, 30).flat_map(|input| input.tests) {
            let mut again = test.clone();
            repair(schema_of(&interface), &mut again, &mut LeastChange);
            assert_eq!(again, test, "{text}");
        }
    }
}

#[test]
fn sizes_move_as_little_as_gives_the_types_room() {
    let graph = schema("n m\ne = m lines: u v\n--\n1 <= n, m <= 99\n1 <= u, v <= n\ne is simple");
    for (steady, met) in [(0, [4, 6]), (1, [5, 10])] {
        let mut wish = [4, 10];
        assert!(sizes::meet(&graph, &mut wish, &graph.extents(), Some(steady)).is_ok());
        assert_eq!(wish, met);
    }
}
