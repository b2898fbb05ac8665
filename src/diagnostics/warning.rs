//! Every warning, with its `-W` name and what turns it on.

use strum::{EnumIter, EnumString, IntoStaticStr};

/// A warning's `-W` name is clang's: the variant's name in kebab case unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[expect(clippy::enum_variant_names, reason = "the names are clang's")]
pub enum Warning {
    Aarch64SmeAttributes,
    AbsoluteValue,
    AddressOfPackedMember,
    AllocSize,
    ArrayBounds,
    ArrayParameter,
    AtomicMemoryOrdering,
    AttributeWarning,
    BackslashNewlineEscape,
    BitfieldConstantConversion,
    BitwiseConditionalParentheses,
    BitwiseInsteadOfLogical,
    BitwiseOpParentheses,
    BoolOperation,
    BuiltinMacroRedefined,
    BuiltinMemcpyChkSize,
    C11Extensions,
    C23Extensions,
    C2yExtensions,
    C99Designator,
    C99Extensions,
    CastAlign,
    CastFunctionTypeMismatch,
    CastQual,
    CharSubscripts,
    Comment,
    CompareDistinctPointerTypes,
    ConditionalTypeMismatch,
    ConditionalUninitialized,
    ConstantConversion,
    ConstantLogicalOperand,
    DanglingElse,
    DeclarationAfterStatement,
    DefaultConstInitFieldUnsafe,
    DefaultConstInitVarUnsafe,
    DeprecatedDeclarations,
    DivisionByZero,
    DollarInIdentifierExtension,
    DoublePromotion,
    DuplicateDeclSpecifier,
    EmptyBody,
    EmptyTranslationUnit,
    EnumCompare,
    ExcessInitializers,
    ExternInitializer,
    ExtraSemi,
    ExtraTokens,
    FlexibleArrayExtensions,
    FloatConversion,
    FloatEqual,
    ForLoopAnalysis,
    Format,
    FormatExtraArgs,
    FormatInsufficientArgs,
    FormatInvalidSpecifier,
    FormatOverflow,
    FormatSecurity,
    FormatTruncation,
    FortifySource,
    FrameAddress,
    FrameLargerThan,
    FreeNonheapObject,
    GnuAutoType,
    GnuComplexInteger,
    GnuConditionalOmittedOperand,
    GnuDesignator,
    GnuEmptyStruct,
    GnuFlexibleArrayUnionMember,
    GnuIncludeNext,
    GnuLabelAsValue,
    GnuNullPointerArithmetic,
    GnuPointerArith,
    GnuStatementExpression,
    GnuStatementExpressionFromMacroExpansion,
    GnuUnionCast,
    GnuVariableSizedTypeNotAtEnd,
    GnuZeroLineDirective,
    GnuZeroVariadicMacroArguments,
    HeaderGuard,
    IgnoredAttributes,
    IgnoredPragmas,
    IgnoredQualifiers,
    ImplicitConstIntFloatConversion,
    ImplicitEnumEnumCast,
    ImplicitFallthrough,
    ImplicitFloatConversion,
    ImplicitFunctionDeclaration,
    ImplicitInt,
    ImplicitIntConversion,
    ImplicitIntConversionOnNegation,
    ImplicitIntFloatConversion,
    ImplicitlyUnsignedLiteral,
    IncompatibleFunctionPointerTypes,
    IncompatiblePointerTypes,
    IncompatiblePointerTypesDiscardsQualifiers,
    InfiniteRecursion,
    InitializerOverrides,
    IntConversion,
    IntInBoolContext,
    IntToPointerCast,
    IntToVoidPointerCast,
    IntegerOverflow,
    InvalidNoreturn,
    InvalidPpToken,
    LanguageExtensionToken,
    LiteralConversion,
    LiteralRange,
    LogicalNotParentheses,
    LogicalOpParentheses,
    LongLong,
    MacroRedefined,
    MainReturnType,
    MemsetTransposedArgs,
    MemsizeComparison,
    MisleadingIndentation,
    MissingBraces,
    MissingDeclarations,
    MissingFieldInitializers,
    MissingPrototypes,
    MissingVariableDeclarations,
    Multichar,
    /// It goes by the name of `Comment`, but is no extension.
    NestedComment,
    NonLiteralNullConversion,
    Nonnull,
    NullCharacter,
    NullDereference,
    NullPointerArithmetic,
    NullPointerSubtraction,
    OrderedCompareFunctionPointers,
    OverlengthStrings,
    OverrideModule,
    Parentheses,
    ParenthesesEquality,
    /// For the extensions that have no name of their own.
    Pedantic,
    PointerArith,
    PointerBoolConversion,
    PointerCompare,
    PointerIntegerCompare,
    PointerSign,
    PointerToEnumCast,
    PointerToIntCast,
    PointerTypeMismatch,
    #[strum(serialize = "#pragma-messages")]
    PragmaMessages,
    PragmaPack,
    ReturnMismatch,
    ReturnStackAddress,
    ReturnType,
    SelfAssign,
    Sentinel,
    Shadow,
    ShiftCountNegative,
    ShiftCountOverflow,
    ShiftNegativeValue,
    ShiftOpParentheses,
    ShiftOverflow,
    #[strum(serialize = "shorten-64-to-32")]
    Shorten64To32,
    SignCompare,
    SignConversion,
    SingleBitBitfieldConstantConversion,
    SizeofArrayArgument,
    SizeofArrayDecay,
    SizeofArrayDiv,
    SizeofPointerDiv,
    SizeofPointerMemaccess,
    SometimesUninitialized,
    StaticLocalInInline,
    StrictPrototypes,
    StringCompare,
    StringConcatenation,
    StringPlusChar,
    StringPlusInt,
    StrncatSize,
    SuspiciousBzero,
    Switch,
    SwitchBool,
    SwitchDefault,
    SwitchEnum,
    TautologicalBitwiseCompare,
    TautologicalCompare,
    TautologicalConstantCompare,
    TautologicalConstantOutOfRangeCompare,
    TautologicalNegationCompare,
    TautologicalOverlapCompare,
    TautologicalPointerCompare,
    TautologicalTypeLimitCompare,
    TautologicalUnsignedCharZeroCompare,
    TautologicalUnsignedEnumZeroCompare,
    TautologicalUnsignedZeroCompare,
    TentativeDefinitionArray,
    TypedefRedefinition,
    UncheckedWarningOption,
    Undef,
    UndefinedInternal,
    UnevaluatedExpression,
    Uninitialized,
    UninitializedConstPointer,
    UnknownAttributes,
    UnknownEscapeSequence,
    UnknownPragmas,
    UnknownWarningOption,
    Unsequenced,
    UnterminatedStringInitialization,
    UnusedButSetParameter,
    UnusedButSetVariable,
    UnusedCommandLineArgument,
    UnusedComparison,
    UnusedConstVariable,
    UnusedFunction,
    UnusedLabel,
    UnusedLocalTypedef,
    UnusedParameter,
    UnusedResult,
    UnusedValue,
    UnusedVariable,
    UserDefinedWarnings,
    #[strum(serialize = "#warnings")]
    UserWarnings,
    Varargs,
    VariadicMacroArgumentsOmitted,
    VariadicMacros,
    VectorConversion,
    Visibility,
    VlaExtension,
    VoidPointerToEnumCast,
    VoidPointerToIntCast,
    XorUsedAsPow,
    ZeroLengthArray,
}

/// What a warning is when no flag names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enablement {
    /// A constraint violation that old code relies on: an error that `-Wno-` can lift.
    Error,
    On,
    /// What ISO C lacks: on under `-pedantic`.
    Pedantic,
    /// On only under its name or a group's, such as `-Wall`.
    Off,
}

impl Warning {
    pub fn name(self) -> &'static str {
        if self == Self::NestedComment { Self::Comment } else { self }.into()
    }

    pub fn enablement(self) -> Enablement {
        use Warning::*;
        match self {
            ImplicitFunctionDeclaration
            | ImplicitInt
            | IncompatibleFunctionPointerTypes
            | IncompatiblePointerTypes
            | IntConversion
            | ReturnMismatch => Enablement::Error,
            C11Extensions
            | C23Extensions
            | C2yExtensions
            | C99Designator
            | C99Extensions
            | Comment
            | DeclarationAfterStatement
            | DollarInIdentifierExtension
            | EmptyTranslationUnit
            | ExtraSemi
            | FlexibleArrayExtensions
            | GnuAutoType
            | GnuComplexInteger
            | GnuConditionalOmittedOperand
            | GnuDesignator
            | GnuEmptyStruct
            | GnuFlexibleArrayUnionMember
            | GnuIncludeNext
            | GnuLabelAsValue
            | GnuPointerArith
            | GnuStatementExpression
            | GnuStatementExpressionFromMacroExpansion
            | GnuUnionCast
            | GnuZeroLineDirective
            | GnuZeroVariadicMacroArguments
            | LanguageExtensionToken
            | LongLong
            | OverlengthStrings
            | Pedantic
            | PointerArith
            | StrictPrototypes
            | TypedefRedefinition
            | VariadicMacroArgumentsOmitted
            | VariadicMacros
            | VlaExtension
            | ZeroLengthArray => Enablement::Pedantic,
            ArrayParameter
            | BitwiseInsteadOfLogical
            | BitwiseOpParentheses
            | BoolOperation
            | CastAlign
            | CastFunctionTypeMismatch
            | CastQual
            | CharSubscripts
            | ConditionalUninitialized
            | DoublePromotion
            | FloatConversion
            | FloatEqual
            | ForLoopAnalysis
            | FrameAddress
            | GnuNullPointerArithmetic
            | IgnoredQualifiers
            | ImplicitFallthrough
            | ImplicitFloatConversion
            | ImplicitIntConversion
            | ImplicitIntConversionOnNegation
            | ImplicitIntFloatConversion
            | InfiniteRecursion
            | IntInBoolContext
            | LogicalOpParentheses
            | MisleadingIndentation
            | MissingBraces
            | MissingFieldInitializers
            | MissingPrototypes
            | MissingVariableDeclarations
            | NullPointerArithmetic
            | NullPointerSubtraction
            | SelfAssign
            | Shadow
            | Shorten64To32
            | SignCompare
            | SignConversion
            | SometimesUninitialized
            | StringConcatenation
            | SwitchDefault
            | SwitchEnum
            | TautologicalBitwiseCompare
            | TautologicalNegationCompare
            | TautologicalOverlapCompare
            | TautologicalTypeLimitCompare
            | TautologicalUnsignedCharZeroCompare
            | TautologicalUnsignedEnumZeroCompare
            | TautologicalUnsignedZeroCompare
            | Undef
            | Uninitialized
            | UninitializedConstPointer
            | UnknownPragmas
            | UnterminatedStringInitialization
            | UnusedButSetParameter
            | UnusedButSetVariable
            | UnusedConstVariable
            | UnusedFunction
            | UnusedLabel
            | UnusedLocalTypedef
            | UnusedParameter
            | UnusedVariable => Enablement::Off,
            _ => Enablement::On,
        }
    }

    /// Whether ISO C forbids what it warns of, so that `-pedantic-errors` makes it an error.
    pub(super) fn is_extension(self) -> bool {
        use Warning::*;
        self.enablement() == Enablement::Pedantic
            || matches!(
                self,
                BuiltinMacroRedefined
                    | CompareDistinctPointerTypes
                    | ConditionalTypeMismatch
                    | ExcessInitializers
                    | ExtraTokens
                    | ImplicitlyUnsignedLiteral
                    | IncompatiblePointerTypesDiscardsQualifiers
                    | InvalidPpToken
                    | MacroRedefined
                    | MissingDeclarations
                    | PointerIntegerCompare
                    | PointerSign
                    | PointerTypeMismatch
                    | UnknownEscapeSequence
            )
    }

    /// Whether it stays a warning under a plain `-Werror`.
    pub(super) fn is_advice(self) -> bool {
        matches!(self, Self::PragmaMessages | Self::UncheckedWarningOption | Self::VectorConversion)
    }
}
