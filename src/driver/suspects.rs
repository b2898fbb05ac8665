//! When LLVM gives up on an intrinsic whose feature is off, blames the call of a user's row.
//!
//! LLVM then ends the process, so the messages are made beforehand.

use std::cell::RefCell;

use itertools::Itertools;

use crate::{
    codegen::Sites,
    diagnostics::{Diagnostics, Message},
    source::SourceMap,
    support::{HashSet, Symbol},
};

struct Suspect {
    intrinsic: &'static str,
    bits: u32,
    function: Symbol,
    message: Message,
}

thread_local! {
    static SUSPECTS: RefCell<Vec<Suspect>> = const { RefCell::new(Vec::new()) };
}

/// For the module that this thread is about to compile. `rows` names the users' builtins.
pub fn prepare(sites: &Sites, rows: &HashSet<&str>, sources: &SourceMap) {
    let calls = sites.intrinsics.iter().filter(|site| rows.contains(site.row.as_str()));
    let suspects = calls.unique_by(|site| (site.intrinsic, site.function)).filter_map(|site| {
        let (row, intrinsic) = (site.row, site.intrinsic);
        let mut diagnostics = Diagnostics::default();
        diagnostics
            .error(site.span, format!("'{row}' calls '{intrinsic}', which this target cannot run"))
            .help("enable its feature with -march, and name that in a tag of the row");
        let message = diagnostics.take_messages(sources).pop()?;
        Some(Suspect { intrinsic, bits: site.bits, function: site.function, message })
    });
    SUSPECTS.set(suspects.collect());
}

/// LLVM's `reason` names the intrinsic, or the function, or neither.
pub fn blame(reason: &str) -> Option<Message> {
    let named = reason.lines().next()?.split_once("intrinsic %").map(|(_, name)| name.trim());
    let function = reason.lines().find_map(|line| line.strip_prefix("In function: "));
    let mut suspects = SUSPECTS.take();
    suspects.retain(|it| named.is_none_or(|name| name == it.intrinsic));
    // After inlining, the function may be another.
    if suspects.iter().any(|it| Some(it.function.as_str()) == function) {
        suspects.retain(|it| Some(it.function.as_str()) == function);
    }
    // LLVM splits a vector that is wider than the registers.
    if reason.contains("split") {
        let widest = suspects.iter().map(|it| it.bits).max();
        suspects.retain(|it| Some(it.bits) == widest);
    }
    let mut suspects = suspects.into_iter().unique_by(|it| it.intrinsic);
    let first = suspects.next()?.message;
    let others = suspects.map(|it| format!("'{}'", it.intrinsic)).join(", ");
    Some(match others.as_str() {
        "" => first,
        _ => first.with_help(format!(
            "LLVM does not say which intrinsic it lacks: it may also be {others}"
        )),
    })
}
