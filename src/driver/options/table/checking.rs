//! The flags of sanitizers and coverage.

use crate::{
    driver::options::{
        Options,
        flag::{Checked, Effect::*, Flag},
        values::choose,
    },
    tree::Sanitizers,
};

#[rustfmt::skip]
pub const CHECKING: &[Flag] = &[
    Flag("-fsanitize=<checks>", "Any of address, undefined, fuzzer, leak and single checks",
        Text(enable)),
    Flag("-fno-sanitize=<checks>", "Leave these out",
        Text(|o, list| change(&mut o.code.sanitizing.enabled, list, false))),
    Flag("-f[no-]sanitize-trap, -f[no-]sanitize-undefined-trap-on-error",
        "Trap on undefined behaviour, which needs no library",
        Toggle(|o, on| o.code.sanitizing.trapping.set(Sanitizers::INLINE, on))),
    Flag("-fsanitize-trap=<checks>", "The same, for these",
        Text(|o, list| change(&mut o.code.sanitizing.trapping, list, true))),
    Flag("-fno-sanitize-trap=<checks>", "Not for these",
        Text(|o, list| change(&mut o.code.sanitizing.trapping, list, false))),
    Flag("-f[no-]sanitize-recover", "Go on after a report (on, except for address)",
        Toggle(|o, on| o.code.sanitizing.recovering.set(Sanitizers::INLINE, on))),
    Flag("-fsanitize-recover=<checks>", "The same, for these",
        Text(|o, list| change(&mut o.code.sanitizing.recovering, list, true))),
    Flag("-fno-sanitize-recover=<checks>", "Not for these",
        Text(|o, list| change(&mut o.code.sanitizing.recovering, list, false))),
    Flag("-ftrapv", "Trap on signed overflow", Set(|o| {
        o.code.sanitizing.enabled |= Sanitizers::SIGNED_INTEGER_OVERFLOW;
        o.code.sanitizing.trapping |= Sanitizers::SIGNED_INTEGER_OVERFLOW;
    })),
    Flag("--coverage, -coverage", "Count how often each line runs: the next two",
        Set(|o| (o.counts_arcs, o.writes_coverage_notes) = (true, true))),
    Flag("-f[no-]profile-arcs", "Make the program write its counts to .gcda files",
        Toggle(|o, on| o.counts_arcs = on)),
    Flag("-fprofile-update=<method>", "Counters: atomic, prefer-atomic or single (atomic with -pthread)",
        Text(|o, method| choose(method, &[("atomic", true), ("prefer-atomic", true), ("single", false)])
            .map(|is_atomic| o.counts_atomically = Some(is_atomic)))),
    Flag("-f[no-]test-coverage", "Write the .gcno file that ties them to lines",
        Toggle(|o, on| o.writes_coverage_notes = on)),
];

fn enable(options: &mut Options, list: &str) -> Checked {
    for name in list.split(',') {
        let checks = Sanitizers::named(name).filter(|_| name != "all");
        options.code.sanitizing.enabled |=
            checks.ok_or(format!("mcc does not support '{name}'"))?;
    }
    Ok(())
}

/// A check that mcc lacks is never on, so there is nothing to change about it.
fn change(checks: &mut Sanitizers, list: &str, is_on: bool) -> Checked {
    checks.set(list.split(',').filter_map(Sanitizers::named).collect(), is_on);
    Ok(())
}
