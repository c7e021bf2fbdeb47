//! What must hold in a grid, in a form that can be put together clue by clue.

use crate::sudoku::constraint::clues;
use crate::sudoku::geometry::Geometry;
use crate::sudoku::relation::Relation;
use crate::sudoku::{Rules, Shape};

#[derive(Clone, Default)]
pub struct Facts {
    /// Cells whose values differ. Houses of one kind are listed together.
    pub groups: Vec<Vec<usize>>,
    /// Such cells with their sum.
    pub cages: Vec<(Vec<usize>, usize)>,
    pub relations: Vec<Relation>,
}

impl Facts {
    pub fn of(shape: Shape, rules: &Rules) -> Self {
        let (geometry, mut facts) = (Geometry::new(shape, rules), Self::default());
        let groups = geometry.houses.iter().chain(&geometry.partial);
        facts.groups.extend(groups.map(|group| group.cells.clone()));
        for cage in &rules.cages {
            facts.extend(&Self::of_group(&cage.cells, cage.sum));
        }
        let clues = clues(&geometry, rules).into_iter();
        facts
            .relations
            .extend(clues.flat_map(|clue| clue.relations));
        facts
    }

    /// That some cells differ, and have any sum.
    pub fn of_group(cells: &[usize], sum: Option<usize>) -> Self {
        let mut facts = Self::default();
        match sum {
            Some(sum) => facts.cages.push((cells.to_vec(), sum)),
            None => facts.groups.push(cells.to_vec()),
        }
        facts
    }

    pub fn of_relations(relations: Vec<Relation>) -> Self {
        Self {
            relations,
            ..Self::default()
        }
    }

    pub fn extend(&mut self, other: &Self) {
        self.groups.extend_from_slice(&other.groups);
        self.cages.extend_from_slice(&other.cages);
        self.relations.extend_from_slice(&other.relations);
    }
}
