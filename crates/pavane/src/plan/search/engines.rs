//! Whether a walk goes on with an engine or by clause learning.
//!
//! An engine is many times faster at each node, and clause learning may need far fewer nodes. They
//! take turns, and the one that has lately listed more for its work gets nearly all of it. While
//! there are too few to tell, the clauses say how much learning is worth.

use crate::list::{Root, Walk};
use crate::matrix::Matrix;
use crate::run::{Method, Stop, Turns};
use crate::sat;

/// A turn is this part of all the method's work before it, so that changing over costs little.
const TURNS_PER_DOUBLING: u64 = 4;

pub(super) struct Engines {
    turns: Turns,
    /// Whose turn it is, and the ticks that are left of it.
    method: Method,
    left: u64,
    /// The shortest turn at learning. The engine has to be set up again for each level after one.
    least_learning: Option<u64>,
    /// Of the engine, and of learning.
    yields: [Yield; 2],
}

/// What a method has listed of late. Each of its turns halves what came before.
#[derive(Clone, Copy, Default)]
struct Yield {
    /// Solutions come in clusters, so those of one slice count only as their square root.
    solutions: f64,
    ticks: f64,
}

impl Yield {
    fn rate(self) -> f64 {
        (self.solutions + 1.0) / (self.ticks + 1.0)
    }
}

impl Engines {
    pub fn new(root: &Root) -> Self {
        let (matrix, control) = (&root.residual.matrix, &root.control);
        let set_up = sat::set_up_ticks(matrix, control).filter(|_| control.settings.is_auto());
        let change_over = root.set_up_ticks().saturating_mul(levels(matrix) / 4);
        let least = control.tuning().search.finding_turn;
        Self {
            turns: Turns::new(),
            method: Method::Listing,
            left: 0,
            least_learning: set_up.map(|set_up| least + set_up.max(change_over)),
            yields: Default::default(),
        }
    }

    /// Makes the walk ready for its next slice, and says which method that counts for. `outlook` is
    /// what learning would get for each tick of the engine's, if nothing were known of how it does.
    pub fn prepare(
        &mut self,
        walk: &mut Walk,
        root: &Root,
        outlook: Option<f64>,
    ) -> Result<Method, Stop> {
        let (Some(least), Some(outlook), 0) = (self.least_learning, outlook, self.left) else {
            return Ok(self.method);
        };
        let tuning = &root.control.tuning().search;
        let [listed, learnt] = [Method::Listing, Method::Learning].map(|it| self.turns.spent(it));
        let [engine, learning] = self.yields;
        let share =
            if learnt == 0 || engine.solutions + learning.solutions < tuning.telling_solutions {
                outlook
            } else {
                let ratio = learning.rate() / engine.rate();
                ratio * ratio * ratio
            };
        let share = share.clamp(tuning.least_share, tuning.least_share.recip());
        self.turns.set_overall_share(Method::Learning, share);
        let longer = |spent: u64, least: u64| Some(least.max(spent / TURNS_PER_DOUBLING));
        self.turns.book(Method::Learning, longer(learnt, least));
        self.turns.book(
            Method::Listing,
            longer(
                listed,
                if learnt == 0 {
                    tuning.finding_turn
                } else {
                    least
                },
            ),
        );
        (self.method, self.left) = self.turns.next();
        let recent = self.current_yield();
        (recent.solutions, recent.ticks) = (recent.solutions / 2.0, recent.ticks / 2.0);
        if self.method == Method::Learning {
            let mut meter = root.control.meter(Method::Learning);
            walk.use_learning(&mut meter)?;
            self.turns.charge(Method::Learning, meter.spent());
            self.left = self
                .left
                .saturating_sub(meter.spent())
                .max(tuning.finding_turn);
        } else {
            walk.use_engine();
        }
        Ok(self.method)
    }

    /// The work that learning gets for each tick of the engine's, once it has had a turn.
    pub fn share_of_learning(&self) -> Option<f64> {
        (self.turns.spent(Method::Learning) > 0).then(|| self.turns.share(Method::Learning))
    }

    /// The ticks that the engine or learning has had.
    pub fn spent(&self, method: Method) -> u64 {
        self.turns.spent(method)
    }

    /// Counts a slice.
    pub fn charge(&mut self, ticks: u64, solutions: u64) {
        self.turns.charge(self.method, ticks);
        self.left = self.left.saturating_sub(ticks);
        let recent = self.current_yield();
        recent.solutions += (solutions as f64).sqrt();
        recent.ticks += ticks as f64;
    }

    fn current_yield(&mut self) -> &mut Yield {
        &mut self.yields[usize::from(self.method == Method::Learning)]
    }
}

/// Roughly how many options a solution has: what the items need, over what an option gives.
pub(super) fn levels(matrix: &Matrix) -> u64 {
    let heaviest = matrix.heaviest();
    let need = |item: u32| {
        u64::from(
            matrix
                .role(item)
                .bounds()
                .0
                .div_ceil(heaviest[item as usize]),
        )
    };
    let needed: u64 = (0..matrix.item_count() as u32).map(need).sum();
    let given = matrix.entries().iter().filter(|entry| need(entry.item) > 0);
    needed.saturating_mul(matrix.option_count() as u64) / given.count().max(1) as u64
}
