//! What is left of a matrix once some options are taken and others forbidden. Forced options,
//! threads, checkpoints and parts all come down to this, so engines know nothing of them.

use super::scale::{Scale, Weights};
use super::{Component, Entry, Matrix, NO_COLOUR, Role, components};

/// A smaller matrix whose solutions, each with `taken` added, are those of the original that obey
/// some decisions.
///
/// Every option in it has a primary item and can be chosen alone. Every item either has an option
/// or needs one, and no upper bound is above both the lower one and the weight of its options.
/// Weights and their bounds are as small as [`Weights::scale`] makes them.
#[derive(Clone, Debug)]
pub(crate) struct Residual {
    pub matrix: Matrix,
    /// The original number of each option, ascending.
    pub options: Vec<u32>,
    /// The original number of each item, ascending.
    pub items: Vec<u32>,
    /// The options already chosen, by their original numbers.
    pub taken: Vec<u32>,
}

/// How the taken options have used an item.
#[derive(Clone, Copy)]
struct Usage {
    /// How much more weight it can take from options without a colour.
    room: i64,
    /// The colour that it was given.
    colour: u32,
}

impl Usage {
    fn admits(self, entry: Entry) -> bool {
        self.room >= i64::from(entry.weight())
            || (self.colour != NO_COLOUR && self.colour == entry.colour())
    }
}

impl Residual {
    /// `None` if the decisions contradict each other. Repeated decisions count once.
    pub fn new(matrix: &Matrix, taken: &[u32], forbidden: &[u32]) -> Option<Self> {
        let unused = |role: &Role| Usage {
            room: role.range().1,
            colour: NO_COLOUR,
        };
        let mut usage: Vec<Usage> = matrix.roles().iter().map(unused).collect();
        let mut decided = vec![false; matrix.option_count()];
        let fits = |option: u32, usage: &[Usage]| {
            let admitted = |&entry: &Entry| usage[entry.item as usize].admits(entry);
            matrix.option(option).iter().all(admitted) && matrix.has_primary(option)
        };

        let mut taken = taken.to_vec();
        taken.retain(|&option| !std::mem::replace(&mut decided[option as usize], true));
        if forbidden.iter().any(|&option| decided[option as usize]) {
            return None;
        }
        for &option in &taken {
            if !fits(option, &usage) {
                return None;
            }
            for entry in matrix.option(option) {
                let usage = &mut usage[entry.item as usize];
                *usage = Usage {
                    room: (usage.room - i64::from(entry.weight())).max(0),
                    colour: entry.colour(),
                };
            }
        }
        for &option in forbidden {
            decided[option as usize] = true;
        }
        let options = (0..matrix.option_count() as u32)
            .filter(|&option| !decided[option as usize] && fits(option, &usage))
            .collect();
        Some(Self::assemble(matrix, &usage, options, taken))
    }

    /// A matrix that has the form of a residual's, as a residual of itself.
    pub fn whole(matrix: Matrix) -> Self {
        Self {
            options: (0..matrix.option_count() as u32).collect(),
            items: (0..matrix.item_count() as u32).collect(),
            taken: Vec::new(),
            matrix,
        }
    }

    /// The original solution that these of its options complete.
    pub fn complete(&self, options: &[u32]) -> Vec<u32> {
        let original = options.iter().map(|&option| self.options[option as usize]);
        self.taken.iter().copied().chain(original).collect()
    }

    /// The components of its matrix, with their options by original numbers.
    pub fn components(&self) -> Vec<Component> {
        let mut components = components(&self.matrix);
        for option in components.iter_mut().flat_map(|own| &mut own.options) {
            *option = self.options[*option as usize];
        }
        components
    }

    /// Makes further decisions, given in this residual's own numbering. The result still maps
    /// back to the original.
    pub fn narrow(&self, taken: &[u32], forbidden: &[u32]) -> Option<Self> {
        let mut inner = Self::new(&self.matrix, taken, forbidden)?;
        for option in inner.options.iter_mut().chain(&mut inner.taken) {
            *option = self.options[*option as usize];
        }
        for item in &mut inner.items {
            *item = self.items[*item as usize];
        }
        inner.taken.splice(..0, self.taken.iter().copied());
        Some(inner)
    }

    fn assemble(original: &Matrix, usage: &[Usage], options: Vec<u32>, taken: Vec<u32>) -> Self {
        let open_entries = |option: u32| {
            original
                .option(option)
                .iter()
                .filter(|entry| usage[entry.item as usize].room > 0)
        };
        let (mut sizes, mut has_weights) = (vec![0u32; original.item_count()], false);
        for &option in &options {
            for entry in open_entries(option) {
                sizes[entry.item as usize] += 1;
                has_weights |= entry.weight() > 1;
            }
        }
        let range_left = |item: usize| {
            let ((low, high), room) = (original.roles()[item].range(), usage[item].room);
            ((low - (high - room)).max(0), room)
        };
        let mut scales: Vec<Scale> = Vec::new();
        if has_weights {
            let mut weights = vec![Weights::default(); original.item_count()];
            for entry in options.iter().flat_map(|&option| open_entries(option)) {
                let item = entry.item as usize;
                weights[item].add(entry.weight(), range_left(item).0);
            }
            let scale = |(item, weights): (usize, Weights)| {
                let (low, high) = range_left(item);
                weights.scale(low, high)
            };
            scales.extend(weights.into_iter().enumerate().map(scale));
        }

        let (mut matrix, mut items) = (Matrix::default(), Vec::new());
        let mut renumbered = Vec::with_capacity(original.item_count());
        for (item, &role) in original.roles().iter().enumerate() {
            renumbered.push(items.len() as u32);
            let (low, room) = range_left(item);
            if sizes[item] > 0 || low > 0 {
                let high = room.min(sizes[item].into()).max(low);
                matrix.push_item(match role {
                    Role::Secondary => role,
                    _ if has_weights => scales[item].role,
                    _ => Role::Primary {
                        low: low as u32,
                        high: high as u32,
                    },
                });
                items.push(item as u32);
            }
        }
        for &option in &options {
            let renumber = |entry: &Entry| {
                let item = renumbered[entry.item as usize];
                match entry.weight() {
                    1 => Entry { item, ..*entry },
                    weight => Entry::weighted(item, scales[entry.item as usize].apply(weight)),
                }
            };
            matrix.push_option(open_entries(option).map(renumber));
        }
        Self {
            matrix,
            options,
            items,
            taken,
        }
    }
}
