//! Finds shapes. Values that an element-wise operation or a phi joins form one class, so a shape
//! that an intrinsic states reaches all of them, forward and backward.

use super::decode::{Action, Node};
use crate::{llvm::Value, matrix::shape::Shape, support::HashMap};

#[derive(Default)]
pub struct Shapes<'c> {
    parents: HashMap<Value<'c>, Value<'c>>,
    /// By the representative of each class. The first shape stated for a class holds.
    stated: HashMap<Value<'c>, Shape>,
    pub conflict: Option<Conflict<'c>>,
}

pub struct Conflict<'c> {
    pub value: Value<'c>,
    pub shapes: [Shape; 2],
}

impl<'c> Shapes<'c> {
    pub fn infer(
        order: &[Value<'c>],
        nodes: &HashMap<Value<'c>, Node<'c>>,
        row_major: bool,
    ) -> Self {
        let mut shapes = Self::default();
        let decoded = || order.iter().filter_map(|value| Some((*value, nodes.get(value)?)));
        let has_shape =
            |operand: &&Value<'c>| operand.ty().is_vector() && nodes.contains_key(operand);
        for (value, node) in decoded() {
            if matches!(node.action, Action::Map(_) | Action::Phi | Action::Insert { .. }) {
                node.operands.iter().filter(has_shape).for_each(|&each| shapes.join(value, each));
            }
        }
        // A shuffle that looks like a repeat may be meant otherwise, so it yields to all else.
        let (repeats, others): (Vec<_>, Vec<_>) =
            decoded().partition(|(_, node)| matches!(node.action, Action::Repeat(..)));
        for (value, node) in others {
            if let Some(shape) = node.action.result_shape(row_major) {
                shapes.state(value, shape);
            }
            for (index, operand) in node.operands.iter().enumerate() {
                if let Some(shape) = node.action.operand_shape(index, row_major)
                    && has_shape(&operand)
                {
                    shapes.state(*operand, shape);
                }
            }
        }
        for (value, node) in repeats {
            let class = shapes.class(value);
            if let Some(shape) = node.action.result_shape(row_major) {
                shapes.stated.entry(class).or_insert(shape);
            }
        }
        for (value, shape) in decoded().filter_map(|(value, _)| Some((value, marked(value)?))) {
            let class = shapes.class(value);
            shapes.stated.entry(class).or_insert(shape);
        }
        shapes
    }

    pub fn of(&mut self, value: Value<'c>) -> Option<Shape> {
        let class = self.class(value);
        self.stated.get(&class).copied()
    }

    fn class(&mut self, mut value: Value<'c>) -> Value<'c> {
        while let Some(&parent) = self.parents.get(&value) {
            let ancestor = self.parents.get(&parent).copied().unwrap_or(parent);
            self.parents.insert(value, ancestor);
            value = ancestor;
        }
        value
    }

    fn join(&mut self, value: Value<'c>, operand: Value<'c>) {
        let (value, operand) = (self.class(value), self.class(operand));
        if value != operand {
            self.parents.insert(value, operand);
        }
    }

    fn state(&mut self, value: Value<'c>, shape: Shape) {
        let class = self.class(value);
        let known = *self.stated.entry(class).or_insert(shape);
        if known != shape {
            self.conflict.get_or_insert(Conflict { value, shapes: [known, shape] });
        }
    }
}

/// The shape that codegen has noted on an element-wise operation, for a rewrite to match.
pub fn marked(instruction: Value) -> Option<Shape> {
    let lanes = Some(instruction.ty()).filter(|ty| ty.is_vector())?.lanes();
    let [rows, columns] = instruction.metadata_pair("mcc.shape")?;
    (rows.checked_mul(columns) == Some(lanes.into()))
        .then(|| Shape::new(rows as u32, columns as u32))
}

impl Action<'_> {
    /// The shape that an intrinsic states for its result.
    pub fn result_shape(&self, row_major: bool) -> Option<Shape> {
        match *self {
            Self::Load(access) => access.strided.map(|(shape, _)| shape.transposed_if(row_major)),
            Self::Transpose(operand) => Some(operand.transposed()),
            Self::Product(left, right) => Some(Shape::new(left.rows, right.columns)),
            Self::Repeat(_, own) | Self::Join(_, own) | Self::Fold(.., own) => Some(own),
            _ => None,
        }
    }

    /// The shape that an intrinsic states for one of its operands.
    pub fn operand_shape(&self, index: usize, row_major: bool) -> Option<Shape> {
        match *self {
            Self::Store(access) => access.strided.map(|(shape, _)| shape.transposed_if(row_major)),
            Self::Transpose(operand) | Self::Repeat(operand, _) | Self::Fold(_, operand, _) => {
                Some(operand)
            }
            Self::Join(blocks, _) => Some(blocks[index]),
            Self::Product(left, right) => Some([left, right][index]),
            _ => None,
        }
    }
}
