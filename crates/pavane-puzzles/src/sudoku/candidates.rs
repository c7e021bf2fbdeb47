//! The true candidates of a puzzle: the values that each cell has in some solution.

use pavane::Stop;

use super::relation::bits;
use super::search::Event;
use super::turns::{TICKS_PER_CHECK, Turns};
use super::{Grid, Puzzle, Solver};

/// A puzzle with no more solutions than this is settled by listing them, in one search. Trying each
/// candidate on its own would repeat most of that search for each false one.
const MOST_LISTED: usize = 200;

/// The listing is given up after this many ticks, which are several seconds.
const MOST_LISTING_TICKS: u64 = 1 << 32;

impl Solver {
    /// For each cell, the values that it has in some solution, as in [`Puzzle::candidates`]. If
    /// there is no solution, no cell has any.
    pub fn candidates(&mut self, puzzle: &Puzzle) -> Result<Vec<u64>, Stop> {
        let settings = self.settings.clone();
        let mut seen = vec![0; puzzle.shape().cell_count()];
        if !settings.uses_kernel() {
            let mut solve = |candidates, _: &[u64]| {
                let trial = puzzle.with_other_candidates(candidates);
                self.solve(&trial).into_result()
            };
            return try_each(puzzle.candidates(), seen, &mut solve);
        }
        let (mut turns, mut listed) = (self.turns(puzzle), 0);
        turns.search.expects_solutions = true;
        while listed <= MOST_LISTED && turns.search.ticks < MOST_LISTING_TICKS {
            settings.check()?;
            match turns.search.run(turns.search.ticks + TICKS_PER_CHECK) {
                Event::End => return Ok(seen),
                Event::Pause => {}
                Event::Solution => {
                    let marks = turns.search.marks();
                    seen.iter_mut()
                        .zip(marks)
                        .for_each(|(all, own)| *all |= own);
                    listed += 1;
                }
            }
        }
        try_each(puzzle.candidates(), seen, &mut |candidates, seen| {
            solve_afresh(&mut turns, candidates, seen)
        })
    }
}

/// A solution within some candidates, which has as many values that are not yet seen as come easily.
fn solve_afresh(
    turns: &mut Turns,
    candidates: Vec<u64>,
    seen: &[u64],
) -> Result<Option<Grid>, Stop> {
    turns.search.preferred = seen.iter().map(|own| !own).collect();
    turns.start(candidates);
    Ok(turns.first(1)?.pop())
}

/// Given candidates and the values seen so far, finds a solution within the candidates.
type Solve<'a> = &'a mut dyn FnMut(Vec<u64>, &[u64]) -> Result<Option<Grid>, Stop>;

/// Asks for a solution with each candidate that no solution so far has had.
fn try_each(candidates: &[u64], mut seen: Vec<u64>, solve: Solve) -> Result<Vec<u64>, Stop> {
    let mut possible = candidates.to_vec();
    for cell in 0..possible.len() {
        for bit in bits(possible[cell]) {
            if seen[cell] >> bit & 1 == 1 {
                continue;
            }
            let mut trial = possible.clone();
            trial[cell] = 1 << bit;
            match solve(trial, &seen)? {
                None => possible[cell] &= !(1 << bit),
                Some(grid) => {
                    let values = seen.iter_mut().zip(grid.values());
                    values.for_each(|(all, value)| *all |= 1 << (value - 1));
                }
            }
        }
        if seen[cell] == 0 {
            break;
        }
    }
    Ok(seen)
}
