//! Input that is malformed, or can be read in two ways.

use pavane_puzzles::sudoku::{Batch, Puzzle, Question, ReadError, Reader, Shape, Solver};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::forms::*;
use crate::samples::{PUZZLE, SOLUTION, answer, run, solve};

#[test]
fn a_malformed_puzzle_costs_only_itself() {
    let grid = grid();
    let rows: Vec<&str> = grid.split_inclusive('\n').collect();
    let with_row = |index: usize, row: &str| {
        [&rows[..index], &[row], &rows[index + 1..]]
            .concat()
            .concat()
    };
    let (line, record) = (format!("{PUZZLE}\n"), format!("{PUZZLE},{SOLUTION}\n"));
    let cases = [
        (
            &line,
            format!("{}\n", &PUZZLE[1..]),
            "line 2: there are 80 cells",
        ),
        (&line, format!("{PUZZLE}1\n"), "line 2: there are 82 cells"),
        (
            &line,
            format!("{} 1\n", &PUZZLE[1..]),
            "line 2: there are 80 cells",
        ),
        (
            &line,
            format!("{}\n", &PUZZLE[..20]),
            "line 2: there are 20 cells",
        ),
        (
            &line,
            format!("{}\n", &PUZZLE[..9]),
            "line 2: there are 9 cells",
        ),
        (
            &line,
            format!("{}é\n", &PUZZLE[..80]),
            "line 2: r9c9 holds \"é\"",
        ),
        (&line, "oops\n".into(), "line 2: \"oops\" is not a puzzle"),
        (
            &record,
            format!("{},{SOLUTION}\n", &PUZZLE[1..]),
            "line 2: there are 80 cells",
        ),
        (
            &record,
            format!("{},{SOLUTION}\n", &PUZZLE[..30]),
            "line 2: there are 30 cells",
        ),
        (
            &grid,
            with_row(0, ".2738..1\n"),
            "line 10: this row has 8 cells",
        ),
        (
            &grid,
            with_row(8, ".8..6534..\n"),
            "line 18: this row has 10 cells",
        ),
        (
            &grid,
            with_row(3, "3.569Z.8.\n"),
            "line 13: r4c6 holds \"Z\"",
        ),
        (
            &grid,
            with_row(3, "abcdefghi\n"),
            "line 13: r4c1 holds \"a\"",
        ),
        (
            &grid,
            with_row(3, "3 . 5 6 9 2 . 8 12\n"),
            "line 13: r4c9 holds \"12\"",
        ),
        (
            &grid,
            with_row(3, "") + "\n",
            "line 10: this grid has rows of 9 cells, but only 8",
        ),
        (
            &grid,
            rows[..3].concat() + "\n",
            "line 10: this grid has rows of 9 cells, but only 3",
        ),
    ];
    for (good, bad, message) in cases {
        let errors = assert_answers(&format!("{good}{bad}{good}"), "S!S");
        assert!(errors[0].starts_with(message), "{errors:?}");
    }
    let errors = assert_answers(
        &format!("quizzes,solutions\n{record},{SOLUTION}\n2.738E+79,5.2E+80\n{record}"),
        "S!!S",
    );
    assert!(errors[1].contains("spreadsheet"), "{errors:?}");
    assert_answers(
        &format!("<opensudoku>\n<game data='12'/><game/><game data='{PUZZLE}'/><game data='"),
        "!!S!",
    );
    assert_answers(&format!("id,puzzle\n1,\n2,{line}"), "!S");
    assert_answers(
        &format!("{line}<source>\n{line}{grid}<name>\n{grid}"),
        "S!SS!S",
    );
    assert_answers(&format!("{grid}[State Fair]\n{grid}"), "SS");
    assert_answers(&format!("{grid}{}{grid}", grid.replace("27", "+27")), "S!S");
    assert_answers(&sheet().replace('7', "+7"), "S");
    let object = format!("{{\"puzzle\": \"{PUZZLE}\"}}");
    assert_answers(
        &format!("{object}\n{{\"puzzle\": \"1\n{object} # note\n{object}"),
        "S!SS",
    );
    assert_answers(
        &format!("[{object}, {{\"puzzle\": \"\"}}, {{\"puzzle\": null}}, {object}]"),
        "S!!S",
    );
    assert_answers(&format!("3\n{line}12\n{line}"), "S!S");
    assert!(assert_answers(&sheet().replacen('7', "N/A", 1), "!")[0].contains("r1c3 holds"));
    let doubtful = format!(
        ",,,,,,,,\n{},,,,,,,,\n",
        sheet().split_once('\n').unwrap().1
    );
    assert!(assert_answers(&doubtful, "!")[0].contains("no telling"));
}

#[test]
fn says_which_alphabet_it_took() {
    let text = format!("12A{}\n", ".".repeat(253));
    let guessed = Reader::new(text.as_bytes()).single().unwrap();
    let named = Reader::new(text.as_bytes())
        .alphabet("0123456789ABCDEF".parse().unwrap())
        .single()
        .unwrap();
    assert!(guessed.puzzle().givens().take(4).eq([1, 2, 10, 0]));
    assert!(named.puzzle().givens().take(4).eq([2, 3, 11, 0]));
    let warnings = answer(Batch::new(Question::Count(Some(0))), &text.repeat(2)).warnings;
    assert_eq!(
        warnings,
        [
            "line 1: the symbols are taken to be 123456789ABCDEFG, though 0123456789ABCDEF would fit too"
        ]
    );
    let wordoku =
        Reader::new("w...\n..o.\n.r..\n...d\n".as_bytes()).alphabet("word".parse().unwrap());
    assert_eq!(
        run(Batch::new(Question::Solve), &Solver::new(), wordoku).answers,
        "wodr\nrdow\ndrwo\nowrd\n"
    );
}

#[test]
fn sixteen_characters_are_a_puzzle_or_a_row() {
    let sizes = |text: &str| -> Vec<usize> {
        Reader::new(text.as_bytes())
            .map(|entry| entry.map_or(0, |entry| entry.puzzle().shape().size()))
            .collect()
    };
    let (sparse, dense, large) = (
        "1.....2..3.....4\n",
        ".2.4.4.221434321\n",
        "....G...........\n",
    );
    assert_eq!(sizes(&sparse.repeat(16)), [4; 16]);
    assert_eq!(sizes(&(sparse.repeat(15) + large)), [16]);
    assert_eq!(
        sizes(&("-".repeat(16) + "\n" + &large.replace('.', "-").repeat(15))),
        [16]
    );
    assert_eq!(sizes(&format!("{sparse}{large}{sparse}")), [4, 0, 4]);
    assert_eq!(
        sizes(&format!("{large}{}", dense.repeat(20)))[..3],
        [0, 4, 4]
    );
    assert_eq!(
        sizes(&format!("{sparse}{PUZZLE}\n{}\n7 {dense}", ".".repeat(36))),
        [4, 9, 6, 4]
    );
    let named = Reader::new(std::io::Cursor::new(sparse.repeat(16)))
        .shape(Shape::of_size(16).unwrap())
        .single();
    assert_eq!(named.unwrap().puzzle().shape().size(), 16);
}

#[test]
fn dashes_among_full_rows_are_rules_only_between_bands() {
    assert_answers(
        &fill(&banded("@@@@@@@@@", "---------\n"), SOLUTION, ""),
        "S",
    );
    for full in [1, 3, 8] {
        let rows =
            fill(&"@@@@@@@@@\n".repeat(full), SOLUTION, "") + &"---------\n".repeat(9 - full);
        assert_eq!(
            rows.parse::<Puzzle>().unwrap().to_string(),
            format!("{:.<81}", &SOLUTION[..9 * full])
        );
    }
}

#[test]
fn doubts_are_voiced() {
    for (text, doubt) in [
        (
            format!("3\n{}", grid().repeat(2)),
            "line 1: 3 puzzles are announced here, but the input has 2",
        ),
        (
            format!("hello\n{PUZZLE}\n"),
            "line 1: skipped \"hello\", which is not a puzzle",
        ),
        (
            format!("{PUZZLE} {PUZZLE}\n"),
            "line 1: only the first puzzle of a line is read",
        ),
        (
            format!("{PUZZLE} {}\n", String::from_iter(SOLUTION.chars().rev())),
            "line 1: the full grid beside the puzzle is not its solution",
        ),
        (
            format!("{PUZZLE}\n{}\n", ".".repeat(64)),
            "line 2: this is read as 8×8, though the puzzle before it is 9×9",
        ),
        (
            format!("{PUZZLE}\nend\n{PUZZLE}\n"),
            "line 2: nothing after this line is read",
        ),
    ] {
        assert_eq!(solve(&text).warnings, [doubt]);
    }
    assert!(matches!(
        "# nothing".parse::<Puzzle>(),
        Err(ReadError::NoPuzzle)
    ));
    assert!(matches!(
        grid().repeat(2).parse::<Puzzle>(),
        Err(ReadError::SecondPuzzle(10))
    ));
}

#[test]
fn text_that_could_change_the_answer_is_refused() {
    let grid = grid();
    let boxes = (0..81).map(|cell| (1 + cell / 27 * 3 + cell % 9 / 3).to_string());
    let boxes = String::from_iter(boxes);
    let map = fill(&banded("@@@@@@@@@", ""), &boxes, "");
    let clues = "5 | @ @ @ | @ @ @ | @ @ @ |\n0 | @ @ @ | @ @ @ | @ @ @ |\n".repeat(4);
    let ragged = [
        "[@,@,@,@,@,@,@,@]",
        &["[@,@,@,@,@,@,@,@,@]"; 7].join(","),
        "[@,@,@,@,@,@,@,@,@,@]",
    ];
    for (text, answers, cause) in [
        (format!("Sudoku X\n{grid}"), "!", "--rules diagonal"),
        (
            format!("{grid}A knight's move apart, digits differ."),
            "S!",
            "line 10: ",
        ),
        (
            format!("{PUZZLE} anti-king\n{PUZZLE}"),
            "!S",
            "--rules anti-king",
        ),
        (
            format!("puzzle,variant\n{PUZZLE},classic\n{PUZZLE},windoku"),
            "S!",
            "windoku",
        ),
        (
            format!("{PUZZLE} {}", "OE.".repeat(27)),
            "!",
            "neither its solution",
        ),
        (format!("{grid}\n{map}"), "S!", "a map of regions"),
        (format!("{grid}regions\n{map}"), "S!", "put `rules` first"),
        (
            format!("rules\n{grid}regoins\n{map}"),
            "!!",
            "did you mean `regions`?",
        ),
        (
            format!("rules\nanti-knigt\n{grid}"),
            "!",
            "did you mean `anti-knight`?",
        ),
        (
            format!("rules\nwibble\ngivens\n{grid}"),
            "!",
            "line 2: \"wibble\"",
        ),
        (
            format!("rules\n{grid}{grid}arrow 1 2"),
            "!!",
            "lists its cells",
        ),
        (
            fill(&format!("{clues}7 | @ @ @ | @ @ @ | @ @ @ |"), PUZZLE, "."),
            "!",
            "outside the frame",
        ),
        (
            fill(&ragged.join(","), PUZZLE, "0"),
            "!",
            "row 2 is not as long",
        ),
        ("aaacaacaab".repeat(4) + &"_".repeat(60), "!", "--size 10"),
    ] {
        let errors = assert_answers(&text, answers);
        assert!(errors[0].contains(cause), "{errors:?}");
    }
    assert_answers(
        &format!("Sudoku, diagonal\n{grid}Killer, puzzle\n{PUZZLE}"),
        "!!",
    );
    let flagged = |flag| format!("{PUZZLE},{flag}\n").repeat(3);
    assert_answers(
        &format!("puzzle,diagonal\n{}{}", flagged(0), flagged(1)),
        "SSS!!!",
    );
    assert_answers(&format!("{PUZZLE} k1\n{PUZZLE} k1\n{PUZZLE} r1c1"), "SS!");
    assert_answers(&format!("puzzle,symmetry\n{PUZZLE},diagonal"), "S");
    let short = &boxes[1..];
    assert_answers(
        &format!("{PUZZLE} {boxes}\n{PUZZLE} {short}\n{PUZZLE} {boxes}9"),
        "S!!",
    );
}

#[test]
fn a_title_comes_back_as_plain_text() {
    let found = solve(&format!("Grid\x1b[2J 1\n{}", grid()));
    assert!(
        found.answers.starts_with("Grid\u{fffd}[2J 1\n527"),
        "{found:?}"
    );
    assert!(!found.warnings[0].contains('\x1b'));
    let mut reader =
        Reader::new(&b"\x93Monday\x94\n1\x95\x95\x95\x95\x952\x95\x953\x95\x95\x95\x95\x954"[..]);
    assert_eq!(
        reader.single().unwrap().puzzle().to_string(),
        "1.....2..3.....4"
    );
    assert!(reader.take_warnings()[0].message.contains("“Monday”"));
}

#[test]
fn no_damage_makes_the_reader_panic() {
    use rand::Rng;
    let rng = &mut ChaCha8Rng::seed_from_u64(5);
    let forms = [
        grid(),
        sheet(),
        fill(&framed("│ @ @ @ │ @ @ @ │ @ @ @ │", "+---+"), PUZZLE, " "),
        format!("id,puzzle\n1,{PUZZLE}\n"),
        "-".repeat(16) + "\n",
        format!("{{\"id\": [1], \"puzzle\": \"{PUZZLE}\"}}\n"),
        format!("{{\"a\": [{{\n \"b\": [[1,2],[3]], \"c\": \"{PUZZLE}\"}}]}}\n[Puzzle]\n[State]\n"),
        format!("<name>a</name><game data='{}'/>\n", saved_game(2)),
        "rules\nregions\naaab\nacbb\nccbd\ncddd\ncage 3 r1c1 r1c2\n".into(),
    ];
    let noise: Vec<char> = "\n\n\r\t ,;|-.0199xAé│<>\"#[=+{}:?".chars().collect();
    let mut read = 0;
    for round in 0..1500 {
        let mut text: Vec<char> = forms[round % 9]
            .chars()
            .chain(forms[round / 9 % 9].chars())
            .collect();
        for _ in 0..rng.random_range(1..8) {
            let start = rng.random_range(0..=text.len());
            let end = text.len().min(start + rng.random_range(0..12usize));
            text.splice(start..end, [noise[rng.random_range(0..noise.len())]]);
        }
        read += Reader::new(String::from_iter(text).as_bytes())
            .flatten()
            .count();
    }
    assert!(read > 100);
}
