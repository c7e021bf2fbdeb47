//! The symmetry that counting can use.

use num_bigint::BigUint;

use super::Query;
use crate::matrix::{Matrix, binding_items, kept_items, renumbered};
use crate::run::{Method, Stop};
use crate::symmetry::Group;

/// The search gets a few tenths of a second, which settles all but huge groups of huge problems.
const BUDGET: u64 = 1 << 28;

/// The relabellings of items and colours that turn a problem into itself.
///
/// They keep bounds and weights and ignore costs, and are those of what the forced and forbidden options
/// leave. Items that constrain nothing, or only repeat another item, play no part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    order: BigUint,
    generators: usize,
    option_orbits: usize,
    complete: bool,
}

impl Symmetry {
    /// How many symmetries were found, the identity included.
    pub fn order(&self) -> &BigUint {
        &self.order
    }

    /// How many of them were verified one by one. The others are products of these.
    pub fn generators(&self) -> usize {
        self.generators
    }

    /// Into how many classes of equivalent options they sort the options still open.
    pub fn option_orbits(&self) -> usize {
        self.option_orbits
    }

    /// Whether the search ran to its end. If not, the problem may have more symmetries.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

impl Query<'_> {
    /// Looks for symmetry, with a bounded amount of work.
    pub fn symmetry(&self) -> Result<Symmetry, Stop> {
        let control = self.control();
        control.check()?;
        let matrix = self
            .root()
            .map_or_else(Matrix::default, |root| essence(&root.matrix));
        let group = Group::of(&matrix, BUDGET, &mut control.meter(Method::Symmetry))?;
        control.answered_by(Method::Symmetry);
        let leaders = (0..).zip(&group.orbits).filter(|&(a, &b)| a == b);
        Ok(Symmetry {
            order: group.order(),
            generators: group.moves.len(),
            option_orbits: leaders.count(),
            complete: group.complete,
        })
    }
}

/// The matrix without the items whose exchange would be a symmetry that moves no option.
fn essence(matrix: &Matrix) -> Matrix {
    let mut columns = vec![Vec::new(); matrix.item_count()];
    for (option, entries) in matrix.options().enumerate() {
        for entry in entries {
            columns[entry.item as usize].push((option, entry.tag));
        }
    }
    let mut seen = hashbrown::HashSet::new();
    let items = matrix
        .roles()
        .iter()
        .zip(columns)
        .zip(binding_items(matrix));
    let kept: Vec<bool> = items
        .map(|(item, binds)| binds && seen.insert(item))
        .collect();
    let (mut essence, numbers) = kept_items(matrix, &kept);
    for entries in matrix.options() {
        essence.push_option(renumbered(entries, &numbers));
    }
    essence
}
