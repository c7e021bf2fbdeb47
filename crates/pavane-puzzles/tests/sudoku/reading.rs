//! Every form of file: that it is read rightly, answered in its own layout, or refused by name.

use pavane_puzzles::sudoku::{Batch, Layout, Puzzle, Question, ReadError, Reader, Shape, Solver};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::samples::{PUZZLE, SOLUTION, answer, full_grid, run, solve};

/// `form` with each `@` replaced by the next cell, and `blank` for an empty one.
fn fill(form: &str, cells: &str, blank: &str) -> String {
    let mut cells = cells.chars().cycle();
    let spell = |c: char| {
        if c == '.' {
            blank.into()
        } else {
            c.to_string()
        }
    };
    form.chars()
        .map(|c| {
            if c == '@' {
                spell(cells.next().unwrap())
            } else {
                c.to_string()
            }
        })
        .collect()
}

/// Nine rows, with `rule` between the bands.
fn banded(row: &str, rule: &str) -> String {
    vec![format!("{row}\n").repeat(3); 3].join(rule)
}

fn framed(row: &str, rule: &str) -> String {
    format!("{rule}\n{}{rule}\n", banded(row, &format!("{rule}\n")))
}

fn grid() -> String {
    fill(&banded("@@@@@@@@@", ""), PUZZLE, ".")
}

fn sheet() -> String {
    fill(&banded("@,@,@,@,@,@,@,@,@", ""), PUZZLE, "")
}

/// Checks the answers as lines, with `S` for the usual solution and `!` for `invalid`.
#[track_caller]
fn assert_answers(text: &str, expected: &str) -> Vec<String> {
    let found = answer(Batch::new(Question::Solve).layout(Layout::Line), text);
    let short = found
        .answers
        .replace(SOLUTION, "S")
        .replace("invalid", "!")
        .replace('\n', "");
    assert_eq!(short, expected, "{text}\n{found:?}");
    found.errors
}

#[test]
fn grids_are_answered_in_their_own_layout() {
    let any = &[".", "0", "-", "_", "*", "x", "X"][..];
    let forms = [
        (banded("@@@@@@@@@", ""), any),
        (banded("@ @ @ @ @ @ @ @ @ ", ""), any),
        (banded("@ @ @  @ @ @  @ @ @", "\n"), any),
        (banded("@@@ @@@ @@@", "\n"), any),
        (banded("@@@@@@@@@\n", "").trim_end().to_owned() + "\n", any),
        (banded("@@@|@@@|@@@", "-----------\n"), any),
        (banded("@@@|@@@|@@@", "---+---+---\n"), any),
        (banded("@@@!@@@!@@@", "---!---!---\n"), &[".", "0"]),
        (banded("@@@@@@@@@", "---------\n"), &[".", "0"]),
        (
            banded(" @ @ @ | @ @ @ | @ @ @", "-------|-------|-------\n"),
            any,
        ),
        (
            banded("@ @ @ | @ @ @ | @ @ @", "- - - - - - - - - - -\n"),
            any,
        ),
        (
            framed("| @ @ @ | @ @ @ | @ @ @ |", "+-------+-------+-------+"),
            &[".", " "],
        ),
        (framed("|@@@|@@@|@@@|", "*-----------*"), &[".", " "]),
        (
            framed("│ @ @ @ │ @ @ @ │ @ @ @ │", "├───────┼───────┼───────┤"),
            &["·", " "],
        ),
        (
            framed(
                "║ @ │ @ │ @ ║ @ │ @ │ @ ║ @ │ @ │ @ ║",
                "╠═══╪═══╪═══╬═══╪═══╪═══╬═══╪═══╪═══╣",
            ),
            &[".", " "],
        ),
        (
            banded("| @ @ @ | @ @ @ | @ @ @ |", "|       |       |       |\n"),
            &["."],
        ),
        (banded("@,@,@,@,@,@,@,@,@", ""), &["", "0", "."]),
        (banded("@;@;@;@;@;@;@;@;@;", ""), &["", "0"]),
        (banded("@\t@\t@\t@\t@\t@\t@\t@\t@", ""), &["", "-1"]),
        (
            banded(r#""@","@","@","@","@","@","@","@","@""#, ""),
            &["", "0"],
        ),
        (
            format!(
                "board = [\n{}]\n",
                banded("  [@, @, @, @, @, @, @, @, @],", "")
            ),
            &["0"],
        ),
        (
            format!("Grid 01\n{0}Grid 02\n{0}", banded("@@@@@@@@@", "")),
            &["0"],
        ),
        (format!("{0}\n{0}", banded("@@@@@@@@@", "")), any),
        (
            format!(
                "[{}]\n",
                [r#"["@","@","@","@","@","@","@","@","@"]"#; 9].join(",")
            ),
            &["."],
        ),
        (["@@@@@@@@@"; 9].join("/") + "\n", &[".", "0"]),
        (["@"; 81].join(",") + "\n", &["", "0"]),
        (format!("{}\n", "@".repeat(27)).repeat(3), &["."]),
    ];
    let mut wrong = String::new();
    for (form, blanks) in forms {
        for blank in blanks {
            let text = fill(&form, PUZZLE, blank);
            let found = solve(&text);
            if found.answers != fill(&form, SOLUTION, "") || !found.warnings.is_empty() {
                wrong += &format!("{text}{found:?}\n");
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_line_may_have_more_than_its_puzzle() {
    let (zeros, hash) = (PUZZLE.replace('.', "0"), "9f86d081884c7d65".repeat(4));
    for line in [
        format!("  {PUZZLE}\t"),
        format!("00015097c6c3 {zeros}  7.2"),
        format!("{hash} {PUZZLE}"),
        format!("{PUZZLE}:1:{SOLUTION}"),
        format!("{zeros},{SOLUTION}"),
        format!("{SOLUTION};\"{zeros}\""),
        format!("{PUZZLE} # from a friend"),
        format!("https://example.org/play?board={zeros}"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            assert_eq!(
                solve(&format!("{line}{end}").repeat(4)).answers,
                format!("{SOLUTION}\n").repeat(4),
                "{line}"
            );
        }
    }
}

#[test]
fn what_surrounds_the_puzzles_is_skipped() {
    let (grid, sheet) = (grid(), sheet());
    let labelled = |row: &str, labels: &str| -> String {
        labels
            .chars()
            .map(|label| format!("{label}{row}\n"))
            .collect()
    };
    let game = format!(
        "<game created='1'\n data=\"{}\"/>",
        PUZZLE.replace('.', "0")
    );
    for text in [
        format!("2\n{grid}{grid}"),
        format!("1000\n{grid}{grid}"),
        format!("{PUZZLE}\n\n# {PUZZLE}\n{PUZZLE}\nend\n{PUZZLE}\n"),
        format!("id,puzzle,solution\n1,{PUZZLE},{SOLUTION}\n,,\nid,puzzle,solution\n2,{PUZZLE},\n"),
        format!(
            "#AAuthor\n[Puzzle]\n{grid}\nEasy ones, 2024\n================\n{grid}That is all.\n"
        ),
        format!("2024-01-15\n{grid}\nNo. 123456\n{grid}"),
        format!("{}\n{}{grid}", &grid[..40], &grid[40..]),
        format!("{PUZZLE}\n{grid}"),
        format!("1.\n{PUZZLE}\n2.\n{PUZZLE}\n"),
        format!("Report,,,,\n,,,,\npuzzle,a,b,c,d\n{PUZZLE},1,2,3,4\n{PUZZLE},,,,\n"),
        format!("puzzle,note\n{PUZZLE},\"short\"\n{PUZZLE},\"on\n3\nlines\"\n"),
        fill(
            &(labelled("-th,@,@,@,@,@,@,@,@,@", "abcdefghi") + "\n").repeat(2),
            PUZZLE,
            "0",
        ),
        fill(&banded(&["@E+00"; 9].join(","), "").repeat(2), PUZZLE, "0"),
        format!("Monday,,,,,,,,\n,,,,,,,,\n{sheet},,,,,,,,\n{sheet},,,,,,,,\n,,,,,,,,\n"),
        format!("A,B,C,D,E,F,G,H,I\n{sheet}\n1,2,3,4,5,6,7,8,9\n{sheet}"),
        fill(
            &format!(",,,,,,,,,,\n{}\n", banded(",@,@,@,@,@,@,@,@,@,", "")).repeat(2),
            PUZZLE,
            "",
        ),
        fill(
            &format!(
                ",0,1,2,3,4,5,6,7,8\n{}",
                labelled(",@,@,@,@,@,@,@,@,@", "012345678")
            )
            .repeat(2),
            PUZZLE,
            "0",
        ),
        fill(
            &format!(
                "    1 2 3   4 5 6   7 8 9\n{}\n",
                labelled(" | @ @ @ | @ @ @ | @ @ @ |", "ABCDEFGHJ")
            )
            .repeat(2),
            PUZZLE,
            ".",
        ),
        fill(
            &format!(
                "{}|\n{}|\n{}\n",
                "|   ".repeat(9),
                "|---".repeat(9),
                banded(&("| @ ".repeat(9) + "|"), "")
            )
            .repeat(2),
            PUZZLE,
            " ",
        ),
        fill(&banded(&["@.0"; 9].join(","), "").repeat(2), PUZZLE, "0"),
        fill(
            &banded(&["@.000000000000000000e+00"; 9].join(" "), "").repeat(2),
            PUZZLE,
            "0",
        ),
        fill(
            &banded(&format!("[{}]", ["@."; 9].join(" ")), "").repeat(2),
            PUZZLE,
            "0",
        ),
        format!(
            "<?xml version=\"1.0\"?>\n<opensudoku><name>A &amp;\nB</name><!--\n{game}\n-->{game}\n{game}</opensudoku>"
        ),
    ] {
        assert_answers(&text, "SS");
    }
}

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
    assert_answers(&format!("3\n{line}12\n{line}"), "S!S");
    assert!(assert_answers(&sheet().replacen('7', "N/A", 1), "!")[0].contains("r1c3 holds"));
    let doubtful = format!(
        ",,,,,,,,\n{},,,,,,,,\n",
        sheet().split_once('\n').unwrap().1
    );
    assert!(assert_answers(&doubtful, "!")[0].contains("no telling"));
}

#[test]
fn pencil_marks_limit_the_solutions() {
    let allows = |cell: usize, digit: u8| {
        digit == SOLUTION.as_bytes()[cell]
            || PUZZLE.as_bytes()[cell] == b'.' && usize::from(digit) % 3 == cell % 3
    };
    let places = |cell| {
        (b'1'..=b'9').map(move |digit| {
            if allows(cell, digit) {
                char::from(digit)
            } else {
                '.'
            }
        })
    };
    let line: String = (0..81).flat_map(places).collect();
    let lists: Vec<String> = (0..81)
        .map(|cell| places(cell).filter(|&c| c != '.').collect())
        .collect();
    let spaced: String = lists
        .chunks(9)
        .map(|row| row.join(" ").replace(" 7 ", " u7 ") + "\n")
        .collect();
    let puzzle: Puzzle = line.parse().unwrap();
    assert!(puzzle.has_pencil_marks());
    assert_eq!(puzzle.candidates()[0], 0b1_0011_0100);
    assert_eq!(spaced.parse::<Puzzle>().unwrap(), puzzle);
    let columns = |cells: &[String]| -> String {
        cells
            .chunks(9)
            .map(|row| {
                row.iter()
                    .map(|list| format!("{list:6}"))
                    .collect::<String>()
                    + "|\n"
            })
            .collect()
    };
    let placed: String = (0..81)
        .map(|cell| {
            places(cell)
                .chain([if cell % 9 == 8 { '\n' } else { ' ' }])
                .collect::<String>()
        })
        .collect();
    assert_eq!(placed.parse::<Puzzle>().unwrap(), puzzle);
    let open = (["123456789"; 9].join(" ") + "\n").repeat(9);
    assert_eq!(open.parse::<Puzzle>().unwrap().candidates(), [0x1ff; 81]);
    let digits: Vec<String> = SOLUTION.chars().map(String::from).collect();
    assert_eq!(solve(&columns(&lists)).answers, columns(&digits));
    assert!(assert_answers(&line.replacen('.', "9", 1), "!")[0].contains("r1c1"));
}

#[test]
fn large_grids_keep_their_symbols() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    let symbols = |text: &str| text.chars().map(String::from).collect::<Vec<_>>();
    let numbers = |size: usize| (1..=size).map(|value| value.to_string()).collect();
    for (symbols, blank, gap) in [
        (symbols("ABCDEFGHIJKLMNOP"), "-", ""),
        (symbols("abcdefghijklmnop"), "0", " "),
        (symbols("123456789ABCDEFG"), "0", ""),
        (symbols("123456789ABC"), "x", " "),
        (symbols("0123456789ABCDEF"), ".", ""),
        (symbols("ABCDEFGHIJKLMNOPQRSTUVWXY"), ".", ""),
        (symbols("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"), ".", ""),
        (symbols("12345678"), ".", ""),
        (symbols("123456"), "0", " "),
        (symbols("1234"), ".", ""),
        (numbers(10), "", ","),
        (numbers(16), "-1", "\t"),
        (numbers(36), "0", " "),
    ] {
        let size = symbols.len();
        let values = full_grid(Shape::of_size(size).unwrap(), rng);
        for per_line in [size, size * size] {
            let write = |is_blank: &dyn Fn(usize) -> bool| -> String {
                let spell = |(cell, value): (usize, &u8)| {
                    if is_blank(cell) {
                        blank
                    } else {
                        &symbols[usize::from(value - 1)]
                    }
                };
                values
                    .iter()
                    .enumerate()
                    .map(spell)
                    .collect::<Vec<_>>()
                    .chunks(per_line)
                    .map(|row| row.join(gap) + "\n")
                    .collect()
            };
            let found = solve(&write(&|cell| cell % (size + 1) == 0));
            assert_eq!(
                (found.answers, found.warnings),
                (write(&|_| false), Vec::new()),
                "{:?}",
                found.errors
            );
        }
    }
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
fn boxes_are_as_they_are_drawn() {
    let shape = |row: &str| row.repeat(6).parse::<Puzzle>().unwrap().shape();
    assert_eq!(
        [shape("......\n"), shape("...|...\n")],
        [Shape::new(2, 3).unwrap(); 2]
    );
    assert_eq!(
        [shape("..|..|..\n"), shape(". . | . . | . .\n")],
        [Shape::new(3, 2).unwrap(); 2]
    );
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
            format!("{PUZZLE}\n{}\n", ".".repeat(64)),
            "line 2: this is read as 8×8, though the puzzle before it is 9×9",
        ),
        (
            format!("{PUZZLE}\nend\n{PUZZLE}\n"),
            "line 2: nothing after the word `end` is read",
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
fn no_damage_makes_the_reader_panic() {
    use rand::Rng;
    let rng = &mut ChaCha8Rng::seed_from_u64(5);
    let forms = [
        grid(),
        sheet(),
        fill(&framed("│ @ @ @ │ @ @ @ │ @ @ @ │", "+---+"), PUZZLE, " "),
        format!("id,puzzle\n1,{PUZZLE}\n"),
        "-".repeat(16) + "\n",
    ];
    let noise: Vec<char> = "\n\n\r\t ,;|-.0199xAé│<>\"#[=+".chars().collect();
    let mut read = 0;
    for round in 0..1500 {
        let mut text: Vec<char> = forms[round % 5]
            .chars()
            .chain(forms[round / 5 % 5].chars())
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
