//! How the linker sees a symbol: its linkage, its visibility and its model of thread-local storage.

use crate::{
    codegen::UnitEmitter,
    llvm::{self, ThreadLocal},
    tree::{Definition, Global, GlobalFlags, Linkage, TlsModel, Visibility},
};

impl<'c, 't> UnitEmitter<'_, 'c, 't> {
    pub(super) fn link(
        &self,
        global: &Global<'t>,
        symbol: llvm::Global<'c>,
        definition: Option<Definition<'t>>,
    ) {
        let (options, properties) = (self.options, global.properties.get());
        let (is_weak, is_thread_local) =
            (global.has(GlobalFlags::WEAK), global.has(GlobalFlags::THREAD_LOCAL));
        let is_common = matches!(definition, Some(Definition::Tentative))
            && (options.common || global.has(GlobalFlags::COMMON))
            && !global.has(
                GlobalFlags::THREAD_LOCAL
                    | GlobalFlags::READ_ONLY
                    | GlobalFlags::NOCOMMON
                    | GlobalFlags::RETAIN,
            )
            && properties.section.is_none();
        let linkage = match properties.linkage {
            _ if definition.is_none() && is_weak => llvm::Linkage::ExternalWeak,
            _ if definition.is_none() => llvm::Linkage::External,
            Linkage::Internal => llvm::Linkage::Internal,
            Linkage::Private => llvm::Linkage::Private,
            Linkage::InlineOnly => llvm::Linkage::AvailableExternally,
            Linkage::External if is_weak => llvm::Linkage::Weak,
            Linkage::External if is_common => llvm::Linkage::Common,
            Linkage::External => llvm::Linkage::External,
        };
        symbol.set_linkage(linkage);
        if is_thread_local {
            symbol.set_thread_local(match properties.tls_model.or(options.tls_model) {
                None | Some(TlsModel::GlobalDynamic) => ThreadLocal::GeneralDynamic,
                Some(TlsModel::LocalDynamic) => ThreadLocal::LocalDynamic,
                Some(TlsModel::InitialExec) => ThreadLocal::InitialExec,
                Some(TlsModel::LocalExec) => ThreadLocal::LocalExec,
            });
        }
        if symbol.is_local() {
            return;
        }
        let is_here = definition.is_some() && properties.linkage == Linkage::External;
        let cannot_be_preempted = match options.position_independence {
            _ if matches!(definition, Some(Definition::Resolver(_))) => false,
            Some(independence) => independence.is_executable && is_here,
            None => is_here || !(is_weak || is_thread_local),
        };
        match properties.visibility.or(options.visibility.filter(|_| is_here)) {
            Some(Visibility::Hidden) => symbol.set_visibility(llvm::Visibility::Hidden),
            Some(Visibility::Protected) => symbol.set_visibility(llvm::Visibility::Protected),
            _ if cannot_be_preempted => symbol.set_dso_local(),
            _ => {}
        }
    }
}
