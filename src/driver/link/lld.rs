//! Links with lld itself, doing what a compiler driver would: it finds the start files and the
//! libraries in the sysroot, and turns GCC's flags into the linker's.

use std::{
    env,
    ffi::{OsStr, OsString},
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    diagnostics::Message,
    target::{Image, Installation, ObjectFormat},
};

pub fn command(installation: Installation, arguments: &[OsString]) -> Result<Command, Message> {
    let Installation { target, sysroot, specs } = installation;
    if let Some(specs) = specs.first() {
        return Err(Message::error(format!("'--specs={specs}' is for GCC, but lld links here")));
    }
    let has = |flags: &[&str]| arguments.iter().any(|word| flags.iter().any(|flag| word == flag));
    let startup = installation.startup(match () {
        _ if has(&["-r"]) => Image::Relocatable,
        _ if has(&["-shared", "-dynamiclib"]) => Image::SharedLibrary,
        _ if has(&["-static", "-static-pie"]) => {
            Image::Static { is_position_independent: has(&["-static-pie"]) }
        }
        _ => Image::Dynamic { is_position_independent: !has(&["-no-pie"]) },
    });
    let (wants_objects, wants_libraries) =
        (!has(&["-nostdlib", "-nostartfiles"]), !has(&["-nostdlib", "-nodefaultlibs", "-r"]));
    let missing = |what: String| {
        let text = format!("cannot link for {}: {what}", target.record().name);
        Message::error(text).with_help(installation.libc_advice())
    };
    let is_apple = target.system().format == ObjectFormat::MachO;
    let mut lld = Command::new(program(if is_apple { "ld64.lld" } else { "ld.lld" }));
    lld.args(&startup.flags);
    let Some(sysroot) = sysroot else {
        if wants_libraries || wants_objects && !startup.first_objects.is_empty() {
            return Err(missing("its C library is not installed".to_owned()));
        }
        lld.args(translated(arguments, is_apple));
        return Ok(lld);
    };

    let folders = startup.library_folders.iter().map(|folder| sysroot.join(folder));
    let folders: Vec<PathBuf> = folders.filter(|folder| folder.is_dir()).collect();
    let find = |names: &[&str]| -> Result<Vec<PathBuf>, Message> {
        let one = |name: &&str| {
            let found = folders.iter().map(|folder| folder.join(name)).find(|path| path.exists());
            found.ok_or_else(|| missing(format!("'{}' has no {name}", sysroot.display())))
        };
        names.iter().filter(|_| wants_objects).map(one).collect()
    };
    lld.arg(if is_apple { "-syslibroot" } else { "--sysroot" }).arg(sysroot);
    lld.args(find(&startup.first_objects)?).args(translated(arguments, is_apple));
    for folder in &folders {
        lld.arg("-L").arg(folder);
    }
    if wants_libraries {
        lld.args(startup.libraries).args(runtime(sysroot, &startup.runtime));
    }
    lld.args(find(&startup.last_objects)?);
    Ok(lld)
}

/// Debian puts the version after the name, and has the plain name in a package of its own.
fn program(name: &str) -> String {
    let (versioned, path) = (format!("{name}-22"), env::var_os("PATH").unwrap_or_default());
    let is_installed = env::split_paths(&path).any(|folder| folder.join(&versioned).exists());
    if is_installed { versioned } else { name.to_owned() }
}

/// The library of run-time routines, if there is one. Many programs link without.
fn runtime(sysroot: &Path, patterns: &[String]) -> Option<PathBuf> {
    let root = glob::Pattern::escape(sysroot.to_str()?);
    patterns
        .iter()
        .find_map(|pattern| glob::glob(&format!("{root}/{pattern}")).ok()?.flatten().last())
}

/// Flags that only the driver reads.
const CONSUMED: &str = "-shared -dynamiclib -static -static-pie -pie -no-pie -r -nostdlib \
    -nostartfiles -nodefaultlibs -static-libgcc -shared-libgcc -fuse-ld=lld";

fn translated(arguments: &[OsString], is_apple: bool) -> Vec<&OsStr> {
    let (mut words, mut arguments) = (Vec::new(), arguments.iter().map(OsString::as_os_str));
    while let Some(word) = arguments.next() {
        match word.as_bytes() {
            b"-Xlinker" => words.extend(arguments.next()),
            b"-rdynamic" if is_apple => words.push("-export_dynamic".as_ref()),
            b"-rdynamic" => words.push("--export-dynamic".as_ref()),
            [b'-', b'W', b'l', b',', list @ ..] => {
                words.extend(list.split(|&byte| byte == b',').map(OsStr::from_bytes));
            }
            _ if CONSUMED.split_whitespace().any(|flag| word == flag) => {}
            _ => words.push(word),
        }
    }
    words
}
