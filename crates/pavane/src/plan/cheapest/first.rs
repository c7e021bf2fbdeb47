//! A first solution, by the methods that find one.
//!
//! Searches by cost are poor at problems where any solution is hard to find, or where none exists.
//! So those methods take turns with them until there is a solution to improve on.

use super::Request;
use crate::matrix::Residual;
use crate::run::Stop;

/// A problem with its cheap options first, which is the order that searches try them in.
pub(super) struct CheapFirst {
    pub residual: Residual,
    /// The original number of each option.
    numbers: Vec<u32>,
}

impl CheapFirst {
    pub fn new(root: &Residual, request: Request) -> Result<Self, Stop> {
        let cost_per_item = |(option, &original): (u32, &u32)| {
            let items = root.matrix.option(option).len();
            (request.costs[original as usize] / items as i64, option)
        };
        let mut order: Vec<_> = (0..).zip(&root.options).map(cost_per_item).collect();
        if !request.has_one_cost(root) {
            order.sort_unstable();
        }
        request.control.check()?;
        let order: Vec<u32> = order.into_iter().map(|(_, option)| option).collect();
        let numbers = order
            .iter()
            .map(|&option| root.options[option as usize])
            .collect();
        let residual = Residual::whole(root.matrix.with_options(&order));
        request.control.check()?;
        Ok(Self { residual, numbers })
    }

    /// For each original option, whether a solution of the residual has it.
    pub fn chosen(&self, solution: &[u32], request: Request) -> Vec<bool> {
        let mut chosen = vec![false; request.costs.len()];
        for &option in solution {
            chosen[self.numbers[option as usize] as usize] = true;
        }
        chosen
    }
}
