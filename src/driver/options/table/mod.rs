//! Every flag, in the order of `--help`. `flag.rs` explains the notation.

mod actions;
mod builds;
mod checking;
mod code;
mod inert;
mod language;
mod matrices;
mod messages;
mod optimization;
mod target;

pub use actions::TESTS;

use super::flag::Section;

pub const SECTIONS: &[Section] = &[
    Section {
        title: "What to do (without any of these, mcc links a program)",
        flags: actions::ACTIONS,
    },
    Section { title: "Builtins", flags: actions::BUILTINS },
    Section { title: "Tests", flags: TESTS },
    Section { title: "Target", flags: target::TARGET },
    Section { title: "Language", flags: language::LANGUAGE },
    Section { title: "Preprocessor", flags: language::PREPROCESSOR },
    Section { title: "Depfiles", flags: language::DEPFILES },
    Section { title: "Optimization", flags: optimization::OPTIMIZATION },
    Section { title: "Tuning", flags: optimization::TUNING },
    Section { title: "Matrices", flags: matrices::MATRICES },
    Section { title: "Generated code", flags: code::CODE },
    Section { title: "Protection", flags: code::PROTECTION },
    Section { title: "Behaviour at run time", flags: code::RUN_TIME },
    Section { title: "Sanitizers and coverage", flags: checking::CHECKING },
    Section { title: "Debug information", flags: code::DEBUG },
    Section { title: "Messages", flags: messages::MESSAGES },
    Section { title: "For build systems", flags: builds::BUILDS },
    Section { title: "Linking", flags: builds::LINKING },
    Section { title: "About mcc", flags: actions::ABOUT },
    Section { title: "What mcc does anyway", flags: inert::DEFAULTS },
    Section { title: "Hints, which change no result and no protection", flags: inert::HINTS },
    Section { title: "Refused", flags: inert::REFUSED },
];
