//! Finds the contradictions that singles cannot see, such as four digits with three cells.
//!
//! On a nearly empty grid the search would meet such a contradiction again under every one of
//! millions of guesses that have nothing to do with it. A matching finds it at once.

use std::array::from_fn;

use super::grids::CORNERS;
use super::marks::Marks;

/// Whether some house cannot give each of its cells a digit of its own, or some digit cannot give
/// each row a column of its own.
#[cold]
pub fn is_crowded(Marks(marks): &Marks) -> bool {
    (0..9).any(|n| {
        let row = from_fn(|i| marks[9 * n + i]);
        let column = from_fn(|i| marks[9 * i + n]);
        let square = from_fn(|i| marks[CORNERS[n] + i / 3 * 9 + i % 3]);
        let digit = from_fn(|i| (0..9).fold(0, |set, j| set | (marks[9 * i + j] >> n & 1) << j));
        ![row, column, square, digit].iter().all(has_matching)
    })
}

/// Whether nine pigeons can each have a hole, given the set of holes that each would take.
fn has_matching(wishes: &[u16; 9]) -> bool {
    let mut matching = Matching {
        wishes,
        occupants: [0; 9],
        taken: 0,
        tried: 0,
    };
    (0..9).all(|pigeon| {
        matching.tried = 0;
        matching.assign(pigeon)
    })
}

struct Matching<'a> {
    wishes: &'a [u16; 9],
    occupants: [usize; 9],
    taken: u16,
    tried: u16,
}

impl Matching<'_> {
    /// Finds the pigeon a hole, moving others along an augmenting path if need be.
    fn assign(&mut self, pigeon: usize) -> bool {
        let free = self.wishes[pigeon] & !self.taken;
        if free != 0 {
            self.taken |= free & free.wrapping_neg();
            self.occupants[free.trailing_zeros() as usize] = pigeon;
            return true;
        }
        while let untried @ 1.. = self.wishes[pigeon] & !self.tried {
            let hole = untried.trailing_zeros() as usize;
            self.tried |= 1 << hole;
            if self.assign(self.occupants[hole]) {
                self.occupants[hole] = pigeon;
                return true;
            }
        }
        false
    }
}
