//! Which bytes each of LLVM's SIMD intrinsics reads or writes.
//!
//! AddressSanitizer knows `llvm.masked.*`, but nothing of the intrinsics of one architecture. A row
//! here says only what a call's types do not: the pointer, the predicate and the data are found by
//! their types, as `address.rs` explains.

use Direction::*;
use Scale::*;
use Shape::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Read,
    Write,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// All the bytes of the data.
    Whole,
    /// One element of each of its vectors.
    OneEach,
    /// For each active lane in turn, one element of each vector.
    Lanes,
    /// The same, within so many bytes.
    LanesWithin(u64),
    /// The same, for a slice of a tile. Its elements are as wide as the predicate's lanes.
    TileSlice,
    /// The same, with elements of so many bytes and a mask that is an integer.
    Narrowed(u64),
    /// The same, with the lanes' sign bits in this argument for a mask.
    SignedLanes(usize),
    /// An element for each active lane, at the offset in that lane of an argument.
    Scattered(Offsets),
}

#[derive(Clone, Copy)]
pub struct Offsets {
    pub argument: usize,
    pub are_signed: bool,
    pub scale: Scale,
    /// The argument that gives an element's bits in memory, if the data's type does not.
    pub element_bits: Option<usize>,
    /// The argument whose sign bits are the mask.
    pub signs: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum Scale {
    Bytes,
    Elements,
    Factor(usize),
    Shift(usize),
}

#[derive(Clone, Copy)]
pub struct Access {
    pub direction: Direction,
    pub shape: Shape,
    /// Only the first active lane has to be there.
    pub is_speculative: bool,
}

const fn at(argument: usize, are_signed: bool, scale: Scale) -> Offsets {
    Offsets { argument, are_signed, scale, element_bits: None, signs: None }
}

const SIGNED: bool = true;
const UNSIGNED: bool = false;

/// Patterns for names without `llvm.` and without the types. The first that matches holds.
#[rustfmt::skip]
const ACCESSES: &[(&str, Direction, Shape)] = &[
    ("aarch64.neon.ld[234] aarch64.neon.ld1x[234] arm.neon.vld[1234] arm.neon.vld1x[234]", Read, Whole),
    ("aarch64.neon.st[234] aarch64.neon.st1x[234] arm.neon.vst[1234] arm.neon.vst1x[234]", Write, Whole),
    ("aarch64.neon.ld?lane aarch64.neon.ld?r arm.neon.vld?lane arm.neon.vld?dup", Read, OneEach),
    ("aarch64.neon.st?lane arm.neon.vst?lane", Write, OneEach),

    ("aarch64.sve.ld1 aarch64.sve.ldnt1 aarch64.sve.ldff1 aarch64.sve.ld[234].sret", Read, Lanes),
    ("aarch64.sve.st[1234] aarch64.sve.stnt1", Write, Lanes),
    ("aarch64.sve.ld1rq", Read, LanesWithin(16)),
    ("aarch64.sve.ld1ro", Read, LanesWithin(32)),
    ("aarch64.sve.ld*1.gather.scalar.offset", Read, Scattered(at(1, UNSIGNED, Bytes))),
    ("aarch64.sve.ld*1.gather.uxtw.index", Read, Scattered(at(2, UNSIGNED, Elements))),
    ("aarch64.sve.ld*1.gather.uxtw", Read, Scattered(at(2, UNSIGNED, Bytes))),
    ("aarch64.sve.ld*1.gather*.index", Read, Scattered(at(2, SIGNED, Elements))),
    ("aarch64.sve.ld*1.gather*", Read, Scattered(at(2, SIGNED, Bytes))),
    ("aarch64.sve.st*1.scatter.scalar.offset", Write, Scattered(at(2, UNSIGNED, Bytes))),
    ("aarch64.sve.st*1.scatter.uxtw.index", Write, Scattered(at(3, UNSIGNED, Elements))),
    ("aarch64.sve.st*1.scatter.uxtw", Write, Scattered(at(3, UNSIGNED, Bytes))),
    ("aarch64.sve.st*1.scatter*.index", Write, Scattered(at(3, SIGNED, Elements))),
    ("aarch64.sve.st*1.scatter*", Write, Scattered(at(3, SIGNED, Bytes))),
    ("aarch64.sme.ld1?.horiz aarch64.sme.ld1?.vert", Read, TileSlice),
    ("aarch64.sme.st1?.horiz aarch64.sme.st1?.vert", Write, TileSlice),

    ("arm.mve.vld[24]q", Read, Whole),
    ("arm.mve.vst[24]q", Write, Whole),
    ("arm.mve.vldr.gather.base*", Read, Scattered(at(0, UNSIGNED, Bytes))),
    ("arm.mve.vstr.scatter.base*", Write, Scattered(at(0, UNSIGNED, Bytes))),
    ("arm.mve.vldr.gather.offset*", Read, Scattered(Offsets { element_bits: Some(2), ..at(1, UNSIGNED, Shift(3)) })),
    ("arm.mve.vstr.scatter.offset*", Write, Scattered(Offsets { element_bits: Some(3), ..at(1, UNSIGNED, Shift(4)) })),

    ("x86.sse3.ldu.dq x86.avx.ldu.dq.256", Read, Whole),
    ("x86.avx*.maskload.*", Read, SignedLanes(1)),
    ("x86.avx*.maskstore.* x86.sse2.maskmov.dqu", Write, SignedLanes(1)),
    ("x86.avx2.gather.*", Read, Scattered(Offsets { signs: Some(3), ..at(2, SIGNED, Factor(4)) })),
    ("x86.avx512.mask.gather*", Read, Scattered(at(2, SIGNED, Factor(4)))),
    ("x86.avx512.mask.scatter*", Write, Scattered(at(2, SIGNED, Factor(4)))),
    ("x86.avx512.mask.pmov*.?b.mem.*", Write, Narrowed(1)),
    ("x86.avx512.mask.pmov*.?w.mem.*", Write, Narrowed(2)),
    ("x86.avx512.mask.pmov*.?d.mem.*", Write, Narrowed(4)),
];

/// What the intrinsic of this name does to memory, if it is listed.
pub fn access_of(intrinsic: &str) -> Option<Access> {
    let name = intrinsic.strip_prefix("llvm.")?;
    let fits = |pattern| glob::Pattern::new(pattern).is_ok_and(|it| it.matches(name));
    let &(_, direction, shape) =
        ACCESSES.iter().find(|(patterns, ..)| patterns.split(' ').any(fits))?;
    Some(Access { direction, shape, is_speculative: name.contains(".ldff1") })
}
