//! Items that rule nothing out, or nothing that another item does not.

use crate::matrix::{Holder, Lists, Matrix, Residual, kept_items, renumbered};
use crate::run::{Meter, OutOfTicks};

/// The same options without the redundant items, as far as the meter's limit allows.
pub(super) fn without_redundant_items(mut residual: Residual, meter: &mut Meter) -> Residual {
    let matrix = &residual.matrix;
    if meter.spend(2 * matrix.entries().len()).is_err() {
        return residual;
    }
    let mut items = Items {
        matrix,
        holders: matrix.tagged_holders(),
        heaviest: matrix.heaviest(),
        kept: vec![true; matrix.item_count()],
        last_holder: vec![u32::MAX; matrix.item_count()],
    };
    // Backwards, so that the first of two equal items stays.
    for item in (0..matrix.item_count() as u32).rev() {
        match items.is_redundant(item, meter) {
            Ok(redundant) => items.kept[item as usize] = !redundant,
            Err(OutOfTicks) => break,
        }
    }
    let kept = items.kept;
    if kept.contains(&false) {
        let (mut smaller, numbers) = kept_items(matrix, &kept);
        for entries in matrix.options() {
            smaller.push_option(renumbered(entries, &numbers));
        }
        residual.matrix = smaller;
        let mut kept = kept.into_iter();
        residual.items.retain(|_| kept.next() == Some(true));
    }
    residual
}

struct Items<'a> {
    matrix: &'a Matrix,
    holders: Lists<Holder>,
    heaviest: Vec<u32>,
    kept: Vec<bool>,
    /// For each item, the last option in which it was seen.
    last_holder: Vec<u32>,
}

impl Items<'_> {
    fn is_redundant(&mut self, item: u32, meter: &mut Meter) -> Result<bool, OutOfTicks> {
        let (matrix, holders) = (self.matrix, self.holders.get(item));
        let (role, Some(first)) = (matrix.role(item), holders.first()) else {
            return Ok(false);
        };
        if self.heaviest[item as usize] > 1 {
            return Ok(false);
        }
        let (low, high) = role.bounds();
        let agrees = |holder: &Holder| holder.tag.agrees_with(first.tag);
        if !role.is_primary() && (holders.len() == 1 || holders.iter().all(agrees)) {
            return Ok(true);
        }

        // A stand-in is primary, so that no option loses its last primary item.
        let stands_in = |&other: &u32| {
            let (other_low, other_high) = matrix.role(other).bounds();
            let size = self.holders.get(other).len();
            (other != item && self.kept[other as usize] && matrix.role(other).is_primary())
                && self.heaviest[other as usize] == 1
                && (other_high <= high || holders.len() <= high as usize)
                && (low == 0 || (size == holders.len() && other_low >= low))
        };
        let entries = matrix.option(first.option);
        meter.spend(4 * entries.len())?;
        let items = entries.iter().map(|entry| entry.item);
        let mut stand_ins: Vec<u32> = items.filter(stands_in).collect();
        for holder in &holders[1..] {
            if stand_ins.is_empty() {
                break;
            }
            let entries = matrix.option(holder.option);
            meter.spend(2 * entries.len())?;
            for entry in entries {
                self.last_holder[entry.item as usize] = holder.option;
            }
            stand_ins.retain(|&other| self.last_holder[other as usize] == holder.option);
        }
        Ok(!stand_ins.is_empty())
    }
}
