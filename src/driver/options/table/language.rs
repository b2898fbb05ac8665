//! The flags that say how a source is read.

use std::os::unix::ffi::OsStrExt;

use crate::{
    driver::depfile::quote,
    driver::options::{
        flag::{Effect::*, Flag},
        values::{self as read, choose},
    },
    preprocess::{Definitions, MacroFlag},
};

#[rustfmt::skip]
pub const LANGUAGE: &[Flag] = &[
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
pub const PREPROCESSOR: &[Flag] = &[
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
pub const DEPFILES: &[Flag] = &[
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
