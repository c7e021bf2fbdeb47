//! The same items and options, with other bounds or other costs.

use super::Problem;
use crate::matrix::{Matrix, OPEN, Role};

impl Problem {
    /// The problem without the upper bounds of its primary items, so that one which was needed
    /// exactly once is needed at least once. Lower bounds and secondary items stay as they are.
    ///
    /// ```
    /// let problem: pavane::Problem = "a b c\na b\nb c".parse()?;
    /// assert!(problem.verify(&[0, 1]).is_err());
    /// assert!(problem.covering().verify(&[0, 1]).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn covering(mut self) -> Self {
        let opened = |&role: &Role| match role {
            Role::Primary { low, .. } => Role::Primary { low, high: OPEN },
            Role::Secondary => role,
        };
        let mut matrix = Matrix::new(self.matrix.roles().iter().map(opened).collect());
        std::mem::swap(matrix.options_mut(), self.matrix.options_mut());
        Self { matrix, ..self }
    }

    /// The problem with these costs in place of its own, in the order of its options. An option
    /// past their end has none, and a cost past the last option is not read.
    ///
    /// ```
    /// let problem: pavane::Problem = "a b\na |1\nb |1\na b |9".parse()?;
    /// let each_costs_1 = problem.with_costs(std::iter::repeat(1));
    /// assert_eq!(each_costs_1.query().cheapest(1)?[0].options(), [2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_costs(self, costs: impl IntoIterator<Item = i64>) -> Self {
        let costs = costs.into_iter().take(self.option_count()).collect();
        Self { costs, ..self }
    }
}

#[cfg(test)]
mod tests {
    use crate::Violation;
    use crate::testing::{brute_force, listed, random_problem, seeded};

    #[test]
    fn a_cover_is_any_set_that_falls_short_of_nothing_and_has_no_clash() {
        for seed in 0..150 {
            let problem = random_problem(&mut seeded(seed));
            let is_cover = |chosen: &Vec<usize>| {
                let mut totals = vec![0; problem.item_count()];
                for option in chosen.iter().filter_map(|&own| problem.option(own)) {
                    for ((item, _), weight) in option.entries().zip(option.weights()) {
                        totals[item.index()] += weight;
                    }
                }
                let mut items = problem.items().zip(totals);
                items.all(|(item, total)| item.bounds().is_none_or(|own| total >= *own.start()))
                    && matches!(
                        problem.verify(chosen),
                        Ok(()) | Err(Violation::TooMany { .. })
                    )
            };
            let count = problem.option_count();
            let subset = |bits: u32| Vec::from_iter((0..count).filter(|own| bits >> own & 1 == 1));
            let mut covers: Vec<_> = (0..1 << count).map(subset).filter(is_cover).collect();
            covers.sort();

            let covering = problem.covering();
            assert_eq!(brute_force(&covering), covers, "seed {seed}");
            assert_eq!(listed(&covering.query()), covers, "seed {seed}");
            let total = covering.query().count().unwrap();
            assert_eq!(total, covers.len().into(), "seed {seed}");
        }
    }

    #[test]
    fn costs_can_be_replaced_or_dropped() {
        let problem: crate::Problem = "a\na |5\na |6".parse().unwrap();
        assert_eq!(problem.clone().with_costs([2]).cost_of(&[0, 1]), 2);
        assert_eq!(problem.clone().with_costs(1..).cost_of(&[0, 1]), 3);
        assert!(!problem.with_costs([]).features().costs);
    }
}
