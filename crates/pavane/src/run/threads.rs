//! The one way to run threads.

use std::panic::resume_unwind;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, scope};

/// Freeing less than this takes a few milliseconds at most.
const QUICK_TO_FREE: usize = 1 << 24;

/// Calls `work` with each state at once, the first on this thread, and returns the results. Where
/// the system refuses a thread its state is skipped, so the calls must draw on common work.
///
/// Each thread calls `on_leaving` last, even after a panic, which is the place to release any that
/// wait for it. A panic then goes on in the caller.
pub(crate) fn side_by_side<S: Send, R: Send>(
    states: &mut [S],
    work: impl Fn(&mut S) -> R + Sync,
    on_leaving: impl Fn() + Sync,
) -> Vec<R> {
    let work = &|state: &mut S| {
        scopeguard::defer!(on_leaving());
        work(state)
    };
    match states {
        [] => Vec::new(),
        [only] => vec![work(only)],
        [own, others @ ..] => scope(|scope| {
            let spawn = |state| Builder::new().spawn_scoped(scope, move || work(state)).ok();
            let threads: Vec<_> = others.iter_mut().map_while(spawn).collect();
            let mut results = vec![work(own)];
            for thread in threads {
                results.push(thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
            }
            results
        }),
    }
}

/// Frees large tables in the background, so that an answer or a stop does not wait for that.
pub(crate) fn discard(tables: impl Send + 'static, bytes: usize) {
    if bytes > QUICK_TO_FREE {
        drop(Builder::new().spawn(move || drop(tables)));
    }
}

/// Ignores poison: the panic that caused it reaches the caller when its thread is joined.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// As [`lock`], where no other thread can have the mutex.
pub(crate) fn exclusive<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}
