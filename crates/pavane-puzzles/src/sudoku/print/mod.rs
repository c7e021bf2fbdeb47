//! Pages of puzzles, with their solutions at the back, as PDF or SVG.

mod caption;
pub mod drawing;
mod figure;

use std::str::FromStr;

use super::{Alphabet, Entry, Grid, Puzzle};
use crate::canvas::{BLACK, Canvas, Font, Point, pdf, svg, text_width};
use crate::input::{InputError, one_of, refuse};
use caption::Caption;
use drawing::Drawing;
use figure::Figure;

/// Around the page, between puzzles, and the heights of the title and of a caption, in points.
const MARGIN: f32 = 42.0;
const GAP: f32 = 22.0;
const TITLE: f32 = 30.0;
const CAPTION: f32 = 15.0;

/// A size of paper. It parses from `a4` and `letter`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8.5 × 11 inches.
    Letter,
}

impl FromStr for Paper {
    type Err = InputError;

    fn from_str(word: &str) -> Result<Self, InputError> {
        one_of(word, &[("a4", Self::A4), ("letter", Self::Letter)])
    }
}

/// Puzzles to print, numbered in the order in which they are added.
///
/// ```
/// use pavane_puzzles::sudoku::{Booklet, Reader, Solver};
///
/// let entry = Reader::new("1.....2..3.....4".as_bytes()).single()?;
/// let solution = Solver::new().solve(entry.puzzle()).found();
/// let mut booklet = Booklet::new().title("Sunday");
/// booklet.add(&entry, "easy", solution);
/// assert_eq!(booklet.svg().len(), 2);
/// assert!(booklet.pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Booklet {
    title: String,
    paper: Paper,
    per_page: Option<usize>,
    items: Vec<Item>,
}

#[derive(Clone, Debug)]
struct Item {
    puzzle: Puzzle,
    alphabet: Alphabet,
    drawing: Drawing,
    caption: Caption,
    solution: Option<Grid>,
}

impl Booklet {
    /// An empty booklet on A4, without a title.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts this at the top of each page.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = title.into();
        self
    }

    /// Uses this paper.
    pub fn paper(mut self, paper: Paper) -> Self {
        self.paper = paper;
        self
    }

    /// Puts so many puzzles on a page, instead of as many as leave room to write.
    pub fn per_page(mut self, count: usize) -> Self {
        self.per_page = Some(count.max(1));
        self
    }

    /// Adds a puzzle, with a note for its caption and any solution for the back.
    pub fn add(&mut self, entry: &Entry, note: &str, solution: Option<Grid>) {
        let puzzle = entry.puzzle();
        self.items.push(Item {
            puzzle: puzzle.clone(),
            alphabet: entry.alphabet.clone(),
            drawing: Drawing::new(entry),
            caption: Caption::new(self.items.len() + 1, puzzle.rules(), note),
            solution: solution.filter(|solution| solution.shape() == puzzle.shape()),
        });
    }

    /// The PDF file. Its font has the Western European characters only, and refuses any other.
    pub fn pdf(&self) -> Result<Vec<u8>, InputError> {
        let items = self.items.iter();
        let texts =
            items.flat_map(|item| [&item.caption.text, item.alphabet.symbols().unwrap_or("")]);
        if let Some(odd) = texts.chain([&*self.title]).find_map(pdf::unspellable) {
            refuse!("the font of a PDF has no {odd:?}; SVG takes any text");
        }
        Ok(pdf::write(self.pages()))
    }

    /// An SVG document for each page.
    pub fn svg(&self) -> Vec<String> {
        self.pages().map(|page| svg::write(&page)).collect()
    }

    fn pages(&self) -> impl Iterator<Item = Canvas> {
        let sides = self.items.iter().map(|item| item.puzzle.shape().side());
        let (roomy, small) = match sides.max().unwrap_or(0) {
            0..=6 => (6, 12),
            7..=9 => (4, 12),
            10..=16 => (2, 6),
            _ => (1, 2),
        };
        let per_page = self.per_page.unwrap_or(roomy.min(self.items.len()).max(1));
        let paged = move |items: Vec<_>, slots, are_solutions| {
            let pages = Vec::from_iter(items.chunks(slots).map(<[_]>::to_vec)).into_iter();
            pages.map(move |items| self.page(&items, slots, are_solutions))
        };
        let solved = self.items.iter().filter(|item| item.solution.is_some());
        let front = paged(self.items.iter().collect(), per_page, false);
        front.chain(paged(solved.collect(), per_page.max(small), true))
    }

    fn page(&self, items: &[&Item], slots: usize, are_solutions: bool) -> Canvas {
        let mut canvas = Canvas::new(match self.paper {
            Paper::A4 => [595.28, 841.89],
            Paper::Letter => [612.0, 792.0],
        });
        let [width, height] = canvas.size.map(|side| side - 2.0 * MARGIN);
        let title = match (are_solutions, &*self.title) {
            (false, title) => title.to_owned(),
            (true, "") => "Solutions".to_owned(),
            (true, title) => format!("{title}: solutions"),
        };
        let start = [MARGIN, MARGIN + TITLE / 2.0];
        label(&mut canvas, &title, start, 0.55 * TITLE, width);

        let pitch = |columns: usize| {
            [
                (width + GAP) / columns as f32,
                (height - TITLE + GAP) / slots.div_ceil(columns) as f32,
            ]
        };
        let side = |columns, caption: f32| pitch(columns)[0].min(pitch(columns)[1] - caption) - GAP;
        let columns = (1..=slots)
            .max_by(|&a, &b| side(a, CAPTION).total_cmp(&side(b, CAPTION)))
            .unwrap_or(1);
        let captions = Vec::from_iter(items.iter().map(|item| match are_solutions {
            true => item.caption.without_key(),
            false => item.caption.clone(),
        }));
        // Long captions take room from the grids, but never more than half of it.
        let room = side(columns, CAPTION);
        let extras = captions.iter().map(|caption| caption.extra_height(room));
        let caption_height = CAPTION + extras.fold(0.0, f32::max).min(room / 2.0);
        let (pitch, side) = (pitch(columns), side(columns, caption_height));
        for (index, (item, caption)) in items.iter().zip(captions).enumerate() {
            let left = MARGIN + (index % columns) as f32 * pitch[0] + (pitch[0] - GAP - room) / 2.0;
            let top = MARGIN + TITLE + caption_height + (index / columns) as f32 * pitch[1];
            caption.draw([left, top - CAPTION / 3.0], room, &mut canvas);
            let solution = item.solution.as_ref().filter(|_| are_solutions);
            let figure = Figure::new(&item.puzzle, &item.drawing, [left, top], side);
            figure.draw(&item.alphabet, solution, &mut canvas);
        }
        canvas
    }
}

/// Text that shrinks if it would not fit.
fn label(canvas: &mut Canvas, text: &str, at: Point, size: f32, room: f32) {
    let font = Font {
        size: size.min(room / text_width(text)),
        colour: BLACK,
        centred: false,
    };
    canvas.text(text, at, font);
}

impl Puzzle {
    /// A picture of the puzzle as SVG, filled in with a solution of it if one is given.
    pub fn svg(&self, solution: Option<&Grid>) -> String {
        let entry = Entry::from(self.clone());
        let drawing = Drawing::new(&entry);
        let side = 26.0 * (self.shape().side() as f32 + 2.0 * drawing.margin);
        let mut canvas = Canvas::new([side + GAP; 2]);
        let solution = solution.filter(|solution| solution.shape() == self.shape());
        let figure = Figure::new(self, &drawing, [GAP / 2.0; 2], side);
        figure.draw(&entry.alphabet, solution, &mut canvas);
        svg::write(&canvas)
    }
}
