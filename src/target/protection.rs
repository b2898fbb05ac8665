//! How each machine protects its control flow and its stack.

use super::{Arch, Feature::*, Target};

bitflags::bitflags! {
    /// What `-fcf-protection` and `-mbranch-protection` ask for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ControlFlow: u8 {
        /// x86's `endbr64`.
        const TRACKED_BRANCHES = 1;
        const SHADOW_STACK = 1 << 1;
        /// Arm's `bti`.
        const BRANCH_TARGETS = 1 << 2;
        const GUARDED_STACK = 1 << 3;
        const SIGNED_RETURNS = 1 << 4;
        /// This and the next two change how returns are signed.
        const IN_LEAVES = 1 << 5;
        const B_KEY = 1 << 6;
        const WITH_PC = 1 << 7;

        const CET = Self::TRACKED_BRANCHES.bits() | Self::SHADOW_STACK.bits();
        const STANDARD =
            Self::BRANCH_TARGETS.bits() | Self::GUARDED_STACK.bits() | Self::SIGNED_RETURNS.bits();
    }
}

impl ControlFlow {
    /// Reads the value of `-mbranch-protection`, such as `pac-ret+leaf+bti`.
    pub fn of_arm(kinds: &str) -> Option<Self> {
        match kinds {
            "none" => return Some(Self::empty()),
            "standard" => return Some(Self::STANDARD),
            _ => {}
        }
        let (mut all, mut follows_signing) = (Self::empty(), false);
        for kind in kinds.split('+') {
            all |= match kind {
                "bti" => Self::BRANCH_TARGETS,
                "gcs" => Self::GUARDED_STACK,
                "pac-ret" => Self::SIGNED_RETURNS,
                "leaf" if follows_signing => Self::IN_LEAVES,
                "b-key" if follows_signing => Self::B_KEY,
                "pc" if follows_signing => Self::WITH_PC,
                _ => return None,
            };
            follows_signing = !matches!(kind, "bti" | "gcs");
        }
        Some(all)
    }

    /// The macros by which assembly files know to add their landing pads and notes.
    pub(super) fn macros(self) -> impl Iterator<Item = (&'static str, u8)> {
        let bits = |parts: &[Self]| {
            (0..).zip(parts).map(|(bit, &part)| u8::from(self.contains(part)) << bit).sum::<u8>()
        };
        let key = match (self.contains(Self::SIGNED_RETURNS), self.contains(Self::B_KEY)) {
            (false, _) => 0,
            (true, is_b) => 1 << u8::from(is_b),
        };
        let macros = [
            ("__CET__", bits(&[Self::TRACKED_BRANCHES, Self::SHADOW_STACK])),
            ("__ARM_FEATURE_BTI_DEFAULT", bits(&[Self::BRANCH_TARGETS])),
            ("__ARM_FEATURE_GCS_DEFAULT", bits(&[Self::GUARDED_STACK])),
            ("__ARM_FEATURE_PAC_DEFAULT", key | bits(&[Self::IN_LEAVES, Self::WITH_PC]) << 2),
        ];
        macros.into_iter().filter(|&(_, value)| value != 0)
    }
}

/// Code that touches the stack below its pointer, for the machines where LLVM has none.
///
/// No two touches are more than [`Self::STEP`] apart, and a frame up to that size has none. So even
/// a small frame that follows a large one stays within one page of a touch.
#[derive(Clone, Copy, Debug)]
pub struct StackProbe {
    /// Copies the stack pointer to a register that is free on entry to a function.
    pub start: [u8; 4],
    /// Lowers that register by a step, and stores to where it points.
    pub step: [u8; 8],
    /// Inline assembly for a size that is not constant, and its constraints.
    pub any_size: (&'static str, &'static str),
}

impl StackProbe {
    pub const STEP: u64 = 2048;
}

const AARCH32_LOOP: (&str, &str) = (
    "ldr $0, [sp]; mov $0, sp; 1: sub $0, $0, #2048; subs $1, $1, #2048; it hs; strhs $0, [$0]; bhi 1b",
    "=&r,=r,1,~{cc},~{memory}",
);

/// `mov ip, sp`, and then `sub ip, ip, #2048; str r0, [ip]`.
const A32_PROBE: StackProbe = StackProbe {
    start: [0x0d, 0xc0, 0xa0, 0xe1],
    step: [0x02, 0xcb, 0x4c, 0xe2, 0x00, 0x00, 0x8c, 0xe5],
    any_size: AARCH32_LOOP,
};

/// The same in Thumb-2, with the short `mov` twice.
const T32_PROBE: StackProbe = StackProbe {
    start: [0xec, 0x46, 0xec, 0x46],
    step: [0xac, 0xf5, 0x00, 0x6c, 0xcc, 0xf8, 0x00, 0x00],
    any_size: AARCH32_LOOP,
};

impl Target {
    /// What the machine can do of `wanted`. `standard` means as much as it has.
    pub fn control_flow(self, wanted: ControlFlow) -> Result<ControlFlow, String> {
        use ControlFlow as Flow;
        let available = match self.arch {
            Arch::X86_64 => Flow::CET,
            Arch::Aarch64 => Flow::CET.complement(),
            // Before Armv8.1-M the instructions do nothing.
            Arch::Arm if self.has(V7m) || self.has(V8mMain) => {
                Flow::BRANCH_TARGETS | Flow::SIGNED_RETURNS | Flow::IN_LEAVES
            }
            Arch::Arm => Flow::empty(),
        };
        let lacking = wanted - available;
        if lacking.intersects(Flow::CET) {
            Err("-fcf-protection is only for x86-64".into())
        } else if lacking.is_empty() || wanted == Flow::STANDARD && lacking == Flow::GUARDED_STACK {
            Ok(wanted - lacking)
        } else {
            Err("-mbranch-protection is for AArch64; Armv7-M and later have bti, pac-ret and leaf"
                .into())
        }
    }

    /// Whether LLVM can clear the registers that a function has used.
    pub fn can_zero_registers(self) -> bool {
        self.arch != Arch::Arm
    }

    /// How to probe the stack where [`Self::can_probe_stack`] says that LLVM cannot.
    pub fn stack_probe(self) -> Option<StackProbe> {
        match self.arch {
            Arch::Arm if !self.has(ThumbMode) => Some(A32_PROBE),
            Arch::Arm if self.has(V7) && !self.has(Mclass) => Some(T32_PROBE),
            _ => None,
        }
    }
}
