//! The symbols of `overloadable` functions, in the Itanium C++ ABI's encoding, as clang's are.

use std::fmt::Write;

use super::PassedSize;
use crate::{
    sema::known::Known,
    support::{HashMap, Symbol, limits::recurse},
    types::{
        FloatRank, IntRank, IntType, Length, Qualifiers, ScalableType, Signature, Type, TypeKind,
        Types, VectorFlavor, VectorType,
    },
};

pub struct Function<'a, 't> {
    pub name: Symbol,
    pub is_static: bool,
    pub signature: &'a Signature<'t>,
    /// The encoded conditions of its `enable_if` attributes.
    pub conditions: &'a str,
    pub passed_sizes: &'a [PassedSize],
}

pub struct Mangler<'a, 't> {
    types: &'a Types<'t>,
    text: String,
    /// The number of each compound type so far, by which a repeat is abbreviated.
    seen: HashMap<Type<'t>, usize>,
    size: Type<'t>,
    va_list: Type<'t>,
    /// Arm's C++ ABIs have names of their own for `__bf16` and `va_list`.
    follows_arm: bool,
}

impl<'a, 't> Mangler<'a, 't> {
    pub fn new(types: &'a Types<'t>, known: &Known<'t>, follows_arm: bool) -> Self {
        let (text, seen) = ("_Z".to_owned(), HashMap::default());
        Self { types, text, seen, size: known.size, va_list: known.va_list, follows_arm }
    }

    pub fn literal(number: i128, ty: Type) -> String {
        let sign = if number < 0 { "n" } else { "" };
        format!("L{}{sign}{}E", builtin_code(ty).unwrap_or("i"), number.unsigned_abs())
    }

    /// Only the codes of these types, without the start of a symbol.
    pub fn types(mut self, types: &[Type<'t>]) -> String {
        self.text.clear();
        types.iter().for_each(|&ty| self.ty(ty));
        self.text
    }

    pub fn function(mut self, function: &Function<'_, 't>) -> Symbol {
        self.text += if function.is_static { "L" } else { "" };
        self.name(&function.name);
        if !function.conditions.is_empty() {
            _ = write!(self.text, "Ua9enable_ifI{}E", function.conditions);
        }
        self.parameters(function.signature, function.passed_sizes);
        Symbol::new(&self.text)
    }

    fn name(&mut self, name: &str) {
        _ = write!(self.text, "{}{name}", name.len());
    }

    fn parameters(&mut self, signature: &Signature<'t>, passed_sizes: &[PassedSize]) {
        for (position, &parameter) in signature.parameters.iter().enumerate() {
            self.ty(parameter);
            for PassedSize { kind, .. } in passed_sizes.iter().filter(|it| it.position == position)
            {
                let dynamic = if kind.is_dynamic { "_dynamic" } else { "" };
                self.text += "U";
                self.name(&format!("pass{dynamic}_object_size{}", kind.number()));
            }
        }
        if signature.is_variadic {
            self.text += "z";
        } else if signature.parameters.is_empty() && signature.has_prototype {
            self.text += "v";
        }
    }

    fn ty(&mut self, ty: Type<'t>) {
        if let Some(code) = builtin_code(ty).filter(|_| ty.qualifiers().is_empty()) {
            return self.text +=
                if code == "DF16b" && self.follows_arm { "u6__bf16" } else { code };
        }
        if let Some(&number) = self.seen.get(&ty) {
            let digits = number.checked_sub(1).map_or(String::new(), base_36);
            return self.text += &format!("S{digits}_");
        }
        recurse(|| self.compound(ty));
        self.seen.insert(ty, self.seen.len());
    }

    fn compound(&mut self, ty: Type<'t>) {
        let qualifiers = ty.qualifiers();
        if qualifiers == Qualifiers::ATOMIC {
            self.text += "U7_Atomic";
            return self.ty(ty.unqualified());
        } else if !qualifiers.is_empty() {
            let codes = [
                (Qualifiers::RESTRICT, "r"),
                (Qualifiers::VOLATILE, "V"),
                (Qualifiers::CONST, "K"),
            ];
            self.text.extend(codes.iter().filter(|it| qualifiers.contains(it.0)).map(|it| it.1));
            return self.ty(self.types.qualify(ty.unqualified(), qualifiers & Qualifiers::ATOMIC));
        }
        let (prefix, inner) = match ty.kind() {
            TypeKind::Pointer(pointee) => ("P".to_owned(), pointee),
            TypeKind::Complex(element) => ("C".to_owned(), element),
            TypeKind::Array(element, Length::Fixed(length)) => (format!("A{length}_"), element),
            TypeKind::Array(element, _) => ("A_".to_owned(), element),
            TypeKind::Int(IntType { is_signed, bits, .. }) => {
                return self.text += &format!("D{}{bits}_", if is_signed { 'B' } else { 'U' });
            }
            TypeKind::Scalable(scalable) => return self.scalable(scalable),
            TypeKind::Opaque(_) => return self.text += "u11__SVCount_t",
            TypeKind::Vector(vector)
                if matches!(vector.flavor, VectorFlavor::FixedLength { .. }) =>
            {
                let (lane, bits) = match vector.is_predicate() {
                    true => ("Bool".to_owned(), 64 * ty.size()),
                    false => (lane_name(vector.element), 8 * ty.size()),
                };
                self.text += "9__SVE_VLSIu";
                self.name(&format!("__SV{lane}_t"));
                return self.text += &format!("Lj{bits}EE");
            }
            TypeKind::Vector(vector) if vector.is_neon() => return self.neon(vector, ty.size()),
            TypeKind::Vector(vector) => (format!("Dv{}_", vector.lanes), vector.element),
            TypeKind::Matrix(matrix) => {
                let shape = [matrix.rows, matrix.columns];
                self.text += "u11matrix_typeI";
                self.text.extend(shape.map(|it| Self::literal(it.into(), self.size)));
                self.ty(matrix.element);
                return self.text += "E";
            }
            TypeKind::Function(signature) => {
                self.text += "F";
                self.ty(signature.result);
                self.parameters(signature, &[]);
                return self.text += "E";
            }
            TypeKind::Record(_) if ty == self.va_list => return self.text += "St9__va_list",
            TypeKind::Record(record) => return self.tagged(record.tag, ty),
            TypeKind::Enum(enumeration) => return self.tagged(enumeration.tag, ty),
            _ => {
                self.text += "u";
                let meanings = std::iter::successors(Some(ty), |it| Some(it.alias()?.target));
                return self.name(&meanings.last().unwrap_or(ty).to_string());
            }
        };
        self.text += &prefix;
        self.ty(inner);
    }

    /// A type without a tag goes by the typedef that first named it.
    fn tagged(&mut self, tag: Option<Symbol>, ty: Type<'t>) {
        let aliases = std::iter::successors(ty.alias(), |alias| alias.target.alias());
        match tag.or_else(|| Some(aliases.last()?.name)) {
            Some(name) => self.name(&name),
            None => self.text += "Ut_",
        }
    }

    fn scalable(&mut self, scalable: ScalableType<'t>) {
        let lane = lane_name(scalable.element);
        if scalable.is_tuple() {
            return self.name(&format!("sv{}x{}_t", lane.to_lowercase(), scalable.parts));
        }
        self.text += "u";
        self.name(&format!("__SV{lane}_t"));
    }

    fn neon(&mut self, vector: VectorType<'t>, bytes: u64) {
        let lane = match vector.flavor {
            VectorFlavor::NeonPolynomial => format!("Poly{}", 8 * vector.element.size()),
            _ => lane_name(vector.element),
        };
        // AArch64 names them by their shape, and AArch32 by their size and element.
        self.name(&if self.size.size() == 8 {
            format!("__{lane}x{}_t", vector.lanes)
        } else {
            format!("__simd{}_{}_t", 8 * bytes, lane.to_lowercase())
        });
    }
}

/// What Arm's ABIs call a lane of this type, such as `Uint8`.
fn lane_name(element: Type) -> String {
    let class = match element.as_float().map(|float| float.rank) {
        Some(FloatRank::BFloat16) => "Bfloat",
        Some(_) => "Float",
        None if element.is_bool() => return "Bool".to_owned(),
        None if !element.is_integer() => "Mfloat",
        None if element.is_signed() => "Int",
        None => "Uint",
    };
    format!("{class}{}", 8 * element.size())
}

fn builtin_code(ty: Type) -> Option<&'static str> {
    Some(match ty.kind() {
        TypeKind::Void | TypeKind::Error => "v",
        _ if ty.is_nullptr() => "Dn",
        TypeKind::Int(IntType { rank, is_signed, .. }) => {
            let [unsigned, signed] = match rank {
                IntRank::Bool => ["b"; 2],
                IntRank::PlainChar => ["c"; 2],
                IntRank::Char => ["h", "a"],
                IntRank::Short => ["t", "s"],
                IntRank::Int => ["j", "i"],
                IntRank::Long => ["m", "l"],
                IntRank::LongLong => ["y", "x"],
                IntRank::Int128 => ["o", "n"],
                IntRank::BitPrecise => return None,
            };
            if is_signed { signed } else { unsigned }
        }
        TypeKind::Float(float) => match float.rank {
            FloatRank::BFloat16 => "DF16b",
            FloatRank::Float16 => "DF16_",
            FloatRank::StorageHalf => "Dh",
            FloatRank::Float => "f",
            FloatRank::Double => "d",
            FloatRank::LongDouble => "e",
            FloatRank::Float128 => "g",
        },
        _ => return None,
    })
}

fn base_36(number: usize) -> String {
    let high = if number < 36 { String::new() } else { base_36(number / 36) };
    let low = char::from_digit(number as u32 % 36, 36).unwrap_or_default();
    format!("{high}{}", low.to_ascii_uppercase())
}
