//! The flags of warnings and other messages.

use crate::driver::options::{
    flag::{Effect::*, Flag},
    values::{self as read, choose},
};

#[rustfmt::skip]
pub const MESSAGES: &[Flag] = &[
    Flag("-W<name>", "-Wall, -Wextra, -Wno-<name>, -Werror, -Werror=<name>, ...",
        Path(read::warning)),
    Flag("-Wframe-larger-than=<bytes>", "Warn of a function with a larger stack frame",
        Text(read::frame_limit)),
    Flag("-pedantic, --pedantic", "Warn of what the chosen standard lacks",
        Set(|o| read::warning(o, "pedantic".as_ref()))),
    Flag("-pedantic-errors, --pedantic-errors", "Make it an error",
        Set(|o| o.policy.refuses_extensions = true)),
    Flag("-w", "Show no warnings", Set(|o| o.policy.is_silent = true)),
    Flag("-Qunused-arguments", "Do not warn of inputs that go unused",
        Set(|o| read::warning(o, "no-unused-command-line-argument".as_ref()))),
    Flag("-ferror-limit=<count>, -fmax-errors=<count>", "Stop after so many errors; 0 for never (20)",
        Text(|o, count| read::count(count).map(|count| o.error_limit = count))),
    Flag("-f[no-]color-diagnostics, -f[no-]diagnostics-color", "Use colour (on a terminal)",
        Toggle(|o, on| o.colour = Some(on))),
    Flag("-fdiagnostics-color=<when>", "auto, always or never",
        Text(|o, when| choose(when, &[("auto", None), ("always", Some(true)), ("never", Some(false))])
            .map(|colour| o.colour = colour))),
    Flag("-ftime-report", "Show the time that each stage takes", Set(|o| o.reports_time = true)),
    Flag("-v", "Show the header folders and the linker's command", Set(|o| o.is_verbose = true)),
];
