//! A puzzle in rows, with or without a frame, labels or a spreadsheet's margins.

mod block;
mod square;

use std::sync::Arc;

use super::title;
use crate::sudoku::read::draft::Draft;
use crate::sudoku::read::line::{Kind, Line};
use crate::sudoku::read::row::Style;
use crate::sudoku::read::scanner::{Attempt, Claim, Context, Scanner};
use crate::sudoku::read::words::is_bar;
use crate::sudoku::template::{Alignment, Template};
use block::Block;
use square::Square;

pub fn rows(scanner: &mut Scanner, first: &Arc<Line>) -> Attempt {
    if !matches!(first.kind, Kind::Row | Kind::Vacant) {
        return Ok(None);
    }
    let mut block = Block::gather(scanner)?;
    if block.is_drawn_only() && (block.rows.len() != block.width || first.blank_mark() == Some(""))
    {
        return Ok(Some(Claim::of(block.lines.len())));
    } else if block.starts_with_heading(scanner)? {
        return Ok(Some(title::skip(&mut scanner.context, first)));
    }
    let is_top =
        |line: &Arc<Line>| line.kind == Kind::Frame || line.text.trim_end().ends_with(['[', '{']);
    let has_top =
        scanner.context.preamble.iter().any(is_top) || !Arc::ptr_eq(first, &block.rows[0]);
    if has_top && block.rows[0].row.framed {
        block.close_frame(scanner)?;
    }
    scanner.context.in_list = false;
    let square = match Square::of(&block) {
        Ok(square) => square,
        Err((line, cause)) => return Ok(Some(Claim::refusal(block.lines.len(), line, cause))),
    };
    let cells = Vec::from_iter(square.cells());
    let draft = Draft {
        template: Some(template(&scanner.context, &block, &square, &cells)),
        cells,
        lines: square.rows.iter().map(|line| line.number).collect(),
        separated: square.rows[0].row.style != Style::Runs,
        box_columns: box_columns(square.rows),
        is_jigsaw: false,
    };
    let mut claim = draft.read(scanner, block.lines.len());
    block
        .rows
        .iter()
        .for_each(|line| claim.absorb(title::name(line)));
    Ok(Some(claim))
}

/// How wide the boxes are drawn: by bars or gaps in each row, or else by those between the bands.
fn box_columns(rows: &[Arc<Line>]) -> Option<usize> {
    let drawn = rows[0].row.box_columns;
    let bands = Vec::from_iter(rows.chunk_by(|above, below| above.number + 1 == below.number));
    let are_even = bands.iter().all(|band| band.len() == bands[0].len());
    let in_rows = drawn
        .filter(|&own| own < rows.len() && rows.iter().all(|line| line.row.box_columns == drawn));
    in_rows.or(are_even.then_some(bands.len()))
}

fn template(context: &Context, block: &Block, square: &Square, cells: &[&str]) -> Template {
    let length = |line: &Arc<Line>| line.text.trim_end().chars().count();
    let is_padded = |line: &Arc<Line>| {
        !line.has_fields() && (line.text.contains("  ") || line.text.contains(is_bar))
    };
    let is_list = |cell: &&str| cell.len() > 1 && !cell.starts_with(['-', '0']);
    let (rows, mut template) = (square.rows, Template::default());
    template.follows_gap = context.gap;
    template.alignment = match rows.iter().any(is_padded) {
        true if rows.len() <= 9 && cells.iter().any(is_list) => Alignment::Left,
        true if rows.iter().all(|line| length(line) == length(&rows[0])) => Alignment::Right,
        _ => Alignment::Ragged,
    };
    for line in context.preamble.iter().chain(&block.lines) {
        if rows.iter().any(|row| Arc::ptr_eq(row, line)) {
            let (start, holes) = (template.text.len(), &line.row.cells[square.columns.clone()]);
            template.holes.extend(
                holes
                    .iter()
                    .map(|hole| start + hole.start..start + hole.end),
            );
        }
        template.text.extend([&line.text, "\n"]);
    }
    template
}
