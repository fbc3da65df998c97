//! Every value of the input, in a table that rules can refer to before the types are finished.

use crate::input::schema::algebra::expression::{Access, Expression, Step};
use crate::input::schema::rule_set::Label;
use crate::input::schema::types::{Kind, Type};

/// A sum over the tests is marked by this as the field that it runs over.
pub const OVER_TESTS: usize = usize::MAX;

/// One node of a parameter's type. Fields are numbered by their place in the table.
pub struct Field {
    pub name: Option<String>,
    /// Further names that it answers to, such as `Node.val` and `put.key`.
    pub other_names: Vec<String>,
    pub parent: Option<usize>,
    /// A string has one for its letters, though its type has no parts.
    pub children: Vec<usize>,
    /// The field's own constraints. The parts of its kind are filled in from `children`.
    pub ty: Type,
}

#[derive(Default)]
pub struct FieldTable {
    pub all: Vec<Field>,
    /// The fields that are the input's parameters, in order.
    pub params: Vec<usize>,
    pub answer: usize,
    /// The `t` of `t tests:`.
    pub tests: Option<usize>,
    /// A design problem's `calls`.
    pub calls: Option<usize>,
    /// Whether the fields come from a signature, and not from a format.
    pub is_function: bool,
}

impl std::ops::Index<usize> for FieldTable {
    type Output = Field;

    fn index(&self, field: usize) -> &Field {
        &self.all[field]
    }
}

impl std::ops::IndexMut<usize> for FieldTable {
    fn index_mut(&mut self, field: usize) -> &mut Field {
        &mut self.all[field]
    }
}

pub fn list_kind() -> Kind {
    Kind::List(Box::new(Type::of(Kind::Long)))
}

impl FieldTable {
    /// `first_index` is the index of the first item, if it has items.
    pub fn add(&mut self, parent: Option<usize>, kind: Kind, first_index: i64) -> usize {
        let field = self.all.len();
        let is_string = kind == Kind::String;
        self.all.push(Field {
            name: None,
            other_names: Vec::new(),
            parent,
            children: Vec::new(),
            ty: Type {
                first_index,
                ..Type::of(kind)
            },
        });
        if let Some(parent) = parent {
            self[parent].children.push(field);
        }
        if is_string {
            self.add(Some(field), Kind::Char, 0);
        } else if !self.is_sequence(field) {
            self[field].ty.first_index = 0;
        }
        field
    }

    /// Alternatives and separate groups may each have a field of one name.
    pub fn named(&self, name: &str) -> Vec<usize> {
        let fields = 0..self.all.len();
        fields
            .filter(|field| {
                self[*field]
                    .name
                    .iter()
                    .chain(&self[*field].other_names)
                    .any(|own| own == name)
            })
            .collect()
    }

    pub fn has(&self, name: &str) -> bool {
        !self.named(name).is_empty()
    }

    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        for name in self.all.iter().filter_map(|field| field.name.as_deref()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    pub fn is_of_answer(&self, field: usize) -> bool {
        field < self.all.len() && self.line(field)[0] == self.answer
    }

    pub fn is_sequence(&self, field: usize) -> bool {
        matches!(self[field].ty.kind, Kind::List(_) | Kind::String)
    }

    pub fn is_integer(&self, field: usize) -> bool {
        matches!(self[field].ty.kind, Kind::Int | Kind::Long)
    }

    /// The fields from its parameter down to itself.
    pub fn line(&self, field: usize) -> Vec<usize> {
        let mut line: Vec<usize> =
            std::iter::successors(Some(field), |field| self[*field].parent).collect();
        line.reverse();
        line
    }

    /// The lists and strings that it lies in, the outermost first.
    pub fn lists_around(&self, field: usize) -> Vec<usize> {
        let mut line = self.line(field);
        line.pop();
        line.retain(|outer| self.is_sequence(*outer));
        line
    }

    /// The field and all those inside it.
    pub fn below(&self, field: usize) -> Vec<usize> {
        let inner = self[field]
            .children
            .iter()
            .flat_map(|child| self.below(*child));
        [field].into_iter().chain(inner).collect()
    }

    /// `index_in` gives the index into each list on the way. A field that is in no parameter, as
    /// the answer is, gets the one after the last.
    pub fn access(&self, field: usize, mut index_in: impl FnMut(usize) -> Expression) -> Access {
        let line = self.line(field);
        let step = |pair: &[usize]| {
            let position = self[pair[0]]
                .children
                .iter()
                .position(|child| *child == pair[1]);
            match self[pair[0]].ty.kind {
                Kind::Tuple(_) => Step::Field(position.unwrap_or(0)),
                Kind::Choice(_) => Step::Alternative(position.unwrap_or(0)),
                _ => Step::Item(index_in(pair[0])),
            }
        };
        Access {
            field,
            param: self
                .params
                .iter()
                .position(|param| *param == line[0])
                .unwrap_or(self.params.len()),
            steps: line.windows(2).map(step).collect(),
        }
    }

    /// The access that reaches each of the field's values in turn.
    pub fn every(&self, field: usize) -> Access {
        let mut levels = 0..;
        self.access(field, |_| Expression::Index(levels.next().unwrap_or(0)))
    }

    pub fn label(&self, field: usize) -> Label {
        let line = self.line(field);
        let named = line
            .iter()
            .rposition(|outer| self[*outer].name.is_some())
            .unwrap_or(0);
        let lists = line[named..line.len() - 1]
            .iter()
            .filter(|outer| self.is_sequence(**outer));
        Label {
            name: self[line[named]]
                .name
                .clone()
                .unwrap_or_else(|| "rows".into()),
            indexes: lists.count(),
        }
    }

    /// The field as a message names it, such as `a[i]`.
    pub fn spell(&self, field: usize) -> String {
        let Label { name, indexes } = self.label(field);
        ["[i]", "[j]", "[k]"]
            .iter()
            .take(indexes)
            .fold(name, |name, index| name + index)
    }

    /// The field's type with the types of its parts inside it. `own` gives each field's own constraints.
    pub fn nested_type<'a>(&self, field: usize, own: &dyn Fn(usize) -> &'a Type) -> Type {
        let mut parts: Vec<Type> = (self[field].children.iter())
            .map(|child| self.nested_type(*child, own))
            .collect();
        let mut ty = own(field).clone();
        match &mut ty.kind {
            Kind::List(item) => **item = parts.remove(0),
            Kind::Tuple(own) | Kind::Choice(own) => *own = parts,
            Kind::Int | Kind::Long | Kind::Float | Kind::Bool | Kind::Char | Kind::String => {}
        }
        ty
    }
}
