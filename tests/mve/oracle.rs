//! Runs some builtins of each row on edge values, and compares with clang's build for a Cortex-M55.
//!
//! NEON's `exercise.c` draws the values and prints a hash for each wrapper. A predicate is any 16
//! bits, so that it also splits lanes.

use std::sync::OnceLock;

use itertools::Itertools;

use super::{CORTEX_M55, HEADER, Place, builtins};
use crate::{
    harness::{Outcome, Run, Scratch, clang, ensure, mcc, root},
    neon::catalog::Builtin,
};

/// As in `exercise.c`: the bytes of each argument. Only the first counts as a result.
const SLOT: usize = 128;
/// One in so many of a row's builtins is called. The number shares no factor with a count of types.
const STRIDE: usize = 7;

pub fn compare(place: Place, flags: &str) -> Outcome {
    static ORACLE: OnceLock<Outcome<(String, String)>> = OnceLock::new();
    let make = || {
        let source = wrappers()?;
        Ok((
            hashes(clang().words(CORTEX_M55).words("-O1 -ffreestanding"), Place::Board, &source)?,
            source,
        ))
    };
    let (expected, source) = ORACLE.get_or_init(make).as_ref().map_err(Clone::clone)?;
    let actual = hashes(mcc().words(&place.flags()).words(flags), place, source)?;
    let count = expected.lines().count();
    ensure!(count > 300 && actual.lines().count() == count, "clang's build made {count} calls");
    let different =
        expected.lines().zip(actual.lines()).filter(|(expected, actual)| expected != actual);
    let different = different.filter_map(|(_, actual)| actual.split(' ').next()).join(" ");
    ensure!(different.is_empty(), "results differ for {different}");
    Ok(())
}

fn hashes(compiler: &mut std::process::Command, place: Place, source: &str) -> Outcome<String> {
    let scratch = Scratch::new()?;
    compiler.current_dir(scratch.path()).words("-c -w -fno-strict-aliasing");
    compiler.arg(scratch.write("calls.c", source)?).succeed()?;
    place.link(&scratch).words("-O2 calls.o").arg(root().join("tests/mve/exercise.c")).succeed()?;
    place.run(&scratch)
}

fn wrappers() -> Outcome<String> {
    let mut all = builtins()?;
    all.retain(|it| !it.name.starts_with("vuninitializedq"));
    let rows = all.iter().into_group_map_by(|it| &it.row).into_iter().sorted_by_key(|it| it.0);
    let sample = rows.flat_map(|(row, members)| {
        let first = row.1 as usize % STRIDE.min(members.len());
        members.into_iter().skip(first).step_by(STRIDE)
    });
    let (mut functions, mut table) = (String::new(), String::new());
    for (seed, builtin) in sample.enumerate() {
        let types = [builtin.result.as_str()].into_iter().chain(builtin.values().map(|(_, ty)| ty));
        let (name, codes) = (&builtin.name, types.map(element_code).collect::<String>());
        functions +=
            &format!("static void t_{name}(char *out, char *in) {{ {} }}\n", body(builtin, seed));
        table += &format!("{{\"{name}\", \"{codes}\", t_{name}}},\n");
    }
    Ok(format!(
        "{HEADER}{functions}\
         const struct {{ const char *label, *elements; void (*run)(char *, char *); }}\n\
         calls[] = {{\n{table}{{0}}}};\n"
    ))
}

fn body(builtin: &Builtin, seed: usize) -> String {
    let Builtin { name, result, .. } = builtin;
    let immediates = builtin.ranges().map(|range| immediate(name, range, seed)).collect_vec();
    let mut call = builtin.call(&immediates, |position, _| argument(builtin, position));
    if name.contains("_x") {
        let p = argument(builtin, builtin.values().count() - 1);
        call = format!("({result})vpselq((uint8x16_t){call}, vdupq_n_u8(0), {p})");
    }
    let call =
        if result == "void" { format!("{call};") } else { format!("*({result} *)out = {call};") };
    match builtin.values().find(|&(name, _)| name == "addresses") {
        Some((_, ty)) => {
            let (ty, word) = (ty.trim_end_matches([' ', '*']), &ty[..6]);
            format!(
                "{word}_t start = (uintptr_t)(in + 32); {ty} addresses = (*({ty} *)in & 56) + start;\
                 {call} *({ty} *)(out + 64) = addresses - start;"
            )
        }
        None => call,
    }
}

fn immediate(name: &str, (low, high): (i64, i64), seed: usize) -> i64 {
    let choices = match () {
        _ if name.contains("_base") => [-24, 0, 16],
        _ if name.contains("dup") => [1, 4, 8],
        _ if low < 0 => [0x5A, 0xA500, 0xFF],
        // LLVM crashes on clang's code for a predicated shift by the whole width.
        _ if name.starts_with("vshrq_") => [low, high / 2, high - 1],
        _ => [low, (low + high) / 2, high],
    };
    choices[seed % choices.len()]
}

/// Every address lies in the first slot.
fn argument(builtin: &Builtin, position: usize) -> String {
    let (name, ty) = builtin.values().nth(position).unwrap_or_default();
    let value = format!("*({ty} *)(in + {})", position * SLOT);
    match name {
        "addresses" if ty.ends_with('*') => "&addresses".to_owned(),
        "addresses" => name.to_owned(),
        "offsets" if builtin.name.contains("shifted") => format!("({value} & 7)"),
        "offsets" => format!("({value} & 56)"),
        _ if ty.ends_with('*') => format!("({ty})(in + 64)"),
        _ => value,
    }
}

/// The letter by which `exercise.c` knows an element.
fn element_code(ty: &str) -> char {
    let codes =
        [("float16", 'H'), ("float", 'S'), ("t8", 'b'), ("t16", 'h'), ("d16", 'h'), ("t64", 'd')];
    codes.iter().find(|(word, _)| ty.contains(word)).map_or('s', |&(_, code)| code)
}
