//! Decides which values are evaluated as part of their user, and which need a kernel of their own.
//!
//! Fusing a value moves it, and every load fused into it, down to its user. That is right only if
//! nothing in between may change what those loads read.

use smallvec::{SmallVec, smallvec};

use super::{
    Graph,
    alias::{Region, Write},
    decode::Action,
    recipes::Recipes,
};
use crate::{
    llvm::{BinaryOp, Value},
    matrix::{kernel::Operation, shape::is_large},
    support::{HashMap, HashSet},
};

/// The most operations in one kernel. It bounds every recursion over an expression.
const LARGEST_EXPRESSION: u32 = 32;
/// The most writes that a load is moved across, which keeps the analysis linear.
const MOST_WRITES_CROSSED: usize = 64;

/// Why a value is not fused into a user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Disabled,
    Volatile,
    OtherBlock,
    ManyUses,
    Overwritten,
    TooLarge,
    /// The user is not an operation that fuses.
    OtherUser,
    /// The value is a row or a column that its user repeats.
    Repeated,
}

#[derive(Default)]
pub struct Fusion<'c> {
    /// Each as a user and its operand.
    fused: HashSet<(Value<'c>, Value<'c>)>,
    /// The values that need their own kernel.
    pub obstacles: HashMap<Value<'c>, Obstacle>,
    pub recipes: Recipes<'c>,
}

/// A value of the current block, with all that is fused into it.
struct Tree<'c> {
    reads: SmallVec<[Region<'c>; 2]>,
    operations: u32,
    /// Whether it costs so little that each of several users may evaluate it.
    repeatable: bool,
    /// How many of the block's writes come before it.
    writes_before: usize,
}

impl<'c> Fusion<'c> {
    pub fn decide(graph: &Graph<'_, 'c>, enabled: bool) -> Self {
        let recipes = if enabled { Recipes::find(graph) } else { Recipes::default() };
        let mut fusion = Self::default();
        for instructions in graph.order.chunk_by(|a, b| a.block() == b.block()) {
            let mut block = BlockState {
                graph,
                recipes: &recipes,
                enabled,
                trees: HashMap::default(),
                writes: vec![],
            };
            for &instruction in instructions {
                if graph.nodes.contains_key(&instruction)
                    && recipes.representative(instruction) == instruction
                {
                    block.fuse_operands(instruction, &mut fusion);
                }
                block.writes.extend(graph.write(instruction));
            }
        }
        Self { recipes, ..fusion }
    }

    pub fn is_fused(&self, user: Value<'c>, operand: Value<'c>) -> bool {
        self.fused.contains(&(user, operand))
    }
}

struct BlockState<'a, 'c> {
    graph: &'a Graph<'a, 'c>,
    recipes: &'a Recipes<'c>,
    enabled: bool,
    trees: HashMap<Value<'c>, Tree<'c>>,
    writes: Vec<Write<'c>>,
}

impl<'c> BlockState<'_, 'c> {
    fn fuse_operands(&mut self, user: Value<'c>, fusion: &mut Fusion<'c>) {
        let node = &self.graph.nodes[&user];
        let recipe = self.recipes.giving(user).map(|index| &self.recipes.list[index]);
        let operands = recipe.map_or(&node.operands[..], |recipe| &recipe.inputs);
        let mut tree = Tree {
            reads: smallvec![],
            operations: (!matches!(node.action, Action::Insert { .. })).into(),
            repeatable: match node.action {
                Action::Load(_) | Action::Transpose(_) | Action::Repeat(..) => true,
                Action::Map(operation) => {
                    recipe.is_none() && (operation.is_extension() || self.applies_line(user))
                }
                _ => false,
            },
            writes_before: self.writes.len(),
        };
        if let Action::Load(access) = node.action {
            tree.reads.push(Region::of(self.graph.module, access, user));
        }
        for &operand in operands.iter().filter(|&&each| self.graph.is_matrix(each)) {
            if let Some(obstacle) = self.obstacle(user, operand) {
                fusion.obstacles.entry(operand).or_insert(obstacle);
            } else {
                let below = &self.trees[&operand];
                tree.reads.extend_from_slice(&below.reads);
                tree.operations += below.operations;
                tree.repeatable &= below.repeatable;
                fusion.fused.insert((user, operand));
            }
        }
        self.trees.insert(user, tree);
    }

    /// Whether this adds a repeated row or column to a matrix in memory, or scales it by one. That
    /// costs less than a temporary's store and load.
    fn applies_line(&self, value: Value<'c>) -> bool {
        use BinaryOp::{Add, FAdd, FMul, FSub, Sub};
        let node = &self.graph.nodes[&value];
        let has = |test: fn(&Action) -> bool| {
            node.operands
                .iter()
                .any(|it| self.graph.nodes.get(it).is_some_and(|it| test(&it.action)))
        };
        matches!(node.action, Action::Map(Operation::Binary(Add | Sub | FAdd | FSub | FMul)))
            && has(|it| matches!(it, Action::Repeat(..)))
            && has(|it| matches!(it, Action::Load(_)))
    }

    /// All the uses in one recipe count as one.
    fn has_other_uses(&self, user: Value<'c>, operand: Value<'c>) -> bool {
        match self.recipes.giving(user) {
            Some(_) => operand.users().any(|each| self.recipes.representative(each) != user),
            None => operand.users().nth(1).is_some(),
        }
    }

    fn obstacle(&self, user: Value<'c>, operand: Value<'c>) -> Option<Obstacle> {
        let Some(tree) = self.trees.get(&operand) else { return Some(Obstacle::OtherBlock) };
        let crossed = &self.writes[tree.writes_before..];
        let is_overwritten = |&read: &Region<'c>| {
            crossed.len() > MOST_WRITES_CROSSED
                || crossed.iter().any(|write| write.may_change(read))
        };
        Some(match (&self.graph.nodes[&user].action, &self.graph.nodes[&operand].action) {
            (Action::Phi, _) | (_, Action::Phi) => Obstacle::OtherBlock,
            _ if !self.enabled => Obstacle::Disabled,
            (Action::Store(access), _) | (_, Action::Load(access)) if access.volatile => {
                Obstacle::Volatile
            }
            (action, Action::Insert { .. }) if !takes_insertions(action) => Obstacle::OtherUser,
            // The line is computed before its repeat in any case, which can then have several users.
            (Action::Repeat(..), _) if !tree.repeatable && !is_large(operand.ty().lanes()) => {
                Obstacle::Repeated
            }
            _ if !tree.repeatable && self.has_other_uses(user, operand) => Obstacle::ManyUses,
            _ if tree.operations > LARGEST_EXPRESSION => Obstacle::TooLarge,
            _ if tree.reads.iter().any(is_overwritten) => Obstacle::Overwritten,
            _ => return None,
        })
    }
}

/// Whether `action` leaves its operand in packed memory, where single elements can be stored.
fn takes_insertions(action: &Action) -> bool {
    match action {
        Action::Store(access) => access.strided.is_none(),
        action => matches!(action, Action::Insert { .. }),
    }
}
