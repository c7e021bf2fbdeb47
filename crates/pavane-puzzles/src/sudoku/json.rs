//! JSON that is taken apart a level at a time, so that each value keeps its place in the text.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// Every field of an object in order, even those that share a name.
pub fn fields(object: &str) -> Option<Vec<(String, &str)>> {
    let mut parser = serde_json::Deserializer::from_str(object);
    parser.deserialize_map(Fields).ok()
}

/// The elements of an array.
pub fn elements(array: &str) -> Option<Vec<&str>> {
    let elements: Vec<&RawValue> = serde_json::from_str(array).ok()?;
    Some(elements.into_iter().map(RawValue::get).collect())
}

/// What a string says, or any other value as it is written.
pub fn text(value: &str) -> String {
    serde_json::from_str(value).unwrap_or_else(|_| value.into())
}

/// Whether a value says nothing.
pub fn is_empty(value: &str) -> bool {
    let is_hollow = |inside: &str| matches!(inside.trim_start(), "]" | "}");
    ["null", "false", "\"\""].contains(&value)
        || value.strip_prefix(['[', '{']).is_some_and(is_hollow)
}

struct Fields;

impl<'a> Visitor<'a> for Fields {
    type Value = Vec<(String, &'a str)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let field = |(name, value): (String, &'a RawValue)| (name, value.get());
        std::iter::from_fn(|| map.next_entry().map(|own| own.map(field)).transpose()).collect()
    }
}
