//! Every warning, with its `-W` name and what turns it on.

use strum::{EnumIter, EnumString, IntoStaticStr};

/// A warning's `-W` name is clang's: the variant's name in kebab case unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Warning {
    ArrayBounds,
    AttributeWarning,
    BackslashNewlineEscape,
    BuiltinMacroRedefined,
    CompareDistinctPointerTypes,
    ConditionalTypeMismatch,
    ConstantConversion,
    DeprecatedDeclarations,
    DivisionByZero,
    ExcessInitializers,
    ExtraTokens,
    Format,
    FormatExtraArgs,
    FormatInsufficientArgs,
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
    LiteralConversion,
    LiteralRange,
    MacroRedefined,
    MissingDeclarations,
    Multichar,
    Nonnull,
    NullCharacter,
    OverrideModule,
    Parentheses,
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
    Switch,
    TentativeDefinitionArray,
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
    VectorConversion,
}

/// What a warning is when no flag names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enablement {
    /// A constraint violation that old code relies on: an error that `-Wno-` can lift.
    Error,
    On,
    /// On under `-Wall`.
    All,
    /// On under `-Wextra`.
    Extra,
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
            UnknownPragmas | UnusedFunction | UnusedLabel | UnusedVariable => Enablement::All,
            UnusedParameter => Enablement::Extra,
            Undef => Enablement::Off,
            _ => Enablement::On,
        }
    }
}
