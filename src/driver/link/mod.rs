//! Linking: through the system's `cc` or a cross `gcc` where there is one, and else with lld.

mod lld;
mod runtimes;

use std::{
    env,
    ffi::{OsStr, OsString},
    fs, io,
    path::{Path, PathBuf},
    process::Command,
};

use super::{
    console,
    input::{cannot, read_file},
    options::Options,
    output::{self, Artifact},
};
use crate::{
    diagnostics::Message,
    target::{Gcc, Installation, InstructionSet, ObjectFormat, Target},
};

/// One item of the linker's command line.
pub enum Item {
    /// An object that mcc has compiled, with the name that the linker's messages should use.
    Object(PathBuf, Vec<u8>),
    Argument(OsString),
}

impl Item {
    pub fn as_argument(&self) -> Option<&OsStr> {
        if let Self::Argument(word) = self { Some(word) } else { None }
    }

    fn omits_libraries(&self) -> bool {
        let flags = ["-nostdlib", "-nodefaultlibs", "-nolibc", "-r"];
        matches!(self, Self::Argument(word) if flags.iter().any(|flag| word == flag))
    }

    /// Whether this may bring code that is neither from this command nor the C library's.
    fn is_foreign(&self) -> bool {
        let Self::Argument(word) = self else { return false };
        let word = word.to_string_lossy();
        word.ends_with(".o") || word.ends_with(".a") || word.starts_with("-l") && word != "-lm"
    }
}

pub fn link(items: &[Item], target: Target, options: &Options) -> Result<Artifact, Message> {
    let path = options.output.clone().unwrap_or_else(|| "a.out".into());
    let bytes = output::deferring_interrupts(|| {
        let folder = tempfile::Builder::new().prefix("mcc-").tempdir();
        let folder =
            folder.map_err(|error| cannot("create a folder in", &env::temp_dir(), &error))?;
        // The name stays, because a shared library may record it.
        let product = folder.path().join(path.file_name().unwrap_or("a.out".as_ref()));
        let (installation, mut arguments) =
            (options.installation(target), arguments(items, folder.path())?);
        let has = |flag: &str| items.iter().any(|item| item.as_argument() == Some(flag.as_ref()));
        if !has("-r") {
            arguments.extend(runtimes::flags(installation, !has("-shared"), options)?);
        }
        let mut linker = match installation.gcc() {
            Some(gcc) => {
                let mut gcc = driver(&relocated(gcc, target, options)?, installation);
                gcc.args(arguments).args(implied_flags(items, target, options));
                gcc
            }
            None => lld::command(installation, &arguments)?,
        };
        if target.system().format == ObjectFormat::MachO {
            // A library would otherwise tell programs to look for it in the temporary folder.
            linker.arg("-final_output").arg(&path);
        }
        run(linker.arg("-o").arg(&product), installation, options)?;
        // Some flags, such as `-Wl,--version`, make the linker stop without a product.
        product.exists().then(|| read_file(&product)).transpose()
    })?;
    Ok(match bytes {
        Some(bytes) => Artifact { path, bytes, is_executable: true },
        None => Artifact::new("-", []),
    })
}

/// The items as words, with the objects written into `folder`.
fn arguments(items: &[Item], folder: &Path) -> Result<Vec<OsString>, Message> {
    let word = |(index, item): (usize, &Item)| match item {
        Item::Argument(argument) => Ok(argument.clone()),
        Item::Object(name, bytes) => {
            let mut unique = OsString::from(format!("{index}-"));
            unique.push(name);
            let object = folder.join(unique);
            fs::write(&object, bytes).map_err(|error| cannot("write", &object, &error))?;
            Ok(object.into())
        }
    };
    items.iter().enumerate().map(word).collect()
}

fn implied_flags(items: &[Item], target: Target, options: &Options) -> Vec<&'static str> {
    let mut flags = Vec::new();
    if !target.is_home_of(InstructionSet::Neon) && !items.iter().any(Item::omits_libraries) {
        // What is one instruction on Arm, such as a fused double, may be a call of libm here.
        flags.extend(["-Wl,--push-state,--as-needed", "-lm", "-Wl,--pop-state"]);
    }
    if target.abi().records_enum_size
        && !target.system().is_hosted
        && !items.iter().any(Item::is_foreign)
    {
        // GCC built the C library with short enums, but its interface has none.
        flags.push("-Wl,--no-enum-size-warning");
    }
    if items.iter().any(|item| item.as_argument() == Some("-fuse-ld=lld".as_ref())) {
        // Debian puts only `ld.lld-22` on the PATH, and GCC looks for `ld.lld`.
        flags.push(concat!("-B", env!("LLVM_LIBRARY_FOLDER"), "/../bin"));
    }
    flags.extend(options.pthread.then_some("-pthread"));
    flags.extend(options.is_verbose.then_some("-v"));
    flags
}

/// Lets the linker's driver answer a question such as `file-name=libc.a`.
pub fn ask(question: &OsStr, target: Target, options: &Options) -> Result<(), Message> {
    let (installation, mut flag) = (options.installation(target), OsString::from("-print-"));
    flag.push(question);
    let gcc = installation.gcc().ok_or_else(|| {
        Message::error(format!("'{}' is for GCC, but lld links here", flag.display()))
    })?;
    run(driver(&relocated(gcc, target, options)?, installation).arg(flag), installation, options)
}

/// Applies `--gcc-toolchain`.
fn relocated(gcc: Gcc, target: Target, options: &Options) -> Result<Gcc, Message> {
    let Some(folder) = options.gcc_toolchain.as_ref().map(|folder| folder.join("bin")) else {
        return Ok(gcc);
    };
    let name = if target.record().is_host() { "gcc" } else { &gcc.program };
    match folder.join(name) {
        program if program.exists() => Ok(Gcc { program: program.display().to_string(), ..gcc }),
        _ => Err(Message::error(format!(
            "--gcc-toolchain has no '{name}' in '{}'",
            folder.display()
        ))),
    }
}

fn driver(gcc: &Gcc, installation: Installation) -> Command {
    let mut command = Command::new(&gcc.program);
    if let Some(sysroot) = installation.sysroot {
        command.arg("--sysroot").arg(sysroot);
    }
    command.args(&gcc.flags);
    command
}

fn run(
    command: &mut Command,
    installation: Installation,
    options: &Options,
) -> Result<(), Message> {
    if options.is_verbose {
        let words = [command.get_program()].into_iter().chain(command.get_args());
        console::log(words.map(|word| format!(" {word:?}")).collect::<String>() + "\n");
    }
    let (linker, gcc) = (command.get_program().display().to_string(), installation.gcc());
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => {
            let failure = Message::error(format!("linking with '{linker}' failed ({status})"));
            let lacks_libc = gcc.is_some_and(|gcc| lacks_libc(&gcc, installation));
            Err(if lacks_libc { failure.with_help(installation.libc_advice()) } else { failure })
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let triple = installation.target.record().name;
            let packages = gcc.map_or("package lld-22".to_owned(), |it| {
                format!("packages {}", it.packages.join(" and "))
            });
            Err(Message::error(format!("cannot find '{linker}', which links for {triple}"))
                .with_help(format!("install Debian's {packages}")))
        }
        Err(error) => Err(cannot("run", Path::new(&linker), &error)),
    }
}

fn lacks_libc(gcc: &Gcc, installation: Installation) -> bool {
    if !installation.target.system().is_hosted {
        return installation.include_folders().is_empty();
    }
    // The driver echoes the bare name of a file that it cannot find.
    let answer = driver(gcc, installation).arg("-print-file-name=crt1.o").output();
    answer.is_ok_and(|answer| answer.stdout.trim_ascii() == b"crt1.o")
}
