//! Clause learning, by the `batsat` solver. It never makes the same mistake twice, which wins where
//! a few distant choices clash.

mod clauses;

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, Var, lbool};

use crate::engine::Visit;
use crate::matrix::Matrix;
use crate::run::{Control, Step, Stop};
use clauses::Formula;

/// The ticks that it takes to add a clause, and to propagate a literal.
const TICKS_PER_CLAUSE: u64 = 60;
const TICKS_PER_PROPAGATION: u64 = 60;

/// The ticks of a conflict, apart from its propagation.
const TICKS_PER_CONFLICT: u64 = 4000;

/// More clauses than this would take hundreds of megabytes on each thread.
const MOST_CLAUSES: u64 = 1 << 22;

/// With its watches, and a share of the variables and of what is learnt.
const BYTES_PER_CLAUSE: u64 = 128;

/// The solver keeps at least this many learnt clauses. It would raise its own limit as it goes,
/// but starts afresh at each call.
const FEWEST_LEARNT: i32 = 5000;

/// Clauses added between two looks at the clock.
const CLAUSES_PER_CHECK: u64 = 4096;

pub(crate) struct Learning {
    solver: Solver<Interrupt>,
    options: usize,
    /// Whether one solution may be part of another.
    nested: bool,
    steps: u64,
    ticks: u64,
}

/// Stops the solver, which only tells it of steps: decisions and conflicts.
struct Interrupt {
    control: Control,
    steps: Cell<u64>,
    limit: Cell<u64>,
}

impl Callbacks for Interrupt {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        *self.steps.get_mut() += 1;
    }

    fn stop(&self) -> bool {
        self.steps.set(self.steps.get() + 1);
        if self.control.check().is_err() {
            self.limit.set(0);
        }
        self.steps.get() > self.limit.get()
    }
}

impl Learning {
    /// The ticks that [`Learning::new`] takes; `None` if the matrix is too large for it.
    pub fn set_up_ticks(matrix: &Matrix, control: &Control) -> Option<u64> {
        let clauses = clauses::size(matrix);
        let bytes = control.memory_per_thread() / 2;
        (clauses <= MOST_CLAUSES.min(bytes as u64 / BYTES_PER_CLAUSE))
            .then(|| TICKS_PER_CLAUSE * clauses)
    }

    /// The matrix is that of a residual.
    pub fn new(matrix: &Matrix, seed: u64, control: &Control) -> Result<Self, Stop> {
        let options = SolverOpts {
            rnd_init_act: true,
            random_seed: SolverOpts::default().random_seed + (seed % (1 << 20)) as f64,
            min_learnts_lim: FEWEST_LEARNT,
            ..SolverOpts::default()
        };
        let interrupt = Interrupt {
            control: control.clone(),
            steps: Cell::new(0),
            limit: Cell::new(0),
        };
        let mut loader = Loader {
            solver: Solver::new(options, interrupt),
            // Taking an option settles far more than dropping one. Every third solver keeps its
            // last values instead, which suits problems of many loose parts.
            phase: [lbool::TRUE, lbool::TRUE, lbool::UNDEF][seed as usize % 3],
            clause: Vec::new(),
            calls: 0,
            stopped: false,
        };
        for _ in 0..matrix.option_count() {
            loader.variable();
        }
        for (&role, holders) in matrix.roles().iter().zip(matrix.coloured_holders().iter()) {
            if !loader.stopped {
                clauses::encode(&mut loader, role, holders);
            }
        }
        control.check()?;
        Ok(Self {
            solver: loader.solver,
            options: matrix.option_count(),
            nested: matrix.has_bounds(),
            steps: 1,
            ticks: TICKS_PER_CONFLICT,
        })
    }

    /// Works for about `ticks`, or up to a new solution, which is in the matrix's own numbering.
    /// Returns the ticks that it really took. Each call is a restart, so few long ones are best.
    pub fn advance(&mut self, ticks: u64, visit: &mut Visit) -> (Step, u64) {
        let interrupt = self.solver.cb_mut();
        interrupt.steps.set(0);
        interrupt
            .limit
            .set(ticks / (self.ticks / self.steps).max(1) + 2);
        let verdict = self.solver.solve_limited(&[]);

        let total = TICKS_PER_PROPAGATION * self.solver.num_propagations()
            + TICKS_PER_CONFLICT * (self.solver.num_conflicts() + 1);
        let spent = total - std::mem::replace(&mut self.ticks, total);
        self.steps += self.solver.cb().steps.get();
        if verdict == lbool::FALSE {
            return (Step::Exhausted, spent);
        }
        if verdict == lbool::TRUE {
            let model = &self.solver.get_model()[..self.options];
            let taken = |option: &u32| model[*option as usize] == lbool::TRUE;
            let options = 0..self.options as u32;
            if visit(&Vec::from_iter(options.clone().filter(taken))).is_break() {
                return (Step::Broken, spent);
            }
            let differs = |option| Lit::new(Var::unsafe_from_idx(option), !taken(&option));
            let telling = options.filter(|option| self.nested || taken(option));
            let mut clause = telling.map(differs).collect();
            self.solver.add_clause_reuse(&mut clause);
        }
        (Step::Paused, spent)
    }
}

/// Puts clauses into the solver, and ignores them once the question is stopped.
struct Loader {
    solver: Solver<Interrupt>,
    phase: lbool,
    clause: Vec<Lit>,
    calls: u64,
    stopped: bool,
}

impl Loader {
    fn goes_on(&mut self) -> bool {
        self.calls += 1;
        if self.calls.is_multiple_of(CLAUSES_PER_CHECK) {
            self.stopped = self.solver.cb().control.check().is_err();
        }
        !self.stopped
    }
}

impl Formula for Loader {
    fn variable(&mut self) -> i32 {
        if self.goes_on() {
            self.solver.new_var(self.phase, true);
        }
        self.solver.num_vars() as i32
    }

    fn clause(&mut self, literals: &[i32]) {
        if self.goes_on() {
            let convert = |&n: &i32| Lit::new(Var::unsafe_from_idx(n.unsigned_abs() - 1), n > 0);
            self.clause.clear();
            self.clause.extend(literals.iter().map(convert));
            self.solver.add_clause_reuse(&mut self.clause);
        }
    }
}
