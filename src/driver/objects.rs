//! The objects that LLVM's own programs make or finish.

use std::{ffi::OsString, os::unix::ffi::OsStrExt, path::Path};

use super::{
    Outcome,
    input::Source,
    output::Artifact,
    session::Session,
    tool::{self, joined},
    unit::Unit,
};
use crate::{
    codegen::DebugLevel,
    llvm::{self, FileKind},
    target::ObjectFormat,
};

impl Session<'_> {
    /// Whether an assembly file needs what only `llvm-mc` can be told.
    pub fn needs_own_assembler(&self) -> bool {
        self.describes_assembly() || !self.options.assembler.folders.is_empty()
    }

    fn describes_assembly(&self) -> bool {
        let is_described =
            matches!(self.options.code.debug.level, DebugLevel::LineTables | DebugLevel::Full);
        is_described || self.options.assembler.describes_lines
    }

    pub fn assemble(&mut self, source: &Source) -> Outcome<Vec<u8>> {
        let (options, own, debug) =
            (self.options, &self.options.assembler, &self.options.code.debug);
        let mut arguments = self.machine_arguments("--triple=");
        let switches = [
            (true, "--filetype=obj"),
            (true, "--arm-add-build-attributes"),
            (self.target.system().format == ObjectFormat::Elf, "--no-exec-stack"),
            (self.describes_assembly(), "-g"),
            (options.marks_assembly, "--aarch64-mark-bti-property"),
            (own.has_fatal_warnings, "--fatal-warnings"),
            (own.is_silent || !options.shows_warnings(), "--no-warn"),
        ];
        arguments.extend(switches.iter().filter(|(is_on, _)| *is_on).map(|(_, it)| it.into()));
        arguments.push(format!("--dwarf-version={}", debug.dwarf_version.unwrap_or(5)).into());
        arguments.push(joined("--main-file-name=", &source.path));
        arguments.push(joined("--fdebug-compilation-dir=", &debug.directory));
        for (old, new) in &debug.prefix_map {
            arguments.push([joined("--fdebug-prefix-map=", old), new.into()].join("=".as_ref()));
        }
        arguments.extend(own.folders.iter().map(|folder| joined("-I", folder)));
        let text = [self.assembly_prelude(&source.path), source.bytes.clone()].concat();
        let outputs = tool::run("llvm-mc", &arguments, &text, ["-o="], options);
        let [object] = self.require(outputs)?;
        self.compressed(object)
    }

    /// The symbols of `--defsym`, and a line marker that makes what follows line 1 of `path`.
    pub fn assembly_prelude(&self, path: &Path) -> Vec<u8> {
        let escaped = path.as_os_str().as_bytes().iter().flat_map(|&byte| match byte {
            b'"' | b'\\' => vec![b'\\', byte],
            b'\n' | b'\r' => vec![b' '],
            _ => vec![byte],
        });
        [self.assembler_symbols().into_bytes(), b"# 1 \"".into(), escaped.collect(), b"\"\n".into()]
            .concat()
    }

    pub fn assembler_symbols(&self) -> String {
        self.options.assembler.symbols.iter().map(|definition| format!("{definition}\n")).collect()
    }

    /// Emits `unit`, with its debug information in the file at `path`.
    pub fn emit_split(&mut self, unit: &Unit, kind: FileKind, path: &Path) -> Outcome<Vec<u8>> {
        let (options, bitcode) = (self.options, unit.module.bitcode());
        let mut arguments = self.machine_arguments("--mtriple=");
        let model = if options.code.position_independence.is_some() { "pic" } else { "static" };
        arguments.extend([
            format!("-O{}", options.level()).into(),
            format!("--relocation-model={model}").into(),
            "--global-isel=false".into(),
            llvm::NO_NAME_INDEX.into(),
            joined("--split-dwarf-file=", path),
        ]);
        if kind == FileKind::Assembly {
            return self
                .require(tool::run("llc", &arguments, &bitcode, ["-o="], options))
                .map(|[it]| it);
        }
        arguments.push("--filetype=obj".into());
        let outputs =
            tool::run("llc", &arguments, &bitcode, ["-o=", "--split-dwarf-output="], options);
        let [object, split] = self.require(outputs)?;
        let split = self.compressed(split)?;
        self.side_files.push(Artifact::new(path, split));
        Ok(object)
    }

    /// Applies `-gz` to an object.
    pub fn compressed(&mut self, object: Vec<u8>) -> Outcome<Vec<u8>> {
        let Some(format) = self.options.debug_compression else { return Ok(object) };
        let arguments = [format!("--compress-debug-sections={format}").into(), "-".into()];
        self.require(tool::run("llvm-objcopy", &arguments, &object, [""], self.options))
            .map(|[it]| it)
    }

    fn machine_arguments(&self, triple_flag: &str) -> Vec<OsString> {
        let target = self.target;
        let machine = [
            format!("{triple_flag}{}", target.triple()),
            format!("--mcpu={}", target.llvm_cpu()),
            format!("--mattr={}", target.llvm_features()),
        ];
        machine.into_iter().chain(self.options.llvm_options.clone()).map(OsString::from).collect()
    }
}
