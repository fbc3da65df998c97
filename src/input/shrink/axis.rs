//! The directions along which a test can lose items.

use std::collections::BTreeMap;
use std::ops::Range;

use super::places::{self, ValuePlace};
use super::renumber::is_index;
use crate::input::repair::deletion::{delete, has_length, lower_size};
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::value::Value;

/// An axis is a set of lists that must lose the same positions for the test to stay valid.
pub struct Axis<'a> {
    /// The size that falls with each deletion, if one does.
    pub size: Option<usize>,
    /// Whether some numbers are declared to point along it.
    pub is_indexed: bool,
    /// The lists that lose the same positions.
    pub lists: Vec<ValuePlace<'a>>,
    pub length: usize,
    /// Roughly the weight that deleting all of it would save.
    pub weight: usize,
}

/// Each size; each list of free length; and such lists together where they are equally long,
/// as a validator may require of rows and parallel arrays.
pub fn axes<'a>(schema: &'a Schema, test: &Instance) -> Vec<Axis<'a>> {
    let resizable = places::resizable(schema, test);
    let whole: usize = test.args.iter().map(Value::weight).sum();
    let axis = |lists: Vec<ValuePlace<'a>>| Axis {
        size: None,
        is_indexed: false,
        length: lists
            .iter()
            .map(|list| list.length(test))
            .max()
            .unwrap_or(0),
        weight: lists
            .iter()
            .filter_map(|list| list.get(test))
            .map(|list| list.weight() - 1)
            .sum(),
        lists,
    };
    let mut axes = Vec::new();
    for (size, &value) in test.sizes.iter().enumerate() {
        let lists = resizable.iter().filter(|list| has_length(list.ty, size));
        let mut along = axis(lists.cloned().collect());
        along.size = Some(size);
        along.is_indexed = schema
            .params
            .iter()
            .any(|param| param.ty.any(&|ty| is_index(ty, size)));
        if along.is_indexed {
            along.length = along.length.max(value.max(0) as usize);
            // The cap keeps a vast range of vertices from being tried one vertex at a time.
            along.weight = whole.max(along.length.min(4 * whole + 16));
        }
        axes.push(along);
    }
    let mut by_length: BTreeMap<usize, Vec<ValuePlace>> = BTreeMap::new();
    for list in resizable
        .into_iter()
        .filter(|list| list.ty.exact_length().is_none())
    {
        axes.push(axis(vec![list.clone()]));
        let alike = by_length.entry(list.length(test)).or_default();
        // A square must be able to lose a column and keep its rows.
        alike.pop_if(|outer| list.is_inside(outer));
        alike.push(list);
    }
    axes.extend(
        by_length
            .into_values()
            .filter(|lists| lists.len() > 1)
            .map(axis),
    );
    axes.retain(|axis| axis.length > 0);
    axes
}

impl Axis<'_> {
    /// Deletes a run of positions and changes no number.
    pub fn delete(&self, schema: &Schema, test: &mut Instance, run: Range<usize>) -> Option<()> {
        self.delete_each(schema, test, run.len(), |_, at| run.contains(&at))
    }

    /// Deletes `count` items from each list. `is_chosen` is given the list's number and a position.
    pub fn delete_each(
        &self,
        schema: &Schema,
        test: &mut Instance,
        count: usize,
        is_chosen: impl Fn(usize, usize) -> bool,
    ) -> Option<()> {
        if let Some(size) = self.size {
            lower_size(schema, test, size, count)?;
        }
        // Inner lists go first, while the paths to them still hold.
        for (number, list) in self.lists.iter().enumerate().rev() {
            delete(places::items_mut(test, &list.path)?, count, |at| {
                is_chosen(number, at)
            });
        }
        Some(())
    }
}
