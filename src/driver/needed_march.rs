//! `--print-needed-march`: starts from the least machine, and adds what the errors ask for.
//!
//! So it counts just the calls that would stop a build, and not those in dead code or in a function
//! with a `target` attribute. A new feature may switch on more of the source, hence the rounds.

use super::{
    Outcome, Reported, console,
    input::Source,
    options::Options,
    session::{Product, Session},
};
use crate::{
    diagnostics::{Message, Severity},
    target::Target,
};

/// The flags that all of `sources` compile with. A note shows the call behind each extension.
pub fn find(sources: &[Source], mut target: Target, options: &Options) -> Outcome<String> {
    let mut reasons = Vec::new();
    loop {
        let (before, mut errors) = (target, Vec::new());
        for source in sources {
            let mut collect =
                |message: Message| errors.extend(message.is_error().then_some(message));
            let mut session = Session::new(options, target, &mut collect);
            _ = session.compile(source.clone(), Product::Nothing);
            target = session.target;
        }
        for error in &errors {
            if error.missing_features().iter().any(|&feature| !target.has(feature)) {
                target =
                    error.missing_features().iter().fold(target, |all, &one| all.with_feature(one));
                reasons.push(error.clone());
            }
        }
        let (flags, least) = target.least_machine();
        target = least;
        if target != before {
            continue;
        }
        if !errors.is_empty() {
            errors.iter().for_each(|error| console::show(error, options.colour));
            return Err(Reported);
        }
        for mut reason in reasons {
            reason.severity = Severity::Note;
            reason.help.clear();
            console::show(&reason, options.colour);
        }
        return Ok(flags + "\n");
    }
}
