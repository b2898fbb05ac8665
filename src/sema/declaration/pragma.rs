//! The pragmas that affect declarations and statements.

use super::{attribute::AttributeRegion, gcc_options::GccOptions, loop_hints::add_loop_hints};
use crate::{
    diagnostics::{Diagnostic, Warning},
    sema::{Sema, scope::Entity, statement::FloatState},
    source::Span,
    support::{HashSet, Symbol},
    syntax::ast::{self, Name},
    tree::{GlobalFlags, Properties, Visibility},
};

#[derive(Default)]
pub struct Pragmas<'t> {
    packing: Option<u64>,
    /// For each `push`: its label, the packing before it, and where it stands.
    saved_packings: Vec<(Option<&'static str>, Option<u64>, Span)>,
    visibilities: Vec<Visibility>,
    pub(super) attribute_regions: Vec<AttributeRegion<'t>>,
    pub(super) is_unoptimized: bool,
    pub gcc_options: GccOptions<'t>,
    pub(super) saved_gcc_options: Vec<GccOptions<'t>>,
    pub weak_names: HashSet<Symbol>,
    /// Each weak name that stands for another.
    weak_aliases: Vec<(Name, Symbol)>,
    pub float: FloatState,
    /// The headers whose table builtins have been revealed.
    pub builtin_headers: Vec<&'static str>,
}

impl Pragmas<'_> {
    /// Those that a generic function keeps from where it is defined.
    pub fn for_generic(&self) -> Self {
        let &Self { packing, is_unoptimized, .. } = self;
        let (float, attribute_regions) = (self.float.clone(), self.attribute_regions.clone());
        Self { packing, is_unoptimized, float, attribute_regions, ..Self::default() }
    }

    /// Those for an instance of a generic function, which was defined under `kept`.
    pub fn within(&self, kept: &Self) -> Self {
        Self { builtin_headers: self.builtin_headers.clone(), ..kept.for_generic() }
    }

    pub fn packing(&self) -> Option<u64> {
        self.packing
    }

    pub fn visibility(&self) -> Option<Visibility> {
        self.visibilities.last().copied()
    }

    /// Returns nothing if the arguments are malformed.
    fn pack(&mut self, arguments: &[&'static str], span: Span) -> Option<()> {
        let mut arguments: Vec<_> = arguments.iter().copied().filter(|&word| word != ",").collect();
        let size = arguments.pop_if(|last| last.starts_with(|c: char| c.is_ascii_digit()));
        let size = match size.map(str::parse::<u64>) {
            Some(Ok(size @ (0 | 1 | 2 | 4 | 8 | 16))) => Some(size),
            Some(_) => return None,
            None => None,
        };
        match *arguments {
            [] => self.packing = None,
            ["push"] | ["push", _] => {
                self.saved_packings.push((arguments.get(1).copied(), self.packing, span))
            }
            ["pop"] => self.packing = self.saved_packings.pop()?.1,
            ["pop", label] => {
                let depth =
                    self.saved_packings.iter().rposition(|(saved, ..)| *saved == Some(label))?;
                self.packing = self.saved_packings.drain(depth..).next()?.1;
            }
            _ => return None,
        }
        if let Some(size) = size {
            self.packing = Some(size).filter(|&size| size > 0);
        }
        Some(())
    }
}

impl Sema<'_, '_> {
    pub(in crate::sema) fn pragma(&mut self, pragma: &ast::Pragma) {
        let words: Vec<&'static str> =
            pragma.words.iter().map(|word| word.symbol.as_str()).collect();
        if self.apply_pragma(&words, pragma).is_none() {
            self.warn(
                Warning::IgnoredPragmas,
                pragma.span,
                format!("malformed '#pragma {}' ignored", words[0]),
            );
        }
    }

    fn apply_pragma(&mut self, words: &[&'static str], pragma: &ast::Pragma) -> Option<()> {
        let pragmas = &mut self.pragmas;
        match *words {
            ["mcc", "builtins", header] => pragmas.builtin_headers.push(header.trim_matches('"')),
            ["pack", "(", ref arguments @ .., ")"] => pragmas.pack(arguments, pragma.span)?,
            ["weak", _] => self.make_weak(pragma.words[1].symbol),
            ["weak", _, "=", _] => {
                pragmas.weak_aliases.push((pragma.words[1], pragma.words[3].symbol));
                self.make_weak(pragma.words[1].symbol);
            }
            ["GCC", "visibility", "push", "(", kind, ")"] => {
                pragmas.visibilities.push(kind.parse().ok()?)
            }
            ["GCC", "visibility", "pop"] => drop(pragmas.visibilities.pop()?),
            [
                "GCC",
                "target" | "optimize" | "push_options" | "pop_options" | "reset_options",
                ..,
            ] => self.gcc_options_pragma(&words[1..], pragma.span)?,
            ["STDC", "FP_CONTRACT" | "FENV_ACCESS" | "FENV_ROUND", ..]
            | ["clang", "fp", ..]
            | ["mcc", "precise"]
            | ["float_control", ..] => self.float_pragma(words, pragma.span),
            ["clang", "optimize", switch @ ("on" | "off")] => {
                pragmas.is_unoptimized = switch == "off"
            }
            ["clang", "attribute", ..] => {
                _ = self.attribute_pragma(&pragma.words[2..], pragma.span)
            }
            ["ms_struct" | "scalar_storage_order", "off" | "reset" | "default"] => {}
            ["ms_struct" | "scalar_storage_order", ..] => {
                _ = self.refuse_pragma(&words[..1], pragma)
            }
            ["options", "align", ..] | ["align", ..] => {
                self.refuse_pragma(&words[..1], pragma).help("use '#pragma pack'");
            }
            ["clang", "section", ..] => {
                self.refuse_pragma(&words[..2], pragma).help("use the 'section' attribute");
            }
            ["redefine_extname", ..] => {
                self.refuse_pragma(&words[..1], pragma).help("use an 'asm' label");
            }
            ["mcc" | "pack" | "weak", ..]
            | ["GCC", "visibility", ..]
            | ["clang", "optimize", ..] => return None,
            ["unroll", "if", "(", _, ")"] => {
                let is_wanted = self.pragma_constant(pragma.words[3])? != 0;
                let hints = &mut self.frame.loop_hints;
                (hints.unroll, hints.unrolls_fully) = (Some((!is_wanted).into()), is_wanted);
            }
            _ => add_loop_hints(&mut self.frame.loop_hints, words),
        }
        Some(())
    }

    /// The value of a number or of an enumerator.
    fn pragma_constant(&mut self, word: Name) -> Option<i128> {
        match self.scopes.refer_to(word.symbol) {
            Some(Entity::Enumerator(value)) => value.as_integer(),
            _ => word.symbol.parse().ok(),
        }
    }

    /// For a pragma that would change the program, and so cannot be ignored.
    fn refuse_pragma(&mut self, name: &[&str], pragma: &ast::Pragma) -> &mut Diagnostic {
        self.error(pragma.span, format!("'#pragma {}' is not supported", name.join(" ")))
    }

    /// Takes effect at once, since a test of a strong symbol's address is folded.
    fn make_weak(&mut self, name: Symbol) {
        self.pragmas.weak_names.insert(name);
        if let Some(global) = self.globals.linked(name) {
            global
                .properties
                .update(|old| Properties { flags: old.flags | GlobalFlags::WEAK, ..old });
        }
    }

    pub(super) fn lint_unclosed_packings(&mut self) {
        for (.., span) in std::mem::take(&mut self.pragmas.saved_packings) {
            self.warn(
                Warning::PragmaPack,
                span,
                "this 'push' has no 'pop', so it packs the rest of the file",
            );
        }
    }

    pub(super) fn define_weak_aliases(&mut self) {
        for (name, target) in std::mem::take(&mut self.pragmas.weak_aliases) {
            let weak = Properties { flags: GlobalFlags::WEAK, ..Properties::default() };
            let (declared, model) = (self.globals.linked(name.symbol), self.globals.linked(target));
            if let Some(global) =
                declared.or_else(|| Some(self.new_global(name, model?.ty.get(), weak)))
            {
                self.make_alias(global, target);
            }
        }
    }
}
