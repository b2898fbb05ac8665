//! What each keyword and punctuator is to the parser.

use super::ast::{
    BinaryOperator, Control, Qualifier, RecordKind, StorageClass, TypeKeyword, UnaryOperator,
};
use crate::dialect::{Dialect, Standard};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terminal {
    Identifier,
    TypedefName,
    Number,
    Character,
    String,
    Pragma,
    /// A punctuator that C has no use for, such as `#`.
    Stray,
    End,

    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Comma,
    Colon,
    Semicolon,
    Question,
    Ellipsis,
    Dot,
    Arrow,
    Increment,
    Decrement,
    /// Some of these are prefix operators too.
    Binary(BinaryOperator),
    Assign(Option<BinaryOperator>),
    Prefix(UnaryOperator),
    /// An operator from a table, with the precedence of `like`, or its compound assignment.
    New {
        like: BinaryOperator,
        assigns: bool,
    },

    Storage(StorageClass),
    Qualifier(Qualifier),
    Type(TypeKeyword),
    Record(RecordKind),
    Enum,
    Inline,
    Noreturn,
    Typeof,
    TypeofUnqualified,
    BitInt,
    Alignas,

    Control(Control),
    Asm,
    Attribute,
    Extension,
    LocalLabels,
    StaticAssert,

    Bool(bool),
    Nullptr,
    Sizeof,
    Alignof,
    Generic,
    Builtin(Builtin),
}

/// The builtins that take a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    VaArg,
    ConvertVector,
    BitCast,
    TypesCompatible,
    Offsetof,
    MatrixRows,
    MatrixColumns,
}

impl Terminal {
    pub const STAR: Self = Self::Binary(BinaryOperator::Multiply);
    pub const EQUALS: Self = Self::Assign(None);

    pub fn of_punctuator(spelling: &str) -> Self {
        match spelling {
            "(" => Self::OpenParen,
            ")" => Self::CloseParen,
            "[" => Self::OpenBracket,
            "]" => Self::CloseBracket,
            "{" => Self::OpenBrace,
            "}" => Self::CloseBrace,
            "," => Self::Comma,
            ":" => Self::Colon,
            ";" => Self::Semicolon,
            "?" => Self::Question,
            "..." => Self::Ellipsis,
            "." => Self::Dot,
            "->" => Self::Arrow,
            "++" => Self::Increment,
            "--" => Self::Decrement,
            "~" => Self::Prefix(UnaryOperator::Complement),
            "!" => Self::Prefix(UnaryOperator::Not),
            "=" => Self::EQUALS,
            _ => match (spelling.parse(), spelling.strip_suffix('=').map(str::parse)) {
                (Ok(operator), _) => Self::Binary(operator),
                (_, Some(Ok(operator))) => Self::Assign(Some(operator)),
                _ => Self::Stray,
            },
        }
    }

    /// The terminal of a word that is a keyword in `dialect`, and how the grammar spells it.
    pub fn of_keyword<'w>(word: &'w str, dialect: &Dialect) -> Option<(Self, &'w str)> {
        let spelling = grammar_spelling(word, dialect)?;
        let terminal = match spelling {
            "typedef" => Self::Storage(StorageClass::Typedef),
            "extern" => Self::Storage(StorageClass::Extern),
            "static" => Self::Storage(StorageClass::Static),
            "auto" => Self::Storage(StorageClass::Auto),
            "register" => Self::Storage(StorageClass::Register),
            "_Thread_local" => Self::Storage(StorageClass::ThreadLocal),
            "constexpr" => Self::Storage(StorageClass::Constexpr),
            "const" => Self::Qualifier(Qualifier::Const),
            "volatile" => Self::Qualifier(Qualifier::Volatile),
            "restrict" => Self::Qualifier(Qualifier::Restrict),
            "_Atomic" => Self::Qualifier(Qualifier::Atomic),
            "void" => Self::Type(TypeKeyword::Void),
            "_Bool" => Self::Type(TypeKeyword::Bool),
            "char" => Self::Type(TypeKeyword::Char),
            "short" => Self::Type(TypeKeyword::Short),
            "int" => Self::Type(TypeKeyword::Int),
            "long" => Self::Type(TypeKeyword::Long),
            "signed" => Self::Type(TypeKeyword::Signed),
            "unsigned" => Self::Type(TypeKeyword::Unsigned),
            "float" => Self::Type(TypeKeyword::Float),
            "double" => Self::Type(TypeKeyword::Double),
            "_Complex" => Self::Type(TypeKeyword::Complex),
            "__int128" => Self::Type(TypeKeyword::Int128),
            "_Float16" => Self::Type(TypeKeyword::Float16),
            "__fp16" => Self::Type(TypeKeyword::Fp16),
            "__bf16" => Self::Type(TypeKeyword::Bf16),
            "__mfp8" => Self::Type(TypeKeyword::Mfp8),
            "__float128" => Self::Type(TypeKeyword::Float128),
            "__auto_type" => Self::Type(TypeKeyword::AutoType),
            "struct" => Self::Record(RecordKind::Struct),
            "union" => Self::Record(RecordKind::Union),
            "enum" => Self::Enum,
            "inline" => Self::Inline,
            "_Noreturn" => Self::Noreturn,
            "typeof" => Self::Typeof,
            "typeof_unqual" => Self::TypeofUnqualified,
            "_BitInt" => Self::BitInt,
            "_Alignas" => Self::Alignas,
            "asm" => Self::Asm,
            "__attribute__"
            | "__arm_streaming"
            | "__arm_streaming_compatible"
            | "__arm_locally_streaming"
            | "__arm_new"
            | "__arm_in"
            | "__arm_out"
            | "__arm_inout"
            | "__arm_preserves"
            | "__arm_agnostic" => Self::Attribute,
            "__extension__" => Self::Extension,
            "__label__" => Self::LocalLabels,
            "_Static_assert" => Self::StaticAssert,
            "true" => Self::Bool(true),
            "false" => Self::Bool(false),
            "nullptr" => Self::Nullptr,
            "sizeof" => Self::Sizeof,
            "_Alignof" => Self::Alignof,
            "_Generic" => Self::Generic,
            "__real__" => Self::Prefix(UnaryOperator::Real),
            "__imag__" => Self::Prefix(UnaryOperator::Imaginary),
            "__builtin_va_arg" => Self::Builtin(Builtin::VaArg),
            "__builtin_convertvector" => Self::Builtin(Builtin::ConvertVector),
            "__builtin_bit_cast" => Self::Builtin(Builtin::BitCast),
            "__builtin_types_compatible_p" => Self::Builtin(Builtin::TypesCompatible),
            "__builtin_offsetof" => Self::Builtin(Builtin::Offsetof),
            "__builtin_matrix_rows" => Self::Builtin(Builtin::MatrixRows),
            "__builtin_matrix_columns" => Self::Builtin(Builtin::MatrixColumns),
            _ => Self::Control(spelling.parse().ok()?),
        };
        Some((terminal, spelling))
    }

    /// Whether this is a keyword that names a type, alone or with what follows it.
    pub fn is_type_specifier(self) -> bool {
        use Terminal::*;
        matches!(self, Type(_) | Record(_) | Enum | Typeof | TypeofUnqualified | BitInt)
    }

    /// Whether this is a keyword that only a declaration or a type name can begin with.
    pub fn is_specifier(self) -> bool {
        use Terminal::*;
        self.is_type_specifier()
            || matches!(self, Storage(_) | Qualifier(_) | Inline | Noreturn | Alignas)
    }
}

/// Resolves synonyms. There is no spelling for a word that only other dialects reserve.
fn grammar_spelling<'w>(word: &'w str, dialect: &Dialect) -> Option<&'w str> {
    let (is_c99, is_c23) = (dialect.standard >= Standard::C99, dialect.standard >= Standard::C23);
    let (spelling, is_reserved) = match word {
        "restrict" => (word, is_c99),
        "inline" => (word, is_c99 || dialect.gnu),
        "asm" => (word, dialect.gnu),
        "typeof" => (word, is_c23 || dialect.gnu),
        "typeof_unqual" | "constexpr" | "true" | "false" | "nullptr" => (word, is_c23),
        "bool" => ("_Bool", is_c23),
        "alignas" => ("_Alignas", is_c23),
        "alignof" => ("_Alignof", is_c23),
        "static_assert" => ("_Static_assert", is_c23),
        "thread_local" => ("_Thread_local", is_c23),
        "__alignof" | "__alignof__" => ("_Alignof", true),
        "__asm" | "__asm__" => ("asm", true),
        "__attribute" => ("__attribute__", true),
        "__complex" | "__complex__" => ("_Complex", true),
        "__const" | "__const__" => ("const", true),
        "__imag" => ("__imag__", true),
        "__inline" | "__inline__" => ("inline", true),
        "__real" => ("__real__", true),
        "__restrict" | "__restrict__" => ("restrict", true),
        "__signed" | "__signed__" => ("signed", true),
        "__thread" => ("_Thread_local", true),
        "__typeof" | "__typeof__" => ("typeof", true),
        "__typeof_unqual" | "__typeof_unqual__" => ("typeof_unqual", true),
        "__volatile" | "__volatile__" => ("volatile", true),
        _ => (word, true),
    };
    is_reserved.then_some(spelling)
}
