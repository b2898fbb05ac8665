//! Link-time optimization.
//!
//! An object keeps its machine code, and carries its optimized IR beside that. The linker chooses
//! the objects, resolves their symbols and merges their IR. mcc then compiles that module itself, so
//! that the steps which follow optimization still run, and links the result in the objects' place.

use std::{fs, path::Path};

use super::{
    Outcome,
    input::{Language, Source},
    link::{self, Item},
    options::Options,
    session::{Product, Session},
};
use crate::{
    diagnostics::Message,
    llvm::{self, Linkage, Module},
    target::Target,
};

/// Where lld and LLVM's plug-in look for an object's IR.
const SECTION: &str = ".llvm.lto";

const PLUG_IN: &str = concat!(env!("LLVM_LIBRARY_FOLDER"), "/LLVMgold.so");

/// Puts the module into the object that it will give. No linker copies it into a program.
pub fn embed(module: &Module) {
    let context = module.context();
    let bytes = context.int(8).const_data(&module.bitcode());
    let variable = module.add_variable("llvm.embedded.object", bytes.ty());
    variable.set_initializer(bytes);
    variable.set_linkage(Linkage::Private);
    variable.set_read_only();
    variable.set_section(SECTION);
    variable.as_value().set_metadata("exclude", context.metadata_node(&[]));
}

impl Session<'_> {
    /// Replaces the objects that carry IR by one that is compiled from it all.
    pub fn optimize_together(&mut self, items: &mut Vec<Item>, linking: &Options) -> Outcome {
        let merged = merge(items, self.target, linking);
        let Some(bytes) = self.require(merged)? else { return Ok(()) };
        let source = Source { path: "merged by the linker".into(), language: Language::Ir, bytes };
        self.is_merged = true;
        let object = self.compile(source, Product::Object)?;
        let first = items.iter().position(carries_ir).unwrap_or(0);
        items.retain(|item| !carries_ir(item));
        // An archive's members that were merged are now defined, so the linker passes over them.
        items.insert(first, Item::Object("merged.o".into(), object));
        Ok(())
    }
}

/// Gives nothing if no object has IR, or if the linker would take some of them a second time.
fn merge(
    items: &mut Vec<Item>,
    target: Target,
    options: &Options,
) -> Result<Option<Vec<u8>>, Message> {
    let words = || items.iter().filter_map(Item::as_argument).map(|word| word.to_string_lossy());
    let hides_objects = |word: &str| {
        ["whole-archive", "start-lib", ",@"].iter().any(|part| word.contains(part))
            || word.starts_with('-') && word.split(',').skip(1).any(|part| part.ends_with(".o"))
    };
    if words().any(|word| word == "-r" || hides_objects(&word)) {
        return Ok(None);
    }
    let is_lld = options.installation(target).gcc().is_none()
        || words()
            .rfind(|word| word.starts_with("-fuse-ld="))
            .is_some_and(|word| word.contains("lld"));
    let flags: &[&str] = if is_lld {
        &["-Wl,--fat-lto-objects,--lto-O0"]
    } else if Path::new(PLUG_IN).exists() {
        &["-fno-use-linker-plugin", "-Xlinker", "-plugin", "-Xlinker", PLUG_IN]
    } else {
        let help = "install Debian's package llvm-22-linker-tools, or pass -fuse-ld=lld";
        return Err(Message::error(format!("-flto needs '{PLUG_IN}'")).with_help(help));
    };
    let count = items.len();
    items.extend(
        flags.iter().chain(&["-Wl,-plugin-opt=emit-llvm"]).map(|flag| Item::Argument(flag.into())),
    );
    let product = link::link(items, target, options);
    items.truncate(count);
    Ok(Some(product?.bytes).filter(|bytes| is_bitcode(bytes)))
}

fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BC\xc0\xde")
}

fn carries_ir(item: &Item) -> bool {
    let has_ir = |bytes: &[u8]| is_bitcode(bytes) || llvm::has_section(bytes, SECTION);
    match item {
        Item::Object(_, bytes) => has_ir(bytes),
        Item::Argument(path) => fs::read(path).is_ok_and(|bytes| has_ir(&bytes)),
    }
}
