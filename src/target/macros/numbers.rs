//! The macros from which `<stdint.h>`, `<limits.h>` and `<float.h>` are built.

use super::Macros;
use crate::{
    dialect::Dialect,
    target::{Abi, FloatFormat, Target},
};

pub fn define(macros: &mut Macros, target: Target, dialect: &Dialect) {
    let abi = target.abi();
    sizes(macros, abi);
    integers(macros, target);
    macros.flag(!dialect.char_is_signed.unwrap_or(abi.char_is_signed), "__CHAR_UNSIGNED__");
    macros.define("__FLT_RADIX__", 2);
    macros.define("__FLT_EVAL_METHOD__", 0);
    macros.define("__DECIMAL_DIG__", "__LDBL_DECIMAL_DIG__");
    float(macros, "FLT16", "F16", FloatFormat::Half);
    float(macros, "FLT", "F", FloatFormat::Single);
    float(macros, "DBL", "", FloatFormat::Double);
    float(macros, "LDBL", "L", abi.long_double);
}

fn sizes(macros: &mut Macros, abi: &Abi) {
    let pointer = abi.pointer_bytes;
    let sizes = [
        ("SHORT", 2),
        ("INT WCHAR_T WINT_T FLOAT", 4),
        ("LONG POINTER SIZE_T PTRDIFF_T", pointer),
        ("LONG_LONG DOUBLE", 8),
        ("LONG_DOUBLE", abi.long_double.bytes()),
    ];
    for (names, bytes) in sizes {
        names.split(' ').for_each(|name| macros.define(format_args!("__SIZEOF_{name}__"), bytes));
    }
    macros.define("__CHAR_BIT__", 8);
    macros.define("__BOOL_WIDTH__", 1);
    macros.define("__BITINT_MAXWIDTH__", abi.widest_bit_int);
    macros.define("__POINTER_WIDTH__", pointer * 8);
    macros.define("__BIGGEST_ALIGNMENT__", abi.biggest_alignment);
    macros.flag(pointer == 4, "_ILP32 __ILP32__");
    macros.flag(pointer == 8, "_LP64 __LP64__");
    if abi.has_int128() {
        macros.define("__SIZEOF_INT128__", 16);
    }
}

/// A signed integer type and its unsigned partner.
#[derive(Clone, Copy)]
struct Rank {
    signed: &'static str,
    unsigned: &'static str,
    bits: u64,
    literal_suffix: &'static str,
    format_length: &'static str,
}

const fn rank(names: [&'static str; 2], bits: u64, suffixes: [&'static str; 2]) -> Rank {
    let ([signed, unsigned], [literal_suffix, format_length]) = (names, suffixes);
    Rank { signed, unsigned, bits, literal_suffix, format_length }
}

/// Which macros to define for one integer type.
#[derive(Clone, Copy)]
enum Fact {
    Type,
    Max,
    Width,
    Formats,
    Literal,
}

fn integers(macros: &mut Macros, target: Target) {
    use Fact::*;
    let (abi, wint_is_signed) = (target.abi(), target.system().wint_is_signed);
    let char = rank(["signed char", "unsigned char"], 8, ["", "hh"]);
    let short = rank(["short", "unsigned short"], 16, ["", "h"]);
    let int = rank(["int", "unsigned int"], 32, ["", ""]);
    let long = rank(["long int", "long unsigned int"], abi.pointer_bytes * 8, ["L", "l"]);
    let long_long = rank(["long long int", "long long unsigned int"], 64, ["LL", "ll"]);
    let (word, widest) = if abi.pointer_bytes == 4 { (int, long_long) } else { (long, long) };

    for rank in [char, short, int, if abi.int64_is_long { long } else { long_long }] {
        let bits = rank.bits;
        integer(macros, &format!("INT{bits}"), rank, true, &[Type, Max, Formats, Literal]);
        integer(macros, &format!("UINT{bits}"), rank, false, &[Type, Max, Formats, Literal]);
        for kind in ["LEAST", "FAST"] {
            integer(macros, &format!("INT_{kind}{bits}"), rank, true, &[Type, Max, Formats, Width]);
            integer(macros, &format!("UINT_{kind}{bits}"), rank, false, &[Type, Max, Formats]);
        }
    }
    let named: [(&str, Rank, bool, &[Fact]); 17] = [
        ("SCHAR", char, true, &[Max]),
        ("SHRT", short, true, &[Max, Width]),
        ("INT", int, true, &[Max, Width]),
        ("LONG", long, true, &[Max, Width]),
        ("LONG_LONG", long_long, true, &[Max]),
        ("LLONG", long_long, true, &[Width]),
        ("INTMAX", widest, true, &[Type, Max, Width, Formats, Literal]),
        ("UINTMAX", widest, false, &[Type, Max, Width, Formats, Literal]),
        ("INTPTR", word, true, &[Type, Max, Width, Formats]),
        ("UINTPTR", word, false, &[Type, Max, Width, Formats]),
        ("PTRDIFF", word, true, &[Type, Max, Width, Formats]),
        ("SIZE", word, false, &[Type, Max, Width, Formats]),
        ("WCHAR", int, abi.char_is_signed, &[Type, Max, Width]),
        ("WINT", int, wint_is_signed, &[Type, Max, Width]),
        ("SIG_ATOMIC", int, true, &[Max, Width]),
        ("CHAR16", short, false, &[Type]),
        ("CHAR32", int, false, &[Type]),
    ];
    for (name, rank, is_signed, facts) in named {
        integer(macros, name, rank, is_signed, facts);
    }
    macros.flag(!wint_is_signed, "__WINT_UNSIGNED__");
    macros.flag(!abi.char_is_signed, "__WCHAR_UNSIGNED__");
}

fn integer(macros: &mut Macros, name: &str, rank: Rank, is_signed: bool, facts: &[Fact]) {
    let (spelling, conversions) =
        if is_signed { (rank.signed, "di") } else { (rank.unsigned, "ouxX") };
    // Narrow unsigned types promote to `int`, so their constants have no `U`.
    let sign = if is_signed || rank.bits < 32 { "" } else { "U" };
    let suffix = format_args!("{sign}{}", rank.literal_suffix);
    for fact in facts {
        match fact {
            Fact::Type => macros.define(format_args!("__{name}_TYPE__"), spelling),
            Fact::Width => macros.define(format_args!("__{name}_WIDTH__"), rank.bits),
            Fact::Max => {
                let max = u64::MAX >> (64 - rank.bits + u64::from(is_signed));
                macros.define(format_args!("__{name}_MAX__"), format_args!("{max}{suffix}"));
            }
            Fact::Formats => {
                for conversion in conversions.chars() {
                    let format = format_args!("\"{}{conversion}\"", rank.format_length);
                    macros.define(format_args!("__{name}_FMT{conversion}__"), format);
                }
            }
            Fact::Literal => {
                let paste =
                    if sign.is_empty() && rank.literal_suffix.is_empty() { "" } else { "##" };
                macros.define(format_args!("__{name}_C_SUFFIX__"), suffix);
                macros.define(format_args!("__{name}_C(c)"), format_args!("c{paste}{suffix}"));
            }
        }
    }
}

const COUNTS: [&str; 7] =
    ["MANT_DIG", "DIG", "DECIMAL_DIG", "MIN_EXP", "MAX_EXP", "MIN_10_EXP", "MAX_10_EXP"];
const VALUES: [&str; 4] = ["DENORM_MIN", "MIN", "EPSILON", "MAX"];

/// A format's [`COUNTS`] and [`VALUES`].
fn limits(format: FloatFormat) -> ([i32; 7], [&'static str; 4]) {
    match format {
        FloatFormat::Half | FloatFormat::BFloat => (
            [11, 3, 5, -13, 16, -4, 4],
            ["5.9604644775390625e-8", "6.103515625e-5", "9.765625e-4", "6.5504e+4"],
        ),
        FloatFormat::Single => (
            [24, 6, 9, -125, 128, -37, 38],
            ["1.40129846e-45", "1.17549435e-38", "1.19209290e-7", "3.40282347e+38"],
        ),
        FloatFormat::Double => (
            [53, 15, 17, -1021, 1024, -307, 308],
            [
                "4.9406564584124654e-324",
                "2.2250738585072014e-308",
                "2.2204460492503131e-16",
                "1.7976931348623157e+308",
            ],
        ),
        FloatFormat::X87 => (
            [64, 18, 21, -16381, 16384, -4931, 4932],
            [
                "3.64519953188247460253e-4951",
                "3.36210314311209350626e-4932",
                "1.08420217248550443401e-19",
                "1.18973149535723176502e+4932",
            ],
        ),
        FloatFormat::Quad => (
            [113, 33, 36, -16381, 16384, -4931, 4932],
            [
                "6.47517511943802511092443895822764655e-4966",
                "3.36210314311209350626267781732175260e-4932",
                "1.92592994438723585305597794258492732e-34",
                "1.18973149535723176508575932662800702e+4932",
            ],
        ),
    }
}

fn float(macros: &mut Macros, prefix: &str, suffix: &str, format: FloatFormat) {
    let (counts, values) = limits(format);
    for (name, count) in COUNTS.into_iter().zip(counts) {
        let (open, close) = if count < 0 { ("(", ")") } else { ("", "") };
        macros.define(format_args!("__{prefix}_{name}__"), format_args!("{open}{count}{close}"));
    }
    let [.., max] = values;
    for (name, value) in VALUES.into_iter().zip(values).chain([("NORM_MAX", max)]) {
        macros.define(format_args!("__{prefix}_{name}__"), format_args!("{value}{suffix}"));
    }
    for kind in ["DENORM", "INFINITY", "QUIET_NAN"] {
        macros.define(format_args!("__{prefix}_HAS_{kind}__"), 1);
    }
}
