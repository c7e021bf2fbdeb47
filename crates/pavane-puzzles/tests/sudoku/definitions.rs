//! The plain definition of each rule and constraint, on a full grid. It shares no code with the solver.

use itertools::{Itertools, iproduct};
use pavane_puzzles::sudoku::{Constraint, ConstraintKind as Kind, Shape};

pub type Position = (usize, usize);

pub struct Full<'a> {
    pub shape: Shape,
    pub values: &'a [u8],
}

pub fn are_neighbours(one: Position, other: Position) -> bool {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1) == 1
}

impl Full<'_> {
    pub fn at(&self, (row, column): Position) -> usize {
        self.values[row * self.shape.size() + column].into()
    }

    fn positions(&self) -> impl Iterator<Item = Position> + Clone + use<> {
        iproduct!(0..self.shape.size(), 0..self.shape.size())
    }

    fn box_of(&self, (row, column): Position) -> Position {
        (
            row / self.shape.box_rows(),
            column / self.shape.box_columns(),
        )
    }

    pub fn keeps_rule(&self, rule: &str, all: &[Constraint]) -> bool {
        let last = self.shape.size() - 1;
        let in_box = |(row, column): Position| {
            (
                row % self.shape.box_rows(),
                column % self.shape.box_columns(),
            )
        };
        self.positions().tuple_combinations().all(|(p, q)| {
            let (a, b) = (self.at(p), self.at(q));
            let is_bare = |kinds: [Kind; 2]| {
                let joins =
                    |own: &Constraint| own.parts()[0].contains(&p) && own.parts()[0].contains(&q);
                are_neighbours(p, q)
                    && !all
                        .iter()
                        .any(|own| kinds.contains(&own.kind()) && joins(own))
            };
            let dots = [Kind::WhiteDot, Kind::BlackDot];
            !match rule {
                "falling-diagonal" => a == b && p.0 == p.1 && q.0 == q.1,
                "rising-diagonal" => a == b && p.0 + p.1 == last && q.0 + q.1 == last,
                "disjoint-groups" => a == b && in_box(p) == in_box(q),
                "non-consecutive" => a.abs_diff(b) == 1 && is_bare(dots),
                "all-black-dots" => a.max(b) == 2 * a.min(b) && is_bare(dots),
                "all-xv" => [5, 10].contains(&(a + b)) && is_bare([Kind::X, Kind::V]),
                "no-boxes" => false,
                _ => panic!("{rule} has no definition"),
            }
        })
    }

    /// The number with which a constraint of this kind would hold on these cells, if it has one.
    pub fn number(&self, kind: Kind, cells: &[Position]) -> Option<usize> {
        let values = Vec::from_iter(cells.iter().map(|&own| self.at(own)));
        let place = |value| values.iter().position(|&own| own == value).unwrap();
        Some(match kind {
            Kind::Cage | Kind::LittleKiller => values.iter().sum(),
            Kind::XSum => values[..values[0]].iter().sum(),
            Kind::Sandwich => {
                let ends = [place(1), place(values.len())];
                values[ends[0].min(ends[1]) + 1..ends[0].max(ends[1])]
                    .iter()
                    .sum()
            }
            Kind::Skyscraper => {
                let is_seen = |&n: &usize| values[..n].iter().all(|&own| own < values[n]);
                (0..values.len()).filter(is_seen).count()
            }
            _ => return None,
        })
    }

    pub fn keeps(&self, constraint: &Constraint, all: &[Constraint]) -> bool {
        let (size, kind, cells) = (self.shape.size(), constraint.kind(), &constraint.parts()[0]);
        let read = |cells: &[Position]| Vec::from_iter(cells.iter().map(|&own| self.at(own)));
        let (values, number) = (read(cells), constraint.numbers().first().copied());
        let steps = |holds: &dyn Fn(usize, usize) -> bool| {
            values.windows(2).all(|own| holds(own[0], own[1]))
        };
        let (count, sum) = (values.len(), values.iter().sum::<usize>());
        match kind {
            Kind::Cage => values.iter().all_unique() && number.is_none_or(|own| own == sum),
            Kind::ExtraRegion => values.iter().all_unique(),
            Kind::Thermometer => steps(&|a, b| a < b),
            Kind::SlowThermometer => steps(&|a, b| a <= b),
            Kind::Arrow => {
                let circle = values.iter().fold(0, |number, digit| 10 * number + digit);
                circle == read(&constraint.parts()[1]).iter().sum::<usize>()
            }
            Kind::Whisper => steps(&|a, b| 2 * a.abs_diff(b) >= number.map_or(size, |own| 2 * own)),
            Kind::Renban => {
                let sorted = cells.iter().unique().map(|&own| self.at(own)).sorted();
                sorted.tuple_windows().all(|(a, b)| a + 1 == b)
            }
            Kind::Palindrome => values.iter().eq(values.iter().rev()),
            Kind::Between => {
                let (low, high) = (
                    values[0].min(values[count - 1]),
                    values[0].max(values[count - 1]),
                );
                values[1..count - 1]
                    .iter()
                    .all(|&own| low < own && own < high)
            }
            Kind::RegionSum => {
                let is_loop = count > 2 && cells[0] == cells[count - 1];
                let cells = &cells[..count - usize::from(is_loop)];
                let stretches = cells.chunk_by(|&p, &q| self.box_of(p) == self.box_of(q));
                let mut sums = Vec::from_iter(stretches.map(|own| read(own).iter().sum::<usize>()));
                let ends_meet = self.box_of(cells[0]) == self.box_of(cells[cells.len() - 1]);
                if is_loop && ends_meet && sums.len() > 1 {
                    sums[0] += sums.pop().unwrap();
                }
                sums.iter().all_equal()
            }
            Kind::Entropic => {
                let thirds = Vec::from_iter(values.iter().map(|own| (own - 1) / (size / 3)));
                thirds
                    .windows(count.min(3))
                    .all(|own| own.iter().all_unique())
            }
            Kind::Zipper => {
                let sums = (0..count / 2).map(|n| values[n] + values[count - 1 - n]);
                sums.chain((count % 2 == 1).then_some(values[count / 2]))
                    .all_equal()
            }
            Kind::WhiteDot => values[0].abs_diff(values[1]) == number.unwrap_or(1),
            Kind::BlackDot => [0, 1]
                .iter()
                .any(|&n| values[n] == number.unwrap_or(2) * values[1 - n]),
            Kind::X => sum == 10,
            Kind::V => sum == 5,
            Kind::Quadruple => {
                let (listed, held) = (constraint.numbers().iter().counts(), values.iter().counts());
                listed
                    .iter()
                    .all(|(value, times)| held.get(value) >= Some(times))
            }
            Kind::LittleKiller | Kind::Sandwich | Kind::XSum | Kind::Skyscraper => {
                self.number(kind, cells) == number
            }
            Kind::Odd => values.iter().all(|own| own % 2 == 1),
            Kind::Even => values.iter().all(|own| own % 2 == 0),
            Kind::Minimum | Kind::Maximum => iproduct!(cells, self.positions()).all(|(&p, q)| {
                let is_alike = || {
                    all.iter()
                        .any(|own| own.kind() == kind && own.parts()[0].contains(&q))
                };
                !are_neighbours(p, q)
                    || is_alike()
                    || (self.at(p) < self.at(q)) == (kind == Kind::Minimum)
            }),
            Kind::Clone => values == read(&constraint.parts()[1]),
            Kind::RowIndexer => cells
                .iter()
                .all(|&(r, c)| self.at((self.at((r, c)) - 1, c)) == r + 1),
            Kind::ColumnIndexer => cells
                .iter()
                .all(|&(r, c)| self.at((r, self.at((r, c)) - 1)) == c + 1),
            _ => panic!("{kind} has no definition"),
        }
    }
}

/// Every grid with these givens whose rows, columns and any boxes hold each value once.
pub fn completions(shape: Shape, has_boxes: bool, givens: &[u8]) -> Vec<Vec<u8>> {
    let Some(cell) = givens.iter().position(|&own| own == 0) else {
        return vec![givens.to_vec()];
    };
    let size = shape.size();
    let houses = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        (
            row,
            column,
            (row / shape.box_rows(), column / shape.box_columns()),
        )
    };
    let sees = |other: &usize| {
        let (own, other) = (houses(cell), houses(*other));
        own.0 == other.0 || own.1 == other.1 || has_boxes && own.2 == other.2
    };
    let taken = Vec::from_iter((0..givens.len()).filter(sees).map(|other| givens[other]));
    let with = |value| {
        let mut givens = givens.to_vec();
        givens[cell] = value;
        completions(shape, has_boxes, &givens)
    };
    (1..=size as u8)
        .filter(|value| !taken.contains(value))
        .flat_map(with)
        .collect()
}
