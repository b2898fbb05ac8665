//! Reads the values of flags, and applies the flags that do more than set a field.

use std::{ffi::OsStr, num::NonZero, path::PathBuf, str::FromStr};

use itertools::Itertools;
use regex_lite::Regex;

use super::{Options, Stop, flag::Checked};
use crate::{
    codegen::{DebugLevel, Goal},
    dialect::{ScalableLength, Standard},
    target::{ControlFlow, PositionIndependence},
};

/// The meaning of `value`, which must be one of the `choices`.
pub fn choose<T: Copy>(value: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let found = choices.iter().find(|(name, _)| *name == value).map(|&(_, meaning)| meaning);
    found.ok_or_else(|| format!("the choices are {}", choices.iter().map(|it| it.0).join(", ")))
}

/// Reads a word that attributes use too.
pub fn keyword<T: FromStr>(value: &str) -> Result<T, String> {
    value.parse().map_err(|_| "--help lists the choices".to_owned())
}

pub fn lowercase(name: &OsStr) -> String {
    name.to_string_lossy().to_ascii_lowercase()
}

pub fn count(text: &str) -> Result<usize, String> {
    text.parse().map_err(|_| "it takes a whole number".to_owned())
}

pub fn positive(text: &str) -> Result<NonZero<usize>, String> {
    text.parse().map_err(|_| "it takes a whole number above 0".to_owned())
}

pub fn pattern(text: &str) -> Result<Regex, String> {
    Regex::new(text).map_err(|error| error.to_string())
}

pub fn renaming(text: &str) -> Result<(PathBuf, PathBuf), String> {
    let (old, new) = text.split_once('=').ok_or("it takes the form old=new")?;
    Ok((old.into(), new.into()))
}

pub fn scalable_length(options: &mut Options, text: &str) -> Checked {
    let bits = text.strip_suffix('+').unwrap_or(text).parse().ok();
    options.tries_every_length = text == "all";
    options.dialect.scalable_length = match bits.filter(|bits| ScalableLength::BITS.contains(bits))
    {
        Some(bits) if text.ends_with('+') => ScalableLength::AtLeast(bits),
        Some(bits) => ScalableLength::Exactly(bits),
        None if matches!(text, "scalable" | "all") => ScalableLength::Unknown,
        None => {
            let lengths = ScalableLength::BITS.iter().join(", ");
            return Err(format!("the choices are {lengths}, any of those and a +, scalable, all"));
        }
    };
    Ok(())
}

pub fn file_prefix(options: &mut Options, text: &str) -> Checked {
    options.macro_prefix_map.push(renaming(text)?);
    options.code.debug.prefix_map.push(renaming(text)?);
    Ok(())
}

pub fn triple(options: &mut Options, triple: &str) -> Checked {
    options.triple = Some(triple.parse()?);
    Ok(())
}

pub fn standard(options: &mut Options, name: &str) -> Checked {
    let year = ["gnu", "c", "iso9899:"].into_iter().find_map(|family| name.strip_prefix(family));
    options.dialect.standard = match year.unwrap_or_default() {
        "89" | "90" | "1990" | "199409" => Standard::C89,
        "99" | "9x" | "1999" => Standard::C99,
        "11" | "1x" | "2011" => Standard::C11,
        "17" | "18" | "2017" | "2018" => Standard::C17,
        "23" | "2x" | "2024" => Standard::C23,
        _ => return Err("the standards are c89, c99, c11, c17, c23 and gnu89 to gnu23".into()),
    };
    options.dialect.is_amended = year == Some("199409");
    options.dialect.gnu = name.starts_with("gnu");
    Ok(())
}

pub fn level(options: &mut Options, name: &str) -> Checked {
    let (level, goal) = match name {
        "0" => (0, Goal::Unoptimized),
        "" | "1" | "g" => (1, Goal::Speed),
        "2" => (2, Goal::Speed),
        "s" => (2, Goal::Size),
        "z" => (2, Goal::LeastSize),
        _ if name == "fast" || count(name).is_ok() => (3, Goal::Speed),
        _ => return Err("the levels are 0, 1, 2, 3, s, z, g and fast".into()),
    };
    // A later level takes back what -Ofast gave.
    if std::mem::replace(&mut options.is_fast_level, name == "fast") || name == "fast" {
        super::float::fast_math(options, name == "fast");
    }
    (options.level, options.code.goal) = (Some(level), goal);
    Ok(())
}

pub fn position_independence(options: &mut Options, is_on: bool, level: u32, is_executable: bool) {
    options.code.position_independence =
        is_on.then_some(PositionIndependence { level, is_executable });
}

pub fn dwarf_version(options: &mut Options, version: &str) -> Checked {
    (options.code.debug.level, options.code.debug.dwarf_version) = (DebugLevel::Full, None);
    default_dwarf_version(options, version)
}

pub fn default_dwarf_version(options: &mut Options, version: &str) -> Checked {
    let version = choose(version, &[("2", 2), ("3", 3), ("4", 4), ("5", 5)])?;
    options.code.debug.dwarf_version.get_or_insert(version);
    Ok(())
}

pub fn tile(options: &mut Options, text: &str) -> Checked {
    let side = |digits: &str| digits.parse().ok().filter(|side| (1..=64).contains(side));
    let tile = text.split_once('x').and_then(|(rows, columns)| side(rows).zip(side(columns)));
    options.matrix.tile = Some(tile.ok_or("a tile is written as 8x4, with sides from 1 to 64")?);
    Ok(())
}

pub fn dumped_stage(options: &mut Options, name: &str) -> Checked {
    let stages = "the stages are before-matrix, after-matrix, before-portable and after-portable";
    options.dumped_stage = Some(name.parse().map_err(|_| stages)?);
    options.emits_llvm = true;
    Ok(())
}

pub fn cf_protection(options: &mut Options, kind: &str) -> Checked {
    let kinds = [
        ("full", ControlFlow::CET),
        ("branch", ControlFlow::TRACKED_BRANCHES),
        ("return", ControlFlow::SHADOW_STACK),
        ("none", ControlFlow::empty()),
    ];
    let flow = &mut options.code.control_flow;
    *flow = (*flow - ControlFlow::CET) | choose(kind, &kinds)?;
    Ok(())
}

pub fn branch_protection(options: &mut Options, kinds: &str) -> Checked {
    let choices =
        "it is none, standard, or any of bti, gcs and pac-ret[+leaf][+b-key][+pc] with + between";
    let flow = &mut options.code.control_flow;
    *flow = (*flow & ControlFlow::CET) | ControlFlow::of_arm(kinds).ok_or(choices)?;
    Ok(())
}

pub fn zeroed_registers(options: &mut Options, kind: &str) -> Checked {
    let kinds = [
        "skip",
        "used-gpr-arg",
        "used-gpr",
        "used-arg",
        "used",
        "all-gpr-arg",
        "all-gpr",
        "all-arg",
        "all",
    ];
    let kind = choose(kind, &kinds.map(|kind| (kind, kind)))?;
    options.code.zeroed_registers = Some(kind).filter(|&kind| kind != "skip");
    Ok(())
}

/// GCC's other parameters tune its own passes, unless they are about a protection.
pub fn parameter(options: &mut Options, setting: &str) -> Checked {
    match setting.split_once('=').ok_or("it takes the form name=value")? {
        ("ssp-buffer-size", bytes) => options.code.guarded_buffer_size = Some(count(bytes)?),
        (name, _) if ["stack-clash-", "asan-", "hwasan-"].iter().any(|it| name.starts_with(it)) => {
            return Err("mcc does not support it".into());
        }
        _ => {}
    }
    Ok(())
}

pub fn frame_limit(options: &mut Options, bytes: &str) -> Checked {
    options.frame_limit = Some(count(bytes)?.min(u32::MAX as usize));
    warning(options, "frame-larger-than".as_ref());
    Ok(())
}

pub fn warning(options: &mut Options, flag: &OsStr) {
    if let Err((warning, complaint)) = options.policy.apply_flag(&flag.to_string_lossy()) {
        options.complain(warning, complaint);
    }
}

pub fn depfile(options: &mut Options, omits_system_headers: bool) {
    (options.depfile.is_wanted, options.depfile.omits_system_headers) =
        (true, omits_system_headers);
}

pub fn only_depfile(options: &mut Options, omits_system_headers: bool) {
    depfile(options, omits_system_headers);
    options.depfile.replaces_output = true;
    options.stop_at(Stop::Preprocess);
}
