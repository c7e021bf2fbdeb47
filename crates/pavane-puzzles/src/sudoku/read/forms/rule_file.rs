//! Rule files: puzzles with regions, cages and other extra rules. `docs/variants.md` has the format.

use crate::input::{self, InputError, near_miss, quoted, refuse};
use crate::sudoku::constraint::cell_name;
use crate::sudoku::read::claim::Claim;
use crate::sudoku::read::entry::Found;
use crate::sudoku::read::patches::Patches;
use crate::sudoku::read::scanner::{Attempt, Form, Scanner};
use crate::sudoku::read::text::{Halt, Kind, Line, words::excerpt};
use crate::sudoku::read::vocabulary::{constraints, is_label, names};
use crate::sudoku::rules::Rule;
use crate::sudoku::{ConstraintKind, Puzzle, Rules, Shape};

const HEADINGS: &str = "version rules size givens regions region cages cage sums";

/// The heading of a line that starts with the name of a constraint.
const CONSTRAINT: &str = "constraint";

/// Version 2 adds `size`, constraints and rules. It reads any file as version 1 did, unless that
/// was refused.
const VERSIONS: [&str; 2] = ["1", "2"];

/// A line without its comment. On a map, a `#` that no word follows is a symbol.
fn uncommented(line: &Line) -> &str {
    let has_words = |text: &str| names(text).iter().any(|word| word.len() > 2);
    let content = line.content();
    let has_comment = has_words(&line.text[content.len()..]);
    let text = if has_comment { content } else { &line.text };
    text.split("//").next().unwrap_or(text)
}

/// The heading that a line starts with, and the rest of the line. Prose that happens to start
/// with such a word is none.
fn heading(line: &Line) -> Option<(&'static str, &str)> {
    let is_word = line.text.trim_start().starts_with(char::is_alphabetic);
    let text = is_word.then(|| uncommented(line).trim())?;
    if is_constraint(text) {
        return Some((CONSTRAINT, text));
    }
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let word = &text[..text.len() - rest.len()];
    let is_it = |heading: &&str| heading.eq_ignore_ascii_case(word);
    let heading = HEADINGS.split(' ').find(is_it)?;
    let rest = rest.trim_start_matches([':', ' ', '\t']);
    let has_digit = rest.contains(|c: char| c.is_ascii_digit());
    let words = rest.split([' ', '\t', ',', '.', '+']);
    let mut words = words.filter(|word| !word.is_empty());
    let fits = match heading {
        "version" => word == heading && rest.parse::<u64>().is_ok(),
        "rules" if text.starts_with("rules ") => true,
        "rules" => words.clone().count() <= 2 || words.any(|word| Rule::named(word).is_some()),
        "size" => Shape::parse_size(rest).is_ok(),
        "region" | "cage" => has_digit,
        "sums" => has_digit || rest.is_empty() || rest.contains('='),
        _ => rest.is_empty(),
    };
    fits.then_some((heading, rest))
}

/// Whether a line is the name of a constraint and then some cell. A cage has a heading of its own.
fn is_constraint(text: &str) -> bool {
    let (name, rest) = text.split_once([' ', '\t', ':', ',']).unwrap_or_default();
    let mut words = rest.split(|c: char| !c.is_alphanumeric());
    words.any(|word| cell_name(word).is_some())
        && ConstraintKind::named(name).is_some_and(|kind| kind != ConstraintKind::Cage)
}

/// Whether the next line that says anything is a heading. Above a bare grid, a size is a title.
fn leads_to_heading(scanner: &mut Scanner) -> Result<bool, Halt> {
    let is_silent = |at, line: &Line| at == 0 || matches!(line.kind, Kind::Blank | Kind::Comment);
    let silent = scanner.peek_while(is_silent)?.len();
    Ok(scanner
        .peek(silent)?
        .is_some_and(|line| heading(&line).is_some()))
}

/// The lines up to where other rules begin. The givens among them may be in any of `forms`.
pub fn puzzles(scanner: &mut Scanner, first: &Line, forms: &[Form]) -> Attempt {
    let Some((opening, _)) = heading(first) else {
        return Ok(None);
    };
    if opening == "size" && !leads_to_heading(scanner)? {
        return Ok(None);
    }
    let lines = extent(scanner)?;
    let next = scanner.peek(lines.len())?;
    let is_early = opening == CONSTRAINT && next.is_some_and(|next| heading(&next).is_some());
    let (context, mut hints) = (&mut scanner.context, scanner.hints.clone());
    let (mut file, mut fault) = (RuleFile::default(), None);
    for line in lines.iter().filter(|line| line.kind != Kind::Comment) {
        let error = file.add(line).err();
        fault = fault.or(error.map(|error| error.at(line.number as usize)));
    }
    match file.patches.shape() {
        _ if file.rules.has(Rule::Samurai) => hints.size = Some(Shape::SAMURAI),
        _ if hints.size.is_some() => {}
        Ok(shape) => hints.size = file.size.or(shape),
        Err(error) => fault = fault.or(Some(error)),
    }
    if hints.size.is_none() && file.rules.has(Rule::NoBoxes) {
        hints.size = file.prime_size();
    }
    let mut claim = Scanner::read(std::mem::take(&mut file.givens), hints.clone(), forms)?;
    let is_late = context.puzzles > 0 && !["version", "rules", "size"].contains(&opening);
    let cause = match claim.puzzles() {
        1.. => None,
        0 if file.has_givens => Some("what is under `givens` is not a grid"),
        0 if file.patches.is_empty() && file.size.is_none() => {
            Some("these rules are followed by no puzzle")
        }
        0 if is_late => Some("this layout has no givens; if they are above it, put `rules` first"),
        0 if is_early => Some("put these constraints under the `rules` below, or under their own"),
        0 => {
            let puzzle = Puzzle::empty(hints.size.unwrap_or(Shape::CLASSIC));
            claim = claim.with(Found::of(Ok(puzzle.into()), first.number));
            None
        }
    };
    let fault = fault.or(cause.map(InputError::new));
    if let Some(fault) = fault.or_else(|| file.apply(&mut claim, context.puzzles > 0).err()) {
        // Each puzzle keeps its place among the answers.
        let refusal = |_| Found::of(Err(fault.clone()), first.number);
        claim.found = (0..claim.puzzles().max(1)).map(refusal).collect();
    }
    (claim.lines, context.in_list) = (lines.len(), false);
    Ok(Some(claim))
}

/// The lines up to `end`, or up to the next rules and any title, such as `Killer 2`, above those.
fn extent(scanner: &mut Scanner) -> Result<Vec<Line>, Halt> {
    let mut has_begun = false;
    let mut lines = scanner.peek_while(|_, line| match heading(line) {
        Some(("version", _)) => !has_begun,
        Some(("size", _)) => true,
        Some((heading, _)) => !std::mem::replace(&mut has_begun, true) || heading != "rules",
        None => !line.is_end(),
    })?;
    // A size that stands apart from these lines, right above the next rules, is theirs.
    if let [_, .., gap, last] = &lines[..]
        && gap.kind == Kind::Blank
        && matches!(heading(last), Some(("size", _)))
        && scanner
            .peek(lines.len())?
            .is_some_and(|next| heading(&next).is_some())
    {
        lines.pop();
    }
    let is_prose = |line: &Line| matches!(line.kind, Kind::Text | Kind::Blank | Kind::Comment);
    let is_title = |line: &Line| {
        line.text.starts_with(char::is_uppercase) && !constraints(&line.text).is_empty()
    };
    let is_content = |line: &Line| !is_prose(line) || heading(line).is_some();
    let last = lines.iter().rposition(is_content);
    let title = (last.unwrap_or(0) + 1..lines.len()).find(|&at| is_title(&lines[at]));
    if let Some(title) = title.filter(|_| scanner.peek(lines.len()).is_ok_and(|own| own.is_some()))
    {
        lines.truncate(title);
    }
    Ok(lines)
}

#[derive(Default)]
struct RuleFile {
    rules: Rules,
    size: Option<Shape>,
    patches: Patches,
    givens: Vec<Line>,
    /// Whether there is text under `givens`, so that the grid is not meant to be empty.
    has_givens: bool,
    /// The heading that the next line is under.
    section: &'static str,
}

impl RuleFile {
    /// Puts a line under its heading.
    fn add(&mut self, line: &Line) -> Result<(), InputError> {
        let (heading, text) = (heading(line), uncommented(line));
        let (section, text) = heading.unwrap_or((self.section, text));
        if section == "size" {
            if self.size.replace(Shape::parse_size(text)?).is_some() {
                refuse!("this puzzle has a size already; that of the next goes under its `rules`");
            }
            return Ok(());
        }
        // A grid may follow a constraint, as it may follow the rules.
        self.section = if section == CONSTRAINT {
            "rules"
        } else {
            section
        };
        let listed = text.trim_start_matches([' ', '\t', '-', '*']);
        let is_list = line.kind == Kind::Text && Rules::default().add_named(listed).is_ok();
        let lines = match (section, heading.is_some()) {
            ("version", true) if VERSIONS.contains(&text) => return Ok(()),
            ("version", true) => refuse!(
                "this pavane reads versions 1 and 2 of the format, not {}",
                quoted(text)
            ),
            (CONSTRAINT, _) => &mut self.patches.constraints,
            ("rules", is_heading) if is_heading || is_list => return self.rules.add_named(listed),
            ("givens", true) => return Ok(()),
            ("" | "version" | "rules" | "givens", _) => return self.add_given(line, listed),
            _ if !text.contains(|c: char| c.is_alphanumeric() || ".\u{fffd}".contains(c)) => {
                return Ok(());
            }
            ("region" | "cage", false) => return Err(unknown(line)),
            ("sums", false) if likely_word(text).is_some() => return Err(unknown(line)),
            ("regions", _) => &mut self.patches.region_map,
            ("region", _) => &mut self.patches.regions,
            ("cages", _) => &mut self.patches.cage_map,
            ("cage", _) => &mut self.patches.cages,
            _ => &mut self.patches.sums,
        };
        let (number, text) = (line.number as usize, text.into());
        lines.push(input::Line { number, text });
        Ok(())
    }

    fn add_given(&mut self, line: &Line, text: &str) -> Result<(), InputError> {
        if matches!(line.kind, Kind::Row | Kind::Record | Kind::Spread) {
            self.section = "givens";
        }
        self.has_givens |= self.section == "givens" && line.kind != Kind::Blank;
        // Headings and rules are in small letters or stand alone, where a title has a capital.
        let is_small = text.starts_with(char::is_lowercase) || text.starts_with("Anti");
        let is_slip =
            (is_small || !text.contains(' ')) && likely_word(text).is_some_and(|own| own != "cage");
        let is_listed = self.section == "rules" && is_small && !is_label(text);
        if line.kind == Kind::Text && (is_slip || is_listed) && !text.contains('[') {
            return Err(unknown(line));
        }
        self.givens.push(line.clone());
        Ok(())
    }

    /// The size that the first line of the givens shows, if that is prime. No form would guess it.
    fn prime_size(&self) -> Option<Shape> {
        let has_cells = |line: &&Line| matches!(line.kind, Kind::Row | Kind::Record | Kind::Spread);
        let first = self.givens.iter().find(has_cells)?;
        let width = match first.kind {
            Kind::Record => first.cells().next()?.chars().count(),
            _ => first.width(),
        };
        let size = if width.isqrt().pow(2) == width
            && self.givens.iter().filter(has_cells).count() < width
        {
            width.isqrt()
        } else {
            width
        };
        Shape::of_any_size(size).filter(|shape| shape.box_rows() == 1)
    }

    /// Gives each puzzle the rules.
    fn apply(&self, claim: &mut Claim, mut follows_gap: bool) -> Result<(), InputError> {
        let mut has_codes = None;
        for found in &mut claim.found {
            let Found::Entry(entry) = found else { continue };
            let is_code = entry.puzzle.rules().has(Rule::Killer);
            if *has_codes.get_or_insert(is_code) != is_code {
                refuse!("a killer code is a whole puzzle, and cannot share its rules with givens");
            }
            *entry = self.patches.apply(&self.rules, entry.clone())?;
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
    let headings = HEADINGS.split(' ').filter(|&own| own != "size");
    let known = headings.chain(Rule::names());
    near_miss(&word, known).filter(|_| !is_label(&word))
}

fn unknown(line: &Line) -> InputError {
    let first = line.text.split_whitespace().next().unwrap_or_default();
    let likely = likely_word(&line.text).or(near_miss(first, ConstraintKind::long_names()));
    let advice = match (ConstraintKind::named(first), likely) {
        (Some(_), _) => "a constraint lists its cells, as r1c2 is one".into(),
        (_, Some(word)) => format!("did you mean `{word}`?"),
        _ => "if it is only a note, put # before it".into(),
    };
    let text = excerpt(&line.text);
    InputError::new(format!("{text} is no heading, rule or grid; {advice}"))
}
