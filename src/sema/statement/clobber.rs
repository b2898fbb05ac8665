//! The names that an `asm` statement may say it destroys.

use crate::target::Arch;

/// A target's registers: those with a name, and the prefixes of the numbered ones, with how many.
fn registers(arch: Arch) -> (&'static str, &'static [(&'static str, u32)]) {
    match arch {
        Arch::Aarch64 => (
            "sp wsp fp lr ffr fpcr fpsr fpmr za zt0 nzcv",
            &[("x w r", 32), ("b h s d q v z", 32), ("p pn", 16)],
        ),
        Arch::Arm => {
            ("sb sl fp ip sp lr pc fpscr vfpcc", &[("r q", 16), ("s d", 32), ("a", 5), ("v", 9)])
        }
        Arch::X86_64 => (
            "ax bx cx dx si di bp sp eax ebx ecx edx esi edi ebp esp rax rbx rcx rdx rsi rdi rbp rsp \
             al bl cl dl ah bh ch dh sil dil bpl spl st flags dirflag fpsr fpcr argp frame redzone",
            &[("r xmm ymm zmm", 32), ("mm k st( tmm", 8)],
        ),
    }
}

pub fn is_known(clobber: &str, arch: Arch) -> bool {
    let name = clobber.trim_start_matches(['%', '#']);
    let (named, numbered) = registers(arch);
    // As in `r8d` and `st(1)`.
    let suffixes: &[char] = if arch == Arch::X86_64 { &['b', 'w', 'd', ')'] } else { &[] };
    let is_numbered = |&(prefixes, count): &(&str, u32)| {
        prefixes.split(' ').filter_map(|prefix| name.strip_prefix(prefix)).any(|number| {
            number.trim_end_matches(suffixes).parse().is_ok_and(|number: u32| number < count)
        })
    };
    matches!(name, "memory" | "cc" | "unwind")
        || named.split(' ').any(|known| known == name)
        || numbered.iter().any(is_numbered)
}
