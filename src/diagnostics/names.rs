//! What a name after `-W` stands for: a warning, a group of them, or one that only clang has.

use strum::IntoEnumIterator;

use super::{Warning, warning::Enablement};
use crate::support::nearest;

/// Names that cover other warnings, besides the one of that name if there is one.
const GROUPS: &[(&str, &str)] = &[
    ("attributes", "unknown-attributes ignored-attributes"),
    ("conversion", "constant-conversion int-conversion"),
    ("cpp", "#warnings"),
    ("deprecated", "deprecated-declarations"),
    ("div-by-zero", "division-by-zero"),
    ("endif-labels", "extra-tokens"),
    ("format", "format-extra-args format-insufficient-args"),
    ("format=2", "format format-extra-args format-insufficient-args"),
    ("implicit", "implicit-function-declaration implicit-int"),
    (
        "incompatible-pointer-types",
        "incompatible-function-pointer-types incompatible-pointer-types-discards-qualifiers",
    ),
    ("pragmas", "unknown-pragmas ignored-pragmas"),
    ("return-local-addr", "return-stack-address"),
    ("return-type", "return-mismatch"),
    ("unused", "unused-function unused-label unused-result unused-value unused-variable"),
];

/// clang's warnings that real builds pass and that mcc never gives. They are accepted quietly.
const FOREIGN: &str = "\
    absolute-value address address-of-packed-member aggregate-return alloca array-parameter \
    array-bounds-pointer-arithmetic asm-operand-widths assign-enum assume atomic-alignment \
    atomic-implicit-seq-cst bad-function-cast bitfield-constant-conversion \
    bitwise-instead-of-logical bitwise-op-parentheses bool-conversion bool-operation \
    builtin-requires-header c++-compat c++11-extensions c++11-long-long c++11-narrowing \
    c++98-compat c++98-compat-pedantic c11-extensions c23-extensions c2x-extensions c99-compat \
    c99-designator c99-extensions cast-align cast-function-type cast-function-type-strict \
    cast-qual char-subscripts comma comment conditional-uninitialized constant-logical-operand \
    covered-switch-default dangling-else date-time declaration-after-statement \
    deprecated-non-prototype disabled-macro-expansion disabled-optimization documentation \
    documentation-unknown-command dollar-in-identifier-extension double-promotion \
    duplicate-decl-specifier duplicate-enum empty-body empty-translation-unit enum-compare \
    enum-conversion expansion-to-defined extra-semi extra-semi-stmt fatal-errors \
    flexible-array-extensions float-conversion float-equal format-nonliteral format-overflow \
    format-pedantic format-security format-signedness format-truncation format-y2k \
    format-zero-length fortify-source four-char-constants frame-address frame-larger-than \
    free-nonheap-object global-constructors gnu gnu-anonymous-struct gnu-binary-literal \
    gnu-case-range gnu-conditional-omitted-operand gnu-designator gnu-empty-initializer \
    gnu-empty-struct gnu-folding-constant gnu-label-as-value gnu-statement-expression \
    gnu-variable-sized-type-not-at-end gnu-zero-variadic-macro-arguments header-guard \
    ignored-optimization-argument ignored-qualifiers implicit-const-int-float-conversion \
    implicit-fallthrough implicit-float-conversion implicit-int-conversion \
    implicit-int-float-conversion import incompatible-library-redeclaration infinite-recursion \
    init-self initializer-overrides inline int-in-bool-context int-to-void-pointer-cast \
    invalid-command-line-argument invalid-noreturn invalid-pch invalid-source-encoding \
    jump-misses-init keyword-macro language-extension-token \
    logical-not-parentheses logical-op-parentheses long-long loop-analysis main \
    main-return-type misleading-indentation missing-braces missing-field-initializers \
    missing-format-attribute missing-include-dirs missing-noreturn missing-prototypes \
    missing-variable-declarations narrowing nested-anon-types nested-externs newline-eof \
    non-literal-null-conversion nonnull null-dereference null-pointer-arithmetic \
    null-pointer-subtraction nullability-completeness nullability-extension old-style-cast \
    old-style-definition overflow overlength-strings override-init packed padded \
    parentheses-equality pass-failed pedantic pointer-arith pointer-bool-conversion \
    pointer-compare pragma-pack psabi redundant-decls redundant-parens reserved-id-macro \
    reserved-identifier reserved-macro-identifier self-assign sentinel sequence-point shadow \
    shadow-all shift-negative-value shift-op-parentheses shift-overflow shift-sign-overflow \
    shorten-64-to-32 sign-compare sign-conversion sign-promo single-bit-bitfield-constant-conversion \
    sizeof-array-div sizeof-pointer-div sizeof-pointer-memaccess sometimes-uninitialized \
    stack-protector static-in-inline strict-aliasing strict-aliasing=0 strict-aliasing=1 \
    strict-aliasing=2 strict-overflow strict-overflow=1 strict-overflow=2 strict-overflow=3 \
    strict-overflow=4 strict-overflow=5 strict-prototypes string-compare string-concatenation \
    string-conversion string-plus-int switch-bool switch-default switch-enum \
    tautological-compare tautological-constant-compare tautological-constant-in-range-compare \
    tautological-constant-out-of-range-compare tautological-pointer-compare \
    tautological-type-limit-compare tautological-unsigned-zero-compare thread-safety trigraphs \
    type-limits typedef-redefinition unaligned-access undefined-inline undefined-internal \
    unguarded-availability uninitialized unneeded-internal-declaration unreachable-code \
    unreachable-code-aggressive unreachable-code-break unreachable-code-return \
    unsafe-buffer-usage unsequenced unterminated-string-initialization unused-but-set-parameter \
    unused-but-set-variable unused-const-variable unused-local-typedef unused-local-typedefs \
    unused-macros used-but-marked-unused variadic-macros vector-conversion visibility vla \
    vla-extension void-pointer-to-int-cast volatile-register-var write-strings \
    zero-as-null-pointer-constant zero-length-array";

/// Whether `-W{name}` is accepted.
pub fn is_warning_name(name: &str) -> bool {
    members(name).is_some()
}

/// The warnings that `name` stands for, if it is known.
pub(super) fn members(name: &str) -> Option<Vec<Warning>> {
    let enabled_by = |level| Warning::iter().filter(|it| it.enablement() == level).collect();
    match name {
        "everything" => Some(Warning::iter().collect()),
        "all" | "most" => Some(enabled_by(Enablement::All)),
        "" | "extra" => Some(enabled_by(Enablement::Extra)),
        _ if name.starts_with("frame-larger-than=") || name.starts_with("larger-than=") => {
            Some(Vec::new())
        }
        _ => {
            let group = GROUPS.iter().filter(|(group, _)| *group == name);
            let names = group.flat_map(|(_, members)| members.split(' ')).chain([name]);
            let warnings: Vec<Warning> = names.filter_map(|name| name.parse().ok()).collect();
            let is_known = !warnings.is_empty() || FOREIGN.split(' ').any(|it| it == name);
            is_known.then_some(warnings)
        }
    }
}

/// The complaint about `-W{flag}`, whose part `name` is not known.
pub(super) fn unknown_name(flag: &str, name: &str) -> String {
    let groups = GROUPS.iter().map(|&(group, _)| group).chain(["all", "extra", "error"]);
    let known = Warning::iter().map(Warning::name).chain(groups).chain(FOREIGN.split(' '));
    let prefix = flag.strip_suffix(name).unwrap_or_default();
    let hint = nearest(name, known).map(|meant| format!("; did you mean '-W{prefix}{meant}'?"));
    format!("unknown warning option '-W{flag}'{}", hint.unwrap_or_default())
}
