//! `--instruction`: finds the builtins behind a mnemonic, by compiling a call of each.
//!
//! No row names an instruction, so the answer is what LLVM selects, for users' rows too.

use itertools::Itertools;

use super::{Found, sample};
use crate::{
    builtins::{Builtin, Catalog},
    diagnostics::Message,
    driver::{
        options::Options,
        parallel,
        session::{Product, Session, assemble_line, with_large_stack},
    },
    target::{Arch, Target},
};

/// How many builtins share a module. Each module has to read their header again.
const BATCH: usize = 500;

/// Unless flags have chosen the target, makes it one whose assembler knows the mnemonic.
pub fn move_to_machine_of(
    mnemonic: &str,
    session: &mut Session,
    catalog: &Catalog,
) -> Result<(), Message> {
    if mnemonic.is_empty()
        || !mnemonic.bytes().all(|it| it.is_ascii_alphanumeric() || b"._".contains(&it))
    {
        let message = Message::error(format!("'{mnemonic}' is not the name of an instruction"));
        return Err(message.with_help("give a mnemonic alone, such as sqrdmulh"));
    }
    let options = session.options;
    // Without operands it is an error anyway, but another if the mnemonic is unknown.
    let is_known = |target: &Target| {
        let complaint = assemble_line(mnemonic, catalog, options, *target).err();
        !complaint.is_some_and(|it| it.text.contains("instruction mnemonic"))
    };
    if is_known(&session.target) {
        return Ok(());
    }
    let may_move = options.may_change_target() && options.infers_features();
    // AArch32's assembler does not tell the two apart, so it is tried last.
    let others = Arch::ALL.into_iter().rev().map(Target::new).filter(|_| may_move);
    let unknown = || {
        Message::error(format!("{} has no instruction '{mnemonic}'", session.target.arch.name()))
    };
    session.target = others.into_iter().find(is_known).ok_or_else(unknown)?;
    Ok(())
}

/// Those of `found` whose code has the instruction, each with the first line that does.
pub fn users<'c>(
    mnemonic: &str,
    found: &[Found<'c>],
    session: &Session,
    catalog: &Catalog,
) -> Vec<(Found<'c>, String)> {
    let key = |found: &Found<'c>| (sample::target_for(found.1, session), found.1.header.clone());
    // C's generic builtins are no one instruction's, and some of their samples are exotic.
    let is_generic =
        |(entry, builtin): &Found| Builtin::is_part_of_c(&builtin.name) && entry.is_open();
    let groups = found.iter().copied().filter(|it| !is_generic(it)).into_group_map_by(key);
    let batches =
        groups.iter().flat_map(|((target, _), group)| group.chunks(BATCH).map(|it| (*target, it)));
    let (options, mut users) = (session.options, Vec::new());
    let work = |&(target, batch): &_| with_large_stack(|| code(batch, catalog, options, target));
    parallel::in_order(&batches.collect_vec(), options.jobs, work, |(target, batch), code| {
        for (&found, lines) in batch.iter().zip(code) {
            let has_mnemonic =
                |line: &String| target.spells(line.split(' ').next().unwrap_or(line), mnemonic);
            users.extend(lines.into_iter().find(has_mnemonic).map(|line| (found, line)));
        }
    });
    users.sort_by(|(a, _), (b, _)| a.1.name.cmp(&b.1.name));
    users
}

/// The instructions of each builtin. One that this target cannot compile has none.
fn code(batch: &[Found], catalog: &Catalog, options: &Options, target: Target) -> Vec<Vec<String>> {
    match sample::compile(batch, catalog, options, target, Product::Assembly) {
        Ok(assembly) => sample::instructions(&assembly, batch.len()),
        Err(_) if batch.len() == 1 => vec![Vec::new()],
        Err(_) => batch
            .chunks(batch.len().div_ceil(2))
            .flat_map(|half| code(half, catalog, options, target))
            .collect(),
    }
}
