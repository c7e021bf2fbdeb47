//! Why there is no solution.

use super::Query;
use crate::explain::{Explanation, Question};
use crate::run::Stop;

impl Query<'_> {
    /// The simplest reason that can be found why there is no solution; `None` if there is one.
    ///
    /// A stop is an error only if it comes before the problem is known to be impossible. After
    /// that, the answer is the smallest [`Reason::Conflict`](crate::Reason::Conflict) so far.
    /// Even with no stop, a conflict that stays large is not shrunk until it is minimal.
    ///
    /// ```
    /// use pavane::Problem;
    ///
    /// let mut builder = Problem::builder();
    /// builder.bounded("monday", 2..=2)?;
    /// builder.bounded("tuesday", 2..=2)?;
    /// for person in ["ann", "bob", "cy"] {
    ///     builder.secondary(person)?;
    ///     builder.option([person, "monday"])?;
    ///     builder.option([person, "tuesday"])?;
    /// }
    /// let problem = builder.build();
    ///
    /// let explanation = problem.query().explain()?.expect("it is impossible");
    /// assert_eq!(
    ///     explanation.summary(&problem),
    ///     "`monday` and `tuesday` need 4, but `ann`, `bob` and `cy` can give only 3"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self) -> Result<Option<Explanation>, Stop> {
        let control = self.control();
        self.question().explain(&control)
    }

    /// A reason why there is no solution, if one can be found without any search. `None` says
    /// nothing about whether there is a solution.
    pub fn explain_quickly(&self) -> Option<Explanation> {
        let control = self.control();
        self.question().explain_quickly(&control)
    }

    fn question(&self) -> Question<'_> {
        Question::new(self.problem, &self.forced, &self.forbidden)
    }
}
