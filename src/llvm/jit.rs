//! Running a module in this process.

use std::{
    ffi::{CString, OsString, c_char, c_int},
    iter,
    mem::{self, ManuallyDrop},
    os::unix::ffi::OsStrExt,
    ptr,
};

use inkwell::{
    OptimizationLevel,
    llvm_sys::{LLVMLinkage, core::*, execution_engine::*, prelude::LLVMValueRef, support::*},
};

use super::{Module, borrow_text, c_string, crash};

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
        let address = |function| unsafe { LLVMGetPointerToGlobal(engine, function) };
        let hook = |function| unsafe { mem::transmute::<*mut _, Hook>(address(function)) };
        Ok(Self {
            main: unsafe { mem::transmute::<*mut _, Main>(address(main.0)) },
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

    let existing = |value: LLVMValueRef| (!value.is_null()).then_some(value);
    let first = existing(unsafe { LLVMGetFirstGlobal(module.raw()) });
    let variables = iter::successors(first, |&each| existing(unsafe { LLVMGetNextGlobal(each) }));
    let functions = module.functions().filter(|it| !it.is_intrinsic()).map(|it| it.0);
    for symbol in functions.chain(variables).collect::<Vec<_>>() {
        let mut length = 0;
        let name = unsafe { borrow_text(LLVMGetValueName2(symbol, &mut length), length) };
        // An `asm` label is marked with a byte that is not part of the symbol.
        let name = name.trim_start_matches('\u{1}');
        let is_needed =
            unsafe { LLVMIsDeclaration(symbol) != 0 && !LLVMGetFirstUse(symbol).is_null() };
        if !is_needed || !unsafe { LLVMSearchForAddressOfSymbol(c_string(name).as_ptr()) }.is_null()
        {
            continue;
        }
        if unsafe { LLVMGetLinkage(symbol) } == LLVMLinkage::LLVMExternalWeakLinkage {
            unsafe { LLVMReplaceAllUsesWith(symbol, LLVMConstNull(LLVMTypeOf(symbol))) };
        } else if !assembly(module).contains(name) {
            return Err(format!("'{name}' is defined neither here nor in libc or libm"));
        }
    }
    Ok(())
}

/// The module's top-level assembly, which may define symbols of its own.
fn assembly<'m>(module: &'m Module) -> &'m str {
    let mut length = 0;
    unsafe { borrow_text(LLVMGetModuleInlineAsm(module.raw(), &mut length), length) }
}

/// The functions in a list of `{ priority, function, data }`, by rising priority.
fn hooks(module: &Module, list: &str) -> Vec<LLVMValueRef> {
    let Some(list) = module.global(list) else { return Vec::new() };
    let entries = unsafe { LLVMGetInitializer(list.0) };
    let count = if entries.is_null() { 0 } else { unsafe { LLVMGetNumOperands(entries) } };
    let entry = |index| unsafe {
        let entry = LLVMGetOperand(entries, index);
        (LLVMConstIntGetZExtValue(LLVMGetOperand(entry, 0)), LLVMGetOperand(entry, 1))
    };
    let mut hooks: Vec<_> = (0..count as u32).map(entry).collect();
    hooks.sort_by_key(|&(priority, _)| priority);
    hooks.into_iter().map(|(_, function)| function).collect()
}
