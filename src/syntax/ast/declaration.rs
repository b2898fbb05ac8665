//! Declarations: specifiers, declarators, initializers and attributes.

use super::{Block, Expr, Invalid, Name, Pragma, StringLiteral};
use crate::source::Span;

/// `static int a = 1, *b;`. A lone `[[attribute]];` at file scope is one without declarators.
#[derive(Clone, Copy, Debug)]
pub struct Declaration<'a> {
    /// Empty only for the implicit `int` of `x;` at file scope.
    pub specifiers: &'a [Specifier<'a>],
    pub declarators: &'a [InitDeclarator<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct InitDeclarator<'a> {
    /// Always has a name.
    pub declarator: Declarator<'a>,
    /// `asm("symbol")`
    pub asm_label: Option<&'a StringLiteral<'a>>,
    pub initializer: Option<Initializer<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct FunctionDefinition<'a> {
    pub specifiers: &'a [Specifier<'a>],
    /// Has a name, and its first derivation is a function.
    pub declarator: Declarator<'a>,
    /// The declarations between an old-style parameter list and the body.
    pub parameter_declarations: &'a [Declaration<'a>],
    pub body: Block<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct StaticAssertion<'a> {
    pub condition: &'a Expr<'a>,
    pub message: Option<&'a StringLiteral<'a>>,
}

/// A type as it is written in a cast or in `sizeof`. The declarator has no name.
#[derive(Clone, Copy, Debug)]
pub struct TypeName<'a> {
    pub specifiers: &'a [Specifier<'a>],
    pub declarator: Declarator<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum TypeOrExpr<'a> {
    Type(&'a TypeName<'a>),
    Expr(&'a Expr<'a>),
}

/// One word of a specifier list. The parser accepts any mix anywhere; sema says which are valid.
#[derive(Clone, Copy, Debug)]
pub struct Specifier<'a> {
    pub kind: SpecifierKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum SpecifierKind<'a> {
    Storage(StorageClass),
    Qualifier(Qualifier),
    Inline,
    Noreturn,
    Keyword(TypeKeyword),
    /// Also an unknown name that stands where only a type could be meant.
    TypedefName(Name),
    Record(&'a Record<'a>),
    Enum(&'a Enum<'a>),
    /// `_Atomic(type)`
    Atomic(&'a TypeName<'a>),
    Typeof(TypeOrExpr<'a>),
    TypeofUnqualified(TypeOrExpr<'a>),
    /// `_BitInt(width)`
    BitInt(&'a Expr<'a>),
    Alignas(TypeOrExpr<'a>),
    Attribute(&'a Attribute<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageClass {
    Typedef,
    Extern,
    Static,
    /// In C23 it also asks to infer the type, if no type is given.
    Auto,
    Register,
    /// `_Thread_local`, `thread_local` or `__thread`
    ThreadLocal,
    Constexpr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    Const,
    Volatile,
    Restrict,
    Atomic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKeyword {
    Void,
    Bool,
    Char,
    Short,
    Int,
    Long,
    Signed,
    Unsigned,
    Float,
    Double,
    Complex,
    /// `__int128`
    Int128,
    /// `_Float16`
    Float16,
    /// `__fp16`
    Fp16,
    /// `__bf16`
    Bf16,
    /// `__mfp8`
    Mfp8,
    /// `__float128`
    Float128,
    /// `__auto_type`
    AutoType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    Struct,
    Union,
}

/// A struct or union specifier. It has a tag, a body or both.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub kind: RecordKind,
    /// Those after the keyword and those directly after the closing brace.
    pub attributes: &'a [Attribute<'a>],
    pub tag: Option<Name>,
    pub members: Option<&'a [MemberItem<'a>]>,
}

#[derive(Clone, Copy, Debug)]
pub enum MemberItem<'a> {
    Declaration(&'a MemberDeclaration<'a>),
    StaticAssertion(&'a StaticAssertion<'a>),
    Pragma(&'a Pragma<'a>),
    Invalid(&'a Invalid<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct MemberDeclaration<'a> {
    pub specifiers: &'a [Specifier<'a>],
    /// Empty for an anonymous struct or union.
    pub declarators: &'a [MemberDeclarator<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct MemberDeclarator<'a> {
    /// Only a bit-field may lack a name.
    pub declarator: Declarator<'a>,
    pub width: Option<&'a Expr<'a>>,
}

/// An enum specifier. It has a tag, a body or both.
#[derive(Clone, Copy, Debug)]
pub struct Enum<'a> {
    /// Those after the keyword and those directly after the closing brace.
    pub attributes: &'a [Attribute<'a>],
    pub tag: Option<Name>,
    /// `enum e : type`
    pub underlying: Option<&'a TypeName<'a>>,
    pub enumerators: Option<&'a [Enumerator<'a>]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Enumerator<'a> {
    pub name: Name,
    pub attributes: &'a [Attribute<'a>],
    pub value: Option<&'a Expr<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Declarator<'a> {
    pub name: Option<Name>,
    /// In the order that they are read aloud, from the name outwards: `*a[3]` is an array of
    /// pointers. To build the type, apply them in reverse to the specifiers' type.
    pub derivations: &'a [Derivation<'a>],
    /// Those before the declarator, after its name, after the whole of it (and after its asm label
    /// or width), and at the start of its parentheses.
    pub attributes: &'a [Attribute<'a>],
    /// For an empty declarator, the last token before it.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Derivation<'a> {
    pub kind: DerivationKind<'a>,
    /// The keyword attributes that follow a parameter list.
    pub keywords: &'a [Attribute<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum DerivationKind<'a> {
    /// With the qualifiers and attributes after the `*`.
    Pointer(&'a [Specifier<'a>]),
    Array(Array<'a>),
    Function(Parameters<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Array<'a> {
    /// The qualifiers, attributes and `static` inside the brackets.
    pub qualifiers: &'a [Specifier<'a>],
    pub length: ArrayLength<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum ArrayLength<'a> {
    /// `[]`
    Omitted,
    /// `[*]`
    Star,
    Expr(&'a Expr<'a>),
}

#[derive(Clone, Copy, Debug)]
pub enum Parameters<'a> {
    /// `(void)` has one parameter here, and `(...)` has none.
    Prototype { parameters: &'a [Parameter<'a>], is_variadic: bool },
    /// `()` in every dialect, or the `(a, b)` of an old-style definition. Elsewhere, `(a, b)` is a
    /// prototype with unknown type names.
    Names(&'a [Name]),
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    pub specifiers: &'a [Specifier<'a>],
    pub declarator: Declarator<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Initializer<'a> {
    Expr(&'a Expr<'a>),
    List(&'a InitializerList<'a>),
}

impl Initializer<'_> {
    pub fn span(self) -> Span {
        match self {
            Self::Expr(expr) => expr.span,
            Self::List(list) => list.span,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct InitializerList<'a> {
    pub elements: &'a [InitializerElement<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct InitializerElement<'a> {
    pub designators: &'a [Designator<'a>],
    pub value: Initializer<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Designator<'a> {
    /// `.name`, or the older `name:`
    Member(Name),
    /// `[index]`
    Index(&'a Expr<'a>),
    /// `[first ... last]`
    Range(&'a Expr<'a>, &'a Expr<'a>),
}

/// One attribute out of `__attribute__((...))` or `[[...]]`.
#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    /// The `gnu` of `[[gnu::packed]]`.
    pub namespace: Option<Name>,
    /// As written: `__packed__` keeps its underscores. It may be a keyword, such as `const`.
    pub name: Name,
    /// A word such as the `printf` of `format(printf, 1, 2)` is an `ExprKind::Name`. `None` if the
    /// parentheses hold something other than expressions, which only unknown attributes may.
    pub arguments: Option<&'a [Expr<'a>]>,
    /// Written without brackets, as `__arm_streaming` is.
    pub is_keyword: bool,
    pub span: Span,
}
