//! Builtins that speak to the optimizer or ask about the program itself.

use super::Call;
use crate::{
    diagnostics::Warning,
    literal::{Encoding, StringLiteral},
    sema::{Checked, Reported, Sema, Value},
    source::Span,
    tree::{Builtin, ExprKind},
    types::{Qualifiers, TypeKind},
};

#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Control {
    Assume,
    ClassifyType,
    #[strum(serialize = "COLUMN")]
    Column,
    ConstantP,
    Expect,
    ExpectWithProbability,
    #[strum(serialize = "FILE")]
    File,
    #[strum(serialize = "FILE_NAME")]
    FileName,
    FrameAddress,
    #[strum(serialize = "FUNCTION")]
    Function,
    #[strum(serialize = "LINE")]
    Line,
    Longjmp,
    ReturnAddress,
    Setjmp,
    Trap,
    Unreachable,
}

impl<'t> Sema<'_, 't> {
    pub(super) fn control_builtin(&mut self, which: Control, call: Call) -> Checked<Value<'t>> {
        const DEEPEST_FRAME: u32 = 0xffff;
        let (span, long, pointer) = (call.span, self.known.long, self.known.void_pointer);
        match which {
            Control::Expect => {
                let operands = self.typed_arguments(call, [long, long])?;
                Ok(self.builtin(Builtin::Expect, &operands, long, span))
            }
            Control::ExpectWithProbability => {
                let [value, expected, _] =
                    self.typed_arguments(call, [long, long, self.known.double])?;
                Ok(self.after(expected, value))
            }
            Control::Assume => {
                let [condition] =
                    self.unevaluated(|sema| sema.typed_arguments(call, [sema.known.bool]))?;
                let condition = if condition.has_side_effects() {
                    self.integer(1, condition.ty, span)
                } else {
                    condition
                };
                self.frame.is_reachable &= condition.as_integer() != Some(0);
                Ok(self.builtin(Builtin::Assume, &[condition], self.known.void, span))
            }
            Control::ConstantP => {
                let [value] = self.unevaluated(|sema| sema.arguments(call))?;
                Ok(self.convert(self.is_constant(value), self.known.int))
            }
            Control::ClassifyType => {
                let [value] = self.unevaluated(|sema| sema.arguments(call))?;
                Ok(self.integer(type_class(value), self.known.int, span))
            }
            Control::ReturnAddress | Control::FrameAddress => {
                let [level] = self.written(call)?;
                let level = self.constant_up_to(level, DEEPEST_FRAME, "the frame's level")?;
                if level > 0 {
                    let message =
                        "a caller's frame may have no pointer to follow, and then this crashes";
                    self.lint(Warning::FrameAddress, span, message);
                }
                let is_return = matches!(which, Control::ReturnAddress);
                let builtin = if is_return {
                    Builtin::ReturnAddress { level }
                } else {
                    Builtin::FrameAddress { level }
                };
                Ok(self.builtin(builtin, &[], pointer, span))
            }
            Control::Setjmp | Control::Longjmp => self.jump_builtin(which, call),
            _ => self.written::<0>(call).map(|_| self.nullary_builtin(which, span)),
        }
    }

    fn jump_builtin(&mut self, which: Control, call: Call) -> Checked<Value<'t>> {
        let (span, int) = (call.span, self.known.int);
        if !self.options.target.has_builtin_jumps() {
            self.error(
                call.name.span,
                format!("'{}' is not supported on this target", call.name.symbol),
            )
            .help("use 'setjmp' and 'longjmp' from <setjmp.h>");
            return Err(Reported);
        }
        let buffer = self.types.pointer(self.known.void_pointer);
        if matches!(which, Control::Setjmp) {
            let operands = self.typed_arguments(call, [buffer])?;
            return Ok(self.builtin(Builtin::SetJump, &operands, int, span));
        }
        let [buffer, value] = self.typed_arguments(call, [buffer, int])?;
        if value.as_integer() != Some(1) {
            return self
                .fail(value.span, "the value for '__builtin_longjmp' must be the constant 1");
        }
        self.frame.is_reachable = false;
        Ok(self.builtin(Builtin::LongJump, &[buffer], self.known.void, span))
    }

    fn nullary_builtin(&mut self, which: Control, span: Span) -> Value<'t> {
        let location = self.sources.user_location(span);
        let builtin = match which {
            Control::Line => return self.integer(location.line, self.known.unsigned, span),
            Control::File => {
                return self.string_pointer(location.path.as_os_str().as_encoded_bytes(), span);
            }
            Control::Column => return self.integer(location.column, self.known.unsigned, span),
            Control::FileName => {
                let name = location.path.file_name().unwrap_or_default();
                return self.string_pointer(name.as_encoded_bytes(), span);
            }
            Control::Function => {
                return self.string_pointer(
                    self.frame.function_name.map_or("", |name| name.as_str()).as_bytes(),
                    span,
                );
            }
            Control::Trap => Builtin::Trap,
            _ => Builtin::Unreachable,
        };
        self.frame.is_reachable = false;
        self.builtin(builtin, &[], self.known.void, span)
    }

    fn string_pointer(&mut self, bytes: &[u8], span: Span) -> Value<'t> {
        let string = self
            .string_literal(StringLiteral { encoding: Encoding::Plain, bytes, pieces: 1 }, span);
        self.address(string, self.types.qualify(self.known.char, Qualifiers::CONST), span)
    }

    /// What sema cannot tell is left to the optimizer, which may learn more by inlining.
    fn is_constant(&self, value: Value<'t>) -> Value<'t> {
        let is_string =
            matches!(value.kind, ExprKind::Address(place) if place.as_string().is_some());
        let is_known = is_string || value.as_constant().is_some();
        let may_become_known = self.frame.reads_condition
            || (value.ty.is_real() && !value.has_side_effects() && self.frame.result.is_some());
        if is_known || !may_become_known {
            return self.integer(is_known, self.known.bool, value.span);
        }
        self.builtin(Builtin::IsConstant, &[value], self.known.bool, value.span)
    }
}

/// GCC's numbers for the kinds of type.
fn type_class(value: Value) -> i32 {
    match value.ty.kind() {
        TypeKind::Void => 0,
        _ if value.ty.is_bool() => 4,
        _ if value.ty.is_bit_precise() => 18,
        TypeKind::Int(_) | TypeKind::Enum(_) => 1,
        TypeKind::Pointer(_) => 5,
        TypeKind::Float(_) => 8,
        TypeKind::Complex(_) => 9,
        TypeKind::Record(record) => 12 + i32::from(record.is_union),
        TypeKind::Vector(_) => 19,
        _ => -1,
    }
}
