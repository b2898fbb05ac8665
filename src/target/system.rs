//! Where a target's C library and tools are installed, and which Debian packages hold them.

use std::path::{Path, PathBuf};

use super::Arch;

impl Arch {
    /// The folders that hold the C library's headers, in the order in which they are searched.
    pub fn system_include_folders(self, sysroot: Option<&Path>) -> Vec<PathBuf> {
        let root = sysroot.unwrap_or(Path::new("/"));
        let triple = self.triple();
        let cross = (self != Self::host()).then(|| format!("usr/{triple}/include"));
        let multiarch = format!("usr/include/{triple}");
        let folders = [Some("usr/local/include"), cross.as_deref(), Some(&multiarch)];
        let folders = folders.into_iter().flatten().chain(["include", "usr/include"]);
        folders.map(|folder| root.join(folder)).filter(|folder| folder.is_dir()).collect()
    }

    /// The compiler driver through which mcc assembles and links.
    pub fn linker(self) -> String {
        if self == Self::host() { "cc".to_owned() } else { format!("{}-gcc", self.triple()) }
    }

    pub fn linker_package(self) -> String {
        match self {
            _ if self == Self::host() => "gcc".to_owned(),
            _ => format!("gcc-{}", self.triple().replace('_', "-")),
        }
    }

    pub fn libc_package(self) -> &'static str {
        match self {
            _ if self == Self::host() => "libc6-dev",
            Self::Aarch64 => "libc6-dev-arm64-cross",
            Self::Arm => "libc6-dev-armhf-cross",
            Self::X86_64 => "libc6-dev-amd64-cross",
        }
    }
}
