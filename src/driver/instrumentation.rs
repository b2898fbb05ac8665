//! The passes that add coverage counters and AddressSanitizer's checks.

use std::{env, path};

use super::{
    Outcome,
    input::{cannot, read_file},
    output::{self, Artifact},
    session::Session,
    unit::Unit,
};
use crate::{
    diagnostics::Message,
    instrument,
    llvm::{Module, PassOptions, Switch},
    tree::Sanitizers,
};

const fn on(name: &'static str) -> Switch {
    Switch { name, value: 1, default: 0 }
}

/// What libFuzzer reads: a counter and an address for each edge, indirect calls and comparisons.
const FUZZING: [Switch; 4] = [
    Switch { value: 4, ..on("sanitizer-coverage-level") },
    on("sanitizer-coverage-inline-8bit-counters"),
    on("sanitizer-coverage-pc-table"),
    on("sanitizer-coverage-trace-compares"),
];

impl Session<'_> {
    /// Comes before optimization, so that the counts are those of the source's lines.
    pub fn count_lines(&mut self, unit: &Unit) -> Outcome {
        let options = self.options;
        if !options.counts_arcs && !options.writes_coverage_notes {
            return Ok(());
        }
        let (Some(notes), Some(counts)) = ((self.companion)("gcno"), (self.companion)("gcda"))
        else {
            return Ok(());
        };
        let copy = (!options.counts_arcs).then(|| unit.module.duplicate());
        let module = copy.as_ref().unwrap_or(&unit.module);
        let counts = path::absolute(&counts).unwrap_or(counts);
        let bytes = output::deferring_interrupts(|| {
            let file = tempfile::NamedTempFile::new();
            let file =
                file.map_err(|error| cannot("create a file in", &env::temp_dir(), &error))?;
            name_coverage_files(module, [file.path(), &counts].map(|it| it.display().to_string()));
            let atomic = [on("gcov-atomic-counter")];
            let switches = if options.counts_atomically.unwrap_or(options.pthread) {
                &atomic[..]
            } else {
                &[]
            };
            let options = PassOptions { switches, ..PassOptions::default() };
            unit.machine
                .run_passes(module, "insert-gcov-profiling", options)
                .map_err(Message::error)?;
            read_file(file.path())
        });
        let bytes = self.require(bytes)?;
        self.side_files.extend(options.writes_coverage_notes.then(|| Artifact::new(notes, bytes)));
        Ok(())
    }

    /// Comes after optimization, which would otherwise have to keep every access.
    pub fn sanitize(&mut self, unit: &Unit) -> Outcome {
        let sanitizing = self.options.code.sanitizing;
        if sanitizing.has(Sanitizers::FUZZER_NO_LINK) {
            self.run_passes(unit, "sancov-module", &FUZZING)?;
        }
        if sanitizing.has(Sanitizers::ADDRESS) {
            let recovers = sanitizing.recovering.contains(Sanitizers::ADDRESS);
            instrument::check_vector_accesses(&unit.module, recovers);
            let switch = recovers.then_some(on("asan-recover"));
            instrument::with_lesser_alignments(&unit.module, || {
                self.run_passes(unit, "asan", switch.as_slice())
            })?;
        }
        Ok(())
    }
}

fn name_coverage_files(module: &Module, notes_and_counts: [String; 2]) {
    let context = module.context();
    let [notes, counts] = notes_and_counts.map(|path| context.metadata_string(&path));
    for unit in module.named_metadata("llvm.dbg.cu") {
        module.add_named_metadata("llvm.gcov", context.metadata_node(&[notes, counts, unit]));
    }
}
