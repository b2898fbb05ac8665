//! What object formats make of the names of symbols and sections.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectFormat {
    Elf,
    MachO,
}

impl ObjectFormat {
    /// The name in IR of the symbol that assembly calls `label`. For Mach-O, LLVM puts `_` before
    /// every name that does not start with the byte 1.
    pub fn name_for_label(self, label: &str) -> String {
        match (self, label.strip_prefix('_')) {
            (Self::Elf, _) => label.to_owned(),
            (Self::MachO, Some(name)) if !name.is_empty() => name.to_owned(),
            (Self::MachO, _) => format!("\u{1}{label}"),
        }
    }

    /// A second name in IR for a symbol of C's, which leaves the program free to declare it too.
    pub fn other_name(self, name: &str) -> String {
        format!("\u{1}{}{name}", if self == Self::MachO { "_" } else { "" })
    }

    /// Whether a linker can drop an unused symbol only if that has a section to itself.
    pub fn drops_whole_sections(self) -> bool {
        self == Self::Elf
    }

    /// Says what is wrong with the text of a `section` attribute.
    pub fn check_section(self, text: &str) -> Result<(), &'static str> {
        let names = text.split(',').take(2).filter(|name| (1..=16).contains(&name.trim().len()));
        if self == Self::MachO && names.count() < 2 {
            return Err(
                "a Mach-O section is written as \"__DATA,__name\": a segment and a section, \
                of at most 16 characters each",
            );
        }
        Ok(())
    }
}
