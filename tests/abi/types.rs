//! Random C types, each with functions that fill an object and compare two.

use fastrand::Rng;
use itertools::Itertools;

const INTEGERS: [(&str, u32); 8] = [
    ("signed char", 8),
    ("unsigned char", 8),
    ("short", 16),
    ("unsigned short", 16),
    ("int", 32),
    ("unsigned", 32),
    ("long long", 64),
    ("unsigned long long", 64),
];

const LANES: [(&str, usize); 6] =
    [("signed char", 1), ("short", 2), ("int", 4), ("long long", 8), ("float", 4), ("double", 8)];

#[derive(Clone)]
pub struct CType {
    /// A typedef name.
    pub name: String,
    /// Each scalar in an object: what to write after the object's name, and the macro for a value.
    leaves: Vec<(String, &'static str)>,
    /// Whether `va_arg` can fetch it.
    pub is_variadic: bool,
    pub is_matrix: bool,
}

pub struct Generator {
    has_int128: bool,
    widest_bit_int: u32,
    /// For Apple, clang's own callers and callees disagree on where an aggregate of floats or
    /// vectors that is aligned to 16 stands after `...`.
    is_apple: bool,
    /// On AArch32 they disagree on a short vector after `...`, and without NEON on any.
    widens_lanes: bool,
    pub random: Rng,
    pub definitions: String,
    count: usize,
}

fn value_macro(scalar: &str) -> &'static str {
    match scalar {
        "void *" => "(void *)(long)INTEGER",
        "__int128" => "(__int128)0x1234567800000001 * INTEGER",
        _ if scalar.contains("_BitInt") => "(_BitInt(128))0x1234567800000001 * INTEGER",
        "_Complex char" | "_Complex int" | "_Complex long long" => "(1 + 2i) * INTEGER",
        _ if scalar.contains("_Complex") => "(1 + 2.0i) * REAL",
        _ if ["float", "double", "_Float16"].iter().any(|name| scalar.ends_with(name)) => "REAL",
        _ => "INTEGER",
    }
}

impl Generator {
    pub fn new(target: &str, random: Rng) -> Self {
        let (has_int128, is_apple) = (target.contains("64"), target.contains("apple"));
        Self {
            widens_lanes: !has_int128 && !target.contains("neon"),
            has_int128,
            widest_bit_int: if target.contains("x86") { 190 } else { 100 },
            is_apple,
            random,
            definitions: String::new(),
            count: 0,
        }
    }

    pub fn any(&mut self, depth: u32) -> CType {
        match self.random.u8(..if depth < 2 { 20 } else { 11 }) {
            0..4 => {
                let (name, _) = self.pick(&INTEGERS);
                self.scalar(name)
            }
            4..8 => self.float(),
            8 if self.random.bool() => self.rare_scalar(),
            8 => self.bit_precise(),
            9 | 10 => self.vector(),
            11 => self.matrix(),
            12..15 => self.homogeneous(),
            _ => self.record(depth),
        }
    }

    /// A type that may come before `...`.
    pub fn word(&mut self) -> CType {
        self.scalar("int")
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn scalar(&mut self, name: &str) -> CType {
        let is_promoted = name.ends_with("char")
            || name.ends_with("short")
            || ["float", "_Float16", "_Bool"].contains(&name);
        CType {
            is_variadic: !is_promoted,
            ..self.define(name, "", vec![(String::new(), value_macro(name))])
        }
    }

    fn float(&mut self) -> CType {
        let name = self.pick(&["float", "float", "double", "double", "long double", "_Float16"]);
        self.scalar(name)
    }

    fn rare_scalar(&mut self) -> CType {
        let widest = if self.has_int128 { "__int128" } else { "long" };
        let name = self.pick(&[
            "_Bool",
            "void *",
            widest,
            "_Complex char",
            "_Complex int",
            "_Complex long long",
            "_Complex float",
            "_Complex double",
            "_Complex long double",
        ]);
        self.scalar(name)
    }

    fn bit_precise(&mut self) -> CType {
        let bits = self.pick(&[3, 9, 20, 32, 40, 64, 70, 128, self.widest_bit_int]);
        let sign = self.pick(&["signed", "unsigned"]);
        self.scalar(&format!("{sign} _BitInt({bits})"))
    }

    fn vector(&mut self) -> CType {
        let (element, size) = self.pick(&LANES);
        let bytes = self.pick(&[4, 8, 8, 16, 16, 32]).max(size);
        let leaves = (0..bytes / size).map(|lane| (format!("[{lane}]"), value_macro(element)));
        let ty = self.define(
            element,
            &format!("__attribute__((vector_size({bytes})))"),
            leaves.collect(),
        );
        CType { is_variadic: !self.widens_lanes, ..ty }
    }

    fn matrix(&mut self) -> CType {
        let ((element, size), rows, mut columns) =
            (self.pick(&LANES), self.random.u8(1..5), self.random.u8(1..5));
        // clang's callee misreads a matrix of four bytes from AArch32's stack.
        if !self.has_int128 && size * usize::from(rows * columns) == 4 {
            columns += 1;
        }
        let cells = (0..rows).cartesian_product(0..columns);
        let leaves =
            cells.map(|(row, column)| (format!("[{row}][{column}]"), value_macro(element)));
        let attribute = format!("__attribute__((matrix_type({rows}, {columns})))");
        CType {
            is_variadic: false,
            is_matrix: true,
            ..self.define(element, &attribute, leaves.collect())
        }
    }

    /// A struct of one to five equal members, most of which Arm passes in vector registers.
    fn homogeneous(&mut self) -> CType {
        let is_float = self.random.bool();
        let member = if is_float { self.float() } else { self.vector() };
        let names = (0..self.random.u8(1..6)).map(|index| format!("m{index}")).collect_vec();
        let leaves = names.iter().flat_map(|name| within(&member, format!(".{name}"))).collect();
        let ty =
            self.define(&format!("struct {{ {} {}; }}", member.name, names.join(", ")), "", leaves);
        CType { is_variadic: is_float || !self.is_apple, ..ty }
    }

    fn record(&mut self, depth: u32) -> CType {
        let is_union = self.random.u8(..6) == 0;
        let (members, leaves): (Vec<_>, Vec<_>) = (0..self.pick(&[0, 1, 1, 2, 2, 2, 3, 3, 4]))
            .map(|index| self.member(index, depth))
            .unzip();
        let leaves = match is_union {
            true => leaves.into_iter().max_by_key(Vec::len).unwrap_or_default(),
            false => leaves.concat(),
        };
        let attribute = match self.random.u8(..10) {
            0 => "__attribute__((packed))",
            1 => "__attribute__((aligned(16)))",
            _ => "",
        };
        let keyword = if is_union { "union" } else { "struct" };
        let has_integer =
            leaves.iter().any(|(path, value)| value.ends_with("INTEGER") && !path.ends_with(']'));
        let ty =
            self.define(&format!("{keyword} {attribute} {{ {} }}", members.join(" ")), "", leaves);
        CType { is_variadic: has_integer || !self.is_apple, ..ty }
    }

    fn member(&mut self, index: usize, depth: u32) -> (String, Vec<(String, &'static str)>) {
        let (kind, (integer, bits)) = (self.random.u8(..16), self.pick(&INTEGERS));
        if kind == 0 {
            return (format!("{integer} : 0;"), Vec::new());
        }
        if kind < 3 {
            let width = self.random.u32(1..=bits);
            return (
                format!("{integer} m{index} : {width};"),
                vec![(format!(".m{index}"), "INTEGER")],
            );
        }
        let ty = self.any(depth + 1);
        if kind < 5 {
            let length = self.random.u8(1..4);
            let leaves =
                (0..length).flat_map(|element| within(&ty, format!(".m{index}[{element}]")));
            return (format!("{} m{index}[{length}];", ty.name), leaves.collect());
        }
        let alignment = if kind == 5 { "__attribute__((aligned(16)))" } else { "" };
        (format!("{} m{index} {alignment};", ty.name), within(&ty, format!(".m{index}")))
    }

    fn define(
        &mut self,
        base: &str,
        attribute: &str,
        leaves: Vec<(String, &'static str)>,
    ) -> CType {
        self.count += 1;
        let name = format!("t{}", self.count);
        let fills = (1..)
            .zip(&leaves)
            .map(|(step, (path, value))| format!("(*p){path} = {value}(seed * 7 + {step});"));
        let tests = leaves.iter().map(|(path, _)| format!(" && (*a){path} == (*b){path}"));
        self.definitions += &format!(
            "typedef {base} {name} {attribute};
LAYOUT({name})
static void fill_{name}({name} *p, int seed) {{ {} }}
static int same_{name}({name} *a, {name} *b) {{ return {name}_agrees(){}; }}\n",
            fills.format(" "),
            tests.format("")
        );
        CType { name, leaves, is_variadic: true, is_matrix: false }
    }
}

/// The leaves of a member, as paths from the object that holds it.
fn within(member: &CType, prefix: String) -> Vec<(String, &'static str)> {
    member.leaves.iter().map(|(path, value)| (format!("{prefix}{path}"), *value)).collect()
}
