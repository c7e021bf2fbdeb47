//! The model takes an upper bound of [`OPEN`] for none. A file that states that number means the
//! number, which makes a difference only if the item's weights add up to more.

use super::error::{Fault, refuse};
use crate::matrix::OPEN;
use crate::problem::Problem;

/// The items whose upper bound is stated as [`OPEN`], each with the text that says so.
#[derive(Default)]
pub struct Ceilings<'a>(Vec<(usize, &'a str)>);

impl<'a> Ceilings<'a> {
    /// Notes the upper bound that the text at `place` gives to an item, if it gives one.
    pub fn note(&mut self, item: usize, high: Option<u32>, place: &'a str) {
        self.0.extend((high == Some(OPEN)).then_some((item, place)));
    }

    /// Refuses a problem in which one of these bounds could be passed.
    pub fn check(self, problem: Problem) -> Result<Problem, Fault> {
        if self.0.is_empty() {
            return Ok(problem);
        }
        let mut totals = vec![0; problem.item_count()];
        for entry in problem.matrix().entries() {
            totals[entry.item as usize] += u64::from(entry.weight());
        }
        for (item, place) in self.0 {
            if totals[item] > u64::from(OPEN) {
                refuse!(
                    place,
                    "the weights of item `{}` add up to more than {OPEN}, so its upper bound must \
                     be below that, or left open",
                    problem.item_at(item as u32).name()
                );
            }
        }
        Ok(problem)
    }
}
