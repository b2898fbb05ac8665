//! Prints the typed tree for `--dump-ast`: one node a line, with its type and its place.

use itertools::Itertools;

use super::constant::float;
use crate::{
    source::{SourceMap, Span},
    tree::{
        AddressBase, Callee, Constant, Definition, Expr, ExprKind, Global, Label, Linkage, Local,
        Node, Place, PlaceKind, Stmt, StmtKind, Unit,
    },
    types::Type,
};

/// Deeper nodes show their depth as a number, so that output stays in step with the input.
const DEEPEST_INDENT: usize = 64;

/// Lists what the user's files declare; system headers and literals are left out.
pub fn dump<'t>(unit: &Unit<'t>, sources: &SourceMap) -> String {
    let mut text = String::new();
    let mut line = |depth: usize, description: String, span: Span| {
        let location = sources.user_location(span);
        let indent = "  ".repeat(depth.min(DEEPEST_INDENT));
        let depth = if depth > DEEPEST_INDENT { format!("[{depth}] ") } else { String::new() };
        text += &format!("{indent}{depth}{description} <{}:{}>\n", location.line, location.column);
    };
    let is_users = |global: &&&Global| {
        global.properties.get().linkage != Linkage::Private && !sources.is_system(global.span.get())
    };
    for global in unit.globals.iter().filter(is_users) {
        let kind = if global.is_function() { "function" } else { "variable" };
        let linkage = global.properties.get().linkage;
        line(
            0,
            format!("{kind} {} '{}' {}", global.name, global.ty.get(), word(linkage)),
            global.span.get(),
        );
        let roots: Vec<_> = match global.definition.get() {
            Some(Definition::Function(body)) => {
                for parameter in body.parameters {
                    line(
                        1,
                        format!("parameter {} '{}'", local(parameter), parameter.ty.get()),
                        parameter.span,
                    );
                }
                body.block.statements.iter().map(Node::Statement).collect()
            }
            Some(Definition::Object(initializer)) => {
                initializer.parts.iter().map(|part| Node::Value(part.value)).collect()
            }
            _ => Vec::new(),
        };
        let mut pending: Vec<_> = roots.into_iter().rev().map(|root| (1, root)).collect();
        while let Some((depth, node)) = pending.pop() {
            match node {
                Node::Value(node) => {
                    line(depth, format!("{} '{}'", value(node), node.ty), node.span)
                }
                Node::Place(node) => {
                    line(depth, format!("{} '{}'", place(node), node.ty), node.span)
                }
                Node::Statement(node) => line(depth, statement(node), node.span),
            }
            pending.extend(node.children().into_iter().rev().map(|child| (depth + 1, child)));
        }
    }
    text
}

fn word(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn local(local: &Local) -> String {
    local.name.map_or_else(|| format!("#{}", local.id), |name| name.to_string())
}

fn label(label: &Label) -> String {
    label.name.map_or_else(|| format!("#{}", label.id), |name| name.to_string())
}

fn constant(value: Constant, ty: Type) -> String {
    match value {
        Constant::Int(value) if ty.is_signed() => value.to_string(),
        Constant::Int(value) => value.cast_unsigned().to_string(),
        Constant::Wide(bytes) => format!("0x{:02x}", bytes.iter().rev().format("")),
        Constant::Float(bits) => {
            ty.as_float().map_or(String::new(), |float| float::describe(bits, float.format))
        }
        Constant::Elements(parts) => {
            format!("{{{}}}", parts.iter().map(|&part| constant(part, ty.element())).format(", "))
        }
        Constant::Address(AddressBase::Global(global), offset) => {
            format!("&{}{offset:+}", global.name)
        }
        Constant::Address(AddressBase::Label(target), offset) => {
            format!("&&{}{offset:+}", label(target))
        }
        Constant::LabelDistance(end, start) => format!("&&{} - &&{}", label(end), label(start)),
        Constant::Bytes(bytes) => format!("\"{}\"", bytes.escape_ascii()),
    }
}

fn value(node: &Expr) -> String {
    let kind: &str = (&node.kind).into();
    let detail = match node.kind {
        ExprKind::Constant(&known) => constant(known, node.ty),
        ExprKind::Update { old: slot, .. }
        | ExprKind::Bind { slot, .. }
        | ExprKind::Bound(slot) => format!("${}", slot.0),
        ExprKind::Shuffle(_, _, mask) => {
            mask.iter().map(|lane| lane.map_or(-1, i64::from)).join(" ")
        }
        ExprKind::Unary(operator, _) => return <&str>::from(operator).to_owned(),
        ExprKind::Binary(operator, ..) => return <&str>::from(operator).to_owned(),
        ExprKind::Compare(how, ..) => return <&str>::from(how).to_owned(),
        ExprKind::Builtin(builtin, _) => format!("{builtin:?}"),
        ExprKind::Call(call) => match call.callee {
            Callee::Direct(function) => function.name.to_string(),
            Callee::Row(builtin) => format!("builtin {}", builtin.name),
            Callee::Indirect(_) => "through a pointer".to_owned(),
        },
        _ => return kind.to_owned(),
    };
    format!("{kind} {detail}")
}

fn place(node: &Place) -> String {
    let kind: &str = (&node.kind).into();
    let detail = match node.kind {
        _ if let Some(bytes) = node.as_string() => {
            return format!("string {}", constant(Constant::Bytes(bytes), node.ty));
        }
        PlaceKind::Local(variable) | PlaceKind::Temporary(variable, _) => local(variable),
        PlaceKind::Global(global) => global.name.to_string(),
        PlaceKind::Field(_, field) => {
            field.name.map_or("(anonymous)", |name| name.as_str()).to_owned()
        }
        PlaceKind::Swizzle(_, lanes) => lanes.iter().join(" "),
        _ => return kind.to_owned(),
    };
    format!("{kind} {detail}")
}

fn statement(node: &Stmt) -> String {
    let kind: &str = (&node.kind).into();
    let detail = match node.kind {
        StmtKind::Declare(variable, _) | StmtKind::Allocate(variable, _) => {
            format!("{} '{}'", local(variable), variable.ty.get())
        }
        StmtKind::Label(target) | StmtKind::Goto(target) => label(target),
        StmtKind::Loop(clauses) if !clauses.tests_first => "do".to_owned(),
        StmtKind::Switch(switch) => {
            let cases = switch.cases.iter().map(|case| {
                format!(
                    "{}: {}",
                    [case.low, case.high].iter().dedup().format(" ... "),
                    label(case.label)
                )
            });
            cases
                .chain(switch.default.map(|default| format!("default: {}", label(default))))
                .join(", ")
        }
        _ => return kind.to_owned(),
    };
    format!("{kind} {detail}")
}
