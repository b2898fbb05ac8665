//! `#pragma GCC target` and `#pragma GCC optimize`, which apply to the functions defined after them.

use super::Attributes;
use crate::{
    diagnostics::Warning,
    dialect::{Contraction, FloatPragmas},
    sema::Sema,
    source::Span,
    target::Target,
    tree::GlobalFlags,
};

/// Ignoring one of these would change what a program does, or drop a protection.
const UNSUPPORTED: &str = "exceptions non-call-exceptions no-delete-null-pointer-checks \
    no-omit-frame-pointer no-optimize-sibling-calls no-tree-loop-distribute-patterns pack-struct \
    rounding-math short-enums signaling-nans stack-clash-protection stack-protector \
    stack-protector-all stack-protector-strong trapv";

#[derive(Clone, Copy, Default)]
pub struct GccOptions<'t> {
    target: Option<&'t Target>,
    flags: GlobalFlags,
    contraction: Option<Contraction>,
    is_precise: bool,
}

impl<'t> GccOptions<'t> {
    pub(super) fn apply_to(self, definition: &mut Attributes<'t>) {
        definition.flags |= self.flags;
        if definition.version.is_none() && definition.clones.is_none() {
            definition.target = definition.target.or(self.target);
        }
    }

    /// What holds in a function, given what the pragmas about floating point say.
    pub fn float_pragmas(self, said: FloatPragmas) -> FloatPragmas {
        FloatPragmas {
            contraction: said.contraction.or(self.contraction),
            is_precise: said.is_precise.or(self.is_precise.then_some(true)),
            ..said
        }
    }

    /// An option that only tunes one of GCC's passes, or allows more than C does, is passed over.
    fn optimize(&mut self, option: &str) {
        let (is_on, name) = option.strip_prefix("no-").map_or((true, option), |name| (false, name));
        match name {
            "O0" | "0" => self.flags |= GlobalFlags::OPTNONE,
            _ if name.starts_with(['O', '1', '2', '3']) => self.flags -= GlobalFlags::OPTNONE,
            "inline" => self.flags.set(GlobalFlags::NOINLINE, !is_on),
            "stack-protector" => self.flags |= GlobalFlags::NO_STACK_PROTECTOR,
            "strict-aliasing" => self.flags.set(GlobalFlags::LAX_ALIASING, !is_on),
            "strict-overflow" => self.flags.set(GlobalFlags::WRAPS, !is_on),
            "wrapv" | "wrapv-pointer" => self.flags.set(GlobalFlags::WRAPS, is_on),
            "fp-contract=off" => self.contraction = Some(Contraction::Off),
            "fp-contract=on" => self.contraction = Some(Contraction::On),
            "fp-contract=fast" => self.contraction = Some(Contraction::Fast),
            "signed-zeros" => self.is_precise = is_on,
            "associative-math"
            | "fast-math"
            | "finite-math-only"
            | "reciprocal-math"
            | "unsafe-math-optimizations" => self.is_precise = !is_on,
            _ => {}
        }
    }
}

impl Sema<'_, '_> {
    /// Takes the words after `GCC`. Gives nothing if they are malformed.
    pub(super) fn gcc_options_pragma(&mut self, words: &[&str], span: Span) -> Option<()> {
        let pragmas = &mut self.pragmas;
        match *words {
            ["push_options"] => pragmas.saved_gcc_options.push(pragmas.gcc_options),
            ["pop_options"] => pragmas.gcc_options = pragmas.saved_gcc_options.pop()?,
            ["reset_options"] => pragmas.gcc_options = GccOptions::default(),
            ["target", ref list @ ..] => self.add_gcc_target(&joined(list)?, span),
            ["optimize", ref list @ ..] => {
                joined(list)?
                    .split(',')
                    .for_each(|option| self.add_gcc_optimization(option.trim(), span));
            }
            _ => return None,
        }
        Some(())
    }

    /// Code often names another machine's features here, since clang ignores the pragma. Without
    /// them their builtins are errors, so nothing goes wrong in silence.
    fn add_gcc_target(&mut self, text: &str, span: Span) {
        let base = self.pragmas.gcc_options.target.copied().unwrap_or(self.options.target);
        match base.with_attribute(text) {
            Ok(target) => self.pragmas.gcc_options.target = Some(self.arena.alloc(target)),
            Err(reason) => {
                self.warn(
                    Warning::IgnoredPragmas,
                    span,
                    format!("'#pragma GCC target' ignored: {reason}"),
                );
            }
        }
    }

    fn add_gcc_optimization(&mut self, option: &str, span: Span) {
        let option = option.strip_prefix("-f").or(option.strip_prefix('-')).unwrap_or(option);
        if UNSUPPORTED.split(' ').any(|listed| listed == option) {
            self.error(span, format!("'{option}' is not supported in '#pragma GCC optimize'"))
                .help(format!("compile the file with '-f{option}'"));
        } else {
            self.pragmas.gcc_options.optimize(option);
        }
    }
}

/// The text of a list of strings and numbers, which may be in parentheses.
fn joined(words: &[&str]) -> Option<String> {
    let words = if let ["(", inside @ .., ")"] = words { inside } else { words };
    let is_item = |word: &&str| {
        word.starts_with(|first: char| first.is_ascii_digit() || "\",".contains(first))
    };
    let text = words.iter().map(|word| word.trim_matches('"'));
    (!words.is_empty() && words.iter().all(is_item)).then(|| text.collect())
}
