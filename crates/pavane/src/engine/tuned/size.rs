//! Whether a matrix suits the tuned engine. Its tables grow with options × items, so a matrix that
//! is both huge and sparse is better left to dancing links, which stays linear.

use super::bits::WORD;
use super::layout::room_of;
use crate::matrix::{Matrix, NO_COLOUR, Role};

/// Tables of this many bytes are acceptable where there is the memory…
const SMALL_TABLES: usize = 32 << 20;
/// …and so are tables of this many bytes for each entry of the matrix.
const BYTES_PER_ENTRY: usize = 64;
/// No more than this, so that the bits of the tables can be numbered where `usize` has 32 bits.
const LARGEST_TABLES: usize = usize::MAX / 16;

/// Trying an option costs a pass over a set, however little is left after it. The options of one
/// item may cost this many words together, or a million of them would take quadratic time.
const WIDEST_BRANCHING: usize = 1 << 24;

/// The measurements of a matrix that the tuned engine accepts.
pub(crate) struct Size {
    holders: Vec<usize>,
}

impl Size {
    /// The error says why the engine declines. Its tables may take about `memory` bytes.
    pub fn of(matrix: &Matrix, memory: usize) -> Result<Self, &'static str> {
        let holders = Vec::from_iter(matrix.sizes().into_iter().map(|size| size as usize));
        let words = matrix.option_count().div_ceil(WORD);
        let (mut items, mut depth) = (0, 0usize);
        for (role, &holders) in matrix.roles().iter().zip(&holders) {
            if let Role::Primary { low, high } = *role {
                room_of(low, high, holders)
                    .ok_or("a bound is too large for the tuned engine's byte counters")?;
                if holders.saturating_mul(words) > WIDEST_BRANCHING {
                    return Err("an item has too many options to copy a bitset for each");
                }
                (items, depth) = (items + 1, depth.saturating_add(high as usize));
            }
        }
        let coloured = matrix
            .entries()
            .iter()
            .filter(|entry| entry.colour() != NO_COLOUR);
        let colours = coloured.collect::<hashbrown::HashSet<_>>().len();

        let set = words * size_of::<u64>();
        let columns = (matrix.item_count() + colours).saturating_mul(set);
        let nodes = depth
            .min(matrix.option_count())
            .saturating_mul(2 * (set + items));
        let allowed = matrix.entries().len().saturating_mul(BYTES_PER_ENTRY);
        let allowed = allowed.clamp(SMALL_TABLES.min(memory), LARGEST_TABLES);
        if columns.saturating_add(nodes) > allowed {
            return Err("the problem is so large and sparse that bitsets would be mostly empty");
        }
        Ok(Self { holders })
    }

    /// How many options hold each item.
    pub(super) fn holders(&self) -> &[usize] {
        &self.holders
    }
}
