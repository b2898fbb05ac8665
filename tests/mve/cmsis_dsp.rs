//! CMSIS-DSP, which `tools/setup.sh` unpacks in the user's cache.

use std::{env, path::PathBuf};

pub const CORTEX_M55: &str = "--target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard";

pub fn cache() -> PathBuf {
    let in_home = || env::home_dir().unwrap_or_default().join(".cache");
    let cache = env::var_os("XDG_CACHE_HOME").filter(|it| !it.is_empty());
    cache.map_or_else(in_home, PathBuf::from).join("mcc")
}

/// The flags that compile it, without the rest of CMSIS.
pub fn flags() -> Vec<String> {
    let folder = cache().join("cmsis-dsp");
    let includes = ["Include", "PrivateInclude", "Source"];
    let includes = includes.map(|name| format!("-isystem{}", folder.join(name).display()));
    let others = ["-D__GNUC_PYTHON__", "-O2", "-ffp-contract=off"].map(String::from);
    [includes, others].concat()
}

/// What clang needs to make objects that link with picolibc.
pub const CLANG_WITH_PICOLIBC: &str = "-isystem /usr/lib/picolibc/arm-none-eabi/include";
