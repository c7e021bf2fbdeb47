//! A query cut into parts.

use super::Query;
use crate::list::pieces_of;
use crate::matrix::Piece;
use crate::run::{Control, Stop};
use crate::store::Part;

impl Query<'_> {
    /// One part of the search as narrower queries, which between them have each of its solutions
    /// once. [`Job::part`](crate::Job::part) counts and lists the same solutions.
    pub fn split(&self, part: Part) -> Result<Vec<Self>, Stop> {
        let narrowed = |Piece(path)| {
            let mut query = self.clone();
            for decision in path {
                if decision.takes() {
                    query.forced.push(decision.option());
                } else {
                    query.forbidden.push(decision.option());
                }
            }
            query
        };
        let pieces = self.pieces(part, &self.control())?;
        Ok(pieces.into_iter().map(narrowed).collect())
    }

    pub(super) fn pieces(&self, part: Part, control: &Control) -> Result<Vec<Piece>, Stop> {
        if part == Part::WHOLE {
            return Ok(vec![Piece::default()]);
        }
        let pieces = |root| pieces_of(&root, part, control);
        self.root().map_or(Ok(Vec::new()), pieces)
    }
}
