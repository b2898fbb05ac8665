//! Target machines: optimizing a module and turning it into assembly or an object.

use std::{ffi::CStr, sync::Once};

use inkwell::{
    OptimizationLevel,
    llvm_sys::{
        support::LLVMParseCommandLineOptions, target::*, target_machine::*,
        transforms::pass_builder::LLVMRunPassesOnFunction,
    },
    passes::PassBuilderOptions,
    targets::{CodeModel, FileType, RelocMode, Target, TargetMachine, TargetTriple},
};

use super::{Function, Module, Switch, call, switches::with_switches};
use crate::target::Arch;

#[derive(Clone, Copy, Debug)]
pub struct MachineOptions<'a> {
    pub arch: Arch,
    pub triple: &'a str,
    pub cpu: &'a str,
    pub features: &'a str,
    /// From 0 to 3.
    pub level: u8,
    pub position_independent: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PassOptions<'a> {
    pub switches: &'a [Switch],
    /// Also lets the loop vectorizer interleave.
    pub unroll_loops: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Assembly,
    Object,
}

/// gdb takes a `.debug_names` index for that of the whole program, and so would not see the
/// objects that have none, such as GCC's and those from assembly.
pub const NO_NAME_INDEX: &str = "-accel-tables=Disable";

pub struct Machine(TargetMachine);

impl Machine {
    pub fn new(options: &MachineOptions) -> Result<Self, String> {
        initialize(options.arch);
        let triple = TargetTriple::create(options.triple);
        let level = match options.level {
            0 => OptimizationLevel::None,
            1 => OptimizationLevel::Less,
            2 => OptimizationLevel::Default,
            _ => OptimizationLevel::Aggressive,
        };
        let relocation =
            if options.position_independent { RelocMode::PIC } else { RelocMode::Static };
        let MachineOptions { cpu, features, .. } = options;
        let machine = Target::from_triple(&triple)
            .map_err(|error| error.to_string())?
            .create_target_machine(&triple, cpu, features, level, relocation, CodeModel::Default)
            .ok_or_else(|| format!("LLVM cannot generate code for {}", options.triple))?;
        machine.set_asm_verbosity(true);
        if options.level == 0 {
            // AArch64 would use GlobalISel here, which takes twice as long.
            call!(LLVMSetTargetMachineGlobalISel(&machine, false));
            call!(LLVMSetTargetMachineFastISel(&machine, true));
        }
        Ok(Self(machine))
    }

    /// Gives `module` this machine's triple and data layout.
    pub fn configure(&self, module: &Module) {
        module.owner.set_triple(&self.0.get_triple());
        module.owner.set_data_layout(&self.0.get_target_data().get_data_layout());
    }

    /// Runs a pipeline in the syntax of `opt -passes=`.
    pub fn run_passes(
        &self,
        module: &Module,
        pipeline: &str,
        options: PassOptions,
    ) -> Result<(), String> {
        let tuning = PassBuilderOptions::create();
        tuning.set_loop_unrolling(options.unroll_loops);
        tuning.set_loop_interleaving(options.unroll_loops);
        // GNU as and ld have no use for the `.cg_profile` section.
        tuning.set_call_graph_profile(false);
        with_switches(options.switches, || module.owner.run_passes(pipeline, &self.0, tuning))
            .map_err(|error| error.to_string())
    }

    /// Runs a fixed list of LLVM's function passes on one definition.
    pub fn run_function_passes(&self, function: Function, passes: &'static CStr) {
        assert!(!function.is_declaration());
        let (machine, tuning) = (self.0.as_mut_ptr(), PassBuilderOptions::create());
        // SAFETY: the function has a body, the text ends with NUL, and the other two are alive.
        let run = || unsafe {
            LLVMRunPassesOnFunction(function.0, passes.as_ptr(), machine, tuning.as_mut_ptr())
        };
        assert!(with_switches(&[], run).is_null(), "LLVM does not know {passes:?}");
    }

    /// Errors in inline assembly do not fail this: see [`super::Context::take_messages`].
    pub fn emit(&self, module: &Module, kind: FileKind) -> Result<Vec<u8>, String> {
        static INDEX_DISABLED: Once = Once::new();
        if module.has_flag("Debug Info Version") {
            INDEX_DISABLED.call_once(|| super::set_options(&[NO_NAME_INDEX.into()]));
        }
        let kind = match kind {
            FileKind::Assembly => FileType::Assembly,
            FileKind::Object => FileType::Object,
        };
        let output = with_switches(self.emitting_switches(), || {
            self.0.write_to_memory_buffer(&module.owner, kind)
        });
        Ok(output.map_err(|error| error.to_string())?.as_slice().to_vec())
    }

    /// MVE's loops get their stepping addresses from the first of LLVM's two passes over loads and
    /// stores. It assigns no registers, and Thumb code does not need the second, which stays off.
    /// The first makes an `ldrd` or `strd` of each pair, but would leave longer runs to the second.
    fn emitting_switches(&self) -> &'static [Switch] {
        const FOR_MVE: &[Switch] = &[
            Switch { name: "arm-load-store-opt", value: 1, default: 0 },
            Switch { name: "arm-prera-ldst-opt-reorder-limit", value: 2, default: 8 },
        ];
        if self.0.get_feature_string().to_string_lossy().contains("+mve") { FOR_MVE } else { &[] }
    }
}

/// Registers one back end, once.
fn initialize(arch: Arch) {
    static REGISTERED: [Once; Arch::ALL.len()] = [const { Once::new() }; _];
    let steps: [unsafe extern "C" fn(); 5] = match arch {
        Arch::Aarch64 => [
            LLVMInitializeAArch64TargetInfo,
            LLVMInitializeAArch64Target,
            LLVMInitializeAArch64TargetMC,
            LLVMInitializeAArch64AsmPrinter,
            LLVMInitializeAArch64AsmParser,
        ],
        Arch::Arm => [
            LLVMInitializeARMTargetInfo,
            LLVMInitializeARMTarget,
            LLVMInitializeARMTargetMC,
            LLVMInitializeARMAsmPrinter,
            LLVMInitializeARMAsmParser,
        ],
        Arch::X86_64 => [
            LLVMInitializeX86TargetInfo,
            LLVMInitializeX86Target,
            LLVMInitializeX86TargetMC,
            LLVMInitializeX86AsmPrinter,
            LLVMInitializeX86AsmParser,
        ],
    };
    REGISTERED[arch as usize].call_once(|| {
        // SAFETY: these take no arguments, and `Once` keeps two threads from registering one back end.
        steps.into_iter().for_each(|step| unsafe { step() });
        if arch == Arch::Arm {
            // This pass, which merges loads, can take a base register that is still in use.
            // MVE code lifts the first option, and the second then still keeps this pass off. It has
            // an effect only if it is set before any pass has run.
            let words = [c"mcc", c"-arm-load-store-opt=false", c"-opt-disable=arm-ldst-opt"];
            let words = words.map(|word| word.as_ptr());
            // SAFETY: the words end with NUL and are static, and there are as many as is said.
            unsafe { LLVMParseCommandLineOptions(words.len() as i32, words.as_ptr(), c"".as_ptr()) }
        }
    });
}

pub fn host_cpu() -> String {
    TargetMachine::get_host_cpu_name().to_string()
}

/// Such as `+sse2,-avx512f`.
pub fn host_features() -> String {
    TargetMachine::get_host_cpu_features().to_string()
}
