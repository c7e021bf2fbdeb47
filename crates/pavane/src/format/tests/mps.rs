//! The spellings of MPS, and what is refused in it.

use super::{assert_read, assert_refused, warnings_of};
use crate::format::Format;

const PLAIN: &str = "\
NAME rota
ROWS
 N pay
 E mon
 G hours
COLUMNS
 m 'MARKER' 'INTORG'
 ada pay 3 mon 1
 ada hours 8
 bo pay 4 hours 4
 m 'MARKER' 'INTEND'
RHS
 side mon 1 hours 10
BOUNDS
 UP set ada 1
 UP set bo 1
ENDATA
";
const MEANING: &str = "mon 10:|hours / ada=mon 8|hours |3 / bo=4|hours |4";

fn with(old: &str, new: &str) -> String {
    assert!(PLAIN.contains(old), "{old}");
    PLAIN.replace(old, new)
}

#[test]
fn free_layouts() {
    let texts = [
        PLAIN.into(),
        with("\n ", "\n"),
        with("\n", "\n\t"),
        with(
            "NAME rota\n",
            "*made by hand\nOBJSENSE MIN\nNAME a b c\n * a note\n",
        ),
        with(" side ", " "),
        with("side", "RHS"),
        with(" set ", " "),
        with("UP set bo 1", "BV set bo"),
        with("UP set bo 1", "LI set bo 0\n UP set bo 1.0"),
        with(" UP set ada 1\n", ""),
        with("hours 8", "hours 0.8D+01 $ a long day"),
        with("ROWS\n", "OBJNAME pay\nROWS\n N other\n"),
        with("ENDATA", "SOS\nendata"),
    ];
    for text in texts {
        assert_read(Format::Mps, &text, MEANING);
    }
}

#[test]
fn the_fixed_layout_has_spaces_in_names() {
    let text = "\
NAME          ROTA
ROWS
 N  PAY
 L  MON AM
COLUMNS
    ADA L     PAY                 3.   MON AM               2
RHS
              MON AM               5
BOUNDS
 BV SET 1     ADA L
ENDATA
";
    assert_read(Format::Mps, text, "0:5|MON AM / ADA L=2|MON AM |3");
    let slip = text.replace("MON AM               5", "MON PM               5");
    assert_refused(None, &[(&slip, 8, "unknown row `MON PM`")]);
}

#[test]
fn what_is_not_carried_as_it_stands_gets_a_warning() {
    let cases = [
        (
            with("ROWS", "OBJSENSE\n MAX\nROWS"),
            "line 3: the file maximises",
        ),
        (
            format!("*SENSE:Maximize\n{PLAIN}"),
            "line 1: the file maximises",
        ),
        (
            with("BOUNDS", " side pay 7\nBOUNDS"),
            "line 14: the objective has a constant of -7",
        ),
        (
            with(" E mon", " N rest\n E mon"),
            "row `rest` is a second objective",
        ),
        (
            with(" UP set bo 1\n", ""),
            "such as `bo`, are read as 0 or 1",
        ),
        (
            with("side mon 1", "side mon -1").replace("G h", "L h"),
            "row `mon` can never hold",
        ),
    ];
    for (text, expected) in cases {
        assert!(warnings_of(&text).contains(expected), "{text}");
    }
    assert_eq!(warnings_of(PLAIN), "");
}

#[test]
fn what_is_not_a_whole_0_1_program_is_refused_by_name() {
    let section = |lines: &str| with("ENDATA", &format!("{lines}\nENDATA"));
    assert_refused(
        None,
        &[
            (&with("INTORG", "INTEND"), 8, "`ada` is continuous"),
            (
                &with("bo 1", "bo 2"),
                16,
                "`bo` is an integer that can be above 1",
            ),
            (&with("UP set bo 1", "LO set bo 0"), 16, "can be above 1"),
            (
                &with("UP set bo 1", "MI set bo"),
                16,
                "`bo` can be negative",
            ),
            (&with("UP set bo 1", "FX set bo 2"), 16, "neither 0 nor 1"),
            (
                &with("UP set bo", "SC set bo"),
                16,
                "semi-continuous variable `bo`",
            ),
            (&with("UP set bo", "XX set bo"), 16, "not a kind of bound"),
            (&with("UP set bo", "UP other bo"), 16, "a second set"),
            (&with("set bo", "set cy"), 16, "unknown variable `cy`"),
            (
                &with("hours 4", "hours -4"),
                10,
                "`bo` has a negative coefficient in row `hours`",
            ),
            (&with("mon 1\n", "mon -1\n"), 8, "negative coefficient"),
            (
                &with("hours 4", "hours 4.5"),
                10,
                "`bo` in row `hours`, `4.5`, is not a whole",
            ),
            (
                &with("hours 4", "hours 4.00000000000000000001"),
                10,
                "not a whole",
            ),
            (&with("hours 4", "hours 3e9"), 10, "the largest weight"),
            (&with("hours 4", "hours NaN"), 10, "not a number"),
            (&with("hours 4", "hours"), 10, "pairs of a row and a number"),
            (&with("pay 4", "pay 1e19"), 10, "out of range"),
            (&with("hours 4", "pay 4"), 10, "in row `pay` twice"),
            (
                &with("hours 4", "hours 4\n ada pay 1"),
                11,
                "must be together",
            ),
            (&with("hours 10", "hours 9.5"), 13, "not a whole number"),
            (&with("hours 10", "mon 1"), 13, "a second right-hand side"),
            (&with("G hours", "G mon"), 5, "declared twice"),
            (&with("'INTEND'", "'SOSORG'"), 11, "'SOSORG'"),
            (&section("QUADOBJ\n ada bo 1"), 18, "quadratic"),
            (&section("QCMATRIX mon\n ada bo 1"), 18, "quadratic"),
            (&section("SOS\n S1 one"), 18, "special ordered sets"),
            (&section("INDICATORS\n IF mon ada 1"), 18, "indicator"),
            (&section("PWLOBJ"), 17, "`PWLOBJ`"),
            (&with("ENDATA\n", ""), 16, "cut short"),
            (&PLAIN.repeat(2), 18, "after `ENDATA`"),
        ],
    );
}
