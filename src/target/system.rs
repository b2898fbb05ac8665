//! What an operating system and its C library fix, whatever the architecture.

use target_lexicon::OperatingSystem;

use super::{ObjectFormat, StackProtector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Libc {
    Glibc,
    Musl,
    Bionic,
    Apple,
    /// picolibc or newlib.
    Embedded,
}

/// Major, minor and patch numbers. Android's API level is a major number.
pub type Version = [u32; 3];

/// How a triple says which release of the system the code needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Versioning {
    None,
    /// As in `android24`.
    ApiLevel,
    /// As in `macos13.1`. The macro reports it, and `-mNAME-version-min=` gives it too.
    Release {
        name: &'static str,
        macro_name: &'static str,
        earliest: Version,
    },
}

#[derive(Debug)]
pub struct System {
    pub(super) os: OperatingSystem,
    pub(super) libc: Libc,
    pub format: ObjectFormat,
    /// Whether there is an operating system at all.
    pub is_hosted: bool,
    /// The function that gives the address of `errno`, where it is hosted.
    pub errno_function: &'static str,
    pub(super) versioning: Versioning,
    /// The macros that name it, separated by spaces. Each is 1 unless an `=` says otherwise.
    pub(super) macros: &'static str,
    /// Those that only `-std=gnu*` defines, since they are not reserved names.
    pub(super) gnu_macros: &'static str,
    pub(super) wint_is_signed: bool,
    /// The release from which the loader handles thread-local variables.
    pub(super) native_threads_since: Version,

    // What holds unless a flag says otherwise.
    pub is_position_independent: bool,
    pub math_sets_errno: bool,
    pub stack_protector: Option<StackProtector>,
    /// Whether its profilers need a chain of frame pointers even in optimized code.
    pub keeps_frame_pointers: bool,
}

pub const GLIBC: System = System {
    os: OperatingSystem::Linux,
    libc: Libc::Glibc,
    is_hosted: true,
    errno_function: "__errno_location",
    format: ObjectFormat::Elf,
    versioning: Versioning::None,
    macros: "__ELF__ __gnu_linux__ __linux __linux__ __unix __unix__",
    gnu_macros: "linux unix",
    wint_is_signed: false,
    native_threads_since: [0; 3],
    is_position_independent: true,
    math_sets_errno: true,
    stack_protector: None,
    keeps_frame_pointers: false,
};

pub const MUSL: System = System { libc: Libc::Musl, math_sets_errno: false, ..GLIBC };

pub const ANDROID: System = System {
    libc: Libc::Bionic,
    errno_function: "__errno",
    versioning: Versioning::ApiLevel,
    macros: "__ELF__ __ANDROID__ __linux __linux__ __unix __unix__",
    native_threads_since: [29, 0, 0],
    keeps_frame_pointers: true,
    ..MUSL
};

pub const BARE_METAL: System = System {
    os: OperatingSystem::None_,
    libc: Libc::Embedded,
    is_hosted: false,
    macros: "__ELF__",
    gnu_macros: "",
    wint_is_signed: true,
    is_position_independent: false,
    ..GLIBC
};

pub const MACOS: System = System {
    os: OperatingSystem::MacOSX(None),
    libc: Libc::Apple,
    errno_function: "__error",
    format: ObjectFormat::MachO,
    versioning: Versioning::Release { name: "macos", macro_name: "MAC_OS_X", earliest: [11, 0, 0] },
    macros: "TARGET_OS_OSX TARGET_OS_IOS=0 TARGET_OS_IPHONE=0 TARGET_OS_EMBEDDED=0",
    gnu_macros: "",
    wint_is_signed: true,
    stack_protector: Some(StackProtector::Basic),
    ..MUSL
};

pub const IOS: System = System {
    os: OperatingSystem::IOS(None),
    versioning: Versioning::Release { name: "ios", macro_name: "IPHONE_OS", earliest: [7, 0, 0] },
    macros: "TARGET_OS_OSX=0 TARGET_OS_IOS TARGET_OS_IPHONE TARGET_OS_EMBEDDED",
    ..MACOS
};
