//! OpenSudoku files, which are XML with a `<game data="…"/>` for each puzzle.

use std::sync::Arc;

use quick_xml::events::{BytesStart, Event};

use super::record;
use crate::sudoku::read::line::Line;
use crate::sudoku::read::scanner::{Attempt, Claim, Scanner};
use crate::sudoku::read::vocabulary::{is_among, mentions};
use crate::sudoku::read::words::excerpt;

/// The elements that hold others, and those that hold a description of the collection.
const CONTAINERS: &str = "opensudoku folder game";
const DESCRIPTIONS: &str = "name author description comment created source level sourceURL";

/// The attributes of a game beside its `data`. All are about the player.
const ATTRIBUTES: &str =
    "created state time last_played note user_note command_stack mistake_counter hint_usage";

/// A line, with as many more as it needs to close its last tag or description.
pub fn games(scanner: &mut Scanner, first: &Arc<Line>) -> Attempt {
    let Some(tag) = first.text.trim_start().strip_prefix('<') else {
        return Ok(None);
    };
    let name = tag
        .trim_start_matches('/')
        .split([' ', '\t', '/', '>'])
        .next()
        .unwrap_or_default();
    let is_known =
        is_among(name, CONTAINERS) || is_among(name, DESCRIPTIONS) || tag.contains("<game");
    if !is_known
        && !["?xml", "!--", "!DOCTYPE open"]
            .iter()
            .any(|start| tag.starts_with(start))
    {
        return Ok(None);
    }
    let (mut text, mut lines) = (String::new(), 0);
    let (parts, fault) = loop {
        // Doubling keeps the work linear when a comment runs over many lines.
        let goal = (2 * lines).max(1);
        while lines < goal
            && let Some(line) = scanner.peek(lines)?
        {
            text.extend([&line.text, "\n"]);
            lines += 1;
        }
        match parse(&text, first.number) {
            (_, Some(_)) if lines == goal => {}
            parsed => break parsed,
        }
    };
    let mut claim = Claim::of(lines);
    for (line, part) in parts.into_iter().chain(fault) {
        match part {
            Part::Game(cells) => claim.absorb(record::read(scanner, line, &cells, &[])),
            Part::Fault(cause) => claim.absorb(Claim::refusal(0, line, cause)),
            Part::Stray(text) => {
                claim.mentions.extend(mentions(line, &text));
                claim.warn(
                    line,
                    format!(
                        "skipped {}, which OpenSudoku does not write",
                        excerpt(&text)
                    ),
                );
            }
        }
    }
    scanner.context.in_list = false;
    Ok(Some(claim))
}

enum Part {
    Game(String),
    Fault(String),
    Stray(String),
}

/// The parts of the text with their lines, and then the fault if it stops in the middle of one.
fn parse(text: &str, mut line: u64) -> (Vec<(u64, Part)>, Option<(u64, Part)>) {
    let mut reader = quick_xml::Reader::from_str(text);
    let config = reader.config_mut();
    (
        config.check_end_names,
        config.allow_unmatched_ends,
        config.allow_dangling_amp,
    ) = (false, true, true);
    let (mut parts, mut is_describing) = (Vec::new(), false);
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let source = text
            .get(start..reader.buffer_position() as usize)
            .unwrap_or_default();
        let is_in = |tag: &BytesStart, list| {
            str::from_utf8(tag.name().0).is_ok_and(|name| is_among(name, list))
        };
        let mut add = |part| {
            let before = &source[..source.len() - source.trim_start().len()];
            parts.push((line + before.matches('\n').count() as u64, part));
        };
        match event {
            Ok(Event::Start(tag) | Event::Empty(tag)) if is_in(&tag, "game") => {
                is_describing = false;
                let cells = game(&tag, &mut add);
                add(cells.map_or_else(Part::Fault, Part::Game));
            }
            Ok(Event::Start(tag)) if is_in(&tag, DESCRIPTIONS) => is_describing = true,
            Ok(Event::End(_)) => is_describing = false,
            Ok(Event::Start(tag) | Event::Empty(tag))
                if is_in(&tag, CONTAINERS) || is_in(&tag, DESCRIPTIONS) => {}
            Ok(Event::Eof) => {
                let fault = (
                    line - 1,
                    Part::Fault("bad XML: an element is not closed".into()),
                );
                return (parts, is_describing.then_some(fault));
            }
            Ok(Event::Decl(_) | Event::Comment(_) | Event::DocType(_)) => {}
            Ok(_) if is_describing || source.trim().is_empty() => {}
            Ok(_) => add(Part::Stray(source.into())),
            Err(error) => {
                return (
                    parts,
                    Some((line, Part::Fault(format!("bad XML: {error}")))),
                );
            }
        }
        line += source.matches('\n').count() as u64;
    }
}

/// The cells of a game.
fn game(tag: &BytesStart, add: &mut impl FnMut(Part)) -> Result<String, String> {
    let mut data = None;
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| format!("bad XML: {error}"))?;
        match str::from_utf8(attribute.key.0).unwrap_or_default() {
            "data" => {
                data = Some(
                    attribute
                        .unescape_value()
                        .map_err(|error| format!("bad XML: {error}"))?,
                )
            }
            name if is_among(name, ATTRIBUTES) => {}
            name => add(Part::Stray(format!(
                "{name}={}",
                attribute.unescape_value().unwrap_or_default()
            ))),
        }
    }
    let data = data.ok_or("this game has no data")?;
    match data.trim().strip_prefix("version:") {
        Some(saved) => givens(saved.trim()),
        None => Ok(data.trim().into()),
    }
}

/// A saved game has some fields for each cell: its value first, and last whether the player may
/// change it. Those between are marks and colours.
fn givens(saved: &str) -> Result<String, String> {
    let (version, cells) = saved.split_once(char::is_whitespace).unwrap_or((saved, ""));
    let width = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => {
            return Err(format!(
                "version {} of OpenSudoku's saved games is not read",
                excerpt(version)
            ));
        }
    };
    let fields = Vec::from_iter(
        cells
            .split('|')
            .map(str::trim)
            .filter(|field| !field.is_empty()),
    );
    let given = |(index, cell): (usize, &[&str])| match cell {
        [value, .., editable @ ("0" | "1")] if cell.len() == width && value.len() == 1 => {
            Ok(if *editable == "0" {
                value.to_string()
            } else {
                "0".into()
            })
        }
        _ => Err(format!("cell {} of this saved game is damaged", index + 1)),
    };
    fields.chunks(width).enumerate().map(given).collect()
}
