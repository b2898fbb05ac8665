//! Where a target's C library and tools are installed, and which Debian packages hold them.

use std::path::{Path, PathBuf};

use super::{Arch, Convention, Feature::*, Record, Target, Triple, system::Libc};

/// Debian's GCC for a target.
#[derive(Clone, Copy, Debug)]
pub struct Toolchain {
    /// What stands before `-gcc` in its name.
    prefix: &'static str,
    libc_package: &'static str,
}

pub const fn debian(prefix: &'static str, libc_package: &'static str) -> Toolchain {
    Toolchain { prefix, libc_package }
}

impl Target {
    /// What LLVM's run-time libraries and Debian call this machine, if Debian has them for it.
    pub fn runtime_names(self) -> Option<(&'static str, &'static str)> {
        (self.system().libc == Libc::Glibc).then(|| match self.arch {
            Arch::Aarch64 => ("aarch64", "arm64"),
            Arch::Arm if self.abi().convention == Convention::AapcsVfp => ("armhf", "armhf"),
            Arch::Arm => ("arm", "armel"),
            Arch::X86_64 => ("x86_64", "amd64"),
        })
    }
}

impl Record {
    pub fn is_host(&self) -> bool {
        Triple::native().is_some_and(|host| host.record == self)
    }
}

/// A target, with the flags that say where its C library is.
#[derive(Clone, Copy)]
pub struct Installation<'a> {
    pub target: Target,
    pub sysroot: Option<&'a Path>,
    /// The values of `--specs`.
    pub specs: &'a [String],
}

/// The compiler driver through which mcc links.
pub struct Gcc {
    pub program: String,
    /// What makes it choose the right libraries.
    pub flags: Vec<String>,
    pub packages: Vec<String>,
}

impl Installation<'_> {
    /// The folders that hold the C library's headers, in the order in which they are searched.
    pub fn include_folders(self) -> Vec<PathBuf> {
        let record = self.target.record();
        let multiarch = format!("usr/include/{}", self.multiarch_name());
        let folders = match (self.libc(), self.sysroot) {
            (Libc::Glibc, _) | (_, Some(_)) => {
                let cross = (!record.is_host()).then(|| format!("usr/{}/include", record.name));
                let own = cross.into_iter().chain([multiarch]);
                let shared = ["include", "usr/include"].map(String::from);
                ["usr/local/include".to_owned()].into_iter().chain(own).chain(shared).collect()
            }
            // The headers in `/usr/include` itself are glibc's.
            (Libc::Musl, None) if record.is_host() => {
                vec!["usr/local/include".into(), "usr/include".into()]
            }
            (Libc::Musl, None) => vec![multiarch],
            (Libc::Embedded, None) => match self.picolibc() {
                Some(folder) => vec![format!("{folder}/include")],
                None if self.names_specs("nano") => vec![format!("{NEWLIB}/nano"), NEWLIB.into()],
                None => vec![NEWLIB.into()],
            },
            (Libc::Bionic | Libc::Apple, None) => Vec::new(),
        };
        let root = self.sysroot.unwrap_or(Path::new("/"));
        folders.iter().map(|folder| root.join(folder)).filter(|folder| folder.is_dir()).collect()
    }

    /// A header that is found only if the C library is installed. The host's `/usr/include` may
    /// serve every glibc target, but its `bits/` never does.
    pub fn witness_header(self) -> &'static str {
        if self.libc() == Libc::Glibc { "bits/wordsize.h" } else { "stdio.h" }
    }

    /// How to get the C library.
    pub fn libc_advice(self) -> String {
        let record = self.target.record();
        match (record.toolchain, self.libc()) {
            (Some(_), Libc::Glibc) if record.is_host() => {
                "install the Debian package 'libc6-dev', or pass --sysroot".to_owned()
            }
            (Some(Toolchain { libc_package, .. }), _) => {
                format!("install the Debian package '{libc_package}', or pass --sysroot")
            }
            (None, Libc::Bionic) => {
                "pass --sysroot=NDK/toolchains/llvm/prebuilt/HOST/sysroot, from Android's NDK"
                    .to_owned()
            }
            (None, Libc::Apple) => "pass --sysroot with the folder of Apple's SDK".to_owned(),
            (None, _) => "pass --sysroot with the folder that holds it".to_owned(),
        }
    }

    /// Nothing if lld is to link: Debian's GCCs take no other sysroot than one of glibc.
    pub fn gcc(self) -> Option<Gcc> {
        let record = self.target.record();
        let toolchain =
            record.toolchain.filter(|_| self.sysroot.is_none() || self.libc() == Libc::Glibc)?;
        let mut flags: Vec<String> = self.specs.iter().map(|it| format!("--specs={it}")).collect();
        if record.is_host() {
            return Some(Gcc {
                program: "cc".into(),
                flags,
                packages: vec!["gcc".into(), "libc6-dev".into()],
            });
        }
        if self.libc() == Libc::Embedded {
            flags.extend(self.embedded_flags());
        }
        let compiler = format!("gcc-{}", toolchain.prefix.replace("musl", "gnu").replace('_', "-"));
        let packages = vec![compiler, toolchain.libc_package.into()];
        Some(Gcc { program: format!("{}-gcc", toolchain.prefix), flags, packages })
    }

    fn embedded_flags(self) -> Vec<String> {
        // The libraries do not say that their stack holds no code, so the linker would warn.
        let mut flags = vec!["-Wl,-z,noexecstack".to_owned()];
        let target = self.target;
        if let Some(folder) = self.picolibc().filter(|_| !self.names_specs("picolibc")) {
            let own = Path::new("/").join(folder).join("picolibc.specs");
            let specs = if own.exists() { own } else { "picolibc.specs".into() };
            flags.push(format!("--specs={}", specs.display()));
        }
        if target.arch != Arch::Arm {
            flags.extend(["-static", "-Wl,--build-id=none"].map(String::from));
            return flags;
        }
        // GCC chooses among its builds of the libraries by these, and knows fewer CPUs than mcc.
        let unit = match () {
            _ if target.has(Neon) => "+simd",
            _ if target.has(Mclass) && target.has(Vfp2) => "+fp.dp",
            _ if target.has(Vfp2) || target.has(Vfp3d16sp) => "+fp",
            _ if target.has(Mve) => "+mve",
            _ => "",
        };
        let float_abi = match target.abi().convention {
            Convention::AapcsVfp => "hard",
            _ if unit.is_empty() => "soft",
            _ => "softfp",
        };
        let march = if target.has(V8) { "armv8-a".to_owned() } else { target.march() };
        let unit = if target.has(V8) && unit == "+fp" { "+simd" } else { unit };
        flags.extend([format!("-march={march}{unit}"), format!("-mfloat-abi={float_abi}")]);
        flags.extend((target.has(V7) || target.has(Mclass)).then(|| "-mthumb".to_owned()));
        flags
    }

    /// Where picolibc is, unless newlib is meant. As for GCC, newlib is the default if it is there.
    fn picolibc(self) -> Option<String> {
        let has_newlib = self.target.arch == Arch::Arm && Path::new("/").join(NEWLIB).is_dir();
        let prefix = self.target.record().toolchain?.prefix;
        (self.names_specs("picolibc") || !has_newlib).then(|| format!("usr/lib/picolibc/{prefix}"))
    }

    fn names_specs(self, stem: &str) -> bool {
        self.specs.iter().any(|specs| Path::new(specs).file_stem().is_some_and(|it| it == stem))
    }

    /// The name of the target's own folders in `usr/include` and `usr/lib`.
    pub(super) fn multiarch_name(self) -> String {
        self.target.record().name.replace("armv7a", "arm")
    }

    pub(super) fn libc(self) -> Libc {
        self.target.system().libc
    }
}

const NEWLIB: &str = "usr/include/newlib";
