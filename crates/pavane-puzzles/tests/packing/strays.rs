//! A stray line or word in a valid file is refused, or reported, or means what the manual says.
//!
//! What the manual says comes from a second reader here, for flat boards without placed pieces.

use std::collections::{BTreeMap, BTreeSet};

use pavane_puzzles::packing::Puzzle;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Cells = BTreeSet<(i32, i32)>;

const BOARDS: [&str; 5] = [
    "board 3x4",
    "board\n####\n#.##\n####",
    "board\n# # # #\n# # # .\n# # # #",
    "board\n#\t#\t#\t#\n#\t\t#\t#\n#\t#\t#\t#",
    "board\nMon Tue Wed\n10  11  12\n20  #   22\nleave 11",
];
const PIECES: [&str; 3] = [
    "piece L x2\n#.\n##\n\n# Another\npiece D\n##\npiece M\n#",
    "pieces\nL..DD\nLL..M",
    "piece L fixed\n# .\n# #\npieces domino\npiece M\n#",
];
const STRAYS: [&str; 26] = [
    "",
    "// note",
    "# a note",
    "#",
    "##",
    "#.#",
    "# #",
    ".",
    "#--#",
    "-",
    "- -",
    "#ZZ#",
    "z",
    "note",
    "two words",
    "peices",
    "x3",
    "7",
    "fixed",
    "domino",
    "leave",
    "leave Tue",
    "board",
    "piece",
    "version 1",
    "\x1b[2J",
];

#[derive(Debug, Default, PartialEq)]
struct Meaning {
    cells: Cells,
    labels: Vec<String>,
    positions: BTreeSet<Cells>,
    copies: u32,
}

fn as_read(puzzle: &Puzzle) -> Meaning {
    let model = puzzle.model().unwrap();
    let cell = |name: &str| {
        let (row, column) = name.strip_prefix('r')?.split_once('c')?;
        Some((row.parse().ok()?, column.parse().ok()?))
    };
    let problem = model.problem();
    let counts = problem.items().filter(|item| item.name().starts_with('#'));
    let position = |option: pavane::OptionRef| {
        option
            .entries()
            .filter_map(|(item, _)| cell(item.name()))
            .collect()
    };
    Meaning {
        cells: problem
            .items()
            .filter_map(|item| cell(item.name()))
            .collect(),
        labels: puzzle.labels().map(String::from).collect(),
        positions: problem.options().map(position).collect(),
        copies: counts.map(|item| *item.bounds().unwrap().start()).sum(),
    }
}

/// The symbol of each cell of a drawing, from `(1, 1)`.
fn symbols(rows: &[&str], is_board: bool) -> BTreeMap<(i32, i32), String> {
    let has_tabs = rows.iter().any(|row| row.contains('\t'));
    let is_spaced = rows
        .iter()
        .all(|row| row.split(' ').all(|word| word.len() == 1));
    let has_labels = is_board && rows.concat().contains(|c| !"#. ".contains(c));
    let mut symbols = BTreeMap::new();
    for (row, text) in (1..).zip(rows) {
        let fields: Vec<&str> = match () {
            () if has_tabs => text.split('\t').collect(),
            () if is_spaced || has_labels => text.split_whitespace().collect(),
            () => text.split_inclusive(|_| true).collect(),
        };
        let cells = (1..).zip(fields.into_iter().map(str::trim));
        let cells = cells.filter(|(_, field)| !["", "."].contains(field));
        symbols.extend(cells.map(|(column, field)| ((row, column), field.to_owned())));
    }
    symbols
}

/// A shape, how many there are, and whether it is fixed.
type Piece = (Cells, u32, bool);

fn piece(cells: Cells, terms: &[&str]) -> Piece {
    let count = |term: &&str| term.trim_start_matches('x').parse().ok();
    (
        cells,
        terms.iter().find_map(count).unwrap_or(1),
        terms.contains(&"fixed"),
    )
}

fn by_the_manual(text: &str) -> Meaning {
    let (mut board, mut pieces, mut left) = (BTreeMap::new(), Vec::new(), Vec::new());
    let lines = text.lines().filter(|line| !line.starts_with("//"));
    let mut lines = lines
        .map(|line| line.split("//").next().unwrap().trim_end())
        .peekable();
    let is_row = |line: &&str| {
        let first = line.split(' ').next().unwrap();
        !line.is_empty() && !["board", "piece", "pieces", "leave", "version"].contains(&first)
    };
    while let Some(line) = lines.next() {
        let words = Vec::from_iter(line.split_whitespace().take_while(|word| *word != "#"));
        let mut drawing = |is_board| {
            while lines.next_if_eq(&"").is_some() {}
            let rows = Vec::from_iter(std::iter::from_fn(|| lines.next_if(is_row)));
            symbols(&rows, is_board)
        };
        match words[..] {
            ["board"] => board = drawing(true),
            ["board", "3x4"] => board = symbols(&["####"; 3], true),
            ["leave", ref labels @ ..] => left.extend_from_slice(labels),
            ["piece", ref rest @ ..] => {
                let is_named = rest
                    .first()
                    .is_some_and(|word| !["x3", "fixed"].contains(word));
                let cells = drawing(false).into_keys().collect();
                pieces.push(piece(cells, &rest[usize::from(is_named)..]));
            }
            ["pieces", "domino", ..] => {
                let dominoes = words.split(|word| *word == "domino").skip(1);
                pieces.extend(dominoes.map(|terms| piece([(0, 0), (0, 1)].into(), terms)));
            }
            ["pieces", ref terms @ ..] => {
                let mut letters = BTreeMap::<_, Cells>::new();
                for (cell, letter) in drawing(false) {
                    letters.entry(letter).or_default().insert(cell);
                }
                pieces.extend(letters.into_values().map(|cells| piece(cells, terms)));
            }
            _ => assert!(
                line.is_empty() || line.starts_with('#') || line == "version 1",
                "{text}"
            ),
        }
    }
    let open = board
        .iter()
        .filter(|(_, symbol)| !left.contains(&symbol.as_str()));
    let cells = Cells::from_iter(open.map(|(&cell, _)| cell));
    Meaning {
        labels: board.into_values().filter(|symbol| symbol != "#").collect(),
        positions: pieces
            .iter()
            .flat_map(|piece| positions(piece, &cells))
            .collect(),
        copies: pieces.iter().map(|piece| piece.1).sum(),
        cells,
    }
}

fn positions((shape, _, is_fixed): &Piece, board: &Cells) -> Vec<Cells> {
    let mut positions = Vec::new();
    for motion in 0..if *is_fixed { 1 } else { 8 } {
        let sign = |bit: i32| if motion & bit == 0 { 1 } else { -1 };
        let swap = |&(y, x): &(i32, i32)| if motion < 4 { (y, x) } else { (x, y) };
        let form = Vec::from_iter(
            shape
                .iter()
                .map(swap)
                .map(|(y, x)| (y * sign(1), x * sign(2))),
        );
        let at = |&(row, column): &(i32, i32)| {
            let shift = |(y, x): &(i32, i32)| (y - form[0].0 + row, x - form[0].1 + column);
            Cells::from_iter(form.iter().map(shift))
        };
        positions.extend(board.iter().map(at).filter(|cells| cells.is_subset(board)));
    }
    positions
}

/// The text with the stray as a line of its own, or as a word of a line that is not blank.
fn with_stray(text: &str, stray: &str, random: &mut ChaCha8Rng) -> String {
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    let index = random.random_range(0..=lines.len());
    match lines.get_mut(index) {
        Some(line) if !line.is_empty() && random.random() => {
            let ends = line.match_indices([' ', '\t']).map(|(end, _)| end);
            let ends = Vec::from_iter(ends.chain([line.len()]));
            line.insert_str(*ends.choose(random).unwrap(), &format!(" {stray}"));
        }
        _ => lines.insert(index, stray.into()),
    }
    lines.join("\n")
}

#[test]
fn a_stray_is_refused_or_reported_or_means_what_the_manual_says() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let (mut refused, mut reported, mut changed) = (0, 0, 0);
    for _ in 0..5000 {
        let mut sections = [
            BOARDS.choose(random).unwrap(),
            PIECES.choose(random).unwrap(),
        ];
        sections.rotate_left(random.random_range(0..2));
        let gap = ["\n", "\n\n"].choose(random).unwrap();
        let clean = format!("{}{gap}{}", sections[0], sections[1]);
        let stray = *STRAYS.choose(random).unwrap();
        let text = with_stray(&clean, stray, random);
        let puzzle = match text.parse::<Puzzle>() {
            Ok(puzzle) => puzzle,
            Err(error) => {
                assert!(error.line().is_some(), "{text}: {error}");
                assert!(!error.message().contains(char::is_control), "{text}");
                refused += 1;
                continue;
            }
        };
        let meaning = as_read(&puzzle);
        assert_eq!(meaning, by_the_manual(&text), "{text}");
        let is_same = meaning == by_the_manual(&clean);
        let is_reported = !puzzle.warnings().is_empty();
        let may_be_idle = stray.starts_with(['/', '#'])
            || ["", ".", "version 1", "fixed"].contains(&stray)
            || !text.lines().any(|line| line == "# Another") && text.contains("Another");
        assert!(!is_same || is_reported || may_be_idle, "{text}");
        (reported, changed) = (
            reported + u32::from(is_reported),
            changed + u32::from(!is_same),
        );
    }
    assert!(refused.min(reported).min(changed) > 100);
}
