//! Stand-ins for the stages that have not landed yet.
pub mod portable {
    pub fn lower(
        _: &crate::llvm::Module,
        _: crate::target::Target,
        _: &crate::builtins::Catalog,
    ) -> Result<(), String> {
        Ok(())
    }
}
