//! OpenSudoku files, which are XML with a `<game data="…"/>` for each puzzle.

use quick_xml::events::Event;

use super::lines::{Halt, Lines};

/// The number of a line, and the puzzle or the fault in it.
pub(super) type Game = (u64, Result<String, String>);

/// Takes the next line, with as many more as it needs to close its last tag, and gives their games.
pub(super) fn games(lines: &mut Lines) -> Result<Vec<Game>, Halt> {
    let (mut text, mut taken, mut first) = (String::new(), 0, 0);
    loop {
        // Doubling keeps the work linear when a comment runs over many lines.
        let goal = (2 * taken).max(1);
        while taken < goal
            && let Some(line) = lines.peek(taken)?
        {
            first = line.number - taken as u64;
            text.extend([&line.text, "\n"]);
            taken += 1;
        }
        let (mut games, fault) = parse(&text, first);
        if fault.is_none() || taken < goal {
            lines.advance(taken);
            games.extend(fault);
            return Ok(games);
        }
    }
}

/// The games, and then the fault if the text stops in the middle of something.
fn parse(text: &str, mut line: u64) -> (Vec<Game>, Option<Game>) {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    reader.config_mut().allow_dangling_amp = true;
    let (mut games, mut counted) = (Vec::new(), 0);
    loop {
        let position = (reader.buffer_position() as usize).min(text.len());
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..position]).count() as u64;
        counted = position;
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.name().as_ref() == b"game" => {
                let data = match tag.try_get_attribute("data") {
                    Ok(Some(data)) => Ok(String::from_utf8_lossy(&data.value).trim().to_owned()),
                    Ok(None) => Err("this game has no data".into()),
                    Err(error) => Err(format!("bad XML: {error}")),
                };
                games.push((line, data));
            }
            Ok(Event::Eof) => return (games, None),
            Ok(_) => {}
            Err(error) => return (games, Some((line, Err(format!("bad XML: {error}"))))),
        }
    }
}
