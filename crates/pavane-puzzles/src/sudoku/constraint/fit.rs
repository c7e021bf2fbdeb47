//! Whether a constraint is well formed, and whether it fits a grid.
//!
//! A number that no values can reach is not refused here: the puzzle then has no solution, and
//! the clue is named as the cause.

use itertools::Itertools;

use super::kind::Arrangement;
use super::text::position_name;
use super::{Constraint, ConstraintKind as Kind, Position};
use crate::input::{InputError, refuse};
use crate::sudoku::rules::Rule;
use crate::sudoku::{Rules, Shape};

/// The most cells of one constraint. The work on a sum grows with their square.
const MOST_CELLS: usize = 256;

/// No sum of so many cells is greater.
const GREATEST_NUMBER: usize = MOST_CELLS * Shape::LARGEST;

/// The most digits of the number in the circle of an arrow.
const LONGEST_CIRCLE: usize = 3;

/// The largest grid that takes every rule and constraint. As exact cover, a long sum, a clue about a
/// whole line and a negative rule each grow with the fourth power of the size.
pub const LARGEST_FOR_ALL: usize = 16;

fn step(from: Position, to: Position) -> [isize; 2] {
    [(from.0, to.0), (from.1, to.1)].map(|(from, to)| to as isize - from as isize)
}

fn touch(one: Position, other: Position) -> bool {
    one.0.abs_diff(other.0).max(one.1.abs_diff(other.1)) == 1
}

/// Whether each step from a cell to the next is the same, and moves along so many axes.
fn is_straight(cells: &[Position], axes: usize) -> bool {
    let mut steps = cells.windows(2).map(|pair| step(pair[0], pair[1]));
    let fits = |step: [isize; 2]| {
        let lengths = step.map(isize::unsigned_abs);
        lengths[0].max(lengths[1]) == 1 && lengths[0] + lengths[1] == axes
    };
    steps.clone().all(fits) && steps.all_equal()
}

impl Constraint {
    pub(super) fn check_syntax(&self) -> Result<(), InputError> {
        let (syntax, title) = (self.kind.syntax(), self.title());
        match (syntax.numbers, self.numbers.len()) {
            ([fewest, most], count) if (fewest..=most).contains(&count) => {}
            ([_, 0], _) => refuse!("{title} takes no number"),
            (_, 0) => refuse!("{title} needs a number before its cells"),
            ([_, 1], count) => refuse!("{title} takes one number, not {count}"),
            ([_, most], count) => refuse!("{title} takes up to {most} numbers, not {count}"),
        }
        let needs_two = matches!(syntax.arrangement, Arrangement::Arrow | Arrangement::Twins);
        let cells = self.parts.concat();
        if self.numbers.iter().any(|&number| number > GREATEST_NUMBER) {
            refuse!("the number of {title} is over the limit of {GREATEST_NUMBER}");
        } else if cells.is_empty() {
            refuse!("{title} has no cells");
        } else if cells.len() > MOST_CELLS {
            refuse!("{title} is over the limit of {MOST_CELLS} cells");
        } else if cells.iter().any(|own| own.0.max(own.1) >= Shape::LARGEST) {
            refuse!("{title} has a cell beyond the largest grid");
        } else if !needs_two && self.parts.len() != 1 {
            refuse!("{title} takes one list of cells");
        } else if needs_two && (self.parts.len() != 2 || self.parts.iter().any(Vec::is_empty)) {
            match self.kind {
                Kind::Arrow => refuse!("{title} needs a circle and a shaft"),
                _ => refuse!("{title} needs two lists of cells, with `/` between them"),
            }
        }
        self.check_arrangement(&title)
    }

    fn check_arrangement(&self, title: &str) -> Result<(), InputError> {
        let (first, last) = (&self.parts[0], &self.parts[self.parts.len() - 1]);
        let check_line = |cells: &[Position]| {
            let mut pairs = cells.iter().tuple_windows();
            if let Some((one, other)) = pairs.find(|&(&one, &other)| !touch(one, other)) {
                let (one, other) = (position_name(one), position_name(other));
                refuse!("{title} goes from {one} to {other}, which is not next to it");
            }
            Ok(())
        };
        let spans = |axis: fn(&Position) -> usize| {
            let ends = first.iter().map(axis).minmax().into_option();
            ends.is_some_and(|(least, most)| most - least == 1)
        };
        // A line may cross itself, unless it adds up its cells; and any line may end where it began.
        let may_repeat = self.kind.syntax().arrangement == Arrangement::Line;
        let counted = match self.kind {
            Kind::RegionSum => first[usize::from(first.first() == first.last())..].to_vec(),
            Kind::Clone if first.iter().all_unique() => last.clone(),
            _ if may_repeat => Vec::new(),
            _ => self.parts.concat(),
        };
        if let Some(cell) = counted.iter().duplicates().next() {
            refuse!("{title} lists {} twice", position_name(cell));
        }
        match self.kind.syntax().arrangement {
            Arrangement::Line if first.len() < 2 => refuse!("{title} needs at least two cells"),
            Arrangement::Line => check_line(first),
            Arrangement::Arrow if first.len() > LONGEST_CIRCLE || !is_straight(first, 1) => {
                refuse!(
                    "the circle of {title} must be up to {LONGEST_CIRCLE} cells in a row or a column"
                )
            }
            Arrangement::Arrow if !first.is_sorted() => {
                refuse!("the circle of {title} must be listed as it is read, to the right or down")
            }
            Arrangement::Arrow => {
                let start = first.iter().find(|&&own| touch(own, last[0]));
                check_line(&[&[*start.unwrap_or(&first[0])], &last[..]].concat())
            }
            Arrangement::Domino if first.len() != 2 || !is_straight(first, 1) => {
                refuse!("{title} needs two cells that share a side")
            }
            Arrangement::Square
                if first.len() != 4 || !spans(|own| own.0) || !spans(|own| own.1) =>
            {
                refuse!("{title} needs four cells that share a corner")
            }
            Arrangement::Twins if first.len() != last.len() => {
                let (one, other) = (first.len(), last.len());
                refuse!("{title} has {one} cells on one side of `/`, and {other} on the other")
            }
            _ => Ok(()),
        }
    }

    /// Whether it makes sense on a grid of that shape, among those rules.
    pub(in crate::sudoku) fn check(&self, shape: Shape, rules: &Rules) -> Result<(), InputError> {
        let (size, cells, title) = (shape.size(), &self.parts[0], self.title());
        let is_outside = |&&(row, column): &&Position| shape.cell_at(row, column).is_none();
        if let Some(cell) = self.parts.iter().flatten().find(is_outside) {
            refuse!(
                "{title} has {}, which is no cell of a {shape} grid",
                position_name(cell)
            );
        }
        let arrangement = self.kind.syntax().arrangement;
        let is_indexer = matches!(self.kind, Kind::RowIndexer | Kind::ColumnIndexer);
        let is_outer = matches!(arrangement, Arrangement::Across | Arrangement::Diagonal);
        let number = self.numbers.first().copied();
        match (self.kind, arrangement) {
            _ if shape == Shape::SAMURAI && (is_indexer || is_outer) => {
                refuse!("a samurai cannot have {title}")
            }
            _ if (is_outer || self.kind == Kind::RegionSum) && size > LARGEST_FOR_ALL => {
                refuse!("{title} needs a grid of up to {LARGEST_FOR_ALL} rows")
            }
            (_, Arrangement::Across) if cells.len() != size || !is_straight(cells, 1) => {
                refuse!(
                    "{title} needs a whole row or column from its clue on, as r1c1-r1c{size} is"
                )
            }
            (_, Arrangement::Diagonal) if !is_whole_diagonal(cells, size) => {
                refuse!("{title} needs a whole diagonal from its clue on, as r1c3-r3c1 is")
            }
            (Kind::ExtraRegion, _) if cells.len() > size => {
                refuse!(
                    "{title} has {} cells, but there are {size} values",
                    cells.len()
                )
            }
            (Kind::Arrow, _) if cells.len() > 1 && size > 9 => {
                refuse!(
                    "{title} has a circle of several digits, which needs a grid of up to 9 rows"
                )
            }
            (Kind::Entropic, _) if !size.is_multiple_of(3) => {
                refuse!("{title} needs values that fall into thirds, which {size} values do not")
            }
            (Kind::RegionSum, _) if !rules.has_boxes() && rules.regions.is_empty() => {
                refuse!("{title} needs boxes or regions")
            }
            (Kind::BlackDot, _)
                if rules.has(Rule::AllBlackDots) && number.is_some_and(|own| own != 2) =>
            {
                refuse!(
                    "{title} has a ratio other than 2, so it is unclear what `all-black-dots` forbids"
                )
            }
            (Kind::Quadruple, _) if self.numbers.iter().any(|own| !(1..=size).contains(own)) => {
                refuse!("{title} may only list values from 1 to {size}, with spaces between them")
            }
            (Kind::WhiteDot | Kind::BlackDot | Kind::Whisper, _) if number == Some(0) => {
                refuse!("{title} cannot have the number 0")
            }
            _ => Ok(()),
        }
    }
}

fn is_whole_diagonal(cells: &[Position], size: usize) -> bool {
    let is_edge = |line: usize| line == 0 || line == size - 1;
    let leaves = |inner: Position, end: Position| {
        let [down, across] = step(inner, end);
        let is_beyond = |line: usize, step| line.wrapping_add_signed(step) >= size;
        is_beyond(end.0, down) || is_beyond(end.1, across)
    };
    match *cells {
        [(row, column)] => is_edge(row) && is_edge(column),
        _ => {
            let last = cells.len() - 1;
            is_straight(cells, 2)
                && leaves(cells[1], cells[0])
                && leaves(cells[last - 1], cells[last])
        }
    }
}
