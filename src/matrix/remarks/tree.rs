//! Draws an expression as an indented tree.

use itertools::Itertools;

use super::Scope;
use crate::{
    llvm::{Opcode, Value},
    matrix::{
        analyse::{Action, splat},
        kernel::Operation,
    },
    support::HashSet,
};

/// Below this depth, an expression is drawn as just `matrix`.
const DEEPEST: usize = 40;

pub fn draw<'c>(scope: &Scope<'_, 'c>, top: Value<'c>) -> String {
    Tree { scope, top, drawn: HashSet::default() }.operation(top, 0, false)
}

struct Tree<'a, 'c> {
    scope: &'a Scope<'a, 'c>,
    top: Value<'c>,
    drawn: HashSet<Value<'c>>,
}

impl<'c> Tree<'_, 'c> {
    /// `is_inside_shared` says that a mark further up covers this subtree.
    fn operation(&mut self, value: Value<'c>, depth: usize, is_inside_shared: bool) -> String {
        let other = self.scope.owners[&value].iter().find(|&&owner| owner != self.top);
        let is_reused = !self.drawn.insert(value);
        let (name, operands) = self.parts(value);
        let is_flat = is_reused
            || !operands.iter().any(|&each| self.scope.is_part(each))
            || operands.len() == 1;
        let inner_depth = depth + usize::from(!is_flat);
        let mut arguments = operands.iter().map(|&operand| {
            if self.scope.is_part(operand)
                && !is_reused
                && self.drawn.len() + depth < 100 * DEEPEST
                && depth < DEEPEST
            {
                self.operation(operand, inner_depth, other.is_some())
            } else {
                leaf(operand)
            }
        });
        let indent = format!("\n{}", " ".repeat(inner_depth));
        let arguments = if is_flat {
            arguments.join(", ")
        } else {
            format!("{indent}{}", arguments.join(&format!(",{indent}")))
        };
        let text = format!("{}{name}({arguments})", if is_reused { "(reused) " } else { "" });
        match other.filter(|_| !is_inside_shared) {
            Some(other) => {
                let (line, column) =
                    self.scope.members[other].map_or((0, 0), |at| (at.line(), at.column()));
                format!("shared with remark at line {line} column {column} ({text})")
            }
            None => text,
        }
    }

    /// The name of an operation, and the operands worth showing.
    fn parts(&self, value: Value<'c>) -> (String, Vec<Value<'c>>) {
        let graph = self.scope.graph;
        let node = &graph.nodes[&value];
        let element = node.operands.first().unwrap_or(&value).ty().scalar();
        let mut operands = node.operands.to_vec();
        let name = match node.action {
            Action::Load(access) | Action::Store(access) => {
                let verb = if operands.is_empty() { "load" } else { "store" };
                operands.push(access.address);
                operands.extend(access.strided.map(|(_, stride)| stride));
                access.strided.map_or(verb.to_owned(), |(shape, _)| {
                    format!("column.major.{verb}.{shape}.{element}")
                })
            }
            Action::Transpose(shape) => {
                format!("transpose.{}.{element}", shape.transposed_if(graph.row_major))
            }
            Action::Product(left, right) if graph.row_major => {
                operands.reverse();
                format!("multiply.{}.{}.{element}", right.transposed(), left.transposed())
            }
            Action::Product(left, right) => format!("multiply.{left}.{right}.{element}"),
            Action::Map(Operation::Binary(operator)) => operator.to_string(),
            Action::Map(Operation::Cast(cast)) => cast.to_string(),
            Action::Map(Operation::Compare(_)) => {
                (if element.is_int() { "icmp" } else { "fcmp" }).to_owned()
            }
            Action::Map(Operation::Negate) => "fneg".to_owned(),
            Action::Map(Operation::Freeze) => "freeze".to_owned(),
            Action::Map(Operation::Select) => "select".to_owned(),
            Action::Map(Operation::Intrinsic(name, _)) => name.replace("llvm.", ""),
            Action::Map(Operation::Recipe(_)) => unreachable!("a recipe is no instruction"),
            Action::Join([a, b], _) => format!("join.{a}.{b}.{element}"),
            Action::Repeat(from, to) => format!("repeat.{from}.{to}.{element}"),
            Action::Fold(_, from, to) => format!("reduce.{from}.{to}.{element}"),
            Action::Reduce(reduction) => reduction.intrinsic.replace("llvm.", ""),
            Action::Phi => "phi".to_owned(),
            Action::Shuffle => "shufflevector".to_owned(),
            Action::Reinterpret => "bitcast".to_owned(),
            Action::Insert { .. } => "insertelement".to_owned(),
            Action::Extract(_) => "extractelement".to_owned(),
        };
        (name, operands)
    }
}

fn leaf(mut value: Value) -> String {
    if value.ty().is_pointer() {
        while matches!(value.opcode(), Some(Opcode::Gep | Opcode::Load)) {
            value = value.operand(0);
        }
        let kind = if value.opcode() == Some(Opcode::Alloca) { "stack addr" } else { "addr" };
        return if value.name().is_empty() {
            kind.to_owned()
        } else {
            format!("{kind} %{}", value.name())
        };
    }
    match value.as_int() {
        Some(number) => number.to_string(),
        None if value.is_constant() => "constant".to_owned(),
        None if value.ty().is_vector() && splat(value).is_none() => "matrix".to_owned(),
        None => "scalar".to_owned(),
    }
}
