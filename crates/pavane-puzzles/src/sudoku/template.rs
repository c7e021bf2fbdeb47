//! Writing a solution the way its puzzle was written.

use std::ops::Range;

use super::Alphabet;

/// The text of a puzzle, and where its cells are in that text.
#[derive(Clone, Debug, Default)]
pub(super) struct Template {
    /// Whole lines, each with its line feed.
    pub text: String,
    pub holes: Vec<Range<usize>>,
    /// The cell of each hole, unless they are all the cells in reading order.
    pub order: Vec<usize>,
    pub alignment: Alignment,
    /// Whether a blank line came between this puzzle and the one before.
    pub follows_gap: bool,
}

/// What to do with a symbol that is narrower or wider than the text that it replaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Alignment {
    /// The columns were not lined up, so nothing.
    #[default]
    Ragged,
    /// Keep its start in place, as for pencil marks.
    Left,
    /// Keep its end in place, as for numbers.
    Right,
}

impl Template {
    pub fn new(follows_gap: bool) -> Self {
        Self {
            follows_gap,
            ..Self::default()
        }
    }

    /// Adds a line that has cells at these places.
    pub fn push(&mut self, line: &str, holes: &[Range<usize>]) {
        let start = self.text.len();
        let moved = |hole: &Range<usize>| start + hole.start..start + hole.end;
        self.holes.extend(holes.iter().map(moved));
        self.text.extend([line, "\n"]);
    }

    /// Appends the text, with these values in its holes.
    pub fn fill(&self, values: &[u8], alphabet: &Alphabet, text: &mut String) {
        let (mut copied, mut symbol) = (0, String::new());
        for (index, hole) in self.holes.iter().enumerate() {
            let value = values[self.order.get(index).copied().unwrap_or(index)];
            text.push_str(&self.text[copied..hole.start]);
            copied = hole.end;
            symbol.clear();
            alphabet.spell(value, &mut symbol);
            let room = self.text[hole.clone()].chars().count();
            let width = symbol.chars().count();
            let padding = std::iter::repeat_n(' ', room.saturating_sub(width));
            match self.alignment {
                Alignment::Ragged => text.push_str(&symbol),
                Alignment::Left => text.extend(symbol.chars().chain(padding)),
                Alignment::Right => {
                    let before = text.strip_suffix(' ');
                    if width > room
                        && before.is_some_and(|before| !before.ends_with(char::is_alphanumeric))
                    {
                        text.pop();
                    }
                    text.extend(padding.chain(symbol.chars()));
                }
            }
        }
        text.push_str(&self.text[copied..]);
    }
}
