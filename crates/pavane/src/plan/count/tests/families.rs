//! Seeded problems with the structure that tree decompositions and twins look for.

use rand::seq::index::sample;

use super::*;

const ANY_NUMBER: u32 = 1000;

fn problem(roles: Vec<Role>, options: impl IntoIterator<Item = Vec<Entry>>) -> Problem {
    let mut matrix = Matrix::new(roles);
    options
        .into_iter()
        .for_each(|entries| matrix.push_option(entries));
    problem_of(&matrix)
}

/// Clauses and tables of allowed colours. Some have a flaw that keeps them from being mere tables:
/// rows that overlap, a bound, a use without a colour, or a second primary item.
pub(super) fn constraints(random: &mut Random) -> Problem {
    let (variables, colours) = (random.random_range(3..=7), random.random_range(2..=3));
    let (mut roles, mut options) = (vec![Role::Secondary; variables], Vec::new());
    for own in (variables as u32..).take(random.random_range(2..=7)) {
        roles.push(Role::ONCE);
        let width = random.random_range(1..=3);
        let scope = sample(random, variables, width).into_vec();
        // A decision tree, of which most leaves are kept.
        let mut rows = vec![vec![Entry::plain(own)]];
        while let Some(row) = rows.pop() {
            match scope.get(row.len() - 1) {
                Some(&item) if row.len() == 1 || random.random_bool(0.7) => {
                    let entry = |colour| Entry::coloured(item as u32, colour);
                    rows.extend((1..=colours).map(|colour| [&row[..], &[entry(colour)]].concat()));
                }
                _ if random.random_bool(0.85) => options.push(row),
                _ => {}
            }
        }
        let Some(last) = options.last_mut() else {
            continue;
        };
        match random.random_range(0..16) {
            0 => last.truncate(2),
            1 => roles[own as usize] = Role::Primary { low: 0, high: 2 },
            2 => last[1] = Entry::plain(last[1].item),
            3 if last.iter().all(|entry| entry.item != variables as u32) => {
                last.push(Entry::plain(variables as u32));
            }
            _ => {}
        }
    }
    problem(roles, options)
}

/// A 0/1 table with bounds on its rows and columns, and perhaps a few cells missing.
pub(super) fn margins(random: &mut Random) -> Problem {
    let (rows, columns): (u32, u32) = (random.random_range(2..=4), random.random_range(3..=5));
    let mut role = || {
        let low = random.random_range(0..=2);
        let high = low + [0, 0, 1, 1, ANY_NUMBER][random.random_range(0..5)];
        Role::Primary { low, high }
    };
    let roles = (0..rows + columns).map(|_| role()).collect();
    let cells = (0..rows * columns).filter(|_| random.random_bool(0.95));
    let option = |cell| {
        [cell / columns, rows + cell % columns]
            .map(Entry::plain)
            .to_vec()
    };
    problem(roles, cells.map(option))
}

/// Tables with this many ones in each row and column.
pub(super) fn tables(side: u32, ones: u32) -> Problem {
    let role = Role::Primary {
        low: ones,
        high: ones,
    };
    let option = |cell| [cell / side, side + cell % side].map(Entry::plain).to_vec();
    problem(vec![role; 2 * side as usize], (0..side * side).map(option))
}

/// For each vertex but the first, an earlier one.
pub(super) fn random_tree(vertices: u32, random: &mut Random) -> Vec<(u32, u32)> {
    (1..vertices)
        .map(|child| (random.random_range(0..child), child))
        .collect()
}

pub(super) fn independent_sets(vertices: u32, edges: &[(u32, u32)]) -> Problem {
    let mut roles = vec![Role::Primary { low: 0, high: 1 }; vertices as usize];
    let mut options = Vec::from_iter((0..vertices).map(|vertex| vec![Entry::plain(vertex)]));
    for (&(one, other), item) in edges.iter().zip(vertices..) {
        roles.push(Role::Secondary);
        options[one as usize].push(Entry::plain(item));
        options[other as usize].push(Entry::plain(item));
    }
    problem(roles, options)
}

/// Sets of vertices that have so many in each vertex's neighbourhood.
pub(super) fn dominating_sets(vertices: u32, edges: &[(u32, u32)], low: u32, high: u32) -> Problem {
    let mut options = Vec::from_iter((0..vertices).map(|vertex| vec![Entry::plain(vertex)]));
    for &(one, other) in edges {
        options[one as usize].push(Entry::plain(other));
        options[other as usize].push(Entry::plain(one));
    }
    problem(
        vec![Role::Primary { low, high }; vertices as usize],
        options,
    )
}
