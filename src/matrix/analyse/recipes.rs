//! Finds element-wise work that uses a value several times, as a polynomial uses its argument.
//!
//! An expression is a tree, so such a value would need a kernel and a temporary of its own. A
//! [`Recipe`] makes the whole group one operation, whose shared values stay in registers.

use itertools::Itertools;

use super::{Action, Graph, splat};
use crate::{
    llvm::Value,
    matrix::{
        kernel::{Recipe, RecipeStep},
        shape::is_large,
    },
    support::HashMap,
};

/// A recipe is written out for every register of a tile, and reads all its operands at once.
const MOST_STEPS: usize = 256;
const MOST_MATRICES: usize = 16;

#[derive(Default)]
pub struct Recipes<'c> {
    pub list: Vec<Recipe<'c>>,
    /// For each instruction of a recipe, that recipe's place in the list.
    homes: HashMap<Value<'c>, usize>,
}

impl<'c> Recipes<'c> {
    pub fn find(graph: &Graph<'_, 'c>) -> Self {
        // A group is an operation with all the others whose results go nowhere else.
        let mut roots = HashMap::<Value, Value>::default();
        let mut groups = HashMap::<Value, Vec<Value>>::default();
        for &value in graph.order.iter().rev().filter(|&&each| is_large_map(graph, each)) {
            let root_of =
                |user: Value<'c>| roots.get(&user).filter(|_| user.block() == value.block());
            let shared = value.users().map(root_of).all_equal_value().ok().flatten().copied();
            let root = shared.filter(|root| groups[root].len() < MOST_STEPS).unwrap_or(value);
            roots.insert(value, root);
            groups.entry(root).or_default().push(value);
        }
        let mut recipes = Self::default();
        for (root, mut members) in graph.order.iter().filter_map(|it| groups.remove_entry(it)) {
            members.reverse();
            let is_inside = |value: &Value<'c>| roots.get(value) == Some(&root);
            let operands = members.iter().flat_map(|each| &graph.nodes[each].operands);
            let inputs = operands.copied().filter(|each| !is_inside(each)).unique().collect_vec();
            let is_shared = |value: &Value<'c>| {
                graph.nodes.get(value).is_some_and(|node| !matches!(node.action, Action::Load(_)))
                    && value.users().nth(1).is_some()
                    && value.users().all(|user| is_inside(&user))
            };
            let matrices = inputs.iter().filter(|&&each| splat(each).is_none()).count();
            if members.iter().chain(&inputs).any(is_shared) && matrices <= MOST_MATRICES {
                recipes.homes.extend(members.iter().map(|&member| (member, recipes.list.len())));
                recipes.list.push(write_down(graph, inputs, &members));
            }
        }
        recipes
    }

    /// The place in the list of the recipe that gives `value`.
    pub fn giving(&self, value: Value<'c>) -> Option<usize> {
        self.homes.get(&value).copied().filter(|&home| self.list[home].result() == value)
    }

    /// The instruction that stands for `value`: the last of its recipe, or else itself.
    pub fn representative(&self, value: Value<'c>) -> Value<'c> {
        self.homes.get(&value).map_or(value, |&home| self.list[home].result())
    }
}

fn is_large_map<'c>(graph: &Graph<'_, 'c>, value: Value<'c>) -> bool {
    is_large(value.ty().lanes())
        && graph.nodes.get(&value).is_some_and(|node| matches!(node.action, Action::Map(_)))
}

fn write_down<'c>(
    graph: &Graph<'_, 'c>,
    inputs: Vec<Value<'c>>,
    members: &[Value<'c>],
) -> Recipe<'c> {
    let places: HashMap<_, _> = inputs.iter().chain(members).copied().zip(0..).collect();
    let step = |&source: &Value<'c>| {
        let node = &graph.nodes[&source];
        let Action::Map(operation) = node.action else { return None };
        let operands = node.operands.iter().map(|each| places[each]).collect();
        Some(RecipeStep { source, operation, operands })
    };
    Recipe { steps: members.iter().filter_map(step).collect(), inputs }
}
