//! Any bytes as the JSON of f-puzzles or as a link. What is read must survive being written.
#![no_main]

use pavane_puzzles::sudoku::{Notation, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let link = [b"https://f-puzzles.com/?load=", bytes].concat();
    let entries = Reader::new(bytes).chain(Reader::new(&link[..]));
    for entry in entries.flatten().take(2) {
        let Ok(link) = entry.export(Notation::SudokuPadLink) else {
            continue;
        };
        let mut reader = Reader::new(link.as_bytes());
        let back = reader.single().expect("what was written can be read");
        assert_eq!(reader.take_warnings(), []);
        assert_eq!(back.puzzle().candidates(), entry.puzzle().candidates());
    }
});
