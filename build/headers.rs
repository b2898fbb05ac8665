//! Lists the files in `include/`, for the preprocessor to embed.

use std::{fmt::Write, fs, io, path::Path};

use crate::Outcome;

pub fn generate(out_dir: &Path) -> Outcome {
    println!("cargo::rerun-if-changed=include");
    let mut names = Vec::new();
    list(Path::new("include"), "", &mut names)?;
    names.sort();
    let mut entries = String::new();
    for name in names {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/include/", {name:?})"#);
        writeln!(entries, "({name:?}, include_bytes!({path})),")?;
    }
    Ok(fs::write(out_dir.join("headers.rs"), format!("&[\n{entries}]"))?)
}

/// Adds the headers in `folder` and below it, each with `prefix` in front.
fn list(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() {
            list(&path, &format!("{name}/"), names)?;
        } else if name.ends_with(".h") {
            names.push(name);
        }
    }
    Ok(())
}
