//! Checks the arguments of `printf` and `scanf` against a literal format.

use super::directive::{Directive, directives};
use crate::{
    diagnostics::Warning,
    sema::{
        Sema, Value,
        declaration::{Format, FormatFamily},
    },
    source::Span,
    support::limits::recurse,
    tree::{
        AddressBase, Call, Callee, Constant, Definition, ExprKind, GlobalFlags, Place, PlaceKind,
    },
    types::{FloatRank, IntRank, IntType, Type},
};

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn lint_format(&mut self, format: Format, arguments: &[Value<'t>]) {
        let Some((&string, first)) = arguments.get(format.string).zip(format.first) else { return };
        if arguments.len() == first && !self.is_fixed_text(string) {
            let message = "the format is not a string literal, and nothing follows it";
            self.warn(Warning::FormatSecurity, string.span, message)
                .help("a '%' in it would read arguments that are not there; put \"%s\" before it");
        }
        let (Some(text), Some(rest)) = (literal_bytes(string), arguments.get(first..)) else {
            return;
        };
        if text.contains(&0) {
            self.warn_if_reachable(
                Warning::Format,
                string.span,
                "a zero byte ends this format early",
            );
        } else if let Some(directives) = directives(text).filter(|_| self.frame.is_reachable) {
            self.lint_directives(
                &directives,
                format.family == FormatFamily::Scanf,
                string.span,
                rest,
            );
        }
    }

    fn lint_directives(
        &mut self,
        directives: &[Directive],
        is_scanf: bool,
        format: Span,
        arguments: &[Value<'t>],
    ) {
        let (mut next, mut used) = (0, 0);
        for directive in directives {
            let spelled = String::from_utf8_lossy(directive.text);
            let wanted = match directive.conversion {
                b'%' | b'm' => continue,
                _ if is_scanf && directive.stars() > 0 => continue,
                _ => self.formatted_type(directive, is_scanf),
            };
            let Some(wanted) = wanted else {
                let is_known = b"\0aAbBcdeEfFgGinopsuxX[".contains(&directive.conversion);
                let warning =
                    if is_known { Warning::Format } else { Warning::FormatInvalidSpecifier };
                self.warn(warning, format, format!("invalid conversion '{spelled}' in the format"));
                return;
            };
            if let Some(part) = directive.complaint(is_scanf) {
                self.warn(Warning::Format, format, format!("{part} has no meaning in '{spelled}'"));
            }
            next = directive.position.unwrap_or(next);
            for wanted in std::iter::repeat_n(self.known.int, directive.stars()).chain([wanted]) {
                let Some(&argument) = arguments.get(next) else {
                    let message = format!("'{spelled}' has no argument to go with it");
                    self.warn(Warning::FormatInsufficientArgs, format, message);
                    return;
                };
                (next, used) = (next + 1, used.max(next + 1));
                if !self.suits(argument.ty, wanted) {
                    let (wanted, shown) =
                        (wanted.quoted(), self.type_before_promotion(argument).quoted());
                    let message =
                        format!("'{spelled}' needs {wanted}, but the argument is {shown}");
                    self.warn(Warning::Format, argument.span, message);
                }
            }
        }
        if let Some(extra) = arguments.get(used) {
            self.warn(
                Warning::FormatExtraArgs,
                extra.span,
                "the format does not use this argument",
            );
        }
    }

    /// Whether the program's author, and not its input, decides what a string holds.
    fn is_fixed_text(&mut self, value: Value<'t>) -> bool {
        recurse(|| match value.kind {
            ExprKind::Convert(inner)
            | ExprKind::Comma(_, inner)
            | ExprKind::Statements(_, Some(inner)) => self.is_fixed_text(inner),
            ExprKind::Offset { pointer, index, .. } => {
                index.as_constant().is_some() && self.is_fixed_text(pointer)
            }
            ExprKind::Conditional { then, otherwise, .. } => {
                self.is_fixed_text(then) && self.is_fixed_text(otherwise)
            }
            ExprKind::Call(&Call { callee: Callee::Direct(function), arguments, .. }) => {
                let original = self.globals.facts(function).format_argument;
                original.and_then(|it| arguments.get(it)).is_some_and(|it| self.is_fixed_text(it))
            }
            ExprKind::Constant(&Constant::Address(AddressBase::Global(global), _)) => {
                global.has(GlobalFlags::READ_ONLY) && global.definition.get().is_some()
            }
            ExprKind::Constant(_) => true,
            ExprKind::Address(&Place { kind: PlaceKind::Element(array, _), .. }) => {
                self.holds_fixed_text(array)
            }
            ExprKind::Address(place) | ExprKind::Load(place) => self.holds_fixed_text(place),
            _ => false,
        })
    }

    /// For an array of characters, or a pointer to them.
    fn holds_fixed_text(&mut self, place: &Place<'t>) -> bool {
        let initializer = match place.kind {
            _ if place.as_string().is_some() => return true,
            _ if !place.ty.array_base().is_const() => None,
            PlaceKind::Local(_) if place.ty.as_array().is_some() => return true,
            PlaceKind::Local(local) => self.frame.constants.remove(&local.id),
            PlaceKind::Global(global) => match global.definition.get() {
                Some(Definition::Object(initializer)) => Some(initializer),
                _ => None,
            },
            _ => None,
        };
        let is_fixed =
            initializer.is_some_and(|it| it.parts.iter().all(|it| self.is_fixed_text(it.value)));
        // The initializer was taken out of the table, since it may name its own variable.
        if let (PlaceKind::Local(local), Some(initializer)) = (place.kind, initializer) {
            self.frame.constants.insert(local.id, initializer);
        }
        is_fixed
    }

    /// The type that the user wrote, where the default promotions have changed it.
    fn type_before_promotion(&self, argument: Value<'t>) -> Type<'t> {
        match argument.kind {
            ExprKind::Convert(inner) if self.argument_type(inner.ty) == argument.ty => inner.ty,
            _ => argument.ty,
        }
    }

    fn formatted_type(&self, directive: &Directive, is_scanf: bool) -> Option<Type<'t>> {
        let is_stored = is_scanf || directive.conversion == b'n';
        let is_signed = matches!(directive.conversion, b'd' | b'i' | b'n');
        let character = if directive.size == b"l" { self.known.int } else { self.known.char };
        let ty = match (directive.conversion, directive.size) {
            (b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'b' | b'B' | b'n', size) => match size {
                b"hh" if is_stored => self.types.int(IntRank::Char, is_signed),
                b"h" if is_stored => self.types.int(IntRank::Short, is_signed),
                b"" | b"h" | b"hh" => self.types.int(IntRank::Int, is_signed),
                b"l" => self.types.int(IntRank::Long, is_signed),
                b"ll" | b"q" | b"L" => self.types.int(IntRank::LongLong, is_signed),
                b"j" => self.types.int_of_size(8, is_signed),
                b"z" | b"t" => self.types.int_of_size(self.known.size.size(), is_signed),
                _ => return None,
            },
            (b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G', size) => match size {
                b"" if is_stored => self.known.float,
                b"" | b"l" => self.known.double,
                b"L" => self.types.float(FloatRank::LongDouble),
                _ => return None,
            },
            (b'c', _) if !is_stored => self.known.int,
            (b'c' | b's' | b'[', _) => return Some(self.types.pointer(character)),
            (b'p', _) => self.known.void_pointer,
            _ => return None,
        };
        Some(if is_stored { self.types.pointer(ty) } else { ty })
    }

    /// A difference of sign or of qualifiers does no harm.
    fn suits(&self, given: Type<'t>, wanted: Type<'t>) -> bool {
        match (given.pointee(), wanted.pointee()) {
            (Some(given), Some(wanted)) => {
                wanted.is_void() || self.suits(given.unqualified(), wanted)
            }
            _ => {
                let rank = |ty: Type| ty.as_int().map(IntType::precedence);
                given == wanted || (rank(given).is_some() && rank(given) == rank(wanted))
            }
        }
    }
}

/// The bytes of a narrow string literal, without its final zero.
fn literal_bytes<'t>(mut value: Value<'t>) -> Option<&'t [u8]> {
    while let ExprKind::Convert(inner) = value.kind {
        value = inner;
    }
    let ExprKind::Address(place) = value.kind else { return None };
    place.as_string().filter(|_| place.ty.array_base().size() == 1)?.strip_suffix(&[0])
}

/// The same up to the first zero.
pub(super) fn literal_text<'t>(value: Value<'t>) -> Option<&'t [u8]> {
    literal_bytes(value)?.split(|&byte| byte == 0).next()
}
