//! Any bytes as Sudoku. Each puzzle that is read is solved, written back and drawn.
#![no_main]

use std::time::{Duration, Instant};

use pavane_puzzles::sudoku::{Batch, Question, Reader, Solver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut largest = 0;
    for entry in Reader::new(bytes).flatten() {
        largest = largest.max(entry.puzzle().shape().size());
        assert!(entry.puzzle().svg(None).ends_with("</svg>\n"));
    }
    // Larger models would take most of the fuzzer's time.
    for question in [Question::Solve, Question::Hint]
        .into_iter()
        .filter(|_| largest <= 9)
    {
        let solver = Solver::new().deadline(Instant::now() + Duration::from_millis(50));
        drop(Batch::new(question).run(&solver, Reader::new(bytes), &mut Vec::new()));
    }
});
