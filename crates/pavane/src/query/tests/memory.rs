//! The account of memory. The peak of a whole process is tested with the command.

use crate::run::{Control, Reservation, Settings};
use crate::testing::queens;

#[test]
fn a_bound_leaves_room_for_only_so_many_threads() {
    let problem = queens(100);
    let threads = |bytes| problem.query().threads(64).memory(bytes).thread_count();
    assert_eq!([0, 1 << 40].map(threads), [1, 64]);
    assert!((2..32).contains(&threads(200 << 20)));
}

#[test]
fn reservations_share_what_there_is() {
    let control = Control::with_memory(Settings::default(), 1000);
    let (memory, mut first, mut second) = (
        &control.memory,
        Reservation::default(),
        Reservation::default(),
    );
    first.set(memory, 700);
    second.set(memory, 200);
    first.set(memory, 600);
    assert_eq!(
        (first.room(memory), second.room(memory), memory.free()),
        (800, 400, 200)
    );
    drop(first);
    assert_eq!(memory.free(), 800);
}
