//! When to restart. The search alternates between two manners, as Oh proposed: one restarts as soon
//! as its clauses get worse, which suits refutations, and a steady one restarts seldom.

/// The conflicts of the first spell. Each is half as long again as the one before.
const FIRST_SPELL: u64 = 1000;

/// The conflicts between the restarts of a steady search, and the fewest in the other kind.
const STEADY_RUN: u64 = 500;
const SHORTEST_RUN: u64 = 8;

/// How many conflicts the recent glue and the usual glue are the means of.
const RECENT: u64 = 32;
const USUAL: u64 = 4096;

/// Clauses count as worse once the recent glue is this many times the usual.
const MARGIN: f64 = 1.1;

pub(super) struct Schedule {
    conflicts: u64,
    last_restart: u64,
    is_steady: bool,
    spell: u64,
    spell_end: u64,
    recent_glue: f64,
    usual_glue: f64,
}

impl Schedule {
    pub fn new() -> Self {
        Self {
            conflicts: 0,
            last_restart: 0,
            is_steady: false,
            spell: FIRST_SPELL,
            spell_end: FIRST_SPELL,
            recent_glue: 0.0,
            usual_glue: 0.0,
        }
    }

    pub fn is_steady(&self) -> bool {
        self.is_steady
    }

    pub fn conflicts(&self) -> u64 {
        self.conflicts
    }

    /// The mean number of decisions that recent conflicts rest on, once there are enough to tell.
    pub fn glue(&self) -> Option<f64> {
        (self.conflicts >= SHORTEST_RUN).then_some(self.usual_glue)
    }

    pub fn note_conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        for (mean, span) in [
            (&mut self.recent_glue, RECENT),
            (&mut self.usual_glue, USUAL),
        ] {
            *mean += (f64::from(glue) - *mean) / self.conflicts.min(span) as f64;
        }
    }

    pub fn should_restart(&self) -> bool {
        let run = self.conflicts - self.last_restart;
        match self.is_steady {
            _ if self.conflicts >= self.spell_end => true,
            true => run >= STEADY_RUN,
            false => run >= SHORTEST_RUN && self.recent_glue > MARGIN * self.usual_glue,
        }
    }

    /// Says whether a new spell begins.
    pub fn restart(&mut self) -> bool {
        self.last_restart = self.conflicts;
        let is_over = self.conflicts >= self.spell_end;
        if is_over {
            self.is_steady = !self.is_steady;
            self.spell += self.spell / 2;
            self.spell_end = self.conflicts + self.spell;
        }
        is_over
    }
}
