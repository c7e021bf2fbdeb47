//! Published variants, where the public data is beside the checkout.

use std::fs;
use std::path::{Path, PathBuf};

use pavane_puzzles::sudoku::{Batch, Puzzle, Question, Reader, Solver};

use crate::samples::run;

fn folder() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/sudoku/variants");
    folder.is_dir().then_some(folder)
}

/// A rule file for a puzzle in the notation of the Interactive Sudoku Solver, if it is square.
fn translate(code: &str) -> Option<String> {
    let terms = Vec::from_iter(code.split('.').map(|term| Vec::from_iter(term.split('~'))));
    let shape = terms
        .iter()
        .find(|term| term[0] == "Shape")
        .map_or(&["9x9"][..], |term| &term[1..]);
    let (rows, columns) = shape[0].split_once('x')?;
    let (size, shift): (usize, _) = (
        rows.parse().ok().filter(|_| rows == columns)?,
        shape.len() - 1,
    );
    let place = |cell: &str| [1, 3].map(|at| usize::from_str_radix(&cell[at..=at], 17).unwrap());
    let (mut rules, mut layout, mut marks) = (
        vec!["overlapping"],
        String::new(),
        vec![String::new(); size * size],
    );
    let has_boxes = terms.iter().all(|term| term[0] != "NoBoxes");
    for term in &terms {
        match term[..] {
            [
                rule @ ("Diagonal" | "Windoku" | "AntiKnight" | "AntiKing"),
                ..,
            ] => rules.push(rule),
            ["Jigsaw", map] => {
                rules.extend(has_boxes.then_some("boxes"));
                layout += &format!("regions\n{map}\n");
            }
            ["Cage", sum, ref cells @ ..] => {
                let sum = if sum == "0" {
                    "?".into()
                } else {
                    (sum.parse::<usize>().unwrap() + shift * cells.len()).to_string()
                };
                layout += &format!("cage {sum} {}\n", cells.join(" "));
            }
            ["", ref givens @ ..] => {
                for given in givens {
                    let [row, column] = place(given);
                    let values = given
                        .split('_')
                        .skip(1)
                        .map(|value| (value.parse::<usize>().unwrap() + shift).to_string());
                    marks[(row - 1) * size + column - 1] = values.collect();
                }
            }
            _ => {}
        }
    }
    let open = if size == 9 { "123456789" } else { "0" };
    let row = |row: &[String]| {
        Vec::from_iter(
            row.iter()
                .map(|marks| if marks.is_empty() { open } else { marks }),
        )
        .join(" ")
    };
    let givens = Vec::from_iter(marks.chunks(size).map(row)).join("\n");
    Some(format!(
        "rules classic {}\n{givens}\n{layout}",
        rules.join(" ")
    ))
}

#[test]
fn variants_get_their_published_solutions() {
    let Some(folder) = folder() else { return };
    let (table, mut solved) = (
        fs::read_to_string(folder.join("iss_variants.tsv")).unwrap(),
        0,
    );
    for row in table
        .lines()
        .skip(1)
        .map(|line| Vec::from_iter(line.split('\t')))
    {
        let [name, _, code, solution] = row[..] else {
            panic!("{row:?}")
        };
        // These take seconds each, so they are benchmarks.
        let is_slow = ["Wecoc", "tarek", "hard", "16x16: Jigsaw"]
            .iter()
            .any(|word| name.contains(word));
        let text = if code.contains('~') {
            translate(code)
        } else {
            Some(code.to_owned())
        };
        let Some(text) = text.filter(|_| solution != "-" && !is_slow) else {
            continue;
        };
        let puzzle: Puzzle = text
            .parse()
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        let found = Solver::new()
            .threads(2)
            .solve(&puzzle)
            .found()
            .unwrap()
            .to_string();
        let shift = u8::from(name.starts_with("0-indexed"));
        assert_eq!(
            found.as_bytes(),
            Vec::from_iter(solution.bytes().map(|symbol| symbol + shift)),
            "{name}"
        );
        solved += 1;
    }
    assert!(solved >= 30, "{solved}");
}

#[test]
fn samurai_get_their_published_solutions() {
    let Some(folder) = folder() else { return };
    for name in ["00", "01.hard", "10.moderate"] {
        let read = |extension| {
            fs::read_to_string(folder.join(format!("samurai-ruud-{name}.{extension}"))).unwrap()
        };
        let text = read("txt");
        let reader = Reader::new(text.as_bytes()).rules("samurai".parse().unwrap());
        let found = run(Batch::new(Question::Solve), &Solver::new(), reader);
        assert!(
            found.errors.is_empty() && found.answers.starts_with(&read("solution")),
            "{found:?}"
        );
    }
}
