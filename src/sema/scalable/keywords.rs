//! Reads SME's keyword attributes, and the attributes that choose a calling convention.

use crate::{
    diagnostics::Warning,
    sema::{Checked, Reported, Sema},
    source::Span,
    support::limits::recurse,
    syntax::ast::Attribute,
    tree::{Global, GlobalFlags},
    types::{Convention, Mode, Protocol, Signature, State, Type, TypeKind},
};

impl<'t> Sema<'_, 't> {
    /// What the keywords after a parameter list say.
    pub(in crate::sema) fn protocol(&mut self, keywords: &[Attribute]) -> Protocol {
        let mut protocol = Protocol::default();
        for keyword in keywords {
            _ = self.type_keyword(&mut protocol, keyword);
        }
        protocol
    }

    fn type_keyword(&mut self, protocol: &mut Protocol, keyword: &Attribute) -> Checked<()> {
        let (word, before) = (stem(keyword), *protocol);
        // Where there is only one mode, every function is compatible with all of them.
        if word == "streaming_compatible" && self.emulates_sve() {
            return Ok(());
        }
        self.require_sme_target(keyword)?;
        let mut conflicts = false;
        if let Ok(how) = word.parse() {
            for state in self.states(keyword)? {
                conflicts |=
                    protocol.sharing[state as usize].replace(how).is_some_and(|it| it != how);
            }
        } else if word == "agnostic" {
            match keyword.arguments {
                Some([state]) if self.text(state)?.as_str() == "sme_za_state" => {}
                _ => return self.fail(keyword.span, "'__arm_agnostic' takes \"sme_za_state\""),
            }
            protocol.is_agnostic = true;
        } else if word.starts_with("streaming") {
            self.require_no_arguments(keyword)?;
            protocol.mode = if word == "streaming" { Mode::Streaming } else { Mode::Compatible };
            conflicts = ![Mode::NonStreaming, protocol.mode].contains(&before.mode);
        } else {
            return Err(self.misplaced(keyword, "a function's body", "before the declaration"));
        }
        if conflicts || protocol.is_agnostic && protocol.shared().next().is_some() {
            *protocol = before;
            let (name, earlier) = (keyword.name.symbol, before.to_string());
            return self.fail(keyword.span, format!("'{name}' contradicts '{}'", earlier.trim()));
        }
        Ok(())
    }

    /// What a keyword among a declaration's attributes says.
    pub(in crate::sema) fn declaration_keyword(
        &mut self,
        keyword: &Attribute,
    ) -> Checked<GlobalFlags> {
        self.require_sme_target(keyword)?;
        match stem(keyword) {
            "locally_streaming" => {
                self.require_no_arguments(keyword).map(|()| GlobalFlags::LOCALLY_STREAMING)
            }
            "new" => Ok(self.states(keyword)?.into_iter().map(GlobalFlags::creating).collect()),
            _ => Err(self.misplaced(keyword, "a function's type", "after the parameters")),
        }
    }

    fn misplaced(&mut self, keyword: &Attribute, subject: &str, place: &str) -> Reported {
        self.error(keyword.span, format!("'{}' cannot stand here", keyword.name.symbol))
            .help(format!("it describes {subject}, so put it {place}"));
        Reported
    }

    fn require_sme_target(&mut self, keyword: &Attribute) -> Checked<()> {
        if self.may_have_sve() && !self.emulates_sve() {
            return Ok(());
        }
        let name = keyword.name.symbol;
        self.error(keyword.span, format!("'{name}' is part of SME, which only AArch64 has"))
            .help("SME has no portable form: guard its use with '#ifdef __ARM_FEATURE_SME'");
        Err(Reported)
    }

    fn require_no_arguments(&mut self, keyword: &Attribute) -> Checked<()> {
        match keyword.arguments {
            Some([]) => Ok(()),
            _ => self.fail(keyword.span, format!("'{}' takes no arguments", keyword.name.symbol)),
        }
    }

    fn states(&mut self, keyword: &Attribute) -> Checked<Vec<State>> {
        let wrong = format!("'{}' takes \"za\", \"zt0\" or both", keyword.name.symbol);
        let Some(names @ [_, ..]) = keyword.arguments else {
            return self.fail(keyword.span, wrong);
        };
        let state = |name| self.text(name)?.parse().or_else(|_| self.fail(name.span, &*wrong));
        names.iter().map(state).collect()
    }

    /// Gives a convention to the function that `ty` is, or leads to through pointers and arrays.
    pub(in crate::sema) fn with_convention(
        &mut self,
        ty: Type<'t>,
        wanted: Option<(Convention, Span)>,
    ) -> Type<'t> {
        let Some((convention, span)) = wanted else { return ty };
        let name = <&str>::from(convention);
        let reason = match self.replace_convention(ty, convention) {
            _ if convention == Convention::Scalable && self.emulates_sve() => return ty,
            _ if !self.may_have_sve() => "only AArch64 has it",
            Some(changed) => return changed,
            None => "it applies only to functions",
        };
        self.warn(Warning::IgnoredAttributes, span, format!("'{name}' is ignored: {reason}"));
        ty
    }

    /// A function keeps its convention when it is declared again without one.
    pub(in crate::sema) fn with_earlier_convention(
        &self,
        ty: Type<'t>,
        earlier: Option<&Global<'t>>,
    ) -> Type<'t> {
        let convention = earlier.map_or(Convention::Standard, |it| it.protocol().convention);
        let is_silent =
            ty.as_function().is_some_and(|it| it.protocol.convention == Convention::Standard);
        let inherits = is_silent && convention != Convention::Standard;
        inherits.then(|| self.replace_convention(ty, convention)).flatten().unwrap_or(ty)
    }

    fn replace_convention(&self, ty: Type<'t>, convention: Convention) -> Option<Type<'t>> {
        let replace = |inner| recurse(|| self.replace_convention(inner, convention));
        let changed = match ty.kind() {
            TypeKind::Error => ty,
            TypeKind::Function(&signature) => {
                let protocol = Protocol { convention, ..signature.protocol };
                self.types.function(Signature { protocol, ..signature })
            }
            TypeKind::Pointer(pointee) => self.types.pointer(replace(pointee)?),
            TypeKind::Array(element, length) => self.types.array(replace(element)?, length),
            _ => return None,
        };
        Some(self.types.qualify(changed, ty.qualifiers()))
    }
}

/// The `new` of `__arm_new`.
fn stem(keyword: &Attribute) -> &'static str {
    keyword.name.symbol.as_str().trim_start_matches("__arm_")
}
