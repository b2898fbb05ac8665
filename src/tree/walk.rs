//! One view of all kinds of node, for code that visits the whole of a tree.

use smallvec::{SmallVec, smallvec};

use super::{
    AsmArgument, AsmOperand, Block, Builtin, Callee, Expr, ExprKind, GlobalFlags, Initializer,
    Place, PlaceKind, Stmt, StmtKind,
};

#[derive(Clone, Copy)]
pub enum Node<'t> {
    Value(&'t Expr<'t>),
    Place(&'t Place<'t>),
    Statement(&'t Stmt<'t>),
}

type Children<'t> = SmallVec<[Node<'t>; 4]>;

fn values<'t>(values: impl IntoIterator<Item = &'t Expr<'t>>) -> Children<'t> {
    values.into_iter().map(Node::Value).collect()
}

fn statements<'t>(block: &Block<'t>) -> Children<'t> {
    block.statements.iter().map(Node::Statement).collect()
}

fn parts<'t>(initializer: Option<&Initializer<'t>>) -> Children<'t> {
    values(initializer.into_iter().flat_map(|initializer| initializer.parts).map(|part| part.value))
}

fn join<'t>(first: Children<'t>, second: Children<'t>) -> Children<'t> {
    first.into_iter().chain(second).collect()
}

impl<'t> Node<'t> {
    pub fn children(self) -> Children<'t> {
        match self {
            Self::Value(value) => value.children(),
            Self::Place(place) => place.children(),
            Self::Statement(statement) => statement.children(),
        }
    }

    /// Whether the node itself, apart from its children, may do more than compute a value.
    fn acts(self) -> bool {
        let Self::Value(value) = self else { return matches!(self, Self::Statement(_)) };
        match value.kind {
            ExprKind::Assign(..) | ExprKind::Update { .. } => true,
            ExprKind::Load(place) => place.ty.is_volatile() || place.ty.is_atomic(),
            ExprKind::Call(call) => match call.callee {
                Callee::Direct(function) => !function.has(GlobalFlags::CONST | GlobalFlags::PURE),
                Callee::Row(builtin) => !builtin.is_pure_part_of_c(),
                Callee::Indirect(_) => true,
            },
            ExprKind::Builtin(builtin, _) => !matches!(
                builtin,
                Builtin::Abs
                    | Builtin::Float(_)
                    | Builtin::IsClass(_)
                    | Builtin::SignBit
                    | Builtin::Select
                    | Builtin::Expect
                    | Builtin::IsConstant
                    | Builtin::ObjectSize { .. }
                    | Builtin::Transpose
            ),
            _ => false,
        }
    }
}

impl<'t> Expr<'t> {
    pub fn has_side_effects(&'t self) -> bool {
        let mut pending: Children = smallvec![Node::Value(self)];
        while let Some(node) = pending.pop() {
            if node.acts() {
                return true;
            }
            pending.extend(node.children());
        }
        false
    }

    fn children(&self) -> Children<'t> {
        use ExprKind::*;
        match self.kind {
            Constant(_) | Bound(_) => Children::new(),
            Load(place) | Address(place) => smallvec![Node::Place(place)],
            Assign(place, value) | Update { place, new: value, .. } => {
                smallvec![Node::Place(place), Node::Value(value)]
            }
            Convert(a) | Bitcast(a) | Splat(a) | Unary(_, a) => values([a]),
            Bind { value: a, body: b, .. }
            | Extract(a, b)
            | Shuffle(a, b, _)
            | Binary(_, a, b)
            | MatrixProduct(a, b)
            | Compare(_, a, b)
            | Offset { pointer: a, index: b, .. }
            | Distance { end: a, start: b, .. }
            | And(a, b)
            | Or(a, b)
            | Comma(a, b) => values([a, b]),
            MatrixExtract { matrix: a, row: b, column: c }
            | Conditional { condition: a, then: b, otherwise: c } => values([a, b, c]),
            Compose(operands) | Builtin(_, operands) => values(operands.iter().copied()),
            Statements(block, value) => join(statements(block), values(value)),
            Call(call) => {
                let callee =
                    if let Callee::Indirect(callee) = call.callee { Some(callee) } else { None };
                values(callee.into_iter().chain(call.arguments.iter().copied()))
            }
        }
    }
}

impl<'t> Place<'t> {
    fn children(&self) -> Children<'t> {
        match self.kind {
            PlaceKind::Local(_) | PlaceKind::Global(_) => Children::new(),
            PlaceKind::Deref(pointer) => values([pointer]),
            PlaceKind::Field(whole, _) | PlaceKind::Swizzle(whole, _) => {
                smallvec![Node::Place(whole)]
            }
            PlaceKind::Element(whole, index) => smallvec![Node::Place(whole), Node::Value(index)],
            PlaceKind::MatrixElement { matrix, row, column }
            | PlaceKind::MatrixBlock { matrix, row, column } => {
                join(smallvec![Node::Place(matrix)], values([row, column]))
            }
            PlaceKind::Temporary(_, initializer) => parts(Some(initializer)),
        }
    }
}

impl<'t> Stmt<'t> {
    fn children(&self) -> Children<'t> {
        use StmtKind::*;
        match self.kind {
            Label(_) | Goto(_) | Fallthrough | Break | Continue | FloatPragmas(_) => {
                Children::new()
            }
            Evaluate(value)
            | Allocate(_, value)
            | Defer(value)
            | GotoAddress(value)
            | TailCall(value) => values([value]),
            Return(value) => values(value),
            Block(block) => statements(block),
            Declare(_, initializer) => parts(initializer),
            If { condition, then, otherwise } => join(
                values([condition]),
                [then].into_iter().chain(otherwise).map(Node::Statement).collect(),
            ),
            Loop(clauses) => join(
                values(clauses.condition.into_iter().chain(clauses.step)),
                smallvec![Node::Statement(&clauses.body)],
            ),
            Switch(switch) => smallvec![Node::Value(switch.value), Node::Statement(&switch.body)],
            Asm(asm) => {
                let node = |operand: &AsmOperand<'t>| match operand.argument {
                    AsmArgument::Output(place) | AsmArgument::Memory(place) => Node::Place(place),
                    AsmArgument::Input(value) => Node::Value(value),
                };
                asm.outputs.iter().chain(asm.inputs).map(node).collect()
            }
        }
    }
}
