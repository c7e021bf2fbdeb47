//! OpenSudoku files, which are XML with a `<game data="…"/>` for each puzzle.

use std::error::Error;

use quick_xml::events::{BytesStart, Event};

use super::record;
use crate::sudoku::read::claim::Claim;
use crate::sudoku::read::scanner::{Attempt, Scanner};
use crate::sudoku::read::text::Line;
use crate::sudoku::read::vocabulary::is_among;

/// The elements that hold others, and those that describe the collection.
const CONTAINERS: &str = "opensudoku folder game ?xml";
const DESCRIPTIONS: &str = "name author description comment created source level sourceURL";

/// The attributes of a game beside its `data`. All are about the player.
const ATTRIBUTES: &str = "command_stack created hint_usage last_played mistake_counter note state \
    time user_note";

/// A line of markup, with as many more as it needs to close its last tag, comment or description.
pub fn games(scanner: &mut Scanner, first: &Line) -> Attempt {
    let start = first.text.trim_start();
    let mut names = start.split(['<', '/', ' ', '\t', '>']);
    let is_known = |name| is_among(name, CONTAINERS) || is_among(name, DESCRIPTIONS);
    if !start.starts_with("<!--") && !(start.starts_with('<') && names.any(is_known)) {
        return Ok(None);
    }
    let (mut text, mut closer) = (String::new(), "");
    scanner.peek_while(|_, line| {
        text.extend([&line.text, "\n"]);
        closer = awaited(&line.text, closer);
        !closer.is_empty()
    })?;
    let mut claim = Claim::of(text.lines().count());
    let mut reader = quick_xml::Reader::from_str(&text);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    config.allow_dangling_amp = true;
    let (mut line, mut is_describing) = (first.number, false);
    let is_in =
        |tag: &BytesStart, list| str::from_utf8(tag.name().0).is_ok_and(|own| is_among(own, list));
    loop {
        let (start, event) = (reader.buffer_position() as usize, reader.read_event());
        let source = text.get(start..reader.buffer_position() as usize);
        let source = source.unwrap_or_default();
        match event {
            Ok(Event::Start(tag) | Event::Empty(tag)) if is_in(&tag, "game") => {
                match game(&tag, line, &mut claim) {
                    Ok(cells) => claim.absorb(record::read(scanner, line, &cells, &[])),
                    Err(cause) => claim = claim.refuse(line, cause.to_string()),
                }
            }
            Ok(Event::Start(tag)) if is_in(&tag, DESCRIPTIONS) => is_describing = true,
            Ok(Event::Start(tag)) if is_in(&tag, CONTAINERS) => {}
            Ok(Event::End(_)) => is_describing = false,
            Ok(Event::Empty(tag)) if is_in(&tag, CONTAINERS) || is_in(&tag, DESCRIPTIONS) => {}
            Ok(Event::Eof) => break,
            Ok(Event::Decl(_) | Event::Comment(_)) => {}
            Ok(_) if is_describing || source.trim().is_empty() => {}
            Ok(_) => claim.skip(line, source),
            Err(error) => return Ok(Some(claim.refuse(line, format!("bad XML: {error}")))),
        }
        line += source.matches('\n').count() as u64;
    }
    scanner.context.in_list = false;
    Ok(Some(claim))
}

/// The text that is still to come after a line, given that which was before it.
fn awaited(mut line: &str, mut closer: &'static str) -> &'static str {
    loop {
        let Some((passed, rest)) = line.split_once(if closer.is_empty() { "<" } else { closer })
        else {
            return closer;
        };
        (line, closer) = match closer {
            "" | "<" if rest.starts_with("!--") => (rest, "-->"),
            "" | "<" => (rest, ">"),
            ">" if is_among(passed, DESCRIPTIONS) => (rest, "<"),
            _ => (rest, ""),
        };
    }
}

/// The cells of a game. A saved one has some fields for each cell: first its value, then marks and
/// colours, and last whether the player may change it.
fn game(tag: &BytesStart, line: u64, claim: &mut Claim) -> Result<String, Box<dyn Error>> {
    let mut data = None;
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| format!("bad XML: {error}"))?;
        let (name, value) = (
            str::from_utf8(attribute.key.0)?,
            attribute.unescape_value()?,
        );
        match name {
            "data" => data = Some(value.trim().to_owned()),
            _ if is_among(name, ATTRIBUTES) => {}
            _ => claim.skip(line, &format!("{name}={value}")),
        }
    }
    let data = data.ok_or("this game has no data")?;
    let Some(saved) = data.strip_prefix("version:") else {
        return Ok(data);
    };
    let fields = saved.split(|c: char| c == '|' || c.is_whitespace());
    let fields = Vec::from_iter(fields.filter(|field| !field.is_empty()));
    let width = match fields.first().and_then(|version| version.parse().ok()) {
        Some(version @ 1..=5) => usize::max(version, 3),
        _ => Err("only versions 1 to 5 of OpenSudoku's saved games can be read")?,
    };
    let given = |cell: &[&str]| match *cell {
        [value, .., "0"] if cell.len() == width && value.len() == 1 => Ok(value.to_owned()),
        [_, .., "1"] if cell.len() == width => Ok("0".into()),
        _ => Err(format!("{cell:?} is no cell of a saved game").into()),
    };
    fields[1..].chunks(width).map(given).collect()
}
