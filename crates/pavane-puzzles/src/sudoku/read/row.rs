//! Finding the cells in one row of a grid.

use super::words::{
    self, Span, is_bar, is_blank_mark, is_bracket, is_space, placed_marks, whole_number,
};

/// The smallest grid has this many cells in a row.
pub(super) const FEWEST_CELLS: usize = 4;

/// A row has at most this many boxes, as in 36×36; more pieces than that are cells.
const MOST_BOXES: usize = 6;

/// The cells of a line. An empty span, or one of spaces, is an empty cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub cells: Vec<Span>,
    /// Whether something comes between any two cells.
    pub separated: bool,
    /// Whether the cells are the fields of a spreadsheet, where one may be empty.
    pub delimited: bool,
    /// Whether the row has bars or brackets.
    pub framed: bool,
    /// How many cells there are to a box, if the row shows it.
    pub box_columns: Option<usize>,
}

impl Row {
    pub fn new(text: &str, span: Span) -> Self {
        if let Some(row) = Self::of_fields(text, span.clone()) {
            return row;
        }
        // The first row of an array in a program: `board = [[5, 3, …`.
        let name = text[span.clone()]
            .split_once('[')
            .filter(|(name, _)| name.trim_end().ends_with('='));
        let span = span.start + name.map_or(0, |(name, _)| name.len())..span.end;
        let framed = text[span.clone()].contains(|c| is_bar(c) || is_bracket(c));
        let panes = panes(text, span);
        let row = Self::of_panes(text, &panes).unwrap_or_else(|| Self::of_words(text, &panes));
        Self { framed, ..row }
    }

    /// A row of a spreadsheet: `5,3,,,7,,,,`.
    fn of_fields(text: &str, span: Span) -> Option<Self> {
        let line = &text[span.clone()];
        let cells = words::fields(text, span, words::delimiter(line)?);
        let fields = || cells.iter().map(|field| &text[field.clone()]);
        let is_long = |field: &&str| {
            field.chars().count() > 2
                && !(field.contains(['.', '+']) && whole_number(field).is_some())
        };
        // One long field among cells is a bad cell or a label, and by itself a title.
        let allowed =
            usize::from(cells.len() >= 9 && fields().filter(|field| !field.is_empty()).count() > 1);
        let is_framed = line.contains(|c| is_bar(c) || is_bracket(c));
        (cells.len() >= FEWEST_CELLS && !is_framed && fields().filter(is_long).count() <= allowed)
            .then_some(Self {
                cells,
                separated: true,
                delimited: true,
                ..Self::default()
            })
    }

    /// A row in which a frame shows where the cells are, and an empty one is left as space.
    fn of_panes(text: &str, panes: &[Span]) -> Option<Self> {
        let hollow = |pane: &Span| text[pane.clone()].chars().all(is_space);
        let cell_in = |pane: &Span| match words::words(text, pane.clone()).as_slice() {
            [] => {
                let middle = words::characters(text, pane.clone()).take(2).last();
                Some(middle.unwrap_or(pane.clone()))
            }
            [word] => Some(word.clone()),
            _ => None,
        };
        if panes.len() >= FEWEST_CELLS && panes.iter().any(hollow) {
            // Two bars together are a thick line, unless nothing else can be the empty cells.
            let thick = |pane: &&Span| pane.is_empty() && panes.len() != 9;
            let cells = panes
                .iter()
                .filter(|pane| !thick(pane))
                .map(cell_in)
                .collect::<Option<Vec<_>>>()?;
            let short = cells
                .iter()
                .all(|cell| text[cell.clone()].chars().count() <= 2);
            return short.then_some(Self {
                cells,
                separated: true,
                ..Self::default()
            });
        }
        let mut cells = Vec::new();
        for pane in <&[Span; 3]>::try_from(panes).ok()? {
            let places: Vec<Span> = words::characters(text, pane.clone()).collect();
            let columns = match places.len() {
                3 => [0, 1, 2],
                5 => [0, 2, 4],
                7 => [1, 3, 5],
                9 => [1, 4, 7],
                _ => return None,
            };
            let fits = |(column, place): (usize, &Span)| {
                hollow(place)
                    || columns.contains(&column)
                        && matches!(text.as_bytes()[place.start], b'1'..=b'9')
            };
            if !places.iter().enumerate().all(fits) {
                return None;
            }
            cells.extend(columns.map(|column| places[column].clone()));
        }
        Some(Self {
            cells,
            separated: true,
            ..Self::default()
        })
    }

    /// A row in which every cell is written: as a word of its own, or as one character.
    fn of_words(text: &str, panes: &[Span]) -> Self {
        let words: Vec<Span> = panes
            .iter()
            .flat_map(|pane| words::words(text, pane.clone()))
            .collect();
        let lengths: Vec<usize> = words
            .iter()
            .map(|word| text[word.clone()].chars().count())
            .collect();
        let grouped = are_runs(words.iter().map(|word| &text[word.clone()]), &lengths);
        let cells: Vec<Span> = if grouped {
            words
                .iter()
                .flat_map(|word| words::characters(text, word.clone()))
                .collect()
        } else {
            words
        };
        let in_first_pane = cells
            .iter()
            .take_while(|cell| panes.first().is_some_and(|pane| cell.end <= pane.end))
            .count();
        let box_columns = if panes.len() > 1 {
            Some(in_first_pane)
        } else {
            (grouped && is_even(&lengths)).then(|| lengths[0])
        };
        Self {
            cells,
            separated: !grouped,
            box_columns,
            ..Self::default()
        }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn texts<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        self.cells
            .iter()
            .map(|cell| text[cell.clone()].trim_matches(is_space))
    }

    /// The first way in which the row writes an empty cell, with a space for leaving it out.
    pub fn blank_mark(&self, text: &str) -> Option<char> {
        self.texts(text).find_map(|cell| match cell.chars().next() {
            None => Some(' '),
            Some(c) => (is_blank_mark(c) || matches!(cell, "0" | "x" | "X")).then_some(c),
        })
    }
}

/// Whether the words of a row are runs of cells, as in `53. .7. ...`, and not a cell each.
fn are_runs<'a>(words: impl Iterator<Item = &'a str> + Clone, lengths: &[usize]) -> bool {
    let (count, total) = (lengths.len(), lengths.iter().sum::<usize>());
    let all = |is_cell: fn(&str) -> bool| {
        [FEWEST_CELLS, 6, 9].contains(&count) && words.clone().all(is_cell)
    };
    let is_list = |word: &str| {
        word.bytes().is_sorted_by(|a, b| a < b)
            && word.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
    };
    let is_from_numpy = |word: &str| matches!(word.as_bytes(), [b'0'..=b'9', b'.']);
    // As a whole puzzle, more than nine digits in their own places would clash.
    let placed = || {
        words
            .clone()
            .map(placed_marks)
            .map(|marks| Some(marks?.count_ones()))
            .sum::<Option<u32>>()
    };
    if total == count || all(is_list) || all(is_from_numpy) || count == 9 && placed() > Some(9) {
        false
    } else if is_even(lengths) {
        count <= MOST_BOXES || total == count * count
    } else {
        count < FEWEST_CELLS || total == 9
    }
}

fn is_even(lengths: &[usize]) -> bool {
    lengths.windows(2).all(|pair| pair[0] == pair[1])
}

/// The pieces between the bars of a row, without the margins and any row label in them.
fn panes(text: &str, span: Span) -> Vec<Span> {
    let mut panes = words::split(text, span, is_bar);
    let letters = |pane: &Span| -> usize {
        words::words(text, pane.clone())
            .iter()
            .map(|word| text[word.clone()].chars().count())
            .sum()
    };
    let has_boxes =
        (4..=MOST_BOXES + 2).contains(&panes.len()) && text[panes[1].clone()].chars().count() >= 3;
    let is_margin = |pane: &Span, inner: &Span| match letters(pane) {
        0 => true,
        1 => has_boxes && (letters(inner) >= 3 || text[inner.clone()].chars().count() >= 7),
        _ => false,
    };
    if let [.., inner, last] = panes.as_slice()
        && is_margin(last, inner)
    {
        panes.pop();
    }
    if let [first, inner, ..] = panes.as_slice()
        && is_margin(first, inner)
    {
        panes.remove(0);
    }
    panes
}

/// Whether these are labels that count up: from 0, from 1 or from `A`.
pub(super) fn counts_up<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let from = |first: i64| {
        labels
            .clone()
            .zip(first..)
            .all(|(label, number)| label.parse() == Ok(number))
    };
    let letters = labels
        .clone()
        .zip('A'..)
        .all(|(label, letter)| label.chars().eq([letter]));
    from(0) || from(1) || letters
}
