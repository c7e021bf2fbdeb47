//! A solution printed by name has no numbers in it, so its options are found by their text.

use std::collections::HashMap;

use pavane::Problem;

use super::claims::Claim;
use crate::output::{Renderer, Style};

/// Finds options by their text, and gathers them into a claim.
pub struct Spellings<'a> {
    problem: &'a Problem,
    /// For each text, the options that it spells.
    options: HashMap<String, Vec<usize>>,
    /// By the first of some equal options, how many of them the claim has taken.
    taken: HashMap<usize, usize>,
    claim: Option<Claim>,
}

impl<'a> Spellings<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            options: HashMap::new(),
            taken: HashMap::new(),
            claim: None,
        }
    }

    pub fn add(&mut self, line: &str) -> Result<(), String> {
        if self.options.is_empty() {
            self.learn();
        }
        if line.starts_with('|') {
            let cost = line
                .strip_prefix("| total cost ")
                .and_then(|cost| cost.parse().ok());
            self.claim.get_or_insert_default().cost = cost;
            return Ok(());
        }
        let equals = self
            .options
            .get(&any_order(line))
            .ok_or_else(|| format!("no option is `{line}`"))?;
        // Equal options are distinct, so each mention takes the next.
        let taken = self.taken.entry(equals[0]).or_default();
        self.claim
            .get_or_insert_default()
            .options
            .push(equals[*taken % equals.len()]);
        *taken += 1;
        Ok(())
    }

    pub fn take(&mut self) -> Option<Claim> {
        self.taken.clear();
        self.claim.take()
    }

    fn learn(&mut self) {
        let mut renderer = Renderer::new(self.problem, Style::Names);
        for option in self.problem.options() {
            let printed = any_order(&String::from_utf8_lossy(renderer.spelling(option.index())));
            let bare = Some(any_order(&option.to_string())).filter(|bare| *bare != printed);
            for text in bare.into_iter().chain([printed]) {
                self.options.entry(text).or_default().push(option.index());
            }
        }
    }
}

fn any_order(line: &str) -> String {
    let mut words: Vec<_> = line.split_whitespace().collect();
    words.sort_unstable();
    words.join(" ")
}
