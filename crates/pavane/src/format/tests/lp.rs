//! The spellings of LP files, and what is refused in them.

use super::{assert_read, assert_refused, warnings_of};
use crate::format::Format;

const PLAIN: &str = "\
Minimize
 pay: 3 ada + 4 bo
Subject To
 mon: ada = 1
 hours: 8 ada + 4 bo >= 10
Binary
 ada bo
End
";

fn with(old: &str, new: &str) -> String {
    assert!(PLAIN.contains(old), "{old}");
    PLAIN.replace(old, new)
}

#[test]
fn spellings() {
    let texts = [
        PLAIN.into(),
        with("Minimize\n pay:", "\\* a note *\\\nMIN"),
        with("Subject To\n", "s.t. "),
        with("Subject To", "such   that \\ rows follow"),
        with("= 1\n", "== 1 "),
        with("8 ada + 4 bo >= 10", "+8ada\n+.4e1bo=>+1e+1"),
        with("8 ada + 4 bo >= 10", "10 <= 4 bo + 5 ada + 3 ada < inf"),
        with("8 ada + 4 bo >= 10", "- 8 ada + - 4 bo + 2 <= -8"),
        with(" hours:", "Lazy Constraints\n hours :"),
        with("Binary", "Bounds\n 0 <= bo <= 1\nGenerals"),
        with("Binary", "Bounds\n bo free\n -inf <= ada\nbin"),
        with("End", "gen\nsemi\nend"),
    ];
    for text in texts {
        assert_read(
            Format::Lp,
            &text,
            "mon 10:|hours / ada=mon 8|hours |3 / bo=4|hours |4",
        );
    }
}

#[test]
fn every_variable_can_be_chosen_and_every_item_has_a_name() {
    let text = "min\nst\n a + b[x,8-12] <= 1\n c1: a + c >= 1\n end: a + c <= 1\n\
                bounds\n c = 1\n e = 0\nbin\n a b[x,8-12] d\nend";
    assert_read(
        Format::Lp,
        text,
        "0:1|c1' 1:|c1 (end) c=1 0:0|e=0 0:1|d<=1 / a=c1' c1 end / b[x,8-12]=c1' / c=c=1 c1 end \
         / e=e=0 / d=d<=1",
    );
}

#[test]
fn costs_are_exact() {
    let text = "max\n 9007199254740993.0 a + 5\nst\n r: a = 1\nbin\n a\nend";
    assert_read(Format::Lp, text, "r / a=r |-9007199254740993");
    assert!(warnings_of(text).contains("its objective is 5 minus the cost"));
}

#[test]
fn a_missing_end_gets_a_warning() {
    assert!(warnings_of(&with("End\n", "")).contains("line 7: there is no `End`"));
    assert_eq!(warnings_of(PLAIN), "");
}

#[test]
fn what_is_not_a_whole_0_1_program_is_refused_by_name() {
    let section = |lines: &str| with("End", &format!("{lines}\nEnd"));
    let huge = "2e9 ada + 2e9 bo + 2e9 cy <= 5e9\nBinary cy";
    assert_refused(
        None,
        &[
            (&with(" ada bo", " ada"), 2, "`bo` is continuous"),
            (
                &with("Binary", "General"),
                2,
                "`bo` is an integer that can be above 1",
            ),
            (
                &with("+ 4 bo >", "- 4 bo >"),
                5,
                "`bo` has a negative coefficient in row `hours`",
            ),
            (&with("ada = 1", "ada - bo <= 0"), 4, "negative coefficient"),
            (
                &with("3 ada", "3.5 ada"),
                2,
                "`ada`, `3.5`, is not a whole number",
            ),
            (&with("10", "9.5"), 5, "a bound of row `hours`"),
            (&with("8 ada + 4 bo >= 10", huge), 5, "above the largest"),
            (&with("4 bo\n", "[ ada * bo ] / 2\n"), 2, "quadratic"),
            (&with("ada = 1", "ada ^ 2 = 1"), 4, "quadratic"),
            (&with("ada = 1", "ada = 1 -> bo = 1"), 4, "indicator"),
            (&with("ada = 1", "ada = bo"), 4, "expected a number"),
            (&with("ada = 1", "ada <= 2 bo"), 4, "found `bo`"),
            (&with("ada = 1", "ada bo = 1"), 4, "found `bo`"),
            (&with("ada = 1", "0 <= ada >= 1"), 4, "a range is written"),
            (&with("hours:", "mon:"), 5, "declared twice"),
            (
                &section("SOS\n s: S1:: ada:1 bo:2"),
                9,
                "special ordered sets",
            ),
            (&section("Semi-Continuous\n bo"), 9, "semi-continuous"),
            (
                &section("General Constraints\n g: ada = OR ( bo )"),
                9,
                "general constraints",
            ),
            (&section("Maximize\n bo"), 9, "a second objective"),
            (&PLAIN.repeat(2), 9, "after `End`"),
            ("/* plan */\nmax: 2x;\nc: x <= 1;\n", 1, "lp_solve"),
            ("max: 2x;\nc: x <= 1;\n", 1, "lp_solve"),
        ],
    );
}

#[test]
fn a_variable_is_a_colour_only_if_nothing_else_is_said_of_it() {
    let text = "min\nst\n a - y <= 0\n b - y <= 0\n a + b - y >= 0\n door: y + c <= 1\n \
                all: a + b + c >= 1\nbin\n a b c y\nend";
    assert_read(
        Format::Lp,
        text,
        "(door) 1:|all / a=door:y all / b=door:y all / c=door all",
    );
    assert!(warnings_of(text).contains("`y` stand for colours"));
    for (old, new) in [
        ("min", "min y"),
        ("a + b - y", "a - y"),
        ("a + b - y >= 0", "a + b - y = 0"),
        ("c >= 1", "y >= 1"),
        ("c <= 1", "c = 1"),
        ("bin", "bounds y = 1\nbin"),
    ] {
        assert_refused(None, &[(&text.replace(old, new), 3, "negative")]);
    }
}
