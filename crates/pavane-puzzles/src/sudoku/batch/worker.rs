//! One thread of a batch: it takes chunks, and answers their puzzles one by one.

use std::sync::Mutex;

use pavane::Stop;

use super::intake::{Chunk, Intake, Piece};
use super::outlet::{Answers, Outlet, Severity};
use super::write::{Place, write_solution};
use super::{Batch, Question, evidence};
use crate::sudoku::kernel::Answer;
use crate::sudoku::read::Found;
use crate::sudoku::solver::{Settings, go_on_if};
use crate::sudoku::{Entry, Layout, Puzzle, Remark, Shape, Solver, Verdict};

/// A listing is written out when it has this many bytes: about what a pipe holds.
const SPILL: usize = 1 << 16;

pub(super) struct Worker<'a, 'r, 's> {
    pub batch: &'a Batch,
    pub solver: Solver,
    pub answers: Answers,
    /// Room for what the kernel finds.
    pub found: Vec<Answer>,
    pub counts: Vec<u64>,
    threads: usize,
    intake: &'a Mutex<Intake<'r>>,
    outlet: &'a Outlet<'s>,
    ticket: u64,
    pub alone: bool,
}

impl<'a, 'r, 's> Worker<'a, 'r, 's> {
    pub fn new(
        batch: &'a Batch,
        settings: &Settings,
        intake: &'a Mutex<Intake<'r>>,
        outlet: &'a Outlet<'s>,
    ) -> Self {
        Self {
            batch,
            solver: settings.clone().into_solver(),
            answers: Answers::default(),
            found: Vec::new(),
            counts: Vec::new(),
            threads: settings.threads,
            intake,
            outlet,
            ticket: 0,
            alone: false,
        }
    }

    /// Works until the input ends. Calls `recruit` once it is clear that there are several puzzles.
    pub fn work(mut self, recruit: impl FnOnce()) {
        let (mut chunk, mut recruit) = (Chunk::default(), Some(recruit));
        while self
            .intake
            .lock()
            .is_ok_and(|mut intake| intake.fill(&mut chunk))
        {
            if let Some(recruit) = recruit.take_if(|_| !chunk.alone) {
                recruit();
            }
            (self.ticket, self.alone) = (chunk.ticket, chunk.alone);
            self.solver.settings.threads = if chunk.alone { self.threads } else { 1 };
            self.answers.summary.stopped = self.answer_chunk(&mut chunk).err();
            self.answers.summary.bytes = chunk.bytes;
            if !self.outlet.hand_in(chunk.ticket, &mut self.answers) {
                break;
            }
        }
    }

    fn answer_chunk(&mut self, chunk: &mut Chunk) -> Result<(), Stop> {
        self.solver.settings.check()?;
        let (mut plain, mut puzzle) = (0, chunk.preceding + 1);
        for piece in chunk.pieces.drain(..) {
            match piece {
                Piece::Plain(count) => {
                    let (puzzles, lines) =
                        (&chunk.plain.puzzles[plain..], &chunk.plain.lines[plain..]);
                    let place = |index| Place {
                        puzzle: puzzle + index as u64,
                        line: lines[index],
                    };
                    self.answer_plain(&puzzles[..count], place)?;
                    (plain, puzzle) = (plain + count, puzzle + count as u64);
                    continue;
                }
                Piece::Found(Found::Warning(remark)) => {
                    self.answers.remark(Severity::Warning, remark);
                    continue;
                }
                Piece::Found(Found::Entry(entry)) => self.answer(
                    &entry,
                    Place {
                        puzzle,
                        line: entry.line,
                    },
                )?,
                Piece::Found(Found::Malformed(remark)) => self.write_malformed(
                    Place {
                        puzzle,
                        line: remark.line,
                    },
                    remark,
                ),
            }
            self.answers.summary.puzzles += 1;
            puzzle += 1;
        }
        Ok(())
    }

    fn answer(&mut self, entry: &Entry, place: Place) -> Result<(), Stop> {
        match self.batch.question {
            Question::Solve => self.solve(entry, place),
            Question::List(limit) => self.list(entry, place, limit.unwrap_or(u64::MAX)),
            Question::Check => self.check(entry, place),
            Question::Grade | Question::Hint | Question::Path => self.reason(entry, place),
            Question::Count(limit) => self.count(&entry.puzzle, place, limit),
        }
    }

    pub fn count(&mut self, puzzle: &Puzzle, place: Place, limit: Option<u64>) -> Result<(), Stop> {
        match self.solver.count_within(puzzle, limit) {
            Ok(count) => self.write_count(place, &count),
            Err(stopped) => {
                self.warn(place, format!("the count was stopped at {}", stopped.tally));
                return Err(stopped.reason);
            }
        }
        Ok(())
    }

    fn solve(&mut self, entry: &Entry, place: Place) -> Result<(), Stop> {
        let solution = self.solver.solve(&entry.puzzle).into_result()?;
        let follows_gap = entry
            .template
            .as_ref()
            .is_some_and(|template| template.follows_gap);
        let layout = self.layout();
        if layout == self.batch.layout
            && (matches!(layout, Layout::Drawn(_)) || layout == Layout::Own && follows_gap)
        {
            self.write_gap(place);
        }
        let Some(solution) = solution else {
            self.write_impossible(entry, place);
            return Ok(());
        };
        write_solution(
            &mut self.answers.text,
            self.batch,
            layout,
            entry,
            place,
            &solution,
        );
        if self.alone && self.batch.lone_drawing.is_some() {
            // Proving a large puzzle unique may take long, and the answer stands without it.
            self.outlet.spill(self.ticket, &mut self.answers, false);
            if let Ok(Verdict::Several(one, other)) = self.solver.check(&entry.puzzle) {
                let evidence = evidence::differences(entry, &one, &other);
                self.warn(place, format!("the solution is not unique: {evidence}"));
            }
        }
        Ok(())
    }

    fn list(&mut self, entry: &Entry, place: Place, limit: u64) -> Result<(), Stop> {
        self.write_gap(place);
        if limit == 0 {
            return Ok(());
        }
        let layout = self.layout();
        let Self {
            batch,
            solver,
            answers,
            outlet,
            ticket,
            ..
        } = self;
        let (mut listed, mut is_tall) = (0u64, false);
        solver.visit(&entry.puzzle, |solution| {
            answers.text.extend(is_tall.then_some(b'\n'));
            let start = answers.text.len();
            write_solution(&mut answers.text, batch, layout, entry, place, solution);
            is_tall = memchr::memchr_iter(b'\n', &answers.text[start..])
                .nth(1)
                .is_some();
            listed += 1;
            // The solutions of a large grid may come hours apart, so none is held back.
            let is_full = answers.text.len() >= SPILL;
            let is_due = is_full || solution.shape().size() > Shape::CLASSIC.size();
            go_on_if((!is_due || outlet.spill(*ticket, answers, is_full)) && listed < limit)
        })?;
        if listed == 0 {
            self.write_impossible(entry, place);
        }
        Ok(())
    }

    pub fn check(&mut self, entry: &Entry, place: Place) -> Result<(), Stop> {
        match self.solver.check(&entry.puzzle)? {
            Verdict::Unique(_) => self.write_verdict(place, "unique", None),
            Verdict::Several(one, other) => self.write_verdict(
                place,
                "several",
                Some(evidence::differences(entry, &one, &other)),
            ),
            Verdict::Impossible(clashes) => {
                self.answers.summary.impossible += 1;
                self.write_verdict(place, "none", evidence::contradiction(entry, &clashes));
            }
        }
        Ok(())
    }

    fn layout(&self) -> Layout {
        let drawing = self.batch.lone_drawing.filter(|_| self.alone);
        drawing.map_or(self.batch.layout, Layout::Drawn)
    }

    pub fn warn(&mut self, place: Place, message: String) {
        self.answers
            .remark(Severity::Warning, Remark::new(place.line, message));
    }
}

impl Drop for Worker<'_, '_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.outlet.abandon();
        }
    }
}
