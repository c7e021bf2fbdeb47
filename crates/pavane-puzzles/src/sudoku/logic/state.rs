//! A position in mid-solution: the pencil marks, and the words in which to speak of them.

use itertools::Itertools;

use super::step::{bits, values};
use super::{Step, Technique};
use crate::input::joined;
use crate::sudoku::geometry::{Group, Sight};
use crate::sudoku::{Alphabet, Shape};

pub(in crate::sudoku) struct State<'a> {
    pub sight: &'a Sight,
    /// The candidates of each empty cell. A filled one has none.
    pub marks: Vec<u64>,
    /// The value of each filled cell, or 0.
    pub values: Vec<u8>,
    /// The symbols for sentences, if any are wanted.
    pub alphabet: Option<&'a Alphabet>,
}

impl<'a> State<'a> {
    pub fn new(sight: &'a Sight, candidates: &[u64]) -> Self {
        let mut state = Self {
            sight,
            marks: candidates.to_vec(),
            values: vec![0; candidates.len()],
            alphabet: None,
        };
        for (cell, marks) in candidates.iter().enumerate() {
            if marks.is_power_of_two() {
                state.place(cell, marks.ilog2() as u8 + 1);
            }
        }
        state
    }

    pub fn is_solved(&self) -> bool {
        !self.values.contains(&0)
    }

    pub fn apply(&mut self, step: &Step) {
        for &(cell, marks) in &step.losses {
            self.marks[cell] &= !marks;
        }
        if let Some((cell, value)) = step.placement {
            self.place(cell, value);
        }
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
        let loss = |cell: usize| (cell, self.marks[cell] & marks);
        let losses = cells.into_iter().map(loss).filter(|&(_, lost)| lost != 0);
        Some(Vec::from_iter(losses)).filter(|all| !all.is_empty())
    }

    /// A step that removes candidates, because of what `premise` says.
    pub(super) fn elimination(
        &self,
        technique: Technique,
        cells: &[usize],
        losses: Vec<(usize, u64)>,
        premise: impl FnOnce(&Words) -> String,
    ) -> Step {
        let reason = self.say(|words| format!("{}, so {}", premise(words), words.losses(&losses)));
        Step {
            technique,
            cells: cells.to_vec(),
            houses: Vec::new(),
            placement: None,
            losses,
            reason,
        }
    }

    /// Notes the houses that a step's pattern is in, unless only a grade is wanted.
    pub(super) fn within(
        &self,
        houses: impl IntoIterator<Item = &'a Group>,
        mut step: Step,
    ) -> Step {
        if self.alphabet.is_some() {
            step.houses = Vec::from_iter(houses.into_iter().map(|house| house.cells.clone()));
        }
        step
    }

    pub(super) fn say(&self, sentence: impl FnOnce(&Words) -> String) -> String {
        let shape = self.sight.geometry.shape;
        let words = self.alphabet.map(|alphabet| Words { shape, alphabet });
        words.map(|words| sentence(&words)).unwrap_or_default()
    }
}

pub(super) struct Words<'a> {
    shape: Shape,
    alphabet: &'a Alphabet,
}

impl Words<'_> {
    pub fn cells(&self, cells: &[usize]) -> String {
        joined(cells.iter().map(|&cell| self.shape.cell_name(cell)), "and")
    }

    pub fn values(&self, marks: u64) -> String {
        joined(values(marks).map(|value| self.alphabet.spelt(value)), "and")
    }

    pub fn any_value(&self, marks: u64) -> String {
        joined(values(marks).map(|value| self.alphabet.spelt(value)), "or")
    }

    /// That a house has no other place for a value.
    pub fn must_have(&self, house: &Group, mark: u64, cells: &[usize]) -> String {
        let cells = joined(cells.iter().map(|&cell| self.shape.cell_name(cell)), "or");
        format!(
            "{} must have its {} in {cells}",
            house.house,
            self.values(mark)
        )
    }

    /// That a house has no other places for some values.
    pub fn room_only_in(&self, house: &Group, marks: u64, cells: &[usize]) -> String {
        let (values, cells) = (self.values(marks), self.cells(cells));
        format!("{} has room for {values} only in {cells}", house.house)
    }

    fn losses(&self, losses: &[(usize, u64)]) -> String {
        let mut losses = losses.to_vec();
        losses.sort_unstable_by_key(|&(cell, marks)| (marks, cell));
        let clause = |alike: &[(usize, u64)]| {
            let cells = Vec::from_iter(alike.iter().map(|&(cell, _)| cell));
            let values = self.any_value(alike[0].1);
            format!("{} cannot be {values}", self.cells(&cells))
        };
        losses.chunk_by(|a, b| a.1 == b.1).map(clause).join("; ")
    }
}
