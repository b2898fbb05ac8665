//! Describes files, functions and blocks, and the locations and variables in them.

use inkwell::llvm_sys::debuginfo::*;

use super::{DebugBuilder, DebugType, Declared, NO_ALIGN, NO_FLAGS, NO_NODE, describe};
use crate::llvm::{Block, Function, Global, Location, Metadata, Value, call};

/// How much of the descriptions reaches the object file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emission {
    Nothing,
    LineTables,
    Everything,
}

/// Where a variable lives.
#[derive(Clone, Copy)]
pub enum Storage<'c> {
    At(Value<'c>),
    /// At the address that this stack slot holds.
    Behind(Value<'c>),
}

/// C does not mangle its names.
const NO_LINKAGE_NAME: &str = "";

impl<'c> DebugBuilder<'c> {
    pub fn file(&self, name: &str, directory: &str) -> Metadata<'c> {
        describe!(self, LLVMDIBuilderCreateFile([name], [directory]))
    }

    pub fn compile_unit(
        &self,
        file: Metadata<'c>,
        producer: &str,
        emission: Emission,
    ) -> Metadata<'c> {
        let language = LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguageC11;
        let kind = match emission {
            Emission::Nothing => LLVMDWARFEmissionKind::LLVMDWARFEmissionKindNone,
            Emission::LineTables => LLVMDWARFEmissionKind::LLVMDWARFEmissionKindLineTablesOnly,
            Emission::Everything => LLVMDWARFEmissionKind::LLVMDWARFEmissionKindFull,
        };
        let [command_line, split_file, sysroot, sdk] = [""; 4];
        let (runtime_version, split_id, splits_inlining, is_for_profiling) = (0, 0, 0, 0);
        describe! { self, LLVMDIBuilderCreateCompileUnit(
            language, file, [producer], self.is_optimized, [command_line], runtime_version,
            [split_file], kind, split_id, splits_inlining, is_for_profiling, [sysroot], [sdk]
        )}
    }

    /// Describes `function`, whose body opens at `body_line`, and gives its outermost scope.
    pub fn function(
        &self,
        function: Function<'c>,
        Declared { name, file, line }: Declared<'_, 'c>,
        ty: Metadata<'c>,
        body_line: u32,
    ) -> Metadata<'c> {
        let (is_local, is_definition) = (function.as_global().is_local(), true);
        let scope = describe! { self, LLVMDIBuilderCreateFunction(
            file, [name], [NO_LINKAGE_NAME], file, line, ty, is_local,
            is_definition, body_line, LLVMDIFlagPrototyped, self.is_optimized
        )};
        call!(LLVMSetSubprogram(function, scope));
        scope
    }

    pub fn lexical_block(
        &self,
        parent: Metadata<'c>,
        file: Metadata<'c>,
        line: u32,
        column: u32,
    ) -> Metadata<'c> {
        describe!(self, LLVMDIBuilderCreateLexicalBlock(parent, file, line, column))
    }

    /// The part of `scope` that another file holds.
    pub fn scope_in_file(&self, scope: Metadata<'c>, file: Metadata<'c>) -> Metadata<'c> {
        let discriminator = 0;
        describe!(self, LLVMDIBuilderCreateLexicalBlockFile(scope, file, discriminator))
    }

    pub fn location(&self, scope: Metadata<'c>, line: u32, column: u32) -> Location<'c> {
        Location::wrap(call!(LLVMDIBuilderCreateDebugLocation(
            self.context,
            line,
            column,
            scope,
            NO_NODE
        )))
    }

    /// A variable of a function. Parameters have a `position`, which counts from 1.
    pub fn local(
        &self,
        scope: Metadata<'c>,
        Declared { name, file, line }: Declared<'_, 'c>,
        ty: DebugType<'c>,
        position: Option<u32>,
    ) -> Metadata<'c> {
        let is_preserved = self.is_optimized;
        match position {
            Some(position) => describe! { self, LLVMDIBuilderCreateParameterVariable(
                scope, [name], position, file, line, ty, is_preserved, NO_FLAGS
            )},
            None => describe! { self, LLVMDIBuilderCreateAutoVariable(
                scope, [name], file, line, ty, is_preserved, NO_FLAGS, NO_ALIGN
            )},
        }
    }

    /// Says, at the end of `block`, where `variable` lives.
    pub fn declare(
        &self,
        variable: Metadata<'c>,
        storage: Storage<'c>,
        at: Location<'c>,
        block: Block<'c>,
    ) {
        const DW_OP_DEREF: u64 = 6;
        let (address, way) = match storage {
            Storage::At(address) => (address, self.empty_expression()),
            Storage::Behind(slot) => {
                (slot, describe!(self, LLVMDIBuilderCreateExpression([[DW_OP_DEREF]])))
            }
        };
        match block.terminator() {
            Some(end) => {
                call!(LLVMDIBuilderInsertDeclareRecordBefore(self, address, variable, way, at, end))
            }
            None => call!(LLVMDIBuilderInsertDeclareRecordAtEnd(
                self, address, variable, way, at, block
            )),
        };
    }

    pub fn global(
        &self,
        global: Global<'c>,
        scope: Metadata<'c>,
        Declared { name, file, line }: Declared<'_, 'c>,
        ty: DebugType<'c>,
    ) {
        let variable = describe! { self, LLVMDIBuilderCreateGlobalVariableExpression(
            scope, [name], [NO_LINKAGE_NAME], file, line, ty, global.is_local(),
            self.empty_expression(), NO_NODE, NO_ALIGN
        )};
        global.as_value().set_metadata("dbg", variable);
    }

    fn empty_expression(&self) -> Metadata<'c> {
        describe!(self, LLVMDIBuilderCreateExpression([[0_u64; 0]]))
    }
}
