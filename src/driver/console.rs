//! Standard error, and the ways in which the process ends.

use std::{
    env,
    io::{self, IsTerminal, Write},
    panic,
};

use crate::{diagnostics::Message, llvm};

pub const INTERNAL_ERROR: &str = "internal compiler error";

const PLEASE_REPORT: &str =
    "this is a bug in mcc: please report it, with the command line and the output of -E";

/// Writes to standard error. If that fails there is nowhere left to say so.
pub fn log(text: impl AsRef<[u8]>) {
    let _ = io::stderr().write_all(text.as_ref());
}

/// Prints a message. `colour` is what the flags say, if they do.
pub fn show(message: &Message, colour: Option<bool>) {
    log(message.render(has_colour(colour, &io::stderr())));
}

/// Whether text for `stream` is coloured. `wish` is what the flags say, if they do.
pub fn has_colour(wish: Option<bool>, stream: &impl IsTerminal) -> bool {
    wish.unwrap_or_else(|| {
        let is_declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        stream.is_terminal() && !is_declined && env::var_os("TERM") != Some("dumb".into())
    })
}

/// Each with its number in a terminal's escape sequences.
#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green = 32,
    Cyan = 36,
}

pub fn paint(text: &str, colour: Option<Colour>) -> String {
    colour.map_or_else(|| text.to_owned(), |colour| format!("\x1b[{}m{text}\x1b[0m", colour as u8))
}

/// Ends the process at once. Tearing down LLVM would take as long as compiling a small file.
pub fn exit(succeeded: bool) -> ! {
    signal_hook::low_level::exit(i32::from(!succeeded))
}

/// Makes a panic, or a failure inside LLVM, end in one message and exit status 1.
pub fn report_crashes() {
    panic::set_hook(Box::new(|panic| {
        let reason = panic.payload_as_str().unwrap_or("a panic");
        let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
        show(&internal_error(&format!("{reason}{place}")), None);
        if env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0") {
            log(std::backtrace::Backtrace::force_capture().to_string());
        }
        exit(false)
    }));
    llvm::on_crash(internal_error("mcc crashed, or ran out of memory").render(false));
    llvm::on_fatal_error(|reason| {
        show(&super::suspects::blame(reason).unwrap_or_else(|| back_end_error(reason)), None);
        exit(false)
    });
}

pub fn internal_error(reason: &str) -> Message {
    Message::error(format!("{INTERNAL_ERROR}: {}", reason.trim_end())).with_help(PLEASE_REPORT)
}

/// Rewords what LLVM says when it gives up, which after its first line is a dump of its state.
fn back_end_error(reason: &str) -> Message {
    let first_line = reason.lines().next().unwrap_or_default();
    let function = reason.lines().find_map(|line| line.strip_prefix("In function: "));
    let place = function.map(|name| format!(" for '{name}'")).unwrap_or_default();
    let message = Message::error(format!("LLVM cannot generate code{place}: {first_line}"));
    if !first_line.starts_with("Cannot select") {
        return message;
    }
    message.with_help("the target may lack a feature that this needs: check --target and -march")
}
