//! The optimization record: remarks as the YAML that `opt-viewer` and `llvm-remarkutil` read.

use std::fmt::Write;

use super::{PASS_NAME, Remark};

pub fn optimization_record(remarks: &[Remark]) -> String {
    let mut record = String::new();
    // Writing to a `String` cannot fail.
    remarks.iter().for_each(|remark| _ = write_remark(&mut record, remark));
    record
}

fn write_remark(out: &mut String, remark: &Remark) -> std::fmt::Result {
    writeln!(out, "--- !{:?}", remark.kind)?;
    writeln!(out, "Pass:            {PASS_NAME}")?;
    writeln!(out, "Name:            {}", remark.name)?;
    if let Some(at) = &remark.location {
        let file = scalar(&at.file);
        writeln!(
            out,
            "DebugLoc:        {{ File: {file}, Line: {}, Column: {} }}",
            at.line, at.column
        )?;
    }
    writeln!(out, "Function:        {}", scalar(&remark.function))?;
    writeln!(out, "Args:")?;
    for (key, text) in &remark.arguments {
        write!(out, "  - {:<16} ", format!("{key}:"))?;
        // LLVM's reader does not undo escapes, so a tree has to be a block.
        if text.starts_with('\n') && !text.contains(|each: char| each.is_control() && each != '\n')
        {
            writeln!(out, "|")?;
            text.lines().try_for_each(|line| writeln!(out, "      {line}"))?;
        } else {
            writeln!(out, "{}", scalar(text))?;
        }
    }
    writeln!(out, "...")
}

/// `text` as YAML that means just that text, quoted as LLVM would.
fn scalar(text: &str) -> String {
    const RESERVED: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    let is_word = text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|each| each.is_ascii_alphanumeric() || "_.-".contains(each))
        && !RESERVED.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_word {
        text.to_owned()
    } else if text.contains(char::is_control) {
        serde_json::Value::from(text).to_string()
    } else {
        format!("'{}'", text.replace('\'', "''"))
    }
}
