//! The flags that change what an object holds.

use crate::{
    codegen::{DebugLevel, Filling, FramePointer, Tracing},
    driver::options::{
        Query,
        flag::{Effect::*, Flag},
        values::{self as read, choose},
    },
    target::StackProtector,
};

#[rustfmt::skip]
pub const CODE: &[Flag] = &[
    Flag("-f[no-]PIC", "Make code fit for a shared library",
        Toggle(|o, on| read::position_independence(o, on, 2, false))),
    Flag("-f[no-]pic", "The same", Toggle(|o, on| read::position_independence(o, on, 1, false))),
    Flag("-f[no-]PIE", "Make code fit for a position-independent executable (on)",
        Toggle(|o, on| read::position_independence(o, on, 2, true))),
    Flag("-f[no-]pie", "The same", Toggle(|o, on| read::position_independence(o, on, 1, true))),
    Flag("-fvisibility=<kind>", "default, protected or hidden",
        Text(|o, kind| read::keyword(kind).map(|kind| o.code.visibility = Some(kind)))),
    Flag("-ftls-model=<model>", "global-dynamic, local-dynamic, initial-exec or local-exec",
        Text(|o, model| read::keyword(model).map(|model| o.code.tls_model = Some(model)))),
    Flag("-f[no-]common", "Let files share a variable that has no initializer",
        Toggle(|o, on| o.code.common = on)),
    Flag("-f[no-]function-sections", "Give each function a section",
        Toggle(|o, on| o.code.function_sections = on)),
    Flag("-f[no-]data-sections", "Give each variable a section",
        Toggle(|o, on| o.code.data_sections = on)),
    Flag("-f[no-]omit-frame-pointer", "Use the frame pointer as an ordinary register",
        Toggle(|o, on| o.code.frame_pointer =
            Some(if on { FramePointer::Omitted } else { FramePointer::All }))),
    Flag("-m[no-]omit-leaf-frame-pointer", "The same, in functions that call no other",
        Toggle(|o, on| o.omits_leaf_frame_pointer = on)),
    Flag("-f[no-]asynchronous-unwind-tables", "Describe how to unwind from any instruction",
        Toggle(|o, on| o.code.unwind_tables.everywhere = Some(on))),
    Flag("-f[no-]unwind-tables", "Without those, still describe how to unwind from a call",
        Toggle(|o, on| o.code.unwind_tables.at_calls = on)),
    Flag("-f[no-]plt", "Call other libraries through stubs that may bind late (on)",
        Toggle(|o, on| o.code.binds_eagerly = !on)),
    Flag("-f[no-]jump-tables", "Let a switch jump through a table (on)",
        Toggle(|o, on| o.code.avoids_jump_tables = !on)),
    Flag("-m[no-]red-zone", "Let a function use the bytes below the stack pointer (on)",
        Toggle(|o, on| o.code.avoids_red_zone = !on)),
    Flag("-f[no-]ident", "Record mcc's version in the object (on)",
        Toggle(|o, on| o.code.omits_producer = !on)),
];

#[rustfmt::skip]
pub const PROTECTION: &[Flag] = &[
    Flag("-f[no-]stack-protector", "Guard the functions that have character arrays",
        Toggle(|o, on| o.code.stack_protector = on.then_some(StackProtector::Basic))),
    Flag("-fstack-protector-strong", "Guard those that have any array or take a local's address",
        Set(|o| o.code.stack_protector = Some(StackProtector::Strong))),
    Flag("-fstack-protector-all", "Guard them all",
        Set(|o| o.code.stack_protector = Some(StackProtector::All))),
    Flag("--param <setting>", "ssp-buffer-size=N guards arrays of N bytes or more (8)",
        Text(read::parameter)),
    Flag("-f[no-]stack-clash-protection", "Touch each page of a large frame",
        Toggle(|o, on| o.code.probes_stack = on)),
    Flag("-fcf-protection", "On x86-64, check indirect branches and returns",
        Text(|o, _| read::cf_protection(o, "full"))),
    Flag("-fcf-protection=<kind>", "The same: full, branch, return or none", Text(read::cf_protection)),
    Flag("-mbranch-protection=<kinds>", "The same on Arm: standard, none, or such as pac-ret+leaf+bti",
        Text(read::branch_protection)),
    Flag("-mmark-bti-property", "Declare that an assembly file has its landing pads",
        Set(|o| o.marks_assembly = true)),
    Flag("-fzero-call-used-regs=<which>", "Clear registers on return: used-gpr, used, all, ...",
        Text(read::zeroed_registers)),
];

#[rustfmt::skip]
pub const RUN_TIME: &[Flag] = &[
    Flag("-f[no-]exceptions", "Run cleanup functions when the stack unwinds",
        Toggle(|o, on| o.code.unwinds = on)),
    Flag("-m[no-]stackrealign", "Align the stack again in each function, for callers that do not",
        Toggle(|o, on| o.code.realigns_stack = on)),
    Flag("-ftrivial-auto-var-init=<filling>", "Fill locals first: zero, pattern or uninitialized",
        Text(|o, kind| choose(kind, &[
            ("zero", Some(Filling::Zero)), ("pattern", Some(Filling::Pattern)), ("uninitialized", None),
        ]).map(|filling| o.code.filling = filling))),
    Flag("-fstrict-flex-arrays=<level>", "Which last arrays may go on: any (0), [1], [0], only [] (3)",
        Text(|o, level| choose(level, &[("0", 0), ("1", 1), ("2", 2), ("3", 3)])
            .map(|level| o.dialect.strict_flex_arrays = level))),
    Flag("-f[no-]strict-flex-arrays", "The same as level 3",
        Toggle(|o, on| o.dialect.strict_flex_arrays = if on { 3 } else { 0 })),
    Flag("-f[no-]instrument-functions", "Call __cyg_profile_func_enter and _exit in each function",
        Toggle(|o, on| o.code.tracing = on.then_some(Tracing::BeforeInlining))),
    Flag("-finstrument-functions-after-inlining", "The same, only in those that remain",
        Set(|o| o.code.tracing = Some(Tracing::AfterInlining))),
    Flag("-ffixed-<register>", "Leave a register alone, such as x18 or r9",
        Path(|o, name| o.fixed_registers.push(read::lowercase(name)))),
    Flag("-mgeneral-regs-only", "Use no floating-point or vector registers", Set(|o| {
        o.selection.switches.push("general-regs-only".into());
        o.refuses_floats = true;
    })),
];

#[rustfmt::skip]
pub const DEBUG: &[Flag] = &[
    Flag("-g, -g2, -g3, -ggdb, -ggdb2, -ggdb3, -gdwarf", "Describe lines, variables and types",
        Set(|o| o.code.debug.level = DebugLevel::Full)),
    Flag("-g1, -ggdb1, -gline-tables-only, -gmlt", "Describe lines only",
        Set(|o| o.code.debug.level = DebugLevel::LineTables)),
    Flag("-g0, -ggdb0", "Describe nothing", Set(|o| o.code.debug.level = DebugLevel::None)),
    Flag("-gdwarf-<version>", "-g, in DWARF 2 to 5 (5)", Text(read::dwarf_version)),
    Flag("-fdebug-default-version=<version>", "The version for a -g that names none",
        Text(read::default_dwarf_version)),
    Flag("--gdb-printer", "Print the script that makes gdb show matrices as rows and columns",
        Set(|o| o.query = Some(Query::GdbPrinter))),
    Flag("-fdebug-prefix-map=<old=new>", "Replace the start of paths",
        Text(|o, text| read::renaming(text).map(|pair| o.code.debug.prefix_map.push(pair)))),
    Flag("-ffile-prefix-map=<old=new>", "The same, and in __FILE__ too", Text(read::file_prefix)),
    Flag("-fdebug-compilation-dir=<folder>, -ffile-compilation-dir=<folder>",
        "Record this as the working folder",
        Path(|o, path| o.code.debug.directory = path.into())),
];
