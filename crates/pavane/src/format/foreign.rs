//! Names the files that people pass by mistake, which would otherwise be misread or get a
//! puzzling error.

/// The first bytes of files that people pass by mistake, and what to tell them.
const NOT_TEXT: [(&[u8], &str); 7] = [
    (
        b"PK\x03\x04",
        "this is a workbook or a zip archive; save it as CSV, or unpack it",
    ),
    (
        b"\xd0\xcf\x11\xe0",
        "this is an Excel workbook; save it as CSV",
    ),
    (
        b"\xfd7zXZ\0",
        "this is compressed with xz; unpack it, or use gzip",
    ),
    (
        b"\x28\xb5\x2f\xfd",
        "this is compressed with zstd; unpack it, or use gzip",
    ),
    (
        b"\x93NUMPY",
        "this is a binary NumPy array; write it with numpy.savetxt",
    ),
    (b"\xff\xfe\0\0", "this is UTF-32 text; save it as UTF-8"),
    (b"\0\0\xfe\xff", "this is UTF-32 text; save it as UTF-8"),
];

/// What to tell someone whose file starts with `head`, if that shows it not to be text.
pub fn binary(head: &[u8]) -> Option<&'static str> {
    let known = NOT_TEXT.iter().find(|(mark, _)| head.starts_with(mark));
    known.map(|&(_, advice)| advice)
}
