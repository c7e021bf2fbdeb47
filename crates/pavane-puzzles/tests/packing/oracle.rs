//! Random small puzzles, against a brute force that shares no geometry with the library.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::ControlFlow;

use pavane::Engine;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::drawn;

type Cell = [i32; 3];
type Cells = BTreeSet<Cell>;
type Map = fn(Cell) -> Cell;
type Motion = Vec<Map>;

const SPIN: Map = |[z, y, x]| [z, x, -y];
const TIP: Map = |[z, y, x]| [y, -z, x];
const MIRROR: Map = |[z, y, x]| [z, y, -x];

fn moved(cells: &Cells, motion: &[Map]) -> Cells {
    cells
        .iter()
        .map(|&cell| motion.iter().fold(cell, |cell, map| map(cell)))
        .collect()
}

fn shifted(cells: &Cells, from: Cell, to: Cell) -> Cells {
    (cells
        .iter()
        .map(|cell| [0, 1, 2].map(|axis| cell[axis] - from[axis] + to[axis])))
    .collect()
}

fn at_origin(cells: &Cells) -> Cells {
    shifted(cells, *cells.first().unwrap(), [0; 3])
}

fn group(generators: &[Map]) -> Vec<Motion> {
    let probe = |motion: &Motion| moved(&Cells::from([[1, 2, 3]]), motion);
    let (mut motions, mut done) = (vec![Motion::new()], 0);
    while done < motions.len() {
        for &generator in generators {
            let longer = [&motions[done][..], &[generator]].concat();
            if motions.iter().all(|motion| probe(motion) != probe(&longer)) {
                motions.push(longer);
            }
        }
        done += 1;
    }
    motions
}

#[derive(PartialEq)]
struct Kind {
    forms: BTreeSet<Cells>,
    low: usize,
    high: usize,
}

type Packing = BTreeSet<(usize, Cells)>;

struct Case {
    text: String,
    board: Cells,
    optional: Cells,
    kinds: Vec<Kind>,
}

fn drawing(cells: &Cells, optional: &Cells) -> String {
    let symbol = |cell| match (cells.contains(&cell), optional.contains(&cell)) {
        (false, _) => '.',
        (true, false) => '#',
        (true, true) => '?',
    };
    let row = |z, y| String::from_iter((0..4).map(|x| symbol([z, y, x]))) + "\n";
    let layers =
        (0..=cells.last().unwrap()[0]).map(|z| String::from_iter((0..4).map(|y| row(z, y))));
    Vec::from_iter(layers).join("---\n")
}

fn block([layers, rows, columns]: Cell) -> Cells {
    (0..layers * rows * columns)
        .map(|n| [n / columns / rows, n / columns % rows, n % columns])
        .collect()
}

fn case(random: &mut ChaCha8Rng) -> Case {
    let sizes = [
        [1, 1, 4],
        [1, 2, 4],
        [1, 3, 3],
        [1, 3, 4],
        [1, 4, 4],
        [2, 2, 2],
        [2, 2, 3],
    ];
    let size = *sizes.choose(random).unwrap();
    let (mut board, mut optional) = (block(size), Cells::new());
    for _ in 0..random.random_range(0..2) {
        let cell = size.map(|side| random.random_range(0..side));
        let opposite = [0, 1, 2].map(|axis| size[axis] - 1 - cell[axis]);
        let cells = &[cell, opposite][..random.random_range(1..=2)];
        if random.random() {
            optional.extend(cells);
        } else {
            board.retain(|cell| !cells.contains(cell));
        }
    }
    let shapes: [&[Cell]; 9] = [
        &[[0, 0, 0]],
        &[[0, 0, 0], [0, 0, 1]],
        &[[0, 0, 0], [0, 1, 0]],
        &[[0, 0, 0], [0, 0, 1], [0, 1, 0]],
        &[[0, 0, 0], [0, 0, 1], [0, 0, 2]],
        &[[0, 0, 0], [0, 0, 1], [0, 0, 2], [0, 1, 0]],
        &[[0, 0, 0], [0, 0, 1], [0, 0, 2], [0, 1, 2]],
        &[[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 0, 0]],
        &[[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 0, 1]],
    ];
    let mut text = format!("board\n{}", drawing(&board, &optional));
    let mut kinds: Vec<Kind> = Vec::new();
    for _ in 0..random.random_range(1..=3) {
        let first = random.random_range(0..shapes.len());
        let (low, spare) = (
            random.random_range(0..3),
            *[0, 1, 2, 9].choose(random).unwrap(),
        );
        let word = *["", "", "", "turn", "fixed", "flip"]
            .choose(random)
            .unwrap();
        // Some shapes are followed by their mirror image or their quarter turn.
        for shape in shapes[first..].iter().take(random.random_range(1..=2)) {
            let shape = Cells::from_iter(shape.iter().copied());
            let generators: &[Map] = match word {
                "fixed" => &[],
                "turn" if size[0] == 1 && shape.last().unwrap()[0] == 0 => &[SPIN],
                "flip" => &[SPIN, TIP, MIRROR],
                _ => &[SPIN, TIP],
            };
            let forms = group(generators)
                .iter()
                .map(|motion| at_origin(&moved(&shape, motion)))
                .collect();
            let high = low
                + if shape.len() == 1 {
                    spare.min(1)
                } else {
                    spare
                };
            write!(
                text,
                "piece x{low}-{high} {word}\n{}",
                drawing(&shape, &Cells::new())
            )
            .unwrap();
            match kinds.iter_mut().find(|kind| kind.forms == forms) {
                Some(kind) => (kind.low, kind.high) = (kind.low + low, kind.high + high),
                None => kinds.push(Kind { forms, low, high }),
            }
        }
    }
    Case {
        text,
        board,
        optional,
        kinds,
    }
}

impl Case {
    fn extend(&self, open: &Cells, packing: &Packing, all: &mut BTreeSet<Packing>) {
        let used = |kind| packing.iter().filter(|(own, _)| *own == kind).count();
        let Some(&first) = open.first() else {
            if (0..self.kinds.len()).all(|kind| used(kind) >= self.kinds[kind].low) {
                all.insert(packing.clone());
            }
            return;
        };
        if self.optional.contains(&first) {
            self.extend(&(open - &Cells::from([first])), packing, all);
        }
        for (index, kind) in self
            .kinds
            .iter()
            .enumerate()
            .filter(|(n, kind)| used(*n) < kind.high)
        {
            let positions = kind.forms.iter().map(|form| shifted(form, [0; 3], first));
            for cells in positions.filter(|cells| cells.is_subset(open)) {
                self.extend(
                    &(open - &cells),
                    &(packing | &Packing::from([(index, cells.clone())])),
                    all,
                );
            }
        }
    }

    fn classes(&self, all: &BTreeSet<Packing>) -> usize {
        let mut least = Vec::from_iter(all.iter().cloned());
        for motion in group(&[SPIN, TIP, MIRROR]) {
            let from = *moved(&self.board, &motion).first().unwrap();
            let image = |cells| shifted(&moved(cells, &motion), from, *self.board.first().unwrap());
            let twin = |kind: &Kind| {
                let forms = kind
                    .forms
                    .iter()
                    .map(|form| at_origin(&moved(form, &motion)))
                    .collect();
                let twin = Kind { forms, ..*kind };
                self.kinds.iter().position(|kind| *kind == twin)
            };
            let Some(twins) = self.kinds.iter().map(twin).collect::<Option<Vec<_>>>() else {
                continue;
            };
            if image(&self.board) == self.board && image(&self.optional) == self.optional {
                for (packing, least) in all.iter().zip(&mut least) {
                    let image = packing
                        .iter()
                        .map(|(kind, cells)| (twins[*kind], image(cells)));
                    *least = Packing::from_iter(image).min(least.clone());
                }
            }
        }
        BTreeSet::from_iter(least).len()
    }
}

#[test]
fn counts_and_classes_agree_with_brute_force() {
    let (random, mut with_symmetric_packings) = (&mut ChaCha8Rng::seed_from_u64(7), 0);
    for _ in 0..400 {
        let case = case(random);
        let model = drawn(&case.text);
        let query = model.problem().query();
        if query.count_up_to(1500u32).unwrap() == 1500u32.into() {
            continue;
        }
        let mut all = BTreeSet::new();
        case.extend(&case.board, &Packing::new(), &mut all);
        let (distinct, classes) = (case.classes(&all), model.classes(&query));
        assert_eq!(
            crate::counts(&model),
            (all.len() as u64, distinct as u64),
            "{}",
            case.text
        );

        let mut representatives = 0;
        let listed = query.clone().engine(Engine::Links).visit(|options| {
            representatives += usize::from(classes.is_representative(options));
            ControlFlow::Continue(())
        });
        assert_eq!(
            (listed, representatives),
            (Ok(all.len() as u64), distinct),
            "{}",
            case.text
        );
        assert_eq!(
            model.explain(&query).unwrap().is_some(),
            all.is_empty(),
            "{}",
            case.text
        );
        with_symmetric_packings += usize::from(distinct * classes.symmetries() > all.len());
    }
    assert!(with_symmetric_packings > 20, "{with_symmetric_packings}");
}

#[test]
fn decisions_keep_only_the_symmetries_that_respect_them() {
    let model = crate::boxed("4x4", "dominoes, O-tetromino x0-2");
    for option in 0..model.problem().option_count() {
        let query = || model.problem().query();
        for query in [
            query().force([option]).unwrap(),
            query().forbid([option]).unwrap(),
        ] {
            let classes = model.classes(&query);
            let solutions = query.solutions().map(Result::unwrap);
            let listed = solutions.filter(|solution| classes.is_representative(solution.options()));
            assert_eq!(classes.count().unwrap(), listed.count().into());
        }
    }
}
