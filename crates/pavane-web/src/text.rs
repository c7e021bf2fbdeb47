//! The bytes of a user's file as text.

use std::io;

use pavane::format;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::fault::{Answer, answer};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FileText {
    text: String,
    /// If not, it was read as Windows-1252.
    is_unicode: bool,
}

/// Decodes a file as the command does, and refuses one of more than `limit` bytes once unpacked.
#[wasm_bindgen(js_name = readText)]
pub fn read_text(bytes: &[u8], limit: usize) -> Answer<FileText> {
    answer(&FileText {
        text: format::read_text(bytes, limit)?,
        is_unicode: io::read_to_string(format::decode(bytes)?).is_ok(),
    })
}
