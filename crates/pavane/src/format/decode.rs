//! Files arrive compressed, or in the encodings that Windows prefers. This peels those layers
//! off a stream, so that every reader sees plain bytes.

use std::borrow::Cow;
use std::io::{self, Chain, Cursor, ErrorKind, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::read::MultiGzDecoder;

/// The most that is read ahead to recognise an encoding: plenty, even for names in other scripts.
const LOOK_AHEAD: usize = 4096;

/// Without a byte-order mark, text is UTF-16 if one code unit in this many is ASCII. Spaces and
/// line ends alone reach that, and a stray zero byte in other text does not.
const UNITS_PER_ASCII: usize = 16;

const GZIP_MARK: &[u8] = b"\x1f\x8b";
const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";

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

/// Turns a stream into plain UTF-8: inflates gzip, drops a byte-order mark, and converts UTF-16
/// with or without one. Other bytes pass through unchecked.
///
/// It waits for the first line at most, so it can sit on a terminal or a pipe. It adds no buffer.
///
/// ```
/// let stream = pavane::format::decode(&b"\xff\xfea\0 \0b\0"[..])?;
/// assert_eq!(std::io::read_to_string(stream)?, "a b");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn decode<R: Read>(source: R) -> io::Result<Decoded<R>> {
    let source = Peeked::new(source)?;
    let mut bytes = Peeked::new(if source.head().starts_with(GZIP_MARK) {
        Either::Left(Box::new(Gzip(MultiGzDecoder::new(source))))
    } else {
        Either::Right(source)
    })?;
    let head = bytes.head();
    if let Some((_, advice)) = NOT_TEXT.iter().find(|(mark, _)| head.starts_with(mark)) {
        return Err(io::Error::new(ErrorKind::InvalidData, *advice));
    }
    if let Some(encoding) = utf_16(head) {
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(Some(encoding)).strip_bom(true);
        return Ok(Decoded(Either::Left(Box::new(builder.build(bytes)))));
    }
    if head.starts_with(UTF_8_MARK) {
        bytes.read_exact(&mut [0; UTF_8_MARK.len()])?;
    }
    Ok(Decoded(Either::Right(bytes)))
}

/// Bytes from [`decode`] as text: UTF-8, or else Windows-1252. That gives each byte a character of
/// its own, so names that differ still differ.
pub fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::Borrowed,
    )
}

/// The stream that [`decode`] returns.
pub struct Decoded<R>(Either<Box<FromUtf16<Inflated<R>>>, Inflated<R>>);

type Inflated<R> = Peeked<Either<Box<Gzip<Peeked<R>>>, Peeked<R>>>;
type FromUtf16<R> = DecodeReaderBytes<R, Vec<u8>>;

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

/// Which kind of UTF-16 the text that starts with `head` is in, if any.
fn utf_16(head: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return [UTF_16LE, UTF_16BE].contains(&encoding).then_some(encoding);
    }
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let units = || head.chunks_exact(2);
    let little = units()
        .filter(|unit| unit[1] == 0 && is_text(unit[0]))
        .count();
    let big = units()
        .filter(|unit| unit[0] == 0 && is_text(unit[1]))
        .count();
    let encoding = if little >= big { UTF_16LE } else { UTF_16BE };
    (little.max(big) * UNITS_PER_ASCII > units().len()).then_some(encoding)
}

/// A stream whose first line has been read ahead, and will be read again.
struct Peeked<R> {
    stream: Chain<Cursor<Vec<u8>>, io::Take<R>>,
}

impl<R: Read> Peeked<R> {
    fn new(mut source: R) -> io::Result<Self> {
        let mut head = vec![0; LOOK_AHEAD];
        let mut length = 0;
        let mut ended = false;
        while !ended && length < LOOK_AHEAD && !head[..length].contains(&b'\n') {
            match source.read(&mut head[length..]) {
                Ok(0) => ended = true,
                Ok(more) => length += more,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        head.truncate(length);
        // A terminal that has signalled the end would wait again if it were asked again.
        let rest = source.take(if ended { 0 } else { u64::MAX });
        Ok(Self {
            stream: Cursor::new(head).chain(rest),
        })
    }

    fn head(&self) -> &[u8] {
        self.stream.get_ref().0.get_ref()
    }
}

impl<R: Read> Read for Peeked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}

/// Inflates, and says in its errors that the compression is at fault.
struct Gzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let explain = |error: io::Error| {
            io::Error::new(
                error.kind(),
                format!("the gzip data is damaged or cut short: {error}"),
            )
        };
        self.0.read(buffer).map_err(explain)
    }
}

enum Either<A, B> {
    Left(A),
    Right(B),
}

impl<A: Read, B: Read> Read for Either<A, B> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Left(stream) => stream.read(buffer),
            Self::Right(stream) => stream.read(buffer),
        }
    }
}
