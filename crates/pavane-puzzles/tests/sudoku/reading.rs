//! Every form of file: that it is read rightly, answered in its own layout, or refused by name.

use pavane_puzzles::sudoku::{Puzzle, Reader, Shape};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::forms::*;
use crate::samples::{PUZZLE, SOLUTION, full_grid, solve};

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
        format!("Report,,,,\n,,,,\npuzzle,a,b,c,d\n{PUZZLE},1,2,3,4\n,,,,\n{PUZZLE},,,,\n"),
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
    let bands = format!("{0}\n{0}", "......\n".repeat(3));
    let sized = |text: &str| {
        let mut reader = Reader::new(text.as_bytes()).size(Shape::of_size(6).unwrap());
        reader.single().unwrap().puzzle().shape()
    };
    let caged = format!("cages\n{}sums a=?\ngivens\n{bands}", "a.....\n".repeat(6));
    assert_eq!(
        [sized(&bands), sized(&caged)],
        [Shape::new(3, 2).unwrap(); 2]
    );
}
