//! How values are spelt: as digits, as letters or as numbers.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::str::FromStr;

use itertools::Itertools;

use super::Shape;

const FROM_ZERO: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const FROM_ZERO_SMALL: &str = "0123456789abcdefghijklmnopqrstuvwxyz";

/// The symbols of a grid, in the order of their values. It parses from those symbols written
/// together, as in `"0123456789ABCDEF"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet(
    /// `None` for numbers with something between them.
    Option<Cow<'static, str>>,
);

/// Why some text is not an [`Alphabet`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AlphabetError(String);

/// The symbol with which an alphabet of digits and letters starts.
#[derive(Clone, Copy)]
pub(super) enum Start {
    Zero = 0,
    One = 1,
    A = 10,
}

impl Alphabet {
    pub(super) const NUMBERS: Self = Self(None);

    /// `size` consecutive symbols, if there are that many before the letters run out.
    pub(super) fn consecutive(start: Start, size: usize, small_letters: bool) -> Option<Self> {
        let symbols = if small_letters {
            FROM_ZERO_SMALL
        } else {
            FROM_ZERO
        };
        Some(Self(Some(symbols[start as usize..].get(..size)?.into())))
    }

    /// Digits up to 9×9, then letters while they last, then numbers.
    pub(super) fn usual(shape: Shape) -> Self {
        let start = if shape.size() <= 9 {
            Start::One
        } else {
            Start::A
        };
        Self::consecutive(start, shape.size(), false).unwrap_or(Self::NUMBERS)
    }

    /// The alphabet that spells the values from 1 in these ways, if there is one.
    pub(super) fn spelling(symbols: &[String]) -> Option<Self> {
        let is_plain = |symbol: &String| symbol.parse().is_ok_and(char::is_alphanumeric);
        if symbols.iter().all(is_plain) && symbols.iter().all_unique() {
            return Some(Self(Some(symbols.concat().into())));
        }
        let mut numbered = symbols.iter().zip(1..);
        let are_numbers = numbered.all(|(symbol, value)| *symbol == value.to_string());
        are_numbers.then_some(Self::NUMBERS)
    }

    /// The symbols, unless the values are written as numbers.
    pub(super) fn symbols(&self) -> Option<&str> {
        self.0.as_deref()
    }

    /// How many symbols there are, unless the values are written as numbers.
    pub(super) fn size(&self) -> Option<usize> {
        Some(self.symbols()?.chars().count())
    }

    /// The value of a symbol. The other case of a letter will do, if that is no symbol itself.
    pub(super) fn value(&self, symbol: char) -> Option<u8> {
        let symbols = self.symbols()?;
        let is_alike = |own: char| own.eq_ignore_ascii_case(&symbol);
        let exact = symbols.chars().position(|own| own == symbol);
        let folded = || symbols.chars().position(is_alike);
        exact.or_else(folded).map(|index| index as u8 + 1)
    }

    /// Appends the symbol for `value`, or a dot for 0.
    pub(super) fn spell(&self, value: u8, text: &mut String) {
        match (usize::from(value).checked_sub(1), self.symbols()) {
            (None, _) => text.push('.'),
            (Some(index), Some(symbols)) => text.extend(symbols.chars().nth(index)),
            (Some(_), None) => write!(text, "{value}").expect("a string takes any text"),
        }
    }

    pub(super) fn spelt(&self, value: u8) -> String {
        self.line([value])
    }

    /// The values on one line, with spaces between them only if they are numbers.
    pub(super) fn line(&self, values: impl IntoIterator<Item = u8>) -> String {
        let mut text = String::new();
        for value in values {
            if self.0.is_none() && !text.is_empty() {
                text.push(' ');
            }
            self.spell(value, &mut text);
        }
        text
    }
}

impl FromStr for Alphabet {
    type Err = AlphabetError;

    fn from_str(symbols: &str) -> Result<Self, AlphabetError> {
        let size = symbols.chars().count();
        let repeated = |&(at, symbol): &(usize, char)| symbols[..at].contains(symbol);
        let fault = if let Some(other) = symbols.chars().find(|symbol| !symbol.is_alphanumeric()) {
            format!("{other:?} is neither a letter nor a digit; write out every symbol")
        } else if Shape::of_size(size).is_none() {
            format!("no grid has {size} symbols")
        } else if let Some((_, symbol)) = symbols.char_indices().find(repeated) {
            format!("{symbol:?} is there twice")
        } else {
            return Ok(Self(Some(symbols.to_owned().into())));
        };
        Err(AlphabetError(fault))
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.symbols().unwrap_or("numbers"))
    }
}
