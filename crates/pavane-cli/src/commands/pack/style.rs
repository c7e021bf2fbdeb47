//! A packing as text or as SVG.

use std::io::{self, Write};

use itertools::Itertools;
use pavane_puzzles::packing::{Model, Packing, Picture};
use serde_json::{Value, json};

use crate::output::{self, Renderer, is_coloured};

/// More pictures than this make a sheet that few programs can open.
const MOST_PER_SHEET: usize = 10_000;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// A drawing with an outline around each piece, coloured at a terminal
    #[default]
    Picture,
    /// The name of a piece in each cell
    Letters,
    /// One SVG sheet with all the packings
    Svg,
    /// A line a packing: a JSON object with "pieces" and "options"
    Json,
    /// A line a packing: its option numbers in the exported problem
    Rows,
}

impl Style {
    pub fn separator(self) -> &'static [u8] {
        match self {
            Self::Picture | Self::Letters => b"\n",
            _ => b"",
        }
    }

    pub fn printer(self, model: &Model) -> Printer<'_> {
        Printer {
            model,
            style: self,
            coloured: is_coloured(&io::stdout()),
            rows: Renderer::new(model.problem(), output::Style::Rows),
            sheet: Vec::new(),
            has_printed: false,
        }
    }
}

pub struct Printer<'a> {
    model: &'a Model,
    style: Style,
    coloured: bool,
    rows: Renderer<'a>,
    sheet: Vec<Picture>,
    has_printed: bool,
}

impl Printer<'_> {
    /// Appends a packing to `text`, or keeps it for the sheet.
    pub fn render(&mut self, options: &[usize], text: &mut Vec<u8>) {
        let packing = || self.model.packing(options);
        match self.style {
            Style::Picture => text.extend(packing().picture().text(self.coloured).bytes()),
            Style::Letters => text.extend(packing().letters().bytes()),
            Style::Svg => self.sheet.push(packing().picture()),
            Style::Json => text.extend(format!("{}\n", as_json(&packing(), options)).bytes()),
            Style::Rows => self.rows.render(options, text),
        }
    }

    pub fn print(&mut self, options: &[usize], out: &mut impl Write) -> io::Result<()> {
        if self.sheet.len() == MOST_PER_SHEET {
            let cause = format!("a sheet holds {MOST_PER_SHEET} packings at most; set a --limit");
            return Err(io::Error::other(cause));
        }
        let mut text = Vec::new();
        if std::mem::replace(&mut self.has_printed, true) {
            text.extend_from_slice(self.style.separator());
        }
        self.render(options, &mut text);
        out.write_all(&text)
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        if !self.sheet.is_empty() {
            out.write_all(Picture::sheet(&self.sheet).as_bytes())?;
        }
        out.flush()
    }
}

fn as_json(packing: &Packing, options: &[usize]) -> Value {
    let skipped = usize::from(packing.is_flat());
    let pieces = packing.placements().iter().map(|placement| {
        let cells = placement
            .cells()
            .map(|cell| cell.map(|place| place + 1)[skipped..].to_vec());
        json!({ "name": placement.name(), "cells": Vec::from_iter(cells) })
    });
    let numbers = options.iter().map(|option| option + 1).sorted();
    json!({ "pieces": Vec::from_iter(pieces), "options": numbers.as_slice() })
}
