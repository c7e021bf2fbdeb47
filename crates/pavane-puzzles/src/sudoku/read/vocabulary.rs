//! The words that stand around puzzles: those that are safe to skip, and those that are not.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use super::text::LONGEST_ROW;
use crate::sudoku::ConstraintKind;
use crate::sudoku::rules::Rule;

/// What a table or a JSON object may call the puzzle, the likeliest first.
const PUZZLE_NAMES: &str = "puzzle puzzles quiz quizzes question sudoku grid board problem givens";

/// The other words of ordinary titles, ratings and names of fields.
const LABELS: &str = "answer anti array author classic clues const count daily date diabolical \
    difficulty easy ed er evil expert extreme fiendish grade hard id int intermediate let level \
    medium moderate my name no normal np number page rating se simple size solution solutions \
    source standard title var very";

/// The names of constraints, without hyphens and spaces, and the rules that each may stand for.
const CONSTRAINTS: [(&str, &[Rule]); 23] = {
    use ConstraintKind as Kind;
    use Rule::*;
    [
        (
            "diagonal sudokux xsudoku",
            &[Diagonal, FallingDiagonal, RisingDiagonal],
        ),
        ("windoku hyper", &[Windoku]),
        ("antiknight knight", &[AntiKnight]),
        ("antiking kingsmove", &[AntiKing]),
        ("samurai", &[Samurai]),
        (
            "jigsaw irregular regions squiggly",
            &[Jigsaw, Has(Kind::ExtraRegion)],
        ),
        ("killer cage sumdoku", &[Killer, Has(Kind::LittleKiller)]),
        ("arrow", &[Has(Kind::Arrow)]),
        ("palindrome", &[Has(Kind::Palindrome)]),
        ("renban", &[Has(Kind::Renban)]),
        (
            "thermo thermometer",
            &[Has(Kind::Thermometer), Has(Kind::SlowThermometer)],
        ),
        ("whisper", &[Has(Kind::Whisper)]),
        ("nonconsecutive allwhitedots", &[NonConsecutive]),
        ("consecutive", &[NonConsecutive, Has(Kind::WhiteDot)]),
        (
            "kropki",
            &[Has(Kind::WhiteDot), Has(Kind::BlackDot), AllBlackDots],
        ),
        ("disjoint", &[DisjointGroups]),
        ("evenodd oddeven", &[Has(Kind::Odd), Has(Kind::Even)]),
        ("quadruple", &[Has(Kind::Quadruple)]),
        ("sandwich", &[Has(Kind::Sandwich)]),
        ("alldots allblackdots", &[AllBlackDots]),
        ("allxv", &[AllXv]),
        ("noboxes", &[NoBoxes]),
        ("futoshiki", &[]),
    ]
};

/// What the text of another program holds, in small letters, and what that text is.
const FOREIGN: [(&str, &str); 7] = [
    ("f-puzzles.com", "an f-puzzles link"),
    ("sudokupad.app crackingthecryptic.com", "a SudokuPad link"),
    ("penpa-edit", "a Penpa+ link"),
    ("puzz.link pzv.jp", "a PUZ-PRE link"),
    ("scv7_32_", "a Sudoku Coach code"),
    ("sumocuev1", "a SumoCue code"),
    ("~r1c .~r .cage~", "a code of Interactive Sudoku Solver"),
];

pub fn is_among(name: &str, list: &str) -> bool {
    list.split(' ').any(|own| own == name)
}

/// The runs of letters in a text, in small letters.
pub fn names(text: &str) -> Vec<String> {
    let runs = text.split(|c: char| !c.is_alphabetic());
    let runs = runs.filter(|run| !run.is_empty());
    runs.map(str::to_lowercase).collect()
}

/// Each word that is known, with the place of its constraint if it names one.
static WORDS: LazyLock<HashMap<&str, Option<usize>>> = LazyLock::new(|| {
    let words = |(list, at): (&'static str, _)| list.split(' ').map(move |word| (word, at));
    let constraints = CONSTRAINTS.iter().zip(0..);
    let constraints = constraints.map(|(&(list, _), at)| (list, Some(at)));
    let lists = constraints.chain([(PUZZLE_NAMES, None), (LABELS, None)]);
    lists.flat_map(words).collect()
});

/// Whether a text has words, and only those of an ordinary title.
pub fn is_label(text: &str) -> bool {
    let (names, is_known) = (names(text), |name: &String| WORDS.contains_key(&**name));
    let is_plain = !names.is_empty() && !text.contains(['<', '>', char::REPLACEMENT_CHARACTER]);
    is_plain && (names.iter().all(is_known) || is_known(&names.concat()))
}

/// A quick test that some bytes are one word, which is surely no cell, constraint or grid.
pub fn is_plain_id(id: &[u8]) -> bool {
    static STARTS: LazyLock<HashSet<&[u8]>> = LazyLock::new(|| {
        let named = WORDS.iter().filter(|(_, at)| at.is_some());
        named.map(|(word, _)| &word.as_bytes()[..4]).collect()
    });
    let is_named = |run: &[u8]| {
        let start = run.first_chunk::<4>().map(|start| start.map(|c| c | b' '));
        start.is_some_and(|start| STARTS.contains(&start[..]))
    };
    let is_word = id.len() <= LONGEST_ROW && id.iter().all(u8::is_ascii_alphanumeric);
    let may_be_cell = matches!(id, [b'r' | b'R', b'0'..=b'9', ..]);
    is_word && !may_be_cell && !id.split(u8::is_ascii_digit).any(is_named)
}

/// Which of these names of fields is that of the puzzle.
pub fn puzzle_among(names: &[&str]) -> Option<usize> {
    let position = |known| names.iter().position(|own| own.eq_ignore_ascii_case(known));
    PUZZLE_NAMES.split(' ').find_map(position)
}

pub fn is_solution(name: &str) -> bool {
    let is_it = |own: &String| is_among(own, "answer solution solutions solved");
    names(name).iter().any(is_it)
}

/// The constraints that a text names, each as the rules that it may stand for.
pub fn constraints(text: &str) -> Vec<&'static [Rule]> {
    let names = names(text);
    let joined = (1..=3).flat_map(|count| names.windows(count).map(<[_]>::concat));
    let joined = joined.chain(text.contains(":k:").then(|| "killer".into()));
    let place = |name: String| {
        let stems = ["", "s", "sudoku"].map(|end| name.strip_suffix(end));
        stems.into_iter().find_map(|stem| *WORDS.get(stem?)?)
    };
    let places = BTreeSet::from_iter(joined.filter_map(place));
    places.into_iter().map(|at| CONSTRAINTS[at].1).collect()
}

/// What a text is, if it is a puzzle in a format that we do not read.
pub fn foreign(text: &str) -> Option<&'static str> {
    let text = text.to_lowercase();
    let holds = |mark: &str| text.len() > mark.len() && text.contains(mark);
    let mut formats = FOREIGN.into_iter();
    formats.find_map(|(marks, name)| marks.split(' ').any(holds).then_some(name))
}
