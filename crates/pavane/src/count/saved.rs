//! The forms in which numbers and matrices go into a checkpoint.
//!
//! Subproblems are saved as whole matrices rather than as the decisions that led to them, so a
//! checkpoint does not depend on how some version simplifies, orders or branches.

use num_bigint::BigUint;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::matrix::{Entry, HEAVIEST, Matrix, Residual, Role};

/// Written in hexadecimal, which takes linear time at any length.
#[derive(Clone)]
pub(crate) struct Number(pub BigUint);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.to_str_radix(16))
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = BigUint::parse_bytes(String::deserialize(deserializer)?.as_bytes(), 16);
        number
            .map(Self)
            .ok_or_else(|| de::Error::custom("not a hexadecimal number"))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedMatrix {
    /// The bounds of each primary item, and `None` for a secondary one.
    items: Vec<Option<(u32, u32)>>,
    /// Each entry is an item, and then the colour of a secondary one or the weight, less 1, of a
    /// primary one.
    options: Vec<Vec<(u32, u32)>>,
}

impl SavedMatrix {
    pub fn new(matrix: &Matrix) -> Self {
        let bounds = |role: &Role| role.is_primary().then(|| role.bounds());
        let pair = |entry: &Entry| (entry.item, entry.colour() + entry.weight() - 1);
        let pairs = |entries: &[Entry]| entries.iter().map(pair).collect();
        Self {
            items: matrix.roles().iter().map(bounds).collect(),
            options: matrix.options().map(pairs).collect(),
        }
    }

    /// `None` unless it has the form of a residual's matrix.
    pub fn restore(self) -> Option<Matrix> {
        let role = |bounds: Option<(u32, u32)>| match bounds {
            Some((low, high)) => (low <= high).then_some(Role::Primary { low, high }),
            None => Some(Role::Secondary),
        };
        let mut matrix = Matrix::new(self.items.into_iter().map(role).collect::<Option<_>>()?);
        let mut last_holder = vec![usize::MAX; matrix.item_count()];
        for (option, pairs) in self.options.into_iter().enumerate() {
            for &(item, number) in &pairs {
                let repeated =
                    std::mem::replace(last_holder.get_mut(item as usize)?, option) == option;
                if repeated || number >= HEAVIEST {
                    return None;
                }
            }
            let entry = |(item, number)| match matrix.role(item) {
                Role::Primary { .. } => Entry::weighted(item, number + 1),
                Role::Secondary => Entry::coloured(item, number),
            };
            let entries = Vec::from_iter(pairs.into_iter().map(entry));
            matrix.push_option(entries);
        }
        Residual::new(&matrix, &[], &[])
            .map(|residual| residual.matrix)
            .filter(|same| *same == matrix)
    }
}
