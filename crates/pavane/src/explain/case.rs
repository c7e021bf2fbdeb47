//! A problem cut down to some of the facts that make it hard.

use super::Question;
use crate::matrix::{Entry, Matrix, OPEN, Residual, Role, kept_items, renumbered, weight_of};

/// Something that a solution must respect, by its original number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    Item(u32),
    Forced(u32),
    Forbidden(u32),
}

pub(super) struct Case {
    /// The items that matter, and the options that are forced or hold a primary one of them. A last
    /// item, which allows anything, gives each forced option a primary item.
    pub matrix: Matrix,
    /// All four are ascending original numbers.
    pub items: Vec<u32>,
    pub options: Vec<u32>,
    pub forced: Vec<u32>,
    pub forbidden: Vec<u32>,
}

impl Case {
    /// The whole of a question, whose decisions do not contradict each other.
    pub fn new(question: &Question) -> Self {
        let matrix = question.problem.matrix();
        let whole = Self {
            matrix: matrix.clone(),
            items: (0..matrix.item_count() as u32).collect(),
            options: (0..matrix.option_count() as u32).collect(),
            forced: question.forced.clone(),
            forbidden: question.forbidden.clone(),
        };
        whole.without(&[])
    }

    pub fn fact_count(&self) -> usize {
        self.forced.len() + self.forbidden.len() + self.items.len()
    }

    /// Decisions first, then items, and last of those the demands.
    pub fn facts(&self) -> Vec<Fact> {
        let forced = self.forced.iter().copied().map(Fact::Forced);
        let forbidden = self.forbidden.iter().copied().map(Fact::Forbidden);
        let limits = self.items_where(|own| self.matrix.role(own).bounds().0 == 0);
        let others = forced.chain(forbidden).chain(limits);
        others.chain(self.demands()).collect()
    }

    /// The items that must be covered.
    pub fn demands(&self) -> Vec<Fact> {
        self.items_where(|own| self.matrix.role(own).bounds().0 > 0)
    }

    /// The items that every set of options satisfies.
    pub fn idle_items(&self) -> Vec<Fact> {
        let holders = self.matrix.tagged_holders();
        self.items_where(|own| {
            let (low, high) = self.matrix.role(own).range();
            low == 0 && weight_of(holders.get(own)) <= high
        })
    }

    fn items_where(&self, test: impl Fn(u32) -> bool) -> Vec<Fact> {
        let passed = (0..).zip(&self.items).filter(|&(own, _)| test(own));
        passed.map(|(_, &item)| Fact::Item(item)).collect()
    }

    /// The case without some facts. A forbidden option goes with its last primary item.
    pub fn without(&self, facts: &[Fact]) -> Self {
        let mut kept = vec![true; self.items.len()];
        let (mut forced, mut forbidden) = (self.mask(&self.forced), self.mask(&self.forbidden));
        for &fact in facts {
            let (flags, numbers, number) = match fact {
                Fact::Item(item) => (&mut kept, &self.items, item),
                Fact::Forced(option) => (&mut forced, &self.options, option),
                Fact::Forbidden(option) => (&mut forbidden, &self.options, option),
            };
            if let Ok(position) = numbers.binary_search(&number) {
                flags[position] = false;
            }
        }
        let items = self.items.iter().zip(&kept).filter(|item| *item.1);
        let items: Vec<u32> = items.map(|item| *item.0).collect();
        kept.resize(self.matrix.item_count(), false);
        let (mut matrix, numbers) = kept_items(&self.matrix, &kept);
        let (low, high, anything) = (0, OPEN, Entry::plain(items.len() as u32));
        matrix.push_item(Role::Primary { low, high });

        let mut case = Self {
            matrix,
            items,
            options: Vec::new(),
            forced: Vec::new(),
            forbidden: Vec::new(),
        };
        let matters = |e: &Entry| kept[e.item as usize] && self.matrix.role(e.item).is_primary();
        for (own, (entries, &option)) in self.matrix.options().zip(&self.options).enumerate() {
            if forced[own] || entries.iter().any(matters) {
                let entries = renumbered(entries, &numbers).chain(forced[own].then_some(anything));
                case.matrix.push_option(entries);
                case.options.push(option);
                case.forced.extend(forced[own].then_some(option));
                case.forbidden.extend(forbidden[own].then_some(option));
            }
        }
        case
    }

    /// What its decisions leave, in its own numbering.
    pub fn root(&self) -> Residual {
        let [forced, forbidden] = [&self.forced, &self.forbidden].map(|list| self.own(list));
        Residual::new(&self.matrix, &forced, &forbidden).expect("fewer facts cannot contradict")
    }

    /// Its own numbers for some of its options.
    pub fn own(&self, options: &[u32]) -> Vec<u32> {
        let own = |option| self.options.binary_search(option).expect("it has them") as u32;
        options.iter().map(own).collect()
    }

    /// For each of its options, whether it is one of these.
    pub fn mask(&self, options: &[u32]) -> Vec<bool> {
        let mut mask = vec![false; self.options.len()];
        for own in self.own(options) {
            mask[own as usize] = true;
        }
        mask
    }
}
