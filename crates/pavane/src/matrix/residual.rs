//! What is left of a matrix once some options are taken and others forbidden. Forced options,
//! threads, checkpoints and parts all come down to this, so engines know nothing of them.

use super::{Component, Entry, Matrix, NO_COLOUR, Role, components};

/// A smaller matrix whose solutions, each with `taken` added, are those of the original that obey
/// some decisions.
///
/// Every option in it has a primary item and can be chosen alone. Every item either has an option
/// or needs one, and no upper bound is above both the lower one and the number of options.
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
    /// How many more options can hold it without a colour.
    room: u32,
    /// The colour that it was given.
    colour: u32,
}

impl Usage {
    fn admits(self, entry: Entry) -> bool {
        self.room > 0 || (self.colour != NO_COLOUR && self.colour == entry.colour)
    }
}

impl Residual {
    /// `None` if the decisions contradict each other. Repeated decisions count once.
    pub fn new(matrix: &Matrix, taken: &[u32], forbidden: &[u32]) -> Option<Self> {
        let unused = |role: &Role| Usage {
            room: role.bounds().1,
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
                    room: usage.room.saturating_sub(1),
                    colour: entry.colour,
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
        let mut sizes = vec![0u32; original.item_count()];
        for &option in &options {
            open_entries(option).for_each(|entry| sizes[entry.item as usize] += 1);
        }

        let (mut matrix, mut items) = (Matrix::default(), Vec::new());
        let mut renumbered = Vec::with_capacity(original.item_count());
        for (item, &role) in original.roles().iter().enumerate() {
            renumbered.push(items.len() as u32);
            let (low, high) = role.bounds();
            let room = usage[item].room;
            let low = low.saturating_sub(high - room);
            if sizes[item] > 0 || low > 0 {
                let high = room.min(sizes[item]).max(low);
                matrix.push_item(if role.is_primary() {
                    Role::Primary { low, high }
                } else {
                    role
                });
                items.push(item as u32);
            }
        }
        for &option in &options {
            let renumber = |entry: &Entry| Entry {
                item: renumbered[entry.item as usize],
                ..*entry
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
