//! Rule files: puzzles with regions, cages and other extra rules. `docs/variants.md` has the format.

use std::sync::Arc;

use crate::InputError;
use crate::input::{self, check_version, quoted, refuse};
use crate::sudoku::read::entry::Found;
use crate::sudoku::read::layout::Layout;
use crate::sudoku::read::line::{Kind, Line};
use crate::sudoku::read::scanner::{Attempt, Claim, Form, Hints, Scanner};
use crate::sudoku::read::vocabulary::{is_label, names};
use crate::sudoku::read::words::excerpt;
use crate::sudoku::rules::Rule;
use crate::sudoku::{Puzzle, Rules, Shape};

const HEADINGS: [&str; 8] = [
    "version", "rules", "givens", "regions", "region", "cages", "cage", "sums",
];

/// The heading that a line starts with, and the rest of the line. Prose that happens to start
/// with such a word is none.
fn heading(line: &Line) -> Option<(&'static str, &str)> {
    let text = line.text.split("//").next()?.split(" # ").next()?.trim();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let word = &text[..text.len() - rest.len()];
    let heading = HEADINGS
        .into_iter()
        .find(|own| own.eq_ignore_ascii_case(word))?;
    let rest = rest.trim_start_matches([':', ' ', '\t']);
    let has_digit = rest.contains(|c: char| c.is_ascii_digit());
    let words = Vec::from_iter(
        rest.split([' ', '\t', ',', '.', '+'])
            .filter(|word| !word.is_empty()),
    );
    let fits = match heading {
        "version" => word == heading && rest.parse::<u64>().is_ok(),
        "rules" => words.len() <= 2 || words.iter().any(|word| Rule::named(word).is_some()),
        "region" | "cage" => has_digit,
        "sums" => has_digit || rest.is_empty(),
        _ => rest.is_empty(),
    };
    fits.then_some((heading, rest))
}

/// The lines up to where other rules begin. The givens among them may be in any of `forms`.
pub fn puzzles(scanner: &mut Scanner, first: &Arc<Line>, forms: &[Form]) -> Attempt {
    let Some((opening, _)) = heading(first) else {
        return Ok(None);
    };
    let mut has_begun = false;
    let count = scanner.count_while(|_, line| match heading(line) {
        Some(("version", _)) => !has_begun,
        Some((heading, _)) => !std::mem::replace(&mut has_begun, true) || heading != "rules",
        None => true,
    })?;
    let mut file = RuleFile {
        hints: scanner.hints.clone(),
        ..RuleFile::default()
    };
    let lines = (0..count).filter_map(|index| scanner.peek(index).ok()?);
    let fault = file.sort(Vec::from_iter(lines)).err();
    let mut givens = Scanner::read(std::mem::take(&mut file.givens), file.hints.clone(), forms)?;
    let context = &mut scanner.context;
    let may_be_late = context.puzzles > 0 && !["version", "rules"].contains(&opening);
    let fault = fault.or_else(|| file.complete(&mut givens, first.number, may_be_late).err());
    if let Some(fault) = fault {
        // Each puzzle keeps its place among the answers.
        let refusal = |_| Found::of(Err(fault.clone()), first.number);
        givens.found = (0..givens.puzzles().max(1)).map(refusal).collect();
    }
    if let Some(Found::Entry(entry)) = givens.found.iter_mut().find(|found| found.is_puzzle()) {
        entry
            .template
            .iter_mut()
            .for_each(|own| own.follows_gap = context.puzzles > 0);
    }
    context.in_list = false;
    Ok(Some(Claim {
        lines: count,
        ..givens
    }))
}

#[derive(Default)]
struct RuleFile {
    rules: Rules,
    layout: Layout,
    givens: Vec<Arc<Line>>,
    hints: Hints,
}

impl RuleFile {
    /// Puts each line under its heading, and works out the size of the grid.
    fn sort(&mut self, lines: Vec<Arc<Line>>) -> Result<(), InputError> {
        let (mut section, mut title) = ("givens", None::<Arc<Line>>);
        for line in lines.into_iter().filter(|line| line.kind != Kind::Comment) {
            let number = line.number as usize;
            let text = line.text.split("//").next().unwrap_or_default();
            let (new, text) = heading(&line).map_or((None, text), |(own, rest)| (Some(own), rest));
            if let Some(stray) = title.take_if(|_| new.is_some()) {
                return Err(unknown(&stray));
            }
            section = new.unwrap_or(section);
            let listed = text.trim_start_matches([' ', '\t', '-', '*']);
            let layout = match section {
                "version" if new.is_some() => check_version(&[text]).map(|()| None),
                "rules" if new.is_some() => self.rules.add_named(text).map(|()| None),
                "rules"
                    if line.kind == Kind::Text && Rules::default().add_named(listed).is_ok() =>
                {
                    self.rules.add_named(listed).map(|()| None)
                }
                "version" | "rules" | "givens" => {
                    match line.kind {
                        Kind::Text if likely_word(text).is_some() => return Err(unknown(&line)),
                        // Straight under `rules`, text can only be the title of a grid.
                        Kind::Text if section != "givens" && !is_label(text) => {
                            title = title.or(Some(line.clone()))
                        }
                        Kind::Row | Kind::Record => (section, title) = ("givens", None),
                        _ => {}
                    }
                    self.givens.extend(new.is_none().then_some(line.clone()));
                    Ok(None)
                }
                _ if !text.contains(|c: char| c.is_alphanumeric() || c == '.') => Ok(None),
                "region" | "cage" if new.is_none() => Err(unknown(&line)),
                "regions" => Ok(Some(&mut self.layout.region_map)),
                "region" => Ok(Some(&mut self.layout.regions)),
                "cages" => Ok(Some(&mut self.layout.cage_map)),
                "cage" => Ok(Some(&mut self.layout.cages)),
                _ => Ok(Some(&mut self.layout.sums)),
            };
            if let Some(lines) = layout.map_err(|error| error.at(number))? {
                lines.push(input::Line {
                    number,
                    text: text.into(),
                });
            }
        }
        if self.rules.has(Rule::Samurai) {
            self.hints.size = Some(Shape::SAMURAI);
        } else if self.hints.size.is_none() {
            self.hints.size = self.layout.shape()?;
        }
        Ok(())
    }

    /// Gives each puzzle the rules. With no givens, the grid is empty.
    fn complete(&self, claim: &mut Claim, line: u64, may_be_late: bool) -> Result<(), InputError> {
        let is_code = |found: &Found| matches!(found, Found::Entry(entry) if entry.puzzle.rules().has(Rule::Killer));
        let codes = claim.found.iter().filter(|found| is_code(found)).count() as u64;
        match claim.puzzles() {
            0 if self.layout.is_empty() => refuse!("these rules are followed by no puzzle"),
            0 if may_be_late => {
                refuse!("this layout has no givens; if they are above it, put `rules` before them")
            }
            0 => {
                let puzzle = Puzzle::empty(self.hints.size.unwrap_or(Shape::CLASSIC));
                claim.found.push(Found::of(Ok(puzzle.into()), line));
            }
            count if codes > 0 && codes < count => {
                refuse!("a killer code is a whole puzzle, and cannot share its rules with givens")
            }
            _ => {}
        }
        for found in &mut claim.found {
            if let Found::Entry(entry) = found {
                *entry = self.layout.apply(&self.rules, entry.clone())?;
            }
        }
        Ok(())
    }
}

/// The heading or the rule that the first word of a text is a slip away from.
fn likely_word(text: &str) -> Option<&'static str> {
    let word = names(text.split_whitespace().next()?).concat();
    let distance = |own: &&str| strsim::damerau_levenshtein(&own.replace('-', ""), &word);
    let known = HEADINGS.into_iter().chain(Rule::names());
    let nearest = known.filter(|_| word.len() < 20).min_by_key(distance)?;
    ((1..=1 + nearest.len() / 8).contains(&distance(&nearest)) && !is_label(&word))
        .then_some(nearest)
}

fn unknown(line: &Line) -> InputError {
    let advice = match likely_word(&line.text) {
        Some(word) => format!("did you mean {}?", quoted(word)),
        None => "if it is only a note, put # before it".into(),
    };
    let cause = format!(
        "{} is no heading, rule or grid; {advice}",
        excerpt(&line.text)
    );
    InputError::new(cause).at(line.number as usize)
}
