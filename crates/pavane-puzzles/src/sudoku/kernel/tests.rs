//! The kernel against a brute force and against dancing links, on every back end that runs here.

use std::array::from_fn;
use std::cell::Cell;
use std::ops::ControlFlow;

use pavane::{Engine, Problem};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

type Candidates = [u16; 81];

const NEVER: &dyn Fn() -> bool = &|| false;

fn kernels() -> impl Iterator<Item = Kernel> {
    BackEnd::available().map(Kernel::on)
}

fn houses(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

fn parse(text: &str) -> Cells {
    from_fn(|cell| text.as_bytes()[cell].saturating_sub(b'0'))
}

fn candidates(givens: &Cells) -> Candidates {
    givens.map(|digit| if digit == 0 { 0x1ff } else { 1 << (digit - 1) })
}

fn solves(grid: &Cells, candidates: &Candidates) -> bool {
    let mut seen = [0_u16; 27];
    for (cell, digit) in grid.iter().enumerate() {
        for house in houses(cell) {
            seen[house] |= candidates[cell] & 1 << (digit - 1);
        }
    }
    seen == [0x1ff; 27]
}

/// Every solution, in ascending order, by trying each digit in the cell that has the fewest left.
fn brute_force(candidates: &Candidates) -> Vec<Cells> {
    let (mut solutions, mut stack) = (Vec::new(), vec![([0; 81], [0_u16; 27])]);
    while let Some((grid, used)) = stack.pop() {
        let left = |cell| {
            houses(cell)
                .iter()
                .fold(candidates[cell], |left, &h| left & !used[h])
        };
        let open = (0..81).filter(|&cell| grid[cell] == 0);
        let Some(cell) = open.min_by_key(|&cell| left(cell).count_ones()) else {
            solutions.push(grid);
            continue;
        };
        for bit in (0..9).filter(|bit| left(cell) >> bit & 1 == 1) {
            let (mut grid, mut used) = (grid, used);
            grid[cell] = bit + 1;
            houses(cell).iter().for_each(|&h| used[h] |= 1 << bit);
            stack.push((grid, used));
        }
    }
    solutions.sort();
    solutions
}

fn count_with_links(candidates: &Candidates, limit: u64) -> u64 {
    let mut builder = Problem::builder();
    for item in 0..81 + 27 * 9 {
        builder.primary(item.to_string()).unwrap();
    }
    for (cell, digits) in candidates.iter().enumerate() {
        for bit in (0..9).filter(|bit| digits >> bit & 1 == 1) {
            let items = houses(cell).map(|house| 81 + 9 * house + bit);
            builder.option(items.into_iter().chain([cell])).unwrap();
        }
    }
    let problem = builder.build();
    let count = problem.query().engine(Engine::Links).count_up_to(limit);
    count.unwrap().try_into().unwrap()
}

fn solve(kernel: &mut Kernel, puzzles: &[Cells], limit: u64) -> Vec<Answer> {
    let mut answers = Vec::new();
    kernel.solve_batch(puzzles, limit, NEVER, &mut answers);
    answers
}

fn count(kernel: &mut Kernel, puzzles: &[Cells], limit: u64) -> Vec<u64> {
    let mut counts = Vec::new();
    kernel.count_batch(puzzles, limit, NEVER, &mut counts);
    counts
}

fn list(kernel: &mut Kernel, candidates: &Candidates, limit: usize) -> Vec<Cells> {
    let mut solutions = Vec::new();
    assert!(kernel.for_each(candidates, NEVER, &mut |cells| {
        solutions.push(*cells);
        if solutions.len() < limit {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }));
    solutions
}

fn shuffled<const N: usize>(random: &mut ChaCha8Rng) -> [usize; N] {
    let mut numbers = from_fn(|i| i);
    numbers.shuffle(random);
    numbers
}

/// A full grid. The three boxes on a diagonal share no house, so they can be filled at will.
fn random_grid(random: &mut ChaCha8Rng) -> Cells {
    let mut seed = [0; 81];
    for corner in [0, 30, 60] {
        for (i, digit) in shuffled::<9>(random).into_iter().enumerate() {
            seed[corner + i / 3 * 9 + i % 3] = digit as u8 + 1;
        }
    }
    solve(&mut Kernel::new(Vectors::Best), &[seed], 1)[0].first
}

/// Puzzles with a number of givens in `givens`. One in three has one of them changed at random.
fn random_puzzles(
    seed: u64,
    puzzles: usize,
    givens: std::ops::RangeInclusive<usize>,
) -> Vec<Cells> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let puzzle = |index| {
        let (mut puzzle, cells) = (random_grid(random), shuffled::<81>(random));
        for &cell in &cells[random.random_range(givens.clone())..] {
            puzzle[cell] = 0;
        }
        if index % 3 == 0 {
            puzzle[cells[0]] = random.random_range(1..=9);
        }
        puzzle
    };
    (0..puzzles).map(puzzle).collect()
}

fn assert_varied(counts: &[u64]) {
    for kind in [0..=0, 1..=1, 2..=9, 10..=u64::MAX] {
        assert!(
            counts.iter().filter(|count| kind.contains(count)).count() >= 3,
            "too few with {kind:?} solutions: {counts:?}"
        );
    }
}

#[test]
fn givens_agree_with_the_brute_force() {
    let puzzles = [
        random_puzzles(1, 120, 30..=45),
        random_puzzles(2, 30, 70..=81),
    ]
    .concat();
    let expected: Vec<_> = puzzles
        .iter()
        .map(|p| brute_force(&candidates(p)))
        .collect();
    let totals: Vec<_> = expected.iter().map(|all| all.len() as u64).collect();
    assert_varied(&totals);
    for mut kernel in kernels() {
        for limit in [0, 1, 2, 7, u64::MAX] {
            let counts: Vec<_> = totals.iter().map(|&total| total.min(limit)).collect();
            assert_eq!(count(&mut kernel, &puzzles, limit), counts);
            for (index, answer) in solve(&mut kernel, &puzzles, limit).iter().enumerate() {
                assert_eq!(answer.count, counts[index]);
                assert!(answer.count == 0 || expected[index].contains(&answer.first));
            }
        }
    }
}

#[test]
fn pencil_marks_agree_with_the_brute_force() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let mut totals = Vec::new();
    for round in 0..90 {
        let mut marks = candidates(&random_grid(random));
        // Making up to three digits interchangeable multiplies the solutions.
        let mixed = (1 << (round % 4)) - 1;
        marks = marks.map(|digit| if digit & mixed == 0 { digit } else { mixed });
        for _ in 0..random.random_range(50..250) {
            marks[random.random_range(0..81)] |= 1 << random.random_range(0..9);
        }
        if round % 3 == 0 {
            marks[random.random_range(0..81)] &= random.random::<u16>();
        }
        let expected = brute_force(&marks);
        totals.push(expected.len() as u64);
        // Bits beyond the ninth mean nothing.
        marks[round % 81] |= 0xfe00;
        for mut kernel in kernels() {
            let mut listed = list(&mut kernel, &marks, usize::MAX);
            listed.sort();
            assert_eq!(listed, expected);
        }
    }
    assert_varied(&totals);
}

#[test]
fn counts_agree_with_links() {
    let puzzles = [
        random_puzzles(4, 90, 22..=40),
        random_puzzles(5, 30, 1..=22),
    ]
    .concat();
    let links = |puzzle| count_with_links(&candidates(puzzle), 200);
    let expected: Vec<_> = puzzles.iter().map(links).collect();
    assert_varied(&expected);
    for mut kernel in kernels() {
        assert_eq!(count(&mut kernel, &puzzles, 200), expected);
    }
}

#[test]
fn solutions_depend_on_nothing_but_the_puzzle() {
    let puzzles = random_puzzles(6, 100, 1..=35);
    let answers = solve(&mut Kernel::new(Vectors::Portable), &puzzles, 40);
    for mut kernel in kernels() {
        for size in [1, 5, 17, 100] {
            let mut batched = Vec::new();
            for batch in puzzles.chunks(size) {
                kernel.solve_batch(batch, 40, NEVER, &mut batched);
            }
            assert_eq!(batched, answers);
        }
        for (puzzle, answer) in puzzles.iter().zip(&answers) {
            let marks = candidates(puzzle);
            let listed = list(&mut kernel, &marks, 40);
            assert_eq!(
                listed,
                list(&mut Kernel::new(Vectors::Portable), &marks, 40)
            );
            assert_eq!(listed.len() as u64, answer.count);
            assert!(listed.iter().all(|grid| solves(grid, &marks)));
            if let Some(&first) = listed.first() {
                assert_eq!(first, answer.first);
                assert_eq!(first, solve(&mut kernel, &[*puzzle], 1)[0].first);
            }
        }
    }
}

#[test]
fn two_equal_givens_in_any_house_leave_no_solution() {
    let clash = |pair: usize| {
        let (a, b) = (pair / 81, pair % 81);
        let peers = a < b && houses(a).iter().any(|house| houses(b).contains(house));
        peers.then(|| from_fn(|cell| if cell == a || cell == b { 5 } else { 0 }))
    };
    let puzzles: Vec<Cells> = (0..81 * 81).filter_map(clash).collect();
    for mut kernel in kernels() {
        assert_eq!(count(&mut kernel, &puzzles, 1), [0; 810]);
    }
}

/// Grids on which a weaker search gets lost among guesses that do not matter.
#[test]
fn sparse_grids_finish_before_the_first_poll() {
    let mut puzzles = [
        "5.2..7..........3.......1.6.2.5......8..7.....4............6....1.......9........",
        "7........................4....7..3614........2..................13.......8.......",
        "1......5.......9.1....1.......7.......7..6........4....4.38.......6............7.",
    ]
    .map(|text| (candidates(&parse(text)), true))
    .to_vec();
    // Four cells of the top left box have three digits between them.
    let mut cramped = [0x1ff; 81];
    for cell in [0, 1, 10, 20] {
        cramped[cell] = 0b111;
    }
    // Four rows have three columns for the digit 9.
    let fish = from_fn(|cell| {
        if [0, 1, 3, 6].contains(&(cell / 9)) && cell % 3 != 0 {
            0xff
        } else {
            0x1ff
        }
    });
    let impossible =
        ".9..........6.....6......3.7.4.2............2..2..34...3..791...1.5......8.3.....";
    puzzles.extend([cramped, fish, candidates(&parse(impossible))].map(|marks| (marks, false)));
    for mut kernel in kernels() {
        for (marks, solvable) in &puzzles {
            let mut found = false;
            assert!(kernel.for_each(marks, &|| true, &mut |grid| {
                found = solves(grid, marks);
                ControlFlow::Break(())
            }));
            assert_eq!(found, *solvable);
        }
    }
}

#[test]
fn stopping_keeps_the_answers_before_the_first_unfinished_puzzle() {
    let mut puzzles = random_puzzles(7, 60, 35..=45);
    let expected = solve(
        &mut Kernel::new(Vectors::Portable),
        &puzzles[..40],
        u64::MAX,
    );
    puzzles[40] = [0; 81];
    for mut kernel in kernels() {
        let polls = Cell::new(0);
        let second_poll = || polls.replace(polls.get() + 1) >= 1;
        let (mut answers, mut counts) = (Vec::new(), vec![7]);
        kernel.solve_batch(&puzzles, u64::MAX, &second_poll, &mut answers);
        assert_eq!((&answers, polls.get()), (&expected, 2));
        kernel.count_batch(&puzzles, u64::MAX, &|| true, &mut counts);
        assert!(
            counts
                .into_iter()
                .eq([7].into_iter().chain(expected.iter().map(|a| a.count)))
        );
        assert!(!kernel.for_each(&[0x1ff; 81], &|| true, &mut |_| ControlFlow::Continue(())));
        assert_eq!(solve(&mut kernel, &puzzles[..40], u64::MAX), expected);
    }
}

#[test]
fn the_ceiling_limits_the_back_end() {
    assert!(matches!(
        BackEnd::best(Vectors::Portable),
        BackEnd::Portable
    ));
    let name = |back_end| format!("{back_end:?}");
    assert!(!name(BackEnd::best(Vectors::Avx2)).contains("avx512: true"));
    assert_eq!(
        name(BackEnd::best(Vectors::Best)),
        name(BackEnd::available().last().unwrap())
    );
}

#[test]
fn a_solver_takes_the_vectors_that_it_is_given_whatever_the_environment_says() {
    for vectors in [Vectors::Portable, Vectors::Avx2, Vectors::Best] {
        let solver = crate::sudoku::Solver::new().vectors(vectors);
        // Batches and generators make their threads' solvers from the settings.
        let copy = solver.settings.clone().into_solver();
        assert_eq!(solver.kernel.back_end, BackEnd::best(vectors));
        assert_eq!(copy.kernel.back_end, BackEnd::best(vectors));
    }
    if std::env::var_os("PAVANE_VECTORS").is_none() {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        again
            .arg("a_solver_takes_the_vectors")
            .env("PAVANE_VECTORS", "portable");
        let output = again.output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}
