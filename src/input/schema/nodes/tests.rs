use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::rows::{place_in, row, value_in};
use super::structure::{Structure, TreeShape};
use super::{shape, written};
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;

fn data(structure: Structure, json: &str) -> Result<Value, String> {
    let json = serde_json::from_str(json).unwrap();
    let value = Value::from_json(&json, &structure.written_type()).unwrap();
    written::to_data(&structure.data_type(), value)
}

#[test]
fn what_is_written_reads_back_the_same() {
    for (structure, json) in [
        (Structure::BinaryTree, "[]"),
        (Structure::BinaryTree, "[1,null,2,3]"),
        (
            Structure::BinaryTree,
            "[5,4,8,11,null,13,4,7,2,null,null,null,1]",
        ),
        (Structure::NaryTree, "[1,null,3,2,4,null,5,6]"),
        (
            Structure::NaryTree,
            "[1,null,2,3,null,null,6,7,null,null,8]",
        ),
        (Structure::RandomList, "[[7,null],[13,0],[11,2]]"),
        (Structure::Graph, "[[]]"),
        (Structure::Graph, "[[4,2],[1,3],[2,4],[1,3]]"),
    ] {
        let ty = structure.data_type();
        let data = data(structure, json).unwrap();
        assert_eq!(shape::fault(&ty, data.items()), None, "{json}");
        assert_eq!(written::from_data(&ty, &data).to_string(), json);
    }
}

#[test]
fn a_search_tree_is_a_sorted_list_of_rows() {
    let data = data(Structure::BinaryTree, "[4,2,6,1,3,null,7]").unwrap();
    let rows = data
        .items()
        .iter()
        .map(|row| (value_in(row), place_in(row)));
    let wanted = [(1, 2), (2, 1), (3, 2), (4, 0), (6, 1), (7, 2)];
    assert_eq!(rows.collect::<Vec<_>>(), wanted);
}

#[test]
fn a_value_with_no_parent_is_refused() {
    for json in ["[null,1]", "[1,null,null,2]"] {
        let error = data(Structure::BinaryTree, json).unwrap_err();
        assert!(error.contains("has no parent"), "{error}");
    }
    assert!(data(Structure::NaryTree, "[1,2]").is_err());
}

#[test]
fn graphs_that_leetcode_never_gives_are_named() {
    for (json, words) in [
        ("[[2],[]]", "none back"),
        ("[[1]]", "no other node"),
        ("[[],[]]", "not connected"),
    ] {
        let data = data(Structure::Graph, json).unwrap();
        let fault = shape::fault(&Structure::Graph.data_type(), data.items());
        assert!(fault.is_some_and(|fault| fault.contains(words)), "{json}");
    }
}

#[test]
fn a_complete_tree_is_written_with_no_nulls() {
    for count in 0..40 {
        let rows = shape::complete_depths(count).into_iter();
        let rows = Value::List(rows.map(|depth| row(7, Value::Int(depth))).collect());
        let tree = written::from_data(&Structure::BinaryTree.data_type(), &rows).into_owned();
        assert_eq!(tree.items(), vec![Value::Int(7); count]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_rows_settle_into_a_structure_that_survives_being_written(
        places in prop::collection::vec(-3i64..12, 0..15),
        which in 0..Structure::ALL.len(),
        is_full in any::<bool>(),
    ) {
        let structure = Structure::ALL[which];
        let is_full = is_full && structure == Structure::BinaryTree && places.len() % 2 == 1;
        let tree = TreeShape { is_full, most_height: Some(5), ..TreeShape::default() };
        let ty = Type { tree, ..structure.data_type() };
        let make = |(value, place): (i64, i64)| match structure {
            Structure::LinkedList => Value::Int(value),
            Structure::Graph => row(value, Value::List(vec![Value::Int(place); 2])),
            _ => row(value, Value::Int(place)),
        };
        let mut rows: Vec<Value> = (0..).zip(places).map(make).collect();
        shape::settle(&ty, &mut rows);
        prop_assert_eq!(shape::fault(&ty, &rows), None);
        let rows = Value::List(rows);
        let list = written::from_data(&ty, &rows).into_owned();
        prop_assert_eq!(written::to_data(&ty, list), Ok(rows));
    }
}
