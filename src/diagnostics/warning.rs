//! Every warning, with its `-W` name and what turns it on.

use strum::{EnumIter, EnumString, IntoStaticStr};

/// A warning's `-W` name is clang's: the variant's name in kebab case unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Warning {
    Aarch64SmeAttributes,
    ArrayBounds,
    AttributeWarning,
    BackslashNewlineEscape,
    BuiltinMacroRedefined,
    C11Extensions,
    C23Extensions,
    C2yExtensions,
    C99Designator,
    C99Extensions,
    Comment,
    CompareDistinctPointerTypes,
    ConditionalTypeMismatch,
    ConstantConversion,
    DeclarationAfterStatement,
    DeprecatedDeclarations,
    DivisionByZero,
    DollarInIdentifierExtension,
    EmptyTranslationUnit,
    ExcessInitializers,
    ExtraSemi,
    ExtraTokens,
    FlexibleArrayExtensions,
    Format,
    FormatExtraArgs,
    FormatInsufficientArgs,
    FormatSecurity,
    FrameLargerThan,
    GnuAutoType,
    GnuConditionalOmittedOperand,
    GnuDesignator,
    GnuEmptyStruct,
    GnuFlexibleArrayUnionMember,
    GnuIncludeNext,
    GnuLabelAsValue,
    GnuPointerArith,
    GnuStatementExpression,
    GnuStatementExpressionFromMacroExpansion,
    GnuUnionCast,
    GnuZeroLineDirective,
    GnuZeroVariadicMacroArguments,
    IgnoredAttributes,
    IgnoredPragmas,
    ImplicitFunctionDeclaration,
    ImplicitInt,
    ImplicitlyUnsignedLiteral,
    IncompatibleFunctionPointerTypes,
    IncompatiblePointerTypes,
    IncompatiblePointerTypesDiscardsQualifiers,
    IntConversion,
    IntToPointerCast,
    IntegerOverflow,
    InvalidPpToken,
    LanguageExtensionToken,
    LiteralConversion,
    LiteralRange,
    LongLong,
    MacroRedefined,
    MissingDeclarations,
    Multichar,
    Nonnull,
    NullCharacter,
    OverlengthStrings,
    OverrideModule,
    Parentheses,
    /// For the extensions that have no name of their own.
    Pedantic,
    PointerArith,
    PointerIntegerCompare,
    PointerSign,
    PointerToIntCast,
    PointerTypeMismatch,
    #[strum(serialize = "#pragma-messages")]
    PragmaMessages,
    ReturnMismatch,
    ReturnStackAddress,
    ReturnType,
    Sentinel,
    ShiftCountNegative,
    ShiftCountOverflow,
    SizeofArrayArgument,
    StrictPrototypes,
    Switch,
    TentativeDefinitionArray,
    TypedefRedefinition,
    UncheckedWarningOption,
    Undef,
    UnknownAttributes,
    UnknownEscapeSequence,
    UnknownPragmas,
    UnknownWarningOption,
    UnusedCommandLineArgument,
    UnusedFunction,
    UnusedLabel,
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
    VlaExtension,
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
        self.into()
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
            Undef | UnknownPragmas | UnusedFunction | UnusedLabel | UnusedParameter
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
