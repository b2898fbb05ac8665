//! Runs a seeded sample of the builtins, and compares the results with clang's under qemu.

use std::process::Command;

use fastrand::Rng;
use itertools::Itertools;

use super::{EXTENSIONS, HEADER, builtins};
use crate::{
    harness::{Outcome, Platform, Run, Scratch, clang, ensure, mcc, root},
    neon::{catalog::Builtin, oracle::element_code},
};

/// Checks one member of each family, as mcc builds it with `flags` for vectors of `bits`.
pub fn compare(platform: Platform, flags: &str, bits: u32, seed: u64) -> Outcome {
    let source = wrappers(&mut Rng::with_seed(seed))?;
    let expected = hashes(clang().arg("-O1").words(EXTENSIONS), Platform::Aarch64, bits, &source)?;
    let actual = hashes(mcc().words(flags), platform, bits, &source)?;
    let count = expected.lines().filter(|line| !line.ends_with(" illegal")).count();
    ensure!(count > 350, "clang's build made only {count} calls");
    let pairs = expected.lines().zip_longest(actual.lines());
    let different = pairs.filter(|pair| pair.clone().both().is_none_or(|(a, b)| a != b));
    let different = different.map(|pair| pair.into_right()).join(", ");
    ensure!(different.is_empty(), "results differ for {different}");
    Ok(())
}

fn hashes(compiler: &mut Command, platform: Platform, bits: u32, source: &str) -> Outcome<String> {
    let (folder, here) = (Scratch::new()?, root().join("tests/sve"));
    let (object, program) = (folder.join("calls.o"), folder.join("exercise"));
    let length = format!("-DBYTES={}", bits / 8);
    compiler
        .args(platform.flags())
        .words("-c -ffp-contract=off -fno-strict-aliasing -I")
        .arg(&here);
    compiler.arg(&length).arg(folder.write("calls.c", source)?).arg("-o").arg(&object).succeed()?;
    let mut link = clang();
    link.args(platform.flags()).words("-O2 -static").arg(length).arg(here.join("exercise.c"));
    link.arg(object).words("-lm -o").arg(&program).succeed()?;
    super::execute(platform, bits, &program).succeed()
}

fn wrappers(rng: &mut Rng) -> Outcome<String> {
    let mut builtins = builtins(&format!("--target=aarch64-linux-gnu {EXTENSIONS}"))?;
    // These give any value, or want a predicate of a special shape.
    builtins.retain(|it| !it.name.starts_with("svundef") && it.name != "svwrffr");
    let families = builtins.iter().into_group_map_by(|it| (it.name.split('_').next(), &it.row));
    let (mut functions, mut table) = (String::new(), String::new());
    for (_, members) in families.into_iter().sorted_by_key(|(key, _)| *key) {
        let builtin = members[rng.usize(..members.len())];
        let name = &builtin.name;
        let types = [&*builtin.result].into_iter().chain(builtin.values().map(|(_, ty)| ty));
        let codes = types.map(|ty| if ty == "svbool_t" { 'p' } else { element_code(ty) }).join("");
        functions +=
            &format!("static void t_{name}(char *out, char *in) {{ {} }}\n", body(builtin, rng));
        table += &format!("{{\"{name}\", \"{codes}\", t_{name}}},\n");
    }
    let table = format!("const struct call calls[] = {{\n{table}{{0}}}};\n");
    Ok(format!("{HEADER}#include \"wrapper.h\"\n{functions}{table}"))
}

fn body(builtin: &Builtin, rng: &mut Rng) -> String {
    let choose = |(low, high)| match (low, high) {
        (0, 270) => 90 * rng.i64(0..4),
        (90, 270) => 90 + 180 * rng.i64(0..2),
        _ => rng.i64(low..=high),
    };
    let immediates = builtin.ranges().map(choose).collect_vec();
    let names = builtin.values().map(|(name, _)| name).collect_vec();
    let call = builtin.call(&immediates, |at, ty| argument(&builtin.name, names[at], ty, at));
    let statement = match builtin.result.as_str() {
        "void" => format!("{call};"),
        "svbool_t" => format!("*(svuint8_t *)out = svdup_u8_z({call}, 1);"),
        result => format!("*({result} *)out = {call};"),
    };
    if !reads_ffr(&builtin.name) {
        return statement;
    }
    format!("svsetffr(); {statement} *(svuint8_t *)(out + BYTES) = svdup_u8_z(svrdffr(), 1);")
}

fn reads_ffr(builtin: &str) -> bool {
    ["svldff1", "svldnf1", "svrdffr"].iter().any(|start| builtin.starts_with(start))
}

/// The value in a slot, made fit for its parameter. Addresses stay on the one page.
fn argument(builtin: &str, parameter: &str, ty: &str, slot: usize) -> String {
    let read = |ty| format!("*({ty} *)(in + {slot} * SLOT)");
    let predicate = format!("svcmpne(svptrue_b8(), {}, 0)", read("svuint8_t"));
    match (parameter, ty) {
        ("pg", _) if builtin.ends_with("_x") => "svptrue_b8()".to_owned(),
        // qemu misreads the predicate of such a load if it starts with a gap.
        ("pg", _) if reads_ffr(builtin) => format!("{predicate} | svptrue_pat_b8(SV_VL1)"),
        (_, "svbool_t") => predicate,
        (_, "_Bool" | "bool") => format!("{} & 1", read("char")),
        _ if ty.ends_with('*') => format!("({ty})(PAGE + 1024L + ({} & 56))", read("char")),
        ("vnum", _) => format!("{} % 3", read(ty)),
        ("offset" | "offsets", _) if !builtin.starts_with("svadr") => format!("{} & 56", read(ty)),
        ("bases", _) if !builtin.starts_with("svadr") => format!("({} & 56) + (int)PAGE", read(ty)),
        _ => read(ty),
    }
}
