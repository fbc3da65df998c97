//! Reads typed values: from YAML, from a file with an item a line, and from a generator's JSON.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use crate::input::check::conform;
use crate::input::schema::nodes::written;
use crate::input::schema::shown::shown_sizes;
use crate::input::{
    Handover, Instance, Interface, Kind, Schema, Size, Structure, Type, Value, Violation,
};
use crate::text::{self, MIB, suggest};
use crate::workspace::yaml::At;

const LARGEST_LIST_FILE: u64 = 64 * MIB;
const MOST_LIST_ITEMS: usize = 16_000_000;

/// One test as it is written, before its files are read.
#[derive(Clone)]
pub struct WrittenTest {
    sizes: Vec<Option<i64>>,
    args: Vec<WrittenArg>,
}

#[derive(Clone)]
enum WrittenArg {
    Value(Value),
    File {
        path: PathBuf,
        filter: bool,
    },
    /// A parameter that is left out, since another's length shows this size.
    Length(usize),
}

/// Why a written test is not a valid one.
pub enum Unfit {
    /// A violation whose path leads into the YAML.
    Inline(Violation),
    /// An error that names its own file and line.
    Elsewhere(anyhow::Error),
}

/// Reads a value of the input, and gives its data.
pub fn read_data(at: &At, ty: &Type) -> Result<Value> {
    if !ty.has_nodes() {
        return read_value(at, ty);
    }
    if ty.handover.whole().is_some()
        && at
            .scalar()
            .is_some_and(|text| text.trim().parse::<i64>().is_ok())
    {
        return Err(at.error(
            "expected a list; to give a node by its value, add a constraint such as `p in root`",
        ));
    }
    written::to_data(ty, read_value(at, &ty.written())?).map_err(|why| at.error(why))
}

/// Reads a value as it is written.
pub fn read_value(at: &At, ty: &Type) -> Result<Value> {
    if ty.is_nullable
        && let Some(Value::Null) = Value::from_text(
            at.scalar().unwrap_or(if at.is_empty() { "~" } else { "" }),
            ty,
        )
    {
        return Ok(Value::Null);
    }
    if *ty == Type::nothing() {
        return Err(at.unwanted("null, since this call returns nothing"));
    }
    if let Kind::Choice(rows) = &ty.kind {
        let words: Vec<Option<&str>> = at
            .items("a row, in [ ]")?
            .map(|item| item.scalar())
            .collect();
        let row = rows.iter().find(|row| may_be_row(row, &words));
        return read_value(
            at,
            row.ok_or_else(|| at.error(format!("expected a row that is {ty}")))?,
        );
    }
    if let Kind::List(_) | Kind::Tuple(_) = ty.kind {
        let items = at.items("a list, in [ ]")?;
        if matches!(&ty.kind, Kind::Tuple(fields) if fields.len() != items.len()) {
            return Err(at.error(format!(
                "this has {}, but its type is {ty}",
                text::counted(items.len(), "item")
            )));
        }
        let items = items
            .enumerate()
            .map(|(position, item)| read_value(&item, ty.item(position).unwrap_or(ty)));
        return items.collect::<Result<_>>().map(Value::List);
    }
    if ty.kind == Kind::String {
        at.check_not_cut()?;
    }
    Value::from_text(at.text(wanted(ty))?, ty).ok_or_else(|| at.unwanted(wanted(ty)))
}

/// Whether the words are as many as the alternative's fields, and each can be read as its own.
fn may_be_row(row: &Type, words: &[Option<&str>]) -> bool {
    let may_be = |(field, word): (&Type, &Option<&str>)| match word
        .map(|word| Value::from_text(word, field))
    {
        Some(value) => {
            value.is_some_and(|value| field.literal().is_none_or(|literal| *literal == value))
        }
        None => !field.parts().is_empty(),
    };
    row.parts().len() == words.len() && row.parts().iter().zip(words).all(may_be)
}

fn wanted(ty: &Type) -> &'static str {
    match ty.kind {
        Kind::Int | Kind::Long => "a whole number",
        Kind::Float => "a number",
        Kind::Bool => "true or false",
        Kind::Char => "one character",
        Kind::String => "a string (an empty one is \"\")",
        Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => {
            "a row of values with spaces between them"
        }
    }
}

/// A design problem's `calls` names both its list and that list's length, and a case gives the list.
fn may_be_given(schema: &Schema, size: &Size) -> bool {
    size.formula.is_none() && schema.param_named(&size.name).is_none()
}

fn field_names(schema: &Schema) -> Vec<&str> {
    let sizes = schema
        .sizes
        .iter()
        .filter(|size| may_be_given(schema, size))
        .map(|size| size.name.as_str());
    schema
        .params
        .iter()
        .map(|param| param.name.as_str())
        .chain(sizes)
        .collect()
}

/// A hidden size must be given where it changes the input's meaning, not just what is allowed.
fn must_be_given(interface: &Interface, schema: &Schema, size: usize) -> bool {
    let has_graph = schema
        .params
        .iter()
        .any(|param| param.ty.any(&|ty| !ty.graph.is_empty()));
    let changes_meaning = match interface {
        Interface::Stdio(_) => true,
        Interface::Function(..) => has_graph,
    };
    schema.is_hidden(size) && changes_meaning
}

impl WrittenTest {
    pub fn read(at: &At, interface: &Interface, schema: &Schema) -> Result<WrittenTest> {
        let names = field_names(schema);
        let has_list = schema
            .params
            .iter()
            .any(|param| param.ty.handover == Handover::Nodes(Structure::LinkedList));
        if let Some((_, at)) = at
            .entries()
            .iter()
            .find(|(key, _)| *key == "pos" && has_list && !names.contains(key))
        {
            return Err(at.error(
                "to give the list a cycle, add a constraint such as `-1 <= pos < head.size`",
            ));
        }
        let fields = at.fields(&format!("a map with {}", names.join(", ")), Some(&names))?;
        let mut test = WrittenTest {
            sizes: vec![None; schema.sizes.len()],
            args: Vec::new(),
        };
        for (position, param) in schema.params.iter().enumerate() {
            test.args
                .push(match WrittenArg::left_out(schema, position) {
                    Some(length) if fields.get(&param.name).is_none() => length,
                    _ => WrittenArg::read(fields.require(&param.name)?, &param.ty)?,
                });
        }
        for (position, size) in schema
            .sizes
            .iter()
            .enumerate()
            .filter(|(_, size)| may_be_given(schema, size))
        {
            if must_be_given(interface, schema, position) {
                fields.require(&size.name)?;
            }
            test.sizes[position] = fields
                .read(&size.name, |at| read_value(at, &Type::of(Kind::Long)))?
                .and_then(|size| size.as_int());
        }
        Ok(test)
    }

    /// A test of a function's values, which have been read already.
    pub fn of_values(values: Vec<Value>, schema: &Schema) -> WrittenTest {
        WrittenTest {
            sizes: vec![None; schema.sizes.len()],
            args: values.into_iter().map(WrittenArg::Value).collect(),
        }
    }

    /// The rows of a design problem's calls, unless they are in a file of their own.
    pub fn last_value(&self) -> Option<&Value> {
        match self.args.last()? {
            WrittenArg::Value(value) => Some(value),
            WrittenArg::File { .. } | WrittenArg::Length(_) => None,
        }
    }

    pub fn from_json(
        json: &serde_json::Value,
        interface: &Interface,
        schema: &Schema,
    ) -> Result<WrittenTest> {
        let object = json.as_object().context("it is not a JSON object")?;
        let names = field_names(schema);
        if let Some(key) = object.keys().find(|key| !names.contains(&key.as_str())) {
            bail!("{key:?} is not a part of the input{}", suggest(key, &names));
        }
        let field = |name: &str, ty: &Type| {
            let json = object
                .get(name)
                .with_context(|| format!("{name} is missing"))?;
            let value = Value::from_json(json, &ty.written())
                .with_context(|| format!("{name} is not of type {ty}"))?;
            written::to_data(ty, value).map_err(|why| anyhow!("{name}: {why}"))
        };
        let size = |(position, size): (usize, &Size)| {
            let is_given = object.contains_key(&size.name) && may_be_given(schema, size)
                || must_be_given(interface, schema, position);
            Ok(is_given
                .then(|| field(&size.name, &Type::of(Kind::Long)))
                .transpose()?
                .and_then(|size| size.as_int()))
        };
        Ok(WrittenTest {
            args: schema
                .params
                .iter()
                .enumerate()
                .map(
                    |(position, param)| match WrittenArg::left_out(schema, position) {
                        Some(length) if !object.contains_key(&param.name) => Ok(length),
                        _ => field(&param.name, &param.ty).map(WrittenArg::Value),
                    },
                )
                .collect::<Result<_>>()?,
            sizes: schema
                .sizes
                .iter()
                .enumerate()
                .map(size)
                .collect::<Result<_>>()?,
        })
    }

    /// A test that has been read, with only the sizes that its values do not show.
    pub fn of(test: &Instance, schema: &Schema) -> WrittenTest {
        let sizes =
            (0..schema.sizes.len()).map(|size| schema.is_hidden(size).then_some(test.sizes[size]));
        WrittenTest {
            sizes: sizes.collect(),
            args: (test.args.iter().enumerate())
                .map(|(at, arg)| {
                    WrittenArg::left_out(schema, at)
                        .unwrap_or_else(|| WrittenArg::Value(arg.clone()))
                })
                .collect(),
        }
    }

    /// Replaces a parameter or a size.
    pub fn set(&mut self, name: &str, at: &At, schema: &Schema) -> Result<()> {
        match (schema.param_named(name), schema.size_named(name)) {
            (Some(param), _) => self.args[param] = WrittenArg::read(at, &schema.params[param].ty)?,
            (None, Some(size)) => self.sizes[size] = Some(at.read("a whole number")?),
            (None, None) => bail!(
                "{name} is not a part of the input{}",
                suggest(name, &field_names(schema))
            ),
        }
        Ok(())
    }

    /// The files that hold its lists.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.args.iter().filter_map(|arg| match arg {
            WrittenArg::File { path, .. } => Some(path.as_path()),
            WrittenArg::Value(_) | WrittenArg::Length(_) => None,
        })
    }

    pub fn weight(&self) -> usize {
        self.args
            .iter()
            .map(|arg| {
                if let WrittenArg::Value(value) = arg {
                    value.weight()
                } else {
                    1
                }
            })
            .sum()
    }

    /// Reads the files, and checks the constraints.
    pub fn resolve(self, schema: &Schema) -> Result<Instance, Unfit> {
        let mut files = Vec::new();
        let mut args = Vec::new();
        let mut lengths = Vec::new();
        for (param, arg) in self.args.into_iter().enumerate() {
            args.push(match arg {
                WrittenArg::Value(value) => value,
                WrittenArg::Length(size) => {
                    lengths.push((param, size));
                    Value::Bool(false)
                }
                WrittenArg::File { path, filter } => {
                    files.push(ListFile {
                        param,
                        path,
                        filter,
                        lines: Vec::new(),
                    });
                    Value::Bool(false)
                }
            });
        }
        // What the other values show decides which items a filter keeps.
        let shown = shown_sizes(schema, &args);
        let known: Vec<_> = self
            .sizes
            .iter()
            .zip(shown)
            .map(|(given, shown)| given.or(shown.map(|shown| shown.value)))
            .collect();
        let mut test = Instance {
            sizes: Vec::new(),
            args,
        };
        for file in &mut files {
            file.read_into(&mut test, schema, &known)
                .map_err(Unfit::Elsewhere)?;
        }
        test = conform::instance(schema, test.args, &known);
        for (param, size) in lengths {
            test.args[param] = Value::Int(test.sizes[size]);
        }
        let Err(violation) = conform::check_test(schema, &test) else {
            return Ok(test);
        };
        let in_file = files.iter().find_map(|file| match violation.path[..] {
            [param, item, ..] if param == file.param => Some((&file.path, file.lines[item])),
            _ => None,
        });
        Err(match in_file {
            Some((path, line)) => Unfit::Elsewhere(anyhow!(
                "{}:{line}: {violation}; `filter: true` drops such items",
                text::shown(path)
            )),
            None => Unfit::Inline(violation),
        })
    }
}

impl WrittenArg {
    fn left_out(schema: &Schema, param: usize) -> Option<WrittenArg> {
        let size = schema
            .sizes
            .iter()
            .position(|size| size.param == Some(param))?;
        schema
            .left_out
            .contains(&param)
            .then_some(WrittenArg::Length(size))
    }

    fn read(at: &At, ty: &Type) -> Result<WrittenArg> {
        if !(at.is_map() && matches!(ty.kind, Kind::List(_)))
            || ty.any(&|part| part.node_rows().is_some())
        {
            return read_data(at, ty).map(WrittenArg::Value);
        }
        let fields = at.fields_in_any_case("a list", &["file", "filter"])?;
        Ok(WrittenArg::File {
            path: fields.require("file")?.file()?,
            filter: fields.flag("filter")?,
        })
    }
}

struct ListFile {
    param: usize,
    path: PathBuf,
    filter: bool,
    /// Where each item stands.
    lines: Vec<u32>,
}

impl ListFile {
    fn read_into(
        &mut self,
        test: &mut Instance,
        schema: &Schema,
        known: &[Option<i64>],
    ) -> Result<()> {
        let list = &schema.params[self.param].ty;
        let ty = list.item(0).unwrap_or(list);
        let text = text::read(&self.path, LARGEST_LIST_FILE)?;
        let mut items = Vec::new();
        let mut seen = HashSet::new();
        for (number, line) in (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty())
        {
            let unreadable = |why: String| anyhow!("{}:{number}: {why}", text::shown(&self.path));
            let item = read_line(line, ty).ok_or_else(|| {
                unreadable(format!(
                    "expected {}, but found {:?}",
                    wanted(ty),
                    text::clip(line, 40)
                ))
            })?;
            if self.filter && items.is_empty() {
                test.args[self.param] = Value::List(vec![item.clone()]);
                test.sizes = conform::read_sizes(schema, &test.args, known);
                // Items such as indexes may be bounded by the list's own length, which is not known yet.
                if let Some((size, _)) = list
                    .exact_length()
                    .filter(|(size, _)| known[*size].is_none())
                {
                    test.sizes[size] = schema.extents()[size].1;
                }
            }
            if !self.filter
                || conform::fits(schema, test, ty, &item)
                    && (!list.distinct || seen.insert(item.clone()))
            {
                items.push(item);
                self.lines.push(number);
            }
            if items.len() > MOST_LIST_ITEMS {
                return Err(unreadable(format!(
                    "a list may have at most {MOST_LIST_ITEMS} items"
                )));
            }
        }
        let count = text.lines().filter(|line| !line.trim().is_empty()).count();
        if items.is_empty() && count > 0 {
            bail!(
                "{}: the filter dropped all {}; without `filter: true`, the error says why",
                text::shown(&self.path),
                text::counted(count, "item")
            );
        }
        test.args[self.param] = Value::List(items);
        Ok(())
    }
}

fn read_line(line: &str, ty: &Type) -> Option<Value> {
    match &ty.kind {
        Kind::List(item) if item.kind == Kind::Char => {
            Some(Value::List(line.chars().map(Value::Char).collect()))
        }
        Kind::Choice(rows) => {
            let words: Vec<Option<&str>> = line.split_whitespace().map(Some).collect();
            read_line(line, rows.iter().find(|row| may_be_row(row, &words))?)
        }
        Kind::List(_) | Kind::Tuple(_) => {
            let fields = line
                .split_whitespace()
                .enumerate()
                .map(|(at, word)| Value::from_text(word, ty.item(at)?));
            fields.collect::<Option<_>>().map(Value::List)
        }
        Kind::Int | Kind::Long | Kind::Float | Kind::Bool | Kind::Char | Kind::String => {
            Value::from_text(line, ty)
        }
    }
}
