//! Where a sizeless type may appear, and on which machines.

use crate::{
    diagnostics::{Diagnostic, Kind},
    sema::{Checked, Reported, Sema},
    source::Span,
    tree::{AsmArgument, AsmOperand},
    types::{Mode, Type},
};

/// The uses of a type that need its size.
#[derive(Clone, Copy)]
pub enum SizedUse {
    Size,
    Alignment,
    Element,
    Member,
    Static,
    Stride,
    Atomic,
    BitCast,
}

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn require_sized(
        &mut self,
        ty: Type<'t>,
        how: SizedUse,
        span: Span,
    ) -> Checked<()> {
        const FIX_THE_LENGTH: &str = "keep its lanes in an ordinary array, or fix its length with \
            '-msve-vector-bits=N' and the attribute 'arm_sve_vector_bits(N)'";
        if !ty.is_sizeless() {
            return Ok(());
        }
        let (problem, help) = match how {
            SizedUse::Size => {
                ("'sizeof' cannot measure", "'svcntb()' gives a vector's bytes at run time")
            }
            SizedUse::Alignment => {
                ("no alignment is defined for", "loads and stores need only that of a lane")
            }
            SizedUse::Element => ("an array cannot hold", FIX_THE_LENGTH),
            SizedUse::Member => ("a member cannot have", FIX_THE_LENGTH),
            SizedUse::Static => ("a variable with static storage cannot have", FIX_THE_LENGTH),
            SizedUse::Stride => (
                "a pointer cannot step over",
                "point to the lanes, and step by a count such as 'svcntw()'",
            ),
            SizedUse::Atomic => ("no atomic access is possible to", "guard it with a lock"),
            SizedUse::BitCast => {
                ("'__builtin_bit_cast' cannot convert", "'svreinterpret' keeps a vector's bits")
            }
        };
        self.error(span, format!("{problem} the sizeless type {}", ty.quoted())).help(help);
        Err(Reported)
    }

    /// Checks that the current function can hold a value of `ty`. Naming the type needs no feature.
    #[inline]
    pub(in crate::sema) fn check_can_hold(&mut self, ty: Type<'t>, span: Span) {
        if (ty.is_sizeless() || ty.is_native_fixed_length()) && self.frame.is_reachable {
            self.require_scalable_registers(ty, span);
        }
    }

    /// Checks that an `asm` statement keeps sizeless operands in registers of their own kind.
    pub(in crate::sema) fn check_sizeless_operands(
        &mut self,
        outputs: &[AsmOperand<'t>],
        inputs: &[AsmOperand<'t>],
    ) -> Checked<()> {
        let in_register = |operand: &AsmOperand<'t>| match operand.argument {
            AsmArgument::Input(value) => Some((value.ty, value.span)),
            AsmArgument::Output(place) => Some((place.ty.unqualified(), place.span)),
            AsmArgument::Memory(_) => None,
        };
        for operand in outputs.iter().chain(inputs) {
            let Some((ty, span)) = in_register(operand) else { continue };
            let letters = operand.constraint.trim_start_matches(['=', '+', '&', '%']);
            let tied =
                letters.parse().ok().and_then(|index: usize| in_register(outputs.get(index)?));
            let help = match (ty.as_scalable(), tied) {
                (_, Some((output, _)))
                    if output == ty || !(ty.is_sizeless() || output.is_sizeless()) =>
                {
                    continue;
                }
                (_, Some(_)) => "give it the type of the output whose register it shares",
                _ if !ty.is_sizeless() => continue,
                _ if self.emulates_sve() => "this machine has no register for it: use intrinsics",
                (Some(tuple), _) if tuple.is_tuple() => "pass each of its parts as an operand",
                (Some(vector), _) if vector.has_numbers() => match letters {
                    "w" | "x" | "y" => continue,
                    _ => "use \"w\" for any Z register, \"x\" for z0 to z15, or \"y\" for z0 to z7",
                },
                _ if matches!(letters, "Upa" | "Upl" | "Uph") => continue,
                _ => {
                    "use \"Upa\" for any P register, \"Upl\" for p0 to p7, or \"Uph\" for p8 to p15"
                }
            };
            self.error(span, format!("the constraint '{letters}' cannot hold {}", ty.quoted()))
                .help(help);
            return Err(Reported);
        }
        Ok(())
    }

    fn require_scalable_registers(&mut self, ty: Type<'t>, span: Span) {
        let (problem, help) = if self.emulates_sve() {
            if ty.as_scalable().is_some() {
                return;
            }
            ("has no portable form", "it needs an AArch64 target, without '-msve-portable'")
        } else if !self.may_have_sve() {
            ("needs scalable vectors, which this target lacks", "'-msve-portable' provides them")
        } else if self.frame.target.has("sve") || self.body_mode() == Mode::Streaming {
            return;
        } else if self.frame.target.has("sme") && !self.options.infers_features {
            (
                "needs streaming mode, since the target has 'sme' but not 'sve'",
                "put '__arm_streaming' after the function's parameters",
            )
        } else {
            return self.require_feature("sve", || ty.quoted(), span);
        };
        let mut error = Diagnostic::new(Kind::Error, span, format!("{} {problem}", ty.quoted()));
        error.help(help);
        self.error_if_compiled(error);
        self.frame.target = self.frame.target.with_feature("sve");
    }
}
