//! Machines, the instruction sets that tables describe, and which runs which.

use super::syntax::{Mark, Name, Tag};

/// An architecture, as tables name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Isa {
    A64,
    A32,
    X86,
}

/// Each architecture's tag, and its part of the names of LLVM's intrinsics.
const ISAS: [(Isa, &str, &str); 3] =
    [(Isa::A64, "a64", "aarch64"), (Isa::A32, "a32", "arm"), (Isa::X86, "x86", "x86")];

impl Isa {
    pub const ALL: [Self; 3] = [Self::A64, Self::A32, Self::X86];

    pub fn from_tag(tag: &str) -> Option<Self> {
        ISAS.iter().find(|(_, known, _)| *known == tag).map(|&(isa, ..)| isa)
    }

    pub fn tag(self) -> &'static str {
        ISAS[self as usize].1
    }

    /// The architecture that an LLVM intrinsic belongs to, unless it is for all.
    pub fn of_intrinsic(name: &str) -> Option<Self> {
        let owner = name.strip_prefix("llvm.")?.split('.').next()?;
        ISAS.iter().find(|(.., known)| *known == owner).map(|&(isa, ..)| isa)
    }
}

/// All that the meaning of a row may depend on, apart from the features that choose among bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Machine {
    pub isa: Isa,
    /// If scalable vectors are emulated, their length in units of 128 bits.
    pub scale: Option<u32>,
}

impl Machine {
    /// The machine for which names and the types column are worked out, so that they never vary.
    pub const NOMINAL: Self = Self { isa: Isa::A64, scale: None };
}

/// `instructions NAME; KEY = WORDS...`
#[derive(Clone, Debug, Default)]
pub struct InstructionSet {
    pub name: Name,
    /// The machines that have it. Elsewhere it gives the results of the first.
    pub native: Vec<Isa>,
    /// The machines that run it when asked to.
    pub portable: Vec<Isa>,
    pub is_scalable: bool,
    /// What `NAME.` is short for, on each native machine.
    pub intrinsics: Vec<Name>,
    /// The headers that exist only where it does.
    pub headers: Vec<Name>,
    /// An optional prefix of each of its names, such as `__arm_`.
    pub prefix: Option<Name>,
}

impl InstructionSet {
    /// The set of the `__builtin_` rows, which every machine has.
    pub fn universal() -> Self {
        Self { native: Isa::ALL.into(), ..Self::default() }
    }

    pub fn apply(&mut self, key: &str, words: Vec<Name>) -> Result<(), String> {
        let machine = |word: &Name| {
            Isa::from_tag(word).ok_or_else(|| format!("'{word}' is not a64, a32 or x86"))
        };
        match (key, &words[..]) {
            ("native", _) => self.native = words.iter().map(machine).collect::<Result<_, _>>()?,
            ("portable", _) => {
                self.portable = words.iter().map(machine).collect::<Result<_, _>>()?
            }
            ("length", [word]) if &**word == "scalable" => self.is_scalable = true,
            ("intrinsics", _) => self.intrinsics = words,
            ("headers", _) => self.headers = words,
            ("prefix", [word]) => self.prefix = Some(word.clone()),
            _ => {
                return Err("expected 'native', 'portable', 'intrinsics', 'headers', \
                    one 'prefix', or 'length = scalable'"
                    .into());
            }
        }
        Ok(())
    }

    pub fn is_native(&self, machine: Machine) -> bool {
        self.native.contains(&machine.isa) && !(self.is_scalable && machine.scale.is_some())
    }

    pub fn is_portable(&self, machine: Machine) -> bool {
        let has_length = !self.is_scalable || machine.scale.is_some();
        !self.is_native(machine) && self.portable.contains(&machine.isa) && has_length
    }

    pub fn runs_on(&self, machine: Machine) -> bool {
        self.is_native(machine) || self.is_portable(machine)
    }

    /// One machine of each kind that it runs on, its own first.
    pub fn machines(&self) -> impl Iterator<Item = Machine> {
        let scale = self.is_scalable.then_some(2);
        let native = self.native.iter().map(|&isa| Machine { isa, scale: None });
        native.chain(self.portable.iter().map(move |&isa| Machine { isa, scale }))
    }

    /// The architecture whose results it gives on `machine`.
    pub fn home(&self, machine: Machine) -> Isa {
        let first = self.native.first().filter(|_| !self.native.contains(&machine.isa));
        *first.unwrap_or(&machine.isa)
    }

    /// What `NAME.` stands for in the name of an intrinsic, such as `llvm.arm.neon`.
    pub fn intrinsic_prefix(&self, machine: Machine) -> Option<&str> {
        let position = self.native.iter().position(|&isa| isa == machine.isa);
        position.and_then(|n| self.intrinsics.get(n)).or(self.intrinsics.first()).map(|it| &**it)
    }

    /// Whether the tags among `tags` that name machines all allow `machine`.
    pub fn allows<'t>(&self, mut tags: impl Iterator<Item = &'t Tag>, machine: Machine) -> bool {
        tags.all(|tag| match *tag {
            Tag::Only(Mark::Isa(isa)) => isa == machine.isa || isa == self.home(machine),
            Tag::Only(Mark::Native) => self.is_native(machine),
            Tag::Only(Mark::Portable) => !self.is_native(machine),
            Tag::Feature(..) => true,
        })
    }

    /// Whether a feature tag that names `owner` applies on `machine`.
    pub fn heeds_features_of(&self, owner: Option<Isa>, machine: Machine) -> bool {
        owner.map_or(self.is_native(machine), |owner| owner == machine.isa)
    }

    /// The marks of the bodies that serve `machine`, best first.
    pub fn marks(&self, machine: Machine) -> Vec<Option<Mark>> {
        let (own, home) = (Mark::Isa(machine.isa), Mark::Isa(self.home(machine)));
        if self.is_native(machine) {
            return vec![Some(own), Some(Mark::Native), None];
        }
        let borrowed = [home, Mark::Native].into_iter().filter(|&mark| mark != own).map(Some);
        [Some(own), Some(Mark::Portable), None].into_iter().chain(borrowed).collect()
    }
}
