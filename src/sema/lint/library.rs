//! Calls to the C library whose arguments cannot be right.

use super::{
    directive::{least_printed, scanned_sizes},
    expression::{are_same, as_binary, looks_boolean},
    format::literal_text,
};
use crate::{
    diagnostics::Warning,
    sema::{
        Sema,
        expression::{Operand, without_parentheses},
        scope::Entity,
    },
    source::Span,
    syntax::ast::{self, ExprKind, TypeOrExpr, UnaryOperator},
    tree::{Linkage, PlaceKind, SizeKind},
    types::Type,
};

const ROOM_FOR_STRNCAT: &str = "pass the room that is left: 'sizeof buffer - strlen(buffer) - 1'";

/// A call to a function that is known by its name.
#[derive(Clone, Copy)]
struct Call<'a> {
    name: &'a str,
    arguments: &'a [ast::Expr<'a>],
}

impl<'t> Sema<'_, 't> {
    pub(super) fn lint_library_call(
        &mut self,
        callee: &ast::Expr,
        arguments: &[ast::Expr],
    ) -> Option<()> {
        let ExprKind::Name(symbol) = callee.kind else { return None };
        let name = symbol.strip_prefix("__builtin_").unwrap_or(&symbol);
        let check = match (name, arguments.len()) {
            ("memset" | "memcpy" | "memmove" | "mempcpy" | "memcmp" | "bcmp" | "bcopy", 3)
            | ("strncpy" | "stpncpy" | "strncat" | "strncmp" | "strncasecmp", 3)
            | ("bzero" | "strndup", 2) => Self::lint_sized_access,
            ("strcpy" | "stpcpy" | "strcat", 2) => Self::lint_string_copy,
            ("sprintf", 2..) | ("snprintf" | "vsnprintf", 3..) => Self::lint_printing,
            ("abs" | "labs" | "llabs" | "fabsf" | "fabs" | "fabsl", 1) => Self::lint_absolute_value,
            ("scanf", 1..) | ("sscanf" | "fscanf", 2..) => Self::lint_scanning,
            ("__memcpy_chk" | "__memmove_chk" | "__memset_chk" | "__strncpy_chk", 4) => {
                Self::lint_checked_access
            }
            ("free", 1) => Self::lint_free,
            _ => return None,
        };
        let is_from_library = match self.scopes.ordinary.get(symbol).map(|it| it.entity) {
            Some(Entity::Global(function)) => {
                function.is_function()
                    && function.properties.get().linkage != Linkage::Internal
                    && self.options.dialect.knows_library
            }
            entity => entity.is_none(),
        };
        is_from_library.then(|| check(self, Call { name, arguments }))?
    }

    /// The bytes from where an argument points to the end of its object, if they are evident.
    fn room_behind(&mut self, argument: &ast::Expr) -> Option<u64> {
        let pointer = self.checked_value(argument).filter(|it| it.ty.is_pointer())?;
        let kind = SizeKind { is_of_member: false, is_minimum: false, is_dynamic: false };
        self.object_size_of(pointer, kind, argument.span).as_integer()?.try_into().ok()
    }

    fn lint_sized_access(&mut self, call: Call) -> Option<()> {
        let Call { name, arguments } = call;
        let (size, others) = arguments.split_last()?;
        if looks_boolean(size) && as_binary(size).is_some() {
            self.lint(
                Warning::MemsizeComparison,
                size.span,
                format!("the size given to '{name}' is a comparison"),
            )
            .help("the ')' that ends the call may belong before its operator");
        }
        if name == "memset" {
            self.lint_transposed(&others[1], size);
        }
        if name == "bzero" && matches!(size.kind, ExprKind::Integer(it) if it.value == 0) {
            self.lint_outside_macros(
                Warning::SuspiciousBzero,
                size.span,
                "'bzero' is to clear no bytes",
            );
        }
        if name == "strncat" {
            self.lint_source_size(&others[1], size);
        }
        let pointers = if name == "memset" { &others[..1] } else { others };
        pointers.iter().find_map(|pointer| self.lint_pointer_size(call, pointer, size));
        match name {
            "memcmp" | "bcmp" | "strncmp" | "strncasecmp" | "strndup" => None,
            "bcopy" => self.lint_size_of_buffer(call, &others[1], size),
            _ => self.lint_size_of_buffer(call, &others[0], size),
        }
    }

    fn lint_source_size(&mut self, source: &ast::Expr, size: &ast::Expr) {
        if matches!(size.kind, ExprKind::Sizeof(TypeOrExpr::Expr(measured)) if are_same(measured, source))
        {
            self.lint(Warning::StrncatSize, size.span, "'strncat' is given the size of its source")
                .help(ROOM_FOR_STRNCAT);
        }
    }

    /// The last argument is the room that `_FORTIFY_SOURCE` has found.
    fn lint_checked_access(&mut self, Call { name, arguments }: Call) -> Option<()> {
        let [bytes, room] =
            [2, 3].map(|at| self.checked_constant(&arguments[at]).filter(|&it| it >= 0));
        let (bytes, room) = bytes.zip(room).filter(|(bytes, room)| bytes > room)?;
        let name = name.trim_start_matches('_').trim_end_matches("_chk");
        let message = format!("'{name}' is told to write {bytes} bytes, but the buffer has {room}");
        self.warn_if_reachable(Warning::BuiltinMemcpyChkSize, arguments[2].span, message);
        None
    }

    fn lint_transposed(&mut self, byte: &ast::Expr, size: &ast::Expr) {
        let is_sizeof =
            |it: &ast::Expr| matches!(without_parentheses(it).kind, ExprKind::Sizeof(_));
        let has_sizeof = |it: &ast::Expr| {
            is_sizeof(it)
                || as_binary(it).is_some_and(|it| is_sizeof(it.left) || is_sizeof(it.right))
        };
        let message = match size.kind {
            ExprKind::Integer(it) if it.value == 0 && !self.is_in_macro(size.span) => {
                "'memset' is to set no bytes"
            }
            _ if has_sizeof(byte) && !has_sizeof(size) => "'memset' is to set each byte to a size",
            _ => return,
        };
        self.lint(Warning::MemsetTransposedArgs, size.span, message)
            .help("the value comes second, and the size last");
    }

    /// Gives `Some` if the size is that of the pointer, and not of what it points to.
    fn lint_pointer_size(
        &mut self,
        call: Call,
        pointer: &ast::Expr,
        size: &ast::Expr,
    ) -> Option<()> {
        let ExprKind::Sizeof(measured) = without_parentheses(size).kind else { return None };
        let ty = self.checked(pointer)?.ty();
        let pointee = ty.pointee()?;
        let is_mistaken = match measured {
            TypeOrExpr::Expr(measured) => {
                let addressed = |it: &ast::Expr<'_>| {
                    matches!(
                        without_parentheses(it).kind,
                        ExprKind::Unary(UnaryOperator::AddressOf, _)
                    )
                };
                let measured_type = self.checked(measured)?.ty().unqualified();
                are_same(measured, pointer)
                    || measured_type == ty.unqualified()
                        && (pointee.as_record().is_some() || addressed(measured))
            }
            TypeOrExpr::Type(_) => {
                pointee.as_record().is_some()
                    && self.lints.expression.measured.iter().any(|&(span, it)| {
                        span == without_parentheses(size).span && it == ty.unqualified()
                    })
            }
        };
        (is_mistaken && call.name != "strncat").then(|| {
            let message = format!(
                "'{}' is given the size of the pointer {}, not of what it points to",
                call.name,
                ty.quoted()
            );
            let help = if pointee.size() > 1 {
                "write 'sizeof *pointer'"
            } else {
                "pass the buffer's length"
            };
            self.lint_if_reachable(Warning::SizeofPointerMemaccess, size.span, message).help(help);
        })
    }

    /// Notes the type in a `sizeof`, which leaves only a number in the tree.
    pub(in crate::sema) fn note_measured(&mut self, span: Span, ty: Type<'t>) {
        if ty.is_pointer() {
            self.lints.expression.measured.push((span, ty.unqualified()));
        }
    }

    fn lint_size_of_buffer(
        &mut self,
        call: Call,
        buffer: &ast::Expr,
        size: &ast::Expr,
    ) -> Option<()> {
        let bytes =
            u64::try_from(self.checked_value(size).filter(|it| it.ty.is_integer())?.as_integer()?)
                .ok()?;
        let room = self.room_behind(buffer)?;
        let is_sizeof = matches!(without_parentheses(size).kind, ExprKind::Sizeof(_));
        if bytes > room {
            let message = format!(
                "'{}' is told to write up to {bytes} bytes, but the buffer has {room}",
                call.name
            );
            self.lint_if_reachable(Warning::FortifySource, size.span, message)
                .label(buffer.span, "the buffer");
        } else if call.name == "strncat" && bytes == room && is_sizeof {
            let message =
                "'strncat' adds this many bytes, and a zero, to those that the buffer holds";
            self.lint(Warning::StrncatSize, size.span, message).help(ROOM_FOR_STRNCAT);
        }
        None
    }

    fn lint_string_copy(&mut self, Call { name, arguments }: Call) -> Option<()> {
        let bytes = literal_text(self.checked_value(&arguments[1])?)?.len() as u64 + 1;
        let room = self.room_behind(&arguments[0]).filter(|&room| room < bytes)?;
        let message =
            format!("'{name}' writes {bytes} bytes with the final zero, but the buffer has {room}");
        self.lint_if_reachable(Warning::FortifySource, arguments[1].span, message)
            .label(arguments[0].span, "the buffer");
        None
    }

    fn lint_printing(&mut self, call @ Call { name, arguments }: Call) -> Option<()> {
        let (warning, room, format) = if name == "sprintf" {
            (Warning::FormatOverflow, self.room_behind(&arguments[0])?, &arguments[1])
        } else {
            self.lint_size_of_buffer(call, &arguments[0], &arguments[1]);
            let limit = self.checked_constant(&arguments[1]).filter(|&it| it > 0)?;
            (Warning::FormatTruncation, limit.try_into().ok()?, &arguments[2])
        };
        let bytes = least_printed(literal_text(self.checked_value(format)?)?)? + 1;
        if bytes > room {
            let message = format!(
                "this format gives at least {bytes} bytes with the final zero, but '{name}' has room for {room}"
            );
            self.lint_if_reachable(warning, format.span, message);
        }
        None
    }

    fn lint_scanning(&mut self, Call { name, arguments }: Call) -> Option<()> {
        let (format, buffers) = arguments[usize::from(name != "scanf")..].split_first()?;
        let sizes = scanned_sizes(literal_text(self.checked_value(format)?)?)?;
        for (buffer, bytes) in buffers.iter().zip(sizes) {
            if let Some((bytes, room)) =
                bytes.zip(self.room_behind(buffer)).filter(|(bytes, room)| bytes > room)
            {
                let message =
                    format!("'{name}' may write {bytes} bytes here, but the buffer has {room}");
                self.lint_if_reachable(Warning::FortifySource, buffer.span, message);
            }
        }
        None
    }

    fn lint_absolute_value(&mut self, Call { name, arguments }: Call) -> Option<()> {
        let given = self.checked(&arguments[0])?.ty();
        let taken = self.library_type(name)?.as_function()?.result;
        let problem = match given.is_real() {
            false => return None,
            _ if given.is_integer() && !given.is_signed() => "which is never negative",
            _ if given.is_float() && taken.is_integer() => "and drops its fraction",
            _ if given.is_integer() && taken.is_float() => "which is an integer",
            _ if given.size() > taken.size() => "and cuts it short",
            _ => return None,
        };
        let message = format!(
            "'{name}' is for {}, but is given {}, {problem}",
            taken.quoted(),
            given.quoted()
        );
        self.lint(Warning::AbsoluteValue, arguments[0].span, message);
        None
    }

    fn lint_free(&mut self, call: Call) -> Option<()> {
        let argument = without_parentheses(&call.arguments[0]);
        let (named, is_taken) = match argument.kind {
            ExprKind::Unary(UnaryOperator::AddressOf, inner) => (inner, true),
            _ => (argument, false),
        };
        let (ExprKind::Name(name), Operand::Place(place)) = (named.kind, self.checked(named)?)
        else {
            return None;
        };
        if matches!(place.kind, PlaceKind::Local(_) | PlaceKind::Global(_))
            && (is_taken || place.ty.as_array().is_some())
        {
            let message = format!("'{name}' is a variable, and was not allocated");
            self.lint(Warning::FreeNonheapObject, argument.span, message);
        }
        None
    }
}
