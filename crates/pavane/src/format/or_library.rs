//! OR-Library's two formats. Their rows are items and their columns are options. Both open with the
//! numbers of rows and columns, and are streams of numbers in which line ends mean nothing.

use std::fmt::Display;

use super::error::{At, Fault, offset_in, refuse};
use super::number::whole;
use super::numbered;
use super::words::words;
use crate::problem::Problem;

/// Set partitioning: for each column its cost, how many rows it covers, and which.
pub fn read_partitioning(text: &str) -> Result<Problem, Fault> {
    let mut numbers = Numbers::new(text);
    let (rows, columns) = numbers.sizes()?;
    let mut builder = numbered::items(rows, 0, text).at(text.trim_start())?;
    for column in 1..=columns {
        let cost = numbers.next(format_args!("the cost of column {column}"))?;
        let mut option = builder.option::<usize>([]).at(numbers.last)?.cost(cost);
        for _ in 0..numbers.next::<usize>(format_args!("the length of column {column}"))? {
            let row = numbers.index(rows, format_args!("a row of column {column}"))?;
            option = option.item(row).at(numbers.last)?;
        }
    }
    numbers.finish(format_args!("column, number {columns}"))?;
    Ok(builder.build())
}

/// Set covering: every column's cost, then for each row how many columns cover it, and which.
pub fn read_covering(text: &str) -> Result<Problem, Fault> {
    let mut numbers = Numbers::new(text);
    let (rows, columns) = numbers.sizes()?;
    let mut options = Vec::new();
    for column in 1..=columns {
        let cost = numbers.next(format_args!("the cost of column {column}"))?;
        options.push((cost, Vec::new()));
    }
    let mut builder = Problem::builder();
    for row in 1..=rows {
        let length: usize = numbers.next(format_args!("the length of row {row}"))?;
        let item = builder.at_least(row.to_string(), 1).at(numbers.last)?;
        for _ in 0..length {
            let column = numbers.index(columns, format_args!("a column of row {row}"))?;
            let (_, items) = &mut options[column];
            if items.last() == Some(&item) {
                refuse!(numbers.last, "column {} is in row {row} twice", column + 1);
            }
            items.push(item);
        }
    }
    numbers.finish(format_args!("row, number {rows}"))?;
    for (cost, items) in options {
        builder.option(items).at(text)?.cost(cost);
    }
    Ok(builder.build())
}

struct Numbers<'a> {
    /// The word that was read last.
    last: &'a str,
    text: &'a str,
}

impl<'a> Numbers<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            last: &text[..0],
            text,
        }
    }

    fn peek(&self) -> Option<&'a str> {
        words(&self.text[offset_in(self.text, self.last) + self.last.len()..]).next()
    }

    fn next<T: TryFrom<i128>>(&mut self, what: impl Display) -> Result<T, Fault> {
        let Some(word) = self.peek() else {
            refuse!(self.last, "the file ends before {what}");
        };
        self.last = word;
        whole(word, what)
    }

    fn sizes(&mut self) -> Result<(usize, usize), Fault> {
        Ok((
            self.next("the number of rows")?,
            self.next("the number of columns")?,
        ))
    }

    /// The index of what is numbered from 1 to `count`.
    fn index(&mut self, count: usize, what: impl Display) -> Result<usize, Fault> {
        match self.next::<usize>(&what)? {
            number @ 1.. if number <= count => Ok(number - 1),
            number => refuse!(self.last, "{what} is {number}, but they are 1 to {count}"),
        }
    }

    fn finish(&self, last: impl Display) -> Result<(), Fault> {
        match self.peek() {
            Some(word) => refuse!(word, "the file goes on after its last {last}"),
            None => Ok(()),
        }
    }
}
