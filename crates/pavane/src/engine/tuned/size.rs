//! Whether a matrix suits the tuned engine. Its tables grow with options × items, so a matrix that
//! is both huge and sparse is better left to dancing links, which stays linear.

use super::bits::WORD;
use super::layout::room_of;
use crate::matrix::{Matrix, NO_COLOUR, Role};

/// Tables of this many bytes are always acceptable…
const SMALL_TABLES: usize = 32 << 20;
/// …and so are tables of this many bytes for each entry of the matrix.
const BYTES_PER_ENTRY: usize = 64;

/// Trying an option costs a pass over a set, however little is left after it. The options of one
/// item may cost this many words together, or a million of them would take quadratic time.
const WIDEST_BRANCHING: usize = 1 << 24;

/// Why the tuned engine declines a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Misfit {
    /// A bound that matters does not fit in a byte.
    LargeBound,
    /// The tables would be out of proportion to the matrix.
    TooSparse,
    /// An item has too many options to try each on sets so long.
    TooWide,
}

/// The measurements of a matrix that the tuned engine accepts.
pub(crate) struct Size {
    holders: Vec<usize>,
}

impl Size {
    pub fn of(matrix: &Matrix) -> Result<Self, Misfit> {
        let mut holders = vec![0; matrix.item_count()];
        matrix
            .entries()
            .iter()
            .for_each(|entry| holders[entry.item as usize] += 1);
        let words = matrix.option_count().div_ceil(WORD);
        let (mut items, mut depth) = (0, 0usize);
        for (role, &holders) in matrix.roles().iter().zip(&holders) {
            if let Role::Primary { low, high } = *role {
                room_of(low, high, holders).ok_or(Misfit::LargeBound)?;
                if holders.saturating_mul(words) > WIDEST_BRANCHING {
                    return Err(Misfit::TooWide);
                }
                (items, depth) = (items + 1, depth.saturating_add(high as usize));
            }
        }
        let coloured = matrix
            .entries()
            .iter()
            .filter(|entry| entry.colour != NO_COLOUR);
        let colours = coloured.collect::<hashbrown::HashSet<_>>().len();

        let set = words * size_of::<u64>();
        let columns = (matrix.item_count() + colours).saturating_mul(set);
        let nodes = depth
            .min(matrix.option_count())
            .saturating_mul(2 * (set + items));
        let allowed = SMALL_TABLES.max(matrix.entries().len().saturating_mul(BYTES_PER_ENTRY));
        if columns.saturating_add(nodes) > allowed {
            return Err(Misfit::TooSparse);
        }
        Ok(Self { holders })
    }

    /// How many options hold each item.
    pub(super) fn holders(&self) -> &[usize] {
        &self.holders
    }
}
