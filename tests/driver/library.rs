//! The library gives what the command gives.

use std::{fs, thread};

use mcc::{Compiler, Severity};

use super::check_mentions;
use crate::harness::{Outcome, Run, Scratch, Trial, check_same, ensure, trials};

pub fn tests() -> Vec<Trial> {
    trials![products_match_the_command, messages_are_data, flags_about_files_are_refused]
}

fn products_match_the_command() -> Outcome {
    let source = "#include <arm_neon.h>\nfloat sum(float32x4_t v) { return vaddvq_f32(v); }\n";
    let scratch = Scratch::new()?;
    scratch.write("a.c", source)?;
    let ir = Compiler::new(["-emit-llvm"])?.to_ir("a.c", source).output.ok_or("no IR")?;
    check_same(&scratch.mcc("a.c -emit-llvm").succeed()?, &ir)?;

    scratch.mcc("-c -O2 -mneon-portable a.c").succeed()?;
    let expected = fs::read(scratch.join("a.o"))?;
    let compiler = Compiler::new(["-O2", "-mneon-portable"])?;
    let objects = thread::scope(|scope| {
        let threads = [(); 3].map(|()| scope.spawn(|| compiler.to_object("a.c", source).output));
        threads.map(|thread| thread.join().ok().flatten())
    });
    ensure!(objects.iter().all(|object| object.as_ref() == Some(&expected)), "the objects differ");
    Ok(())
}

fn messages_are_data() -> Outcome {
    let compiler = Compiler::new(["-Wall"])?;
    let warned = compiler.check("a.c", "void f(void) {\n  int idle;\n}\n");
    let [warning] = &warned.messages[..] else { return Err(format!("{warned:?}").into()) };
    let position = warning.position.as_ref().ok_or("no position")?;
    ensure!(warned.output.is_some() && warning.severity == Severity::Warning, "{warned:?}");
    ensure!(warning.flag.as_deref() == Some("-Wunused-variable"), "{warning:?}");
    check_same("a.c:2:7", &position.to_string())?;
    check_mentions(&warning.to_string(), "int idle;")?;

    let failed = compiler.to_object("a.c", "int a = ;");
    ensure!(failed.output.is_none() && failed.messages[0].is_error(), "{failed:?}");
    Ok(())
}

fn flags_about_files_are_refused() -> Outcome {
    for flag in ["a.c", "-oa.o", "-c", "--run", "--help", "-lm", "-fbogus", "-march=bogus"] {
        ensure!(Compiler::new([flag]).is_err(), "{flag} is accepted");
    }
    Ok(())
}
