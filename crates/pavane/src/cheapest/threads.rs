//! Runs the same work on several threads at once.

use std::panic::resume_unwind;
use std::thread::{Builder, scope};

/// Calls `work` with each state, the first on this thread. Where the system refuses a thread, its
/// state is skipped, so the calls must draw on a common store of work.
pub(super) fn side_by_side<S: Send, R: Send>(
    states: &mut [S],
    work: impl Fn(&mut S) -> R + Sync,
) -> Vec<R> {
    let Some((own, others)) = states.split_first_mut() else {
        return Vec::new();
    };
    let work = &work;
    scope(|scope| {
        let spawn = |state| Builder::new().spawn_scoped(scope, move || work(state)).ok();
        let threads: Vec<_> = others.iter_mut().map_while(spawn).collect();
        let mut results = vec![work(own)];
        results.extend(
            threads
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic))),
        );
        results
    })
}
