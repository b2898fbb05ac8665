//! Fetches the crates that carry C libraries, with cargo, and says where their files are.

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::Mutex,
};

use serde_json::Value;

pub const LUA: Crate = Crate { name: "lua-src", version: "547.0.0" };
pub const SQLITE: Crate = Crate { name: "libsqlite3-sys", version: "0.30.1" };

#[derive(Clone, Copy)]
pub struct Crate {
    pub name: &'static str,
    pub version: &'static str,
}

impl Crate {
    /// The unpacked crate, in cargo's cache. Only the first run needs the network.
    pub fn folder(self) -> Result<PathBuf, Box<dyn Error>> {
        static FETCHING: Mutex<()> = Mutex::new(());
        let _one_at_a_time = FETCHING.lock();
        let Self { name, version } = self;
        let user = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("uses-{name}"));
        fs::create_dir_all(&user)?;
        let manifest = format!(
            "[package]\nname = 'user'\nedition = '2024'\n[lib]\npath = 'absent.rs'\n[workspace]\n\
             [dependencies]\n{name} = {{ version = '={version}', default-features = false }}\n"
        );
        fs::write(user.join("Cargo.toml"), manifest)?;
        let run = Command::new(env!("CARGO"))
            .current_dir(user)
            .args(["metadata", "--format-version=1", "--filter-platform=host-tuple"])
            .output()?;
        if !run.status.success() {
            return Err(String::from_utf8_lossy(&run.stderr).into());
        }
        let report: Value = serde_json::from_slice(&run.stdout)?;
        let mut packages = report["packages"].as_array().into_iter().flatten();
        let manifest = packages.find(|package| package["name"] == name);
        let manifest = manifest.and_then(|package| package["manifest_path"].as_str());
        let folder = manifest.map(Path::new).and_then(Path::parent);
        Ok(folder.ok_or(format!("cargo did not fetch {name}"))?.to_owned())
    }
}
