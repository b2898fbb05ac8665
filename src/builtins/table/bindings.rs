//! Evaluates paths and fills in placeholders, for one member of a row's family.

use super::{
    CALL_LIMIT, Place, Result, TUPLE_LIMIT, check,
    library::Library,
    machine::Machine,
    names::mangle,
    syntax::{Callee, Name, Path, Piece, Segment, TypeName},
    transform,
    types::{Extent, Kind, Shape, Type},
};

/// What a variable or a path stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Type(Type),
    Number(i128),
    /// Text for placeholders, such as the `a` of `M = a m n p`.
    Word(Name),
}

pub type Variables = Vec<(Name, Term)>;

#[derive(Clone)]
pub struct Bindings<'s> {
    /// Where other names are looked up.
    pub library: &'s Library,
    pub machine: Machine,
    /// Which alternative of each `{x,y}` list applies.
    pub choice: usize,
    /// False in the rows that declare them, so that none depends on itself.
    pub sees_declared_types: bool,
    /// How many spellings are being worked out.
    depth: usize,
    variables: Variables,
}

impl<'s> Bindings<'s> {
    pub fn new(library: &'s Library, machine: Machine, choice: usize) -> Self {
        let variables = Vec::new();
        Self { library, machine, choice, sees_declared_types: true, depth: 0, variables }
    }

    /// The same variables, for text that stands in another library.
    pub fn moved_to(&self, library: &'s Library) -> Self {
        Self { library, ..self.clone() }
    }

    /// No variables, for a definition that stands in `library`.
    pub fn emptied(&self, library: &'s Library) -> Self {
        Self { library, choice: 0, variables: Vec::new(), ..*self }
    }

    pub fn bind(&mut self, name: Name, term: Term) {
        self.variables.push((name, term));
    }

    /// Binds variables that were worked out for no machine in particular.
    pub fn adopt(&mut self, variables: &[(Name, Term)]) {
        let machine = self.machine;
        self.variables.extend(variables.iter().map(|(name, term)| match term {
            Term::Type(ty) => (name.clone(), Term::Type(ty.map(|shape| shape.on(machine)))),
            _ => (name.clone(), term.clone()),
        }));
    }

    pub fn variable(&self, name: &str) -> Option<&Term> {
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

    pub fn word(&self, path: &Path) -> Result<Name> {
        self.spell(path).map(Name::from)
    }

    /// The callee's name, with an instruction set's name such as `neon.` written out.
    pub fn full_name(&self, path: &Path) -> Result<String> {
        let name = self.spell(path)?;
        let Some((first, rest)) = name.split_once('.') else { return Ok(name) };
        let mut sets = self.library.scope().map(|library| &library.instruction_set);
        let prefix = sets.find(|set| *set.name == *first);
        let prefix = prefix.and_then(|set| set.intrinsic_prefix(self.machine));
        Ok(prefix.map(|prefix| format!("{prefix}.{rest}")).unwrap_or(name))
    }

    pub fn types(&self, paths: &[Path]) -> Result<Vec<Type>> {
        paths.iter().map(|path| self.ty(path)).collect()
    }

    /// The callee's full name, followed by its overloaded types as LLVM spells them.
    pub fn mangle(&self, callee: &Callee) -> Result<String> {
        Ok(mangle(&self.full_name(&callee.path)?, &self.types(&callee.types)?))
    }

    fn spell_word(&self, word: &[Piece], place: Place, text: &mut String) -> Result<()> {
        for piece in word {
            match piece {
                Piece::Text(letters) => text.push_str(letters),
                Piece::Choice(alternatives) => text.push_str(&alternatives[self.choice]),
                Piece::ByKind(alternatives, named) => match self.subject(named, place)? {
                    Term::Type(Type::Value(shape)) => {
                        text.push_str(by_kind(alternatives, shape.element.kind))
                    }
                    _ => return place.error("this placeholder needs a scalar or a vector type"),
                },
                Piece::Spelled(name, named) => {
                    text.push_str(&self.spelling(name, self.subject(named, place)?, place)?)
                }
                Piece::Value(path) => text.push_str(&self.spell_value(path)?),
            }
        }
        Ok(())
    }

    /// What `{path}` stands for. A scalar or a vector is spelled as its element.
    fn spell_value(&self, path: &Path) -> Result<String> {
        let is_unbound = |name: &&Name| self.variable(name).is_none();
        Ok(match self.term(path)? {
            Term::Type(Type::Value(shape)) => shape.element.to_string(),
            Term::Type(other) => other.to_string(),
            Term::Number(number) => number.to_string(),
            Term::Word(word) => match path.as_word().filter(is_unbound) {
                None => word.to_string(),
                Some(name) if self.library.spelling(name).is_some() => {
                    self.spelling(name, self.subject(&None, path.place)?, path.place)?
                }
                Some(name) => return path.place.unknown("variable", name),
            },
        })
    }

    /// What the `spelling` of this name gives for `subject`.
    fn spelling(&self, name: &str, subject: Term, place: Place) -> Result<String> {
        let Some((spelling, home)) = self.library.spelling(name) else {
            return place.unknown("spelling", name);
        };
        let ([], [parameter]) = (&spelling.types[..], &spelling.values[..]) else {
            return place.error(format!("the spelling '{name}' must have one parameter"));
        };
        if self.depth > CALL_LIMIT {
            return place.error(format!("the spelling '{name}' depends on itself"));
        }
        let mut bindings = Self { depth: self.depth + 1, ..self.emptied(home) };
        bindings.bind(parameter.clone(), subject);
        check::text(&spelling.block, bindings).map_err(|error| error.inside(name, place))
    }

    /// What a placeholder asks about, which is `T` unless it names something else.
    fn subject(&self, named: &Option<Path>, place: Place) -> Result<Term> {
        match (named, self.variable("T")) {
            (Some(path), _) => self.term(path),
            (None, Some(term)) => Ok(term.clone()),
            (None, None) => place.error("this placeholder needs 'T', which the types column gives"),
        }
    }

    pub fn term(&self, path: &Path) -> Result<Term> {
        let mut term = None;
        for segment in &path.segments {
            let mut word = String::new();
            self.spell_word(&segment.word, path.place, &mut word)?;
            term = Some(match term {
                None if path.is_quoted => Term::Word(word.into()),
                None => self.root(&word),
                Some(Term::Type(Type::Value(shape))) => {
                    self.transform(shape, &word, segment, path.place)?
                }
                Some(Term::Type(Type::Tuple(shape, _))) if word == "part" => {
                    Term::Type(Type::Value(shape))
                }
                Some(Term::Type(Type::Tuple(_, count))) if word == "parts" => {
                    Term::Number(count.into())
                }
                Some(Term::Word(word)) => return path.place.unknown("type", &word),
                Some(_) => {
                    return path.place.error(format!("'.{word}' needs a scalar or a vector type"));
                }
            });
        }
        Ok(term.expect("a path has a segment"))
    }

    fn transform(&self, shape: Shape, name: &str, segment: &Segment, place: Place) -> Result<Term> {
        let arguments = segment.arguments.iter().map(|argument| self.term(argument));
        let resized = || {
            let (size, _) = self.library.size(&name.to_ascii_uppercase())?;
            Some(Term::Type(Type::Value(Shape::of_size(shape.element, size, self.machine)?)))
        };
        let term = transform::apply(shape, name, &arguments.collect::<Result<Vec<_>>>()?);
        term.or_else(resized).map_or_else(|| place.error(format!("{shape} has no '.{name}'")), Ok)
    }

    fn root(&self, word: &str) -> Term {
        let number = || match word.strip_prefix("0x") {
            Some(digits) => u128::from_str_radix(digits, 16).map(u128::cast_signed),
            None => word.parse(),
        };
        let ty = || match word {
            "void" => Some(Type::Void),
            "ptr" => Some(Type::POINTER),
            _ if let Some(shape) = Shape::named(word, self.machine.isa) => {
                Some(Type::Value(shape.on(self.machine)))
            }
            _ if !self.sees_declared_types => None,
            _ => self.library.type_named(word, self.machine).map(|declared| declared.ty),
        };
        (self.variable(word).cloned())
            .or_else(|| number().ok().map(Term::Number))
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
            TypeName::Opaque(name) => Type::Opaque((**name).into()),
            TypeName::Pair(first, second) => Type::Pair(self.shape(first)?, self.shape(second)?),
            TypeName::Tuple(shape, count) => match self.term(count)? {
                Term::Number(1)
                    if matches!(
                        self.shape(shape)?.extent,
                        Extent::Scalable | Extent::Emulated(_)
                    ) =>
                {
                    self.ty(shape)?
                }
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
