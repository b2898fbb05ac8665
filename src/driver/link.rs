//! Linking, through the system's `cc` or a cross `gcc`.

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
    target::{InstructionSet, Target},
};

/// One item of the linker's command line.
pub enum Item {
    /// An object that mcc has compiled, with the name that the linker's messages should use.
    Object(PathBuf, Vec<u8>),
    Argument(OsString),
}

impl Item {
    fn omits_libraries(&self) -> bool {
        let flags = ["-nostdlib", "-nodefaultlibs", "-nolibc", "-r"];
        matches!(self, Self::Argument(word) if flags.iter().any(|flag| word == flag))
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
        let mut linker = driver(target, options);
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::Argument(argument) => linker.arg(argument),
                Item::Object(name, bytes) => {
                    let mut unique = OsString::from(format!("{index}-"));
                    unique.push(name);
                    let object = folder.path().join(unique);
                    fs::write(&object, bytes).map_err(|error| cannot("write", &object, &error))?;
                    linker.arg(object)
                }
            };
        }
        if !target.is_home_of(InstructionSet::Neon) && !items.iter().any(Item::omits_libraries) {
            // What is one instruction on Arm, such as a fused double, may be a call of libm here.
            linker.args(["-Wl,--push-state,--as-needed", "-lm", "-Wl,--pop-state"]);
        }
        linker.args(options.pthread.then_some("-pthread"));
        linker.args(options.is_verbose.then_some("-v"));
        run(linker.arg("-o").arg(&product), target, options)?;
        // Some flags, such as `-Wl,--version`, make the linker stop without a product.
        product.exists().then(|| read_file(&product)).transpose()
    })?;
    Ok(match bytes {
        Some(bytes) => Artifact { path, bytes, is_executable: true },
        None => Artifact::new("-", []),
    })
}

/// Lets the linker's driver answer a question such as `file-name=libc.a`.
pub fn ask(question: &OsStr, target: Target, options: &Options) -> Result<(), Message> {
    let mut flag = OsString::from("-print-");
    flag.push(question);
    run(driver(target, options).arg(flag), target, options)
}

fn driver(target: Target, options: &Options) -> Command {
    let mut command = Command::new(target.record().linker());
    if let Some(sysroot) = &options.sysroot {
        command.arg("--sysroot").arg(sysroot);
    }
    command
}

fn run(command: &mut Command, target: Target, options: &Options) -> Result<(), Message> {
    if options.is_verbose {
        let words = [command.get_program()].into_iter().chain(command.get_args());
        console::log(words.map(|word| format!(" {word:?}")).collect::<String>() + "\n");
    }
    let linker = target.record().linker();
    let Some(packages) = target.record().packages() else {
        return Err(Message::error(format!("cannot link for {}", target.record().name)));
    };
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => {
            let failure = Message::error(format!("linking with '{linker}' failed ({status})"));
            let advice =
                format!("install the C library: Debian's package {}", packages.libc_package);
            Err(if lacks_libc(target, options) { failure.with_help(advice) } else { failure })
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let text = format!("cannot find '{linker}', which links for {}", target.record().name);
            let (tool, libc) = (packages.compiler_package, packages.libc_package);
            Err(Message::error(text)
                .with_help(format!("install Debian's packages {tool} and {libc}")))
        }
        Err(error) => Err(cannot("run", Path::new(&linker), &error)),
    }
}

/// The driver echoes the bare name of a file that it cannot find.
fn lacks_libc(target: Target, options: &Options) -> bool {
    let answer = driver(target, options).arg("-print-file-name=crt1.o").output();
    answer.is_ok_and(|answer| answer.stdout.trim_ascii() == b"crt1.o")
}
