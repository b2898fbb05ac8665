//! The predefined macros: clang's for the same flags, without those of what mcc lacks.

mod machine;
mod numbers;
mod sets;
mod system;

use std::fmt::{Display, Write};

use super::{ControlFlow, InstructionSet, Target};
use crate::dialect::{Dialect, Standard};

/// `-fpic`, `-fPIE` and their relatives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionIndependence {
    /// 1 for the lower-case flags and 2 for the upper-case ones.
    pub level: u32,
    /// The code will be part of an executable, so its own symbols cannot be preempted.
    pub is_executable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StackProtector {
    Basic,
    Strong,
    All,
}

/// The flags, besides the target and the dialect, that macros report.
#[derive(Clone, Copy, Debug, Default)]
pub struct MacroOptions<'a> {
    pub optimize: bool,
    pub optimize_size: bool,
    pub no_inline: bool,
    pub fast_math: bool,
    pub finite_math: bool,
    pub no_math_errno: bool,
    pub freestanding: bool,
    pub pthread: bool,
    pub exceptions: bool,
    pub sanitizes_addresses: bool,
    /// The sets whose intrinsics exist. A macro that announced another would lead code astray.
    pub sets: &'a [InstructionSet],
    /// The sets to announce where they are foreign, in place of the machine's own.
    pub portable_sets: &'a [InstructionSet],
    /// The input is assembly, to be preprocessed.
    pub assembler: bool,
    pub position_independence: Option<PositionIndependence>,
    pub stack_protector: Option<StackProtector>,
    pub control_flow: ControlFlow,
    /// `-undef`
    pub only_standard: bool,
}

/// The text of the `#define` lines that precede every file.
pub fn predefined_macros(target: Target, dialect: &Dialect, options: &MacroOptions) -> String {
    let mut macros = Macros(String::with_capacity(16 << 10));
    macros.0.push_str(FIXED);
    macros.define("__MCC_VERSION__", concat!('"', env!("CARGO_PKG_VERSION"), '"'));
    macros.define("__VERSION__", concat!("\"mcc ", env!("CARGO_PKG_VERSION"), '"'));
    language(&mut macros, dialect, options);
    code_generation(&mut macros, options);
    numbers::define(&mut macros, target, dialect);
    system::define(&mut macros, target, dialect);
    machine::define(&mut macros, target, dialect, options);
    sets::define(&mut macros, target, dialect, options);
    if options.only_standard {
        let is_standard = |line: &&str| line.contains(" __STDC") || line.contains(" __ASSEMBLER__");
        return macros.0.split_inclusive('\n').filter(is_standard).collect();
    }
    macros.0
}

/// mcc claims to be this clang, because glibc and most libraries know only clang and GCC.
pub const CLANG_VERSION: &str = "22.1.0";

const FIXED: &str = r#"#define __MCC__ 1
#define __clang__ 1
#define __clang_major__ 22
#define __clang_minor__ 1
#define __clang_patchlevel__ 0
#define __clang_version__ "22.1.0 (mcc)"
#define __clang_literal_encoding__ "UTF-8"
#define __clang_wide_literal_encoding__ "UTF-32"
#define __llvm__ 1
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 1
#define __STDC__ 1
#define __STDC_EMBED_NOT_FOUND__ 0
#define __STDC_EMBED_FOUND__ 1
#define __STDC_EMBED_EMPTY__ 2
#define __STDC_UTF_16__ 1
#define __STDC_UTF_32__ 1
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __ORDER_PDP_ENDIAN__ 3412
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __LITTLE_ENDIAN__ 1
#define __ATOMIC_RELAXED 0
#define __ATOMIC_CONSUME 1
#define __ATOMIC_ACQUIRE 2
#define __ATOMIC_RELEASE 3
#define __ATOMIC_ACQ_REL 4
#define __ATOMIC_SEQ_CST 5
#define __GCC_ATOMIC_TEST_AND_SET_TRUEVAL 1
#define __GCC_CONSTRUCTIVE_SIZE 64
"#;

struct Macros(String);

impl Macros {
    fn define(&mut self, name: impl Display, value: impl Display) {
        writeln!(self.0, "#define {name} {value}").expect("a string has room");
    }

    /// Defines each of the space-separated `names`, if `condition` holds. As after `-D`, the value
    /// is 1 unless an `=` gives another.
    fn flag(&mut self, condition: bool, names: &str) {
        if condition {
            for word in names.split_whitespace() {
                let (name, value) = word.split_once('=').unwrap_or((word, "1"));
                self.define(name, value);
            }
        }
    }
}

fn language(macros: &mut Macros, dialect: &Dialect, options: &MacroOptions) {
    let version = match dialect.standard {
        Standard::C89 => dialect.is_amended.then_some("199409L"),
        Standard::C99 => Some("199901L"),
        Standard::C11 => Some("201112L"),
        Standard::C17 => Some("201710L"),
        Standard::C23 => Some("202311L"),
    };
    if let Some(version) = version.filter(|_| !options.assembler) {
        macros.define("__STDC_VERSION__", version);
    }
    macros.define("__STDC_HOSTED__", u8::from(!options.freestanding));
    macros.flag(options.assembler, "__ASSEMBLER__");
    macros.flag(!dialect.gnu, "__STRICT_ANSI__");
    macros.flag(dialect.gnu_inline, "__GNUC_GNU_INLINE__");
    macros.flag(!dialect.gnu_inline, "__GNUC_STDC_INLINE__");
    macros.flag(options.sanitizes_addresses, "__SANITIZE_ADDRESS__");
    macros.flag(options.exceptions, "__EXCEPTIONS");
    macros.flag(options.pthread, "_REENTRANT");
}

fn code_generation(macros: &mut Macros, options: &MacroOptions) {
    macros.flag(options.optimize, "__OPTIMIZE__");
    macros.flag(options.optimize_size, "__OPTIMIZE_SIZE__");
    macros.flag(options.no_inline || !options.optimize, "__NO_INLINE__");
    macros.flag(options.fast_math, "__FAST_MATH__");
    macros.flag(options.no_math_errno, "__NO_MATH_ERRNO__");
    macros.define("__FINITE_MATH_ONLY__", u8::from(options.finite_math));
    if let Some(PositionIndependence { level, is_executable }) = options.position_independence {
        let names = ["__PIC__", "__pic__", "__PIE__", "__pie__"];
        names[..if is_executable { 4 } else { 2 }].iter().for_each(|it| macros.define(it, level));
    }
    options.control_flow.macros().for_each(|(name, value)| macros.define(name, value));
    match options.stack_protector {
        None => {}
        Some(StackProtector::Basic) => macros.define("__SSP__", 1),
        Some(StackProtector::Strong) => macros.define("__SSP_STRONG__", 2),
        Some(StackProtector::All) => macros.define("__SSP_ALL__", 3),
    }
}
