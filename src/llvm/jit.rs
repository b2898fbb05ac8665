//! Running a module in this process.

use std::{
    ffi::{CStr, CString, OsString, c_char, c_int},
    mem::{self, ManuallyDrop},
    os::unix::ffi::OsStrExt,
    ptr,
};

use inkwell::{
    OptimizationLevel,
    llvm_sys::{execution_engine::*, support::*},
};
use itertools::Itertools;

use super::{
    Argument, Builder, Function, Module, Slot, Value, c_string, call, crash,
    startup::{CONSTRUCTORS, DESTRUCTORS},
};

type Hook = extern "C" fn();
type Words = *const *mut c_char;
/// Calls its last argument with the others, which are those of `main`.
type Start = extern "C" fn(c_int, Words, Words, Hook) -> c_int;

unsafe extern "C" {
    static environ: Words;
    fn at_quick_exit(hook: Hook) -> c_int;
}

/// Machine code that stays loaded until the process ends.
pub struct Program {
    start: Start,
    main: Hook,
    /// Both by rising priority.
    constructors: Vec<Hook>,
    destructors: Vec<Hook>,
}

impl Program {
    /// Makes a shared library's symbols available to programs. Says whether it was found.
    pub fn provide(library: &str) -> bool {
        call!(LLVMLoadLibraryPermanently(&*c_string(library))) == 0
    }

    /// Compiles `module`, which must be for the host, and links it to the C library.
    pub fn load(module: &Module, optimize: bool) -> Result<Self, String> {
        let main = module.function("main").filter(|main| !main.is_declaration());
        let main = main.ok_or("there is no 'main' function to run")?;
        resolve_symbols(module)?;
        let constructors = module.hooks(CONSTRUCTORS);
        let destructors = module.hooks(DESTRUCTORS);
        let level = if optimize { OptimizationLevel::Default } else { OptimizationLevel::None };
        let engine =
            module.owner.create_jit_execution_engine(level).map_err(|it| it.to_string())?;
        let engine = ManuallyDrop::new(engine).as_mut_ptr();
        // Debug information would give `start` an unwind table, so it has a module of its own.
        let starter = Module::new(module.context(), "start");
        let start = add_start(&starter);
        // SAFETY: the engine is never dropped, so only the context frees the module.
        unsafe { LLVMAddModule(engine, starter.raw()) };
        // SAFETY: each of these is a function in one of the engine's modules.
        let address = |function: Value| unsafe { LLVMGetPointerToGlobal(engine, function.0) };
        // SAFETY: the address is that of code. Only C and `start` call it, as a C program's would.
        let hook = |function| unsafe { mem::transmute::<*mut _, Hook>(address(function)) };
        let program = Self {
            // SAFETY: `add_start` gave it this signature.
            start: unsafe { mem::transmute::<*mut _, Start>(address(start.as_value())) },
            main: hook(main.as_value()),
            constructors: constructors.into_iter().map(hook).collect(),
            destructors: destructors.into_iter().map(hook).collect(),
        };
        let mut complaint = ptr::null_mut();
        // SAFETY: the engine is alive. On failure LLVM hands over a text that ends with NUL.
        unsafe {
            // The back end may have added calls of its own, which would jump to null.
            match LLVMExecutionEngineGetErrMsg(engine, &mut complaint) {
                0 => Ok(program),
                _ => Err(CStr::from_ptr(complaint).to_string_lossy().trim_end().to_owned()),
            }
        }
    }

    /// Calls `main` with `arguments`, the first being the program's name, and gives its result.
    /// The caller must then `exit`, which runs the destructors and flushes the C streams.
    /// From here on the process is the user's program, and is only as safe as that.
    pub fn run(self, arguments: &[OsString]) -> i32 {
        let leak = |word: &OsString| CString::new(word.as_bytes()).unwrap_or_default().into_raw();
        let words = arguments.iter().map(leak).chain([ptr::null_mut()]).collect::<Vec<_>>().leak();
        crash::restore_default_signals();
        for destructor in self.destructors {
            // SAFETY: the code stays loaded until the process ends.
            unsafe { libc::atexit(destructor) };
        }
        // SAFETY: mcc never changes its environment, and reads the pointer between the program's calls.
        let environment = || unsafe { environ };
        let call =
            |hook| (self.start)(arguments.len() as c_int, words.as_ptr(), environment(), hook);
        self.constructors.into_iter().for_each(|constructor| _ = call(constructor));
        call(self.main)
    }
}

/// Adds a [`Start`]. It has no unwind table, so `pthread_exit` stops there and spares Rust's frames.
fn add_start<'c>(module: &Module<'c>) -> Function<'c> {
    let context = module.context();
    let (int, pointer) = (context.int(32), context.pointer());
    let start =
        module.add_function("mcc.start", int.function(&[int, pointer, pointer, pointer], false));
    start.add_attribute(Slot::Function, context.attribute("nounwind"));
    let (builder, parameters) = (Builder::new(context), start.parameters().collect_vec());
    builder.position_at_end(start.append_block("entry"));
    let main = int.function(&[int, pointer, pointer], false);
    builder.ret(Some(builder.call_indirect(main, parameters[3], &parameters[..3])));
    start
}

/// Makes sure that this process has every symbol that `module` uses and does not define.
fn resolve_symbols(module: &Module) -> Result<(), String> {
    // SAFETY: null stands for this process, and the three addresses are those of functions.
    unsafe {
        LLVMLoadLibraryPermanently(ptr::null());
        // glibc links these three statically into each program, so no library exports them.
        LLVMAddSymbol(c"atexit".as_ptr(), libc::atexit as *mut _);
        LLVMAddSymbol(c"at_quick_exit".as_ptr(), at_quick_exit as *mut _);
        LLVMAddSymbol(c"pthread_atfork".as_ptr(), libc::pthread_atfork as *mut _);
    }

    let functions = module.functions().filter(|it| !it.is_intrinsic()).map(Function::as_global);
    for symbol in functions.chain(module.variables()) {
        let address = symbol.as_value();
        // An `asm` label is marked with a byte that is not part of the symbol.
        let name = symbol.name().trim_start_matches('\u{1}');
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
    !call!(LLVMSearchForAddressOfSymbol(&*c_string(symbol))).is_null()
}
