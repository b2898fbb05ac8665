//! Builds the kernels: one for each sink and each value that is not fused, with all that is fused
//! into it as its expression.

use std::iter;

use itertools::Itertools;

use super::{Action, Graph, alias::Region, fusion::Fusion, splat};
use crate::{
    llvm::{Block, FastMath, Function, Opcode, Value},
    matrix::{
        kernel::{Expression, Kernel, Kind, Operation, Sink, Variable},
        shape::{Shape, is_large},
    },
    support::HashSet,
};

pub fn build<'c>(
    graph: &Graph<'_, 'c>,
    fusion: &Fusion<'c>,
    function: Function<'c>,
) -> Vec<Kernel<'c>> {
    let mut builder = Builder { graph, fusion, spilled: HashSet::default(), written: None };
    let mut kernels = Vec::new();
    let start = function.instructions().find(|each| each.opcode() != Some(Opcode::Alloca));
    kernels.extend(function.parameters().filter_map(|parameter| builder.spill(parameter, start?)));
    for &instruction in &graph.order {
        if graph.nodes.contains_key(&instruction) {
            kernels.extend(builder.kernel(instruction));
        } else if instruction.is_terminator() {
            kernels.extend(builder.incoming(instruction.block(), instruction));
        } else {
            kernels.extend(builder.spill(instruction, after(instruction)));
        }
    }
    kernels
}

/// The first place after an instruction where code can go.
fn after(instruction: Value) -> Value {
    iter::successors(instruction.next(), |each| each.next())
        .find(|each| !matches!(each.opcode(), Some(Opcode::Phi | Opcode::LandingPad)))
        .expect("a block ends in a terminator")
}

struct Builder<'a, 'c> {
    graph: &'a Graph<'a, 'c>,
    fusion: &'a Fusion<'c>,
    spilled: HashSet<Value<'c>>,
    /// What the current kernel stores to.
    written: Option<Region<'c>>,
}

impl<'c> Builder<'_, 'c> {
    /// Puts a large vector from outside the stage into memory, once, if a kernel uses it.
    fn spill(&mut self, source: Value<'c>, position: Value<'c>) -> Option<Kernel<'c>> {
        let is_needed = is_large(source.ty().lanes())
            && source.users().any(|user| self.graph.nodes.contains_key(&user))
            && splat(source).is_none();
        is_needed.then(|| {
            self.spilled.insert(source);
            let expression = leaf(source, self.graph.shape(source), Kind::Flat);
            let sink = Sink::Define { flatten: false };
            Kernel { source, position, expression, insertions: vec![], sink }
        })
    }

    fn incoming(&self, block: Block<'c>, position: Value<'c>) -> Vec<Kernel<'c>> {
        let is_phi = |each: &Value| each.opcode() == Some(Opcode::Phi);
        (block.successors().unique())
            .flat_map(|successor| successor.instructions().take_while(is_phi))
            .filter(|phi| self.graph.nodes.contains_key(phi))
            .filter_map(|source| {
                let (value, _) = source.incoming().find(|&(_, from)| from == block)?;
                let expression = self.operand(source, value, self.graph.shape(source));
                let sink = Sink::Incoming(block);
                Some(Kernel { source, position, expression, insertions: vec![], sink })
            })
            .collect()
    }

    fn kernel(&mut self, source: Value<'c>) -> Option<Kernel<'c>> {
        let (graph, node) = (self.graph, &self.graph.nodes[&source]);
        let sink = match node.action {
            Action::Store(access) => Sink::Store(access),
            Action::Extract(index) => Sink::Extract(index),
            Action::Reduce(reduction) => Sink::Reduce(reduction),
            _ => {
                let flatten = source.users().any(|user| !graph.nodes.contains_key(&user));
                let is_volatile = matches!(node.action, Action::Load(access) if access.volatile);
                // Even an unused phi's predecessors hand it their values.
                let is_phi = matches!(node.action, Action::Phi);
                let is_needed =
                    flatten || is_volatile || is_phi || self.fusion.obstacles.contains_key(&source);
                is_needed.then_some(Sink::Define { flatten })?
            }
        };
        self.written = match sink {
            Sink::Store(access) => Some(Region::of(graph.module, access, node.operands[0])),
            _ => None,
        };
        let mut insertions = Vec::new();
        let expression = match (&node.action, &sink) {
            (Action::Insert { .. }, _)
            | (_, Sink::Store(_) | Sink::Extract(_) | Sink::Reduce(_)) => {
                self.consumed(source, &mut insertions)
            }
            _ => self.expression(source, graph.shape(source)),
        };
        let position = if matches!(node.action, Action::Phi) { after(source) } else { source };
        Some(Kernel { source, position, expression, insertions, sink })
    }

    /// The operand of a sink or an insertion, under the insertions that are fused into it.
    fn consumed(
        &self,
        source: Value<'c>,
        insertions: &mut Vec<(Value<'c>, Value<'c>)>,
    ) -> Expression<'c> {
        let nodes = &self.graph.nodes;
        let mut user = source;
        let operand = loop {
            if let Action::Insert { index, element } = nodes[&user].action {
                insertions.push((index, element));
            }
            let operand = nodes[&user].operands[0];
            if !self.fusion.is_fused(user, operand)
                || !matches!(nodes[&operand].action, Action::Insert { .. })
            {
                break operand;
            }
            user = operand;
        };
        insertions.reverse();
        let Some(stated) = nodes[&source].action.operand_shape(0, self.graph.row_major) else {
            return self.operand(user, operand, self.graph.shape(operand));
        };
        let stored = self.operand(user, operand, stated);
        if self.graph.row_major { stored.transposed(source) } else { stored }
    }

    /// `value` as `user` sees it: with the shape that `user` expects.
    fn operand(&self, user: Value<'c>, value: Value<'c>, shape: Shape) -> Expression<'c> {
        let kind = if self.fusion.is_fused(user, value) {
            return self.expression(value, shape);
        } else if self.graph.is_matrix(value) || self.spilled.contains(&value) {
            Kind::Variable(Variable::Result(value))
        } else if value.ty().is_vector() {
            splat(value).map_or(Kind::Flat, Kind::Splat)
        } else {
            Kind::Scalar
        };
        leaf(value, shape, kind)
    }

    fn expression(&self, source: Value<'c>, shape: Shape) -> Expression<'c> {
        let (graph, node) = (self.graph, &self.graph.nodes[&source]);
        if let Some(own) = node.action.result_shape(graph.row_major).filter(|&own| own != shape) {
            let operands = vec![self.expression(source, own)];
            return Expression { operands, ..leaf(source, shape, Kind::Reinterpret) };
        }
        if let Some(recipe) = self.fusion.recipes.giving(source) {
            let inputs = &self.fusion.recipes.list[recipe].inputs;
            let operands = inputs.iter().map(|&input| self.operand(source, input, shape)).collect();
            let kind = Kind::Map(Operation::Recipe(recipe), FastMath::empty());
            return Expression { operands, ..leaf(source, shape, kind) };
        }
        let kind = match node.action {
            Action::Load(access) => {
                let read = Region::of(graph.module, access, source);
                let may_overlap = self.written.is_some_and(|written| written.may_overlap(read));
                let kind = Kind::Load { access, may_overlap };
                if graph.row_major && access.strided.is_some() {
                    return leaf(source, shape.transposed(), kind).transposed(source);
                }
                kind
            }
            Action::Phi => return leaf(source, shape, Kind::Variable(Variable::Merge(source))),
            Action::Map(operation) => Kind::Map(operation, source.fast_math()),
            Action::Transpose(_) => Kind::Transpose,
            Action::Product(..) => Kind::Product(source.fast_math()),
            Action::Shuffle => Kind::Shuffle(source.shuffle_mask()),
            Action::Join(..) => Kind::Join,
            Action::Repeat(..) => Kind::Repeat,
            Action::Fold(operation, ..) => Kind::Fold(operation, source.fast_math()),
            Action::Reinterpret => Kind::Reinterpret,
            Action::Insert { .. } | Action::Store(_) | Action::Extract(_) | Action::Reduce(_) => {
                unreachable!("only the top of a kernel is a sink or an insertion")
            }
        };
        let operands = node.operands.iter().enumerate().map(|(index, &operand)| {
            let expected = match node.action {
                Action::Map(_) => Some(shape),
                _ => node.action.operand_shape(index, graph.row_major),
            };
            self.operand(source, operand, expected.unwrap_or_else(|| graph.shape(operand)))
        });
        Expression { operands: operands.collect(), ..leaf(source, shape, kind) }
    }
}

fn leaf<'c>(source: Value<'c>, shape: Shape, kind: Kind<'c>) -> Expression<'c> {
    Expression { source, shape, element: source.ty().scalar(), kind, operands: vec![] }
}
