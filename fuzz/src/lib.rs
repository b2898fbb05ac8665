//! What the fuzz targets share.

use mcc::{Compilation, Compiler};

pub fn compiler(flags: &[&str]) -> Compiler {
    Compiler::new(flags).expect("the flags are valid")
}

/// Whether `#include` or `#embed` could name a device, which may never end or answer.
pub fn may_read_a_device(source: &[u8]) -> bool {
    let text = String::from_utf8_lossy(source);
    text.contains("dev/") || text.contains("proc/") || text.contains("sys/kernel")
}

/// Panics unless there is either an output or an error, and every message can be shown.
pub fn check<T>(compilation: Compilation<T>) {
    let has_error = compilation.messages.iter().any(|message| message.is_error());
    assert_ne!(compilation.output.is_some(), has_error);
    for message in compilation.messages {
        let text = message.to_string();
        assert!(!text.contains("this is a bug in mcc"), "{text}");
    }
}
