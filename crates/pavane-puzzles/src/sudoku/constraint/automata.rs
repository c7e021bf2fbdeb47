//! The constraints that are automata. Each step has the place of a cell, a state and the cell's value.

use crate::sudoku::relation::Relation;

/// Up to this size, the states of a sum along a whole line also hold the values that have been met.
/// It narrows far more that way, but each further value doubles its states.
const LARGEST_WITHOUT_REPEATS: usize = 9;

/// An automaton's state that is made of two small numbers.
fn pack(high: usize, low: usize) -> usize {
    high << 16 | low
}

fn unpack(state: usize) -> (usize, usize) {
    (state >> 16, state & 0xffff)
}

/// For each inner cell, the values rise or fall from one end through it to the other end.
pub fn between(line: &[usize], size: usize) -> Vec<Relation> {
    let step = |place, state, value| {
        let (rises, last) = unpack(state);
        match place {
            0 => Some(value),
            1 => (value != last).then(|| pack(usize::from(value > last), value)),
            _ => (value != last && usize::from(value > last) == rises).then_some(0),
        }
    };
    let (first, last) = (line[0], line[line.len() - 1]);
    let through = |&cell| Relation::automaton(&[first, cell, last], size, &step, &|_| true);
    line[1..line.len() - 1].iter().map(through).collect()
}

/// The state has a bit for each listed value that has been met.
pub fn quadruple(cells: &[usize], size: usize, listed: &[usize]) -> Relation {
    let step = |_, met: usize, value| {
        let unmet = (0..listed.len()).find(|&n| listed[n] == value && met >> n & 1 == 0);
        Some(unmet.map_or(met, |n| met | 1 << n))
    };
    Relation::automaton(cells, size, &step, &|met| met + 1 == 1 << listed.len())
}

/// The state is the first crust and the sum since it, until the second crust is met.
pub fn sandwich(line: &[usize], size: usize, total: usize) -> Relation {
    const BEFORE: usize = 0;
    const AFTER: usize = 1;
    let step = |_, state, value| match (state, unpack(state), value == 1 || value == size) {
        (BEFORE, _, true) => Some(pack(value, 0)),
        (BEFORE | AFTER, _, is_crust) => (!is_crust).then_some(state),
        (_, (crust, sum), true) => (value != crust && sum == total).then_some(AFTER),
        (_, (crust, sum), false) => (sum + value <= total).then_some(pack(crust, sum + value)),
    };
    without_repeats(line, &step, &|state| state == AFTER)
}

/// The state is how many values are to be added, and their sum so far.
pub fn x_sum(line: &[usize], total: usize) -> Relation {
    let step = |place, state, value| {
        let (count, sum) = if place == 0 {
            (value, 0)
        } else {
            unpack(state)
        };
        let sum = if place < count { sum + value } else { sum };
        (sum <= total && (place == 0 || value != count)).then_some(pack(count, sum))
    };
    without_repeats(line, &step, &|state| unpack(state).1 == total)
}

/// The state is the greatest value so far, and how many have been seen.
pub fn skyscraper(line: &[usize], size: usize, visible: usize) -> Relation {
    let step = |place, state, value: usize| {
        let (greatest, seen) = unpack(state);
        let next = pack(value.max(greatest), seen + usize::from(value > greatest));
        (value != greatest && value.max(greatest) > place).then_some(next)
    };
    Relation::automaton(line, size, &step, &|state| state == pack(size, visible))
}

/// An automaton on a whole row or column, which in a small grid knows that no value comes twice.
fn without_repeats(
    line: &[usize],
    step: &dyn Fn(usize, usize, usize) -> Option<usize>,
    accepts: &dyn Fn(usize) -> bool,
) -> Relation {
    let size = line.len();
    if size > LARGEST_WITHOUT_REPEATS {
        return Relation::automaton(line, size, step, accepts);
    }
    let careful_step = |place, state: usize, value: usize| {
        let (met, own) = (state % (1 << size), 1 << (value - 1));
        let next = step(place, state >> size, value).filter(|_| met & own == 0)?;
        Some(next << size | met | own)
    };
    Relation::automaton(line, size, &careful_step, &|state| accepts(state >> size))
}
