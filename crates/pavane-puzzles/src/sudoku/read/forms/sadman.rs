//! The sections of a SadMan Sudoku file that hold the player's work, and not the puzzle.

use std::sync::Arc;

use crate::sudoku::Shape;
use crate::sudoku::read::line::{Kind, Line};
use crate::sudoku::read::scanner::{Attempt, Claim, Scanner};

pub fn section(scanner: &mut Scanner, line: &Arc<Line>) -> Attempt {
    let context = &scanner.context;
    let is_heading = |line: &Line| line.text.trim_start().starts_with('[');
    let size = context.last_shape.map(Shape::size);
    let rows = size.map(|size| if context.in_list { 1 } else { size });
    let lines = match (&*line.text.trim().to_lowercase(), rows) {
        ("[properties]", _) => {
            scanner.count_while(|index, next| index == 0 || next.text.contains('='))?
        }
        ("[state]" | "[pencilmarks]" | "[colours]" | "[colors]", Some(rows)) => {
            let is_prose =
                |line: &Line| line.kind == Kind::Text && line.text.contains(char::is_alphabetic);
            scanner.count_while(|index, next| {
                index == 0 || index <= rows && !is_heading(next) && !is_prose(next)
            })?
        }
        _ => return Ok(None),
    };
    Ok(Some(Claim::of(lines)))
}
