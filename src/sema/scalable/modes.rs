//! SME's rules: which mode a function's body runs in, which state it has, and what it may call.

use crate::{
    builtins::Need,
    diagnostics::{Diagnostic, Kind, Warning},
    sema::{Sema, Value},
    source::Span,
    syntax::ast::Name,
    tree::{Global, GlobalFlags, Local, Properties},
    types::{Convention, Mode, Protocol, Signature, State, Type},
};

impl<'t> Sema<'_, 't> {
    /// The mode that the current function's body runs in.
    pub(in crate::sema) fn body_mode(&self) -> Mode {
        self.frame.function.map_or(Mode::NonStreaming, Global::body_mode)
    }

    pub(in crate::sema) fn meets(&self, need: Need) -> bool {
        let has_state = |state| self.frame.function.is_some_and(|it| it.has_state(state));
        match need {
            Need::Streaming => self.body_mode() == Mode::Streaming,
            Need::NonStreaming => self.body_mode() == Mode::NonStreaming,
            Need::Za => has_state(State::Za),
            Need::Zt0 => has_state(State::Zt0),
        }
    }

    /// Reports that the current function does not meet what `subject` needs, and how it could.
    pub(in crate::sema) fn report_unmet(&mut self, need: Need, subject: &str, span: Span) {
        let Some(name) = self.frame.function.map(|it| it.name).filter(|_| self.frame.is_reachable)
        else {
            return;
        };
        let situation = match (need, self.body_mode()) {
            (Need::Za | Need::Zt0, _) => format!("which '{name}' does not have"),
            (_, Mode::NonStreaming) => format!("but '{name}' is not streaming"),
            (_, Mode::Streaming) => format!("but '{name}' is streaming"),
            (_, Mode::Compatible) => format!("but '{name}' may run in either mode"),
        };
        let for_state = |state: State| {
            format!(
                "put '__arm_inout(\"{state}\")' after the parameters of '{name}' to use its caller's, or \
             '__arm_new(\"{state}\")' before it to have its own"
            )
        };
        let help = match need {
            Need::Streaming => format!(
                "put '__arm_streaming' after the parameters of '{name}', or \
                 '__arm_locally_streaming' before it"
            ),
            Need::NonStreaming => {
                "move it to a function without streaming attributes, and call that".to_owned()
            }
            Need::Za => for_state(State::Za),
            Need::Zt0 => for_state(State::Zt0),
        };
        self.error(span, format!("{subject} needs {}, {situation}", need.describe())).help(help);
    }

    /// Checks a function whose body is about to be read.
    pub(in crate::sema) fn check_modes_of_definition(
        &mut self,
        function: &Global<'t>,
        parameters: &[&Local<'t>],
        name: Name,
    ) {
        let (protocol, span) = (function.protocol(), name.span);
        let with = |what: &'static str| move || format!("a function with {what}");
        if function.body_mode() == Mode::Streaming {
            self.require_feature("sme", with("a streaming body"), span);
        }
        if protocol.convention == Convention::Scalable && function.body_mode() != Mode::Streaming {
            self.require_feature("sve", with("'aarch64_sve_pcs'"), span);
        }
        for (state, feature, what) in
            [(State::Za, "sme", "ZA state"), (State::Zt0, "sme2", "ZT0 state")]
        {
            if function.has_state(state) {
                self.require_feature(feature, with(what), span);
            }
            let is_new = function.has(GlobalFlags::creating(state));
            if is_new && (protocol.shares(state) || protocol.is_agnostic) {
                let message = format!(
                    "'__arm_new(\"{state}\")' contradicts '{}'",
                    protocol.to_string().trim()
                );
                self.error(span, message)
                    .help("a function has its own state or its caller's, not both");
            }
        }
        let result = self.frame.result.map(|ty| (ty, span));
        let passed = || parameters.iter().map(|it| (it.ty.get(), it.span)).chain(result);
        passed().for_each(|(ty, span)| self.check_can_hold(ty, span));
        if function.body_mode() != protocol.mode {
            self.check_change_of_mode(passed());
        }
    }

    /// Checks a call against what the current function is and has.
    pub(in crate::sema) fn check_modes_of_call(
        &mut self,
        signature: &Signature<'t>,
        callee: Option<&Global<'t>>,
        arguments: &[Value<'t>],
        span: Span,
    ) {
        self.check_can_hold(signature.result, span);
        let (protocol, Some(caller)) = (signature.protocol, self.frame.function) else { return };
        let is_ordinary =
            protocol == Protocol::default() && caller.body_mode() == Mode::NonStreaming;
        if let Some(callee) =
            callee.filter(|it| it.has(GlobalFlags::ALWAYS_INLINE) && !it.can_run_within(caller))
        {
            self.check_inlining(callee, span);
        }
        if is_ordinary || !self.frame.is_reachable {
            return;
        }
        let subject = callee.map_or("this call".to_owned(), |it| format!("'{}'", it.name));
        for (state, _) in protocol.shared().filter(|&(state, _)| !caller.has_state(state)) {
            self.report_unmet(
                if state == State::Za { Need::Za } else { Need::Zt0 },
                &subject,
                span,
            );
        }
        if protocol.shares(State::Zt0) && !protocol.shares(State::Za) && caller.has_state(State::Za)
        {
            self.error(
                span,
                format!("{subject} shares ZT0 but not ZA, which '{}' also has", caller.name),
            )
            .help(
                "ZA cannot be saved while ZT0 is shared: give the callee '__arm_preserves(\"za\")'",
            );
        }
        if protocol.mode == Mode::Streaming {
            self.require_feature("sme", || format!("entering streaming mode for {subject}"), span);
        }
        if ![Mode::Compatible, caller.body_mode()].contains(&protocol.mode) {
            let passed = arguments.iter().map(|argument| (argument.ty, argument.span));
            self.check_change_of_mode(passed.chain([(signature.result, span)]));
        }
    }

    fn check_change_of_mode(&mut self, mut passed: impl Iterator<Item = (Type<'t>, Span)>) {
        let Some((ty, span)) = passed.find(|(ty, _)| ty.is_sizeless()) else { return };
        let message = format!(
            "{} crosses into another mode, whose vectors may have another length",
            ty.quoted()
        );
        self.warn(Warning::Aarch64SmeAttributes, span, message)
            .help("pass its lanes through memory, or let both sides run in one mode");
    }

    /// LLVM inlines on demand without asking whether the body can run in its caller's mode.
    fn check_inlining(&mut self, callee: &Global<'t>, span: Span) {
        let name = callee.name;
        let (problem, help) = if callee.has(GlobalFlags::NEW_ZA | GlobalFlags::NEW_ZT0) {
            ("creates SME state", "remove 'always_inline' from it")
        } else if callee.protocol().mode == Mode::Streaming {
            (
                "needs streaming mode, which its caller may not be in",
                "put '__arm_streaming' after the caller's parameters, or remove 'always_inline'",
            )
        } else {
            // An ordinary helper is common in streaming code. LLVM inlines it where that is safe.
            let flags = callee.properties.get().flags | GlobalFlags::CALLED_ACROSS_MODES;
            return callee.properties.update(|old| Properties { flags, ..old });
        };
        let mut error = Diagnostic::new(
            Kind::Error,
            span,
            format!("'{name}' is always inlined, but {problem}"),
        );
        error.label(callee.span.get(), "declared here").help(help);
        self.error_if_compiled(error);
    }
}
