//! Reading puzzles in whatever form they come.
//!
//! `lines` splits the stream, and `line` and `row` say what each line looks like. The `scanner`
//! offers the next line to the `forms`, one of which claims it with any that follow. `draft` and
//! `values` make a puzzle of the cells that a form has found, and `vocabulary` judges the text that
//! it skips. `plain` is a short cut past all of that for the commonest form.

mod draft;
mod entry;
mod forms;
mod layout;
mod line;
mod lines;
mod plain;
mod row;
mod scanner;
mod values;
mod vocabulary;
mod words;

use std::collections::VecDeque;
use std::io::Read;
use std::str::FromStr;

pub(super) use entry::Found;
pub use entry::{Entry, Layout, ReadError, Remark};
pub(super) use lines::Halt;
pub(super) use plain::Run;

use super::rules::Rule;
use super::{Alphabet, Puzzle, Rules, Shape};
use line::{Kind, Line};
use lines::Lines;
use plain::Pattern;
use scanner::{Claim, Hints, Scanner};
use vocabulary::Mention;

/// After this many warnings, more would only bury the first.
const MOST_WARNINGS: usize = 10;

/// An iterator over the puzzles in a stream of UTF-8, which may mix any of the known forms.
///
/// It holds little more than one puzzle at a time, and gives each as soon as its last line has
/// come. For gzip and UTF-16, pass the stream through [`pavane::format::decode`].
///
/// ```
/// use pavane_puzzles::sudoku::{Layout, Reader, Solver};
///
/// let entry = Reader::new("1.|..\n..|2.\n--+--\n.3|..\n..|.4\n".as_bytes()).single()?;
/// let solution = Solver::new().solve(entry.puzzle()).found().unwrap();
/// let mut text = String::new();
/// entry.write(&solution, Layout::Own, &mut text);
/// assert_eq!(text, "12|43\n34|21\n--+--\n43|12\n21|34\n");
/// # Ok::<(), pavane_puzzles::sudoku::ReadError>(())
/// ```
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    /// The rules that the user named.
    rules: Rules,
    pattern: Option<Pattern>,
    /// What the text since the last puzzle has said of constraints, and that puzzle's rules.
    mentions: Vec<Mention>,
    last_rules: Rules,
    ready: VecDeque<Found>,
    ended: bool,
    /// How many warnings there have been, and those that the iterator has not handed over.
    warned: usize,
    warnings: Vec<Remark>,
}

impl<'a> Reader<'a> {
    /// A reader that works out the size and the symbols of each puzzle.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            scanner: Scanner::new(Lines::new(source), Hints::default()),
            rules: Rules::default(),
            pattern: None,
            mentions: Vec::new(),
            last_rules: Rules::default(),
            ready: VecDeque::new(),
            ended: false,
            warned: 0,
            warnings: Vec::new(),
        }
    }

    /// Takes every puzzle to have this shape.
    #[must_use]
    pub fn shape(mut self, shape: Shape) -> Self {
        self.scanner.hints.has_boxes = true;
        self.size(shape)
    }

    /// Takes every puzzle to have the size of this shape, and its boxes unless others are drawn.
    #[must_use]
    pub fn size(mut self, shape: Shape) -> Self {
        if !self.rules.has(Rule::Samurai) {
            self.scanner.hints.size = Some(shape);
        }
        self
    }

    /// Takes every puzzle to be written in these symbols.
    #[must_use]
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        let hints = &mut self.scanner.hints;
        hints.size = hints.size.or(alphabet.size().and_then(Shape::of_size));
        hints.alphabet = Some(alphabet);
        self
    }

    /// Takes every puzzle to have these rules, beside any that the text names.
    #[must_use]
    pub fn rules(mut self, rules: Rules) -> Self {
        if rules.has(Rule::Samurai) {
            self.scanner.hints.size = Some(Shape::SAMURAI);
        }
        self.rules = rules;
        self
    }

    /// The one puzzle that the rest of the stream holds.
    pub fn single(&mut self) -> Result<Entry, ReadError> {
        let entry = self.next().ok_or(ReadError::NoPuzzle)??;
        match self.next().transpose()? {
            Some(second) => Err(ReadError::SecondPuzzle(second.line)),
            None => Ok(entry),
        }
    }

    /// What the reader has had to guess or skip since this was last called.
    pub fn take_warnings(&mut self) -> Vec<Remark> {
        std::mem::take(&mut self.warnings)
    }

    /// The next thing in the stream, which stays there until [`take_found`](Self::take_found).
    pub(super) fn peek(&mut self, may_wait: bool) -> Result<Option<&Found>, Halt> {
        self.scanner.lines.may_wait = may_wait;
        while self.ready.is_empty() && !self.ended {
            let Some(line) = self.scanner.peek(0)? else {
                self.finish();
                break;
            };
            let claim = self.scanner.claim(&line, &forms::ALL)?;
            self.admit(&line, claim);
            if self.was_closed() {
                self.finish();
            }
        }
        Ok(self.ready.front())
    }

    pub(super) fn take_found(&mut self) -> Option<Found> {
        self.ready.pop_front()
    }

    /// How many bytes have been made into lines.
    pub(super) fn offset(&self) -> u64 {
        self.scanner.lines.offset()
    }

    /// Whether the input was closed by the word `end`.
    pub(super) fn was_closed(&self) -> bool {
        self.scanner.context.closed
    }

    /// Appends up to `most` 9×9 puzzles from lines that are like the last one, and says how many.
    pub(super) fn take_plain(
        &mut self,
        may_wait: bool,
        most: usize,
        run: &mut Run,
    ) -> Result<usize, Halt> {
        let Some(pattern) = self.pattern.as_mut().filter(|_| self.ready.is_empty()) else {
            return Ok(0);
        };
        let Scanner { lines, context, .. } = &mut self.scanner;
        lines.may_wait = may_wait;
        lines.top_up()?;
        let (number, before) = (lines.count, run.puzzles.len());
        let (bytes, count) = pattern.read(lines.unsplit(), number, most, run);
        lines.skip(bytes, count);
        let count = run.puzzles.len() - before;
        context.puzzles += count as u64;
        context.gap &= count == 0;
        Ok(count)
    }

    /// Passes on what a form has found at `line`, under the rules that the user named.
    fn admit(&mut self, line: &Line, claim: Claim) {
        let has_puzzles = claim.puzzles() > 0;
        let is_quiet = claim.found.len() == 1 || self.warned > MOST_WARNINGS;
        let is_repeatable = claim.lines == 1 && claim.puzzles() == 1 && is_quiet;
        if !is_repeatable && !matches!(line.kind, Kind::Blank | Kind::Comment) {
            self.pattern = None;
        }
        for mention in claim.mentions {
            if self.mentions.iter().all(|own| own.rule != mention.rule) {
                self.mentions.push(mention);
            }
        }
        for found in claim.found {
            let found = match found {
                Found::Entry(entry) => self.check(entry),
                Found::Warning(remark) => {
                    self.warn(remark);
                    continue;
                }
                fault => fault,
            };
            self.pattern = match (&found, self.pattern.take()) {
                (Found::Entry(entry), known) if is_repeatable && entry.template.is_none() => {
                    let is_usual = entry.alphabet == Alphabet::usual(Shape::CLASSIC);
                    known
                        .unwrap_or_default()
                        .learn(line, &entry.puzzle)
                        .filter(|_| is_usual)
                }
                _ => None,
            };
            self.ready.push_back(found);
        }
        if has_puzzles {
            self.mentions.clear();
        }
    }

    fn check(&mut self, entry: Entry) -> Found {
        let (line, mut rules) = (entry.line, entry.puzzle.rules().clone());
        rules.add_all(&self.rules);
        self.last_rules = rules.clone();
        let puzzle = entry.puzzle.with_rules(rules);
        let entry = puzzle.map(|puzzle| Entry { puzzle, ..entry });
        self.unmet_mention()
            .unwrap_or_else(|| Found::of(entry, line))
    }

    fn unmet_mention(&self) -> Option<Found> {
        let unmet = self
            .mentions
            .iter()
            .find(|own| !own.is_met_by(&self.last_rules))?;
        Some(Found::Malformed(unmet.remark.clone()))
    }

    fn warn(&mut self, mut remark: Remark) {
        self.warned += 1;
        if self.warned == MOST_WARNINGS + 1 {
            remark.message = "warnings are left out from here on".into();
        }
        self.ready
            .extend((self.warned <= MOST_WARNINGS + 1).then_some(Found::Warning(remark)));
    }

    fn finish(&mut self) {
        (self.ended, self.pattern) = (true, None);
        let Scanner { lines, context, .. } = &mut self.scanner;
        let (found, shape) = (context.puzzles, context.last_shape);
        // A number above the first puzzle may also be a label, or the size of a grid or a box.
        let sizes = shape
            .filter(|_| found == 1)
            .map_or([0; 2], |own| [own.size(), own.box_rows()]);
        let is_odd = |cases| ![1, found].contains(&cases) && !sizes.contains(&(cases as usize));
        let odd = context
            .announced
            .iter()
            .filter(|&&(_, cases)| is_odd(cases) && found > 0);
        let mut remarks = Vec::from_iter(odd.map(|(line, cases)| {
            Remark::new(
                *line,
                format!("{cases} puzzles are announced here, but the input has {found}"),
            )
        }));
        if let Some(line) = lines.rest().filter(|_| shape.is_some() || found == 0) {
            remarks.push(Remark::new(line, "nothing after the word `end` is read"));
        }
        remarks.into_iter().for_each(|remark| self.warn(remark));
        self.ready.extend(self.unmet_mention());
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Err(Halt::Failed(error)) = self.peek(true) {
                self.ended = true;
                return Some(Err(error.into()));
            }
            match self.take_found()? {
                Found::Entry(entry) => return Some(Ok(entry)),
                Found::Malformed(remark) => return Some(Err(ReadError::Malformed(remark))),
                Found::Warning(remark) => self.warnings.push(remark),
            }
        }
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new(text.as_bytes())
            .single()
            .map(|entry| entry.puzzle)
    }
}
