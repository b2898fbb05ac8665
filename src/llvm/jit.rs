//! Running a module in this process.

use std::ffi::CString;

use inkwell::OptimizationLevel;

use super::Module;

/// Runs `main` with `arguments`, the first being the program's name, and gives its result.
/// A [`super::Machine`] for the host must have been made before.
pub fn run(module: &Module, optimize: bool, arguments: &[CString]) -> Result<i32, String> {
    let level = if optimize { OptimizationLevel::Default } else { OptimizationLevel::None };
    let engine =
        module.owner.create_jit_execution_engine(level).map_err(|error| error.to_string())?;
    let main = module.owner.get_function("main").ok_or("the program has no `main` function")?;
    let arguments: Vec<_> =
        arguments.iter().filter_map(|argument| argument.to_str().ok()).collect();
    engine.run_static_constructors();
    let status = unsafe { engine.run_function_as_main(main, &arguments) };
    engine.run_static_destructors();
    Ok(status)
}
