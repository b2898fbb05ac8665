//! Lists the files in `include/`, for the preprocessor to embed.

use std::{fmt::Write, fs, path::Path};

use crate::Outcome;

pub fn generate(out_dir: &Path) -> Outcome {
    println!("cargo::rerun-if-changed=include");
    let mut names = Vec::new();
    for folder in ["", "mcc/", "mcc/matrix/", "sanitizer/"] {
        for entry in fs::read_dir(format!("include/{folder}"))? {
            let name = entry?.file_name().into_string().ok().filter(|name| name.ends_with(".h"));
            names.extend(name.map(|name| format!("{folder}{name}")));
        }
    }
    names.sort();
    let mut list = String::new();
    for name in names {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/include/", {name:?})"#);
        writeln!(list, "({name:?}, include_bytes!({path})),")?;
    }
    Ok(fs::write(out_dir.join("headers.rs"), format!("&[\n{list}]"))?)
}
