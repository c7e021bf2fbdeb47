//! What other programs write: saved games, JSON, links, and formats that are only named.

use crate::forms::*;
use crate::samples::{PUZZLE, SOLUTION, solve};

/// Checks that a text gives the usual solution so many times, without a remark.
#[track_caller]
fn assert_read(text: &str, puzzles: usize) {
    assert_answers(text, &"S".repeat(puzzles));
    assert_eq!(solve(text).warnings, [""; 0], "{text}");
}

#[test]
fn a_saved_game_gives_its_puzzle_without_the_player_s_entries() {
    for version in 1..=5 {
        let game = format!("<game state='0' time='9' data='{}'/>", saved_game(version));
        let folder = format!("<folder name='Easy'>\n{game}\n</folder>");
        assert_read(&format!("<opensudoku version='2'>{folder}</opensudoku>"), 1);
        assert_read(&game.replace("&#10;", "\n"), 1);
    }
    assert_read(&format!("<game note='a > b'\n data='{PUZZLE}'/>"), 1);
    let entered = PUZZLE.replace('.', "+4");
    assert_read(
        &format!("{entered}\n:0100:4:{entered}:511 712:411:r7c39 r6c1b9\n"),
        2,
    );
    let (state, marks) = (
        grid().replace('.', "4"),
        "12,,,,,,,,4\n,,,,,,,,\n,3,,,,,,,\n".repeat(3),
    );
    let sections = format!("[State]\n{state}[PencilMarks]\n{marks}\n[Colours]\n{marks}");
    let file = format!("[Properties]\nLevel=Killer\n[Puzzle]\n{}{sections}", grid());
    assert_read(&file.repeat(2), 2);
}

#[test]
fn a_damaged_saved_game_is_refused() {
    let game = |data: String| assert_answers(&format!("<game data='{data}'/>"), "!").remove(0);
    assert!(game(saved_game(3).replacen("3&", "6&", 1)).contains("versions 1 to 5"));
    assert!(game(saved_game(3).replacen("|1|", "|", 1)).contains("no cell of a saved game"));
    assert!(game(saved_game(3).replacen("4|3|1|", "", 1)).contains("80 cells"));
}

#[test]
fn programs_spell_an_empty_cell_in_many_ways() {
    for blank in ["None", "null", "nil", "nan", "NaN", "NA", "?"] {
        let row = "[@, @, @, @, @, @, @, @, @]";
        for form in [
            format!("[{}]\n", [row; 9].join(", ")),
            format!("{{'board': [{}]}}\n", [row; 9].join(", ")),
            format!(
                "grid = np.array([{}], dtype=object)\n",
                [row; 9].join(",\n  ")
            ),
            banded("@,@,@,@,@,@,@,@,@", ""),
            banded("@ @ @ @ @ @ @ @ @", ""),
        ] {
            assert_read(&fill(&form, PUZZLE, blank), 1);
        }
    }
    let wide = |c| char::from_u32(c as u32 + 0xfee0).unwrap();
    assert_read(&String::from_iter(PUZZLE.chars().map(wide)), 1);
    assert_read(&grid().replace("...", "…"), 1);
}

#[test]
fn json_gives_the_puzzles_in_its_fields() {
    let rows = |cells| fill(&["[@,@,@,@,@,@,@,@,@]"; 9].join(",\n"), cells, "0");
    let (board, solved) = (rows(PUZZLE), rows(SOLUTION));
    let object = format!(r#"{{"solution": "{SOLUTION}", "puzzle": "{PUZZLE}", "id": 7}}"#);
    let nested = format!(r#"{{"solution": [{solved}], "value": [{board}], "difficulty": "Easy"}}"#);
    let lines = grid().replace('\n', "\\n");
    assert_read(
        &format!("{{\n\"board\": [{}]\n}}", board.replace(',', ",\n")),
        1,
    );
    assert_read(&format!("{object}\n").repeat(3), 3);
    assert_read(&format!("[{object}, {object}]"), 2);
    assert_read(&format!("[\n{object},\n{object}\n]\n"), 2);
    assert_read(
        &format!(r#"{{"newboard": {{"grids": [{nested}, {nested}]}}}}"#),
        2,
    );
    assert_read(&format!(r#"{{"puzzles": ["{PUZZLE}", "{PUZZLE}"]}}"#), 2);
    assert_read(
        &format!(r#"{{"grid": "{lines}", "type": "classic", "cages": []}}"#),
        1,
    );
    assert_read(
        &format!("{{\n{}}}", fill(&banded("\"@@@@@@@@@\",", ""), PUZZLE, ".")),
        1,
    );
    assert_read(&format!(r#"["{PUZZLE}", "{PUZZLE}"]"#), 2);
    assert_read(
        &format!("[\n{}\n]", board.replace(',', ",\n").replace('[', "[\n")),
        1,
    );
    let (reversed, impossible) = (
        String::from_iter(SOLUTION.chars().rev()),
        PUZZLE.replacen('.', "2", 1),
    );
    assert_read(
        &format!(r#"{{"Answer": "{reversed}", "cells": "{PUZZLE}"}}"#),
        1,
    );
    assert_answers(
        &format!(r#"{{"z": "{PUZZLE}", "a": "{impossible}"}}"#),
        "Sno solution",
    );
    let twice = solve(&format!(
        r#"{{"puzzle": "{PUZZLE}", "puzzle": "{impossible}"}}"#
    ));
    assert_eq!(twice.warnings, ["line 1: skipped the grid in \"puzzle\""]);
    let errors = assert_answers(
        &format!("{{\"puzzles\": [\n\"{PUZZLE}\",\n\"{PUZZLE}1\"]}}"),
        "S!",
    );
    assert!(errors[0].starts_with("line 3: "), "{errors:?}");
    for (fields, cause) in [
        (r#""cages": [{"sum": 3}]"#, "\"cages\" needs a rule file"),
        (r#""variant": "diagonal""#, "--rules diagonal"),
        ("\n \"id\" 1", "line 2: bad JSON"),
    ] {
        let errors = assert_answers(&format!(r#"{{"puzzle": "{PUZZLE}", {fields}}}"#), "!");
        assert!(errors[0].contains(cause), "{errors:?}");
    }
}

#[test]
fn a_link_gives_its_puzzle_unless_it_names_a_variant() {
    let zeros = PUZZLE.replace('.', "0");
    for start in ["play?s=", "?", "#", "en/solver/", "sudoku.htm?v=2&bd="] {
        assert_read(&format!("https://example.org/{start}{zeros}"), 1);
    }
    for page in ["sudokux.aspx", "KillerSudoku.htm", "jigsaw.aspx"] {
        assert_answers(&format!("https://example.org/{page}?bd={zeros}"), "!");
    }
}

#[test]
fn formats_that_are_not_read_are_named() {
    let packed = "N4IgzglgXgpiBcBOANCALhNAbO8QCUIAHInMEVAQwFc0ALAewCcEQAFOiLYgAgDk";
    for (text, name) in [
        ("3x3:a2b_3c4d5e6f7g8h9i1j2k3".into(), "Solo"),
        ("9j#123456".into(), "Solo"),
        (format!("https://sudokupad.app/scl{packed}"), "SudokuPad"),
        (".~R1C1_5~R1C2_3".into(), "Interactive Sudoku Solver"),
        (format!("SumoCueV1={}", "=0J0+0".repeat(40)), "SumoCue"),
        (format!("<!DOCTYPE html>\n<p>\n{PUZZLE}"), "a web page"),
        ("%PDF-1.7\n1 0 obj".into(), "a PDF"),
    ] {
        let errors = assert_answers(&text, "!");
        assert!(errors[0].contains(name), "{errors:?}");
    }
    let found = solve(&format!("https://sudokupad.app/abc123\n{PUZZLE}"));
    assert!(found.errors.is_empty() && found.warnings[0].contains("SudokuPad link"));
}
