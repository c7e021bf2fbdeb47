//! Unique rectangles. Four empty cells in two rows, two columns and two boxes cannot end up with
//! only two values, for those could be exchanged to give a second solution. Extra rules may forbid
//! the exchange, so this is for classic puzzles only.

use super::state::Words;
use super::step::bits;
use super::{State, Step, Technique};

pub(super) fn find(state: &State) -> Option<Step> {
    let geometry = &state.sight.geometry;
    let (shape, size) = (geometry.shape, geometry.shape.size());
    let mut corners = state.cells_with(2).filter(|_| geometry.is_classic);
    corners.find_map(|corner| {
        let (pair, (row, column)) = (state.marks[corner], shape.position(corner));
        let has_pair = |cell: usize| state.marks[cell] & pair == pair;
        let mut opposites = (0..size * size).filter(|&cell| has_pair(cell));
        opposites.find_map(|opposite| {
            let (far_row, far_column) = shape.position(opposite);
            let same_band = row / shape.box_rows() == far_row / shape.box_rows();
            let same_stack = column / shape.box_columns() == far_column / shape.box_columns();
            let (across, down) = (row * size + far_column, far_row * size + column);
            let cells = [corner, across, down, opposite];
            let is_rectangle = row != far_row && column != far_column && same_band != same_stack;
            (is_rectangle && cells.into_iter().all(has_pair)).then_some(())?;
            resolve(state, cells, pair)
        })
    })
}

/// The types 1, 2 and 4, in the usual numbering. The *roof* is the cells with other candidates.
fn resolve(state: &State, cells: [usize; 4], pair: u64) -> Option<Step> {
    let roof = Vec::from_iter(cells.into_iter().filter(|&cell| state.marks[cell] != pair));
    let extra = roof.iter().fold(0, |all, &cell| all | state.marks[cell]) & !pair;
    let step = |losses, more: &dyn Fn(&Words) -> String| {
        state.elimination(Technique::UniqueRectangle, &cells, losses, |words| {
            let (cells, pair, more) = (words.cells(&cells), words.values(pair), more(words));
            format!("with only {pair} in {cells} there would be two solutions{more}")
        })
    };
    if let [only] = roof[..] {
        return Some(step(state.losses([only], pair)?, &|_| String::new()));
    } else if extra.is_power_of_two()
        && let Some(losses) = state.losses(state.seeing_all(&roof), extra)
    {
        return Some(step(losses, &|words| {
            format!("; one of {} is {}", words.cells(&roof), words.values(extra))
        }));
    }
    let houses = state.houses().iter();
    let mut shared = houses
        .filter(|house| roof.len() == 2 && roof.iter().all(|cell| house.cells.contains(cell)));
    shared.find_map(|house| {
        let places = state.places(house);
        let locked = 1 << bits(pair).find(|&bit| places[bit].count_ones() == 2)?;
        let losses = state.losses(roof.iter().copied(), pair & !locked)?;
        Some(step(losses, &|words| {
            format!(", and {}", words.must_have(house, locked, &roof))
        }))
    })
}
