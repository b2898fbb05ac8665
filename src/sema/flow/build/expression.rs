//! The events and branches within an expression.

use super::Builder;
use crate::{
    sema::{
        Value,
        flow::graph::{EXIT, Event},
    },
    support::limits::recurse,
    tree::{Builtin, Call, Callee, Expr, ExprKind, GlobalFlags, Node, Place, PlaceKind},
    types::Type,
};

impl<'t> Builder<'_, 't> {
    pub(super) fn value(&mut self, value: Value<'t>) {
        recurse(|| match value.kind {
            ExprKind::Load(&Place { kind: PlaceKind::Local(local), span, .. }) => {
                self.note(local, |index| Event::Read(index, span));
            }
            // `(void)x` reads nothing.
            ExprKind::Convert(&Expr {
                kind: ExprKind::Load(&Place { kind: PlaceKind::Local(_), .. }),
                ..
            }) if value.ty.is_void() => {}
            ExprKind::Assign(place, new) => {
                self.value(new);
                self.place(place);
            }
            ExprKind::Update {
                place: &Place { kind: PlaceKind::Local(local), span, .. },
                new,
                ..
            } => {
                self.note(local, |index| Event::Read(index, span));
                self.value(new);
            }
            ExprKind::And(left, right) => self.fork(left, |this| this.value(right), |_| ()),
            ExprKind::Or(left, right) => self.fork(left, |_| (), |this| this.value(right)),
            ExprKind::Conditional { condition, then, otherwise } => {
                self.fork(condition, |this| this.value(then), |this| this.value(otherwise));
            }
            ExprKind::Call(call) => {
                call.arguments.iter().for_each(|argument| self.lend(argument));
                self.children(Node::Value(value));
                self.call(call);
            }
            ExprKind::Builtin(Builtin::Unreachable | Builtin::Trap | Builtin::LongJump, _) => {
                self.children(Node::Value(value));
                self.jump(EXIT);
            }
            ExprKind::Builtin(Builtin::SetJump, _) => self.block().events.push(Event::WriteAll),
            // These look at their operand without evaluating it.
            ExprKind::Builtin(
                Builtin::IsConstant | Builtin::ObjectSize(_) | Builtin::Assume,
                _,
            ) => {}
            _ => self.children(Node::Value(value)),
        })
    }

    fn lend(&mut self, argument: Value<'t>) {
        if let ExprKind::Convert(address) = argument.kind
            && let ExprKind::Address(&Place { kind: PlaceKind::Local(local), span, .. }) =
                address.kind
            && argument.ty.pointee().is_some_and(Type::is_const)
            && argument.span == address.span
        {
            self.note(local, |index| Event::Lend(index, span));
        }
    }

    fn call(&mut self, call: &Call<'t>) {
        match call.callee {
            Callee::Direct(callee) if callee.has(GlobalFlags::NORETURN) => self.jump(EXIT),
            Callee::Direct(callee) if callee.has(GlobalFlags::RETURNS_TWICE) => {
                self.block().events.push(Event::WriteAll)
            }
            Callee::Direct(callee) if callee.id == self.function.id => {
                self.block().events.push(Event::Recursion)
            }
            Callee::Indirect(callee) if callee.ty.pointee().is_some_and(self.may_not_return) => {
                self.jump(EXIT)
            }
            _ => {}
        }
    }

    /// Any mention of a variable but a plain read may set it, or a part of it.
    pub(super) fn place(&mut self, place: &'t Place<'t>) {
        match place.kind {
            PlaceKind::Local(local) => self.note(local, Event::Write),
            _ => recurse(|| self.children(Node::Place(place))),
        }
    }

    pub(super) fn children(&mut self, node: Node<'t>) {
        for child in node.children() {
            match child {
                Node::Value(value) => self.value(value),
                Node::Place(place) => self.place(place),
                Node::Statement(statement) => self.statement(statement),
            }
        }
    }
}
