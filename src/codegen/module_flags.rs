//! What the module as a whole says of how it was compiled.

use super::{
    FramePointer, PRODUCER, TRANSPOSED_MATRICES, UnitEmitter, UnwindTables, mark_protections,
};
use crate::{
    dialect::MatrixLayout,
    llvm::{DebugBuilder, FlagMerge},
};

const DEFAULT_DWARF_VERSION: u32 = 5;

impl UnitEmitter<'_, '_, '_> {
    /// How the function attribute and the module flag say which frames have a pointer, if any do.
    pub(super) fn frame_pointer(&self) -> Option<(&'static str, u32)> {
        let target = self.input.target;
        let default = match () {
            _ if target.has_frame_records() => FramePointer::NonLeaf,
            _ if self.options.optimizes() && !target.system().keeps_frame_pointers => {
                FramePointer::Omitted
            }
            _ => FramePointer::All,
        };
        match self.options.frame_pointer.unwrap_or(default) {
            FramePointer::Omitted => None,
            FramePointer::All => Some(("all", 2)),
            FramePointer::NonLeaf => Some(("non-leaf-no-reserve", 4)),
        }
    }

    /// LLVM's number for the kind of tables, if there are any.
    pub(super) fn unwind_tables(&self) -> Option<u32> {
        let UnwindTables { at_calls, everywhere } = self.options.unwind_tables;
        match everywhere.unwrap_or(self.input.target.has_unwind_tables()) {
            true => Some(2),
            false => at_calls.then_some(1),
        }
    }

    pub(super) fn add_module_flags(&self) {
        let (context, module, debug) = (self.context, self.module, &self.options.debug);
        let enum_size = if self.input.dialect.short_enums { 1 } else { 4 };
        let independence = self.options.position_independence;
        let is_row_major = self.input.dialect.matrix_layout == MatrixLayout::RowMajor;
        mark_protections(module, self.options.control_flow);
        let flags = [
            (
                FlagMerge::Max,
                "Dwarf Version",
                self.debug.as_ref().map(|_| debug.dwarf_version.unwrap_or(DEFAULT_DWARF_VERSION)),
            ),
            (
                FlagMerge::Warning,
                "Debug Info Version",
                self.debug.as_ref().map(|_| DebugBuilder::format_version()),
            ),
            (FlagMerge::Error, "wchar_size", Some(4)),
            (
                FlagMerge::Error,
                "min_enum_size",
                self.input.target.abi().records_enum_size.then_some(enum_size),
            ),
            (FlagMerge::Error, TRANSPOSED_MATRICES, is_row_major.then_some(1)),
            (FlagMerge::Max, "RtLibUseGOT", self.options.binds_eagerly.then_some(1)),
            (FlagMerge::Min, "PIC Level", independence.map(|it| it.level)),
            (
                FlagMerge::Max,
                "PIE Level",
                independence.filter(|it| it.is_executable).map(|it| it.level),
            ),
            (FlagMerge::Max, "uwtable", self.unwind_tables()),
            (FlagMerge::Max, "frame-pointer", self.frame_pointer().map(|(_, number)| number)),
        ];
        for (merge, key, value) in flags {
            if let Some(value) = value {
                module.add_flag(merge, key, value);
            }
        }
        // IR that is printed for reading has no version, so that golden files survive an upgrade.
        if !self.options.names_values && !self.options.omits_producer {
            module.add_named_metadata(
                "llvm.ident",
                context.metadata_node(&[context.metadata_string(PRODUCER)]),
            );
        }
        if let Some(aliasing) = &self.aliasing {
            module.add_named_metadata("llvm.errno.tbaa", aliasing.errno_tag());
        }
    }
}
