//! The bytes of a user's file as text.

use wasm_bindgen::prelude::*;

use crate::fault::Fault;

/// Decodes a file as the command does, and refuses one of more than `limit` bytes once unpacked.
#[wasm_bindgen(js_name = readText)]
pub fn read_text(bytes: &[u8], limit: usize) -> Result<String, Fault> {
    Ok(pavane::format::read_text(bytes, limit)?)
}
