//! A solution printed by name has no numbers in it, so its options are found by their text.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use pavane::format::{printable, to_text};
use pavane::{OptionRef, Problem};

use crate::output::{Renderer, Style};

/// A claimed solution, with its options numbered from 0.
#[derive(Default)]
pub struct Claim {
    pub options: Vec<usize>,
    pub cost: Option<i128>,
}

/// The options that one text spells.
#[derive(Default)]
struct Matches {
    options: Vec<usize>,
    /// One of them that has other entries than the first, as names with spaces allow.
    different: Option<usize>,
}

impl Matches {
    fn add<'a>(&mut self, option: OptionRef<'a>, problem: &'a Problem) {
        let entries = |option: OptionRef<'a>| {
            let uses = option
                .entries()
                .map(|(item, colour)| (item.index(), colour));
            BTreeSet::from_iter(uses.zip(option.weights()))
        };
        let first = self.options.first().and_then(|&own| problem.option(own));
        if first.is_some_and(|first| entries(first) != entries(option)) {
            self.different.get_or_insert(option.index());
        }
        self.options.push(option.index());
    }
}

/// Finds options by their text, and gathers them into a claim.
pub struct Spellings<'a> {
    problem: &'a Problem,
    index: OnceCell<Index>,
    /// By the first of some equal options, how many of them the claim has taken.
    taken: HashMap<usize, usize>,
    claim: Option<Claim>,
    takes_any_cost: bool,
}

impl<'a> Spellings<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            index: OnceCell::new(),
            taken: HashMap::new(),
            claim: None,
            takes_any_cost: false,
        }
    }

    /// Also finds an option whose line gives it another cost than it has.
    pub fn at_any_cost(mut self) -> Self {
        self.takes_any_cost = true;
        self
    }

    /// Whether a line is the items of some option.
    pub fn spells_an_option(&self, line: &str) -> bool {
        let is_item = |word| self.problem.item_named(word).is_some();
        let index = || self.index.get_or_init(|| Index::new(self.problem));
        line.split_whitespace().all(is_item) && index().find(line).is_some()
    }

    pub fn add(&mut self, line: &str) -> Result<(), String> {
        let index = self.index.get_or_init(|| Index::new(self.problem));
        let repriced = || index.find(without_cost(line).filter(|_| self.takes_any_cost)?);
        let Some(Matches { options, different }) = index.find(line).or_else(repriced) else {
            return self.add_remark(line);
        };
        if let Some(other) = different {
            return Err(format!(
                "options {} and {} differ, but both are spelled so; give option numbers, as \
                 `--output rows` prints them",
                options[0] + 1,
                other + 1
            ));
        }
        // Equal options are distinct, so each mention takes the next.
        let taken = self.taken.entry(options[0]).or_default();
        let claim = self.claim.get_or_insert_default();
        claim.options.push(options[*taken % options.len()]);
        *taken += 1;
        Ok(())
    }

    /// Reads a line that is no option. After a bar, it is about the whole solution or a comment.
    fn add_remark(&mut self, line: &str) -> Result<(), String> {
        let unknown = || format!("no option is `{line}`");
        let remark = line.strip_prefix('|').ok_or_else(unknown)?;
        match remark.split_whitespace().collect::<Vec<_>>()[..] {
            ["the", "empty", "solution"] => _ = self.claim.get_or_insert_default(),
            ["total", "cost", ref rest @ ..] => {
                let amount = rest.join(" ");
                let fault = |_| format!("the cost `{amount}` is not a whole number");
                let claim = self.claim.get_or_insert_default();
                if claim.cost.replace(amount.parse().map_err(fault)?).is_some() {
                    return Err("a second total cost; a blank line parts two solutions".into());
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn take(&mut self) -> Option<Claim> {
        self.taken.clear();
        self.claim.take()
    }
}

#[derive(Default)]
struct Index {
    /// By the line that `solve` prints.
    printed: HashMap<String, Matches>,
    /// By its words in any order, with or without the label and the cost.
    typed: HashMap<String, Matches>,
}

impl Index {
    fn new(problem: &Problem) -> Self {
        let (mut index, mut renderer) = (Self::default(), Renderer::new(problem, Style::Names));
        let mut shortened = Vec::new();
        for option in problem.options() {
            let line = to_text(renderer.spelling(option.index()));
            let (whole, bare) = (any_order(&line), any_order(&printable(&option.to_string())));
            let labelled = option.label().and(without_cost(&line)).map(any_order);
            let others = [Some(bare), labelled].into_iter().flatten();
            shortened.extend(others.filter(|own| *own != whole).map(|own| (own, option)));
            index.typed.entry(whole).or_default().add(option, problem);
            let printed = index.printed.entry(line.trim().into()).or_default();
            printed.add(option, problem);
        }
        // These come last, so that a line is first of all the option that it spells in full.
        for (bare, option) in shortened {
            index.typed.entry(bare).or_default().add(option, problem);
        }
        index
    }

    fn find(&self, line: &str) -> Option<&Matches> {
        let typed = self.typed.get(&any_order(line));
        // The order of the words matters only where it tells two options apart.
        typed
            .filter(|found| found.different.is_none())
            .or_else(|| self.printed.get(line))
            .or(typed)
    }
}

/// A line that ends in a cost, up to there.
fn without_cost(line: &str) -> Option<&str> {
    let (rest, cost) = line.trim_end().rsplit_once(" |")?;
    cost.parse::<i64>().is_ok().then_some(rest)
}

fn any_order(line: &str) -> String {
    line.split_whitespace().sorted_unstable().join(" ")
}
