//! The words that stand around puzzles: those that are safe to skip, and those that are not.

use super::entry::Remark;
use super::words::{cell_name, excerpt};
use crate::sudoku::Rules;
use crate::sudoku::rules::Rule;

/// What a table or a JSON object may call the puzzle, the likeliest first.
const PUZZLE_NAMES: &str = "puzzle puzzles quiz quizzes question sudoku grid board problem givens";

/// The other words of ordinary titles, ratings and names of fields.
const LABELS: &str = "array author classic clues count date diabolical difficulty easy ed er evil \
    expert extreme fiendish grade hard id intermediate level medium moderate name no np number \
    page rating se simple size solution solutions source title very x";

/// The names of constraints, without hyphens and spaces, and the rule that each is.
const CONSTRAINTS: [(&str, Option<Rule>); 8] = [
    ("diagonal sudokux xsudoku", Some(Rule::Diagonal)),
    ("windoku hyper", Some(Rule::Windoku)),
    ("antiknight knight", Some(Rule::AntiKnight)),
    ("antiking kingsmove", Some(Rule::AntiKing)),
    ("samurai", Some(Rule::Samurai)),
    ("jigsaw irregular regions squiggly", Some(Rule::Jigsaw)),
    ("killer cage sumdoku", Some(Rule::Killer)),
    (
        "arrow consecutive disjoint evenodd futoshiki greaterthan kropki nonconsecutive oddeven \
         palindrome quadruple renban sandwich thermo thermometer whisper xv",
        None,
    ),
];

/// Text that speaks of a constraint. The puzzle that it stands with is refused, unless it has that.
pub struct Mention {
    pub remark: Remark,
    /// `None` for a constraint that no puzzle can have.
    pub rule: Option<Rule>,
}

impl Mention {
    pub fn new(line: u64, text: &str, rule: Option<Rule>, cause: &str) -> Self {
        let text = excerpt(text);
        let message = format!("{text} {cause}; if it is only a note, put # before it");
        Self {
            remark: Remark::new(line, message),
            rule,
        }
    }

    pub fn is_met_by(&self, rules: &Rules) -> bool {
        self.rule.is_some_and(|rule| rules.has(rule))
    }
}

/// The runs of letters in a text, in small letters.
pub fn names(text: &str) -> Vec<String> {
    let runs = text.split(|c: char| !c.is_alphabetic());
    runs.filter(|run| !run.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Whether a text has words, and only those of an ordinary title.
pub fn is_label(text: &str) -> bool {
    let names = names(text);
    let is_known = |name: &String| {
        is_among(name, PUZZLE_NAMES) || is_among(name, LABELS) || constraint(name).is_some()
    };
    !names.is_empty() && names.iter().all(is_known)
}

/// Which of these names of fields is that of the puzzle.
pub fn puzzle_among(names: &[&str]) -> Option<usize> {
    let position = |known| {
        names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(known))
    };
    PUZZLE_NAMES.split(' ').find_map(position)
}

pub fn is_among(name: &str, list: &str) -> bool {
    list.split(' ').any(|own| own == name)
}

/// The constraints that a text speaks of, by name or by listing cells.
pub fn mentions(line: u64, text: &str) -> Vec<Mention> {
    let names = names(text);
    let joined = (1..=3).flat_map(|count| names.windows(count).map(<[_]>::concat));
    let mut rules = Vec::from_iter(joined.filter_map(|name| constraint(&name)));
    rules.extend(text.contains(":k:").then_some(Some(Rule::Killer)));
    let mention = |rule: Option<Rule>| {
        let cause = match rule {
            Some(rule @ (Rule::Jigsaw | Rule::Killer)) => {
                format!("speaks of a {rule}, which needs its layout in a rule file")
            }
            Some(rule) => format!("names a rule that is not in force, which --rules {rule} adds"),
            None => "names a constraint that pavane does not have".into(),
        };
        Mention::new(line, text, rule, &cause)
    };
    let mut pieces = text.split(|c: char| !c.is_alphanumeric());
    let cause = "names a cell, as only `cage` and `region` in a rule file can";
    let cells = pieces
        .find_map(cell_name)
        .map(|_| Mention::new(line, text, None, cause));
    rules.into_iter().map(mention).chain(cells).collect()
}

/// The same for a named field of a table or of a JSON object. A field such as `symmetry` may hold
/// the word `diagonal` and mean no rule by it.
pub fn mentions_in_field(line: u64, name: &str, value: &str) -> Vec<Mention> {
    let is_of_rules = |own: &String| is_among(own, "constraints kind rule rules type variant");
    match value {
        "" | "[]" | "{}" | "\"\"" | "null" | "false" => Vec::new(),
        _ if names(name).iter().any(is_of_rules) => mentions(line, value),
        _ => mentions(line, name),
    }
}

fn constraint(name: &str) -> Option<Option<Rule>> {
    let stems = ["", "s", "sudoku"].map(|ending| name.strip_suffix(ending));
    let has = |list: &str| stems.iter().flatten().any(|stem| is_among(stem, list));
    CONSTRAINTS
        .iter()
        .find(|(list, _)| has(list))
        .map(|&(_, rule)| rule)
}
