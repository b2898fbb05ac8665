//! Which attributes exist, by name.

use crate::tree::GlobalFlags;

/// The attributes that sema interprets. The lists below have the flags, the hints and the refused.
#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Meaning {
    Aarch64SvePcs,
    Aarch64VectorPcs,
    Alias,
    Aligned,
    AllocSize,
    ArmSveVectorBits,
    Cleanup,
    #[strum(serialize = "enable_if", serialize = "diagnose_if")]
    Condition,
    Constructor,
    CountedBy,
    Deprecated,
    Destructor,
    Error,
    ExtVectorType,
    Format,
    FormatArg,
    GnuInline,
    Ifunc,
    Malloc,
    MatrixType,
    MayAlias,
    Mode,
    Musttail,
    NeonPolyvectorType,
    NeonVectorType,
    NoSanitize,
    #[strum(serialize = "no_sanitize_address", serialize = "no_address_safety_analysis")]
    NoSanitizeAddress,
    Nonnull,
    Nonstring,
    OpaqueType,
    Overloadable,
    Packed,
    PassDynamicObjectSize,
    PassObjectSize,
    ScalableVectorType,
    Section,
    Sentinel,
    Target,
    TargetClones,
    TargetVersion,
    TlsModel,
    TransparentUnion,
    Unavailable,
    #[strum(serialize = "unused", serialize = "maybe_unused")]
    Unused,
    VectorSize,
    Visibility,
    #[strum(serialize = "warn_unused_result", serialize = "nodiscard")]
    WarnUnusedResult,
    Warning,
    Weakref,
}

impl Meaning {
    pub fn is_shape(self) -> bool {
        use Meaning::*;
        matches!(
            self,
            VectorSize
                | ExtVectorType
                | NeonVectorType
                | NeonPolyvectorType
                | MatrixType
                | Mode
                | ScalableVectorType
                | OpaqueType
                | ArmSveVectorBits
        )
    }
}

const FLAGS: &[(&str, GlobalFlags)] = &[
    ("_Noreturn", GlobalFlags::NORETURN),
    ("always_inline", GlobalFlags::ALWAYS_INLINE),
    ("cold", GlobalFlags::COLD),
    ("common", GlobalFlags::COMMON),
    ("const", GlobalFlags::CONST),
    ("flatten", GlobalFlags::FLATTEN),
    ("hot", GlobalFlags::HOT),
    ("naked", GlobalFlags::NAKED),
    ("no_instrument_function", GlobalFlags::UNTRACED),
    ("no_stack_protector", GlobalFlags::NO_STACK_PROTECTOR),
    ("nocommon", GlobalFlags::NOCOMMON),
    ("noinline", GlobalFlags::NOINLINE),
    ("noreturn", GlobalFlags::NORETURN),
    ("optnone", GlobalFlags::OPTNONE),
    ("pure", GlobalFlags::PURE),
    ("retain", GlobalFlags::RETAIN),
    ("returns_nonnull", GlobalFlags::RETURNS_NONNULL),
    ("returns_twice", GlobalFlags::RETURNS_TWICE),
    ("used", GlobalFlags::USED),
    ("weak", GlobalFlags::WEAK),
];

/// Neither a result nor a protection depends on these. They help the optimizer or tools that mcc
/// does not have, or they name what is the default on every target.
const HINTS: &str = "align_value alloc_align annotate artificial assume_aligned availability cdecl \
    designated_init enum_extensibility fallthrough flag_enum gcc_struct leaf likely \
    min_vector_width minsize no_profile_instrument_function \
    no_sanitize_memory no_sanitize_thread no_split_stack nodebug noescape \
    nomerge nothrow reproducible sysv_abi uninitialized unlikely unsequenced";

/// Ignoring one of these would change what a program does, or drop a protection.
const UNSUPPORTED: &str = "address_space \
    cf_check cmse_nonsecure_call cmse_nonsecure_entry counted_by_or_null cpu_dispatch cpu_specific \
    force_align_arg_pointer function_return hardbool indirect_branch intel_ocl_bicc \
    internal_linkage interrupt isr loader_uninitialized ms_abi ms_struct no_builtin \
    no_caller_saved_registers nocf_check noinit patchable_function_entry pcs persistent \
    preserve_all preserve_most preserve_none randomize_layout regcall scalar_storage_order \
    selectany sized_by sized_by_or_null speculative_load_hardening stack_protect swiftasynccall \
    swiftcall symver vectorcall zero_call_used_regs";

/// `__packed__` is `packed`.
pub fn plain(name: &str) -> &str {
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name)
}

/// What mcc does with an attribute that it knows.
pub enum Treatment {
    Interpret(Meaning),
    Flag(GlobalFlags),
    Ignore,
    Refuse,
}

/// Takes a [`plain`] name.
pub fn treatment(name: &str) -> Option<Treatment> {
    // These are on most declarations in the C library, so worth answering before any search.
    if matches!(name, "nothrow" | "leaf") {
        return Some(Treatment::Ignore);
    }
    let is_in = |list: &str| list.split(' ').any(|listed| listed == name);
    let flag = || FLAGS.iter().find(|(known, _)| *known == name).map(|&(_, flag)| flag);
    (name.parse().ok().map(Treatment::Interpret))
        .or_else(|| flag().map(Treatment::Flag))
        .or_else(|| is_in(HINTS).then_some(Treatment::Ignore))
        .or_else(|| is_in(UNSUPPORTED).then_some(Treatment::Refuse))
}

/// The answer to `__has_attribute`.
pub fn has_attribute(name: &str) -> bool {
    !matches!(treatment(plain(name)), None | Some(Treatment::Refuse))
}

/// The answer to `__has_c_attribute`, for a name without a namespace.
pub fn standard_attribute_version(name: &str) -> Option<u32> {
    match plain(name) {
        "deprecated" => Some(201_904),
        "fallthrough" => Some(201_910),
        "nodiscard" => Some(202_003),
        "maybe_unused" => Some(202_106),
        "noreturn" | "_Noreturn" => Some(202_202),
        _ => None,
    }
}
