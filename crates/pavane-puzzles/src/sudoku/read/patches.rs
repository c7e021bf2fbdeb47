//! The layout in a rule file: regions and cages, as maps or cell by cell, and other constraints.

use std::collections::{BTreeMap, BTreeSet};

use crate::input::{InputError, Line, quoted, refuse};
use crate::sudoku::constraint::read_run;
use crate::sudoku::killer::check_cage;
use crate::sudoku::rules::{Cage, Rule};
use crate::sudoku::{Constraint, Entry, Rules, Shape};

/// The lines under each heading of regions and cages, kept until the size of the grid is known.
#[derive(Default)]
pub struct Patches {
    pub region_map: Vec<Line>,
    pub regions: Vec<Line>,
    pub cage_map: Vec<Line>,
    pub sums: Vec<Line>,
    pub cages: Vec<Line>,
    pub constraints: Vec<Line>,
}

/// Some cells, with what they are called and the line that lists the first of them.
struct Patch {
    name: String,
    line: usize,
    cells: Vec<usize>,
}

impl Patches {
    pub fn is_empty(&self) -> bool {
        !self.has_regions() && !self.has_cages() && self.constraints.is_empty()
    }

    fn has_regions(&self) -> bool {
        !(self.region_map.is_empty() && self.regions.is_empty())
    }

    fn has_cages(&self) -> bool {
        !(self.cage_map.is_empty() && self.cages.is_empty() && self.sums.is_empty())
    }

    /// The shape of the grid, if a map shows it.
    pub fn shape(&self) -> Result<Option<Shape>, InputError> {
        let maps = [&self.region_map, &self.cage_map];
        let map = maps.into_iter().find(|map| !map.is_empty());
        let Some(map @ [first, ..]) = map.map(Vec::as_slice) else {
            let listed = self.regions.first().map(|line| words(line).len());
            let size = listed.filter(|&size| size == self.regions.len());
            return Ok(size.and_then(Shape::of_any_size));
        };
        let width = symbols(first, map.len()).len();
        let size = if map.len() == 1 { width.isqrt() } else { width };
        let cause = || first.error(format!("no grid is {size} cells wide"));
        Shape::of_any_size(size).map(Some).ok_or_else(cause)
    }

    /// Gives a puzzle the regions and the cages, and these rules beside its own.
    pub fn apply(&self, named: &Rules, entry: Entry) -> Result<Entry, InputError> {
        let (mut rules, shape) = (entry.puzzle.rules().clone(), entry.puzzle.shape());
        rules.add_all(named);
        if self.has_regions() && shape == Shape::SAMURAI {
            refuse!("a samurai cannot have jigsaw regions");
        } else if self.has_regions() && rules.regions.is_empty() {
            rules.add(Rule::Jigsaw);
            rules.regions = self.regions(shape)?;
        } else if self.has_regions() {
            refuse!("this puzzle has two sets of regions");
        }
        if self.has_cages() && rules.cages.is_empty() {
            rules.add(Rule::Killer);
            rules.cages = self.cages(shape, rules.has(Rule::Overlapping))?;
        } else if self.has_cages() {
            refuse!("this puzzle has two sets of cages");
        }
        for line in &self.constraints {
            let place = |error: InputError| error.at(line.number);
            let constraint: Constraint = line.text.parse().map_err(place)?;
            constraint.check(shape, &rules).map_err(place)?;
            rules.add_constraint(constraint);
        }
        let puzzle = entry.puzzle.with_rules(rules)?;
        Ok(Entry { puzzle, ..entry })
    }

    fn regions(&self, shape: Shape) -> Result<Vec<Vec<usize>>, InputError> {
        let mut regions = read_map(&self.region_map, shape)?;
        for line in &self.regions {
            regions.push(read_list(line, &words(line), shape)?);
        }
        check_disjoint(&regions, shape, "regions cannot overlap")?;
        let size = shape.size();
        if let Some(odd) = regions.iter().find(|own| own.cells.len() != size) {
            let (name, count) = (&odd.name, odd.cells.len());
            refuse!(at odd.line, "the region {name} has {count} cells, and needs {size}");
        }
        let is_bare = |cell: &usize| regions.iter().all(|region| !region.cells.contains(cell));
        if let Some(cell) = (0..shape.cell_count()).find(is_bare) {
            let line = regions.first().map(|region| region.line);
            refuse!(at line, "{} is in no region", shape.cell_name(cell));
        }
        Ok(regions.into_iter().map(|region| region.cells).collect())
    }

    fn cages(&self, shape: Shape, may_overlap: bool) -> Result<Vec<Cage>, InputError> {
        let (mut patches, mut sums) = (read_map(&self.cage_map, shape)?, Vec::new());
        let mut given = BTreeMap::new();
        for line in &self.sums {
            for pair in words(line).chunks(2) {
                let name = quoted(pair[0]);
                let sum = read_sum(pair.get(1).unwrap_or(&""), line)?;
                if patches.iter().all(|patch| patch.name != name) {
                    refuse!(at line.number, "no cage is marked {name}");
                } else if given.insert(name.clone(), (sum, line.number)).is_some() {
                    refuse!(at line.number, "the cage {name} has two sums");
                }
            }
        }
        for Patch { name, line, .. } in &patches {
            let Some(&sum) = given.get(name) else {
                refuse!(
                    at * line,
                    "the cage {name} is not under `sums`; `?` is for no sum"
                );
            };
            sums.push(sum);
        }
        for line in &self.cages {
            let words = words(line);
            let (sum, cells) = words.split_first().unwrap_or((&"", &[]));
            sums.push((read_sum(sum, line)?, line.number));
            patches.push(read_list(line, cells, shape)?);
        }
        if !may_overlap {
            let rule = "only the rule `overlapping` lets cages overlap";
            check_disjoint(&patches, shape, rule)?;
        }
        let cage = |(Patch { cells, .. }, (sum, line))| {
            check_cage(Cage { cells, sum }, shape).map_err(|error| error.at(line))
        };
        patches.into_iter().zip(sums).map(cage).collect()
    }
}

fn check_disjoint(patches: &[Patch], shape: Shape, rule: &str) -> Result<(), InputError> {
    let mut lines = vec![None; shape.cell_count()];
    for patch in patches {
        for &cell in &patch.cells {
            if let Some(earlier) = lines[cell].replace(patch.line) {
                let name = shape.cell_name(cell);
                refuse!(at patch.line, "{name} is taken on line {earlier} too, and {rule}");
            }
        }
    }
    Ok(())
}

fn words(line: &Line) -> Vec<&str> {
    line.words(",;:=|")
}

/// A word for each cell, if there are enough words for that; otherwise a character.
fn symbols(line: &Line, rows: usize) -> Vec<String> {
    let words = words(line);
    if words.len() > 1 && words.len() >= rows.min(Shape::CLASSIC.size()) {
        words.into_iter().map(String::from).collect()
    } else {
        words.concat().chars().map(String::from).collect()
    }
}

/// The cells that share each symbol, in the order of their first ones. A dot is for none.
fn read_map(map: &[Line], shape: Shape) -> Result<Vec<Patch>, InputError> {
    let (mut patches, mut cell) = (Vec::<Patch>::new(), 0);
    let (rows, side) = (map.len(), shape.side());
    if let [_, .., last] = map
        && rows != side
    {
        refuse!(at last.number, "this map has {rows} rows, and needs {side}");
    }
    for (row, line) in map.iter().enumerate() {
        let in_row = (0..side).filter_map(|column| shape.cell_at(row, column));
        let needed = match rows {
            1 => shape.cell_count(),
            _ => in_row.count(),
        };
        let symbols = symbols(line, rows);
        if symbols.len() != needed {
            let count = symbols.len();
            refuse!(at line.number, "this row has {count} cells, and needs {needed}");
        }
        for symbol in symbols {
            let name = quoted(&symbol);
            match patches.iter_mut().find(|patch| patch.name == name) {
                _ if symbol == "." => {}
                Some(patch) => patch.cells.push(cell),
                None => patches.push(Patch {
                    name,
                    line: line.number,
                    cells: vec![cell],
                }),
            }
            cell += 1;
        }
    }
    Ok(patches)
}

fn read_list(line: &Line, words: &[&str], shape: Shape) -> Result<Patch, InputError> {
    let mut cells = BTreeSet::new();
    for word in words {
        for (row, column) in read_run(word).map_err(|error| error.at(line.number))? {
            let Some(cell) = shape.cell_at(row, column) else {
                refuse!(at line.number, "{} is no cell of a {shape} grid", quoted(word));
            };
            if !cells.insert(cell) {
                refuse!(at line.number, "`{}` is listed twice", shape.cell_name(cell));
            }
        }
    }
    let Some(&first) = cells.first() else {
        refuse!(at line.number, "no cells are listed");
    };
    Ok(Patch {
        name: format!("at {}", shape.cell_name(first)),
        line: line.number,
        cells: cells.into_iter().collect(),
    })
}

fn read_sum(word: &str, line: &Line) -> Result<Option<usize>, InputError> {
    match word.parse() {
        Ok(sum) => Ok(Some(sum)),
        Err(_) if word == "?" => Ok(None),
        Err(_) => Err(line.error(format!("expected a sum or `?`, not {}", quoted(word)))),
    }
}
