//! The ways in which a link arrives, whole or damaged.

use pavane_puzzles::sudoku::{Notation, Puzzle, Reader};

use super::{assert_refused, export, read, read_quietly};
use crate::samples::{PUZZLE, SOLUTION, solve};

const SITE: &str = "https://www.f-puzzles.com/?load=";

/// A puzzle, and the packed part of its link.
fn sample() -> (Puzzle, String) {
    let puzzle = read_quietly(PUZZLE);
    let code = export(&puzzle, Notation::FPuzzlesLink).replace(SITE, "");
    assert!(code.contains('+') && code.contains('/'));
    (puzzle, code)
}

#[test]
fn every_form_of_link_is_read() {
    let (puzzle, code) = sample();
    let escaped = code
        .replace('+', "%2b")
        .replace('/', "%2F")
        .replace('=', "%3D");
    let codes = [
        escaped.replace('%', "%25"),
        escaped,
        code.replace('+', " "),
        code.replace('=', ""),
        code,
    ];
    for form in [
        "https://www.f-puzzles.com/?load=@",
        "http://f-puzzles.com/?load=@&solve=1",
        "F-Puzzles.com/?load=@",
        "https://sudokupad.app/fpuzzles@",
        "https://beta.sudokupad.app/fpuz@?setting-nogrid=1",
        "sudokupad.app/?puzzleid=fpuzzles@&a=b",
        "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles@",
        "https://test.crackingthecryptic.com/sudoku/fpuzzles@",
        "fpuzzles@",
        "  <https://sudokupad.app/fpuzzles@>",
        "Sunday, by Ann: [play](https://sudokupad.app/fpuzzles@) # a thermo",
        "7,\"https://sudokupad.app/fpuzzles@\",hard",
        "{\"puzzle\": \"https://sudokupad.app/fpuzzles@\"}",
    ] {
        for code in &codes {
            assert_eq!(read_quietly(&form.replace('@', code)), puzzle, "{form}");
        }
    }
}

#[test]
fn links_mix_with_other_puzzles() {
    let link = format!("{SITE}{}", sample().1);
    let short = "https://sudokupad.app/abc123";
    let found = solve(&format!(
        "{short}\n{link}\n{}\n{link}\n{PUZZLE} # {link}\n{PUZZLE}\n{link}\n",
        &link[..100]
    ));
    let answers = Vec::from_iter(found.answers.lines());
    assert_eq!(answers[..3], ["invalid", SOLUTION, "invalid"]);
    assert_eq!(answers[3..], [SOLUTION; 4]);
    let diagonal = read_quietly(&format!("rules diagonal\n{link}"));
    assert_eq!(diagonal.rules().to_string(), "diagonal");
    assert_refused(&format!("{link} {link}"), "a second link");
    assert_refused(&format!("Thermo {link}"), "Thermo");
    assert!(read(&format!("{PUZZLE} {link}")).1[0].contains("skipped"));
}

#[test]
fn links_without_rules_say_why() {
    let code = sample().1;
    for (text, cause) in [
        ("https://sudokupad.app/abc123", "a short link"),
        ("https://f-puzzles.com/?id=y2abc", "a short link"),
        ("https://tinyurl.com/abc123", "a short link"),
        ("https://sudokupad.app/scl@", "only drawings"),
        ("https://sudokupad.app/?puzzleid=ctc@", "only drawings"),
        ("https://f-puzzles.com/?load=", "cut short"),
        ("https://f-puzzles.com/?load=IZA=", "not JSON"),
    ] {
        assert_refused(&text.replace('@', &code), cause);
    }
}

#[test]
fn damaged_links_are_refused_without_a_panic() {
    let code = sample().1;
    for at in 0..code.trim_end_matches('=').len() - 1 {
        let (head, tail) = (&code[..at], &code[at + 1..]);
        assert_refused(&format!("{SITE}{head}"), "cut short");
        assert_refused(&format!("{SITE}{head}é{tail}"), "damaged");
        for slip in ["", "A", "/", "%"] {
            Reader::new(format!("{SITE}{head}{slip}{tail}").as_bytes()).for_each(drop);
        }
    }
}

/// Each code after the first names the phrase that it is itself making, which is one longer.
#[test]
fn a_link_cannot_unpack_without_bound() {
    let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let codes = (4..200_000_usize).map(|code| (code, code.ilog2() + 1));
    let codes = [(0, 2), (usize::from(b'a'), 8)].into_iter().chain(codes);
    let bits = codes.flat_map(|(code, width)| (0..width).map(move |at| code >> at & 1));
    let digit =
        |bits: &[usize]| char::from(digits[bits.iter().fold(0, |high, bit| 2 * high + bit)]);
    let code = String::from_iter(Vec::from_iter(bits).chunks(6).map(digit));
    assert_refused(&format!("{SITE}{code}"), "limit of 1000000 characters");
}
