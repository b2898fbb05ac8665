//! The flags that mcc knows, and ignores or refuses.

use crate::driver::options::flag::{Effect::*, Flag};

#[rustfmt::skip]
pub const DEFAULTS: &[Flag] = &[
    Flag("-fenable-matrix, -fhosted, -fno-semantic-interposition, -fno-strict-enums, -fno-stack-check, -fintegrated-as, \
          -fexcess-precision=standard, -fexcess-precision=fast, -fdollars-in-identifiers, \
          -finput-charset=UTF-8, -fexec-charset=UTF-8, \
          -mlittle-endian, -mcmodel=small, -mfp16-format=ieee, \
          -mfpmath=sse, -fsigned-bitfields, -no-canonical-prefixes, -fno-rtti",
        "These name a default", Ignore),
];

#[rustfmt::skip]
pub const HINTS: &[Flag] = &[
    Flag("-f[no-]fat-lto-objects, -f[no-]merge-all-constants, \
          -f[no-]verbose-asm, -f[no-]addrsig, -f[no-]standalone-debug, \
          -g[no-]column-info, -g[no-]record-gcc-switches, -pipe",
        "Choices about size, speed and notes for tools", Ignore),
    Flag("-f[no-]align-functions, -f[no-]align-loops, -f[no-]align-jumps, -falign-jumps=<bytes>, \
          -f[no-]align-labels, -falign-labels=<bytes>, -mtls-dialect=<dialect>, -f[no-]use-linker-plugin, \
          -g[no-]record-command-line, -f[no-]record-gcc-switches, -ggnu-pubnames, \
          -fsanitize-address-use-after-scope",
        "More of those", Ignore),
    Flag("-fvisibility-inlines-hidden, -flto-jobs=<count>, -frandom-seed=<text>, -f[no-]limit-debug-info, \
          -f[no-]merge-constants, -f[no-]unroll-all-loops, -f[no-]cx-limited-range, -gdwarf-aranges, \
          -gpubnames, -fparse-all-comments, -fno-working-directory, -shared-libasan, -shared-libsan",
        "And more, some of them for C++ or for GCC", Ignore),
    Flag("-emit-pch, -f[no-]pch-timestamp, -f[no-]pch-instantiate-templates, -fpch-preprocess",
        "Choices about precompiled headers, which mcc reads again", Ignore),
    Flag("-fmessage-length=<width>, -f[no-]diagnostics-show-option, \
          -f[no-]caret-diagnostics, -f[no-]show-column, -fmacro-backtrace-limit=<count>, \
          -fansi-escape-codes, -fdiagnostics-absolute-paths, -Rpass-analysis=<regex>",
        "Other compilers' choices about their messages", Ignore),
];

#[rustfmt::skip]
pub const REFUSED: &[Flag] = &[
    Flag("-fprofile-<use>, -pg, -fopenmp, \
          -fno-asm",
        "What mcc cannot do", Refuse),
    Flag("-unwindlib=<name>, -isystem-after <folder>, -I-, -object-file-name=<name>",
        "Flags that a shorter one would otherwise take for its value", Refuse),
];
