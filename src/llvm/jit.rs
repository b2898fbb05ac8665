//! Running a module in this process.

use std::{
    ffi::{CString, OsString, c_char, c_int},
    mem::{self, ManuallyDrop},
    os::unix::ffi::OsStrExt,
    ptr,
};

use inkwell::{
    OptimizationLevel,
    llvm_sys::{execution_engine::*, support::*},
};
use itertools::Itertools;

use super::{Function, Global, Module, Value, c_string, crash};

type Hook = extern "C" fn();
type Main = extern "C" fn(c_int, *const *mut c_char, *const *mut c_char) -> c_int;

unsafe extern "C" {
    static environ: *const *mut c_char;
}

/// Machine code that stays loaded until the process ends.
pub struct Program {
    main: Main,
    /// Both by rising priority.
    constructors: Vec<Hook>,
    destructors: Vec<Hook>,
}

impl Program {
    /// Compiles `module`, which must be for the host, and links it to the C library.
    pub fn load(module: &Module, optimize: bool) -> Result<Self, String> {
        let main = module.function("main").filter(|main| !main.is_declaration());
        let main = main.ok_or("there is no 'main' function to run")?;
        resolve_symbols(module)?;
        let (constructors, destructors) =
            (hooks(module, "llvm.global_ctors"), hooks(module, "llvm.global_dtors"));
        let level = if optimize { OptimizationLevel::Default } else { OptimizationLevel::None };
        let engine =
            module.owner.create_jit_execution_engine(level).map_err(|it| it.to_string())?;
        let engine = ManuallyDrop::new(engine).as_mut_ptr();
        let address = |function: Value| unsafe { LLVMGetPointerToGlobal(engine, function.0) };
        let hook = |function| unsafe { mem::transmute::<*mut _, Hook>(address(function)) };
        Ok(Self {
            main: unsafe { mem::transmute::<*mut _, Main>(address(main.as_value())) },
            constructors: constructors.into_iter().map(hook).collect(),
            destructors: destructors.into_iter().map(hook).collect(),
        })
    }

    /// Calls `main` with `arguments`, the first being the program's name, and gives its result.
    /// The caller must then `exit`, which runs the destructors and flushes the C streams.
    pub fn run(self, arguments: &[OsString]) -> i32 {
        let leak = |word: &OsString| CString::new(word.as_bytes()).unwrap_or_default().into_raw();
        let words = arguments.iter().map(leak).chain([ptr::null_mut()]).collect::<Vec<_>>().leak();
        crash::restore_default_signals();
        for destructor in self.destructors {
            unsafe { libc::atexit(destructor) };
        }
        self.constructors.iter().for_each(|constructor| constructor());
        (self.main)(arguments.len() as c_int, words.as_ptr(), unsafe { environ })
    }
}

/// Makes sure that this process has every symbol that `module` uses and does not define.
fn resolve_symbols(module: &Module) -> Result<(), String> {
    unsafe { LLVMLoadLibraryPermanently(ptr::null()) };
    // glibc links these two statically into each program, so no library exports them.
    unsafe { LLVMAddSymbol(c"atexit".as_ptr(), libc::atexit as *mut _) };
    unsafe { LLVMAddSymbol(c"pthread_atfork".as_ptr(), libc::pthread_atfork as *mut _) };

    let functions = module.functions().filter(|it| !it.is_intrinsic()).map(Function::as_global);
    for symbol in functions.chain(module.variables()) {
        let address = symbol.as_value();
        // An `asm` label is marked with a byte that is not part of the symbol.
        let name = address.name().trim_start_matches('\u{1}');
        if !symbol.is_declaration() || !address.is_used() || is_loaded(name) {
            continue;
        }
        if symbol.is_weak_reference() {
            address.replace_all_uses_with(address.ty().zero());
        } else if !module.assembly().contains(name) {
            return Err(format!("'{name}' is defined neither here nor in libc or libm"));
        }
    }
    Ok(())
}

fn is_loaded(symbol: &str) -> bool {
    !unsafe { LLVMSearchForAddressOfSymbol(c_string(symbol).as_ptr()) }.is_null()
}

/// The functions in a list of `{ priority, function, data }`, by rising priority.
fn hooks<'c>(module: &Module<'c>, list: &str) -> Vec<Value<'c>> {
    let entries = module.global(list).and_then(Global::initializer);
    (entries.into_iter().flat_map(Value::operands))
        .sorted_by_key(|entry| entry.operand(0).as_unsigned())
        .map(|entry| entry.operand(1))
        .collect()
}
