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
    for &option in forced {
        for &Entry { item, .. } in matrix.option(option) {
            let (role, holders) = (matrix.role(item), &mut holders[item as usize]);
            holders.push(option);
            if role.is_primary() && holders.len() > role.bounds().1 as usize {
                return conflict(&[item], holders, &[]);
            }
        }
    }
    unreachable!("decisions that leave no root contradict each other in one of these ways")
}
