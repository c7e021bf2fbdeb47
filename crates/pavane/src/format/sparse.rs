//! Rows of column numbers. The first line has the numbers of rows and columns, in either order.
//! Each row then says how many columns it holds, and which.
//!
//! ```text
//! 3 2
//! 2 1 3
//! 1 2
//! ```

use super::error::{At, Fault, refuse};
use super::numbered::{self, sizes};
use super::words::{lines, words};
use crate::problem::Problem;

/// How many rows have a say in whether text is in this format: enough to outvote a slip.
const SAMPLE_ROWS: usize = 16;

/// Whether the text opens with two sizes, and most of its first rows with their own length.
pub fn resembles(text: &str) -> bool {
    let mut rows = rows(text);
    let head = rows.next().unwrap_or_default();
    let vote = |row| match words(row).next().map(str::parse) == Some(Ok(words(row).count() - 1)) {
        true if words(row).skip(1).all(|column| column != "0") => 1,
        _ => -1,
    };
    sizes::<2>(words(head)).is_some() && rows.take(SAMPLE_ROWS).map(vote).sum::<isize>() > 0
}

/// Whether the rows hold nothing but 0s and 1s, as those of a matrix under its size do.
pub fn is_binary(text: &str) -> bool {
    let mut entries = rows(text).skip(1).flat_map(words);
    entries.all(|word| word == "0" || word == "1")
}

pub fn read(text: &str) -> Result<Problem, Fault> {
    let head = rows(text).next().unwrap_or(text);
    let [first, second] = sizes(words(head))
        .ok_or_else(|| Fault::at(head, "expected the numbers of rows and columns"))?;
    let height = rows(text).count() - 1;
    // If neither size is the height, a faulty row is still the better thing to report.
    let width = match height {
        _ if height == first => second,
        _ if height == second => first,
        _ => first.max(second),
    };
    let mut builder = numbered::items(width, 0, text).at(head)?;
    for row in rows(text).skip(1) {
        let mut columns = words(row);
        let (promised, found) = (columns.next().unwrap_or(row), columns.clone().count());
        if promised.parse() != Ok(found) {
            refuse!(
                row,
                "a row starts with how many columns follow, which is {found} and not `{promised}`"
            );
        }
        numbered::add_option(&mut builder, row, columns, width)?;
    }
    if height != first && height != second {
        refuse!(
            head,
            "neither size is the number of rows, which is {height}"
        );
    }
    Ok(builder.build())
}

fn rows(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|line| !line.starts_with('#'))
}
