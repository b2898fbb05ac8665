//! The attributes of functions and their parameters.

use super::{Goal, Tracing, UnitEmitter};
use crate::{
    abi::{Passing, Plan, Transfer},
    llvm::{Attribute, FastMath, Function, Slot},
    target::{StackProtector, Target},
    tree::{FloatFunction, Global, GlobalFlags, Sanitizers},
};

/// LLVM's `memory` attribute has two bits, for reading and writing, for each kind of memory.
pub mod memory {
    pub const NONE: u64 = 0;
    pub const READ: u64 = 0x555;
    pub const ARGUMENTS: u64 = 0x3;
    /// What the program itself cannot reach.
    pub const HIDDEN: u64 = 0xc;
}

/// LLVM copies a function's attributes to add one, so longer lists go without optional ones.
const MOST_ANNOTATED_ARGUMENTS: usize = 64;

/// The value of `allocsize`: the positions among LLVM's parameters of the size and the count.
fn allocation_arguments(global: &Global, plan: &Plan) -> Option<u64> {
    let (size, count) =
        global.properties.get().allocation.filter(|_| plan.result.ty.is_pointer())?;
    let lowered = |position: u32| {
        let (before, [own, ..]) = plan.arguments.split_at_checked(position as usize)? else {
            return None;
        };
        let slots = before.iter().map(|argument| match &argument.passing {
            Passing::Ignored => 0,
            Passing::Pieces(pieces) => pieces.len() as u64,
            _ => 1,
        });
        matches!(own.passing, Passing::Direct | Passing::Extended).then(|| slots.sum::<u64>())
    };
    Some(lowered(size)? << 32 | count.map_or(Some(u32::MAX.into()), lowered)?)
}

impl<'c, 't> UnitEmitter<'_, 'c, 't> {
    /// The attributes that carry out a passing plan, on a function and on each call of it. Those of
    /// variadic arguments go on the call alone.
    pub(super) fn passing_attributes(
        &self,
        plan: &Plan<'t>,
        mut add: impl FnMut(Slot, Attribute<'c>),
    ) {
        let context = self.context;
        let extension = |it: &Transfer| {
            context.attribute(if it.ty.is_signed() { "signext" } else { "zeroext" })
        };
        self.protocol_attributes(plan.protocol).for_each(|it| add(Slot::Function, it));
        let mut slots = (0..).map(Slot::Parameter);
        let mut next = || slots.next().unwrap_or(Slot::Function);
        match plan.result.passing {
            Passing::Extended => add(Slot::Result, extension(&plan.result)),
            Passing::Reference => {
                let slot = next();
                add(slot, context.type_attribute("sret", self.memory_type(plan.result.ty)));
                add(slot, context.int_attribute("align", plan.result.ty.align()));
            }
            _ => {}
        }
        let annotates =
            self.options.optimizes() && plan.arguments.len() <= MOST_ANNOTATED_ARGUMENTS;
        for argument in &plan.arguments {
            match &argument.passing {
                Passing::Ignored => {}
                Passing::Direct | Passing::Extended => {
                    let slot = next();
                    if argument.passing == Passing::Extended {
                        add(slot, extension(argument));
                    }
                    // A vector or a matrix may be passed before all its lanes are set.
                    if annotates && argument.ty.is_scalar() {
                        add(slot, context.attribute("noundef"));
                    }
                }
                Passing::Pieces(pieces) => {
                    for piece in pieces {
                        let slot = next();
                        if let Some(align) = piece.stack_align {
                            add(slot, context.int_attribute("alignstack", align));
                        }
                    }
                }
                Passing::Reference => add(next(), context.attribute("dead_on_return")),
                Passing::Stack { align } => {
                    let slot = next();
                    add(slot, context.type_attribute("byval", self.memory_type(argument.ty)));
                    add(slot, context.int_attribute("align", *align));
                }
            }
        }
    }

    /// Adds the attributes that callers may rely on.
    pub(super) fn describe_declaration(
        &self,
        function: Function<'c>,
        global: &Global<'t>,
        plan: &Plan<'t>,
    ) {
        self.passing_attributes(plan, |slot, attribute| function.add_attribute(slot, attribute));
        let flagged = [
            (GlobalFlags::NORETURN, Slot::Function, "noreturn"),
            (GlobalFlags::RETURNS_TWICE, Slot::Function, "returns_twice"),
            (GlobalFlags::COLD, Slot::Function, "cold"),
            (GlobalFlags::HOT, Slot::Function, "hot"),
            (GlobalFlags::MALLOC, Slot::Result, "noalias"),
            (GlobalFlags::RETURNS_NONNULL, Slot::Result, "nonnull"),
        ];
        for (flag, slot, name) in flagged {
            let is_doubted = flag == GlobalFlags::RETURNS_NONNULL
                && (self.options.null_is_valid
                    || self.options.sanitizing.has(Sanitizers::RETURNS_NONNULL_ATTRIBUTE));
            if global.has(flag)
                && !is_doubted
                && (slot == Slot::Function || plan.result.ty.is_pointer())
            {
                function.add_attribute(slot, self.context.attribute(name));
            }
        }
        if !self.options.unwinds || global.has(GlobalFlags::CONST | GlobalFlags::PURE) {
            function.add_attribute(Slot::Function, self.context.attribute("nounwind"));
        }
        if self.options.binds_eagerly && global.definition.get().is_none() {
            function.add_attribute(Slot::Function, self.context.attribute("nonlazybind"));
        }
        if let Some(positions) = allocation_arguments(global, plan) {
            function
                .add_attribute(Slot::Function, self.context.int_attribute("allocsize", positions));
        }
        if let Some(effects) = self.memory_effects(global, plan) {
            function.add_attribute(Slot::Function, self.context.int_attribute("memory", effects));
            function.add_attribute(Slot::Function, self.context.attribute("willreturn"));
        }
    }

    fn memory_effects(&self, global: &Global<'t>, plan: &Plan<'t>) -> Option<u64> {
        let effects = match () {
            _ if global.has(GlobalFlags::NORETURN) => return None,
            _ if global.has(GlobalFlags::CONST) => memory::NONE,
            _ if global.has(GlobalFlags::PURE) => memory::READ,
            _ => return None,
        };
        let mut transfers = plan.arguments.iter().chain([&plan.result]);
        let in_memory =
            transfers.any(|it| matches!(it.passing, Passing::Reference | Passing::Stack { .. }));
        Some(if in_memory { effects | memory::ARGUMENTS } else { effects })
    }

    /// How the optimizer and the back end are to treat a function's body.
    pub(super) fn describe_definition(&self, function: Function<'c>, global: &Global<'t>) {
        let (context, options) = (self.context, self.options);
        let add = |attribute| function.add_attribute(Slot::Function, attribute);
        let is_math = |name: &str| name.parse::<FloatFunction>().is_ok();
        if is_math(&global.name) || global.name.strip_suffix(['f', 'l']).is_some_and(is_math) {
            // LLVM would take the program's own `logf` for the library's, and evaluate its calls.
            add(context.attribute("nobuiltin"));
        }
        let is_untouched =
            global.has(GlobalFlags::OPTNONE) && !global.has(GlobalFlags::ALWAYS_INLINE);
        let inlining = match () {
            _ if is_untouched || global.has(GlobalFlags::NAKED | GlobalFlags::NOINLINE) => {
                Some("noinline")
            }
            _ if global.has(GlobalFlags::CALLED_ACROSS_MODES) => Some("inlinehint"),
            _ if global.has(GlobalFlags::ALWAYS_INLINE) => Some("alwaysinline"),
            _ if options.no_inline => Some("noinline"),
            _ => global.has(GlobalFlags::INLINE).then_some("inlinehint"),
        };
        let is_small =
            matches!(options.goal, Goal::Size | Goal::LeastSize) || global.has(GlobalFlags::COLD);
        let protector = options.stack_protector.map(|protector| match protector {
            StackProtector::Basic => "ssp",
            StackProtector::Strong => "sspstrong",
            StackProtector::All => "sspreq",
        });
        let names = [
            inlining,
            is_untouched.then_some("optnone"),
            (is_small && !is_untouched).then_some("optsize"),
            (options.goal == Goal::LeastSize && !is_untouched).then_some("minsize"),
            global.has(GlobalFlags::NAKED).then_some("naked"),
            options.avoids_red_zone.then_some("noredzone"),
            options.null_is_valid.then_some("null_pointer_is_valid"),
            protector.filter(|_| !global.has(GlobalFlags::NO_STACK_PROTECTOR | GlobalFlags::NAKED)),
        ];
        names.into_iter().flatten().for_each(|name| add(context.attribute(name)));
        if let Some(tracing) =
            options.tracing.filter(|_| !global.has(GlobalFlags::UNTRACED | GlobalFlags::NAKED))
        {
            let when = if tracing == Tracing::AfterInlining { "-inlined" } else { "" };
            for (end, hook) in
                [("entry", "__cyg_profile_func_enter"), ("exit", "__cyg_profile_func_exit")]
            {
                add(context.string_attribute(&format!("instrument-function-{end}{when}"), hook));
            }
        }
        let checks = self.checks_of(global);
        if checks.contains(Sanitizers::ADDRESS) {
            add(context.attribute("sanitize_address"));
        }
        if checks.contains(Sanitizers::FUZZER_NO_LINK) {
            add(context.attribute("optforfuzzing"));
            // The fuzzer learns from the arguments of these calls, so they have to stay calls.
            for name in [
                "bcmp",
                "memcmp",
                "memmem",
                "strcmp",
                "strncmp",
                "strcasecmp",
                "strncasecmp",
                "strstr",
            ] {
                add(context.string_attribute(&format!("no-builtin-{name}"), ""));
            }
        } else if options.sanitizing.has(Sanitizers::FUZZER_NO_LINK) {
            add(context.attribute("nosanitize_coverage"));
        }
        if let Some(kind) = self.unwind_tables() {
            add(context.int_attribute("uwtable", kind.into()));
        }
        self.describe_modes(function, global);
        let target = self.target_of(global);
        let mut known = self.target_attributes.borrow_mut();
        known
            .entry(target)
            .or_insert_with(|| self.back_end_attributes(target))
            .iter()
            .copied()
            .for_each(add);
    }

    pub(super) fn checks_of(&self, global: &Global<'t>) -> Sanitizers {
        self.options.sanitizing.enabled - global.properties.get().unchecked
    }

    pub(super) fn target_of(&self, global: &Global<'t>) -> Target {
        global.properties.get().target.copied().unwrap_or(self.input.target)
    }

    pub(super) fn back_end_attributes(&self, target: Target) -> Vec<Attribute<'c>> {
        let (features, fast_math) =
            (target.llvm_features() + &self.options.extra_features, self.options.fast_math);
        let when = |flag| fast_math.contains(flag).then_some("true");
        let values = [
            ("target-cpu", Some(target.llvm_cpu())),
            ("target-features", Some(&features)),
            ("prefer-vector-width", self.options.preferred_vector_bits),
            ("disable-tail-calls", self.options.keeps_callers.then_some("true")),
            ("no-jump-tables", self.options.avoids_jump_tables.then_some("true")),
            ("stackrealign", self.options.realigns_stack.then_some("")),
            ("tune-cpu", target.llvm_tune_cpu()),
            ("frame-pointer", self.frame_pointer().map(|(name, _)| name)),
            ("no-trapping-math", Some("true")),
            ("no-nans-fp-math", when(FastMath::NO_NANS)),
            ("no-infs-fp-math", when(FastMath::NO_INFINITIES)),
            ("no-signed-zeros-fp-math", when(FastMath::NO_SIGNED_ZEROS)),
            ("no-builtins", (!self.input.dialect.knows_library).then_some("")),
        ];
        let attribute =
            |(key, value): (_, Option<&str>)| Some(self.context.string_attribute(key, value?));
        values.into_iter().filter_map(attribute).chain(self.protection_attributes(target)).collect()
    }
}
