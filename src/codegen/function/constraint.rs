//! GCC's spellings of `asm` constraints and registers, in LLVM's.

use crate::target::Arch;

/// The letters that let an operand be in memory.
const MEMORY: [char; 6] = ['m', 'o', 'V', 'Q', '<', '>'];

/// Translates a constraint, without its `=`, `+` and `&`.
///
/// LLVM takes memory whenever it may, so `wants_register` drops that choice if there is another.
pub fn translate(constraint: &str, arch: Arch, wants_register: bool) -> String {
    let constraint = constraint.trim_start_matches(['=', '+', '&']);
    if constraint.starts_with("@cc") {
        return format!("{{{constraint}}}");
    }
    let letters = constraint.split('#').next().unwrap_or_default().replace('g', "imr");
    let all = codes(&letters, arch);
    let others: Vec<_> = all.iter().filter(|code| !code.starts_with(MEMORY)).cloned().collect();
    let has_register = others.iter().any(|code| !matches!(code.as_str(), "i" | "n"));
    if wants_register && has_register { others.concat() } else { all.concat() }
}

fn codes(letters: &str, arch: Arch) -> Vec<String> {
    let (mut letters, mut codes) = (letters.chars(), Vec::new());
    while let Some(letter) = letters.next() {
        let mut rest = |count| letters.by_ref().take(count).collect::<String>();
        codes.push(match (arch, letter) {
            (_, '=' | '+' | '&' | '%' | '*' | '?' | '!' | ' ') => continue,
            (Arch::X86_64, 'a'..='d') => format!("{{{letter}x}}"),
            (Arch::X86_64, 'S') => "{si}".to_owned(),
            (Arch::X86_64, 'D') => "{di}".to_owned(),
            (Arch::X86_64, 't') => "{st}".to_owned(),
            (Arch::X86_64, 'u') => "{st(1)}".to_owned(),
            (Arch::X86_64, 'Y' | 'W' | 'j') | (Arch::Arm, 'U' | 'T') => {
                format!("^{letter}{}", rest(1))
            }
            (Arch::Aarch64, 'U') => format!("@3U{}", rest(2)),
            (Arch::Aarch64 | Arch::Arm, 'p') => "r".to_owned(),
            _ => letter.to_string(),
        });
    }
    codes
}

/// A register that a clobber or a register variable names, as a constraint.
pub fn register(name: &str, arch: Arch) -> String {
    let name = name.trim_start_matches(['%', '#']);
    let numbered =
        |prefix| name.strip_prefix(prefix).and_then(|digits: &str| digits.parse::<u32>().ok());
    let name = match (arch, name) {
        (Arch::Aarch64, "x29" | "r29") => "fp".to_owned(),
        (Arch::Aarch64, "x30" | "r30") | (Arch::Arm, "r14") => "lr".to_owned(),
        (Arch::Aarch64, _) if let Some(number) = numbered('r') => format!("x{number}"),
        (Arch::Arm, "sb") => "r9".to_owned(),
        (Arch::Arm, "sl") => "r10".to_owned(),
        (Arch::Arm, "fp") => "r11".to_owned(),
        (Arch::Arm, "ip") => "r12".to_owned(),
        (Arch::Arm, "r13") => "sp".to_owned(),
        (Arch::Arm, "r15") => "pc".to_owned(),
        (Arch::Arm, _) if let Some(number @ 1..=4) = numbered('a') => format!("r{}", number - 1),
        (Arch::Arm, _) if let Some(number @ 1..=8) = numbered('v') => format!("r{}", number + 3),
        _ => name.to_owned(),
    };
    format!("{{{name}}}")
}

/// What GCC assumes that any `asm` statement destroys.
pub fn implicit_clobbers(arch: Arch) -> &'static [&'static str] {
    if arch == Arch::X86_64 { &["dirflag", "fpsr", "flags"] } else { &[] }
}
