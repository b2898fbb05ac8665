//! Which of LLVM's passes run.

use super::{Outcome, console, input::Language, options::Options, session::Session, unit::Unit};
use crate::{
    codegen::Goal,
    instrument,
    llvm::{PassOptions, Switch},
    portable,
    tree::Sanitizers,
};

impl Session<'_> {
    /// Comes before the matrix stage, whose passes would make a plain `select` of a row's choice.
    pub fn copy_loops(&self, unit: &Unit) {
        if copies_loops(self.options) && self.options.dumped_stage.is_none() {
            portable::separate_usual_paths(&unit.module, &unit.machine);
        }
    }

    pub fn run_pipeline(&mut self, unit: &Unit) -> Outcome {
        let options = self.options;
        let level = match options.code.goal {
            Goal::Size => "s".to_owned(),
            Goal::LeastSize => "z".to_owned(),
            Goal::Speed | Goal::Unoptimized => options.level().to_string(),
        };
        let kind = if self.is_merged { "lto" } else { "default" };
        let (mut pipeline, mut switches) = (format!("{kind}<O{level}>"), Vec::new());
        if pipeline == "default<O0>" {
            // The rest of LLVM's is for C++, and still visits every instruction.
            pipeline = "function(ee-instrument),always-inline".to_owned();
        }
        if options.level.is_none() && options.is_inspection() && unit.language != Language::Ir {
            pipeline += ",function(sroa)";
        }
        // A named pipeline chooses its vectorizers by its level, whatever its options say.
        for (wish, is_default, switch, pass) in vectorizers(options) {
            match (wish, is_default) {
                (Some(false), true) => switches.push(Switch { name: switch, value: 0, default: 1 }),
                (Some(true), false) if options.level() > 0 => {
                    pipeline +=
                        &format!(",function({pass},instcombine<no-verify-fixpoint>,simplifycfg)");
                }
                _ => {}
            }
        }
        if options.code.sanitizing.has(Sanitizers::ADDRESS) {
            instrument::keep_accesses_apart(&unit.module);
        }
        self.run_passes(unit, &pipeline, &switches)?;
        if copies_loops(options) && options.unrolls_loops != Some(false) {
            portable::unroll_usual_paths(&unit.module, &unit.machine);
        }
        self.stopwatch.lap("optimize");
        Ok(())
    }

    pub fn run_passes(&mut self, unit: &Unit, pipeline: &str, switches: &[Switch]) -> Outcome {
        let unroll_loops = self.options.unrolls_loops.unwrap_or(self.options.level() >= 2);
        let options = PassOptions { switches, unroll_loops };
        let outcome = unit.machine.run_passes(&unit.module, pipeline, options);
        self.require(outcome.map_err(|reason| console::internal_error(&reason)))
    }
}

fn copies_loops(options: &Options) -> bool {
    options.code.goal == Goal::Speed && options.level() >= 2
}

/// For each: what a flag says, whether the pipeline has it, its option and its pass.
fn vectorizers(options: &Options) -> [(Option<bool>, bool, &'static str, &'static str); 2] {
    let may_grow = options.level() >= 2 && options.code.goal != Goal::LeastSize;
    [
        (options.vectorizes_loops, may_grow, "vectorize-loops", "loop-vectorize"),
        (options.vectorizes_straight_lines, may_grow, "vectorize-slp", "slp-vectorizer"),
    ]
}
