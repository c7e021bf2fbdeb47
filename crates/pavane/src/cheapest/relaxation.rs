//! The linear program of one node, in which columns may be taken in part.
//!
//! Its costs are the exact reduced costs under the prices that the node inherited. So the simplex
//! method starts where the parent's ended, and works on small numbers however large the costs are:
//! each level of the tree refines the one above. It sees only a core of cheap columns, and others
//! join when the exact prices show them to be worth it (sifting).

use super::branch::WHOLE;
use super::domain::Domain;
use super::lp::{Simplex, Status};
use super::meter::Meter;
use super::model::Model;
use super::prices::{Prices, UNIT, to_float};
use crate::solve::Stop;

/// Stands for a row or a column that is not in the program.
const ABSENT: u32 = u32::MAX;
/// Costs are scaled down to about this, where the simplex method's tolerances are far above its
/// rounding errors.
const TYPICAL_COST: f64 = 1e4;
/// Each cost is raised by up to this, which breaks the ties that stall the simplex method.
const PERTURBATION: f64 = 1e-6;
/// The upper bound of a column that a row already limits to 1. Were it 1, the column could be taken
/// at a negative reduced cost, which leaves the row's other columns looking cheaper than they are.
const NO_LIMIT: f64 = 64.0;
/// A program that takes more steps than this for each row is going round in circles.
const STEPS_A_ROW: usize = 50;
/// The columns of a core for each row. Good prices pick it far better than the opening ones.
const CORE_A_ROW: usize = 6;
const FIRST_CORE_A_ROW: usize = 16;
/// The most columns for each row that join at once.
const BATCH_A_ROW: usize = 2;
/// Those sizes count this many more rows, as a small program costs next to nothing.
const SPARE_ROWS: usize = 20;

/// A variable of a basis, in the model's numbering.
#[derive(Clone, Copy)]
enum Variable {
    Slack(u32),
    Column(u32),
}

/// A basis to start from, with steepest-edge weights.
#[derive(Clone, Default)]
pub(super) struct Basis {
    variables: Vec<(Variable, f32)>,
    /// The other columns of a program that was paused.
    core: Vec<u32>,
}

/// How solving ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// It is proved that every solution costs more than the cutoff.
    Pruned,
    /// The prices are as good as they will get.
    Solved,
    /// The budget ran out.
    Paused,
}

/// What a node's program is made from.
pub(super) struct Setting<'a> {
    pub model: &'a Model,
    pub domain: &'a Domain,
    /// The inherited prices, evaluated for this domain.
    pub base: &'a Prices,
    pub basis: &'a Basis,
    pub cutoff: i128,
    /// The usual size of a reduced cost.
    pub typical: f64,
}

#[derive(Default)]
pub(super) struct Relaxation {
    simplex: Simplex,
    /// The model's row for each of the program's, and the other way round.
    rows: Vec<u32>,
    row_places: Vec<u32>,
    /// The model's column for each variable after the slacks, and the other way round.
    columns: Vec<u32>,
    column_places: Vec<u32>,
    /// The cost that is 1 in the program.
    scale: f64,
    /// The objective above which the node is of no interest.
    cutoff: f64,
    paused: bool,
    /// Prices far along a ray.
    far: Prices,
}

impl Relaxation {
    /// Finds the best `prices`, and evaluates them.
    pub fn solve(
        &mut self,
        setting: &Setting,
        prices: &mut Prices,
        meter: &mut Meter,
    ) -> Result<Verdict, Stop> {
        let Setting {
            model,
            domain,
            base,
            cutoff,
            ..
        } = *setting;
        self.load(setting, meter)?;
        let until = meter.work().saturating_add(meter.budget());
        let steps = STEPS_A_ROW * (self.rows.len() + SPARE_ROWS);
        let mut stop_at = self.cutoff;
        loop {
            self.simplex.start(meter)?;
            let status = self.simplex.solve(steps, stop_at, until, meter)?;
            prices.rows.clone_from(&base.rows);
            for (&row, price) in self.rows.iter().zip(self.simplex.prices()) {
                prices.raise(model, row, price * self.scale);
            }
            prices.evaluate(model, domain, meter)?;
            if prices.bound() > cutoff {
                return Ok(Verdict::Pruned);
            }
            let missing = match status {
                Status::Unfinished if meter.work() >= until => {
                    self.paused = true;
                    return Ok(Verdict::Paused);
                }
                Status::Unfinished => return Ok(Verdict::Solved),
                Status::Optimal | Status::TooDear => self.missing(setting, prices),
                Status::Infeasible => {
                    self.follow_ray(setting, prices, meter)?;
                    if self.far.bound() > cutoff {
                        return Ok(Verdict::Pruned);
                    }
                    self.missing(setting, &self.far)
                }
            };
            if missing.is_empty() {
                if status != Status::TooDear {
                    return Ok(Verdict::Solved);
                }
                stop_at = f64::INFINITY;
            }
            missing
                .into_iter()
                .for_each(|column| self.add(setting, column));
        }
    }

    /// The columns that are taken at least in part, and how far.
    pub fn support(&self) -> Vec<(u32, f64)> {
        let values = self.simplex.values().split_off(self.rows.len());
        let values = self.columns.iter().copied().zip(values);
        values.filter(|&(_, value)| value > WHOLE).collect()
    }

    pub fn basis(&self) -> Basis {
        let name = |variable: usize| match variable.checked_sub(self.rows.len()) {
            Some(place) => Variable::Column(self.columns[place]),
            None => Variable::Slack(self.rows[variable]),
        };
        let basis = self.simplex.basis().iter();
        Basis {
            variables: basis
                .map(|basic| (name(basic.variable as usize), basic.weight as f32))
                .collect(),
            core: if self.paused {
                self.columns.clone()
            } else {
                Vec::new()
            },
        }
    }

    /// Makes the probes that follow cheaper.
    pub fn refresh(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.simplex.refresh(meter)
    }

    /// Estimates by how much some decisions raise the bound: infinity if they pass the cutoff.
    pub fn probe(
        &mut self,
        decisions: &[(u32, bool)],
        steps: usize,
        meter: &mut Meter,
    ) -> Result<f64, Stop> {
        let places = decisions
            .iter()
            .map(|&(column, take)| (self.column_places[column as usize], take));
        let fixed: Vec<_> = places.filter(|&(place, _)| place != ABSENT).collect();
        let objective = self.simplex.probe(&fixed, steps, self.cutoff, meter)?;
        Ok((objective - self.simplex.objective()).max(0.0) * self.scale)
    }

    fn load(&mut self, setting: &Setting, meter: &mut Meter) -> Result<(), Stop> {
        let Setting {
            model,
            domain,
            base,
            basis,
            cutoff,
            typical,
        } = *setting;
        self.scale = (typical.min(to_float(base.leeway(cutoff))) / TYPICAL_COST).max(1.0);
        self.column_places.resize(model.costs.len(), ABSENT);
        self.columns
            .drain(..)
            .for_each(|column| self.column_places[column as usize] = ABSENT);
        self.paused = false;
        self.rows.clear();
        self.row_places.clear();
        self.simplex.clear();
        let taken = domain.decisions.taken.iter();
        let mut paid: i128 = taken
            .map(|&column| i128::from(model.costs[column as usize]) * UNIT)
            .sum();
        for ((index, row), &price) in (0..).zip(&domain.rows).zip(&base.rows) {
            if row.count == 0 {
                self.row_places.push(ABSENT);
                continue;
            }
            let (least, most) = row.range();
            // A slack that cannot move may cost anything, and at 0 it leaves the price as it is.
            let cost = if least == most {
                0.0
            } else {
                -to_float(price) / self.scale
            };
            self.row_places
                .push(self.simplex.add_row(least.into(), most.into(), cost));
            self.rows.push(index);
            paid += price * i128::from(most);
        }
        let margin = PERTURBATION * (self.rows.len() + 1) as f64;
        self.cutoff = to_float(cutoff * UNIT - paid) / self.scale + margin;

        for &(variable, weight) in &basis.variables {
            let place = match variable {
                Variable::Slack(row) => self.row_places[row as usize],
                Variable::Column(column) => {
                    self.add(setting, column);
                    self.column_places[column as usize]
                }
            };
            if place != ABSENT {
                self.simplex.suggest(place, weight.into());
            }
        }
        basis
            .core
            .iter()
            .for_each(|&column| self.add(setting, column));
        let size = if basis.variables.is_empty() {
            FIRST_CORE_A_ROW
        } else {
            CORE_A_ROW
        };
        let size = size * (self.rows.len() + SPARE_ROWS);
        let cost = |&column: &u32| (to_float(base.reduced[column as usize]), column);
        for column in cheapest(domain.open.iter().map(cost).collect(), size) {
            self.add(setting, column);
        }
        meter.charge(10 * (domain.open.len() + domain.rows.len()))
    }

    /// Gives a column a variable, which is held at 0 if the column is no longer open.
    fn add(&mut self, setting: &Setting, column: u32) {
        if self.column_places[column as usize] != ABSENT {
            return;
        }
        let is_open = setting.domain.decisions.is_open(column);
        let cost = if is_open {
            to_float(setting.base.reduced[column as usize]) / self.scale
                + PERTURBATION * (0.5 + scatter(column) / 2.0)
        } else {
            0.0
        };
        let held = setting.model.columns.get(column);
        let is_limited = held
            .iter()
            .any(|&row| setting.domain.rows[row as usize].range().1 == 1);
        let upper = f64::from(is_open) * if is_limited { NO_LIMIT } else { 1.0 };
        let rows = held.iter().map(|&row| self.row_places[row as usize]);
        let rows = rows.filter(|&place| place != ABSENT);
        self.column_places[column as usize] = self.simplex.add(rows, cost, upper);
        self.columns.push(column);
    }

    /// Columns outside the program that are worth taking at `prices`: those that become so first on
    /// the way from the inherited prices.
    fn missing(&self, setting: &Setting, prices: &Prices) -> Vec<u32> {
        let enough = -((PERTURBATION * self.scale * UNIT as f64) as i128);
        let is_missing = |column: &usize| {
            prices.reduced[*column] < enough && self.column_places[*column] == ABSENT
        };
        let earliness = |column: usize| {
            let before = to_float(setting.base.reduced[column]).max(0.0) + self.scale;
            (before / -to_float(prices.reduced[column]), column as u32)
        };
        let open = setting.domain.open.iter().map(|&column| column as usize);
        let batch = BATCH_A_ROW * (self.rows.len() + SPARE_ROWS);
        cheapest(open.filter(is_missing).map(earliness).collect(), batch)
    }

    /// Moves the prices so far along the simplex method's ray that the bound passes the cutoff,
    /// unless a column outside the program is in the way.
    fn follow_ray(
        &mut self,
        setting: &Setting,
        prices: &Prices,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (ray, slope) = self.simplex.ray();
        let distance = 2.0 * (to_float(prices.leeway(setting.cutoff)) + self.scale) / slope;
        self.far.rows.clone_from(&prices.rows);
        for (&row, change) in self.rows.iter().zip(ray) {
            self.far.raise(setting.model, row, distance * change);
        }
        self.far.evaluate(setting.model, setting.domain, meter)
    }
}

/// A number from 0 to 1 that depends on the column, but on no pattern in the columns.
fn scatter(column: u32) -> f64 {
    let mixed = u64::from(column).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    f64::from((mixed >> 32) as u32) / f64::from(u32::MAX)
}

/// The `count` columns with the lowest scores, in ascending order of column. Ties are scattered.
fn cheapest(mut scored: Vec<(f64, u32)>, count: usize) -> Vec<u32> {
    if scored.len() > count {
        let order = |a: &(f64, u32), b: &(f64, u32)| {
            a.0.total_cmp(&b.0)
                .then_with(|| scatter(a.1).total_cmp(&scatter(b.1)))
        };
        scored.select_nth_unstable_by(count, order);
        scored.truncate(count);
        scored.sort_unstable_by_key(|&(_, column)| column);
    }
    scored.into_iter().map(|(_, column)| column).collect()
}
