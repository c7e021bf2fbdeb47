//! Puzzles for the tests, and a way to run a batch on some text.

use std::io::{self, Read};

use pavane_puzzles::sudoku::{
    Batch, Generator, Puzzle, Question, Reader, Remark, Shape, Sink, Solver, Summary,
};
use rand::Rng;
use rand::seq::SliceRandom;

/// The first sample of POJ 3074. Its fifth row is empty.
pub const PUZZLE: &str =
    ".2738..1..1...6735.......293.5692.8...........6.1745.364.......9518...7..8..6534.";
pub const SOLUTION: &str =
    "527389416819426735436751829375692184194538267268174593643217958951843672782965341";

/// Everything that a batch said.
#[derive(Debug, Default, PartialEq)]
pub struct Transcript {
    pub answers: String,
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
    pub summary: Summary,
}

impl Sink for Transcript {
    fn answers(&mut self, text: &[u8]) -> io::Result<()> {
        self.answers.push_str(str::from_utf8(text).unwrap());
        Ok(())
    }

    fn malformed(&mut self, remark: &Remark) {
        self.errors.push(remark.to_string());
    }

    fn warning(&mut self, remark: &Remark) {
        self.warnings.push(remark.to_string());
    }
}

#[track_caller]
pub fn run(batch: Batch, solver: &Solver, reader: Reader) -> Transcript {
    let mut transcript = Transcript::default();
    transcript.summary = batch.run(solver, reader, &mut transcript).unwrap();
    transcript
}

/// Runs a batch, and checks that it makes no difference how the text is cut into reads.
#[track_caller]
pub fn answer(batch: Batch, text: &str) -> Transcript {
    let whole = run(batch, &Solver::new(), Reader::new(text.as_bytes()));
    let dripped = run(batch, &Solver::new(), Reader::new(Drip(text.as_bytes())));
    assert_eq!(
        (&whole.answers, &whole.errors),
        (&dripped.answers, &dripped.errors),
        "{text}"
    );
    whole
}

#[track_caller]
pub fn solve(text: &str) -> Transcript {
    answer(Batch::new(Question::Solve), text)
}

/// A stream that gives one byte at a time.
struct Drip<'a>(&'a [u8]);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// A full grid: a pattern, with its values renamed at random.
pub fn full_grid(shape: Shape, rng: &mut impl Rng) -> Vec<u8> {
    let size = shape.size();
    let mut names: Vec<u8> = (1..=size as u8).collect();
    names.shuffle(rng);
    let shift = |row: usize| row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
    (0..size * size)
        .map(|cell| names[(shift(cell / size) + cell) % size])
        .collect()
}

/// A puzzle with about this share of a full grid, and now and then a wrong given.
pub fn random_puzzle(shape: Shape, share: f64, rng: &mut impl Rng) -> Puzzle {
    let mut givens = full_grid(shape, rng);
    for given in &mut givens {
        *given *= u8::from(rng.random_bool(share));
    }
    if rng.random_bool(0.3) {
        givens[rng.random_range(0..shape.cell_count())] = rng.random_range(1..=shape.size() as u8);
    }
    Puzzle::new(shape, &givens).unwrap()
}

pub fn generate(generator: &Generator, count: u64, seed: u64) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    let keep = |puzzle| {
        puzzles.push(puzzle);
        std::ops::ControlFlow::Continue(())
    };
    generator
        .run(&Solver::new().threads(2), count, seed, keep)
        .unwrap();
    puzzles
}

/// Puzzles of this size under these rules.
pub fn generator(size: usize, rules: &str) -> Generator {
    Generator::new()
        .shape(Shape::of_size(size).unwrap())
        .rules(rules.parse().unwrap())
}
