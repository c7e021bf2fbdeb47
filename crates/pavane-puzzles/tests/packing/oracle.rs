//! Random small puzzles, against a brute force that shares no geometry with the library.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::ControlFlow;

use pavane::Engine;
use pavane_puzzles::packing::Placement;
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

/// A piece as the file has it.
struct Piece {
    forms: BTreeSet<Cells>,
    low: usize,
    high: usize,
    placed: Vec<Cells>,
}

impl Piece {
    fn positions(&self, room: &Cells) -> BTreeSet<Cells> {
        let from = |&first| (self.forms.iter()).map(move |form| shifted(form, [0; 3], first));
        let all = room.iter().flat_map(from);
        all.filter(|cells| cells.is_subset(room)).collect()
    }
}

/// Pieces with the same positions.
#[derive(PartialEq)]
struct Kind {
    positions: BTreeSet<Cells>,
    low: usize,
    high: usize,
}

type Packing = BTreeSet<(usize, Cells)>;

#[derive(Default)]
struct Case {
    text: String,
    /// Without the cells that are left open.
    board: Cells,
    optional: Cells,
    /// Without the placed pieces too.
    free: Cells,
    pieces: Vec<Piece>,
    kinds: Vec<Kind>,
    placed: Packing,
    /// Whether two pieces are alike on this board, and would not be on every one.
    has_lookalikes: bool,
}

const NAMES: [&str; 6] = ["A", "B", "C", "D", "E", "F"];

fn drawing(symbols: &BTreeMap<Cell, String>) -> String {
    let symbol = |cell: Cell| symbols.get(&cell).map_or(".", String::as_str);
    let row = |z, y| Vec::from_iter((0..4).map(|x| symbol([z, y, x]))).join(" ") + "\n";
    let layers = 0..=symbols.keys().last().unwrap()[0];
    Vec::from_iter(layers.map(|z| String::from_iter((0..4).map(|y| row(z, y))))).join("---\n")
}

fn marked<'a>(cells: &'a Cells, symbol: &'a str) -> impl Iterator<Item = (Cell, String)> {
    cells.iter().map(move |&cell| (cell, symbol.to_owned()))
}

fn block([layers, rows, columns]: Cell) -> Cells {
    (0..layers * rows * columns)
        .map(|n| [n / columns / rows, n / columns % rows, n % columns])
        .collect()
}

const SIZES: [Cell; 9] = [
    [1, 1, 4],
    [1, 2, 3],
    [1, 2, 4],
    [1, 2, 4],
    [1, 3, 3],
    [1, 3, 4],
    [1, 4, 4],
    [2, 2, 2],
    [2, 2, 3],
];

/// Some are followed by their mirror image or their quarter turn.
const SHAPES: [&[Cell]; 9] = [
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

impl Case {
    fn new(random: &mut ChaCha8Rng) -> Self {
        let (mut case, size) = (Self::default(), *SIZES.choose(random).unwrap());
        let mut symbols = case.add_board(size, random);
        let count = |random: &mut ChaCha8Rng| {
            let low = *[0, 0, 0, 1, 1, 2].choose(random).unwrap();
            (low, low + [0, 1, 2, 9, 9].choose(random).unwrap())
        };
        let word = |random: &mut ChaCha8Rng| {
            let words = ["", "", "turn", "turn", "fixed", "flip"];
            *words.choose(random).unwrap()
        };
        for _ in 0..random.random_range(1..=3) {
            // Small shapes come oftener, since they leave more puzzles with a packing.
            let largest = random.random_range(1..SHAPES.len());
            let shape = random.random_range(0..=largest);
            let (own_count, own_word) = (count(random), word(random));
            case.add_piece(SHAPES[shape], own_count, own_word, size);
            match (random.random_range(0..4), SHAPES.get(shape + 1)) {
                (0, Some(next)) => case.add_piece(next, own_count, own_word, size),
                (1 | 2, _) => case.add_piece(SHAPES[shape], count(random), word(random), size),
                _ => {}
            }
        }
        for _ in 0..*[0, 0, 1, 1, 2].choose(random).unwrap() {
            let index = random.random_range(0..case.pieces.len());
            let piece = &mut case.pieces[index];
            let positions = Vec::from_iter(piece.positions(&(&case.free - &case.optional)));
            if let Some(cells) = positions.choose(random)
                && piece.placed.len() < piece.high
            {
                let name = [NAMES[index].to_owned(), NAMES[index].to_lowercase()];
                symbols.extend(marked(cells, &name[piece.placed.len()]));
                piece.placed.push(cells.clone());
                case.free = &case.free - cells;
            }
        }
        write!(case.text, "board\n{}", drawing(&symbols)).unwrap();
        case.sort_pieces();
        case
    }

    /// A box with perhaps a cell or two that are holes, optional or left open. Returns its symbols.
    fn add_board(&mut self, size: Cell, random: &mut ChaCha8Rng) -> BTreeMap<Cell, String> {
        let cell = size.map(|side| random.random_range(0..side));
        let opposite = [0, 1, 2].map(|axis| size[axis] - 1 - cell[axis]);
        let odd = Cells::from_iter(
            [cell, opposite]
                .into_iter()
                .take(random.random_range(0..=2)),
        );
        self.board = &block(size) - &odd;
        let mut symbols = BTreeMap::from_iter(marked(&self.board, "#"));
        match random.random_range(0..3) {
            0 => {
                symbols.extend(marked(&odd, "?"));
                (self.board, self.optional) = (block(size), odd);
            }
            1 => {
                for (&cell, label) in odd.iter().zip(["1", "2"]) {
                    symbols.insert(cell, label.into());
                    writeln!(self.text, "leave {label}").unwrap();
                }
            }
            _ => {}
        }
        self.free = self.board.clone();
        symbols
    }

    fn add_piece(&mut self, shape: &[Cell], (low, high): (usize, usize), word: &str, size: Cell) {
        let shape = Cells::from_iter(shape.iter().copied());
        let generators: &[Map] = match word {
            "fixed" => &[],
            "turn" if size[0] == 1 && shape.last().unwrap()[0] == 0 => &[SPIN],
            "flip" => &[SPIN, TIP, MIRROR],
            _ => &[SPIN, TIP],
        };
        let form = |motion: Motion| at_origin(&moved(&shape, &motion));
        let high = if shape.len() == 1 {
            high.min(low + 1)
        } else {
            high
        };
        let (name, drawing) = (
            NAMES[self.pieces.len()],
            drawing(&marked(&shape, "#").collect()),
        );
        write!(self.text, "piece {name} x{low}-{high} {word}\n{drawing}").unwrap();
        self.pieces.push(Piece {
            forms: group(generators).into_iter().map(form).collect(),
            low,
            high,
            placed: Vec::new(),
        });
    }

    fn sort_pieces(&mut self) {
        let mut first_forms = Vec::new();
        for piece in &self.pieces {
            let mut positions = piece.positions(&self.free);
            if positions.is_empty() && !piece.placed.is_empty() {
                positions = piece.positions(&self.board);
            }
            let known = (self.kinds.iter()).position(|kind| kind.positions == positions);
            let index = known.unwrap_or_else(|| {
                first_forms.push(&piece.forms);
                let (low, high) = (0, 0);
                self.kinds.push(Kind {
                    positions,
                    low,
                    high,
                });
                self.kinds.len() - 1
            });
            let kind = &mut self.kinds[index];
            kind.low += piece.low.max(piece.placed.len());
            kind.high += piece.high;
            self.has_lookalikes |= *first_forms[index] != piece.forms && !kind.positions.is_empty();
            (self.placed).extend(piece.placed.iter().map(|cells| (index, cells.clone())));
        }
    }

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
        let kinds = self.kinds.iter().enumerate();
        for (index, kind) in kinds.filter(|(n, kind)| used(*n) < kind.high) {
            let fits = |cells: &&Cells| cells.first() == Some(&first) && cells.is_subset(open);
            for cells in kind.positions.iter().filter(fits) {
                let more = packing | &Packing::from([(index, cells.clone())]);
                self.extend(&(open - cells), &more, all);
            }
        }
    }

    fn classes(&self, all: &BTreeSet<Packing>) -> usize {
        let mut least = Vec::from_iter(all.iter().cloned());
        for motion in group(&[SPIN, TIP, MIRROR]) {
            let from = *moved(&self.board, &motion).first().unwrap();
            let image =
                |cells: &Cells| shifted(&moved(cells, &motion), from, *self.board.first().unwrap());
            let twin = |kind: &Kind| {
                let positions = kind.positions.iter().filter(|_| kind.high > 0);
                let twin = Kind {
                    positions: positions.map(image).collect(),
                    ..*kind
                };
                let is_twin = |kind: &Kind| *kind == twin || twin.positions.is_empty();
                self.kinds.iter().position(is_twin)
            };
            let Some(twins) = self.kinds.iter().map(twin).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let turned = |packing: &Packing| -> Packing {
                let turn = |(kind, cells): &(usize, Cells)| (twins[*kind], image(cells));
                packing.iter().map(turn).collect()
            };
            if image(&self.board) == self.board
                && image(&self.optional) == self.optional
                && turned(&self.placed) == self.placed
            {
                for (packing, least) in all.iter().zip(&mut least) {
                    *least = turned(packing).min(least.clone());
                }
            }
        }
        BTreeSet::from_iter(least).len()
    }

    /// Whether each name is on as many pieces as its count allows, in positions that it may take.
    fn is_well_named(&self, packing: &pavane_puzzles::packing::Packing) -> bool {
        self.pieces.iter().zip(NAMES).all(|(piece, name)| {
            let own = packing.placements().iter().filter(|own| own.name() == name);
            let cells = |own: &Placement| own.cells().map(|cell| cell.map(|n| n as i32)).collect();
            let copies: Vec<Cells> = own.map(cells).collect();
            (piece.low..=piece.high).contains(&copies.len())
                && piece.placed.iter().all(|cells| copies.contains(cells))
                && (copies.iter()).all(|cells| piece.forms.contains(&at_origin(cells)))
        })
    }
}

#[test]
fn counts_classes_and_names_agree_with_brute_force() {
    let (random, mut reached) = (&mut ChaCha8Rng::seed_from_u64(7), [0; 4]);
    for _ in 0..1500 {
        let case = Case::new(random);
        let (model, text) = (drawn(&case.text), &case.text);
        let query = model.problem().query();
        if query.count_up_to(500u32).unwrap() == 500u32.into() {
            continue;
        }
        let mut all = BTreeSet::new();
        case.extend(&case.free, &case.placed, &mut all);
        let (distinct, classes) = (case.classes(&all), model.classes(&query));
        let expected = (all.len() as u64, distinct as u64);
        assert_eq!(crate::counts(&model), expected, "{text}");

        let mut representatives = 0;
        let listed = query.clone().engine(Engine::Links).visit(|options| {
            representatives += u64::from(classes.is_representative(options));
            assert!(case.is_well_named(&model.packing(options)), "{text}");
            ControlFlow::Continue(())
        });
        assert_eq!((listed.unwrap(), representatives), expected, "{text}");
        let is_explained = model.explain(&query).unwrap().is_some();
        assert_eq!(is_explained, all.is_empty(), "{text}");

        let has_lookalikes = case.has_lookalikes && !all.is_empty();
        let features = [
            distinct * classes.symmetries() > all.len(),
            has_lookalikes && classes.symmetries() > 1,
            has_lookalikes && !case.placed.is_empty(),
            has_lookalikes && text.contains("leave"),
        ];
        (reached.iter_mut().zip(features)).for_each(|(cases, is_met)| *cases += u32::from(is_met));
    }
    assert!(reached.iter().all(|&cases| cases > 10), "{reached:?}");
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
