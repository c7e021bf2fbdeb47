//! The search of a reduced lattice for a corner of the cube, scaled to have coordinates from −1 to 1.
//!
//! The multiples of the vectors are chosen from the last to the first. Each choice fixes one more
//! perpendicular part of the result, and those so far add up to its *shadow*. The shadow of a corner
//! has a squared length no greater than the sum of its coordinates' sizes (Hölder's inequality).
//!
//! The nearest multiple is usually right, so each pass allows one more departure from that (limited
//! discrepancy search, by Harvey and Ginsberg).

use super::{Lattice, dot, nearest, subtract, sum_over};

/// Far above rounding error, and far below what tells two points apart.
const TOLERANCE: f64 = 1e-6;

pub(super) enum Found<'a> {
    Nothing,
    Corner(&'a [f64]),
    End,
}

/// A vector, or last of all the point less the middle.
#[derive(Default)]
struct Level {
    /// Its part perpendicular to those before it, and the squared length of that.
    part: Vec<f64>,
    height: f64,
    /// How far each later one leans along that part.
    leans: Vec<f64>,
    /// The multiple that would leave none of the part.
    ideal: f64,
    /// The next whole multiples below and above that, while those sides may have more.
    sides: [Option<f64>; 2],
    /// The departures that are left for this level and those to come.
    departures: usize,
    shadow: Vec<f64>,
}

#[derive(Default)]
pub(super) struct Enumeration {
    levels: Vec<Level>,
    /// For each level from the current one on.
    multiples: Vec<f64>,
    depth: usize,
    /// The departures in this pass, and whether that has cut anything off.
    allowed: usize,
    is_cut: bool,
}

impl Enumeration {
    pub fn step(&mut self, lattice: &Lattice, ticks: &mut usize) -> Found<'_> {
        let top = lattice.vectors.len();
        if self.levels.len() <= top {
            self.add_level(lattice, ticks);
            return Found::Nothing;
        }
        if self.depth == top {
            if self.allowed > 0 && !std::mem::take(&mut self.is_cut) {
                return Found::End;
            }
            self.allowed += 1;
            return self.descend(self.allowed - 1);
        }
        let (own, above) = self.levels[self.depth..].split_at_mut(1);
        let level = &mut own[0];
        let distance = |side: Option<f64>| side.map_or(f64::MAX, |own| (own - level.ideal).abs());
        let side = usize::from(distance(level.sides[1]) < distance(level.sides[0]));
        let Some(multiple) = level.sides[side] else {
            self.depth += 1;
            return Found::Nothing;
        };
        let (length, parts) = (multiple - level.ideal, above[0].shadow.iter().zip(&level.part));
        for (own, (before, part)) in level.shadow.iter_mut().zip(parts) {
            *own = before + length * part;
        }
        *ticks += 30 + level.shadow.len() + level.leans.len() / 2;
        let excess = sum_over(&level.shadow, &level.shadow, |own, _| own * own - own.abs());
        let is_inside = excess <= TOLERANCE;
        level.sides[side] = is_inside.then_some(multiple + [-1.0, 1.0][side]);
        if !is_inside {
            return Found::Nothing;
        }
        let Some(departures) = level.departures.checked_sub(1) else {
            (self.is_cut, level.sides) = (true, [None; 2]);
            return Found::Nothing;
        };
        (self.multiples[self.depth], level.departures) = (multiple, departures);
        self.descend(departures)
    }

    fn descend(&mut self, departures: usize) -> Found<'_> {
        let Some(next) = self.depth.checked_sub(1) else {
            let shadow = &self.levels[0].shadow;
            let is_corner = shadow.iter().all(|own| own.abs() <= 1.0 + TOLERANCE);
            return if is_corner { Found::Corner(shadow) } else { Found::Nothing };
        };
        let level = &mut self.levels[next];
        level.ideal = -dot(&level.leans, &self.multiples[self.depth..]);
        let below = nearest(level.ideal - 0.5);
        level.sides = [Some(below), Some(below + 1.0)];
        // The first multiple is no departure.
        (level.departures, self.depth) = (departures + 1, next);
        Found::Nothing
    }

    /// One step of Gram and Schmidt's process.
    fn add_level(&mut self, lattice: &Lattice, ticks: &mut usize) {
        let mut part = match lattice.vectors.get(self.levels.len()) {
            Some(vector) => vector.clone(),
            None => (lattice.point.iter().zip(&lattice.middles))
                .map(|(own, middle)| own - middle)
                .collect(),
        };
        let scales = part.iter_mut().zip(&lattice.scales);
        scales.for_each(|(own, scale)| *own *= scale);
        for earlier in &mut self.levels {
            let lean = dot(&part, &earlier.part) / earlier.height;
            subtract(&mut part, lean, &earlier.part);
            earlier.leans.push(lean);
        }
        *ticks += self.levels.len() * part.len();
        self.depth = self.levels.len();
        self.multiples.push(1.0);
        self.levels.push(Level {
            height: dot(&part, &part),
            shadow: part.clone(),
            part,
            ..Level::default()
        });
    }
}
