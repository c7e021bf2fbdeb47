//! OR-Library's files, Matrix Market, and a spreadsheet's column of costs.

use super::{assert_read, assert_refused, summary, warnings_of};
use crate::format::{Format, parse};

#[test]
fn or_library_is_a_stream_of_numbers() {
    let cases = [
        (
            Format::Spp,
            " 3 2\n7 2 3\n1 -4\n1 2\n",
            "1 2 3 / 3 1 |7 / 2 |-4",
        ),
        (
            Format::Scp,
            "2 3\n5 6\n7\n2 3\n1\n1\n3\n",
            "1:|1 1:|2 / 1 |5 /  |6 / 1 2 |7",
        ),
    ];
    for (format, text, meaning) in cases {
        assert_eq!(
            summary(&parse(text, Some(format)).unwrap().problem),
            meaning
        );
        let untold = parse(text, None).unwrap_err();
        assert!(
            untold.message().contains(&format!("`{format}`")),
            "{untold}"
        );
    }
}

#[test]
fn or_library_is_held_to_its_sizes() {
    assert_refused(
        Some(Format::Spp),
        &[
            ("2 2\n3 1 1\n", 2, "ends before the cost of column 2"),
            ("2 1\n3 1 1\n4 1 2\n", 3, "after its last column"),
            ("2 1\n3 1 3\n", 2, "is 3, but they are 1 to 2"),
            ("2 1\n3 2 1 1\n", 2, "twice"),
            ("2 1\n3.5 1 1\n", 2, "not a whole number"),
            ("2000000000 0\n", 1, "far more"),
            ("1 2000000000\n1 2000000000 1\n", 2, "ends before"),
        ],
    );
    assert_refused(
        Some(Format::Scp),
        &[
            ("2000000000 2000000000\n1\n", 2, "ends before the cost"),
            (
                "2000000000 1\n1\n1 1\n",
                3,
                "ends before the length of row 2",
            ),
            ("1 1\n1\n1 0\n", 3, "is 0, but they are 1 to 1"),
            ("1 1\n1\n2 1 1\n", 3, "column 1 is in row 1 twice"),
            ("1 1\n1\n1 1\n1 1\n", 4, "after its last row"),
        ],
    );
}

fn market(rest: &str) -> String {
    format!("%%MatrixMarket matrix {rest}\n")
}

#[test]
fn matrix_market() {
    let cases = [
        (
            "coordinate pattern general\n% note\n3 2 2\n3 1\n1 2",
            "1 2 / 2 /  / 1",
        ),
        (
            "Coordinate Real General\n1 3 3\n1 1 1.0e0\n1 2 0\n1 3 2.",
            "1 2 3 / 1 2|3",
        ),
        (
            "coordinate pattern symmetric\n2 2 2\n1 1\n2 1",
            "1 2 / 1 2 / 1",
        ),
        (
            "array integer general\n2 3\n1\n0\n0\n1\n4\n0",
            "1 2 3 / 1 4|3 / 2",
        ),
        (
            "array real symmetric\n3 3\n1\n0\n2\n1\n0\n0",
            "1 2 3 / 1 2|3 / 2 / 2|1",
        ),
    ];
    for (rest, meaning) in cases {
        assert_read(Format::Mtx, &market(rest), meaning);
    }
    assert!(warnings_of(&market(cases[1].0)).contains("line 5: an entry above 1 is a weight"));
}

#[test]
fn matrix_market_faults() {
    let cases = [
        ("coordinate complex general\n1 1 0", 1, "`complex`"),
        (
            "coordinate real skew-symmetric\n1 1 0",
            1,
            "`skew-symmetric`",
        ),
        ("array pattern general\n1 1", 1, "cannot be a pattern"),
        ("coordinate pattern\n1 1 0", 1, "expected a line"),
        ("coordinate pattern general\n1 1", 2, "and entries"),
        ("coordinate pattern symmetric\n1 2 0", 2, "square"),
        ("coordinate pattern general\n2000000000 1 0", 2, "far more"),
        ("coordinate pattern general\n1 2000000000 0", 2, "far more"),
        ("array real general\n1000000 1000\n1", 2, "the file has 1"),
        ("array real general\n1 1\n1\n1", 2, "the file has 2"),
        (
            "coordinate pattern general\n1 1 2000000000\n1 1",
            2,
            "the file has 1",
        ),
        (
            "coordinate pattern general\n1 1 1\n0 1",
            3,
            "unknown row `0`",
        ),
        (
            "coordinate pattern general\n1 1 1\n1 2",
            3,
            "unknown column `2`",
        ),
        (
            "coordinate pattern general\n1 1 1\n1 1 5",
            3,
            "`5` is beyond",
        ),
        (
            "coordinate pattern symmetric\n2 2 2\n2 1\n1 2",
            4,
            "a second entry",
        ),
        ("coordinate real general\n1 1 1\n1 1", 3, "no value"),
        (
            "coordinate real general\n1 1 1\n1 1 0.5",
            3,
            "not a whole number",
        ),
        ("coordinate real general\n1 1 1\n1 1 -1", 3, "negative"),
        (
            "coordinate real general\n1 1 1\n1 1 3e9",
            3,
            "largest weight",
        ),
    ];
    for (rest, line, cause) in cases {
        assert_refused(None, &[(&market(rest), line, cause)]);
    }
}

#[test]
fn a_column_of_costs() {
    let texts = [
        "name,a,b,cost\nA,0,1,2\nB,1,0,-1\n",
        "Fares\n\n;a;Cost;b\nA;;2,00;x\nB;x;-1;\nTotal;1;1;1\n",
        "name\tCOST\ta\tb\n\nA\t2.0\t\tx\nB\t-1e0\tx\n",
    ];
    for text in texts {
        assert_read(Format::Matrix, text, "a b / A=b |2 / B=a |-1");
    }
    assert_read(
        Format::Matrix,
        "cost,a,name\n2,1,early\n5,1,late\n",
        "a / early=a |2 / late=a |5",
    );
    assert_read(
        Format::Matrix,
        "cost,a\n1,1\n2,1\n3,1\n,1\n",
        "a / a |1 / a |2 / a |3 / a",
    );
    assert_eq!(warnings_of(texts[0]), "");
    assert!(warnings_of("a,b,cost\n1,0,$30\n0,1,$40\n").contains("gives no costs"));
    assert_refused(
        None,
        &[
            (
                "a,b,cost\n1,0,3\n0,1,2.5\n",
                3,
                "`2.5` is not a whole number",
            ),
            ("a,b,cost\n1,0,3\n0,1,n/a\n", 3, "`n/a` is not a number"),
            (
                "a,b,cost\n1,0,3\n0,1,\"1,000\"\n",
                3,
                "decimals or thousands",
            ),
            ("a,b,cost\n1,0,3\n0,1,1e19\n", 3, "out of range"),
            ("a,b,cost\n1,0,3\n0,1\n", 3, "has 2 entries"),
        ],
    );
}

#[test]
fn a_column_of_costs_that_are_all_entries_is_an_item() {
    let text = "a,cost\n1,0\n0,1\n";
    assert_read(Format::Matrix, text, "a cost / a / cost");
    assert!(warnings_of(text).contains("`cost` holds only 0s and 1s"));
}
