//! The regions and cages of a rule file, drawn as maps or listed cell by cell.

use std::collections::BTreeMap;

use super::Heading;
use crate::InputError;
use crate::input::{Line, quoted, refuse};
use crate::sudoku::rules::{Cage, Rule};
use crate::sudoku::{Rules, Shape, killer};

/// The lines under each heading, kept until the size of the grid is known.
#[derive(Default)]
pub(super) struct Layout {
    region_map: Vec<Line>,
    regions: Vec<Line>,
    cage_map: Vec<Line>,
    sums: Vec<Line>,
    cages: Vec<Line>,
}

/// Some cells, with what they are called and the line that lists the first of them.
struct Patch {
    name: String,
    line: usize,
    cells: Vec<usize>,
}

impl Layout {
    pub fn add(&mut self, heading: Heading, line: Line) -> Result<(), InputError> {
        let lines = match heading {
            _ if !line
                .text
                .contains(|c: char| c.is_alphanumeric() || c == '.') =>
            {
                return Ok(());
            }
            Heading::Regions => &mut self.region_map,
            Heading::Region => &mut self.regions,
            Heading::Cages => &mut self.cage_map,
            Heading::Sums => &mut self.sums,
            Heading::Cage => &mut self.cages,
            Heading::Version | Heading::Rules | Heading::Givens => {
                refuse!("this line is out of place")
            }
        };
        lines.push(line);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        !self.has_regions() && !self.has_cages()
    }

    fn has_regions(&self) -> bool {
        !(self.region_map.is_empty() && self.regions.is_empty())
    }

    fn has_cages(&self) -> bool {
        !(self.cage_map.is_empty() && self.cages.is_empty() && self.sums.is_empty())
    }

    /// The shape of the grid, if a map shows it.
    pub fn shape(&self) -> Result<Option<Shape>, InputError> {
        let Some(first) = self.region_map.first().or(self.cage_map.first()) else {
            let listed = self.regions.first().map(|line| words(line).len());
            return Ok(listed
                .filter(|&size| size == self.regions.len())
                .and_then(Shape::of_jigsaw));
        };
        let map = if self.region_map.is_empty() {
            &self.cage_map
        } else {
            &self.region_map
        };
        let width = symbols(first, map.len()).len();
        let size = if map.len() == 1 { width.isqrt() } else { width };
        let cause = || first.error(format!("no grid is {size} cells wide"));
        Shape::of_jigsaw(size).map(Some).ok_or_else(cause)
    }

    /// Adds the regions and the cages to the rules.
    pub fn complete(&self, mut rules: Rules, shape: Shape) -> Result<Rules, InputError> {
        if self.has_regions() && shape == Shape::SAMURAI {
            refuse!("a samurai cannot have jigsaw regions");
        } else if self.has_regions() {
            rules.add(Rule::Jigsaw);
            rules.regions = self.regions(shape)?;
        } else if rules.has(Rule::Jigsaw) {
            refuse!("a jigsaw needs its `regions`");
        }
        if self.has_cages() {
            rules.add(Rule::Killer);
            rules.cages = self.cages(shape, rules.has(Rule::Overlapping))?;
        } else if rules.has(Rule::Killer) {
            refuse!("a killer needs its `cages`");
        }
        Ok(rules)
    }

    fn regions(&self, shape: Shape) -> Result<Vec<Vec<usize>>, InputError> {
        let mut regions = read_map(&self.region_map, shape)?;
        for line in &self.regions {
            regions.push(read_list(line, &words(line), shape)?);
        }
        check_disjoint(&regions, shape, "regions cannot overlap")?;
        let size = shape.size();
        if let Some(Patch { name, line, cells }) =
            regions.iter().find(|own| own.cells.len() != size)
        {
            let cause = format!(
                "the region {name} has {} cells, and needs {size}",
                cells.len()
            );
            return Err(InputError::new(cause).at(*line));
        }
        let is_bare = |cell: &usize| regions.iter().all(|region| !region.cells.contains(cell));
        if let Some(cell) = (0..shape.cell_count()).find(is_bare) {
            let cause = format!("{} is in no region", shape.cell_name(cell));
            return Err(InputError::new(cause).at(regions.first().map(|region| region.line)));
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
                    return Err(line.error(format!("no cage is marked {name}")));
                } else if given.insert(name.clone(), (sum, line.number)).is_some() {
                    return Err(line.error(format!("the cage {name} has two sums")));
                }
            }
        }
        for Patch { name, line, .. } in &patches {
            let cause = || {
                InputError::new(format!(
                    "the cage {name} is not under `sums`; `?` is for no sum"
                ))
            };
            sums.push(*given.get(name).ok_or_else(|| cause().at(*line))?);
        }
        for line in &self.cages {
            let words = words(line);
            let (sum, cells) = words.split_first().unwrap_or((&"", &[]));
            sums.push((read_sum(sum, line)?, line.number));
            patches.push(read_list(line, cells, shape)?);
        }
        if !may_overlap {
            check_disjoint(
                &patches,
                shape,
                "only the rule `overlapping` lets cages overlap",
            )?;
        }
        let cages = patches
            .into_iter()
            .zip(sums)
            .map(|(Patch { cells, .. }, (sum, line))| {
                check_cage(Cage { cells, sum }, shape).map_err(|error| error.at(line))
            });
        cages.collect()
    }
}

pub(super) fn check_cage(cage: Cage, shape: Shape) -> Result<Cage, InputError> {
    let (count, size, place) = (
        cage.cells.len(),
        shape.size(),
        shape.cell_name(cage.cells[0]),
    );
    let sums = killer::sums(count, size);
    match cage.sum {
        _ if count > size => {
            refuse!("the cage at {place} has {count} cells, but there are {size} values")
        }
        Some(sum) if !sums.contains(&sum) => refuse!(
            "the cage at {place} cannot add up to {sum}: {count} different values give from {} to {}",
            sums.start(),
            sums.end()
        ),
        Some(sum) if killer::sets(count, size, sum).len() > killer::MOST_SETS => {
            refuse!(
                "the cage at {place} is over the limit of {} ways to its sum",
                killer::MOST_SETS
            )
        }
        _ => Ok(cage),
    }
}

fn check_disjoint(patches: &[Patch], shape: Shape, rule: &str) -> Result<(), InputError> {
    let mut lines = vec![None; shape.cell_count()];
    for patch in patches {
        for &cell in &patch.cells {
            if let Some(earlier) = lines[cell].replace(patch.line) {
                let cause = format!(
                    "{} is taken on line {earlier} too, and {rule}",
                    shape.cell_name(cell)
                );
                return Err(InputError::new(cause).at(patch.line));
            }
        }
    }
    Ok(())
}

fn words(line: &Line) -> Vec<&str> {
    let words = line
        .text
        .split(|c: char| c.is_whitespace() || ",;:=|".contains(c));
    words.filter(|word| !word.is_empty()).collect()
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
    if let Some(last) = map
        .last()
        .filter(|_| map.len() > 1 && map.len() != shape.side())
    {
        return Err(last.error(format!(
            "this map has {} rows, and needs {}",
            map.len(),
            shape.side()
        )));
    }
    for (row, line) in map.iter().enumerate() {
        let in_row = (0..shape.side())
            .filter_map(|column| shape.cell_at(row, column))
            .count();
        let (symbols, needed) = (
            symbols(line, map.len()),
            if map.len() == 1 {
                shape.cell_count()
            } else {
                in_row
            },
        );
        if symbols.len() != needed {
            return Err(line.error(format!(
                "this row has {} cells, and needs {needed}",
                symbols.len()
            )));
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
    let cell = |word: &&str| {
        let word = word.to_ascii_lowercase();
        let (row, column) = word.strip_prefix('r')?.split_once('c')?;
        let number = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
        shape.cell_at(number(row)?, number(column)?)
    };
    let mut cells = Vec::new();
    for word in words {
        match cell(word) {
            Some(cell) if !cells.contains(&cell) => cells.push(cell),
            Some(_) => return Err(line.error(format!("{} is listed twice", quoted(word)))),
            None => {
                return Err(line.error(format!(
                    "{} is no cell of a {shape} grid, as r1c2 is",
                    quoted(word)
                )));
            }
        }
    }
    cells.sort_unstable();
    let first = cells
        .first()
        .ok_or_else(|| line.error("no cells are listed"))?;
    Ok(Patch {
        name: format!("at {}", shape.cell_name(*first)),
        line: line.number,
        cells,
    })
}

fn read_sum(word: &str, line: &Line) -> Result<Option<usize>, InputError> {
    match word.parse() {
        Ok(sum) => Ok(Some(sum)),
        Err(_) if word == "?" => Ok(None),
        Err(_) => Err(line.error(format!(
            "expected a sum, or `?` for none, not {}",
            quoted(word)
        ))),
    }
}
