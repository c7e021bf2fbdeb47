//! The packing of links: the Base64 form of lz-string.
//!
//! It is Lempel–Ziv–Welch on UTF-16. The stream is a series of codes, each of which stands for a
//! *phrase* of the text. Each code adds a phrase to the dictionary: its own, and the unit after
//! that. The dictionary starts without any units, so a unit is spelt out when it first occurs.
//! A code is as wide as the greatest that could come, and its lowest bit is first.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::input::{InputError, refuse};

/// The most UTF-16 units that a link may unpack to. A phrase can grow by a unit with each code,
/// so without a limit a link of a megabyte could unpack to some hundred gigabytes.
pub const MOST_UNITS: usize = 1_000_000;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BITS_PER_DIGIT: usize = 6;

/// The codes that stand for no phrase: a new unit of 8 bits follows, or one of 16, or nothing.
const NARROW_UNIT: usize = 0;
const WIDE_UNIT: usize = 1;
const END: usize = 2;
const FIRST_PHRASE: usize = 3;

/// The bits of a code, when the dictionary has so many phrases.
fn code_width(phrases: usize) -> u32 {
    (END + phrases).ilog2() + 1
}

fn unit_width(code: usize) -> u32 {
    if code == NARROW_UNIT { 8 } else { 16 }
}

/// The text that is packed at the start of `digits`, and how many of them that takes.
pub fn unpack(digits: &str) -> Result<(String, usize), InputError> {
    let mut bits = Bits { digits, taken: 0 };
    // Each phrase is a range of the text so far. The newest lacks its last unit, until the next
    // code begins with that.
    let (mut units, mut phrases) = (Vec::<u16>::new(), Vec::<Range<usize>>::new());
    loop {
        let start = units.len();
        match bits.take(code_width(phrases.len()))? {
            END => break,
            code @ (NARROW_UNIT | WIDE_UNIT) => {
                units.push(bits.take(unit_width(code))? as u16);
                // A new unit gets its code before the phrase that it completes.
                phrases.insert(phrases.len().saturating_sub(1), start..start + 1);
            }
            code => match phrases.get(code - FIRST_PHRASE) {
                Some(phrase) => phrase.clone().for_each(|at| units.push(units[at])),
                None => refuse!("this link is damaged"),
            },
        }
        if units.len() > MOST_UNITS {
            refuse!("this link unpacks to over the limit of {MOST_UNITS} characters");
        }
        phrases.push(start..units.len() + 1);
    }
    let length = bits.taken.div_ceil(BITS_PER_DIGIT);
    Ok((String::from_utf16_lossy(&units), length))
}

struct Bits<'a> {
    digits: &'a str,
    taken: usize,
}

impl Bits<'_> {
    fn take(&mut self, width: u32) -> Result<usize, InputError> {
        let mut number = 0;
        for place in 0..width {
            let digit = match self.digits.as_bytes().get(self.taken / BITS_PER_DIGIT) {
                // Mail programs turn `+` into a space, and lz-string's form for addresses has `-`.
                Some(b' ') => Some(62),
                Some(b'-') => Some(63),
                digit => DIGITS.iter().position(|own| Some(own) == digit),
            };
            let Some(digit) = digit else {
                refuse!("this link is cut short or damaged; all of it must be on one line");
            };
            self.taken += 1;
            let shift = self.taken.next_multiple_of(BITS_PER_DIGIT) - self.taken;
            number |= (digit >> shift & 1) << place;
        }
        Ok(number)
    }
}

pub fn pack(text: &str) -> String {
    let mut bits = Vec::new();
    let mut put = |number: usize, width: u32| bits.extend((0..width).map(|at| number >> at & 1));
    // The code of each phrase, by the code of all but its last unit, and that unit.
    let mut codes = BTreeMap::<(Option<usize>, u16), usize>::new();
    let (mut units, mut last) = (text.encode_utf16().peekable(), None);
    while let Some(first) = units.next() {
        let width = code_width(codes.len() + usize::from(last.is_some()));
        let known = codes.get(&(None, first)).copied();
        let mut code = known.unwrap_or(FIRST_PHRASE + codes.len());
        codes.insert((None, first), code);
        if last.is_some() {
            codes.insert((last, first), FIRST_PHRASE + codes.len());
        }
        if known.is_some() {
            while let Some(&longer) = units.peek().and_then(|&own| codes.get(&(Some(code), own))) {
                code = longer;
                units.next();
            }
            put(code, width);
        } else {
            let escape = if first < 256 { NARROW_UNIT } else { WIDE_UNIT };
            put(escape, width);
            put(first.into(), unit_width(escape));
        }
        last = Some(code);
    }
    put(END, code_width(codes.len() + usize::from(last.is_some())));
    // lz-string pads with at least one bit, and may look at it when it unpacks.
    bits.resize((bits.len() + 1).next_multiple_of(BITS_PER_DIGIT), 0);
    let digit = |bits: &[usize]| DIGITS[bits.iter().fold(0, |high, bit| high << 1 | bit)];
    let mut digits = String::from_iter(bits.chunks(BITS_PER_DIGIT).map(digit).map(char::from));
    digits += &"=".repeat(digits.len().next_multiple_of(4) - digits.len());
    digits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_are_packed_as_lz_string_packs_them() {
        for (text, packed) in [
            ("", "Q==="),
            ("a", "IZA="),
            ("aaaaaaaaaa", "IY1o"),
            ("abababab, ◯ and é", "IYI15AaACR70m4A7AJtAl0A="),
            ("{\"size\":4}", "N4IgzglgXgpiBcAWAvkA"),
        ] {
            assert_eq!(pack(text), packed);
            assert_eq!(unpack(packed).unwrap().0, text);
        }
    }

    #[test]
    fn the_limit_is_on_the_unpacked_text() {
        let text = "a".repeat(MOST_UNITS);
        assert_eq!(unpack(&pack(&text)).unwrap().0, text);
        let error = unpack(&pack(&(text + "a"))).unwrap_err();
        assert!(error.message().contains("limit of 1000000"), "{error}");
    }
}
