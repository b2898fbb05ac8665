//! What the compiler knows of the C library: prototypes, and the calls that need no library.

use super::{Call, float::with_rank};
use crate::{
    sema::{
        Checked, Reported, Sema, Value,
        declaration::{Format, FormatFamily},
    },
    source::Span,
    support::Symbol,
    syntax::ast::Name,
    target::Abi,
    tree::{
        Builtin, Constant, ExprKind, FloatFunction, Global, GlobalFlags, Linkage, Properties,
        UnaryOperator,
    },
    types::{FloatRank, IntRank, Qualifiers, Signature, Type, TypeKind},
};

/// Prototypes, each with the functions that have it.
const FUNCTIONS: &[(&str, &str)] = &[
    ("void()", "abort"),
    ("void(int)", "exit _exit _Exit"),
    ("void(void*)", "free"),
    ("void(void*, size_t)", "bzero"),
    ("void*(size_t)", "alloca malloc"),
    ("void(const void*, void*, size_t)", "bcopy"),
    ("void*(size_t, size_t)", "calloc"),
    ("void*(void*, size_t)", "realloc"),
    ("void*(void*, int, size_t)", "memset"),
    ("void*(void*, int, size_t, size_t)", "__memset_chk"),
    ("void*(const void*, int, size_t)", "memchr"),
    ("void*(void*, const void*, size_t)", "memcpy memmove mempcpy"),
    ("void*(void*, const void*, size_t, size_t)", "__memcpy_chk __memmove_chk __mempcpy_chk"),
    ("int(int)", "abs ffs putchar tolower toupper isalnum isalpha isdigit islower isspace isupper"),
    ("long(long)", "labs"),
    ("long long(long long)", "llabs"),
    ("int(const char*)", "puts"),
    ("size_t(const char*)", "strlen"),
    ("char*(const char*)", "strdup"),
    ("char*(const char*, int)", "strchr strrchr index rindex"),
    ("char*(const char*, size_t)", "strndup"),
    ("char*(const char*, const char*)", "strstr strpbrk"),
    ("size_t(const char*, const char*)", "strspn strcspn"),
    ("int(const char*, const char*)", "strcmp strcasecmp"),
    ("int(const char*, const char*, size_t)", "strncmp strncasecmp"),
    ("int(const void*, const void*, size_t)", "memcmp bcmp"),
    ("char*(char*, const char*)", "strcpy stpcpy strcat"),
    (
        "char*(char*, const char*, size_t)",
        "strncpy stpncpy strncat __strcpy_chk __stpcpy_chk __strcat_chk",
    ),
    ("char*(char*, const char*, size_t, size_t)", "__strncpy_chk __stpncpy_chk __strncat_chk"),
    ("int(const char*, ...)", "printf scanf"),
    ("int(int, const char*, ...)", "__printf_chk"),
    ("int(void*, const char*, ...)", "fprintf fscanf"),
    ("int(void*, int, const char*, ...)", "__fprintf_chk"),
    ("int(char*, const char*, ...)", "sprintf"),
    ("int(const char*, const char*, ...)", "sscanf"),
    ("int(char*, size_t, const char*, ...)", "snprintf"),
    ("int(char*, int, size_t, const char*, ...)", "__sprintf_chk"),
    ("int(char*, size_t, int, size_t, const char*, ...)", "__snprintf_chk"),
    ("int(const char*, va_list)", "vprintf vscanf"),
    ("int(int, const char*, va_list)", "__vprintf_chk"),
    ("int(void*, const char*, va_list)", "vfprintf vfscanf"),
    ("int(void*, int, const char*, va_list)", "__vfprintf_chk"),
    ("int(const char*, const char*, va_list)", "vsscanf"),
    ("int(char*, const char*, va_list)", "vsprintf"),
    ("int(char*, size_t, const char*, va_list)", "vsnprintf"),
    ("int(char*, int, size_t, const char*, va_list)", "__vsprintf_chk"),
    ("int(char*, size_t, int, size_t, const char*, va_list)", "__vsnprintf_chk"),
];

/// The same for functions that come in three precisions: `real` and `complex` follow the suffix.
const MATH_FUNCTIONS: &[(&str, &str)] = &[
    (
        "real(real)",
        "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs \
         floor lgamma log log10 log1p log2 logb nearbyint rint round roundeven sin sinh sqrt tan \
         tanh tgamma trunc",
    ),
    ("real(real, real)", "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder"),
    ("real(real, real, real)", "fma"),
    ("real(real, int)", "ldexp scalbn"),
    ("real(real, long)", "scalbln"),
    ("real(real, int*)", "frexp"),
    ("real(real, real*)", "modf"),
    ("real(real, real, int*)", "remquo"),
    ("int(real)", "ilogb"),
    ("long(real)", "lrint lround"),
    ("long long(real)", "llrint llround"),
    ("real(complex)", "cabs carg cimag creal"),
    (
        "complex(complex)",
        "cacos casin catan ccos ccosh cexp clog conj cproj csin csinh csqrt ctan ctanh",
    ),
    ("complex(complex, complex)", "cpow"),
];

pub fn prototype(name: &str) -> Option<(&'static str, FloatRank)> {
    let find = |table: &[(&'static str, &str)], name: &str| {
        table
            .iter()
            .find(|(_, names)| names.split(' ').any(|listed| listed == name))
            .map(|&(prototype, _)| prototype)
    };
    let mut readings = with_rank(name)
        .filter(|(_, rank)| (FloatRank::Float..=FloatRank::LongDouble).contains(rank));
    (find(FUNCTIONS, name).map(|prototype| (prototype, FloatRank::Double)))
        .or_else(|| readings.find_map(|(stem, rank)| Some((find(MATH_FUNCTIONS, stem)?, rank))))
}

/// What a call can be replaced with.
enum Operation {
    Builtin(Builtin),
    ComplexPart(i32),
    Conjugate,
    StringLength,
}

fn operation(name: &str, abi: &Abi, sets_errno: bool) -> Option<Operation> {
    use FloatFunction::*;
    let builtin = match name {
        "alloca" => Builtin::Alloca { align: abi.biggest_alignment },
        "memcpy" => Builtin::MemoryCopy,
        "memmove" => Builtin::MemoryMove,
        "memset" => Builtin::MemorySet,
        "abs" | "labs" | "llabs" => Builtin::Abs,
        "strlen" => return Some(Operation::StringLength),
        _ => {
            return with_rank(name).find_map(|(stem, _)| match stem {
                "creal" => Some(Operation::ComplexPart(0)),
                "cimag" => Some(Operation::ComplexPart(1)),
                "conj" => Some(Operation::Conjugate),
                _ => {
                    let function = stem.parse().ok()?;
                    let can_fail = matches!(
                        function,
                        Sqrt | Sin | Cos | Tan | Exp | Exp2 | Log | Log2 | Log10 | Pow
                    );
                    (!(can_fail && sets_errno))
                        .then_some(Operation::Builtin(Builtin::Float(function)))
                }
            });
        }
    };
    Some(Operation::Builtin(builtin))
}

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn library_type(&self, name: &str) -> Option<Type<'t>> {
        let (text, rank) = prototype(name)?;
        let (result, list) = text.strip_suffix(')')?.split_once('(')?;
        let words = list.split(", ").filter(|&word| !matches!(word, "" | "..."));
        let parameters: Vec<_> = words.map(|word| self.listed_type(word, rank)).collect();
        let signature = Signature::new(
            self.listed_type(result, rank),
            self.arena.alloc_slice_copy(&parameters),
        );
        Some(self.types.function(Signature { is_variadic: list.ends_with("..."), ..signature }))
    }

    fn listed_type(&self, word: &str, rank: FloatRank) -> Type<'t> {
        if let Some(pointee) = word.strip_suffix('*') {
            return self.types.pointer(self.listed_type(pointee, rank));
        }
        if let Some(plain) = word.strip_prefix("const ") {
            return self.types.qualify(self.listed_type(plain, rank), Qualifiers::CONST);
        }
        match word {
            "char" => self.known.char,
            "int" => self.known.int,
            "long" => self.known.long,
            "long long" => self.types.int(IntRank::LongLong, true),
            "size_t" => self.known.size,
            "real" => self.types.float(rank),
            "complex" => self.types.get(TypeKind::Complex(self.types.float(rank))),
            "va_list" => self
                .known
                .va_list
                .as_array()
                .map_or(self.known.va_list, |(tag, _)| self.types.pointer(tag)),
            _ => self.known.void,
        }
    }

    /// Adds what the C library's headers leave for the compiler to know.
    pub(in crate::sema) fn recognize_library_function(&mut self, function: &Global<'t>) {
        if function.properties.get().linkage != Linkage::External {
            return;
        }
        let add =
            |flag| function.properties.update(|old| Properties { flags: old.flags | flag, ..old });
        let (family, string) = match &*function.name {
            "setjmp" | "_setjmp" | "sigsetjmp" | "__sigsetjmp" | "vfork" | "getcontext" => {
                return add(GlobalFlags::RETURNS_TWICE);
            }
            _ if !self.options.dialect.knows_library => return,
            "abort" | "exit" | "_exit" | "_Exit" | "longjmp" => return add(GlobalFlags::NORETURN),
            "printf" => (FormatFamily::Printf, 0),
            "fprintf" | "sprintf" | "dprintf" | "__printf_chk" => (FormatFamily::Printf, 1),
            "snprintf" | "__fprintf_chk" => (FormatFamily::Printf, 2),
            "__sprintf_chk" => (FormatFamily::Printf, 3),
            "__snprintf_chk" => (FormatFamily::Printf, 4),
            "scanf" => (FormatFamily::Scanf, 0),
            "fscanf" | "sscanf" => (FormatFamily::Scanf, 1),
            _ => return,
        };
        self.globals.facts(function).format.get_or_insert(Format {
            family,
            string,
            first: Some(string + 1),
        });
    }

    /// `__builtin_f` means the library's `f`, whatever the program has made of that name.
    pub(super) fn library_builtin(&mut self, call: Call) -> Checked<Value<'t>> {
        let symbol = Symbol::new(call.name.symbol.strip_prefix("__builtin_").ok_or(Reported)?);
        let function = match self.globals.library.get(&symbol) {
            Some(&function) => function,
            None => {
                let ty = self.library_type(&symbol).ok_or(Reported)?;
                let properties = Properties { symbol: Some(symbol), ..Properties::default() };
                let function = self.new_global(Name { symbol, ..call.name }, ty, properties);
                self.recognize_library_function(function);
                self.globals.library.insert(symbol, function);
                function
            }
        };
        let arguments = self.values(call.arguments)?;
        let callee = self.function_address(function, call.name.span);
        self.call_with(callee, &arguments, call.span)
    }

    /// Whether `function` is the library's, with the prototype that the standard gives it.
    pub(in crate::sema) fn is_library_function(&self, function: &Global<'t>) -> bool {
        let properties = function.properties.get();
        let is_builtin =
            self.globals.library.get(&function.name).is_some_and(|own| own.id == function.id);
        let is_programs_own = function.definition.get().is_some()
            || self.frame.function.is_some_and(|own| own.id == function.id);
        let is_plain = properties.linkage == Linkage::External
            && properties.symbol.is_none()
            && !is_programs_own;
        (is_builtin || (is_plain && self.options.dialect.knows_library))
            && self.library_type(&function.name) == Some(function.ty.get())
    }

    /// Replaces a call to the library where the compiler can do the work itself.
    pub(in crate::sema) fn library_operation(
        &mut self,
        function: &Global<'t>,
        arguments: &[Value<'t>],
        span: Span,
    ) -> Option<Value<'t>> {
        let operation =
            operation(&function.name, self.types.abi(), self.options.dialect.math_errno)?;
        if !self.is_library_function(function) {
            return None;
        }
        let result = function.ty.get().as_function()?.result;
        Some(match operation {
            Operation::Builtin(builtin) => self.builtin(builtin, arguments, result, span),
            Operation::ComplexPart(part) => {
                self.extract(arguments[0], self.number(part, self.known.ptrdiff, span), span)
            }
            Operation::Conjugate => self.unary(UnaryOperator::Complement, arguments[0], span),
            Operation::StringLength => {
                let mut string = arguments[0];
                while let ExprKind::Convert(inner) = string.kind
                    && inner.ty.is_pointer()
                {
                    string = inner;
                }
                let ExprKind::Address(string) = string.kind else { return None };
                self.constant(
                    Constant::Int(memchr::memchr(0, string.as_string()?)? as i128),
                    result,
                    span,
                )
            }
        })
    }
}
