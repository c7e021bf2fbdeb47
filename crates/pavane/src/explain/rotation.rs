//! Model rotation (Marques-Silva and Lynce). Options that satisfy all items but one show that this
//! item is essential to the conflict. Adding or removing one option often moves the fault to
//! another item, which is then essential too, with no search. A long chain falls in one pass.

use super::case::Case;
use crate::matrix::{Entry, Matrix, Role};
use crate::run::{Meter, OutOfTicks};

/// Marks essential items, by their original numbers. The `chosen` options obey the decisions of the
/// case, and satisfy all of its items but one.
pub(super) fn rotate(
    case: &Case,
    chosen: Vec<bool>,
    essential: &mut [bool],
    meter: &mut Meter,
) -> Result<(), OutOfTicks> {
    let holders = case.matrix.holders();
    let decided = case.mask(&[&case.forced[..], &case.forbidden].concat());
    let mut attempt = Attempt::new(&case.matrix, &chosen);
    let mut mark_if_new = |item: &u32| {
        let original = case.items[*item as usize];
        !std::mem::replace(&mut essential[original as usize], true)
    };

    // Each step has the holders of the faulty item that are still to try, and the flip that led to
    // it.
    let first = attempt.only_fault().filter(&mut mark_if_new);
    let mut path = Vec::from_iter(first.map(|item| (holders.get(item).iter(), None)));
    while let Some((untried, came_by)) = path.last_mut() {
        let Some(&option) = untried.find(|&&option| !decided[option as usize]) else {
            if let Some(option) = *came_by {
                attempt.flip(option);
            }
            path.pop();
            continue;
        };
        meter.spend(20 * case.matrix.option(option).len())?;
        attempt.flip(option);
        match attempt.only_fault().filter(&mut mark_if_new) {
            Some(item) => path.push((holders.get(item).iter(), Some(option))),
            None => attempt.flip(option),
        }
    }
    Ok(())
}

/// The uses of an item. Colours all agree just when their variance is 0.
#[derive(Clone, Copy, Default)]
struct Uses {
    count: i128,
    colours: i128,
    squares: i128,
}

impl Uses {
    fn satisfy(self, role: Role) -> bool {
        let (low, high) = role.range();
        let one_colour = self.colours > 0 && self.count * self.squares == self.colours.pow(2);
        (low.into()..=high.into()).contains(&self.count) || one_colour
    }
}

/// A set of options, and the items that it leaves unsatisfied.
struct Attempt<'a> {
    matrix: &'a Matrix,
    chosen: Vec<bool>,
    uses: Vec<Uses>,
    /// How many faults there are, and the exclusive or of their items.
    faults: usize,
    faulty: u32,
}

impl<'a> Attempt<'a> {
    fn new(matrix: &'a Matrix, chosen: &[bool]) -> Self {
        let items = 0..matrix.item_count() as u32;
        let needy = items.filter(|&item| matrix.role(item).bounds().0 > 0);
        let mut attempt = Self {
            matrix,
            chosen: vec![false; chosen.len()],
            uses: vec![Uses::default(); matrix.item_count()],
            faults: needy.clone().count(),
            faulty: needy.fold(0, |all, item| all ^ item),
        };
        for option in (0..chosen.len() as u32).filter(|&option| chosen[option as usize]) {
            attempt.flip(option);
        }
        attempt
    }

    fn flip(&mut self, option: u32) {
        self.chosen[option as usize] ^= true;
        let sign = if self.chosen[option as usize] { 1 } else { -1 };
        for &Entry { item, tag } in self.matrix.option(option) {
            let colour = tag.colour();
            let (uses, role) = (&mut self.uses[item as usize], self.matrix.role(item));
            let before = uses.satisfy(role);
            uses.count += sign * i128::from(tag.weight());
            uses.colours += sign * i128::from(colour);
            uses.squares += sign * i128::from(colour).pow(2);
            if before != uses.satisfy(role) {
                self.faults = self.faults + 2 * usize::from(before) - 1;
                self.faulty ^= item;
            }
        }
    }

    fn only_fault(&self) -> Option<u32> {
        (self.faults == 1).then_some(self.faulty)
    }
}
