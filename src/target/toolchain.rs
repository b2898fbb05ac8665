//! Where a target's C library and tools are installed, and which Debian packages hold them.

use std::path::{Path, PathBuf};

use super::{Record, Triple};

/// Debian's GCC for a target.
#[derive(Clone, Copy, Debug)]
pub struct Toolchain {
    pub compiler_package: &'static str,
    pub libc_package: &'static str,
}

pub const fn debian(compiler_package: &'static str, libc_package: &'static str) -> Toolchain {
    Toolchain { compiler_package, libc_package }
}

impl Record {
    pub fn is_host(&self) -> bool {
        self == Triple::host().record
    }

    /// The folders that hold the C library's headers, in the order in which they are searched.
    pub fn system_include_folders(&self, sysroot: Option<&Path>) -> Vec<PathBuf> {
        let root = sysroot.unwrap_or(Path::new("/"));
        let cross = (!self.is_host()).then(|| format!("usr/{}/include", self.name));
        let multiarch = format!("usr/include/{}", self.name);
        let folders = [Some("usr/local/include"), cross.as_deref(), Some(&multiarch)];
        let folders = folders.into_iter().flatten().chain(["include", "usr/include"]);
        folders.map(|folder| root.join(folder)).filter(|folder| folder.is_dir()).collect()
    }

    /// The compiler driver through which mcc links.
    pub fn linker(&self) -> String {
        if self.is_host() { "cc".to_owned() } else { format!("{}-gcc", self.name) }
    }

    pub fn packages(&self) -> Option<Toolchain> {
        if self.is_host() { Some(debian("gcc", "libc6-dev")) } else { self.toolchain }
    }
}
