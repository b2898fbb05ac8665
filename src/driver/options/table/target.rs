//! The flags that choose the machine.

use crate::driver::options::{
    flag::{Effect::*, Flag},
    values as read,
};

#[rustfmt::skip]
pub const TARGET: &[Flag] = &[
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
