//! What the lines of each section of an MPS file say about the program.

use hashbrown::HashMap;

use crate::format::error::{At, Fault, refuse};
use crate::format::number::{INFINITE, whole};
use crate::format::program::{Kind, Program, Row, Term, unsupported};

/// A row as the file gives it, in several sections.
struct Declared<'a> {
    row: Row<'a>,
    /// `N`, `E`, `L` or `G`.
    kind: u8,
    right_side: Option<(i128, &'a str)>,
    range: Option<(i128, &'a str)>,
}

#[derive(Default)]
pub struct Records<'a> {
    pub program: Program<'a>,
    rows: Vec<Declared<'a>>,
    numbers: HashMap<&'a str, usize>,
    /// The name of the objective: the first row of kind `N`, unless `OBJNAME` gives another.
    objective: Option<&'a str>,
    is_marking: bool,
    /// The names of the sets of right-hand sides, ranges and bounds. A file may offer several.
    sets: HashMap<&'static str, &'a str>,
}

impl<'a> Records<'a> {
    pub fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn sense(&mut self, word: &'a str) -> Result<(), Fault> {
        self.program.maximise = match &*word.to_ascii_uppercase() {
            "MAX" | "MAXIMIZE" | "MAXIMISE" => Some(word),
            "MIN" | "MINIMIZE" | "MINIMISE" => None,
            _ => refuse!(word, "expected `MAX` or `MIN`, and found `{word}`"),
        };
        Ok(())
    }

    pub fn objective_name(&mut self, name: &'a str) -> Result<(), Fault> {
        if self.objective.replace(name).is_some() {
            refuse!(name, "the objective is named once, before the rows");
        }
        Ok(())
    }

    pub fn row(&mut self, line: &str, fields: &[&'a str]) -> Result<(), Fault> {
        let &[kind, name] = fields else {
            refuse!(line, "expected `N`, `E`, `L` or `G`, and the name of a row");
        };
        let &[kind @ (b'N' | b'E' | b'L' | b'G')] = kind.to_ascii_uppercase().as_bytes() else {
            refuse!(
                kind,
                "the kind of a row is `N`, `E`, `L` or `G`, and not `{kind}`"
            );
        };
        if self.numbers.insert(name, self.rows.len()).is_some() {
            refuse!(name, "row `{name}` is declared twice");
        }
        self.objective = self.objective.or((kind == b'N').then_some(name));
        self.rows.push(Declared {
            row: Row::new(Some(name), name),
            kind,
            right_side: None,
            range: None,
        });
        Ok(())
    }

    pub fn column(&mut self, line: &str, fields: &[&'a str]) -> Result<(), Fault> {
        // A dollar sign where a row is due starts a comment.
        let is_comment =
            |&at: &usize| fields[at].starts_with('$') && !self.numbers.contains_key(fields[at]);
        let end = (3..fields.len()).step_by(2).find(is_comment);
        let (name, pairs) = match &fields[..end.unwrap_or(fields.len())] {
            [.., "'MARKER'", marker] => return self.marker(marker),
            [name, pairs @ ..] if pairs.len() % 2 == 0 => (*name, pairs),
            _ => refuse!(
                line,
                "expected a variable, then pairs of a row and a number"
            ),
        };
        let count = self.program.variables.len();
        let number = self.program.variable(name);
        let variable = &mut self.program.variables[number];
        if number + 1 < count || number < count && variable.is_marked != self.is_marking {
            refuse!(
                name,
                "variable `{name}` came earlier, and its lines must be together"
            );
        } else if self.is_marking {
            variable.is_marked = true;
            variable.declare(Kind::Integer);
        }
        for &[row, value] in pairs.as_chunks().0 {
            let is_objective = self.objective == Some(row);
            let declared = self.declared(row)?;
            let terms = &mut declared.row.terms;
            if terms.last().is_some_and(|last| last.variable == number) {
                refuse!(row, "variable `{name}` is in row `{row}` twice");
            } else if declared.kind != b'N' || is_objective {
                let what = format_args!("the coefficient of `{name}` in row `{row}`");
                terms.push(Term::new(number, whole(value, what)?, value));
            }
        }
        Ok(())
    }

    fn marker(&mut self, marker: &str) -> Result<(), Fault> {
        self.is_marking = match marker {
            "'INTORG'" => true,
            "'INTEND'" => false,
            _ => return Err(unsupported(&format!("the marker {marker}"))).at(marker),
        };
        Ok(())
    }

    pub fn right_side(&mut self, line: &str, fields: &[&'a str]) -> Result<(), Fault> {
        self.row_values(line, fields, "right-hand side", |row| &mut row.right_side)
    }

    pub fn range(&mut self, line: &str, fields: &[&'a str]) -> Result<(), Fault> {
        self.row_values(line, fields, "range", |row| &mut row.range)
    }

    /// Reads pairs of a row and a number, after any name of their set.
    fn row_values(
        &mut self,
        line: &str,
        fields: &[&'a str],
        what: &'static str,
        slot: for<'r> fn(&'r mut Declared<'a>) -> &'r mut Option<(i128, &'a str)>,
    ) -> Result<(), Fault> {
        let (set, pairs) = fields.as_rchunks();
        if pairs.is_empty() {
            refuse!(line, "expected a row and its {what}");
        }
        self.check_set(what, set.first().copied())?;
        for &[row, word] in pairs {
            let declared = self.declared(row)?;
            let value = whole(word, format_args!("the {what} of row `{row}`"))?;
            if slot(declared).replace((value, word)).is_some() {
                refuse!(row, "row `{row}` has a second {what}");
            }
        }
        Ok(())
    }

    pub fn bound(&mut self, line: &str, fields: &[&'a str]) -> Result<(), Fault> {
        let kind = fields[0].to_ascii_uppercase();
        let needs_value = !["BV", "FR", "MI", "PL"].contains(&&*kind);
        let (set, name, word) = match fields[1..] {
            [set, name, word] => (Some(set), name, Some(word)),
            [name, word] if needs_value => (None, name, Some(word)),
            [set, name] => (Some(set), name, None),
            [name] if !needs_value => (None, name, None),
            _ => refuse!(
                line,
                "expected a kind of bound, a name for the set, a variable and a number"
            ),
        };
        self.check_set("bound", set)?;
        let Some(number) = self.program.find(name) else {
            refuse!(name, "unknown variable `{name}`");
        };
        let variable = &mut self.program.variables[number];
        let value = || {
            whole(
                word.unwrap_or(name),
                format_args!("the bound of variable `{name}`"),
            )
        };
        match &*kind {
            "UP" | "UI" => variable.high = value()?,
            "LO" | "LI" => variable.low = value()?,
            "FX" => (variable.low, variable.high) = (value()?, value()?),
            "FR" => (variable.low, variable.high) = (-INFINITE, INFINITE),
            "MI" => variable.low = -INFINITE,
            "PL" => variable.high = INFINITE,
            "BV" => variable.declare(Kind::Binary),
            "SC" | "SI" => {
                return Err(unsupported(&format!(
                    "the semi-continuous variable `{name}`"
                )))
                .at(line);
            }
            _ => refuse!(line, "`{}` is not a kind of bound", fields[0]),
        }
        if kind == "UI" || kind == "LI" {
            variable.declare(Kind::Integer);
        }
        variable.bounded_at = Some(name);
        Ok(())
    }

    /// The program, and any warnings.
    pub fn finish(mut self) -> Result<(Program<'a>, Vec<Fault>), Fault> {
        if let Some(name) = self.objective
            && self.declared(name)?.kind != b'N'
        {
            refuse!(name, "the objective `{name}` is not a row of kind `N`");
        }
        let mut warnings = Vec::new();
        for Declared {
            mut row,
            kind,
            right_side,
            range,
        } in self.rows
        {
            let side = right_side.map_or(0, |(side, _)| side);
            (row.low, row.high) = match (kind, range) {
                (b'N', Some((_, place))) => {
                    refuse!(place, "{row} is of kind `N`, and has no range")
                }
                (b'N', None) if row.name == self.objective => {
                    for term in row.terms {
                        self.program.variables[term.variable].cost = term.coefficient;
                    }
                    self.program.constant = right_side.map(|(side, place)| (-side, place));
                    continue;
                }
                (b'N', None) => {
                    let message = format_args!("{row} is a second objective, so it is skipped");
                    warnings.push(Fault::at(row.place, message));
                    continue;
                }
                (b'L', range) => (
                    range.map_or(-INFINITE, |(range, _)| side - range.abs()),
                    side,
                ),
                (b'G', range) => (
                    side,
                    range.map_or(INFINITE, |(range, _)| side + range.abs()),
                ),
                (_, Some((range, _))) => (side + range.min(0), side + range.max(0)),
                (_, None) => (side, side),
            };
            self.program.rows.push(row);
        }
        Ok((self.program, warnings))
    }

    fn declared(&mut self, name: &str) -> Result<&mut Declared<'a>, Fault> {
        match self.numbers.get(name) {
            Some(&number) => Ok(&mut self.rows[number]),
            None => refuse!(name, "unknown row `{name}`"),
        }
    }

    fn check_set(&mut self, what: &'static str, set: Option<&'a str>) -> Result<(), Fault> {
        match set {
            Some(set) if *self.sets.entry(what).or_insert(set) != set => {
                refuse!(set, "`{set}` is a second set of {what}s; keep only one")
            }
            _ => Ok(()),
        }
    }
}
