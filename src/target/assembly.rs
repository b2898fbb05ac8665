//! What inline assembly may name on each architecture: constraints and registers, in GCC's
//! spellings and in LLVM's.

use super::{Arch, Target};

pub struct Assembly {
    /// The letters of each class, beyond those that all architectures have.
    letters: &'static [(&'static str, Class)],
    /// The letters that start a longer code, with its length and what LLVM puts before it.
    prefixes: &'static [(char, usize, &'static str, Class)],
    /// The codes that LLVM spells otherwise.
    renamed_codes: &'static [(&'static str, &'static str)],
    /// The code for a register that holds floats and vectors.
    pub vector_code: &'static str,
    /// Registers without a number.
    named: &'static str,
    /// The prefixes of the others, with how many each has.
    numbered: &'static [(&'static str, u32)],
    /// What may follow such a number, as in `r8d` and `st(1)`.
    suffixes: &'static [char],
    /// Pairs of a register's name and LLVM's for it.
    aliases: &'static str,
    /// The registers that a bare number stands for, in order.
    by_position: &'static str,
    /// What any `asm` statement is taken to destroy.
    pub implicit_clobbers: &'static [&'static str],
    /// Whether a template may hold `{att|intel}`.
    pub has_dialects: bool,
}

/// Where a code lets an operand be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    General,
    Vector,
    /// Another kind of register, or a condition flag.
    Special,
    /// The place of the output with this number.
    Tied(usize),
    Memory,
    Immediate,
    Any,
}

/// One of the choices that a constraint lists.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub text: &'a str,
    pub class: Class,
}

const COMMON_LETTERS: &[(&str, Class)] = &[
    ("rp", Class::General),
    ("moV<>", Class::Memory),
    ("insEF", Class::Immediate),
    ("X", Class::Any),
];

const AARCH64: Assembly = Assembly {
    letters: &[
        ("wxy", Class::Vector),
        ("zS", Class::Special),
        ("Q", Class::Memory),
        ("IJKLMNYZ", Class::Immediate),
    ],
    prefixes: &[('U', 3, "@3", Class::Special)],
    renamed_codes: &[("p", "r")],
    vector_code: "w",
    named: "sp wsp fp lr ffr fpcr fpsr fpmr za zt0 nzcv",
    numbered: &[("x w r", 32), ("b h s d q v z", 32), ("p pn", 16)],
    suffixes: &[],
    aliases: "x29=fp r29=fp x30=lr r30=lr r0=x0 r1=x1 r2=x2 r3=x3 r4=x4 r5=x5 r6=x6 r7=x7 r8=x8 \
        r9=x9 r10=x10 r11=x11 r12=x12 r13=x13 r14=x14 r15=x15 r16=x16 r17=x17 r18=x18 r19=x19 \
        r20=x20 r21=x21 r22=x22 r23=x23 r24=x24 r25=x25 r26=x26 r27=x27 r28=x28 r31=x31",
    by_position: "x0 x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x16 x17 x18 x19 x20 x21 \
        x22 x23 x24 x25 x26 x27 x28 fp lr sp",
    implicit_clobbers: &[],
    has_dialects: false,
};

const ARM: Assembly = Assembly {
    letters: &[
        ("hl", Class::General),
        ("twx", Class::Vector),
        ("Q", Class::Memory),
        ("IJKLMNOj", Class::Immediate),
    ],
    prefixes: &[('U', 2, "^", Class::Memory), ('T', 2, "^", Class::General)],
    renamed_codes: &[("p", "r")],
    vector_code: "w",
    named: "sb sl fp ip sp lr pc fpscr vfpcc",
    numbered: &[("r q", 16), ("s d", 32), ("a", 5), ("v", 9)],
    suffixes: &[],
    aliases: "sb=r9 sl=r10 fp=r11 ip=r12 r13=sp r14=lr r15=pc a1=r0 a2=r1 a3=r2 a4=r3 v1=r4 v2=r5 \
        v3=r6 v4=r7 v5=r8 v6=r9 v7=r10 v8=r11",
    by_position: "r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 sp lr pc",
    implicit_clobbers: &[],
    has_dialects: false,
};

const X86_64: Assembly = Assembly {
    letters: &[
        ("abcdSDqQRl", Class::General),
        ("xv", Class::Vector),
        ("Aftuyk", Class::Special),
        ("IJKLMNOGCeZ", Class::Immediate),
    ],
    prefixes: &[('Y', 2, "^", Class::Special), ('W', 2, "^", Class::Special)],
    renamed_codes: &[
        ("a", "{ax}"),
        ("b", "{bx}"),
        ("c", "{cx}"),
        ("d", "{dx}"),
        ("S", "{si}"),
        ("D", "{di}"),
        ("t", "{st}"),
        ("u", "{st(1)}"),
    ],
    vector_code: "x",
    named: "ax bx cx dx si di bp sp eax ebx ecx edx esi edi ebp esp rax rbx rcx rdx rsi rdi rbp \
        rsp al bl cl dl ah bh ch dh sil dil bpl spl st flags dirflag fpsr fpcr argp frame redzone",
    numbered: &[("r xmm ymm zmm", 32), ("mm k st( tmm", 8)],
    suffixes: &['b', 'w', 'd', ')'],
    aliases: "",
    by_position: "ax dx cx bx si di bp sp st st(1) st(2) st(3) st(4) st(5) st(6) st(7) argp flags \
        fpcr fpsr dirflag frame xmm0 xmm1 xmm2 xmm3 xmm4 xmm5 xmm6 xmm7 mm0 mm1 mm2 mm3 mm4 mm5 \
        mm6 mm7 r8 r9 r10 r11 r12 r13 r14 r15 xmm8 xmm9 xmm10 xmm11 xmm12 xmm13 xmm14 xmm15",
    implicit_clobbers: &["dirflag", "fpsr", "flags"],
    has_dialects: true,
};

impl Target {
    /// Whether `written`, as LLVM prints it, is the instruction that manuals call `mnemonic`.
    /// x86 may add a `v` and the size of an operand, and Arm a type or a condition after a dot.
    pub fn spells(self, written: &str, mnemonic: &str) -> bool {
        if self.arch != Arch::X86_64 {
            let rest = written.strip_prefix(mnemonic);
            return rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        }
        let [written, mnemonic] = [written, mnemonic].map(|it| it.strip_prefix('v').unwrap_or(it));
        matches!(written.strip_prefix(mnemonic), Some("" | "b" | "w" | "l" | "q"))
    }

    pub fn assembly(self) -> &'static Assembly {
        match self.arch {
            Arch::Aarch64 => &AARCH64,
            Arch::Arm => &ARM,
            Arch::X86_64 => &X86_64,
        }
    }
}

impl Class {
    pub fn is_register(self) -> bool {
        !matches!(self, Self::Memory | Self::Immediate)
    }
}

impl Assembly {
    /// Splits one alternative of a constraint, and leaves out its modifiers.
    pub fn codes<'a>(&self, constraint: &'a str) -> Option<Vec<Code<'a>>> {
        let (mut rest, mut codes) = (constraint.split('#').next()?, Vec::new());
        while let Some(first) = rest.chars().next() {
            let prefix = self.prefixes.iter().find(|(letter, ..)| *letter == first);
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let (length, class) = match (first, prefix) {
                ('=' | '+' | '&' | '%' | '*' | '?' | '!' | ' ', _) => (1, None),
                ('g', _) => {
                    codes.extend(self.codes("imr")?);
                    (1, None)
                }
                ('0'..='9', _) => (digits, Some(Class::Tied(rest[..digits].parse().ok()?))),
                _ if rest.starts_with("@cc") => (rest.len(), Some(Class::Special)),
                (_, Some(&(_, length, _, class))) => (length, Some(class)),
                _ => {
                    let mut known = COMMON_LETTERS.iter().chain(self.letters);
                    (1, Some(known.find(|(letters, _)| letters.contains(first))?.1))
                }
            };
            let (text, after) = rest.split_at_checked(length)?;
            codes.extend(class.map(|class| Code { text, class }));
            rest = after;
        }
        Some(codes)
    }

    pub fn llvm_code(&self, Code { text, .. }: Code) -> String {
        let renamed = self.renamed_codes.iter().find(|(own, _)| *own == text);
        let prefix = self.prefixes.iter().find(|(letter, ..)| text.starts_with(*letter));
        match (renamed, prefix) {
            (Some((_, llvm)), _) => (*llvm).to_owned(),
            (_, Some((_, _, mark, _))) => format!("{mark}{text}"),
            _ if text.starts_with('@') => format!("{{{text}}}"),
            _ => text.to_owned(),
        }
    }

    /// LLVM's name for what a clobber or a register variable names, if that exists.
    pub fn register<'a>(&self, written: &'a str) -> Option<&'a str> {
        let name = written.trim_start_matches(['%', '#']);
        if let Ok(position) = name.parse() {
            return self.by_position.split(' ').nth(position);
        }
        let is_numbered = |&(prefixes, count): &(&str, u32)| {
            let mut numbers = prefixes.split(' ').filter_map(|prefix| name.strip_prefix(prefix));
            numbers
                .any(|it| it.trim_end_matches(self.suffixes).parse().is_ok_and(|n: u32| n < count))
        };
        let is_known = matches!(name, "memory" | "cc" | "unwind")
            || self.named.split(' ').any(|known| known == name)
            || self.numbered.iter().any(is_numbered);
        let mut aliases = self.aliases.split(' ').filter_map(|pair| pair.split_once('='));
        is_known.then(|| aliases.find(|(alias, _)| *alias == name).map_or(name, |(_, llvm)| llvm))
    }
}
