//! The macros that name the operating system and its release.

use super::Macros;
use crate::{
    dialect::Dialect,
    target::{ObjectFormat, Target, system::Versioning},
};

/// What Apple's systems share.
const APPLE: &str = "__APPLE__ __APPLE_CC__=6000 __MACH__ __DYNAMIC__ __STDC_NO_THREADS__ \
    __arm64 __arm64__ __ARM64_ARCH_8__ __REGISTER_PREFIX__= __USER_LABEL_PREFIX__=_ \
    __strong= __unsafe_unretained= __nonnull=_Nonnull __nullable=_Nullable \
    __null_unspecified=_Null_unspecified TARGET_OS_MAC TARGET_IPHONE_SIMULATOR=0 \
    TARGET_OS_DRIVERKIT=0 TARGET_OS_LINUX=0 TARGET_OS_MACCATALYST=0 TARGET_OS_NANO=0 \
    TARGET_OS_SIMULATOR=0 TARGET_OS_TV=0 TARGET_OS_UEFI=0 TARGET_OS_UIKITFORMAC=0 TARGET_OS_UNIX=0 \
    TARGET_OS_VISION=0 TARGET_OS_WATCH=0 TARGET_OS_WIN32=0 TARGET_OS_WINDOWS=0";

pub fn define(macros: &mut Macros, target: Target, dialect: &Dialect) {
    let system = target.system();
    macros.flag(true, system.macros);
    macros.flag(dialect.gnu, system.gnu_macros);
    match system.format {
        ObjectFormat::Elf => macros.define("__USER_LABEL_PREFIX__", ""),
        ObjectFormat::MachO => macros.flag(true, APPLE),
    }
    match (system.versioning, target.triple.release()) {
        (Versioning::ApiLevel, [level @ (1..), ..]) => {
            macros.define("__ANDROID_MIN_SDK_VERSION__", level);
            macros.define("__ANDROID_API__", "__ANDROID_MIN_SDK_VERSION__");
        }
        (Versioning::Release { macro_name, .. }, [major, minor, patch]) => {
            for name in [macro_name, "OS"] {
                let number = 10_000 * major + 100 * minor + patch;
                macros.define(format_args!("__ENVIRONMENT_{name}_VERSION_MIN_REQUIRED__"), number);
            }
        }
        _ => {}
    }
}
