//! Running mcc and other tools, and judging how they ended.

use std::{
    ffi::OsStr,
    process::{Command, ExitStatus, Stdio},
};

use super::Outcome;

/// The path of the mcc under test.
pub const MCC: &str = env!("CARGO_BIN_EXE_mcc");

/// After this long a command is taken to hang.
const TIME_LIMIT: &str = "600s";

/// A command that is stopped if it hangs, and reads nothing unless it is told to.
pub fn tool(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("timeout");
    command.args(["--foreground", "--verbose", TIME_LIMIT]).arg(program).stdin(Stdio::null());
    command
}

pub fn mcc() -> Command {
    tool(MCC)
}

pub fn clang() -> Command {
    tool("clang-22")
}

/// What a command did.
pub struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
    command: String,
}

impl Finished {
    /// Fails the test, showing all that the command said, unless it exited with `code`.
    pub fn require_status(self, code: i32) -> Outcome<Self> {
        if self.status.code() == Some(code) {
            return Ok(self);
        }
        let Self { status, stdout, stderr, command } = self;
        let stdout = &stdout[stdout.ceil_char_boundary(stdout.len().saturating_sub(4000))..];
        Err(format!("expected exit status {code}, got {status}\n$ {command}\n{stdout}{stderr}")
            .into())
    }
}

pub trait Run {
    /// Adds arguments, split as a shell would.
    fn words(&mut self, arguments: &str) -> &mut Self;

    /// Runs to the end, whatever the status.
    fn finish(&mut self) -> Outcome<Finished>;

    /// Requires exit status 0, and returns the standard output.
    fn succeed(&mut self) -> Outcome<String> {
        Ok(self.finish()?.require_status(0)?.stdout)
    }

    /// Requires exit status 1, and returns the standard error.
    fn fail(&mut self) -> Outcome<String> {
        Ok(self.finish()?.require_status(1)?.stderr)
    }
}

impl Run for Command {
    fn words(&mut self, arguments: &str) -> &mut Self {
        self.args(shlex::split(arguments).expect("the quotes are balanced"))
    }

    fn finish(&mut self) -> Outcome<Finished> {
        let command = format!("{self:?}");
        let output = self.output().map_err(|error| format!("cannot run {command}: {error}"))?;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        Ok(Finished { status: output.status, stdout, stderr, command })
    }
}
