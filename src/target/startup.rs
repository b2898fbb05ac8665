//! What lld needs besides the user's objects, to link against a sysroot.

use itertools::Itertools;

use super::{
    Arch, Convention, Installation,
    system::{Libc, Versioning},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Image {
    /// A program that is loaded with its shared libraries.
    Dynamic {
        is_position_independent: bool,
    },
    Static {
        is_position_independent: bool,
    },
    SharedLibrary,
    /// Another object, as `-r` makes.
    Relocatable,
}

/// Files are named without a folder, and folders and patterns from the sysroot.
#[derive(Default)]
pub struct Startup {
    pub flags: Vec<String>,
    pub library_folders: Vec<String>,
    pub first_objects: Vec<&'static str>,
    pub libraries: &'static [&'static str],
    /// Patterns for the library with the compiler's run-time routines, such as division.
    pub runtime: Vec<String>,
    pub last_objects: Vec<&'static str>,
}

impl Installation<'_> {
    pub fn startup(self, image: Image) -> Startup {
        let (target, name) = (self.target, self.multiarch_name());
        let mut startup = Startup {
            flags: self.linker_flags(image),
            library_folders: vec![format!("usr/lib/{name}"), "usr/lib".into(), "lib".into()],
            libraries: &["-lc"],
            runtime: ["usr/lib/gcc/*/*", "usr/lib/*/*", "usr/lib", "lib", "../lib/gcc/*/*"]
                .into_iter()
                .cartesian_product(["libgcc.a", "libclang_rt.builtins*.a"])
                .map(|(folder, file)| format!("{folder}/{file}"))
                .collect(),
            ..Startup::default()
        };
        let (first, last): (&[&str], &[&str]) = match (self.libc(), image) {
            (_, Image::Relocatable) | (Libc::Apple, _) => (&[], &[]),
            (Libc::Embedded, _) => (&["crt0.o"], &[]),
            (Libc::Bionic, Image::SharedLibrary) => (&["crtbegin_so.o"], &["crtend_so.o"]),
            (Libc::Bionic, Image::Static { .. }) => (&["crtbegin_static.o"], &["crtend_android.o"]),
            (Libc::Bionic, _) => (&["crtbegin_dynamic.o"], &["crtend_android.o"]),
            (_, Image::SharedLibrary) => (&["crti.o"], &["crtn.o"]),
            (_, Image::Static { is_position_independent: true }) => {
                (&["rcrt1.o", "crti.o"], &["crtn.o"])
            }
            (_, Image::Dynamic { is_position_independent: true }) => {
                (&["Scrt1.o", "crti.o"], &["crtn.o"])
            }
            _ => (&["crt1.o", "crti.o"], &["crtn.o"]),
        };
        (startup.first_objects, startup.last_objects) = (first.into(), last.into());
        match self.libc() {
            Libc::Apple => (startup.libraries, startup.runtime) = (&["-lSystem"], Vec::new()),
            Libc::Bionic => {
                // 21 is the earliest level that the NDK has.
                let level = target.triple.release()[0].max(21);
                startup.library_folders.insert(0, format!("usr/lib/{name}/{level}"));
                let processor = name.split('-').next().unwrap_or_default();
                startup.runtime = vec![format!(
                    "../lib*/clang/*/lib/linux/libclang_rt.builtins-{processor}-android.a"
                )];
                if !matches!(image, Image::Static { .. }) {
                    startup.libraries = &["-ldl", "-lc"];
                }
            }
            _ => {}
        }
        startup
    }

    fn linker_flags(self, image: Image) -> Vec<String> {
        let target = self.target;
        let flags = match (target.system().versioning, image) {
            (Versioning::Release { name, .. }, _) => {
                let release = target.triple.release().iter().join(".");
                let kind = match image {
                    Image::SharedLibrary => "-dylib",
                    Image::Relocatable => "-r",
                    Image::Static { .. } => "-static",
                    Image::Dynamic { .. } => "",
                };
                format!("-arch arm64 -platform_version {name} {release} {release} {kind}")
            }
            (_, Image::Relocatable) => "-r".to_owned(),
            (_, Image::SharedLibrary) => "-shared --eh-frame-hdr".to_owned(),
            _ if self.libc() == Libc::Embedded => "-static".to_owned(),
            (_, Image::Static { is_position_independent: true }) => {
                "-static -pie --no-dynamic-linker".to_owned()
            }
            (_, Image::Static { .. }) => "-static".to_owned(),
            (_, Image::Dynamic { is_position_independent }) => {
                let pie = if is_position_independent { "-pie" } else { "" };
                format!("{pie} --eh-frame-hdr -dynamic-linker {}", self.loader())
            }
        };
        let erratum = target.has(super::Feature::FixCortexA53).then_some("--fix-cortex-a53-843419");
        flags.split_whitespace().chain(erratum).map(String::from).collect()
    }

    fn loader(self) -> &'static str {
        let is_hard = self.target.abi().convention == Convention::AapcsVfp;
        match (self.libc(), self.target.arch) {
            (Libc::Bionic, Arch::Arm) => "/system/bin/linker",
            (Libc::Bionic, _) => "/system/bin/linker64",
            (_, Arch::Aarch64) => "/lib/ld-musl-aarch64.so.1",
            (_, Arch::Arm) if is_hard => "/lib/ld-musl-armhf.so.1",
            (_, Arch::Arm) => "/lib/ld-musl-arm.so.1",
            (_, Arch::X86_64) => "/lib/ld-musl-x86_64.so.1",
        }
    }
}
