//! The builtins that mcc and clang have on a platform, and C that calls them.

use std::collections::BTreeSet;

use itertools::Itertools;
use regex_lite::Regex;
use serde_json::Value;

use crate::harness::{Outcome, Platform, Run, Scratch, clang, mcc};

pub const HEADERS: &str =
    "#include <stddef.h>\n#include <arm_neon.h>\n#include <arm_fp16.h>\n#include <arm_acle.h>\n";

/// The flags that enable every extension.
pub fn flags(platform: Platform) -> Vec<String> {
    let extensions: &[&str] = match platform {
        Platform::X86_64 => &["-mneon-portable"],
        Platform::Aarch64 => {
            &["-march=armv8.6-a+aes+sha2+sha3+sm4+fp16+fp16fml+rcpc3+lut+faminmax\
             +fp8+fp8fma+fp8dot2+fp8dot4+f8f16mm+f8f32mm"]
        }
        Platform::Armhf => &[
            "-march=armv8.6-a+crypto+fp16+fp16fml+bf16+i8mm+dotprod",
            "-mfpu=crypto-neon-fp-armv8",
        ],
    };
    let target = format!("--target={}", platform.triple());
    [target].into_iter().chain(extensions.iter().map(|&flag| flag.to_owned())).collect()
}

pub struct Builtin {
    pub name: String,
    pub result: String,
    pub parameters: Vec<Parameter>,
    /// The file and line of its row.
    pub row: (String, u64),
}

#[derive(PartialEq)]
pub enum Parameter {
    Value { name: String, ty: String },
    Immediate(i64, i64),
}

pub fn builtins(platform: Platform) -> Outcome<Vec<Builtin>> {
    let mut builtins = listed(&flags(platform))?;
    builtins.retain(|builtin| builtin.row.0.starts_with("builtins-tables/neon/"));
    Ok(builtins)
}

/// The builtins of every instruction set that `flags` offer.
pub fn listed(flags: &[String]) -> Outcome<Vec<Builtin>> {
    let json = mcc().args(["--list-builtins", "--json"]).args(flags).succeed()?;
    let entries: Vec<Value> = serde_json::from_str(&json)?;
    let builtins = entries.iter().map(Builtin::from_json).collect::<Option<_>>();
    Ok(builtins.ok_or("--list-builtins --json has changed its form")?)
}

/// Without those that act on the machine, and so cannot be run on arbitrary values.
pub fn computing_builtins(platform: Platform) -> Outcome<Vec<Builtin>> {
    let mut builtins = builtins(platform)?;
    builtins.retain(|builtin| !builtin.row.0.ends_with("system.tbl"));
    Ok(builtins)
}

/// The functions and macros that clang's Arm headers define.
pub fn clang_names(platform: Platform) -> Outcome<BTreeSet<String>> {
    let scratch = Scratch::new()?;
    let source = scratch.write("headers.c", HEADERS)?;
    let text = clang().args(flags(platform)).args(["-E", "-P", "-dD"]).arg(source).succeed()?;
    let last_call = Regex::new(r"(\w+)\([^()]*\)( \{)?$")?;
    let name = |line: &str| match line.strip_prefix("#define ") {
        Some(definition) => Some(definition.split_once('(')?.0.to_owned()),
        None if line.starts_with(' ') || !line.ends_with('{') => None,
        None => {
            let declarator = line.rsplit("))").next()?;
            Some(last_call.captures(declarator)?[1].to_owned())
        }
    };
    Ok(text.lines().filter_map(name).filter(|name| !name.contains(' ')).collect())
}

impl Builtin {
    fn from_json(entry: &Value) -> Option<Self> {
        let text = |value: &Value| Some(value.as_str()?.to_owned());
        let parameter = |entry: &Value| match entry["range"].as_array() {
            Some(range) => Some(Parameter::Immediate(range[0].as_i64()?, range[1].as_i64()?)),
            None => {
                Some(Parameter::Value { name: text(&entry["name"])?, ty: text(&entry["type"])? })
            }
        };
        Some(Self {
            name: text(&entry["name"])?,
            result: text(&entry["result"])?,
            parameters: entry["parameters"]
                .as_array()?
                .iter()
                .map(parameter)
                .collect::<Option<_>>()?,
            row: (text(&entry["row"]["file"])?, entry["row"]["line"].as_u64()?),
        })
    }

    /// The name and type of each parameter that is no immediate.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.parameters.iter().filter_map(|parameter| match parameter {
            Parameter::Value { name, ty } => Some((name.as_str(), ty.as_str())),
            Parameter::Immediate(..) => None,
        })
    }

    pub fn ranges(&self) -> impl Iterator<Item = (i64, i64)> {
        self.parameters.iter().filter_map(|parameter| match *parameter {
            Parameter::Immediate(low, high) => Some((low, high)),
            Parameter::Value { .. } => None,
        })
    }

    /// A call, where `value` makes each other argument from its position among them and its type.
    pub fn call(&self, immediates: &[i64], value: impl Fn(usize, &str) -> String) -> String {
        let mut values = self.values().enumerate().map(|(position, (_, ty))| value(position, ty));
        let mut immediates = immediates.iter().map(i64::to_string);
        let arguments = self.parameters.iter().filter_map(|parameter| match parameter {
            Parameter::Value { .. } => values.next(),
            Parameter::Immediate(..) => immediates.next(),
        });
        format!("{}({})", self.name, arguments.format(", "))
    }

    /// A function that passes its parameters on, with the highest immediates.
    pub fn by_value(&self) -> String {
        self.by_value_with(&self.ranges().map(|(_, high)| high).collect_vec())
    }

    pub fn by_value_with(&self, immediates: &[i64]) -> String {
        let (names, types): (Vec<_>, Vec<_>) = self.values().unzip();
        let parameters = types.iter().zip(&names).map(|(ty, name)| format!("{ty} {name}"));
        let parameters = parameters.pad_using(1, |_| "void".to_owned()).join(", ");
        let call = self.call(immediates, |position, _| names[position].to_owned());
        let keyword = if self.result == "void" { "" } else { "return " };
        format!("{} call_{}({parameters}) {{ {keyword}{call}; }}", self.result, self.name)
    }
}
