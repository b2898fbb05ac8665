//! The flags that build systems pass, and those for the linker.

use crate::driver::options::{
    TemporaryPlace, assembler,
    flag::{Effect::*, Flag},
    values::choose,
};

#[rustfmt::skip]
pub const BUILDS: &[Flag] = &[
    Flag("-include-pch <file>", "Include what a precompiled header stands for",
        Path(|o, path| o.precompiled_headers.push(path.into()))),
    Flag("-Wa,<options>, -Xassembler <options>", "Pass options to the assembler", Text(assembler::read)),
    Flag("-gz", "Compress debug information", Set(|o| o.debug_compression = Some("zlib"))),
    Flag("-gz=<format>", "The same: zlib, zstd or none",
        Text(|o, format| choose(format, &[("zlib", Some("zlib")), ("zstd", Some("zstd")), ("none", None)])
            .map(|format| o.debug_compression = format))),
    Flag("-g[no-]split-dwarf", "With -g, keep most debug information in a .dwo file",
        Toggle(|o, on| o.splits_debug_information = on)),
    Flag("-save-temps, --save-temps, -save-temps=cwd", "Also write the .i, .bc, .s and .o files",
        Set(|o| o.saves_temporaries = Some(TemporaryPlace::WorkingFolder))),
    Flag("-save-temps=obj", "The same, beside the output",
        Set(|o| o.saves_temporaries = Some(TemporaryPlace::BesideOutput))),
    Flag("-H", "Show the headers as they nest", Set(|o| o.lists_headers = true)),
    Flag("-MJ <file>", "Write an entry for compile_commands.json",
        Path(|o, path| o.database_entry = Some(path.into()))),
    Flag("--gcc-toolchain <folder>", "Link with the GCC that is installed there",
        Path(|o, path| o.gcc_toolchain = Some(path.into()))),
];

#[rustfmt::skip]
pub const LINKING: &[Flag] = &[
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
