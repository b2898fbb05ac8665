//! Spreads independent jobs over the machine's cores.

use std::{
    collections::BTreeMap,
    num::NonZero,
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

/// Does `work` on each job, and hands each result to `receive` as soon as all earlier ones have
/// been. `threads` is what `--jobs` says.
pub fn in_order<J: Sync, R: Send>(
    jobs: &[J],
    threads: Option<NonZero<usize>>,
    work: impl Fn(&J) -> R + Sync,
    mut receive: impl FnMut(&J, R),
) {
    let threads = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    let (next, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
    thread::scope(|scope| {
        for sender in vec![sender; threads.min(jobs.len())] {
            let (next, work) = (&next, &work);
            scope.spawn(move || {
                while let index = next.fetch_add(1, Relaxed)
                    && let Some(job) = jobs.get(index)
                {
                    _ = sender.send((index, work(job)));
                }
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in receiver {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                receive(&jobs[due], result);
                due += 1;
            }
        }
    });
}
