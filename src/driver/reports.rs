//! The side products that describe a compilation: `-H`, `-MJ` and `-save-temps`.

use std::{env, ffi::OsString, os::unix::ffi::OsStrExt, path::Path};

use super::{
    input::{Input, Language, Source},
    options::{Options, TemporaryPlace},
    output::Artifact,
    session::{Product, Session},
};
use crate::{source::SourceMap, target::Target};

/// One line for each inclusion, with a dot for each level.
pub fn header_tree(sources: &SourceMap) -> Vec<u8> {
    let lines = sources.files().iter().filter(|file| file.included_at().is_some()).map(|file| {
        let dots = b".".repeat(sources.include_chain(file.span()).count());
        [&dots[..], b" ", file.path().as_os_str().as_bytes(), b"\n"].concat()
    });
    lines.flatten().collect()
}

/// An element of `compile_commands.json`, with the comma that follows it.
pub fn database_entry(source: &Path, output: &Path, options: &Options) -> String {
    let is_other_source = |word: &OsString| {
        let names_it = |input: &Input| matches!(input, Input::Source(path, _) if path == word);
        word != source && options.inputs.iter().any(names_it)
    };
    let mut arguments = vec![env::current_exe().unwrap_or("mcc".into()).display().to_string()];
    let mut words = options.words.iter();
    while let Some(word) = words.next() {
        if word == "-MJ" {
            words.next();
        } else if !word.as_bytes().starts_with(b"-MJ") && !is_other_source(word) {
            arguments.push(word.display().to_string());
        }
    }
    let entry = serde_json::json!({
        "directory": env::current_dir().unwrap_or_default().display().to_string(),
        "file": source.display().to_string(),
        "output": output.display().to_string(),
        "arguments": arguments,
    });
    format!("{entry},\n")
}

/// The products on the way to `last`, each from a silent compilation of its own.
pub fn temporaries(
    source: &Source,
    last: Product,
    target: Target,
    options: &Options,
) -> Vec<Artifact> {
    let folder = match options.saves_temporaries {
        None => return Vec::new(),
        Some(TemporaryPlace::BesideOutput) => options.output.as_deref().and_then(Path::parent),
        Some(TemporaryPlace::WorkingFolder) => None,
    };
    let stem = folder.unwrap_or(Path::new("")).join(source.path.file_name().unwrap_or_default());
    let steps = [
        (Product::Preprocessed, "i"),
        (Product::Bitcode, "bc"),
        (Product::Assembly, "s"),
        (Product::Object, "o"),
    ];
    // Leaving out the steps up to the source's own keeps it from being overwritten.
    let first = match source.language {
        Language::C => 0,
        Language::Preprocessed => 1,
        Language::Ir | Language::AssemblyWithMacros => 2,
        Language::Assembly | Language::Header => 3,
    };
    let end = steps.iter().position(|&(product, _)| product == last).unwrap_or(0)
        + usize::from(options.links());
    let compile = |&(product, extension): &(Product, &str)| {
        let bytes =
            Session::new(options, target, &mut drop).compile(source.clone(), product).ok()?;
        Some(Artifact::new(stem.with_extension(extension), bytes))
            .filter(|it| it.path != source.path)
    };
    steps.iter().take(end).skip(first).filter_map(compile).collect()
}
