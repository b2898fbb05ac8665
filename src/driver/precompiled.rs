//! Precompiled headers. One holds only the names of its sources, which each use reads again.

use std::{
    ffi::OsStr,
    fs,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use super::{
    input::{cannot, read_file},
    options::Options,
};
use crate::diagnostics::Message;

/// The paths follow, each ended by a zero byte.
const SIGNATURE: &[u8] = b"mcc precompiled header\n";

pub fn contents(header: &Path, options: &Options) -> Result<Vec<u8>, Message> {
    let mut bytes = SIGNATURE.to_vec();
    for path in forced_includes(options)? {
        // A name that only the search path finds stays as it is.
        bytes.extend(fs::canonicalize(&path).unwrap_or(path).as_os_str().as_bytes());
        bytes.push(0);
    }
    let header = fs::canonicalize(header).map_err(|error| cannot("find", header, &error))?;
    Ok([&bytes[..], header.as_os_str().as_bytes(), b"\0"].concat())
}

/// The sources of `-include-pch`, and then those of `-include` that are not among them.
pub fn forced_includes(options: &Options) -> Result<Vec<PathBuf>, Message> {
    let mut paths = Vec::new();
    for file in &options.precompiled_headers {
        let bytes = read_file(file)?;
        let foreign = || Message::error(format!("'{}' was not precompiled by mcc", file.display()));
        let names = bytes.strip_prefix(SIGNATURE).ok_or_else(foreign)?.split(|&byte| byte == 0);
        paths.extend(
            names.filter(|name| !name.is_empty()).map(OsStr::from_bytes).map(PathBuf::from),
        );
    }
    let precompiled = paths.clone();
    let is_new = |path: &&PathBuf| {
        precompiled.is_empty()
            || !precompiled.contains(&fs::canonicalize(path).unwrap_or((*path).clone()))
    };
    paths.extend(options.forced_includes.iter().filter(is_new).cloned());
    Ok(paths)
}
