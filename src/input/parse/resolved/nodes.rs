//! What constraints say of trees and linked lists.

use super::resolver::Resolver;
use super::shapes::words::{NamedShape, TreeKind};
use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::parsed::syntax::{Claim, Sign, Term, TermKind};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::algebra::interval::Operator;
use crate::input::schema::nodes::structure::Structure;

/// A perfect tree of more levels would be larger than any input.
const MOST_PERFECT_LEVELS: u32 = 22;

impl Resolver {
    /// Names a parameter, and the values of any nodes in it.
    pub fn name_value(&mut self, field: usize, name: &str) {
        self.fields[field].name = Some(name.into());
        for inner in self.fields.below(field) {
            if let Some(values) = self.values_of_nodes(inner) {
                self.fields[values].name = Some(format!("{name}.val"));
                self.fields[values].other_names = vec!["Node.val".into(), "node.val".into()];
            }
        }
    }

    fn values_of_nodes(&self, field: usize) -> Option<usize> {
        self.fields[field].ty.handover.whole()?;
        let item = self.fields[field].children[0];
        Some(self.fields[item].children.first().copied().unwrap_or(item))
    }

    /// Gives false if the word has its usual meaning here.
    pub fn set_word_of_nodes(
        &mut self,
        place: Place,
        field: usize,
        word: &str,
    ) -> Result<bool, NotationError> {
        let ty = &self.fields[field].ty;
        let structure = if self.fields.is_of_answer(field) {
            None
        } else {
            ty.node_rows()
        };
        let kind = match NamedShape::named(word) {
            Some(NamedShape::OfTree(kind)) => Some(kind),
            _ => None,
        };
        if kind.is_some() && structure != Some(Structure::BinaryTree) {
            return Err(place.fault(format!("only a TreeNode of the input can be {word}")));
        }
        let Some(values) = structure.and(self.values_of_nodes(field)) else {
            return Ok(false);
        };
        let size = Expression::Length(self.fields.every(field));
        let size_is =
            |count| Condition::numbers(size.clone(), Relation::Equal, Expression::Number(count));
        match kind {
            Some(TreeKind::Search) => self.set_word(place, &[values], "increasing")?,
            Some(TreeKind::Complete) => self.fields[field].ty.tree.is_complete = true,
            Some(TreeKind::Perfect) => {
                self.fields[field].ty.tree.is_complete = true;
                let sizes = (0..=MOST_PERFECT_LEVELS).map(|levels| size_is((1 << levels) - 1));
                self.add_rule(place, field, Condition::Any(sizes.collect()));
            }
            Some(TreeKind::Full) => {
                self.fields[field].ty.tree.is_full = true;
                let parity =
                    Expression::binary(Operator::Remainder, size.clone(), Expression::Number(2));
                let is_odd = Condition::numbers(parity, Relation::Equal, Expression::Number(1));
                self.add_rule(place, field, Condition::Any(vec![size_is(0), is_odd]));
            }
            None => self.set_word(place, &[values], word)?,
        }
        Ok(true)
    }

    /// Reads `root.height <= 10`, and says whether the claim was about a height.
    pub fn read_height(&mut self, claim: &Claim) -> Result<bool, NotationError> {
        let terms = claim.terms().into_iter().flat_map(Term::all);
        let mut trees =
            terms.filter_map(|term| Some((term, term.bare_name()?.strip_suffix(".height")?)));
        let Some((height, name)) = trees.find(|(term, _)| self.fields.is_index(term)) else {
            return Ok(false);
        };
        let most = match claim {
            Claim::Chain(groups, signs)
                if *signs == [Sign::AtMost] && groups[0] == [height.clone()] =>
            {
                self.fields
                    .constant(&groups[1][0])
                    .and_then(|most| most.as_int())
            }
            _ => None,
        };
        let most = most.filter(|most| *most > 1).ok_or_else(|| {
            height
                .place
                .fault("a height can only be bounded, as in root.height <= 10")
        })?;
        for tree in self
            .fields
            .subject_fields(&height.beside(TermKind::Name(name.into(), Vec::new())))?
        {
            match self.fields[tree].ty.node_rows() {
                Some(Structure::NaryTree) => {}
                Some(Structure::BinaryTree) if most > 60 => {}
                Some(Structure::BinaryTree) => {
                    let size = Expression::Length(self.fields.every(tree));
                    let fits =
                        Condition::numbers(size, Relation::Less, Expression::Number(1 << most));
                    self.add_rule(height.place, tree, fits);
                }
                _ => return Err(height.place.fault(format!("{name} is not a tree"))),
            }
            self.fields[tree].ty.tree.most_height = Some(most);
        }
        Ok(true)
    }
}
