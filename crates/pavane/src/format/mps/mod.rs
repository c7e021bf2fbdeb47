//! MPS, the column-wise format of linear programs, in its free and its fixed layout.
//!
//! This file cuts lines into fields and follows the sections; `records` says what they mean.

mod records;

use std::ops::Range;

use super::error::{At, Fault, refuse};
use super::program::{Program, unsupported};
use super::words::{lines, words};
use records::Records;

/// How many lines may come before `ROWS`, comments apart.
const OPENING: usize = 24;

/// Where the fields of the fixed layout lie in a line.
const FIXED_FIELDS: [Range<usize>; 6] = [1..3, 4..12, 14..22, 24..36, 39..47, 49..61];

/// The modeller PuLP gives the direction of the objective only in this comment.
const MAXIMISE_COMMENT: &str = "*SENSE:Maximize";

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Start,
    Name,
    Sense,
    ObjectiveName,
    Rows,
    Columns,
    RightSides,
    Ranges,
    Bounds,
    End,
    Unsupported(&'static str),
}

impl Section {
    /// The section that a line opens. No record is one word, but `RHS` or `NAME` may start one.
    fn opened_by(line: &str, current: Self) -> Option<Self> {
        use Section::*;
        let (first, count) = (words(line).next()?, words(line).take(3).count());
        if count > 2 && !matches!(current, Start | Sense) {
            return None;
        }
        Some(match &*first.to_ascii_uppercase() {
            "NAME" if matches!(current, Start | Sense) => Name,
            "OBJSENSE" | "OBJSENS" => Sense,
            "OBJNAME" => ObjectiveName,
            "QSECTION" | "QCMATRIX" | "QMATRIX" | "QUADOBJ" => Unsupported("quadratic terms"),
            _ if count > 1 => return None,
            "ROWS" | "LAZYCONS" => Rows,
            "COLUMNS" => Columns,
            "RHS" => RightSides,
            "RANGES" => Ranges,
            "BOUNDS" => Bounds,
            "ENDATA" => End,
            "SOS" | "SETS" => Unsupported("special ordered sets (SOS)"),
            "INDICATORS" => Unsupported("indicator constraints"),
            _ => return None,
        })
    }
}

pub fn resembles(text: &str) -> bool {
    let opening = lines(text)
        .filter(|line| !line.starts_with('*'))
        .take(OPENING);
    let mut rest = opening.skip_while(|line| !line.trim_end().eq_ignore_ascii_case("ROWS"));
    let kind = rest.nth(1).and_then(|line| words(line).next());
    kind.is_some_and(|kind| kind.len() == 1 && "NELGnelg".contains(kind))
}

/// Only names with spaces need the fixed layout, and they are faults in the free one. If both
/// fail, the one that got further is more likely the file's.
pub fn read<'a>(text: &'a str, warnings: &mut Vec<Fault>) -> Result<Program<'a>, Fault> {
    let (program, remarks) = parse(text, |line| Ok(words(line).collect())).or_else(|free| {
        parse(text, fixed_fields).map_err(|fixed| {
            if fixed.line(text) > free.line(text) {
                fixed
            } else {
                free
            }
        })
    })?;
    warnings.extend(remarks);
    Ok(program)
}

fn parse(
    text: &str,
    fields: fn(&str) -> Result<Vec<&str>, Fault>,
) -> Result<(Program<'_>, Vec<Fault>), Fault> {
    let (mut records, mut section) = (Records::default(), Section::Start);
    for line in text.lines().filter(|line| words(line).next().is_some()) {
        let start = line.trim();
        // Among the records, an indented name may start with a star.
        let is_name = line.starts_with([' ', '\t']) && words(line).next() != Some("*");
        if start.starts_with('*') && !(is_name && records.has_rows()) {
            if start == MAXIMISE_COMMENT {
                records.program.maximise = Some(start);
            }
            continue;
        } else if section == Section::End {
            refuse!(start, "the file goes on after `ENDATA`");
        }
        let opened = Section::opened_by(line, section);
        section = opened.unwrap_or(section);
        let mut values = words(line).skip(usize::from(opened.is_some()));
        match section {
            Section::Sense => values.try_for_each(|word| records.sense(word))?,
            Section::ObjectiveName => values.try_for_each(|word| records.objective_name(word))?,
            _ if opened.is_some() => {}
            Section::Unsupported(what) => return Err(unsupported(what)).at(start),
            Section::Start | Section::Name | Section::End => {
                refuse!(start, "expected `ROWS`, or another section of an MPS file")
            }
            _ if values.nth(1).is_none() => {
                refuse!(
                    start,
                    "`{start}` is neither a whole record nor a section that can be read"
                )
            }
            Section::Rows => records.row(start, &fields(line)?)?,
            Section::Columns => records.column(start, &fields(line)?)?,
            Section::RightSides => records.right_side(start, &fields(line)?)?,
            Section::Ranges => records.range(start, &fields(line)?)?,
            Section::Bounds => records.bound(start, &fields(line)?)?,
        }
    }
    if section != Section::End {
        let end = &text[text.trim_end().len()..];
        refuse!(end, "there is no `ENDATA`, so the file may be cut short");
    }
    records.finish()
}

/// The fields that are not blank.
fn fixed_fields(line: &str) -> Result<Vec<&str>, Fault> {
    let is_in_field = |at| FIXED_FIELDS.iter().any(|field| field.contains(&at));
    let fits = |(at, byte): (usize, u8)| byte == b' ' || byte.is_ascii_graphic() && is_in_field(at);
    let line = line.trim_end();
    if !line.bytes().enumerate().all(fits) {
        refuse!(
            line,
            "this line does not keep to the columns of fixed MPS, as names with spaces must"
        );
    }
    let field = |field: &Range<usize>| line.get(field.start..field.end.min(line.len()));
    let fields = FIXED_FIELDS.iter().filter_map(field).map(str::trim);
    Ok(fields.filter(|field| !field.is_empty()).collect())
}
