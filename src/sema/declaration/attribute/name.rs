//! Which attributes exist, by name.

use crate::tree::GlobalFlags;

/// The attributes with a meaning of their own, as opposed to the three lists below.
#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Meaning {
    Alias,
    Aligned,
    Cleanup,
    Constructor,
    Deprecated,
    Destructor,
    ExtVectorType,
    Format,
    GnuInline,
    Ifunc,
    MatrixType,
    MayAlias,
    Mode,
    NeonPolyvectorType,
    NeonVectorType,
    Packed,
    Section,
    Target,
    TlsModel,
    TransparentUnion,
    #[strum(serialize = "unused", serialize = "maybe_unused")]
    Unused,
    VectorSize,
    Visibility,
    #[strum(serialize = "warn_unused_result", serialize = "nodiscard")]
    WarnUnusedResult,
    Weakref,
}

impl Meaning {
    pub fn is_shape(self) -> bool {
        use Meaning::*;
        matches!(
            self,
            VectorSize | ExtVectorType | NeonVectorType | NeonPolyvectorType | MatrixType | Mode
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
    ("malloc", GlobalFlags::MALLOC),
    ("naked", GlobalFlags::NAKED),
    ("no_stack_protector", GlobalFlags::NO_STACK_PROTECTOR),
    ("noinline", GlobalFlags::NOINLINE),
    ("noreturn", GlobalFlags::NORETURN),
    ("optnone", GlobalFlags::OPTNONE),
    ("pure", GlobalFlags::PURE),
    ("returns_nonnull", GlobalFlags::RETURNS_NONNULL),
    ("returns_twice", GlobalFlags::RETURNS_TWICE),
    ("used", GlobalFlags::USED),
    ("weak", GlobalFlags::WEAK),
];

/// Hints and requests for checks: a program means the same without them.
const HINTS: &str = "align_value alloc_align alloc_size annotate artificial assume_aligned \
    availability cdecl counted_by designated_init enum_extensibility error fallthrough flag_enum \
    format_arg gcc_struct leaf likely min_vector_width minsize no_instrument_function \
    no_profile_instrument_function no_sanitize no_sanitize_address no_sanitize_memory \
    no_sanitize_thread no_split_stack nocommon nodebug noescape nomerge nonnull nonstring nothrow \
    reproducible retain sentinel sysv_abi unavailable uninitialized unlikely unsequenced warning";

/// Ignoring one of these would change what a program does.
const UNSUPPORTED: &str = "aarch64_sve_pcs aarch64_vector_pcs address_space arm_sve_vector_bits \
    cpu_dispatch cpu_specific enable_if interrupt ms_abi ms_struct musttail overloadable \
    pass_object_size pcs preserve_all preserve_most preserve_none regcall scalar_storage_order \
    swiftcall target_clones target_version vectorcall";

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
    if matches!(name, "nothrow" | "nonnull" | "leaf") {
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
    let name = plain(name);
    let only_checks = matches!(name, "error" | "warning" | "unavailable" | "counted_by");
    !only_checks && !matches!(treatment(name), None | Some(Treatment::Refuse))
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
