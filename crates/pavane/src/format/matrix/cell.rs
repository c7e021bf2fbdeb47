//! The many ways in which spreadsheets, numeric libraries and people write 0 and 1, and the text
//! that is no entry at all.

/// In the corner of a header, this word settles that the first column names the options.
pub const CORNER: &str = "option";

/// What one cell of a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    /// 0 or 1 as a number: `1`, `0.0`, `1.000e+00`, `1,00`.
    Digit(bool),
    /// 0 or 1 as a word or a mark, which might also be somebody's name for an item.
    Word(bool),
    /// Any other number.
    Number,
    Text,
}

/// Truth values as the commonest languages' spreadsheets export them, and marks made by hand.
const ONES: [&str; 11] = [
    "true",
    "wahr",
    "vrai",
    "verdadero",
    "verdadeiro",
    "vero",
    "yes",
    "x",
    "✓",
    "✔",
    "×",
];
const ZEROS: [&str; 9] = ["false", "falsch", "faux", "falso", "no", "-", "–", ".", "·"];

/// What fingers and scanners make of 0 and 1.
const LOOKALIKES: [char; 4] = ['l', 'I', 'O', 'o'];

/// A shorter word is one slip away from too many others, as `Tue` is from `true`.
const SHORTEST_MISSPELT: usize = 4;

impl Cell {
    pub fn of(text: &str) -> Self {
        Self::plain(text).unwrap_or_else(|| Self::spelled_out(text))
    }

    /// Nothing, `0` or `1`, which nearly every cell is.
    #[inline]
    pub fn plain(text: &str) -> Option<Self> {
        match *text.as_bytes() {
            [] => Some(Self::Empty),
            [digit @ (b'0' | b'1')] => Some(Self::Digit(digit == b'1')),
            _ => None,
        }
    }

    fn spelled_out(text: &str) -> Self {
        let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        match number(text) {
            Some(0.0) => Self::Digit(false),
            Some(1.0) => Self::Digit(true),
            Some(_) => Self::Number,
            None if among(&ONES) => Self::Word(true),
            None if among(&ZEROS) => Self::Word(false),
            None => Self::Text,
        }
    }

    /// The entry of the matrix that is written here, if one is.
    pub fn entry(self) -> Option<bool> {
        match self {
            Self::Digit(entry) | Self::Word(entry) => Some(entry),
            _ => None,
        }
    }
}

/// Whether `text` is a whole row written without separators.
pub fn is_packed(text: &str) -> bool {
    text.len() > 1 && text.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// Whether `text` is no entry, but was probably meant as one: `l`, `zero`, `FLASE`.
pub fn is_slip(text: &str) -> bool {
    let word = text.to_lowercase();
    let misspells = |truth: &&str| {
        truth.len().min(word.len()) >= SHORTEST_MISSPELT
            && truth.len().abs_diff(word.len()) <= 1
            && strsim::osa_distance(truth, &word) == 1
    };
    Cell::of(text) == Cell::Text
        && (text.strip_prefix(LOOKALIKES) == Some("")
            || ["one", "zero"].contains(&&*word)
            || ONES.iter().chain(&ZEROS).any(misspells))
}

/// As [`is_packed`], but forgiving slips: `1OO`.
pub fn is_nearly_packed(text: &str) -> bool {
    is_packed(&text.replace(LOOKALIKES, "0"))
}

fn number(text: &str) -> Option<f64> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    if !digits.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return None;
    }
    // `001` is three entries or a name, and never the number one.
    if digits.len() > 1 && digits.starts_with('0') && digits.as_bytes()[1].is_ascii_digit() {
        return None;
    }
    text.parse()
        .or_else(|_| text.replacen(',', ".", 1).parse())
        .ok()
}

/// A spreadsheet's errors start with `#` too, but stand where entries should.
pub fn is_comment(line: &str) -> bool {
    const ERRORS: [&str; 6] = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"];
    let is_error = || ERRORS.iter().any(|error| line.starts_with(error));
    line.starts_with(['#', '%']) && !is_error() || line.starts_with("//")
}
