//! Spells types as C does, with the typedef names that the user wrote.

use std::fmt;

use itertools::Itertools;

use super::{
    Length, MatrixType, Qualifiers, ScalableType, Signature, Type, TypeKind, VectorFlavor,
    VectorType,
};
use crate::support::Symbol;

/// A type with more levels of pointers, arrays and functions than this is cut short with `...`.
const MOST_DERIVATIONS: usize = 32;

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.declare(""))
    }
}

impl fmt::Display for Qualifiers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = [
            (Self::CONST, "const"),
            (Self::VOLATILE, "volatile"),
            (Self::RESTRICT, "restrict"),
            (Self::ATOMIC, "_Atomic"),
        ];
        let present = words.iter().filter(|(qualifier, _)| self.contains(*qualifier));
        write!(f, "{}", present.map(|(_, word)| word).format(" "))
    }
}

impl Type<'_> {
    /// A declaration of `name` with this type, such as `int (*name)[3]`.
    pub fn declare(self, name: &str) -> String {
        self.spell(name.to_owned(), &mut { MOST_DERIVATIONS })
    }

    /// The type in quotes for a message, with what a typedef stands for where that helps.
    pub fn quoted(self) -> String {
        let bare = self.unaliased();
        let explains_itself = match bare.kind() {
            TypeKind::Vector(vector) => {
                vector.is_neon() || matches!(vector.flavor, VectorFlavor::FixedLength { .. })
            }
            TypeKind::Record(record) => record.tag.is_none() || record.tag == self.alias_name(),
            TypeKind::Enum(enumeration) => enumeration.tag.is_none(),
            TypeKind::Scalable(_) | TypeKind::Opaque(_) => true,
            _ => false,
        };
        if self.alias().is_none() || explains_itself {
            format!("'{self}'")
        } else {
            format!("'{self}' (aka '{bare}')")
        }
    }

    /// The type behind all of its outermost typedefs.
    pub fn unaliased(mut self) -> Self {
        while let Some(alias) = self.alias() {
            self = Type { qualifiers: self.qualifiers, ..alias.target };
        }
        self
    }

    fn alias_name(self) -> Option<Symbol> {
        self.alias().map(|alias| alias.name)
    }

    /// Wraps `inner`, the declarator so far, in this type.
    fn spell(self, inner: String, budget: &mut usize) -> String {
        if let Some(alias) = self.alias() {
            let own = self.qualifiers - alias.target.qualifiers;
            return join([&own.to_string(), &alias.name, &inner]);
        }
        let Some(remaining) = budget.checked_sub(1) else { return join(["...", &inner]) };
        *budget = remaining;
        let qualifiers = self.qualifiers.to_string();
        let grouped = || if inner.starts_with('*') { format!("({inner})") } else { inner.clone() };
        let unnamed = |tag: Option<_>| tag.map_or("(unnamed)", Symbol::as_str);
        let base = match self.kind() {
            TypeKind::Pointer(_) if self.is_nullptr() => "nullptr_t".to_owned(),
            TypeKind::Pointer(pointee) => {
                return pointee.spell(format!("*{}", join([&qualifiers, &inner])), budget);
            }
            TypeKind::Array(element, length) => {
                return element.spell(format!("{}[{length}]", grouped()), budget);
            }
            TypeKind::Function(signature) => {
                let parameters = signature.spell_parameters(budget);
                return signature
                    .result
                    .spell(format!("{}({parameters}){}", grouped(), signature.protocol), budget);
            }
            TypeKind::Error => "<error>".to_owned(),
            TypeKind::Void | TypeKind::Nothing => "void".to_owned(),
            TypeKind::Int(int) => int.to_string(),
            TypeKind::Float(float) => float.name().to_owned(),
            TypeKind::Mfp8 => "__mfp8".to_owned(),
            TypeKind::Complex(element) => format!("_Complex {element}"),
            TypeKind::Record(record) => format!("{} {}", record.keyword(), unnamed(record.tag)),
            TypeKind::Enum(enumeration) => format!("enum {}", unnamed(enumeration.tag)),
            TypeKind::Vector(VectorType { element, lanes, .. }) => {
                format!("vector of {lanes} {element}")
            }
            TypeKind::Matrix(MatrixType { element, rows, columns }) => {
                format!("mat({}, {rows}, {columns})", element.unaliased())
            }
            TypeKind::Scalable(scalable) => scalable.to_string(),
            TypeKind::Opaque(opaque) => format!("opaque {}", opaque.name),
        };
        join([&qualifiers, &base, &inner])
    }
}

impl Signature<'_> {
    fn spell_parameters(&self, budget: &mut usize) -> String {
        if self.has_prototype && self.parameters.is_empty() && !self.is_variadic {
            return "void".to_owned();
        }
        let named = self.parameters.iter().map(|ty| ty.spell(String::new(), &mut (*budget / 2)));
        named.chain(self.is_variadic.then(|| "...".to_owned())).join(", ")
    }
}

impl fmt::Display for ScalableType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plural = if self.is_tuple() { "s" } else { "" };
        if self.is_tuple() {
            write!(f, "tuple of {} ", self.parts)?;
        }
        if self.is_predicate() {
            write!(f, "scalable predicate{plural}")
        } else {
            write!(f, "scalable vector{plural} of {}", self.element)
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fixed(length) => length.fmt(f),
            Self::Unknown => Ok(()),
            Self::Variable(_) => f.write_str("*"),
        }
    }
}

/// Joins the parts that are not empty, with a space except before a bracket.
fn join<const N: usize>(parts: [&str; N]) -> String {
    let mut text = String::new();
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        if !text.is_empty() && !part.starts_with('[') {
            text.push(' ');
        }
        text.push_str(part);
    }
    text
}
