//! A first solution, by the methods that find one.
//!
//! Searches by cost are poor at problems where any solution is hard to find, or where none exists.
//! The scout takes turns with them until there is a solution to improve on.

use super::Request;
use crate::problem::Matrix;
use crate::reduce::Residual;
use crate::solve::Stop;

/// A problem with its cheap options first, which is the order that searches try them in.
pub(super) struct Scout {
    pub residual: Residual,
    /// The original number of each option.
    numbers: Vec<u32>,
}

impl Scout {
    pub fn new(root: &Residual, request: Request) -> Result<Self, Stop> {
        let cost_an_item = |(option, &original): (u32, &u32)| {
            let items = root.matrix.option(option).len();
            (request.costs[original as usize] / items as i64, option)
        };
        let mut order: Vec<_> = (0..).zip(&root.options).map(cost_an_item).collect();
        if !request.has_one_cost(root) {
            order.sort_unstable();
        }
        request.control.check()?;
        let mut matrix = Matrix::new(root.matrix.roles().to_vec());
        let mut numbers = Vec::with_capacity(order.len());
        for (_, option) in order {
            matrix.push_option(root.matrix.option(option).iter().copied());
            numbers.push(root.options[option as usize]);
        }
        request.control.check()?;
        let residual = Residual {
            options: (0..numbers.len() as u32).collect(),
            items: (0..matrix.item_count() as u32).collect(),
            taken: Vec::new(),
            matrix,
        };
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
