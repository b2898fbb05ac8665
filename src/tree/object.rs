//! Functions and variables.

use std::cell::Cell;

use strum::EnumString;

use super::{Block, Initializer, Sanitizers};
use crate::{
    source::Span,
    support::Symbol,
    target::Target,
    types::{Mode, Protocol, State, Type},
};

/// A function, or an object of static or thread storage. String literals and file-scope compound
/// literals are such objects too. Later declarations refine it, hence the cells.
pub struct Global<'t> {
    /// The index in [`super::Unit::globals`].
    pub id: u32,
    /// The name in C. It need not be unique for a private or block-scope object.
    pub name: Symbol,
    /// The definition's name if there is one, else the first declaration's.
    pub span: Cell<Span>,
    pub ty: Cell<Type<'t>>,
    /// The function that a block-scope `static` belongs to.
    pub parent: Option<&'t Global<'t>>,
    pub properties: Cell<Properties<'t>>,
    pub definition: Cell<Option<Definition<'t>>>,
}

#[derive(Clone, Copy)]
pub enum Definition<'t> {
    /// Every part is an [`super::ExprKind::Constant`].
    Object(&'t Initializer<'t>),
    /// Zeros, or a common symbol under `-fcommon`.
    Tentative,
    Function(&'t Body<'t>),
    /// `alias("name")`, resolved to a global that is defined here.
    Alias(&'t Global<'t>),
    /// `ifunc("resolver")`.
    Resolver(&'t Global<'t>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Linkage {
    #[default]
    External,
    /// Emitted only when something emitted refers to it, or it is [`GlobalFlags::USED`].
    Internal,
    /// A literal: internal, and without a symbol of its own.
    Private,
    /// An inline definition: its body serves only for inlining, and the symbol lives elsewhere.
    InlineOnly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Visibility {
    Default,
    #[strum(serialize = "hidden", serialize = "internal")]
    Hidden,
    Protected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum TlsModel {
    GlobalDynamic,
    LocalDynamic,
    InitialExec,
    LocalExec,
}

#[derive(Clone, Copy, Default)]
pub struct Properties<'t> {
    pub linkage: Linkage,
    pub flags: GlobalFlags,
    /// `no_sanitize`
    pub unchecked: Sanitizers,
    /// From an `asm` label. Several globals, of any types, may name one symbol.
    pub symbol: Option<Symbol>,
    pub section: Option<Symbol>,
    /// Replaces the type's alignment.
    pub align: Option<u64>,
    pub visibility: Option<Visibility>,
    pub tls_model: Option<TlsModel>,
    /// The priority with which to run before or after `main`.
    pub constructor: Option<u32>,
    pub destructor: Option<u32>,
    /// Where it differs from the unit's: by attribute, or by what the function's builtins need.
    pub target: Option<&'t Target>,
    pub complaint: Option<Complaint>,
    /// A bit for each of the first arguments that must not be null.
    pub nonnull: u64,
    /// The positions of the parameters whose product is the size of what the result points to.
    pub allocation: Option<(u32, Option<u32>)>,
}

/// The message of an `error` or `warning` attribute, for each call that survives optimization.
#[derive(Clone, Copy)]
pub struct Complaint {
    pub is_error: bool,
    pub text: Symbol,
}

bitflags::bitflags! {
    /// Unless documented, a flag stands for the specifier or attribute of its name.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct GlobalFlags: u32 {
        const THREAD_LOCAL = 1;
        const WEAK = 1 << 1;
        const USED = 1 << 2;
        /// The object is never written.
        const READ_ONLY = 1 << 3;
        /// A string literal, which may share its address with an equal one.
        const MERGEABLE = 1 << 4;
        const INLINE = 1 << 5;
        const ALWAYS_INLINE = 1 << 6;
        const NOINLINE = 1 << 7;
        const NORETURN = 1 << 8;
        const RETURNS_TWICE = 1 << 9;
        const CONST = 1 << 10;
        const PURE = 1 << 11;
        const MALLOC = 1 << 12;
        const COLD = 1 << 13;
        const HOT = 1 << 14;
        const NAKED = 1 << 15;
        const FLATTEN = 1 << 16;
        const OPTNONE = 1 << 17;
        const NO_STACK_PROTECTOR = 1 << 18;
        const RETURNS_NONNULL = 1 << 19;
        const COMMON = 1 << 20;
        const NOCOMMON = 1 << 21;
        const RETAIN = 1 << 22;
        const LOCALLY_STREAMING = 1 << 23;
        const NEW_ZA = 1 << 24;
        const NEW_ZT0 = 1 << 25;
        /// Some caller runs in another SME mode, so inlining it cannot be forced.
        const CALLED_ACROSS_MODES = 1 << 26;
        /// `no_instrument_function`
        const UNTRACED = 1 << 27;
        /// Its body is compiled as under `-fno-strict-overflow`.
        const WRAPS = 1 << 28;
        /// Its body is compiled as under `-fno-strict-aliasing`.
        const LAX_ALIASING = 1 << 29;
    }
}

impl GlobalFlags {
    /// The flag of `__arm_new`.
    pub fn creating(state: State) -> Self {
        match state {
            State::Za => Self::NEW_ZA,
            State::Zt0 => Self::NEW_ZT0,
        }
    }
}

impl Global<'_> {
    pub fn is_function(&self) -> bool {
        self.ty.get().as_function().is_some()
    }

    pub fn protocol(&self) -> Protocol {
        self.ty.get().as_function().map(|signature| signature.protocol).unwrap_or_default()
    }

    /// The mode that this function's body runs in.
    pub fn body_mode(&self) -> Mode {
        if self.has(GlobalFlags::LOCALLY_STREAMING) {
            Mode::Streaming
        } else {
            self.protocol().mode
        }
    }

    pub fn has_state(&self, state: State) -> bool {
        self.has(GlobalFlags::creating(state)) || self.protocol().shares(state)
    }

    /// Whether SME's modes and state let this function's body become part of `caller`'s.
    pub fn can_run_within(&self, caller: &Global) -> bool {
        !self.has(GlobalFlags::NEW_ZA | GlobalFlags::NEW_ZT0)
            && [Mode::Compatible, caller.body_mode()].contains(&self.body_mode())
    }

    /// Whether an attribute keeps it in the program even if nothing refers to it.
    pub fn is_retained(&self) -> bool {
        let Properties { constructor, destructor, .. } = self.properties.get();
        self.has(GlobalFlags::USED) || constructor.or(destructor).is_some()
    }

    /// The name that the linker sees.
    pub fn symbol(&self) -> Symbol {
        self.properties.get().symbol.unwrap_or(self.name)
    }

    pub fn has(&self, flags: GlobalFlags) -> bool {
        self.properties.get().flags.intersects(flags)
    }

    pub fn align(&self) -> u64 {
        self.properties.get().align.unwrap_or_else(|| self.ty.get().align())
    }
}

pub struct Body<'t> {
    /// A prototyped function type. An old-style definition takes its parameters promoted, and its
    /// first statements convert them.
    pub ty: Type<'t>,
    pub parameters: &'t [&'t Local<'t>],
    pub block: Block<'t>,
    /// Every local and label has an id below these.
    pub local_count: u32,
    pub label_count: u32,
    pub takes_label_addresses: bool,
}

/// A parameter or an automatic variable.
///
/// One without a name is a temporary of sema's. No statement need declare it, and a jump may skip
/// any declaration, so storage must not depend on reaching one.
pub struct Local<'t> {
    pub id: u32,
    pub name: Option<Symbol>,
    pub span: Span,
    /// The initializer may complete it.
    pub ty: Cell<Type<'t>>,
    /// Replaces the type's alignment.
    pub align: Option<u64>,
    /// `register int x asm("r0")`: the register that holds it when it is an `asm` operand.
    pub register: Option<Symbol>,
    /// No jump enters or re-enters its scope, so it lives just from its declaration to the end
    /// of its block.
    pub has_simple_lifetime: Cell<bool>,
}

impl Local<'_> {
    pub fn align(&self) -> u64 {
        self.align.unwrap_or_else(|| self.ty.get().align())
    }
}
