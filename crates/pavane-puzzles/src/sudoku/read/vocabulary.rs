//! The words that stand around puzzles: those that are safe to skip, and those that are not.

use crate::sudoku::rules::Rule;

/// What a table or a JSON object may call the puzzle, the likeliest first.
const PUZZLE_NAMES: &str = "puzzle puzzles quiz quizzes question sudoku grid board problem givens";

/// The other words of ordinary titles, ratings and names of fields.
const LABELS: &str = "answer anti array author classic clues const count daily date diabolical \
    difficulty easy ed er evil expert extreme fiendish grade hard id int intermediate let level \
    medium moderate my name no normal np number page rating se simple size solution solutions \
    source standard title var very";

/// The names of constraints, without hyphens and spaces, and the rule that each is.
const CONSTRAINTS: [(&str, Option<Rule>); 10] = [
    ("diagonal sudokux xsudoku", Some(Rule::Diagonal)),
    ("windoku hyper", Some(Rule::Windoku)),
    ("antiknight knight", Some(Rule::AntiKnight)),
    ("antiking kingsmove", Some(Rule::AntiKing)),
    ("samurai", Some(Rule::Samurai)),
    ("jigsaw irregular regions squiggly", Some(Rule::Jigsaw)),
    ("killer cage sumdoku", Some(Rule::Killer)),
    ("arrow palindrome renban thermo thermometer whisper", None),
    ("consecutive nonconsecutive kropki xv futoshiki", None),
    ("disjoint evenodd oddeven quadruple sandwich", None),
];

/// What the text of another program holds, in small letters, and what that text is.
const FOREIGN: [(&str, &str); 7] = [
    ("f-puzzles.com fpuzzlesn4ig", "an f-puzzles link"),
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

/// Whether a text has words, and only those of an ordinary title.
pub fn is_label(text: &str) -> bool {
    let lists = CONSTRAINTS.iter().map(|&(list, _)| list);
    let lists = lists.chain([PUZZLE_NAMES, LABELS]);
    let is_known = |name: &String| lists.clone().any(|list| is_among(name, list));
    let names = names(text);
    let is_plain = !names.is_empty() && !text.contains(['<', '>', char::REPLACEMENT_CHARACTER]);
    is_plain && (names.iter().all(is_known) || is_known(&names.concat()))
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

/// The constraints that a text names, with `None` for one that is no rule of ours.
pub fn constraints(text: &str) -> Vec<Option<Rule>> {
    let names = names(text);
    let joined = Vec::from_iter((1..=3).flat_map(|count| names.windows(count).map(<[_]>::concat)));
    let stem = |end| joined.iter().filter_map(move |name| name.strip_suffix(end));
    let mut stems = Vec::from_iter(["", "s", "sudoku"].into_iter().flat_map(stem));
    stems.extend(text.contains(":k:").then_some("killer"));
    let is_named = |list| stems.iter().any(|stem| is_among(stem, list));
    let named = CONSTRAINTS.into_iter().filter(|(list, _)| is_named(list));
    named.map(|(_, rule)| rule).collect()
}

/// What a text is, if it is a puzzle in a format that we do not read.
pub fn foreign(text: &str) -> Option<&'static str> {
    let text = text.to_lowercase();
    let is_marked = |marks: &str| marks.split(' ').any(|mark| text.contains(mark));
    let known = FOREIGN.into_iter().find(|(marks, _)| is_marked(marks));
    known.map(|(_, name)| name)
}
