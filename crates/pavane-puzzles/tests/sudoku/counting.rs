//! Counts that are too large to list, or large enough for the kernel to pause.

use std::time::{Duration, Instant};

use pavane::{Engine, Stop};
use pavane_puzzles::sudoku::{Batch, Puzzle, Question, Reader, Solver};

use crate::samples::{PUZZLE, SOLUTION, run};

/// The first cells of a full grid.
fn first(cells: usize) -> String {
    format!("{:.<81}", &SOLUTION[..cells])
}

/// A band with 7,802,998,272 completions.
fn band() -> String {
    format!("{:.<81}", "123456789456789123789123456")
}

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

#[test]
fn billions_are_counted_without_listing_them() {
    let (mut solver, band) = (Solver::new(), puzzle(&band()));
    assert_eq!(solver.count(&band), Ok(7_802_998_272u64.into()));
    assert_eq!(solver.count_up_to(&band, 7_000_000_000), Ok(7_000_000_000));
    assert_eq!(solver.count(&puzzle(PUZZLE)), Ok(1u32.into()));
}

/// Scattered givens leave the counter nothing to save, so its turn runs out and the listing goes on.
#[test]
fn a_listing_goes_on_after_a_pause() {
    let scattered =
        puzzle(".273.........26............375..........3..67...1.....6.3......9.1.4.6......6....");
    // As dancing links count them.
    assert_eq!(Solver::new().count(&scattered), Ok(1_750_358u32.into()));
    assert_eq!(Solver::new().count_up_to(&scattered, 600_000), Ok(600_000));
}

#[test]
fn a_batch_gives_the_same_counts_in_order() {
    let some = first(40);
    let listed = Solver::new().engine(Engine::Links).count(&puzzle(&some));
    let listed = u64::try_from(listed.unwrap()).unwrap();
    let text = [PUZZLE, &some, PUZZLE, &band(), &some, PUZZLE].join("\n") + "\n";
    let counts = [1, listed, 1, 7_802_998_272, listed, 1];
    for limit in [None, Some(1023), Some(1024), Some(1025), Some(10_000)] {
        let (batch, solver) = (Batch::new(Question::Count(limit)), Solver::new().threads(2));
        let transcript = run(batch, &solver, Reader::new(text.as_bytes()));
        let expected = counts.map(|count| format!("{}\n", count.min(limit.unwrap_or(count))));
        assert_eq!(transcript.answers, expected.concat());
        assert_eq!(transcript.summary.puzzles, 6);
    }
}

/// The count of the empty grid does not end. It is given longer until the stop finds it paused.
#[test]
fn a_stop_reaches_the_counter_and_keeps_the_tally() {
    let mut tallies = (0..10).map(|round| {
        let deadline = Instant::now() + Duration::from_millis(250 << round);
        let stopped = Solver::new().deadline(deadline).count(&puzzle(&first(0)));
        let stopped = stopped.unwrap_err();
        assert_eq!(stopped.reason, Stop::TimeLimit);
        stopped.tally
    });
    assert!(tallies.any(|tally| tally >= (1u32 << 19).into()));
}
