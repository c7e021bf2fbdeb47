//! A puzzle that is written as text reads back whole.

use pavane_puzzles::sudoku::{Entry, Puzzle, Reader, Shape};

fn read(text: &str) -> Entry {
    let entry = Reader::new(text.as_bytes()).single();
    entry.unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// With its givens, and without them if the size is known.
fn assert_reads_back(entry: &Entry) {
    let (puzzle, shape) = (entry.puzzle(), entry.puzzle().shape());
    assert_eq!(read(&entry.to_string()).puzzle(), puzzle, "{entry}");
    let empty = Puzzle::new(shape, &vec![0; shape.cell_count()]).unwrap();
    let empty = Entry::from(empty.with_rules(puzzle.rules().clone()).unwrap());
    let (text, size) = (empty.to_string(), Shape::of_size(shape.size()));
    let mut reader = size
        .into_iter()
        .fold(Reader::new(text.as_bytes()), Reader::size);
    assert_eq!(reader.single().unwrap().puzzle(), empty.puzzle(), "{text}");
}

#[test]
fn every_shape_reads_back() {
    let sides = || 2..=32;
    let boxes =
        sides().flat_map(|rows| sides().filter_map(move |columns| Shape::new(rows, columns)));
    for shape in boxes.chain([Shape::SAMURAI]) {
        let mut givens = vec![0; shape.cell_count()];
        (givens[1], givens[shape.size()]) = (shape.size() as u8, 1);
        assert_reads_back(&Puzzle::new(shape, &givens).unwrap().into());
    }
}

#[test]
fn rules_read_back() {
    for text in [
        include_str!("../../../../examples/killer.sudoku"),
        include_str!("../../../../examples/jigsaw.sudoku"),
        "rules anti-king overlapping\ncage ? r1c1 r1c2\ncage 9 r1c2 r2c2",
        "rules boxes\nregions\naabb\nabbc\naddc\nddcc",
    ] {
        assert_reads_back(&read(text));
    }
}

#[test]
fn pencil_marks_read_back() {
    for shape in [4, 9, 16].map(|size| Shape::of_size(size).unwrap()) {
        let marks = (0..shape.cell_count()).map(|cell| 1 + cell as u64 % 14);
        let puzzle = Puzzle::with_candidates(shape, marks.collect()).unwrap();
        assert_reads_back(&puzzle.into());
    }
}

#[test]
fn symbols_can_be_changed() {
    let entry = read("1.....2..3.....4");
    let with = |symbols: &str| {
        let symbols = Vec::from_iter(symbols.split(' ').map(String::from));
        entry.clone().with_symbols(&symbols)
    };
    let lettered = with("W O R D").unwrap();
    assert_eq!(lettered.to_string(), "W.....O..R.....D\n");
    assert_eq!(lettered.symbols(), ["W", "O", "R", "D"]);
    for bad in ["W O R", "W O O D", "W O R DS", "W O R ."] {
        assert!(with(bad).is_err(), "{bad}");
    }
}
