//! Whole numbers as numeric programs write them: `3`, `3.`, `+3.00`, `0.3e1`, `3D0`. They are read
//! digit by digit, as a float would round large costs and hide small fractions.

use std::fmt::Display;

use super::error::{Fault, refuse};

/// A number with more digits than this is infinite, as it is for integer programming solvers.
const MOST_DIGITS: u32 = 30;

pub const INFINITE: i128 = 10i128.pow(MOST_DIGITS);

/// The value of `word`, or why it has none, as the end of a sentence.
pub fn value(word: &str) -> Result<i128, &'static str> {
    const MALFORMED: &str = "is not a number";
    if let Ok(plain) = word.parse::<i64>() {
        return Ok(plain.into());
    }
    let sign = if word.starts_with('-') { -1 } else { 1 };
    let word = word.strip_prefix(['+', '-']).unwrap_or(word);
    if is_infinity(word) {
        return Ok(sign * INFINITE);
    }
    let (mantissa, exponent) = word.split_once(['e', 'E', 'd', 'D']).unwrap_or((word, "0"));
    let exponent: i32 = exponent.parse().map_err(|_| MALFORMED)?;
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [units, decimals].concat();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(MALFORMED);
    }
    let leading = digits.trim_end_matches('0');
    let zeros = i64::from(exponent) + units.len() as i64 - leading.len() as i64;
    match leading.trim_start_matches('0') {
        "" => Ok(0),
        _ if zeros < 0 => Err("is not a whole number"),
        digits if digits.len() as i64 + zeros > i64::from(MOST_DIGITS) => Ok(sign * INFINITE),
        digits => {
            let digits: i128 = digits.parse().map_err(|_| MALFORMED)?;
            Ok(sign * digits * 10i128.pow(zeros as u32))
        }
    }
}

pub fn is_infinity(word: &str) -> bool {
    word.eq_ignore_ascii_case("inf") || word.eq_ignore_ascii_case("infinity")
}

/// The value of `word`, which is a slice of the text. `what` says what it is in a fault.
pub fn whole<T: TryFrom<i128>>(word: &str, what: impl Display) -> Result<T, Fault> {
    match value(word).and_then(|value| T::try_from(value).map_err(|_| "is out of range")) {
        Ok(number) => Ok(number),
        Err(cause) => refuse!(word, "{what}, `{word}`, {cause}"),
    }
}
