//! Every flag, in the order of `--help`. `flag.rs` explains the notation.

use std::os::unix::ffi::OsStrExt;

use super::{
    Query, Stop, build_flags, checking_flags,
    flag::{Effect::*, Flag, Section},
    float::{self, Model},
    values::{self as read, choose},
};
use crate::{
    codegen::{DebugLevel, FramePointer},
    dialect::{Contraction, Exceptions, MatrixLayout},
    driver::{depfile::quote, input::Language},
    llvm::FastMath,
    matrix::Loops,
    preprocess::{Definitions, MacroFlag},
    target::StackProtector,
};

pub const SECTIONS: &[Section] = &[
    Section { title: "What to do (without any of these, mcc links a program)", flags: ACTIONS },
    Section { title: "Builtins", flags: BUILTINS },
    Section { title: "Target", flags: TARGET },
    Section { title: "Language", flags: LANGUAGE },
    Section { title: "Preprocessor", flags: PREPROCESSOR },
    Section { title: "Depfiles", flags: DEPFILES },
    Section { title: "Optimization", flags: OPTIMIZATION },
    Section { title: "Tuning", flags: build_flags::TUNING },
    Section { title: "Matrices", flags: MATRICES },
    Section { title: "Generated code", flags: CODE },
    Section { title: "Protection", flags: PROTECTION },
    Section { title: "Behaviour at run time", flags: build_flags::RUN_TIME },
    Section { title: "Sanitizers and coverage", flags: checking_flags::CHECKING },
    Section { title: "Debug information", flags: DEBUG },
    Section { title: "Messages", flags: MESSAGES },
    Section { title: "For build systems", flags: build_flags::BUILDS },
    Section { title: "Linking", flags: LINKING },
    Section { title: "About mcc", flags: ABOUT },
    Section { title: "What mcc does anyway", flags: DEFAULTS },
    Section { title: "Hints, which change no result and no protection", flags: HINTS },
    Section { title: "Refused", flags: REFUSED },
];

#[rustfmt::skip]
const ACTIONS: &[Flag] = &[
    Flag("-emit-llvm", "Print LLVM IR; with -S or -c, write a .ll or .bc file",
        Set(|o| o.emits_llvm = true)),
    Flag("--run", "Compile in memory and run; the program's arguments follow --",
        Set(|o| o.stop_at(Stop::Run))),
    Flag("-c", "Write an object file", Set(|o| o.stop_at(Stop::Object))),
    Flag("-S", "Write assembly", Set(|o| o.stop_at(Stop::Assembly))),
    Flag("-E", "Print the preprocessed source", Set(|o| o.stop_at(Stop::Preprocess))),
    Flag("-fsyntax-only", "Only check the source", Set(|o| o.stop_at(Stop::Check))),
    Flag("--dump-ast", "Print the typed tree", Set(|o| o.stop_at(Stop::DumpAst))),
    Flag("--dump-ir <stage>", "Print the IR: {before,after}-matrix, {before,after}-portable",
        Text(read::dumped_stage)),
    Flag("-o <file>", "Name the output; - is standard output",
        Path(|o, path| o.output = Some(path.into()))),
    Flag("-x <language>", "Say what the inputs that follow are, whatever their names",
        Text(|o, name| Language::named(name).map(|language| o.language = language))),
];

#[rustfmt::skip]
const BUILTINS: &[Flag] = &[
    Flag("--builtins <file>", "Load a table that adds or overrides builtins",
        Path(|o, path| o.tables.push(path.into()))),
    Flag("--explain <name>", "Show a builtin's signature, row, IR and instructions",
        Path(|o, name| o.query = Some(Query::Explain(name.display().to_string())))),
    Flag("--list-builtins [<pattern>]", "List the signatures of the builtins that match a glob",
        Path(|o, glob| o.query = Some(Query::ListBuiltins(glob.display().to_string())))),
    Flag("--json", "Print either of those as JSON", Set(|o| o.prints_json = true)),
];

#[rustfmt::skip]
const TARGET: &[Flag] = &[
    Flag("--target <triple>, -target <triple>",
        "Such as aarch64-linux-gnu, arm-none-eabi or arm64-apple-macos14", Text(read::triple)),
    Flag("-march=<arch>", "Such as armv8.2-a+dotprod+nocrc, x86-64-v3 or native",
        Path(|o, name| o.selection.march = Some(read::lowercase(name)))),
    Flag("-mcpu=<cpu>", "Such as cortex-a76, neoverse-v2 or apple-m2",
        Path(|o, name| o.selection.mcpu = Some(read::lowercase(name)))),
    Flag("-mtune=<cpu>", "Schedule for a CPU without needing its features",
        Path(|o, name| o.selection.mtune = Some(read::lowercase(name)))),
    Flag("-mfpu=<unit>", "On AArch32: neon, neon-vfpv4, neon-fp-armv8, ...",
        Path(|o, name| o.selection.mfpu = Some(read::lowercase(name)))),
    Flag("-m<feature>", "Such as -mavx2, -mno-fma, -mthumb or -mneon-portable",
        Path(|o, name| o.add_switch(read::lowercase(name)))),
    Flag("-msve-vector-bits=<bits>", "SVE's length: 128 to 2048, 256+, scalable; with --run, all",
        Text(read::scalable_length)),
    Flag("--sysroot <folder>, -isysroot <folder>", "Look for the C library under this folder",
        Path(|o, path| o.sysroot = Some(path.into()))),
    Flag("--specs <file>, -specs=<file>", "As in GCC, such as picolibc.specs or nano.specs",
        Path(|o, name| o.specs.push(name.to_string_lossy().into_owned()))),
];

#[rustfmt::skip]
const LANGUAGE: &[Flag] = &[
    Flag("-std=<name>, --std <name>", "c89, c99, c11, c17 or c23, or their gnu forms (gnu17)",
        Text(read::standard)),
    Flag("-ansi", "The same as -std=c89", Text(|o, _| read::standard(o, "c89"))),
    Flag("-f[no-]signed-char", "Make plain char signed",
        Toggle(|o, on| o.dialect.char_is_signed = Some(on))),
    Flag("-f[no-]unsigned-char", "Make plain char unsigned",
        Toggle(|o, on| o.dialect.char_is_signed = Some(!on))),
    Flag("-f[no-]short-enums", "Give an enum the smallest type that fits",
        Toggle(|o, on| o.dialect.short_enums = on)),
    Flag("-f[no-]gnu89-inline", "Give inline its meaning from before C99",
        Toggle(|o, on| o.gnu_inline = Some(on))),
    Flag("-f[no-]lax-vector-conversions", "Convert silently between vectors of one size",
        Toggle(|o, on| o.dialect.lax_vector_conversions = Some(on))),
    Flag("-flax-vector-conversions=<kind>", "The same, unless the kind is none",
        Text(|o, kind| choose(kind, &[("none", false), ("integer", true), ("all", true)])
            .map(|on| o.dialect.lax_vector_conversions = Some(on)))),
    Flag("-f[no-]builtin", "Know what the C library's functions do (on)",
        Toggle(|o, on| o.dialect.knows_library = on)),
    Flag("-fno-builtin-<name>", "The same as -fno-builtin",
        Set(|o| o.dialect.knows_library = false)),
    Flag("-ffreestanding", "Assume no C library", Set(|o| o.freestanding = true)),
    Flag("-pthread", "Compile and link for POSIX threads", Set(|o| o.pthread = true)),
];

#[rustfmt::skip]
const PREPROCESSOR: &[Flag] = &[
    Flag("-D <name[=body]>", "Define a macro",
        Path(|o, text| o.macro_flags.push(MacroFlag::Define(text.as_bytes().into())))),
    Flag("-U <name>", "Undefine a macro",
        Path(|o, text| o.macro_flags.push(MacroFlag::Undefine(text.as_bytes().into())))),
    Flag("-undef", "Predefine only the standard's macros", Set(|o| o.omits_system_macros = true)),
    Flag("-I <folder>", "Search a folder for headers",
        Path(|o, path| o.search_path.user.push(path.into()))),
    Flag("-iquote <folder>", "The same, for #include \"...\" only",
        Path(|o, path| o.search_path.quoted.push(path.into()))),
    Flag("-isystem <folder>", "The same, with no warnings from its headers",
        Path(|o, path| o.search_path.system.push(path.into()))),
    Flag("-idirafter <folder>", "The same, after the C library's folders",
        Path(|o, path| o.search_path.standard.push(path.into()))),
    Flag("-nostdinc", "Search neither mcc's headers nor the C library's",
        Set(|o| (o.search_path.omits_embedded, o.omits_libc_headers) = (true, true))),
    Flag("-nostdlibinc", "Do not search the C library's", Set(|o| o.omits_libc_headers = true)),
    Flag("-nobuiltininc", "Do not search mcc's", Set(|o| o.search_path.omits_embedded = true)),
    Flag("-include <file>", "Include a file before the source",
        Path(|o, path| o.forced_includes.push(path.into()))),
    Flag("-imacros <file>", "The same, keeping only its macros",
        Path(|o, path| o.macro_includes.push(path.into()))),
    Flag("-trigraphs, -f[no-]trigraphs", "Replace trigraphs", Toggle(|o, on| o.trigraphs = Some(on))),
    Flag("-P", "With -E, print no line markers", Set(|o| o.text.omits_line_markers = true)),
    Flag("-C", "With -E, keep comments", Set(|o| o.text.keeps_comments = true)),
    Flag("-dD", "With -E, keep #define lines", Set(|o| o.text.definitions = Definitions::InPlace)),
    Flag("-dM", "With -E, print only the macros", Set(|o| o.text.definitions = Definitions::Only)),
    Flag("-fmacro-prefix-map=<old=new>", "Replace the start of __FILE__",
        Text(|o, text| read::renaming(text).map(|pair| o.macro_prefix_map.push(pair)))),
];

#[rustfmt::skip]
const DEPFILES: &[Flag] = &[
    Flag("-MD", "Also write a make rule that lists the headers and tables",
        Set(|o| read::depfile(o, false))),
    Flag("-MMD", "The same, without system headers", Set(|o| read::depfile(o, true))),
    Flag("-M", "Print only the rule", Set(|o| read::only_depfile(o, false))),
    Flag("-MM", "The same, without system headers", Set(|o| read::only_depfile(o, true))),
    Flag("-MF <file>", "Name the depfile", Path(|o, path| o.depfile.path = Some(path.into()))),
    Flag("-MT <target>", "Name the rule's target",
        Path(|o, name| o.depfile.targets.push(name.as_bytes().into()))),
    Flag("-MQ <target>", "The same, quoted for make",
        Path(|o, name| o.depfile.targets.push(quote(name.as_ref())))),
    Flag("-MP", "Add an empty rule for each header", Set(|o| o.depfile.has_phony_targets = true)),
    Flag("-MG", "With -M, list missing headers instead of failing",
        Set(|o| o.depfile.tolerates_missing_headers = true)),
];

#[rustfmt::skip]
const OPTIMIZATION: &[Flag] = &[
    Flag("-O<level>", "0 to 3, s or z for size, g, or fast", Text(read::level)),
    Flag("-ffp-contract=<mode>", "Fuse multiplication and addition: off, on or fast (on)",
        Text(|o, mode| choose(mode, &[
            ("off", Contraction::Off), ("on", Contraction::On), ("fast", Contraction::Fast),
        ]).map(|mode| float::contraction(o, mode)))),
    Flag("-f[no-]fast-math", "All of the next five, without errno, and -ffp-contract=fast",
        Toggle(float::fast_math)),
    Flag("-f[no-]finite-math-only", "Assume that there are no NaNs and no infinities",
        Toggle(|o, on| o.code.fast_math.set(FastMath::NO_NANS | FastMath::NO_INFINITIES, on))),
    Flag("-f[no-]unsafe-math-optimizations", "The next three, and approximate functions",
        Toggle(float::unsafe_math)),
    Flag("-f[no-]associative-math", "Reorder sums and products",
        Toggle(|o, on| o.code.fast_math.set(FastMath::REASSOCIATE, on))),
    Flag("-f[no-]reciprocal-math", "Multiply by a reciprocal instead of dividing",
        Toggle(|o, on| o.code.fast_math.set(FastMath::RECIPROCAL, on))),
    Flag("-f[no-]signed-zeros", "Tell -0 from 0 (on)",
        Toggle(|o, on| o.code.fast_math.set(FastMath::NO_SIGNED_ZEROS, !on))),
    Flag("-f[no-]rounding-math", "Follow the rounding mode that the program sets",
        Toggle(float::rounding_math)),
    Flag("-f[no-]trapping-math", "Raise just the floating-point exceptions that the program does",
        Toggle(float::trapping_math)),
    Flag("-ffp-exception-behavior=<mode>", "ignore; maytrap, to raise no others; or strict (ignore)",
        Text(|o, mode| choose(mode, &[
            ("ignore", Exceptions::Ignore), ("maytrap", Exceptions::MayTrap), ("strict", Exceptions::Strict),
        ]).map(|mode| o.dialect.environment.exceptions = mode))),
    Flag("-ffp-model=<model>", "Set the flags above: strict, precise, fast or aggressive (precise)",
        Text(|o, model| choose(model, &[
            ("strict", Model::Strict), ("precise", Model::Precise),
            ("fast", Model::Fast), ("aggressive", Model::Aggressive),
        ]).map(|model| float::model(o, model)))),
    Flag("-f[no-]math-errno", "Let math functions set errno (on)",
        Toggle(|o, on| o.code.ignores_errno = !on)),
    Flag("-f[no-]strict-aliasing", "Assume that objects of different types are distinct (on)",
        Toggle(|o, on| o.code.lax_aliasing = !on)),
    Flag("-f[no-]wrapv", "Make signed overflow wrap",
        Toggle(|o, on| o.code.signed_overflow_wraps = on)),
    Flag("-f[no-]wrapv-pointer", "Make pointer overflow wrap",
        Toggle(|o, on| o.code.pointer_overflow_wraps = on)),
    Flag("-f[no-]strict-overflow", "Assume that neither overflows (on)",
        Toggle(|o, on| (o.code.signed_overflow_wraps, o.code.pointer_overflow_wraps) = (!on, !on))),
    Flag("-f[no-]delete-null-pointer-checks", "Assume that no object is at address 0 (on)",
        Toggle(|o, on| o.code.null_is_valid = !on)),
    Flag("-f[no-]inline, -f[no-]inline-functions", "Inline functions (on from -O1)",
        Toggle(|o, on| o.code.no_inline = !on)),
    Flag("-f[no-]vectorize, -f[no-]tree-vectorize", "Vectorize loops (on from -O2)",
        Toggle(|o, on| o.vectorizes_loops = Some(on))),
    Flag("-f[no-]slp-vectorize, -f[no-]tree-slp-vectorize", "Vectorize other code (on from -O2)",
        Toggle(|o, on| o.vectorizes_straight_lines = Some(on))),
    Flag("-f[no-]unroll-loops", "Unroll loops (on from -O2)",
        Toggle(|o, on| o.unrolls_loops = Some(on))),
    Flag("-mllvm <option>", "Pass an option to LLVM",
        Path(|o, word| o.llvm_options.push(word.display().to_string().trim_start_matches('=').into()))),
];

#[rustfmt::skip]
const MATRICES: &[Flag] = &[
    Flag("-fmatrix-memory-layout=<order>", "column-major (the default) or row-major",
        Text(|o, order| choose(order, &[
            ("column-major", MatrixLayout::ColumnMajor), ("row-major", MatrixLayout::RowMajor),
        ]).map(|layout| o.dialect.matrix_layout = layout))),
    Flag("-f[no-]lower-matrix", "Lower the llvm.matrix.* calls (on)",
        Toggle(|o, on| o.keeps_matrices = !on)),
    Flag("-f[no-]matrix-fusion", "Fuse a product with its loads, sums and store (on)",
        Toggle(|o, on| o.matrix.fuse = on)),
    Flag("-fmatrix-tile=<rows>x<columns>", "Override the cost model's tile", Text(read::tile)),
    Flag("-fmatrix-loops=<when>", "Loop over tiles, or unroll: auto, always or never",
        Text(|o, when| choose(when, &[
            ("auto", Loops::Auto), ("always", Loops::Always), ("never", Loops::Never),
        ]).map(|loops| o.matrix.loops = loops))),
    Flag("-Rpass=<regex>", "Report what lower-matrix-intrinsics did",
        Text(|o, text| read::pattern(text).map(|regex| o.remarks.passed = Some(regex)))),
    Flag("-Rpass-missed=<regex>", "Report why it did not fuse a product",
        Text(|o, text| read::pattern(text).map(|regex| o.remarks.missed = Some(regex)))),
    Flag("-f[no-]save-optimization-record, -fsave-optimization-record=yaml",
        "Write the remarks to a .opt.yaml file", Toggle(|o, on| o.remarks.saves_record = on)),
    Flag("-foptimization-record-file=<file>", "Write them to this file", Path(|o, path| {
        (o.remarks.saves_record, o.remarks.record_path) = (true, Some(path.into()));
    })),
];

#[rustfmt::skip]
const CODE: &[Flag] = &[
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
    Flag("-f[no-]ident", "Record mcc's version in the object (on)",
        Toggle(|o, on| o.code.omits_producer = !on)),
];

#[rustfmt::skip]
const PROTECTION: &[Flag] = &[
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
const DEBUG: &[Flag] = &[
    Flag("-g, -g2, -g3, -ggdb, -ggdb2, -ggdb3, -gdwarf", "Describe lines, variables and types",
        Set(|o| o.code.debug.level = DebugLevel::Full)),
    Flag("-g1, -ggdb1, -gline-tables-only", "Describe lines only",
        Set(|o| o.code.debug.level = DebugLevel::LineTables)),
    Flag("-g0, -ggdb0", "Describe nothing", Set(|o| o.code.debug.level = DebugLevel::None)),
    Flag("-gdwarf-<version>", "-g, in DWARF 2 to 5 (5)", Text(read::dwarf_version)),
    Flag("--gdb-printer", "Print the script that makes gdb show matrices as rows and columns",
        Set(|o| o.query = Some(Query::GdbPrinter))),
    Flag("-fdebug-prefix-map=<old=new>", "Replace the start of paths",
        Text(|o, text| read::renaming(text).map(|pair| o.code.debug.prefix_map.push(pair)))),
    Flag("-ffile-prefix-map=<old=new>", "The same, and in __FILE__ too", Text(read::file_prefix)),
    Flag("-fdebug-compilation-dir=<folder>", "Record this as the working folder",
        Path(|o, path| o.code.debug.directory = path.into())),
];

#[rustfmt::skip]
const MESSAGES: &[Flag] = &[
    Flag("-W<name>", "-Wall, -Wextra, -Wno-<name>, -Werror, -Werror=<name>, ...",
        Path(read::warning)),
    Flag("-Wframe-larger-than=<bytes>", "Warn of a function with a larger stack frame",
        Text(read::frame_limit)),
    Flag("-pedantic, --pedantic", "Warn of what the chosen standard lacks",
        Set(|o| read::warning(o, "pedantic".as_ref()))),
    Flag("-pedantic-errors, --pedantic-errors", "Make it an error",
        Set(|o| o.policy.refuses_extensions = true)),
    Flag("-w", "Show no warnings", Set(|o| o.policy.is_silent = true)),
    Flag("-Qunused-arguments", "Do not warn of inputs that go unused",
        Set(|o| read::warning(o, "no-unused-command-line-argument".as_ref()))),
    Flag("-ferror-limit=<count>, -fmax-errors=<count>", "Stop after so many errors; 0 for never (20)",
        Text(|o, count| read::count(count).map(|count| o.error_limit = count))),
    Flag("-f[no-]color-diagnostics, -f[no-]diagnostics-color", "Use colour (on a terminal)",
        Toggle(|o, on| o.colour = Some(on))),
    Flag("-fdiagnostics-color=<when>", "auto, always or never",
        Text(|o, when| choose(when, &[("auto", None), ("always", Some(true)), ("never", Some(false))])
            .map(|colour| o.colour = colour))),
    Flag("-ftime-report", "Show the time that each stage takes", Set(|o| o.reports_time = true)),
    Flag("-v", "Show the header folders and the linker's command", Set(|o| o.is_verbose = true)),
];

#[rustfmt::skip]
const LINKING: &[Flag] = &[
    Flag("-l <library>", "Link a library", Link),
    Flag("-L <folder>", "Search a folder for libraries", Link),
    Flag("-shared", "Make a shared library", Link),
    Flag("-static", "Link no shared libraries", Link),
    Flag("-Wl,<arguments>, -Xlinker <argument>", "Pass arguments to the linker", Link),
    Flag("-pie, -no-pie, -static-pie, -r, -s, -rdynamic, -nostdlib, -nostartfiles, -nodefaultlibs, \
          -static-libgcc, -shared-libgcc, -static-libasan, -static-libubsan, \
          -fuse-ld=<linker>, -B <folder>, -T <script>, -u <symbol>, -undefined <treatment>, \
          -z <keyword>",
        "As in GCC, which gets them", Link),
    Flag("--oslib=<name>, --crt0=<name>", "Choose picolibc's system calls and start-up code", Link),
    Flag("-dynamiclib, -framework <name>", "As in Apple's compiler", Link),
];

#[rustfmt::skip]
const ABOUT: &[Flag] = &[
    Flag("--help, -help, -h", "Show this", Set(|o| o.query = Some(Query::Help))),
    Flag("--version", "Show the version", Set(|o| o.query = Some(Query::Version))),
    Flag("-dumpversion", "Show the version of clang that mcc stands in for",
        Set(|o| o.query = Some(Query::VersionNumber))),
    Flag("--print-targets, -print-targets", "List the targets", Set(|o| o.query = Some(Query::Targets))),
    Flag("-dumpmachine, -print-target-triple", "Show the target's triple",
        Set(|o| o.query = Some(Query::Triple))),
    Flag("-print-<question>, --print-<question>", "Ask GCC, as in -print-file-name=libc.a",
        Path(|o, question| o.query = Some(Query::Toolchain(question.into())))),
];

#[rustfmt::skip]
const DEFAULTS: &[Flag] = &[
    Flag("-fenable-matrix, -fhosted, -fno-semantic-interposition, -fno-strict-enums, -fno-stack-check, -fintegrated-as, \
          -fexcess-precision=standard, -fexcess-precision=fast, -fdollars-in-identifiers, \
          -finput-charset=UTF-8, -fexec-charset=UTF-8, \
          -mlittle-endian, -mcmodel=small, -mfp16-format=ieee, \
          -mfpmath=sse, -no-canonical-prefixes, -fno-rtti",
        "These name a default", Ignore),
];

#[rustfmt::skip]
const HINTS: &[Flag] = &[
    Flag("-f[no-]fat-lto-objects, -f[no-]merge-all-constants, \
          -f[no-]verbose-asm, -f[no-]addrsig, -f[no-]standalone-debug, \
          -g[no-]column-info, -g[no-]record-gcc-switches, -pipe",
        "Choices about size, speed and notes for tools", Ignore),
    Flag("-f[no-]align-functions, -f[no-]align-loops, -f[no-]align-jumps, -falign-jumps=<bytes>, \
          -f[no-]align-labels, -falign-labels=<bytes>, -mtls-dialect=<dialect>, -f[no-]use-linker-plugin, \
          -g[no-]record-command-line, -f[no-]record-gcc-switches, -ggnu-pubnames, \
          -fsanitize-address-use-after-scope",
        "More of those", Ignore),
    Flag("-emit-pch, -f[no-]pch-timestamp, -f[no-]pch-instantiate-templates, -fpch-preprocess",
        "Choices about precompiled headers, which mcc reads again", Ignore),
    Flag("-fmessage-length=<width>, -f[no-]diagnostics-show-option, \
          -f[no-]caret-diagnostics, -f[no-]show-column, -fmacro-backtrace-limit=<count>, \
          -Rpass-analysis=<regex>",
        "Other compilers' choices about their messages", Ignore),
];

#[rustfmt::skip]
const REFUSED: &[Flag] = &[
    Flag("-fprofile-<use>, -pg, -fopenmp, \
          -fno-asm",
        "What mcc cannot do", Refuse),
    Flag("-unwindlib=<name>, -isystem-after <folder>, -I-, -object-file-name=<name>",
        "Flags that a shorter one would otherwise take for its value", Refuse),
];
