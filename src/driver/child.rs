//! Runs a program that may crash, hang or print without end.

use std::{
    env,
    ffi::OsStr,
    fs::File,
    io::{self, Read, Seek, Write},
    os::unix::ffi::OsStrExt,
    path::Path,
    process::{Child, Command, ExitStatus, Output},
    thread,
    time::{Duration, Instant},
};

use itertools::Itertools;
use tempfile::TempDir;

use super::{input::cannot, output};
use crate::diagnostics::Message;

/// How many bytes a program may print.
const MOST_OUTPUT: u64 = 256 << 20;

/// A command that starts this mcc again.
pub fn mcc() -> Result<Command, Message> {
    let path = env::current_exe().map_err(|error| cannot("find", Path::new("mcc"), &error))?;
    Ok(Command::new(path))
}

/// A temporary folder. Only under [`output::deferring_interrupts`] is it sure to be removed.
pub fn scratch_folder() -> Result<TempDir, Message> {
    let folder = tempfile::Builder::new().prefix("mcc-").tempdir();
    folder.map_err(|error| cannot("create a folder in", &env::temp_dir(), &error))
}

pub fn is_installed(program: &str) -> bool {
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).any(|folder| folder.join(program).is_file())
}

/// Runs `command` on `input`. It is an error if it cannot start or has to be stopped.
pub fn run(command: &mut Command, input: &[u8], limit: Duration) -> Result<Output, Message> {
    let mut attempt = || {
        // Unlike pipes, files need no threads to keep them flowing.
        let [mut stdin, mut stdout, mut stderr] =
            [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
        stdin.write_all(input)?;
        stdin.rewind()?;
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        Ok(match wait(command.spawn()?, [&stdout, &stderr], limit)? {
            Ok(status) => Ok(Output {
                status,
                stdout: contents(&mut stdout)?,
                stderr: contents(&mut stderr)?,
            }),
            Err(reason) => Err(reason),
        })
    };
    let outcome = attempt();
    let name = name(command);
    let ended = outcome.map_err(|error| cannot("run", Path::new(name), &error))?;
    ended.map_err(|reason| Message::error(format!("'{}' was stopped {reason}", name.display())))
}

/// How the child ended, or why it was stopped.
fn wait(
    mut child: Child,
    outputs: [&File; 2],
    limit: Duration,
) -> io::Result<Result<ExitStatus, String>> {
    let start = Instant::now();
    let is_flooded = |file: &&File| file.metadata().is_ok_and(|it| it.len() > MOST_OUTPUT);
    let reason = loop {
        if let Some(status) = child.try_wait()? {
            return Ok(Ok(status));
        } else if start.elapsed() > limit {
            break format!("after {} s", limit.as_secs());
        } else if outputs.iter().any(is_flooded) {
            break format!("after it printed {} MiB", MOST_OUTPUT >> 20);
        } else if output::is_interrupted() {
            break "by an interrupt".to_owned();
        }
        thread::sleep(
            (start.elapsed() / 20).clamp(Duration::from_millis(1), Duration::from_millis(20)),
        );
    };
    child.kill()?;
    child.wait()?;
    Ok(Err(reason))
}

fn contents(file: &mut File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The program without its folder.
pub fn name(command: &Command) -> &OsStr {
    Path::new(command.get_program()).file_name().unwrap_or_default()
}

/// The command as it would be typed.
pub fn spelling(command: &Command) -> String {
    let line = [name(command)].into_iter().chain(command.get_args()).map(quoted).join(" ");
    match command.get_current_dir().filter(|folder| *folder != Path::new(".")) {
        Some(folder) => format!("cd {} && {line}", quoted(folder.as_os_str())),
        None => line,
    }
}

fn quoted(word: &OsStr) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_=+.,/:@".contains(byte);
    let text = word.to_string_lossy();
    if !word.is_empty() && word.as_bytes().iter().all(is_plain) {
        return text.into_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
