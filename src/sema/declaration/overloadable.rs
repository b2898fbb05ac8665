//! Tells apart the declarations of functions that share a name.

use super::{
    Declared,
    mangle::{Function, Mangler},
};
use crate::{
    sema::{Checked, Reported, Sema},
    support::{Symbol, limits::recurse},
    syntax::ast::{self, BinaryOperator, ExprKind, StorageClass, UnaryOperator},
    target::Convention,
    tree::{Global, Local},
    types::Signature,
};

impl<'t> Sema<'_, 't> {
    /// The name under which a declaration is linked: an `overloadable` function's is mangled.
    pub(super) fn link_name(&mut self, declared: &Declared<'t>) -> Checked<Symbol> {
        let Declared { name, ty, storage, ref attributes } = *declared;
        let Some(signature) = ty.as_function() else { return Ok(name.symbol) };
        let (siblings, is_marked) = (
            self.globals.overloads(name.symbol),
            attributes.is_overloadable
                || self.region_attributes(true).iter().any(|it| it.is_overloadable),
        );
        if siblings.is_empty() && !is_marked {
            return Ok(name.symbol);
        }
        if is_marked && !signature.has_prototype {
            return self.fail(name.span, "an 'overloadable' function needs a prototype");
        }
        let unmarked = self.globals.linked(name.symbol);
        let mut known = siblings.iter().copied().chain(unmarked);
        if let Some(earlier) = known.find(|it| self.redeclares(it, declared, signature)) {
            let mangled = self.globals.facts(earlier).mangled_name;
            if mangled.is_some() == is_marked {
                return Ok(mangled.unwrap_or(name.symbol));
            }
            let message = format!(
                "'{}' must be 'overloadable' in all of its declarations or none",
                name.symbol
            );
            self.error(name.span, message).label(earlier.span.get(), "first declared here");
            return Err(Reported);
        }
        if !is_marked {
            return Ok(name.symbol);
        }
        let conditions: String =
            attributes.contract.enabling().map(|(it, _)| it.as_str()).collect();
        let mangler = Mangler::new(
            &self.types,
            &self.known,
            self.options.target.abi().convention != Convention::SystemV,
        );
        Ok(mangler.function(&Function {
            name: name.symbol,
            is_static: storage == Some(StorageClass::Static),
            signature,
            conditions: &conditions,
            passed_sizes: attributes.contract.passed_sizes,
        }))
    }

    fn redeclares(
        &mut self,
        earlier: &Global<'t>,
        declared: &Declared<'t>,
        signature: &Signature<'t>,
    ) -> bool {
        let Some(old) = earlier.ty.get().as_function() else { return true };
        let (before, now) = (self.globals.facts(earlier).contract, declared.attributes.contract);
        let with_same_result = self.types.function(Signature { result: old.result, ..*signature });
        self.are_compatible(earlier.ty.get(), with_same_result)
            && before.passed_sizes == now.passed_sizes
            && before.enabling().map(|it| it.0).eq(now.enabling().map(|it| it.0))
    }

    /// The condition of an `enable_if`, as the Itanium ABI encodes a template's argument.
    pub(super) fn encode_condition(
        &mut self,
        condition: &ast::Expr,
        parameters: &[&Local],
    ) -> Checked<Symbol> {
        let text = self.encode(condition, parameters)?;
        Ok(Symbol::new(&if text.starts_with('L') { text } else { format!("X{text}E") }))
    }

    fn encode(&mut self, expr: &ast::Expr, parameters: &[&Local]) -> Checked<String> {
        let position = |name| parameters.iter().position(|it| it.name == Some(name));
        let (operator, operands) = match expr.kind {
            ExprKind::Name(name) if let Some(position) = position(name) => {
                let number = position.checked_sub(1).map_or(String::new(), |it| it.to_string());
                return Ok(format!("fL0p{number}_"));
            }
            ExprKind::Parenthesized(inner) | ExprKind::Cast(_, inner) => {
                (String::new(), vec![inner])
            }
            ExprKind::Unary(operator, operand) if let Some(code) = unary_code(operator) => {
                (code.to_owned(), vec![operand])
            }
            ExprKind::Binary(it) => (binary_code(it.operator).to_owned(), vec![it.left, it.right]),
            ExprKind::Conditional { condition, then: Some(then), otherwise } => {
                ("qu".to_owned(), vec![condition, then, otherwise])
            }
            ExprKind::Call { callee: &ast::Expr { kind: ExprKind::Name(name), .. }, arguments } => {
                (format!("clL_Z{}{name}E", name.len()), arguments.iter().collect())
            }
            _ => {
                let value = self.unevaluated(|sema| sema.value(expr))?;
                let number = self.constant_integer(value, "this part of an 'enable_if'")?;
                return Ok(Mangler::literal(number, value.ty));
            }
        };
        let mut text = operator;
        for operand in operands {
            text += &recurse(|| self.encode(operand, parameters))?;
        }
        Ok(text + if matches!(expr.kind, ExprKind::Call { .. }) { "E" } else { "" })
    }
}

fn unary_code(operator: UnaryOperator) -> Option<&'static str> {
    Some(match operator {
        UnaryOperator::Plus => "ps",
        UnaryOperator::Negate => "ng",
        UnaryOperator::Complement => "co",
        UnaryOperator::Not => "nt",
        UnaryOperator::Dereference => "de",
        _ => return None,
    })
}

fn binary_code(operator: BinaryOperator) -> &'static str {
    use BinaryOperator::*;
    match operator {
        Multiply => "ml",
        Divide => "dv",
        Remainder => "rm",
        Add => "pl",
        Subtract => "mi",
        ShiftLeft => "ls",
        ShiftRight => "rs",
        Less => "lt",
        Greater => "gt",
        LessOrEqual => "le",
        GreaterOrEqual => "ge",
        Equal => "eq",
        NotEqual => "ne",
        BitAnd => "an",
        BitXor => "eo",
        BitOr => "or",
        LogicalAnd => "aa",
        LogicalOr => "oo",
    }
}
