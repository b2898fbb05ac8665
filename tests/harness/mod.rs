//! What all tests share: running tools, scratch folders and golden files.

mod golden;
mod platform;
mod process;

use std::{
    fs,
    path::{Path, PathBuf},
};

pub use golden::{check_golden, check_mentions, check_same, is_blessing};
pub use libtest_mimic::{Failed, Trial};
pub use platform::{LEVELS, Platform, recent_qemu, recent_qemu_folder};
pub use process::{Finished, MCC, Run, clang, mcc, tool};

pub type Outcome<T = ()> = Result<T, Failed>;

/// One trial for each of the named `fn() -> Outcome`, called `module::function`.
macro_rules! trials {
    ($($function:ident),* $(,)?) => {
        vec![$($crate::harness::Trial::test(
            concat!(module_path!(), "::", stringify!($function)).trim_start_matches("suite::"),
            $function,
        )),*]
    };
}
pub(crate) use trials;

/// Fails the test with a formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(format!($($message)+).into());
        }
    };
}
pub(crate) use ensure;

/// The top folder of the project.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The project's files that match a pattern such as `docs/**/*.md`, sorted.
pub fn project_files(pattern: &str) -> Vec<PathBuf> {
    let root = glob::Pattern::escape(&root().to_string_lossy());
    let matches = glob::glob(&format!("{root}/{pattern}")).expect("the pattern is well formed");
    matches.map(|path| path.expect("the project is readable")).collect()
}

/// A path as test names and messages give it: from the top folder.
pub fn project_name(path: &Path) -> String {
    path.strip_prefix(root()).unwrap_or(path).display().to_string()
}

/// A temporary folder, removed when it is dropped.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Outcome<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path().join(name)
    }

    /// Creates a file, and the folders that lead to it.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Outcome<PathBuf> {
        let path = self.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.path()))?;
        fs::write(&path, contents)?;
        Ok(path)
    }

    pub fn read(&self, name: impl AsRef<Path>) -> Outcome<String> {
        let path = self.join(name);
        fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()).into())
    }

    /// Runs the mcc under test in this folder. `arguments` are split as a shell would.
    pub fn mcc(&self, arguments: &str) -> std::process::Command {
        let mut command = mcc();
        command.current_dir(self.path()).words(arguments);
        command
    }
}
