//! Decisions that contradict each other outright.

use super::{Explanation, Question, Reason};
use crate::matrix::Entry;
use crate::problem::Violation;

/// A minimal conflict among the decisions of a question that has no root.
pub(super) fn explain(question: &Question) -> Explanation {
    let (matrix, forced) = (question.problem.matrix(), &question.forced);
    let conflict = |items: &[u32], forced: &[u32], forbidden: &[u32]| {
        Explanation::new(Reason::MINIMAL_CONFLICT, items, forced, forbidden)
    };
    let chosen: Vec<usize> = forced.iter().map(|&option| option as usize).collect();
    match question.problem.verify(&chosen) {
        Err(Violation::NoPrimaryItem { option }) => return conflict(&[], &[option as u32], &[]),
        Err(Violation::Clash { item, holders, .. }) => {
            return conflict(&[item as u32], &holders.map(|option| option as u32), &[]);
        }
        _ => {}
    }
    let is_forbidden = |option: &&u32| question.forbidden.binary_search(option).is_ok();
    if let Some(&option) = forced.iter().find(is_forbidden) {
        return conflict(&[], &[option], &[option]);
    }

    let mut holders = vec![Vec::new(); matrix.item_count()];
    let mut rooms = Vec::from_iter(matrix.roles().iter().map(|role| role.range().1));
    for &option in forced {
        for &Entry { item, tag } in matrix.option(option) {
            let (holders, room) = (&mut holders[item as usize], &mut rooms[item as usize]);
            holders.push((option, i64::from(tag.weight())));
            *room -= i64::from(tag.weight());
            if matrix.role(item).is_primary() && *room < 0 {
                // The item may be overfull without some of the lighter ones.
                let is_needed = |&&(_, weight): &&(u32, i64)| {
                    let is_spare = *room + weight < 0;
                    *room += if is_spare { weight } else { 0 };
                    !is_spare
                };
                let needed = holders.iter().filter(is_needed).map(|holder| holder.0);
                return conflict(&[item], &Vec::from_iter(needed), &[]);
            }
        }
    }
    unreachable!("decisions that leave no root contradict each other in one of these ways")
}
