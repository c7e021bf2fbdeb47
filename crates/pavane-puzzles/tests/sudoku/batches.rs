//! Batches: their order, their wording, and how they end.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, Sender};

use pavane::{Cancel, Engine, Stop};
use pavane_puzzles::sudoku::{
    Batch, BatchError, Givens, Layout, Question, Reader, Shape, Sink, Solver,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::samples::{PUZZLE, SOLUTION, answer, random_puzzle, run};

const TWO_SOLUTIONS: &str = ".2.4.4.221434321";

/// Lines of every kind: most of them plain, and some that break the pattern.
fn mixed_lines(count: usize) -> Vec<String> {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let line = |index| {
        let puzzle = random_puzzle(Shape::CLASSIC, 0.5, rng).to_string();
        match rng.random_range(0..60) {
            0 => format!("{}\n", &puzzle[1..]),
            1 => format!("%{}\n", &puzzle[1..]),
            2 => format!("# {puzzle}\n\n{puzzle}\r\n"),
            4 => format!("#{}\n\r\n{puzzle}\n", &puzzle[1..]),
            3 => format!("{TWO_SOLUTIONS}\n"),
            _ if index / 100 % 2 == 1 => {
                format!("{},{},7.2\r\n", index % 17, puzzle.replace('.', "0"))
            }
            _ => format!("{puzzle}\n"),
        }
    };
    (0..count).map(line).collect()
}

#[test]
fn a_batch_answers_as_its_puzzles_do_alone() {
    let lines = mixed_lines(1500);
    for question in [Question::Solve, Question::Count(Some(12)), Question::Check] {
        let batch = Batch::new(question);
        let alone =
            |line: &String| run(batch, &Solver::new(), Reader::new(line.as_bytes())).answers;
        let expected: String = lines.iter().map(alone).collect();
        for threads in [1, 4] {
            let found = run(
                batch,
                &Solver::new().threads(threads),
                Reader::new(lines.concat().as_bytes()),
            );
            assert!(
                found.answers == expected,
                "{question:?} on {threads} threads"
            );
            assert_eq!(found.summary.puzzles, 1500);
            assert_eq!(
                found.summary.malformed as usize,
                expected.matches("invalid").count()
            );
        }
    }
}

#[test]
fn the_reader_of_plain_lines_keeps_the_numbers_of_puzzles_and_lines() {
    let (text, batch) = (
        mixed_lines(300).concat(),
        Batch::new(Question::Count(Some(3))).json(),
    );
    let by = |engine| {
        run(
            batch,
            &Solver::new().engine(engine).threads(2),
            Reader::new(text.as_bytes()),
        )
    };
    assert_eq!(by(Engine::Auto), by(Engine::Links));
}

#[test]
fn long_listings_keep_their_order() {
    let text = format!("{}\n{PUZZLE}\n", ".".repeat(81)).repeat(8);
    let list = |threads| {
        run(
            Batch::new(Question::List(Some(2000))),
            &Solver::new().threads(threads),
            Reader::new(text.as_bytes()),
        )
    };
    let answers = list(3).answers;
    assert!(answers == list(1).answers);
    let lengths: Vec<usize> = answers
        .split("\n\n")
        .map(|list| list.lines().count())
        .collect();
    assert_eq!(lengths, [2000, 1].repeat(8));
}

#[test]
fn check_gives_its_evidence() {
    let text = format!(
        "{PUZZLE}\n{TWO_SOLUTIONS}\n2{}\n12....3....3....\n",
        &PUZZLE[1..]
    );
    let answers = answer(Batch::new(Question::Check), &text)
        .answers
        .replace("3 or 1", "1 or 3");
    let expected = [
        "unique",
        "several: two solutions differ at r1c1 (1 or 3), r1c3 (1 or 3), r2c1 (1 or 3), r2c3 (1 or 3)",
        "none: 2 is twice in row 1 (r1c1 and r1c2)",
        "none",
    ];
    assert_eq!(answers.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn json_has_an_object_for_every_puzzle() {
    let text = format!("{PUZZLE}\n# gap\n2{}\n\"a\\\"\n{PUZZLE}\n", &PUZZLE[1..]);
    let answers = answer(Batch::new(Question::Solve).json(), &text).answers;
    let objects: Vec<serde_json::Value> =
        answers.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        objects[0],
        serde_json::json!({"puzzle": 1, "line": 1, "solution": SOLUTION})
    );
    assert_eq!(
        objects[1],
        serde_json::json!({"puzzle": 2, "line": 3, "solution": null})
    );
    assert!(
        objects[2]["error"]
            .as_str()
            .unwrap()
            .ends_with("is not a puzzle")
    );
    assert_eq!(
        objects[3],
        serde_json::json!({"puzzle": 4, "line": 5, "solution": SOLUTION})
    );
}

#[test]
fn only_a_lone_puzzle_is_drawn() {
    let batch = Batch::new(Question::Solve).draw_if_alone(Givens::Bracketed);
    let solve = |text: &str| run(batch, &Solver::new(), Reader::new(text.as_bytes()));
    let drawing = "\
┌──────┬──────┐
│[1] 2 │ 4  3 │
│ 3  4 │[2] 1 │
├──────┼──────┤
│ 4 [3]│ 1  2 │
│ 2  1 │ 3 [4]│
└──────┴──────┘
";
    let lone = solve("1.....2..3.....4\nend\n");
    assert_eq!((lone.answers.as_str(), lone.warnings.len()), (drawing, 0));
    assert!(solve(TWO_SOLUTIONS).warnings[0].contains("not unique"));
    assert_eq!(
        solve(&format!("{PUZZLE}\n{PUZZLE}\n")).answers,
        format!("{SOLUTION}\n{SOLUTION}\n")
    );
}

#[test]
fn drawings_can_be_read_again() {
    for givens in [Givens::Unmarked, Givens::Bracketed] {
        let drawn = answer(
            Batch::new(Question::Solve).layout(Layout::Drawn(givens)),
            &format!("{PUZZLE}\n").repeat(2),
        );
        let read = answer(
            Batch::new(Question::Solve).layout(Layout::Line),
            &drawn.answers,
        );
        assert_eq!(read.answers, format!("{SOLUTION}\n").repeat(2));
    }
}

/// Someone who types the next puzzle only when the last has been answered.
struct Typist(std::vec::IntoIter<String>, Receiver<()>);

impl Read for Typist {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1
            .try_recv()
            .map_err(|_| io::Error::other("asked for more before answering"))?;
        self.0.next().unwrap_or_default().as_bytes().read(buffer)
    }
}

struct Screen(Sender<()>);

impl Sink for Screen {
    fn answers(&mut self, _: &[u8]) -> io::Result<()> {
        self.0.send(()).map_err(io::Error::other)
    }
}

#[test]
fn answers_without_waiting_for_the_next_line() {
    let rows = |gap: &str| {
        (0..9)
            .map(|row| {
                format!(
                    "{}{}\n",
                    if row % 3 == 0 { gap } else { "" },
                    &PUZZLE[9 * row..][..9]
                )
            })
            .collect()
    };
    let line = format!("{PUZZLE}\n");
    let typed = vec![
        line.clone(),
        line.repeat(3),
        format!("{PUZZLE}\r"),
        "oops\n".into(),
        rows(""),
        rows("\n"),
        format!("{TWO_SOLUTIONS}\n"),
    ];
    let (screen, answered) = mpsc::channel();
    screen.send(()).unwrap();
    let reader = Reader::new(Typist(typed.into_iter(), answered));
    let summary = Batch::new(Question::Solve)
        .run(&Solver::new(), reader, &mut Screen(screen))
        .unwrap();
    assert_eq!((summary.puzzles, summary.malformed), (9, 1));
}

struct Cancelling(Vec<u8>, Cancel);

impl Sink for Cancelling {
    fn answers(&mut self, text: &[u8]) -> io::Result<()> {
        self.1.cancel();
        self.0.answers(text)
    }
}

#[test]
fn a_stop_leaves_no_gap_in_the_answers() {
    let text = format!(
        "{}{}\n{}",
        format!("{PUZZLE}\n").repeat(5000),
        ".".repeat(81),
        format!("{TWO_SOLUTIONS}\n").repeat(500)
    );
    let mut sink = Cancelling(Vec::new(), Cancel::new());
    let solver = Solver::new().threads(3).cancel(&sink.1);
    let summary = Batch::new(Question::Count(None))
        .run(&solver, Reader::new(text.as_bytes()), &mut sink)
        .unwrap();
    assert_eq!(summary.stopped, Some(Stop::Cancelled));
    assert_eq!(sink.0, b"1\n".repeat(summary.puzzles as usize));
}

#[test]
fn a_failed_sink_ends_an_endless_listing_but_spares_the_callers_handle() {
    let (screen, _) = mpsc::channel();
    let text = format!("{}\n", ".".repeat(81)).repeat(9);
    let cancel = Cancel::new();
    let result = Batch::new(Question::List(None)).run(
        &Solver::new().threads(3).cancel(&cancel),
        Reader::new(text.as_bytes()),
        &mut Screen(screen),
    );
    assert!(matches!(result, Err(BatchError::Write(_))));
    assert!(!cancel.is_cancelled());
}

#[test]
fn a_failed_source_loses_no_answer() {
    let text = format!("{PUZZLE}\n{PUZZLE}\n{}", &PUZZLE[..64]);
    let broken = Typist(Vec::new().into_iter(), mpsc::channel().1);
    let mut answers = Vec::new();
    let result = Batch::new(Question::Count(None)).run(
        &Solver::new(),
        Reader::new(text.as_bytes().chain(broken)),
        &mut answers,
    );
    assert!(matches!(result, Err(BatchError::Read(_))));
    assert_eq!(answers, b"1\n1\n");
}
