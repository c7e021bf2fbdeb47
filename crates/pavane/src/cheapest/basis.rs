//! Where one linear program ended, for the next to start from.

/// A column of a basis, in the model's numbering.
#[derive(Clone, Copy)]
pub(super) enum Column {
    Slack(u32),
    Variable(u32),
}

/// A basis to start from, with steepest-edge weights.
#[derive(Clone, Default)]
pub(super) struct Basis {
    pub columns: Vec<(Column, f32)>,
    /// The other variables of a program that was paused.
    pub core: Vec<u32>,
}

impl Basis {
    /// The constraints whose slack is basic, so that the solution does not depend on them.
    pub fn slacks(&self) -> impl Iterator<Item = u32> {
        self.columns.iter().filter_map(|&(column, _)| match column {
            Column::Slack(constraint) => Some(constraint),
            Column::Variable(_) => None,
        })
    }

    /// The same for a model with only the `kept` constraints, and then some `added` ones.
    pub fn for_constraints(&self, kept: &[bool], added: usize) -> Self {
        let mut count = 0;
        let mut number = |&is_kept: &bool| {
            count += u32::from(is_kept);
            is_kept.then(|| count - 1)
        };
        let numbers: Vec<Option<u32>> = kept.iter().map(&mut number).collect();
        let old = self
            .columns
            .iter()
            .filter_map(|&(column, weight)| match column {
                Column::Slack(at) => Some((Column::Slack(numbers[at as usize]?), weight)),
                Column::Variable(_) => Some((column, weight)),
            });
        let new = (count..).take(added).map(|at| (Column::Slack(at), 1.0));
        Self {
            columns: old.chain(new).collect(),
            core: self.core.clone(),
        }
    }
}
