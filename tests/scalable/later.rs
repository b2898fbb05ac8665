//! SME's intrinsics, and those of SVE that have no portable meaning, against clang's.

use std::{collections::BTreeSet, process::Command};

use itertools::Itertools;
use regex_lite::Regex;
use serde_json::Value;

use crate::harness::{Outcome, Run, Scratch, Trial, check_same, clang, ensure, mcc, trials};

const FLAGS: &str = "--target=aarch64-linux-gnu -march=armv9-a+bf16+sve2p2+sme2p2+sme-f64f64\
    +sme-i16i64+sve-b16b16+sme-b16b16+sme-f16f16+fp8+fp8fma+fp8dot2+fp8dot4+sme-f8f16+sme-f8f32+lut\
    +sme-lutv2+faminmax+sve-aes2+sve-bfscale+sve-f16f32mm+f8f16mm+f8f32mm+sme-mop4+sme-tmop";

pub fn tests() -> Vec<Trial> {
    trials![each_row_becomes_clangs_instructions, none_of_clangs_is_missing]
}

fn listing() -> Outcome<Vec<Value>> {
    Ok(serde_json::from_str(&mcc().words(FLAGS).words("--list-builtins sv* --json").succeed()?)?)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// Takes the ends of each row, and every ninth builtin between them.
fn each_row_becomes_clangs_instructions() -> Outcome {
    let listing = listing()?;
    let is_later = |it: &&Value| {
        ["/sme/", "/sve/later/"].iter().any(|folder| text(&it["row"]["file"]).contains(folder))
    };
    let rows = listing.iter().filter(is_later).into_group_map_by(|it| it["row"].to_string());
    let chosen = rows.values().flat_map(|row| row.iter().step_by(9).chain(row.last()).copied());
    let chosen = chosen.sorted_by_key(|it| text(&it["name"])).dedup().collect_vec();
    ensure!(chosen.len() > 400, "only {} builtins were found", chosen.len());
    let functions = chosen.iter().copied().enumerate().map(caller).join("");
    let scratch = Scratch::new()?;
    let source = scratch.write("calls.c", format!("#include <arm_sme.h>\n{functions}"))?;
    let assembly = |mut compiler: Command| -> Outcome<Vec<String>> {
        let text = compiler.words(FLAGS).words("-w -O1 -S -o -").arg(&source).succeed()?;
        Ok(text.split("// -- Begin function call_").skip(1).map(instructions).collect())
    };
    let expected = assembly(clang())?;
    ensure!(expected.len() == chosen.len(), "clang's output has changed its form");
    check_same(&expected.concat(), &assembly(mcc())?.concat())
}

/// With their registers, so that operands in the wrong order show. The steps that compute an
/// address or spread a number may come in any order, so those functions give only their mnemonics.
fn instructions(function: &str) -> String {
    let name = function.lines().next().unwrap_or_default();
    let lines = function.lines().filter_map(|line| line.split("//").next()?.strip_prefix('\t'));
    let mut lines = lines.filter(|line| line.starts_with(char::is_alphabetic)).map(str::trim);
    if name.contains("_vnum") || name.contains("_n_") {
        format!("{name}: {}\n", lines.filter_map(|line| line.split('\t').next()).sorted().join(" "))
    } else {
        format!("{name}: {}\n", lines.join("; "))
    }
}

/// A function that passes its parameters on. Every other one uses the short name.
fn caller((number, builtin): (usize, &Value)) -> String {
    let (name, result) = (text(&builtin["name"]), text(&builtin["result"]));
    let callee = builtin["short_name"].as_str().filter(|_| number % 2 == 0).unwrap_or(name);
    let values = list(&builtin["parameters"]).filter(|it| it["range"].is_null());
    let parameters =
        values.map(|it| format!("{} {}", text(&it["type"]), text(&it["name"]))).join(", ");
    let parameters = if parameters.is_empty() { "void" } else { &parameters };
    let argument = |it: &Value| match &it["range"][1] {
        Value::Null => text(&it["name"]).to_owned(),
        highest => highest.to_string(),
    };
    let arguments = list(&builtin["parameters"]).map(argument).join(", ");
    let keyword = |need: &Value| match text(need) {
        "streaming" => Some("__arm_streaming".to_owned()),
        state @ ("za" | "zt0") => Some(format!("__arm_inout(\"{state}\")")),
        _ => None,
    };
    let keywords = list(&builtin["features"]).filter_map(keyword).join(" ");
    format!("{result} call_{name}({parameters}) {keywords} {{ return {callee}({arguments}); }}\n")
}

fn none_of_clangs_is_missing() -> Outcome {
    let scratch = Scratch::new()?;
    let source = scratch.write("header.c", "#include <arm_sme.h>")?;
    let header = clang().words(FLAGS).words("-E -P").arg(source).succeed()?;
    let listing = listing()?;
    let own: BTreeSet<_> =
        listing.iter().flat_map(|it| [text(&it["name"]), text(&it["short_name"])]).collect();
    let declaration = Regex::new(r"__builtin_s[mv]e_(?:sv|reinterpret)\w+\)\)\)\s*\w+ (\w+)\(")?;
    let names = declaration.captures_iter(&header).map(|it| it[1].to_owned()).collect_vec();
    ensure!(names.len() > 9000, "clang's header has changed its form");
    let missing = names.iter().filter(|name| !own.contains(name.as_str())).join(" ");
    ensure!(missing.is_empty(), "mcc lacks {missing}");
    Ok(())
}
