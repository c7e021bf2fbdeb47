//! A solution printed by name has no numbers in it, so its options are found by their text.

use std::collections::{BTreeSet, HashMap};

use pavane::format::{printable, to_text};
use pavane::{OptionRef, Problem};

use super::claims::Claim;
use crate::output::{Renderer, Style};

/// The options that one text spells.
#[derive(Default)]
struct Namesakes {
    options: Vec<usize>,
    /// One of them that has other entries than the first, as names with spaces allow.
    unlike: Option<usize>,
}

impl Namesakes {
    fn add<'a>(&mut self, option: OptionRef<'a>, problem: &'a Problem) {
        let entries = |option: OptionRef<'a>| -> BTreeSet<_> {
            let entries = option.entries();
            entries
                .map(|(item, colour)| (item.index(), colour))
                .collect()
        };
        let first = self
            .options
            .first()
            .and_then(|&first| problem.option(first));
        if first.is_some_and(|first| entries(first) != entries(option)) {
            self.unlike.get_or_insert(option.index());
        }
        self.options.push(option.index());
    }
}

/// Finds options by their text, and gathers them into a claim.
pub struct Spellings<'a> {
    problem: &'a Problem,
    index: Option<Index>,
    /// By the first of some equal options, how many of them the claim has taken.
    taken: HashMap<usize, usize>,
    claim: Option<Claim>,
}

impl<'a> Spellings<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            index: None,
            taken: HashMap::new(),
            claim: None,
        }
    }

    /// Whether a line is the items of some option.
    pub fn spells_an_option(&mut self, line: &str) -> bool {
        let problem = self.problem;
        line.split_whitespace()
            .all(|word| problem.item_named(word).is_some())
            && self
                .index
                .get_or_insert_with(|| Index::new(problem))
                .find(line)
                .is_some()
    }

    pub fn add(&mut self, line: &str) -> Result<(), String> {
        let index = self.index.get_or_insert_with(|| Index::new(self.problem));
        let Some(Namesakes { options, unlike }) = index.find(line) else {
            return self.add_remark(line);
        };
        if let Some(other) = unlike {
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
        let remark = (line.strip_prefix('|')).ok_or_else(|| format!("no option is `{line}`"))?;
        match remark.split_whitespace().collect::<Vec<_>>()[..] {
            ["the", "empty", "solution"] => _ = self.claim.get_or_insert_default(),
            ["total", "cost", ref rest @ ..] => {
                let amount = rest.join(" ");
                let cost = (amount.parse())
                    .map_err(|_| format!("the cost `{amount}` is not a whole number"))?;
                if self
                    .claim
                    .get_or_insert_default()
                    .cost
                    .replace(cost)
                    .is_some()
                {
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
    printed: HashMap<String, Namesakes>,
    /// By its words in any order, with or without the label and the cost.
    typed: HashMap<String, Namesakes>,
}

impl Index {
    fn new(problem: &Problem) -> Self {
        let (mut index, mut renderer) = (Self::default(), Renderer::new(problem, Style::Names));
        let mut shortened = Vec::new();
        for option in problem.options() {
            let line = to_text(renderer.spelling(option.index()));
            let (whole, bare) = (any_order(&line), any_order(&printable(&option.to_string())));
            if bare != whole {
                shortened.push((bare, option));
            }
            index.typed.entry(whole).or_default().add(option, problem);
            index
                .printed
                .entry(line.trim().into())
                .or_default()
                .add(option, problem);
        }
        // These come last, so that a line is first of all the option that it spells in full.
        for (bare, option) in shortened {
            index.typed.entry(bare).or_default().add(option, problem);
        }
        index
    }

    fn find(&self, line: &str) -> Option<&Namesakes> {
        let typed = self.typed.get(&any_order(line));
        // The order of the words matters only where it tells two options apart.
        typed
            .filter(|found| found.unlike.is_none())
            .or_else(|| self.printed.get(line))
            .or(typed)
    }
}

fn any_order(line: &str) -> String {
    let mut words: Vec<_> = line.split_whitespace().collect();
    words.sort_unstable();
    words.join(" ")
}
