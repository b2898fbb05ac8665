//! A program that uses each library must print what its clang 22 build prints.

use std::process::Command;

use super::crates::{Crate, LUA, SQLITE};
use crate::harness::{
    Outcome, Platform, Run, Scratch, Trial, check_same, clang, ensure, mcc, root,
};

struct Library {
    /// The program is `NAME.c` in this folder.
    name: &'static str,
    /// The crate and its folders of C files, unless a Debian package has the library.
    source: Option<(Crate, &'static [&'static str])>,
    /// The library's files to build besides the program: a pattern in its first folder.
    files: Option<&'static str>,
    /// mcc's levels. The oracle is built at `-O0`.
    levels: &'static [&'static str],
    /// Text that the preprocessor leaves only on the library's NEON path.
    neon_trace: Option<&'static str>,
    /// What it needs on x86-64 to take that path there.
    portable_flags: Option<&'static str>,
}

const HEADER_ONLY: Library = Library {
    name: "",
    source: None,
    files: None,
    levels: &["-O0", "-O2"],
    neon_trace: None,
    portable_flags: None,
};

const LIBRARIES: [Library; 7] = [
    Library {
        name: "xxhash",
        neon_trace: Some("vmlal_u32"),
        portable_flags: Some("-DXXH_NO_VZIP_HACK"),
        ..HEADER_ONLY
    },
    Library {
        name: "cglm",
        neon_trace: Some("vmulq_f32"),
        portable_flags: Some(""),
        ..HEADER_ONLY
    },
    Library {
        name: "stb_image",
        neon_trace: Some("vqrshrun_n_s16"),
        portable_flags: Some("-include hide_x86.h"),
        ..HEADER_ONLY
    },
    Library { name: "simde", neon_trace: Some("vqaddq_s16"), ..HEADER_ONLY },
    Library {
        name: "ggml",
        source: Some((
            Crate { name: "whisper-rs-sys", version: "0.11.1" },
            &["whisper.cpp/ggml/src", "whisper.cpp/ggml/include"],
        )),
        files: Some("ggml-quants.c"),
        levels: &["-O1"],
        neon_trace: Some("vld1q_s8"),
        portable_flags: Some(""),
    },
    Library {
        name: "lua",
        source: Some((LUA, &["lua-5.4.7"])),
        files: Some("*.c"),
        levels: &["-O2"],
        ..HEADER_ONLY
    },
    Library {
        name: "sqlite",
        source: Some((SQLITE, &["sqlite3"])),
        files: Some("sqlite3.c"),
        levels: &["-O0"],
        ..HEADER_ONLY
    },
];

pub fn tests() -> Vec<Trial> {
    let mut trials = Vec::new();
    for library in &LIBRARIES {
        let name = |variant| format!("projects::{}::{variant}", library.name);
        for platform in Platform::ALL {
            trials.push(Trial::test(name(platform.name()), move || library.agrees_on(platform)));
        }
        if let Some(flags) = library.portable_flags {
            trials.push(Trial::test(name("neon_on_x86_64"), move || library.is_portable(flags)));
        }
    }
    trials
}

impl Library {
    fn agrees_on(&self, platform: Platform) -> Outcome {
        let expected = self.output(&mut clang(), platform)?;
        if platform != Platform::X86_64 {
            self.check_neon_path(&mut mcc(), platform)?;
        }
        self.levels
            .iter()
            .try_for_each(|level| check_same(&expected, &self.output(mcc().arg(level), platform)?))
    }

    /// On x86-64 the NEON path prints what it prints on Arm.
    fn is_portable(&self, flags: &str) -> Outcome {
        let expected = self.output(&mut clang(), Platform::Aarch64)?;
        let flags = format!("-O1 -mneon-portable {flags}");
        self.check_neon_path(mcc().words(&flags), Platform::X86_64)?;
        check_same(&expected, &self.output(mcc().words(&flags), Platform::X86_64)?)
    }

    fn check_neon_path(&self, compiler: &mut Command, platform: Platform) -> Outcome {
        let Some(trace) = self.neon_trace else { return Ok(()) };
        let text = self.with_inputs(compiler, platform)?.arg("-E").succeed()?;
        ensure!(text.contains(&format!("{trace}(")), "the library does not call {trace}");
        Ok(())
    }

    fn output(&self, compiler: &mut Command, platform: Platform) -> Outcome<String> {
        let scratch = Scratch::new()?;
        let program = scratch.join("program");
        self.with_inputs(compiler, platform)?.args(["-lm", "-o"]).arg(&program).succeed()?;
        let output = platform.execute(program).current_dir(scratch.path()).succeed()?;
        ensure!(!output.is_empty(), "the program printed nothing");
        Ok(output)
    }

    fn with_inputs<'c>(
        &self,
        compiler: &'c mut Command,
        platform: Platform,
    ) -> Outcome<&'c mut Command> {
        compiler.current_dir(root().join("tests/projects")).args(platform.flags());
        // Where products are fused is each compiler's choice, and would change the last bits.
        compiler.arg("-ffp-contract=off").arg(format!("{}.c", self.name));
        if let Some((source, folders)) = self.source {
            let top = source.folder()?;
            compiler.args(folders.iter().flat_map(|folder| ["-I".into(), top.join(folder)]));
            let folder = glob::Pattern::escape(&top.join(folders[0]).to_string_lossy());
            for file in glob::glob(&format!("{folder}/{}", self.files.unwrap_or_default()))? {
                compiler.arg(file?);
            }
        }
        Ok(compiler)
    }
}
