//! LLVM's own command-line options, which are variables of the whole process.

use std::{
    ffi::{c_char, c_int, c_void},
    ptr,
    sync::{PoisonError, RwLock},
};

use super::c_string;

/// Passes read the options under the shared lock, so one compilation never sees another's.
static OPTIONS: RwLock<()> = RwLock::new(());

#[repr(C)]
struct StringRef(*const c_char, usize);

unsafe extern "C" {
    /// `cl::ParseCommandLineOptions`. The C API's wrapper ignores an unknown option in silence.
    #[link_name = "_ZN4llvm2cl23ParseCommandLineOptionsEiPKPKcNS_9StringRefEPNS_11raw_ostreamEPNS_3vfs10FileSystemES2_b"]
    fn parse_options(
        count: c_int,
        words: *const *const c_char,
        overview: StringRef,
        errors: *mut c_void,
        files: *mut c_void,
        variable: *const c_char,
        needs_two_dashes: bool,
    ) -> bool;
}

/// One of LLVM's options, with its value for one run of passes and the value to restore.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    pub name: &'static str,
    pub value: u32,
    pub default: u32,
}

/// Sets options for the rest of the process. After a mistake LLVM says so, and exits with 1.
pub fn set_options(words: &[String]) {
    let _alone = OPTIONS.write().unwrap_or_else(PoisonError::into_inner);
    parse(words.iter().cloned());
}

pub(super) fn with_switches<T>(switches: &[Switch], work: impl FnOnce() -> T) -> T {
    if switches.is_empty() {
        let _shared = OPTIONS.read().unwrap_or_else(PoisonError::into_inner);
        return work();
    }
    let _alone = OPTIONS.write().unwrap_or_else(PoisonError::into_inner);
    parse(switches.iter().map(|it| format!("-{}={}", it.name, it.value)));
    let result = work();
    parse(switches.iter().map(|it| format!("-{}={}", it.name, it.default)));
    result
}

fn parse(words: impl Iterator<Item = String>) {
    let words: Vec<_> =
        ["mcc -mllvm".to_owned()].into_iter().chain(words).map(|it| c_string(&it)).collect();
    // Some options keep a reference to their text.
    let starts: Vec<_> = words.leak().iter().map(|word| word.as_ptr()).collect();
    let (count, overview, none) =
        (starts.len() as c_int, StringRef(c"".as_ptr(), 0), ptr::null_mut());
    // SAFETY: the symbol's name spells out these types, and the last three pointers may be null.
    // The callers hold the lock alone.
    unsafe { parse_options(count, starts.as_ptr(), overview, none, none, ptr::null(), false) };
}
