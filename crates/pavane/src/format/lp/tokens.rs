//! Cuts an LP file into keywords, names, numbers and signs.

use crate::format::words::{is_space, words};

/// The characters that end a name, outside any brackets in it.
const MARKS: &[u8] = b"+-<>=:*^\\";

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Minimise,
    Maximise,
    Rows,
    Bounds,
    Integers,
    Binaries,
    End,
    /// Harmless if it is empty, as some writers leave it.
    Unsupported(&'static str),
}

/// The spellings of each keyword, which has its meaning only at the start of a line. One that
/// starts as another does comes first.
const KEYWORDS: [(&str, Section); 13] = [
    (
        "minimize multi-objectives,maximize multi-objectives",
        Section::Unsupported("several objectives"),
    ),
    (
        "general constraints,general constraint,gencons",
        Section::Unsupported("general constraints"),
    ),
    (
        "semi-continuous,semis,semi",
        Section::Unsupported("semi-continuous variables"),
    ),
    ("sos", Section::Unsupported("special ordered sets (SOS)")),
    ("user cuts", Section::Unsupported("user cuts")),
    (
        "pwlobj,pwl",
        Section::Unsupported("piecewise linear functions"),
    ),
    ("minimize,minimise,minimum,min", Section::Minimise),
    ("maximize,maximise,maximum,max", Section::Maximise),
    (
        "subject to,such that,s.t.,st.,st,lazy constraints",
        Section::Rows,
    ),
    ("bounds,bound", Section::Bounds),
    ("generals,general,gen,integers,integer", Section::Integers),
    ("binaries,binary,bin", Section::Binaries),
    ("end", Section::End),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    AtMost,
    Equal,
    AtLeast,
}

impl Relation {
    /// The relation with its sides exchanged.
    pub fn reversed(self) -> Self {
        match self {
            Self::AtMost => Self::AtLeast,
            Self::Equal => Self::Equal,
            Self::AtLeast => Self::AtMost,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Keyword(Section),
    /// The name of a row. Its text leaves out the colon.
    Label,
    Name,
    Number,
    /// 1 or -1.
    Sign(i64),
    Relation(Relation),
    /// Any other mark.
    Other,
    Finish,
}

/// A place in the file. A copy can look ahead.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    pub token: Token,
    pub text: &'a str,
    /// Whether the token is the first of its line.
    pub opens_line: bool,
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::first_in(text, true)
    }

    /// Moves on, and gives the text of the token that was passed.
    pub fn advance(&mut self) -> &'a str {
        std::mem::replace(self, Self::first_in(self.rest, false)).text
    }

    /// Passes the token if it is this one.
    pub fn take(&mut self, token: Token) -> Option<&'a str> {
        (self.token == token).then(|| self.advance())
    }

    /// Passes any signs, and gives their product.
    pub fn signs(&mut self) -> i64 {
        let mut product = 1;
        while let Token::Sign(sign) = self.token {
            product *= sign;
            self.advance();
        }
        product
    }

    /// Whether a comment in the manner of C starts here.
    pub fn is_at_c_comment(&self) -> bool {
        self.text == "/" && self.rest.starts_with('*')
    }

    fn first_in(text: &'a str, mut opens_line: bool) -> Self {
        let mut rest = text;
        loop {
            match rest.as_bytes() {
                [b'\\', ..] => rest = &rest[rest.find('\n').unwrap_or(rest.len())..],
                &[byte, ..] if is_space(byte) => {
                    opens_line |= byte == b'\n';
                    rest = &rest[1..];
                }
                _ => break,
            }
        }
        let special = || label(rest).or_else(|| keyword(rest));
        let (token, length) = opens_line
            .then(special)
            .flatten()
            .unwrap_or_else(|| plain(rest));
        let (mut own, rest) = rest.split_at(length);
        match token {
            Token::Label => own = own[..length - 1].trim_end(),
            Token::Finish => own = &text[..0],
            _ => {}
        }
        Self {
            token,
            text: own,
            opens_line,
            rest,
        }
    }
}

/// At the start of a line, a row's name may hold almost anything.
fn label(text: &str) -> Option<(Token, usize)> {
    let length = text
        .bytes()
        .position(|byte| is_space(byte) || b":<>=\\".contains(&byte))?;
    Some((
        Token::Label,
        colon_after(text, length).filter(|_| length > 0)?,
    ))
}

/// The end of a colon that follows the first `length` bytes, if one does.
fn colon_after(text: &str, length: usize) -> Option<usize> {
    let rest = text[length..]
        .trim_start_matches([' ', '\t'])
        .strip_prefix(':')?;
    Some(text.len() - rest.len())
}

fn keyword(text: &str) -> Option<(Token, usize)> {
    let first = text.bytes().next()?.to_ascii_lowercase();
    let length_of = |spelling: &str| {
        let mut rest = text;
        for word in words(spelling) {
            let (start, after) = rest
                .trim_start_matches([' ', '\t'])
                .split_at_checked(word.len())?;
            let ends = after
                .bytes()
                .next()
                .is_none_or(|byte| is_space(byte) || byte == b'\\');
            rest = (ends && start.eq_ignore_ascii_case(word)).then_some(after)?;
        }
        Some(text.len() - rest.len())
    };
    KEYWORDS
        .iter()
        .filter(|_| first.is_ascii_lowercase())
        .find_map(|&(spellings, section)| {
            let alike = spellings
                .split(',')
                .filter(|spelling| spelling.as_bytes()[0] == first);
            Some((Token::Keyword(section), alike.filter_map(length_of).next()?))
        })
}

/// The token that starts the text, and its length.
fn plain(text: &str) -> (Token, usize) {
    match text.as_bytes() {
        [] => (Token::Finish, 0),
        [b'-', b'>', ..] => (Token::Other, 2),
        [b'+', ..] => (Token::Sign(1), 1),
        [b'-', ..] => (Token::Sign(-1), 1),
        [b'<', b'=', ..] | [b'=', b'<', ..] => (Token::Relation(Relation::AtMost), 2),
        [b'>', b'=', ..] | [b'=', b'>', ..] => (Token::Relation(Relation::AtLeast), 2),
        [b'=', b'=', ..] => (Token::Relation(Relation::Equal), 2),
        [b'<', ..] => (Token::Relation(Relation::AtMost), 1),
        [b'>', ..] => (Token::Relation(Relation::AtLeast), 1),
        [b'=', ..] => (Token::Relation(Relation::Equal), 1),
        [b'[' | b']' | b':' | b'*' | b'^' | b',' | b';' | b'/', ..] => (Token::Other, 1),
        bytes @ [b'0'..=b'9' | b'.', ..] => (Token::Number, number_length(bytes)),
        bytes => {
            let length = name_length(bytes);
            colon_after(text, length).map_or((Token::Name, length), |end| (Token::Label, end))
        }
    }
}

fn number_length(text: &[u8]) -> usize {
    let is_digit = |byte: &&u8| byte.is_ascii_digit() || **byte == b'.';
    let end_from = |start: usize| start + text[start..].iter().take_while(is_digit).count();
    let mantissa = end_from(0);
    match text[mantissa..] {
        [b'e' | b'E', b'0'..=b'9', ..] => end_from(mantissa + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => end_from(mantissa + 2),
        _ => mantissa,
    }
}

/// Modellers write names such as `x[mon,8-12]`.
fn name_length(text: &[u8]) -> usize {
    let mut depth = 0usize;
    let end = text.iter().position(|byte| {
        match byte {
            b'[' | b'(' => depth += 1,
            b']' | b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_space(*byte) || depth == 0 && MARKS.contains(byte)
    });
    end.unwrap_or(text.len())
}
