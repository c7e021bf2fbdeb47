//! A position in mid-solution: the pencil marks, and the words in which to speak of them.

use super::{Difficulty, Step, Technique};
use crate::input::listed;
use crate::sudoku::geometry::{Geometry, Group};
use crate::sudoku::{Alphabet, Rules, Shape};

/// The numbers of the bits that are set, from 0.
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The values that some marks allow, from 1.
pub(super) fn values(marks: u64) -> impl Iterator<Item = u8> {
    bits(marks).map(|bit| bit as u8 + 1)
}

/// Which cells *see* each other, that is, may not have the same value.
#[derive(Clone, Debug)]
pub(in crate::sudoku) struct Sight {
    pub geometry: Geometry,
    pub peers: Vec<Vec<usize>>,
    /// For each pair of cells.
    sees: Vec<bool>,
}

impl Sight {
    pub fn new(shape: Shape, rules: &Rules) -> Self {
        let geometry = Geometry::new(shape, rules);
        let peers = geometry.peers();
        let mut sees = vec![false; peers.len() * peers.len()];
        for (row, own) in sees.chunks_mut(peers.len()).zip(&peers) {
            own.iter().for_each(|&peer| row[peer] = true);
        }
        Self {
            geometry,
            peers,
            sees,
        }
    }

    pub fn sees(&self, one: usize, other: usize) -> bool {
        self.sees[one * self.peers.len() + other]
    }
}

pub(in crate::sudoku) struct Board<'a> {
    pub sight: &'a Sight,
    /// The candidates of each empty cell. A filled one has none.
    pub marks: Vec<u64>,
    /// The value of each filled cell, or 0.
    pub values: Vec<u8>,
    /// The symbols for sentences, if any are wanted.
    pub alphabet: Option<&'a Alphabet>,
}

impl<'a> Board<'a> {
    pub fn new(sight: &'a Sight, candidates: &[u64]) -> Self {
        let mut board = Self {
            sight,
            marks: candidates.to_vec(),
            values: vec![0; candidates.len()],
            alphabet: None,
        };
        for (cell, marks) in candidates.iter().enumerate() {
            if marks.is_power_of_two() {
                board.place(cell, marks.ilog2() as u8 + 1);
            }
        }
        board
    }

    pub fn is_solved(&self) -> bool {
        !self.values.contains(&0)
    }

    /// A step by the first of these techniques that has one.
    pub fn next_step(&self, techniques: &[Technique]) -> Option<Step> {
        techniques.iter().find_map(|technique| technique.find(self))
    }

    pub fn apply(&mut self, step: &Step) {
        step.losses
            .iter()
            .for_each(|&(cell, marks)| self.marks[cell] &= !marks);
        if let Some((cell, value)) = step.placement {
            self.place(cell, value);
        }
    }

    /// Solves as far as it can, for the grade alone.
    pub fn grade(mut self) -> Difficulty {
        let mut hardest = None;
        while let Some(step) = self.next_step(Technique::ALL) {
            self.apply(&step);
            hardest = hardest.max(Some(step.technique));
        }
        Difficulty::of(hardest, self.is_solved())
    }

    fn place(&mut self, cell: usize, value: u8) {
        (self.values[cell], self.marks[cell]) = (value, 0);
        for &peer in &self.sight.peers[cell] {
            self.marks[peer] &= !(1 << (value - 1));
        }
    }

    pub(super) fn houses(&self) -> &'a [Group] {
        &self.sight.geometry.houses
    }

    /// The empty cells with so many candidates.
    pub(super) fn cells_with(&self, count: u32) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).filter(move |&cell| self.marks[cell].count_ones() == count)
    }

    /// For each value, the positions within a house where it can go, as bits.
    pub(super) fn places(&self, house: &Group) -> Vec<u64> {
        let mut places = vec![0; house.cells.len()];
        for (position, &cell) in house.cells.iter().enumerate() {
            bits(self.marks[cell]).for_each(|bit| places[bit] |= 1 << position);
        }
        places
    }

    /// The cells that see every one of these.
    pub(super) fn seeing_all(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        let peers = self.sight.peers[cells[0]].iter().copied();
        peers.filter(|&peer| cells[1..].iter().all(|&cell| self.sight.sees(cell, peer)))
    }

    /// What some cells would lose if these marks were struck from them; `None` if nothing.
    pub(super) fn losses(
        &self,
        cells: impl IntoIterator<Item = usize>,
        marks: u64,
    ) -> Option<Vec<(usize, u64)>> {
        let losses = cells
            .into_iter()
            .map(|cell| (cell, self.marks[cell] & marks));
        Some(Vec::from_iter(losses.filter(|&(_, lost)| lost != 0))).filter(|all| !all.is_empty())
    }

    /// A step that removes candidates, because of what `premise` says.
    pub(super) fn elimination(
        &self,
        technique: Technique,
        cells: Vec<usize>,
        losses: Vec<(usize, u64)>,
        premise: impl FnOnce(&Words) -> String,
    ) -> Step {
        let reason = self.say(|words| format!("{}, so {}", premise(words), words.losses(&losses)));
        Step {
            technique,
            cells,
            placement: None,
            losses,
            reason,
        }
    }

    pub(super) fn say(&self, sentence: impl FnOnce(&Words) -> String) -> String {
        let words = |alphabet| Words {
            shape: self.sight.geometry.shape,
            alphabet,
        };
        self.alphabet
            .map(|alphabet| sentence(&words(alphabet)))
            .unwrap_or_default()
    }
}

pub(super) struct Words<'a> {
    shape: Shape,
    alphabet: &'a Alphabet,
}

impl Words<'_> {
    pub fn cells(&self, cells: &[usize]) -> String {
        listed(cells.iter().map(|&cell| self.shape.cell_name(cell)))
    }

    pub fn values(&self, marks: u64) -> String {
        listed(values(marks).map(|value| self.alphabet.spelt(value)))
    }

    pub fn any_cell(&self, cells: &[usize]) -> String {
        self.cells(cells).replace(" and ", " or ")
    }

    pub fn any_value(&self, marks: u64) -> String {
        self.values(marks).replace(" and ", " or ")
    }

    fn losses(&self, losses: &[(usize, u64)]) -> String {
        let mut losses = losses.to_vec();
        losses.sort_unstable_by_key(|&(cell, marks)| (marks, cell));
        let clause = |alike: &[(usize, u64)]| {
            let cells = Vec::from_iter(alike.iter().map(|&(cell, _)| cell));
            format!(
                "{} cannot be {}",
                self.cells(&cells),
                self.any_value(alike[0].1)
            )
        };
        Vec::from_iter(losses.chunk_by(|one, other| one.1 == other.1).map(clause)).join("; ")
    }
}
