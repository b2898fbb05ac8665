//! Evaluates paths and fills in placeholders, for one member of a row's family.

use super::{
    Isa, Place, Result, TUPLE_LIMIT,
    syntax::{Callee, Name, Path, Piece, TypeName},
    types::{Element, Kind, Shape, Type},
};

/// What a variable or a path stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Type(Type),
    Number(i128),
    /// Text for placeholders, such as the `a` of `M = a m n p`.
    Word(Name),
}

#[derive(Clone, Debug)]
pub struct Bindings {
    /// Decides the size of `long` and the meaning of `neon.`.
    pub isa: Isa,
    /// Which alternative of each `{x,y}` list applies.
    pub choice: usize,
    variables: Vec<(Name, Term)>,
}

impl Bindings {
    pub fn new(isa: Isa, choice: usize) -> Self {
        Self { isa, choice, variables: Vec::new() }
    }

    pub fn bind(&mut self, name: Name, term: Term) {
        self.variables.push((name, term));
    }

    fn variable(&self, name: &str) -> Option<&Term> {
        self.variables.iter().rev().find(|(bound, _)| **bound == *name).map(|(_, term)| term)
    }

    /// The path's text, with its placeholders filled in.
    pub fn spell(&self, path: &Path) -> Result<String> {
        let mut text = String::new();
        for (index, segment) in path.segments.iter().enumerate() {
            text.push_str(if index == 0 { "" } else { "." });
            self.spell_word(&segment.word, path.place, &mut text)?;
        }
        Ok(text)
    }

    /// The callee's name, with `neon.` written out.
    pub fn full_name(&self, path: &Path) -> Result<String> {
        let mut name = self.spell(path)?;
        if name.starts_with("neon.") {
            name.insert_str(0, if self.isa == Isa::A32 { "llvm.arm." } else { "llvm.aarch64." });
        }
        Ok(name)
    }

    /// The callee's full name, followed by its overloaded types as LLVM spells them.
    pub fn mangle(&self, callee: &Callee) -> Result<String> {
        let mut name = self.full_name(&callee.path)?;
        for ty in &callee.types {
            name = name + "." + &self.ty(ty)?.mangled();
        }
        Ok(name)
    }

    fn spell_word(&self, word: &[Piece], place: Place, text: &mut String) -> Result<()> {
        for piece in word {
            let subject = |named| self.subject(named, place);
            match piece {
                Piece::Text(letters) => text.push_str(letters),
                Piece::Choice(alternatives) => text.push_str(&alternatives[self.choice]),
                Piece::ByKind(alternatives, named) => {
                    text.push_str(by_kind(alternatives, subject(named)?.element.kind))
                }
                Piece::Quad(named) => text.extend((subject(named)?.bits() == 128).then_some('q')),
                Piece::SizeLetter(named) => text.push(size_letter(subject(named)?.element)),
                Piece::Value(path) => text.push_str(&self.spell_value(path)?),
            }
        }
        Ok(())
    }

    /// What `{path}` stands for. A scalar or a vector is spelled as its element.
    fn spell_value(&self, path: &Path) -> Result<String> {
        Ok(match self.term(path)? {
            Term::Type(Type::Value(shape)) => shape.element.to_string(),
            Term::Type(other) => other.to_string(),
            Term::Number(number) => number.to_string(),
            Term::Word(word) if self.variable(&self.spell(path)?).is_some() => word.to_string(),
            Term::Word(word) => return path.place.unknown("variable", &word),
        })
    }

    /// The type that a placeholder asks about, which is `T` unless it names another.
    fn subject(&self, named: &Option<Path>, place: Place) -> Result<Shape> {
        match (named, self.variable("T")) {
            (Some(path), _) => self.shape(path),
            (None, Some(Term::Type(Type::Value(shape)))) => Ok(*shape),
            (None, _) => place.error("this placeholder needs 'T', which the types column gives"),
        }
    }

    pub fn term(&self, path: &Path) -> Result<Term> {
        let mut term = None;
        for segment in &path.segments {
            let mut word = String::new();
            self.spell_word(&segment.word, path.place, &mut word)?;
            term = Some(match term {
                None => self.root(&word),
                Some(Term::Type(Type::Value(shape))) => {
                    let argument = segment.argument.as_ref().map(|a| self.term(a)).transpose()?;
                    match transform(shape, &word, argument) {
                        Some(term) => term,
                        None => return path.place.error(format!("{shape} has no '.{word}'")),
                    }
                }
                Some(Term::Word(word)) => return path.place.unknown("type", &word),
                Some(_) => {
                    return path.place.error(format!("'.{word}' needs a scalar or a vector type"));
                }
            });
        }
        Ok(term.expect("a path has a segment"))
    }

    fn root(&self, word: &str) -> Term {
        let number = match word.strip_prefix("0x") {
            Some(digits) => u128::from_str_radix(digits, 16).map(u128::cast_signed),
            None => word.parse(),
        };
        let ty = || match word {
            "void" => Some(Type::Void),
            "ptr" => Some(Type::POINTER),
            _ => Shape::named(word, self.isa).map(Type::Value),
        };
        (self.variable(word).cloned())
            .or_else(|| number.ok().map(Term::Number))
            .or_else(|| ty().map(Term::Type))
            .unwrap_or_else(|| Term::Word(word.into()))
    }

    pub fn ty(&self, path: &Path) -> Result<Type> {
        match self.term(path)? {
            Term::Type(ty) => Ok(ty),
            Term::Word(word) => path.place.unknown("type", &word),
            Term::Number(number) => path.place.error(format!("expected a type, not {number}")),
        }
    }

    pub fn shape(&self, path: &Path) -> Result<Shape> {
        match self.ty(path)? {
            Type::Value(shape) => Ok(shape),
            other => path.place.error(format!("expected a scalar or a vector type, not {other}")),
        }
    }

    pub fn type_name(&self, name: &TypeName) -> Result<Type> {
        Ok(match name {
            TypeName::Plain(path) => self.ty(path)?,
            TypeName::Pair(first, second) => Type::Pair(self.shape(first)?, self.shape(second)?),
            TypeName::Tuple(shape, count) => match self.term(count)? {
                Term::Number(count) if (1..=TUPLE_LIMIT as i128).contains(&count) => {
                    Type::Tuple(self.shape(shape)?, count as u32)
                }
                _ => return count.place.error(format!("a tuple has 1 to {TUPLE_LIMIT} parts")),
            },
            TypeName::Pointer { to, is_const } => {
                let to = if self.ty(to)? == Type::Void { None } else { Some(self.shape(to)?) };
                Type::Pointer { to, is_const: *is_const }
            }
        })
    }
}

/// Picks from `{signed/unsigned/float/poly}`, of which the last two may be left out.
fn by_kind(alternatives: &[Name], kind: Kind) -> &Name {
    let (signed, unsigned) = (&alternatives[0], &alternatives[1]);
    match kind {
        Kind::Signed => signed,
        Kind::Float | Kind::BFloat => alternatives.get(2).unwrap_or(signed),
        Kind::Poly => alternatives.get(3).unwrap_or(unsigned),
        _ => unsigned,
    }
}

/// The letter of the AArch64 register that holds one element.
fn size_letter(element: Element) -> char {
    match element.bits {
        8 => 'b',
        16 => 'h',
        32 => 's',
        64 => 'd',
        _ => 'q',
    }
}

/// Applies `.name` or `.name(argument)`, if `shape` has it.
fn transform(shape: Shape, name: &str, argument: Option<Term>) -> Option<Term> {
    let Element { kind, bits } = shape.element;
    let element = || match argument.as_ref()? {
        Term::Type(Type::Value(other)) => Some(other.element),
        Term::Number(bits) => Element::new(kind, u32::try_from(*bits).ok()?),
        _ => None,
    };
    let widened_kind = if kind == Kind::BFloat { Kind::Float } else { kind };
    let shape = match name {
        "scalar" => Shape::scalar(shape.element),
        "d" => Shape::filling(shape.element, 64)?,
        "q" => Shape::filling(shape.element, 128)?,
        "half" => Shape::vector(shape.element, shape.lanes? / 2)?,
        "twice" => Shape::vector(shape.element, shape.lane_count() * 2)?,
        "wide" => shape.with(Element::new(widened_kind, bits * 2)?),
        "narrow" => shape.with(Element::new(kind, bits / 2)?),
        "signed" => shape.with(Element::new(Kind::Signed, bits)?),
        "unsigned" => shape.with(Element::new(Kind::Unsigned, bits)?),
        "float" => shape.with(Element::new(Kind::Float, bits)?),
        "of" => Shape::filling(element()?, shape.bits())?,
        "with" => shape.with(element()?),
        "by" => match argument? {
            Term::Number(lanes) => Shape::vector(shape.element, u32::try_from(lanes).ok()?)?,
            _ => return None,
        },
        _ => return property(shape, name).map(Term::Number),
    };
    Some(Term::Type(Type::Value(shape)))
}

fn property(shape: Shape, name: &str) -> Option<i128> {
    let element = shape.element;
    let value_bits = element.bits - u32::from(element.is_signed());
    let has_limits = !element.is_float() && (1..128).contains(&value_bits);
    Some(match name {
        "lanes" => shape.lane_count().into(),
        "bits" => element.bits.into(),
        "bytes" => (element.bits / 8).into(),
        "max" if has_limits => i128::MAX >> (127 - value_bits),
        "min" if has_limits => -i128::from(element.is_signed()) << value_bits,
        "fraction" => match (element.kind, element.bits) {
            (Kind::BFloat, _) => 7,
            (Kind::Float, 16) => 10,
            (Kind::Float, 32) => 23,
            (Kind::Float, _) => 52,
            _ => return None,
        },
        _ => return None,
    })
}
