//! The bounds that keep a brute force to small inputs: `--max`, and `max` under `reference`.

use std::collections::BTreeMap;

use crate::input::{
    Bound, Dimension, Instance, Kind, Quantity, Schema, Span, Type, dimensions, parse_integer,
};
use crate::text::suggest;

/// With no description, this name stands for the size that a generator program is asked for.
pub const GENERATOR_SIZE: &str = "size";

/// The reference gets no input in which a quantity passes its bound, on either side of zero.
#[derive(Clone, Debug, Default)]
pub struct Maxima {
    bounds: Vec<(Quantity, i64)>,
    pub generator_size: Option<u64>,
    /// The bounds on numbers in the input, by name. No table of sizes shows them.
    pub on_values: BTreeMap<String, i64>,
}

/// Something that a bound may be put on.
struct Boundable {
    name: String,
    quantity: Quantity,
    low: i64,
}

impl Maxima {
    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty() && self.generator_size.is_none()
    }

    /// A later bound on the same thing takes the place of an earlier one.
    pub fn set(&mut self, schema: Option<&Schema>, name: &str, most: &str) -> Result<(), String> {
        let name = name.trim();
        let most = parse_integer(most.trim()).filter(|most| *most >= 0);
        let most = most.ok_or(format!("the bound on {name} must be a whole number from 0"))?;
        let Some(schema) = schema else {
            if !name.eq_ignore_ascii_case(GENERATOR_SIZE) {
                return Err(format!(
                    "the input has no description, so nothing says what {name} is; \
                     bound `{GENERATOR_SIZE}`, which is the SIZE that the generator is given"
                ));
            }
            self.generator_size = Some(most as u64);
            return Ok(());
        };
        let subject = find_subject(schema, name)?;
        if most < subject.low {
            let Boundable { name, low, .. } = subject;
            return Err(format!(
                "{name} is at least {low}, so the reference would get no input"
            ));
        }
        if !dimensions(schema)
            .iter()
            .any(|size| size.quantity == subject.quantity)
        {
            self.on_values.insert(subject.name, most);
        }
        self.bounds.retain(|(own, _)| *own != subject.quantity);
        self.bounds.push((subject.quantity, most));
        Ok(())
    }

    pub fn allow(&self, schema: &Schema, tests: &[Instance]) -> bool {
        self.bounds.iter().all(|(quantity, most)| {
            let span = quantity.span_in(schema, tests);
            span.is_none_or(|(low, high)| -most <= low && high <= *most)
        })
    }

    /// A description whose inputs are legal, and nearly all within the bounds. A range that ends
    /// at another size cannot be narrowed, so `allow` still has the last word.
    pub fn narrow(&self, schema: &Schema) -> Schema {
        let mut narrowed = schema.clone();
        for (quantity, most) in &self.bounds {
            match quantity {
                Quantity::Tests => {
                    for tests in narrowed.tests.iter_mut() {
                        tests.count.1 = tests.count.1.min(*most as usize);
                    }
                }
                Quantity::Size(size) => narrow_span(&mut narrowed.sizes[*size].range, *most),
                Quantity::Length(path) => {
                    let length = &mut type_at(&mut narrowed, path).length;
                    narrow_span(length.get_or_insert(Span::between(0, *most)), *most);
                }
                Quantity::Number(path) => {
                    let range = &mut type_at(&mut narrowed, path).range;
                    narrow_span(range.get_or_insert(Span::between(-most, *most)), *most);
                }
            }
        }
        narrowed
    }
}

/// Letter case is forgiven where that leaves one meaning, and a list's name stands for its length.
fn find_subject(schema: &Schema, name: &str) -> Result<Boundable, String> {
    let mut subjects = subjects(schema);
    let mut spellings = vec![
        name.into(),
        format!("len({name})"),
        format!("{name}.length"),
    ];
    let list = schema.params.iter().find(|param| param.name == name);
    if let Some((size, 0)) = list.and_then(|list| list.ty.exact_length()) {
        spellings.push(schema.sizes[size].name.clone());
    }
    let exact = spellings
        .iter()
        .find_map(|spelling| subjects.iter().position(|one| one.name == *spelling));
    let alike = (0..subjects.len()).filter(|at| subjects[*at].name.eq_ignore_ascii_case(name));
    match (exact, &Vec::from_iter(alike)[..]) {
        (Some(at), _) | (None, &[at]) => Ok(subjects.swap_remove(at)),
        (None, _) => {
            let names: Vec<&str> = subjects.iter().map(|one| one.name.as_str()).collect();
            Err(format!(
                "the input has no size or number named {name}{}",
                suggest(name, &names)
            ))
        }
    }
}

fn subjects(schema: &Schema) -> Vec<Boundable> {
    let as_subject = |one: Dimension| Boundable {
        name: one.name,
        quantity: one.quantity,
        low: one.low,
    };
    let mut subjects: Vec<Boundable> = dimensions(schema).into_iter().map(as_subject).collect();
    let lows: Vec<i64> = schema.extents().iter().map(|(low, _)| *low).collect();
    for (at, param) in schema.params.iter().enumerate() {
        let (name, path, ty) = match &param.ty.kind {
            _ if schema.sizes.iter().any(|size| size.param == Some(at)) => continue,
            Kind::List(item) if param.ty.permutation_from.is_none() => {
                (format!("{}[i]", param.name), vec![at, 0], &**item)
            }
            _ => (param.name.clone(), vec![at], &param.ty),
        };
        if matches!(ty.kind, Kind::Int | Kind::Long) && ty.one_of.is_empty() {
            subjects.push(Boundable {
                name,
                quantity: Quantity::Number(path),
                low: ty.int_range(&lows).0,
            });
        }
    }
    subjects
}

fn narrow_span(span: &mut Span, most: i64) {
    if span.high.size().is_none() {
        span.high = Bound::Number(span.high.int(&[]).min(most));
    }
    if span.low.size().is_none() {
        span.low = Bound::Number(span.low.int(&[]).max(-most));
    }
}

fn type_at<'a>(schema: &'a mut Schema, path: &[usize]) -> &'a mut Type {
    let mut ty = &mut schema.params[path[0]].ty;
    for at in &path[1..] {
        ty = match &mut ty.kind {
            Kind::List(item) => item,
            Kind::Tuple(parts) | Kind::Choice(parts) => &mut parts[*at],
            _ => unreachable!("a path leads only through lists and rows"),
        };
    }
    ty
}
