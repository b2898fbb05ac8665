//! What the name of an atomic builtin says: its style, and what it does.

use crate::tree::AtomicUpdate;

#[derive(Clone, Copy)]
pub struct Atomic {
    pub(super) style: Style,
    pub(super) action: Action,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// On `_Atomic` objects; pointers move by elements.
    C11,
    /// On plain objects; pointers move by bytes.
    Gnu,
    /// The same, with every value passed by its address.
    GnuIndirect,
    /// Without memory orders.
    Sync,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Initialize,
    Load,
    Store,
    Clear,
    TestAndSet,
    Update {
        how: AtomicUpdate,
        yields_new: bool,
    },
    /// Where weakness is not in the name, it is an argument.
    CompareExchange {
        is_weak: Option<bool>,
    },
    CompareAndSwap {
        yields_old: bool,
    },
    Fence {
        is_signal_only: bool,
    },
    IsLockFree,
}

/// Reads a name without its leading underscores.
pub fn parse(name: &str) -> Option<Atomic> {
    const EXCHANGE: Action = Action::Update { how: AtomicUpdate::Exchange, yields_new: false };
    let families = [("c11_atomic_", Style::C11), ("atomic_", Style::Gnu), ("sync_", Style::Sync)];
    let (name, mut style) = families
        .into_iter()
        .find_map(|(prefix, style)| Some((name.strip_prefix(prefix)?, style)))?;
    if style == Style::Gnu && matches!(name, "load" | "store" | "exchange" | "compare_exchange") {
        style = Style::GnuIndirect;
    }
    let sized = ["_1", "_2", "_4", "_8", "_16"]
        .into_iter()
        .find_map(|size| name.strip_suffix(size).filter(|_| style == Style::Sync));
    let action = match (style, sized.unwrap_or(name)) {
        (Style::C11, "init") => Action::Initialize,
        (Style::C11 | Style::GnuIndirect, "load") | (Style::Gnu, "load_n") => Action::Load,
        (Style::C11 | Style::GnuIndirect, "store") | (Style::Gnu, "store_n") => Action::Store,
        (Style::C11 | Style::GnuIndirect, "exchange") | (Style::Gnu, "exchange_n") => EXCHANGE,
        (Style::Sync, "lock_test_and_set" | "swap") => EXCHANGE,
        (Style::Gnu, "clear") | (Style::Sync, "lock_release") => Action::Clear,
        (Style::Gnu, "test_and_set") => Action::TestAndSet,
        (Style::C11, "compare_exchange_strong") => Action::CompareExchange { is_weak: Some(false) },
        (Style::C11, "compare_exchange_weak") => Action::CompareExchange { is_weak: Some(true) },
        (Style::GnuIndirect, _) | (Style::Gnu, "compare_exchange_n") => {
            Action::CompareExchange { is_weak: None }
        }
        (Style::Sync, "bool_compare_and_swap") => Action::CompareAndSwap { yields_old: false },
        (Style::Sync, "val_compare_and_swap") => Action::CompareAndSwap { yields_old: true },
        (Style::C11 | Style::Gnu, "thread_fence") | (Style::Sync, "synchronize") => {
            Action::Fence { is_signal_only: false }
        }
        (Style::C11 | Style::Gnu, "signal_fence") => Action::Fence { is_signal_only: true },
        (Style::C11 | Style::Gnu, "is_lock_free") | (Style::Gnu, "always_lock_free") => {
            Action::IsLockFree
        }
        (Style::Sync, name) => arithmetic(name, "fetch_and_", "_and_fetch")?,
        (_, name) => arithmetic(name, "fetch_", "_fetch")?,
    };
    // Not every style has every action.
    let exists = match action {
        Action::Update { how: AtomicUpdate::Min | AtomicUpdate::Max, yields_new }
            if style == Style::Sync =>
        {
            !yields_new && sized.is_none()
        }
        Action::Update { yields_new, .. } => !(yields_new && style == Style::C11),
        Action::Fence { .. } => sized.is_none(),
        _ => true,
    };
    exists.then_some(Atomic { style, action })
}

/// Reads a name such as `fetch_add`, which yields the old value, or `add_fetch`.
fn arithmetic(name: &str, old_prefix: &str, new_suffix: &str) -> Option<Action> {
    let (operation, yields_new) = match name.strip_prefix(old_prefix) {
        Some(operation) => (operation, false),
        None => (name.strip_suffix(new_suffix)?, true),
    };
    let how = operation.parse().ok().filter(|&how| how != AtomicUpdate::Exchange)?;
    Some(Action::Update { how, yields_new })
}
