//! `pavane sudoku`.

use std::io::{BufRead, BufReader, Write};

use crate::run::{command, finish, pavane};

const PUZZLE: &str =
    ".2738..1..1...6735.......293.5692.8...........6.1745.364.......9518...7..8..6534.";
const SOLUTION: &str =
    "527389416819426735436751829375692184194538267268174593643217958951843672782965341";
const TWO_SOLUTIONS: &str = ".2.4.4.221434321";

fn rows(cells: &str) -> String {
    (0..9)
        .map(|row| format!("{}\n", &cells[9 * row..][..9]))
        .collect()
}

#[test]
fn answers_the_judges_with_every_engine() {
    for engine in ["auto", "links", "tuned"] {
        let arguments = format!("sudoku solve --engine {engine}");
        assert_eq!(
            pavane(&arguments, format!("{PUZZLE}\n{PUZZLE}\nend\n")).lines(0),
            [SOLUTION; 2]
        );
        assert_eq!(pavane(&arguments, PUZZLE).lines(0), [SOLUTION]);
        let cases = format!("2\n{}", rows(&PUZZLE.replace('.', "0")).repeat(2));
        assert_eq!(pavane(&arguments, cases).out, rows(SOLUTION).repeat(2));
    }
}

#[test]
fn takes_a_file_or_the_puzzle_itself() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("block.csv");
    let cells = |row: &str| {
        row.split_inclusive(|_| true)
            .collect::<Vec<_>>()
            .join(",")
            .replace('.', "")
            + "\r\n"
    };
    let block = format!(
        "\u{feff}{}",
        rows(PUZZLE).lines().map(cells).collect::<String>()
    );
    std::fs::write(
        &file,
        block
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    )
    .unwrap();
    for argument in [file.to_str().unwrap(), PUZZLE, &rows(PUZZLE)] {
        let run = finish(
            command().args(["sudoku", "solve", "--output", "line", argument]),
            "",
        );
        assert_eq!(run.lines(0), [SOLUTION]);
    }
    for missing in ["puzzles/hardest-of-2024", "20240115-123456789.txt"] {
        let run = pavane(&format!("sudoku solve {missing}"), "");
        assert!(
            run.lines(2).is_empty() && run.err.contains("cannot read"),
            "{run:?}"
        );
    }
}

#[test]
fn a_bad_puzzle_outranks_an_impossible_one() {
    let clash = format!("2{}\n", &PUZZLE[1..]);
    let run = pavane("sudoku solve", &clash);
    assert_eq!(run.lines(1), ["no solution"]);
    assert!(run.err.contains("2 is twice in row 1"), "{run:?}");
    assert_eq!(pavane("sudoku count", &clash).lines(0), ["0"]);
    assert_eq!(
        pavane("sudoku check", &clash).lines(0),
        ["none: 2 is twice in row 1 (r1c1 and r1c2)"]
    );
    let run = pavane(
        "sudoku solve",
        format!("{clash}{}\n{PUZZLE}\n", &PUZZLE[..80]),
    );
    assert_eq!(run.lines(2), ["no solution", "invalid", SOLUTION]);
    assert!(run.err.contains("line 2: there are 80 cells"), "{run:?}");
    assert!(pavane("sudoku solve", "").err.contains("no puzzle"));
}

#[test]
fn counts_and_lists() {
    let input = format!("{TWO_SOLUTIONS}\n................\n");
    assert_eq!(pavane("sudoku count", &input).lines(0), ["2", "288"]);
    assert_eq!(
        pavane("sudoku count --limit 5", &input).lines(0),
        ["2", "5"]
    );
    assert_eq!(
        pavane("sudoku count --output json", TWO_SOLUTIONS).lines(0),
        [r#"{"puzzle":1,"line":1,"count":2}"#]
    );
    let run = pavane("sudoku solve --all", TWO_SOLUTIONS);
    let mut solutions = run.lines(0);
    solutions.sort_unstable();
    assert_eq!(solutions, ["1234341221434321", "3214143221434321"]);
    assert_eq!(
        pavane("sudoku solve --limit 7", ".".repeat(81))
            .lines(0)
            .len(),
        7
    );
}

#[test]
fn flags_override_size_boxes_and_symbols() {
    let tall = format!("1.....{}1{}", ".".repeat(7), ".".repeat(22));
    assert_eq!(
        pavane("sudoku count --limit 1 --size 6", &tall).lines(0),
        ["1"]
    );
    assert_eq!(
        pavane("sudoku count --limit 1 --box 3x2", &tall).lines(0),
        ["0"]
    );
    assert_eq!(
        pavane("sudoku solve --size 4", PUZZLE).lines(2),
        ["invalid"]
    );
    assert_eq!(
        pavane("sudoku solve --symbols 0123", "0.....1..2.....3").lines(0),
        ["0132231032011023"]
    );
    for flags in [
        "--size 65",
        "--box 1x9",
        "--symbols AABC",
        "--size 9 --box 2x2",
    ] {
        assert!(
            pavane(&format!("sudoku solve {flags}"), PUZZLE)
                .lines(2)
                .is_empty()
        );
    }
}

#[test]
fn the_options_of_the_model_keep_their_numbers() {
    let numbers = SOLUTION
        .bytes()
        .enumerate()
        .map(|(cell, digit)| (9 * cell + usize::from(digit - b'0')).to_string());
    let expected = numbers.collect::<Vec<_>>().join(" ");
    for format in ["dlx", "json", "matrix"] {
        let model = pavane(&format!("sudoku model --output {format}"), PUZZLE);
        assert_eq!(
            pavane("solve --all --output rows", model.out).lines(0),
            [&expected]
        );
    }
}

#[test]
fn a_timeout_keeps_the_answers_before_it() {
    let run = pavane(
        "sudoku count --timeout 1 --stats",
        format!("{PUZZLE}\n{}\n{PUZZLE}\n", ".".repeat(81)),
    );
    assert_eq!(run.lines(3), ["1"]);
    assert!(run.err.contains("Out of time"), "{run:?}");
}

#[test]
fn a_batch_reports_its_progress_as_a_search_does() {
    let puzzles = tempfile::NamedTempFile::new().unwrap();
    let endless = ".".repeat(81);
    std::fs::write(&puzzles, format!("{PUZZLE}\n").repeat(5000) + &endless).unwrap();
    let mut count = command();
    count.args(["sudoku", "count", "--progress", "--timeout", "60"]);
    let mut child = count.arg(puzzles.path()).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    let parts = ["% done", " answered", " so far", " left"];
    assert!(log.any(|line| {
        parts
            .iter()
            .all(|part| line.as_ref().unwrap().contains(part))
    }));
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn answers_each_line_at_once_and_stops_while_waiting() {
    let mut child = command().args(["sudoku", "solve"]).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines();
    for count in [1, 1, 3, 1] {
        input
            .write_all(format!("{PUZZLE}\n").repeat(count).as_bytes())
            .unwrap();
        for _ in 0..count {
            assert_eq!(answers.next().unwrap().unwrap(), SOLUTION);
        }
    }
    #[cfg(unix)]
    {
        crate::run::send("INT", &child);
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
    #[cfg(not(unix))]
    {
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_a_listing_quietly() {
    let mut child = command()
        .args(["sudoku", "solve", "--all", &".".repeat(81)])
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}
