//! The same text under every wrapping.

use std::io::{self, Read, Write};

use flate2::write::GzEncoder;

use super::summary;
use crate::format::{decode, read};

/// Hands over a byte at a time, and fails the test if it is asked for more than it has.
struct Typist<'a>(&'a [u8]);

impl Read for Typist<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(!self.0.is_empty(), "waited for more than the first line");
        self.0.read(&mut buffer[..1])
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn wrappings(text: &str) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for text in [text.to_owned(), format!("\u{feff}{text}")] {
        all.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        all.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        all.push(text.into_bytes());
    }
    for bytes in all.clone() {
        let (front, back) = bytes.split_at(bytes.len() / 2);
        all.extend([gzip(&bytes), [gzip(front), gzip(back)].concat()]);
    }
    all
}

#[test]
fn every_wrapping_comes_off() {
    for text in [
        "",
        "a",
        "a b\r\na\r\n",
        "甲乙丙丁己庚辛 壬癸\n壬癸\n",
        &"a b c\n".repeat(2000),
    ] {
        for bytes in wrappings(text) {
            assert_eq!(
                io::read_to_string(decode(&bytes[..]).unwrap())
                    .unwrap_or_else(|e| panic!("{e}: {bytes:x?}")),
                text
            );
        }
    }
}

#[test]
fn the_first_line_needs_no_second() {
    for (typed, expected) in [("\n", "\n"), ("1\n", "1\n"), ("\u{feff}.2.4\n", ".2.4\n")] {
        let mut line = vec![0; expected.len()];
        decode(Typist(typed.as_bytes()))
            .unwrap()
            .read_exact(&mut line)
            .unwrap();
        assert_eq!(line, expected.as_bytes());
    }
}

#[test]
fn older_encodings_keep_names_apart() {
    let loaded = read(&b"caf\xe9 caf\xe8\ncaf\xe9\ncaf\xe8\n"[..], None).unwrap();
    assert_eq!(summary(&loaded.problem), "café cafè / café / cafè");
    assert!(loaded.warnings[0].contains("Windows-1252"));
}

#[test]
fn what_is_not_text_is_named() {
    let whole = gzip("a\na\n".repeat(9).as_bytes());
    let refusal = |bytes: &[u8]| read(bytes, None).unwrap_err().to_string();
    assert!(refusal(&whole[..whole.len() - 4]).contains("gzip"));
    assert!(refusal(b"PK\x03\x04\x14\0").contains("save it as CSV"));
    assert!(refusal(b"\x7fELF\x02\x01\x01\0\0\0\0\0").contains("not text"));
}
