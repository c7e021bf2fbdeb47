//! Errors on their way to the page.

use std::fmt::Display;

use pavane::format::ParseError;
use pavane_puzzles::InputError;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

/// What a function returns to the page, or throws.
pub type Answer<T> = Result<Ts<T>, Fault>;

pub fn answer<T: Tsify + Serialize>(value: &T) -> Answer<T> {
    Ok(Ts::from_rust(value)?)
}

/// An error or a warning, with its place if it is about a text. Lines and columns are from 1.
#[derive(Serialize, Tsify)]
pub struct Fault {
    pub message: String,
    pub line: Option<usize>,
    pub column: Option<usize>,
}

impl Fault {
    pub fn new(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            line: None,
            column: None,
        }
    }
}

impl From<ParseError> for Fault {
    fn from(error: ParseError) -> Self {
        Self {
            line: Some(error.line()),
            column: Some(error.column()),
            ..Self::new(error.message())
        }
    }
}

impl From<InputError> for Fault {
    fn from(error: InputError) -> Self {
        Self {
            line: error.line(),
            ..Self::new(error.message())
        }
    }
}

/// Lets `?` take errors that have a message and no place.
macro_rules! without_place {
    ($($error:ty),*) => {$(
        impl From<$error> for Fault {
            fn from(error: $error) -> Self {
                Self::new(error)
            }
        }
    )*};
}

without_place!(
    std::io::Error,
    tsify::Error,
    pavane::Stop,
    pavane::Stopped,
    pavane::UnknownOption
);

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        Ts::from_rust(&fault).map_or_else(|_| fault.message.into(), Self::from)
    }
}
