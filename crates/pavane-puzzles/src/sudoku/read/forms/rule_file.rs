//! Rule files: puzzles with regions, cages and other extra rules. `docs/variants.md` has the format.

use crate::InputError;
use crate::input::{self, check_version, refuse};
use crate::sudoku::read::claim::Claim;
use crate::sudoku::read::entry::Found;
use crate::sudoku::read::layout::Layout;
use crate::sudoku::read::scanner::{Attempt, Form, Hints, Scanner};
use crate::sudoku::read::text::{Kind, Line, words::excerpt};
use crate::sudoku::read::vocabulary::{is_label, names};
use crate::sudoku::rules::Rule;
use crate::sudoku::{Puzzle, Rules, Shape};

const HEADINGS: &str = "version rules givens regions region cages cage sums";

/// The heading that a line starts with, and the rest of the line. Prose that happens to start
/// with such a word is none.
fn heading(line: &Line) -> Option<(&'static str, &str)> {
    let text = line.text.split("//").next()?.split(" # ").next()?.trim();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let word = &text[..text.len() - rest.len()];
    let is_it = |heading: &&str| heading.eq_ignore_ascii_case(word);
    let (heading, rest) = (
        HEADINGS.split(' ').find(is_it)?,
        rest.trim_start_matches([':', ' ', '\t']),
    );
    let has_digit = rest.contains(|c: char| c.is_ascii_digit());
    let words = rest.split([' ', '\t', ',', '.', '+']);
    let mut words = words.filter(|word| !word.is_empty());
    let fits = match heading {
        "version" => word == heading && rest.parse::<u64>().is_ok(),
        "rules" if text.starts_with("rules ") => true,
        "rules" => words.clone().count() <= 2 || words.any(|word| Rule::named(word).is_some()),
        "region" | "cage" => has_digit,
        "sums" => has_digit || rest.is_empty() || rest.contains('='),
        _ => rest.is_empty(),
    };
    fits.then_some((heading, rest))
}

/// The lines up to where other rules begin. The givens among them may be in any of `forms`.
pub fn puzzles(scanner: &mut Scanner, first: &Line, forms: &[Form]) -> Attempt {
    let Some((opening, _)) = heading(first) else {
        return Ok(None);
    };
    let mut has_begun = false;
    let lines = scanner.peek_while(|_, line| match heading(line) {
        Some(("version", _)) => !has_begun,
        Some((heading, _)) => !std::mem::replace(&mut has_begun, true) || heading != "rules",
        None => true,
    })?;
    let (context, mut file) = (&mut scanner.context, RuleFile::default());
    let mut hints = scanner.hints.clone();
    let sorted = file.sort(&lines, &mut hints);
    let mut claim = Scanner::read(std::mem::take(&mut file.givens), hints.clone(), forms)?;
    let is_late = context.puzzles > 0 && !["version", "rules"].contains(&opening);
    if claim.puzzles() == 0 && !file.layout.is_empty() && !is_late {
        let puzzle = Puzzle::empty(hints.size.unwrap_or(Shape::CLASSIC));
        claim = claim.with(Found::of(Ok(puzzle.into()), first.number));
    }
    if let Err(fault) = sorted.and_then(|()| file.apply(&mut claim, context.puzzles > 0)) {
        // Each puzzle keeps its place among the answers.
        let refusal = |_| Found::of(Err(fault.clone()), first.number);
        claim.found = (0..claim.puzzles().max(1)).map(refusal).collect();
    }
    (claim.lines, context.in_list) = (lines.len(), false);
    Ok(Some(claim))
}

#[derive(Default)]
struct RuleFile {
    rules: Rules,
    layout: Layout,
    givens: Vec<Line>,
    /// The heading that the next line is under.
    section: &'static str,
    /// Text straight under `rules`, which can only be the title of a grid that is still to come.
    title: Option<Line>,
}

impl RuleFile {
    /// Puts each line under its heading, and works out the size of the grid.
    fn sort(&mut self, lines: &[Line], hints: &mut Hints) -> Result<(), InputError> {
        for line in lines.iter().filter(|line| line.kind != Kind::Comment) {
            self.add(line).map_err(|own| own.at(line.number as usize))?;
        }
        if self.rules.has(Rule::Samurai) {
            hints.size = Some(Shape::SAMURAI);
        } else if hints.size.is_none() {
            hints.size = self.layout.shape()?;
        }
        Ok(())
    }

    fn add(&mut self, line: &Line) -> Result<(), InputError> {
        let (heading, mut text) = (heading(line), line.text.split("//").next().unwrap_or(""));
        if let Some(own) = heading {
            self.title.take().map_or(Ok(()), |title| unknown(&title))?;
            (self.section, text) = own;
        }
        let listed = text.trim_start_matches([' ', '\t', '-', '*']);
        let is_list = line.kind == Kind::Text && Rules::default().add_named(listed).is_ok();
        let lines = match (self.section, heading.is_some()) {
            ("version", true) => return check_version(&[text]),
            ("rules", is_heading) if is_heading || is_list => return self.rules.add_named(listed),
            ("givens", true) => return Ok(()),
            ("version" | "rules" | "givens", _) => return self.add_given(line),
            _ if !text.contains(|c: char| c.is_alphanumeric() || c == '.') => return Ok(()),
            ("region" | "cage", false) => return unknown(line),
            ("regions", _) => &mut self.layout.region_map,
            ("region", _) => &mut self.layout.regions,
            ("cages", _) => &mut self.layout.cage_map,
            ("cage", _) => &mut self.layout.cages,
            _ => &mut self.layout.sums,
        };
        let (number, text) = (line.number as usize, text.into());
        lines.push(input::Line { number, text });
        Ok(())
    }

    fn add_given(&mut self, line: &Line) -> Result<(), InputError> {
        match line.kind {
            Kind::Text if likely_word(&line.text).is_some() => return unknown(line),
            Kind::Text if self.section == "givens" || is_label(&line.text) => {}
            Kind::Text => drop(self.title.get_or_insert(line.clone())),
            Kind::Row | Kind::Record | Kind::Spread => {
                (self.section, self.title) = ("givens", None)
            }
            _ => {}
        }
        self.givens.push(line.clone());
        Ok(())
    }

    /// Gives each puzzle the rules.
    fn apply(&self, claim: &mut Claim, mut follows_gap: bool) -> Result<(), InputError> {
        match claim.puzzles() {
            0 if self.layout.is_empty() => refuse!("these rules are followed by no puzzle"),
            0 => refuse!("this layout has no givens; if they are above it, put `rules` first"),
            _ => {}
        }
        let mut has_codes = None;
        for found in &mut claim.found {
            let Found::Entry(entry) = found else { continue };
            let is_code = entry.puzzle.rules().has(Rule::Killer);
            if *has_codes.get_or_insert(is_code) != is_code {
                refuse!("a killer code is a whole puzzle, and cannot share its rules with givens");
            }
            *entry = self.layout.apply(&self.rules, entry.clone())?;
            if let Some(template) = &mut entry.template {
                template.follows_gap = follows_gap;
            }
            follows_gap = true;
        }
        Ok(())
    }
}

/// The heading or the rule that the first word of a text is a slip away from.
fn likely_word(text: &str) -> Option<&'static str> {
    let word = names(text.split_whitespace().next()?).concat();
    let distance = |own: &&str| strsim::damerau_levenshtein(&own.replace('-', ""), &word);
    let known = HEADINGS.split(' ').chain(Rule::names());
    let nearest = known.filter(|_| !is_label(&word)).min_by_key(distance)?;
    Some(nearest).filter(|own| (1..=1 + own.len() / 8).contains(&distance(own)))
}

fn unknown(line: &Line) -> Result<(), InputError> {
    let advice = match likely_word(&line.text) {
        Some(word) => format!("did you mean `{word}`?"),
        None => "if it is only a note, put # before it".into(),
    };
    let text = excerpt(&line.text);
    let cause = format!("{text} is no heading, rule or grid; {advice}");
    Err(InputError::new(cause).at(line.number as usize))
}
