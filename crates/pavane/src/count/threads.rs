//! The little that counting needs of threads.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// Freeing less than this takes a few milliseconds at most.
const QUICK_TO_FREE: usize = 1 << 24;

/// Runs `work` on each of these at once, the first on this thread. Where the system refuses a
/// thread, the others must be able to do its share.
pub(super) fn side_by_side<T: Send>(each: &mut [T], work: impl Fn(&mut T) + Sync) {
    match each {
        [] => {}
        [only] => work(only),
        [first, others @ ..] => thread::scope(|scope| {
            for other in others {
                drop(thread::Builder::new().spawn_scoped(scope, || work(other)));
            }
            work(first);
        }),
    }
}

/// Frees large tables in the background, so that an answer or a stop does not wait for that.
pub(super) fn discard(tables: impl Send + 'static, bytes: usize) {
    if bytes > QUICK_TO_FREE {
        drop(thread::Builder::new().spawn(move || drop(tables)));
    }
}

/// A panic that poisons a lock reaches the caller when its thread is joined.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn own<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}
