//! Where each product goes, and the files that go with it.

use std::path::{Path, PathBuf};

use super::Command;
use crate::{
    driver::{
        input::is_standard_stream,
        options::Stop,
        output::Artifact,
        reports,
        session::{Product, Session},
    },
    matrix,
};

impl Command<'_> {
    pub(super) fn destination(&self, source: &Path) -> PathBuf {
        self.options.output.clone().unwrap_or_else(|| match self.product {
            _ if self.options.is_brief => "-".into(),
            Product::Object if self.precompiles() => source.with_added_extension("gch"),
            Product::Object => renamed(source, "o"),
            Product::Bitcode => renamed(source, "bc"),
            Product::Assembly => renamed(source, "s"),
            Product::Ir if self.options.stop == Stop::Assembly => renamed(source, "ll"),
            _ => "-".into(),
        })
    }

    /// A file that goes with the output: named after it, or else after the source.
    pub(super) fn companion(&self, source: &Path, extension: &str) -> PathBuf {
        match &self.options.output {
            Some(output) if !is_standard_stream(output) && !output.starts_with("/dev") => {
                output.with_extension(extension)
            }
            _ => renamed(source, extension),
        }
    }

    pub(super) fn depfile(&self, source: &Path, session: &Session) -> Option<Artifact> {
        let depfile = Some(&self.options.depfile).filter(|depfile| depfile.is_wanted)?;
        let path = depfile.path.clone().unwrap_or_else(|| match depfile.replaces_output {
            true => self.destination(source),
            false => self.companion(source, "d"),
        });
        let output = self.options.output.clone().filter(|_| !depfile.replaces_output);
        let product = output.unwrap_or_else(|| renamed(source, "o"));
        let source = Some(source).filter(|source| !is_standard_stream(source));
        Some(Artifact::new(path, depfile.rule(&product, source, &session.dependencies)))
    }

    pub(super) fn database(&self) -> Option<Artifact> {
        let entry =
            |(source, _)| reports::database_entry(source, &self.destination(source), self.options);
        Some(Artifact::new(
            self.options.database_entry.clone()?,
            self.sources().map(entry).collect::<String>(),
        ))
    }

    pub(super) fn record(&self, source: &Path, session: &Session) -> Option<Artifact> {
        let remarks = Some(&self.options.remarks).filter(|remarks| remarks.saves_record)?;
        let path = remarks.record_path.clone().unwrap_or_else(|| match self.options.links() {
            true => renamed(source, "opt.yaml"),
            false => self.companion(source, "opt.yaml"),
        });
        let is_lowered = self.options.stop > Stop::Check;
        is_lowered.then(|| Artifact::new(path, matrix::optimization_record(&session.remarks)))
    }
}

/// A file in the working folder, named after `source`.
pub(super) fn renamed(source: &Path, extension: &str) -> PathBuf {
    Path::new(source.file_name().unwrap_or_default()).with_extension(extension)
}
