//! Describes files, functions and blocks, and the locations and variables in them.

use std::ptr::null_mut;

use inkwell::llvm_sys::{debuginfo::*, prelude::*};

use super::{DebugBuilder, DebugType, Declared, NO_ALIGN, NO_FLAGS, NO_NODE, describe, types::raw};
use crate::llvm::{Block, Function, Global, Location, Metadata, Value};

/// How much of the descriptions reaches the object file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emission {
    Nothing,
    LineTables,
    Everything,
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
            language, file.0, [producer], self.is_optimized.into(), [command_line], runtime_version,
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
            file.0, [name], [NO_LINKAGE_NAME], file.0, line, ty.0, is_local.into(),
            is_definition.into(), body_line, LLVMDIFlagPrototyped, self.is_optimized.into()
        )};
        unsafe { LLVMSetSubprogram(function.0, scope.0) };
        scope
    }

    pub fn lexical_block(
        &self,
        parent: Metadata<'c>,
        file: Metadata<'c>,
        line: u32,
        column: u32,
    ) -> Metadata<'c> {
        describe!(self, LLVMDIBuilderCreateLexicalBlock(parent.0, file.0, line, column))
    }

    /// The part of `scope` that another file holds.
    pub fn scope_in_file(&self, scope: Metadata<'c>, file: Metadata<'c>) -> Metadata<'c> {
        let discriminator = 0;
        describe!(self, LLVMDIBuilderCreateLexicalBlockFile(scope.0, file.0, discriminator))
    }

    pub fn location(&self, scope: Metadata<'c>, line: u32, column: u32) -> Location<'c> {
        let context = self.context.raw();
        Location::wrap(unsafe {
            LLVMDIBuilderCreateDebugLocation(context, line, column, scope.0, NO_NODE)
        })
    }

    /// A variable of a function. Parameters have a `position`, which counts from 1.
    pub fn local(
        &self,
        scope: Metadata<'c>,
        Declared { name, file, line }: Declared<'_, 'c>,
        ty: DebugType<'c>,
        position: Option<u32>,
    ) -> Metadata<'c> {
        let is_preserved = self.is_optimized.into();
        match position {
            Some(position) => describe! { self, LLVMDIBuilderCreateParameterVariable(
                scope.0, [name], position, file.0, line, raw(ty), is_preserved, NO_FLAGS
            )},
            None => describe! { self, LLVMDIBuilderCreateAutoVariable(
                scope.0, [name], file.0, line, raw(ty), is_preserved, NO_FLAGS, NO_ALIGN
            )},
        }
    }

    /// Says, at the end of `block`, that `variable` lives at `address`.
    pub fn declare(
        &self,
        variable: Metadata<'c>,
        address: Value<'c>,
        at: Location<'c>,
        block: Block<'c>,
    ) {
        let (builder, address, variable, plain) =
            (self.raw, address.0, variable.0, self.empty_expression());
        match block.terminator() {
            Some(end) => unsafe {
                LLVMDIBuilderInsertDeclareRecordBefore(
                    builder, address, variable, plain, at.0, end.0,
                )
            },
            None => unsafe {
                LLVMDIBuilderInsertDeclareRecordAtEnd(
                    builder, address, variable, plain, at.0, block.0,
                )
            },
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
            scope.0, [name], [NO_LINKAGE_NAME], file.0, line, raw(ty), global.is_local().into(),
            self.empty_expression(), NO_NODE, NO_ALIGN
        )};
        global.as_value().set_metadata("dbg", variable);
    }

    fn empty_expression(&self) -> LLVMMetadataRef {
        unsafe { LLVMDIBuilderCreateExpression(self.raw, null_mut(), 0) }
    }
}
