//! What happens when LLVM's own code crashes.

use std::{ffi::c_int, mem, ptr, sync::OnceLock};

const CRASHES: [c_int; 6] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGABRT, libc::SIGTRAP];

/// Makes a crash print `report` and exit with 1, instead of dying of its signal.
pub fn on_crash(report: Vec<u8>) {
    static REPORT: OnceLock<Vec<u8>> = OnceLock::new();
    extern "C" fn handle(_signal: c_int) {
        let report = REPORT.get().map_or(&[][..], Vec::as_slice);
        // SAFETY: the report is never freed, and a signal handler may call these two.
        unsafe {
            libc::write(libc::STDERR_FILENO, report.as_ptr().cast(), report.len());
            libc::_exit(1)
        }
    }
    REPORT.get_or_init(|| report);
    // SAFETY: all zeros is a valid `sigaction`.
    let mut action: libc::sigaction = unsafe { mem::zeroed() };
    action.sa_sigaction = handle as extern "C" fn(c_int) as usize;
    // Rust's runtime has set a spare stack aside, so this also works when the stack is full.
    action.sa_flags = libc::SA_ONSTACK;
    for signal in CRASHES {
        // SAFETY: the handler has the signature that is called without `SA_SIGINFO`.
        unsafe { libc::sigaction(signal, &action, ptr::null_mut()) };
    }
}

/// Lets a user's program crash, or lose its reader, as it would in a process of its own.
pub(super) fn restore_default_signals() {
    for signal in CRASHES.into_iter().chain([libc::SIGPIPE]) {
        // SAFETY: the default action is always valid.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}
