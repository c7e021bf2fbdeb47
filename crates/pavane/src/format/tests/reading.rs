//! Text, and the problem or the fault that it holds. No case names its format.

use super::summary;
use crate::format::{Format, parse};

#[track_caller]
fn check(format: Format, cases: &[(&str, &str)]) {
    let wrong = |&(text, expected): &(&str, &str)| {
        let got = parse(text, None).map(|loaded| (loaded.format, summary(&loaded.problem)));
        let told = parse(text, Some(format)).map(|loaded| (format, summary(&loaded.problem)));
        let right = Ok((format, expected.to_owned()));
        (got != right || told != right).then(|| format!("{text:?} gave {got:?} and {told:?}"))
    };
    let faults: Vec<_> = cases.iter().filter_map(wrong).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn dlx_as_knuth_reads_it() {
    check(
        Format::Dlx,
        &[
            ("a b |\na b\n", "a b / a b"),
            ("a |x y\na x\n", "a (x) (y) / a x"),
            ("|c\n\n \x0c| c\na\x0bb\n|3 a\na\n", "a b / a"),
            ("2|a 1:3|b :2|c 01|d\na\n", "2:2|a 1:3|b 0:2|c d / a"),
            ("a | x y\na x:: y:|\n", "a (x) (y) / a x:: y:|"),
            ("a b\na |3 b |04\n", "a b / a b |7"),
            ("#a //b c\n//b #a\n", "#a //b c / //b #a"),
            ("1 2 3\n1\n2 3\n", "1 2 3 / 1 / 2 3"),
            ("0 1\n0\n1\n", "0 1 / 0 / 1"),
            ("2 3\n2\n3\n", "2 3 / 2 / 3"),
            ("0,0 0,1\n0,0\n0,1\n", "0,0 0,1 / 0,0 / 0,1"),
            ("[1,1] [1,2]\n[1,1]\n", "[1,1] [1,2] / [1,1]"),
            ("<a> b;\n<a> b;\n", "<a> b; / <a> b;"),
            ("p ec\np\nec\n", "p ec / p / ec"),
            ("a\u{a0}b c\na\u{a0}b\n", "a\u{a0}b c / a\u{a0}b"),
        ],
    );
}

#[test]
fn dlx_beyond_knuth() {
    check(
        Format::Dlx,
        &[
            (
                "// note\n0:2|a | x\n  //\na x:dark-red |-5",
                "0:2|a (x) / a x:dark-red |-5",
            ),
            ("a b\ra\rb\r", "a b / a / b"),
            ("\u{feff}a b\r\na\r\n\x1a", "a b / a"),
            ("a\u{a0}b\na\nb\n", "a b / a / b"),
            ("a | x\na x:red\u{a0}\n\u{3000}\n", "a (x) / a x:red"),
        ],
    );
}

#[test]
fn bare_matrices() {
    let texts = [
        "1 0 1\n0 1 0",
        "101\n010\n",
        "2 3\n101\n010\n",
        "Problem 1\n1 0 1\n0 1 0\n",
        "A title\n\n2 3\n 1  0\t1 \n\n0 1 0\nThat is all\n",
        "2,3\n1,0,1\n0,1,0\n",
        "2;3;\n1;0;1\n0;1;0\n",
        "1, 0, 1,\n0, 1, 0,\n",
        "1\t\t1\n\t1\t\n",
        "1,,1\n,1\n",
        "1,0;0,0;1,0\n0,0;1,0;0,0\n",
        "\"1\",\"0\",\"1\"\n\"0\",\"1\",\"0\"\n",
        "# savetxt\n1.000000000000000000e+00 0.0e+00 1.\n-0.0 +1 0\n",
        "TRUE,FALSE,True\nfalse,WAHR,FALSCH\n",
        "x . x\n. X .\n",
        "sep=;\n;;;\n;1;0;1\n;;;\n;0;1;0\n;;;\n",
        "Plan, week 3\n1,0,1\n0,1,0\nSource: the rota\n",
        "[[1 0\n  1]\n [0 1 0]]",
        "[\n  [true, false, true],\n  [0, 1, 0]\n]\n",
        "[1 0 1; 0 1 0]",
        "[1 0 1]\n[0 1 0]\n",
        "[1 0\n 1]\n[0 1\n 0]\n",
        "array([[1, 0, 1],\n [0, 1, 0]], dtype=uint8)",
        "{{1,0,1},{0,1,0}}",
        "((1, 0, 1), (0, 1, 0),)",
        "(1, 0, 1),\n(0, 1, 0)\n",
        "# rota\nA = np.array([[1., 0., 1.], # early\n  [0., 1., 0.]]);\n",
    ];
    check(Format::Matrix, &texts.map(|text| (text, "1 2 3 / 1 3 / 2")));
    check(
        Format::Matrix,
        &[
            ("1 1\n1\n", "1 / 1"),
            ("1 2\n1 0\n", "1 2 / 1"),
            ("2 1\n1\n0\n", "1 / 1 / "),
            ("1 1\n1 0\n", "1 2 / 1 2 / 1"),
            ("1,,\n,,\n,1,\n", "1 2 3 / 1 /  / 2"),
            (",1\n,1\n", "1 2 / 2 / 2"),
        ],
    );
}

#[test]
fn matrices_with_names() {
    check(
        Format::Matrix,
        &[
            ("a b\n1 0\n0 1\n", "a b / a / b"),
            ("2 2\na b\n1 0\n0 1\n", "a b / a / b"),
            ("x,y\n1,0\n0,1\n", "x y / x / y"),
            ("a,x\n1,0\n", "a x / a"),
            ("yes,no\n1,0\n0,1\n", "yes no / yes / no"),
            ("yes,no\nx,\n,x\n", "yes no / yes / no"),
            (",true,false\nearly,1,0\n", "true false / early=true"),
            ("x\n1\n1\n", "x / x / x"),
            ("yes,no\nno,yes\n", "1 2 / 1 / 2"),
            ("FALSE\nTRUE\n", "1 /  / 1"),
            ("(1),f(2)\n1,0\n", "(1) f(2) / (1)"),
            ("name,I,O\np,1,0\n", "I O / p=I"),
            ("a,b\n1,0\nSource: survey, 2020\n", "a b / a"),
            ("option,I,O\n,1,0\n", "I O / I"),
            ("x,y\nx,\n,x\n", "x y / x / y"),
            ("# a,b\n1,0\n0,1\n", "a b / a / b"),
            ("a,b,c\n1\n,1\n", "a b c / a / b"),
            ("early,1,0\nlate,0,1\n", "1 2 / early=1 / late=2"),
            (
                "shift,a,b\n#1,x,\nnone,,\n#3,,x\n",
                "a b / #1=a / none= / #3=b",
            ),
            (
                "Rota;;\n;;\n;a b;\"c;d\"\nnone;;\n\"two\nlines\";1;1\n",
                "a b c;d / none= / two\nlines=a b c;d",
            ),
            ("a,b,\nx,,early\n,x,late\n", "a b / early=a / late=b"),
            (
                ",a,notes,b\nearly,1,checked,0\nlate,0,,1\n",
                "a b / early=a / late=b",
            ),
            (
                ",a,b\nearly,1,0\nlate,1,1\nTotal,2,1\n",
                "a b / early=a / late=a b",
            ),
            (",a,b\nearly,1,0\nsum,0,1\n", "a b / early=a / sum=b"),
            (",0,1\nearly,1,0\n", "0 1 / early=0"),
            ("By,me,\nOn,Monday,\n,a,b\nearly,1,0\n", "a b / early=a"),
            ("id,a,b\n1,1,0\n2,0,1\n", "a b / 1=a / 2=b"),
            ("id,a,b\n101,1,0\n205,0,1\n", "a b / 101=a / 205=b"),
            (",0,1,2\n0,1,0,1\n1,0,1,0\n", "0 1 2 / 0=0 2 / 1=1"),
            (",0,1\n0,1,0\n1,0,1\n", "0 1 / 0=0 / 1=1"),
            ("0,1,2\n1,0,1\n0,1,0\n", "0 1 2 / 0 2 / 1"),
            ("1,2\n1,0\n0,1\n", "1 2 / 1 / 2"),
            ("2024,2025\n1,0\n0,1\n", "2024 2025 / 2024 / 2025"),
            ("\"a\" \"b\"\n\"r1\" 1 0\n\"r2\" 0 1\n", "a b / r1=a / r2=b"),
            (
                ",,,\n,,a,b\n,early,1,\n,late,,1\n",
                "a b / early=a / late=b",
            ),
        ],
    );
}

#[test]
fn other_tools_files() {
    check(
        Format::Miniexact,
        &[
            (
                "< a b >\n[ x ]\na x:red;\nb\nx;\n",
                "a b (x) / a x:red / b x",
            ),
            ("<a : 2 b:1;3>a;a b;", "2:2|a 1:3|b / a / a b"),
            (
                "< a:0:2 > [ x ] a x:r$3; a $ 4 x",
                "0:2|a (x) / a x:r |3 / a x |4",
            ),
            ("< a$ b > a$ b$2;", "a$ b / a$ b |2"),
            ("p xc 2 0\n1 0 2\n1 0\n", "1 2 / 1 / 2 1"),
            ("p xcc 1 2\n2 1 3 -07 $5 0\n", "1 (2) (3) / 2 1 3:7 |5"),
        ],
    );
    check(
        Format::Ec,
        &[
            (
                "c a note\np ec 3\ns 1 3\nc another\ns 2\n",
                "1 2 3 / 1 3 / 2",
            ),
            ("3 2\na b c\na c\nb\n", "a b c / a c / b"),
            ("3 2\n0 1 2\n0 1\n2\n", "0 1 2 / 0 1 / 2"),
            ("3 2\na b|x\nb x\na\n", "a b (x) / b x / a"),
            ("2 1\na| x\nx a\n", "a (x) / x a"),
        ],
    );
    check(
        Format::Sparse,
        &[
            ("3 2\n2 1 3\n1 2\n", "1 2 3 / 1 3 / 2"),
            ("2 3\n2 1 3\n1 2\n", "1 2 3 / 1 3 / 2"),
            ("3 2\n1 1\n0\n2 1 2\n", "1 2 / 1 /  / 1 2"),
        ],
    );
}

#[test]
fn json() {
    check(
        Format::Json,
        &[
            (
                include_str!("version-1.json"),
                "a 2:2|b 0:3|c (x) (y:\"z\") / a b /  / early=b c x:red y:\"z\" |-40",
            ),
            (r#"{"options":[[1,"2"]],"items":["1",2]}"#, "1 2 / 1 2"),
            (
                r#"{"items":["a",{"name":"x","secondary":true}],
                "options":[{"items":["\u0061",{"name":"x","color":7}],"cost":4.0,"label":null}]}"#,
                "a (x) / a x:7 |4",
            ),
        ],
    );
    let dense = parse("[[1,0],[0,1]]", Some(Format::Json)).unwrap();
    assert_eq!(summary(&dense.problem), "1 2 / 1 / 2");
}

#[test]
fn faults_have_a_place_and_a_cause() {
    let cases = [
        (" \n", 1, 1, "empty"),
        ("| only\n", 1, 1, "no line of items"),
        (
            "monday tuesday\n\n  monday tuesdya\n",
            3,
            10,
            "did you mean `tuesday`",
        ),
        ("甲 乙\n甲 甲\n", 2, 3, "`甲` appears twice"),
        ("a a\n", 1, 3, "declared twice"),
        ("a | b | c\n", 1, 7, "second bar"),
        ("a| b\n", 1, 1, "needs a space"),
        ("a | 2|b\n", 1, 5, "secondary"),
        ("1:a\n", 1, 1, "1:3|name"),
        ("4294967296|a\n", 1, 1, "largest"),
        ("a\na | 3\n", 2, 3, "touches its bar"),
        ("a\na |1.5\n", 2, 3, "whole number"),
        ("a\na |9223372036854775807 |1\n", 2, 24, "between"),
        ("a | x\na x:\n", 2, 3, "empty"),
        ("a b | x\naa x\nb x\n", 2, 1, "unknown item `aa`"),
        ("0 1 a b\na 0\nbb 1\n", 3, 1, "unknown item `bb`"),
        ("1 0 1\n0 1\n", 2, 4, "has 2 entries"),
        ("1,0,1\n0,1\n", 2, 4, "has 2 entries"),
        ("a,b\n1,0\n0,1,1\n", 3, 5, "has 3 entries"),
        ("1,2,0\n0,1,1\n", 1, 3, "`2` is neither"),
        ("1,O,1\n0,1,1\n", 1, 3, "`O` is neither"),
        ("1,0,1\nl,1,1\n", 2, 1, "`l` is neither"),
        ("a,b\n1,0\n2,1\n0,0\n", 3, 1, "`2` is neither"),
        (",a,b\nr1,1,0.5\n", 2, 6, "`0.5` is neither"),
        ("101\n0O1\n", 2, 2, "`0O1`"),
        ("1O1\n001\n110\n", 1, 2, "`1O1`"),
        ("3 3\n0 0 1\n1 0 0\n", 1, 1, "rows as 3, but the file has 2"),
        ("2 3\n0 1\n1 0\n", 2, 4, "is 3 wide"),
        ("2 3\na b\n0 1\n1 0\n", 1, 3, "columns as 3"),
        ("a,b\nY,N\n1,0\n", 2, 1, "`Y` is neither"),
        ("a,b\n1,Y\n0,N\n", 2, 3, "`Y` is neither"),
        ("a,a\n1,0\n", 1, 3, "declared twice"),
        (",a\n\"early,1\nlate,1\n", 2, 1, "never closed"),
        ("[[1,0],[0,1]", 1, 13, "brackets"),
        ("p ec 2\ns 1 3\n", 2, 5, "1 to 2"),
        ("p ec 3999999999\ns 1\n", 1, 1, "far more"),
        ("2 3\na b\na\nb\n", 1, 1, "options as 3"),
        ("< a b > a; b $", 1, 15, "found the end"),
        ("< a > a $1 $2;", 1, 13, "second"),
        ("p xc 2 0\n1 0\n2\n", 3, 1, "no 0 ends"),
        ("p xcc 1 1\n1 -1 0\n", 2, 1, "is primary"),
        ("p xc 2\n1 0\n", 1, 1, "primary and secondary"),
        ("3 4\n1 1\n2 2\n2 1 3\n1 3\n", 3, 1, "1 and not `2`"),
        ("3 4\n1 1\n2 1 3\n", 1, 1, "rows, which is 2"),
        ("2 3\n1 1\n1 2\n2 1 3\n", 4, 5, "1 to 2"),
        ("3 2\n1 1\n1 1\n", 1, 1, "input format `sparse`"),
        ("a,b,c\n1,0,0\nl,O,one\n", 3, 1, "looks like a row"),
        ("a,b\n1,0\n#N/A,#N/A\n", 3, 1, "looks like a row"),
        ("a,b\n1,0\nfoo,bar\n", 3, 1, "looks like a row"),
        ("TRUE,FLASE\nFALSE,TRUE\n", 1, 1, "mistyped"),
        ("a b\nl O\n0 1\n", 2, 1, "mistyped"),
        (
            "TRUE;FALSE\nFALSE,TRUE\nTRUE,TRUE\n",
            1,
            1,
            "looks like a row",
        ),
        (
            ",a,b\nearly,1,0\nlate 0 1\nlong,1,1\n",
            3,
            1,
            "not separated",
        ),
        ("2 2\n1 0\n0 1\n1 1\n1\n", 4, 1, "has ended"),
        ("[[1,0],[0,1]]\n[[1,1]]", 2, 1, "has ended"),
        ("[1 0\n0 1]\n[1 1\n1 0]", 3, 1, "has ended"),
        ("[[1,0],[0,1]] 1 1", 1, 15, "has ended"),
        ("[[1,0],[],[0,1]]", 1, 9, "empty"),
        ("[[1,0],1,1]", 1, 8, "outside the rows"),
        ("[[1,,0]]", 1, 5, "commas"),
        ("[(1,0],[0,1)]", 1, 6, "do not match"),
        ("[[\"a\",\"b\"],[\"c\"]]", 1, 1, "--input-format"),
        (
            "{\"items\": [], \"options\": [], \"items\": []}",
            1,
            36,
            "duplicate field",
        ),
        ("{\"items\": [], \"options\": []} {}", 1, 30, "trailing"),
        (
            "{\"items\": [\"a\"],\n \"options\": [[\"a\",]]}",
            2,
            19,
            "expected value",
        ),
        (
            "{\"items\": [\"ant\"],\n \"options\": [[\"and\"]]}",
            2,
            15,
            "did you mean `ant`",
        ),
        (
            "{\"items\": [],\n \"options\": [{\"items\": [], \"costs\": 1}]}",
            2,
            34,
            "unknown field `costs`",
        ),
        (
            "{\"items\": [], \"options\": [{\"items\": [], \"cost\": 0.5}]}",
            1,
            49,
            "whole number",
        ),
        ("{\"new\": 1, \"version\": 3}", 1, 23, "version 3"),
    ];
    let wrong = |&(text, line, column, cause): &(&str, usize, usize, &str)| match parse(text, None)
    {
        Err(error)
            if (error.line(), error.column()) == (line, column)
                && error.message().contains(cause) =>
        {
            None
        }
        Err(error) => Some(format!("{text:?} gave {error}")),
        Ok(loaded) => Some(format!("{text:?} gave {}", summary(&loaded.problem))),
    };
    let faults: Vec<_> = cases.iter().filter_map(wrong).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_fault_shows_its_line() {
    let error = parse("甲 b\n甲\tb:red\n", None).unwrap_err().to_string();
    assert!(error.ends_with("\n    甲 b:red\n       ^"), "{error}");
    let error = parse(&format!("a\na{0}\x1b{0}a\n", " ".repeat(999)), None)
        .unwrap_err()
        .to_string();
    assert!(error.len() < 250 && !error.contains('\x1b'), "{error}");
}

#[test]
fn a_wrong_format_points_to_the_right_one() {
    let error = parse("1 0 1\n0 1 0\n", Some(Format::Dlx)).unwrap_err();
    assert!(error.message().contains("`matrix`"), "{error}");
}

#[test]
fn warnings() {
    let warnings = |text, format| parse(text, format).unwrap().warnings.join("\n");
    assert!(warnings("1 0\n0 1\n", None).contains("read as a 0/1 matrix, but is also DLX text"));
    assert_eq!(warnings("1 0\n0 1\n", Some(Format::Matrix)), "");
    assert_eq!(warnings("a 0:1|b | x\na x\n", None), "");
    assert!(warnings("a | x\nx\na\nx\n", None).starts_with("options 1 and 3 have no primary item"));
    assert!(warnings("a b\na\n", None).starts_with("item `b` is in no option"));
    assert!(warnings("a b c d e f g\n", None).contains("`e` and 2 more"));
}

#[test]
fn weak_guesses_and_skipped_lines_get_a_warning() {
    let cases = [
        (
            "1,0,1\n0,1,0\n\nSource: the rota\n",
            "line 4: this is neither a row",
        ),
        ("mon tue wed\n1 0\n0 1\n", "line 1: this is neither a row"),
        (
            ",,a,b\n,r,1,0\nnote,,,\n,s,0,1\n",
            "line 3: this is neither a row",
        ),
        (
            "yes,no\n1,0\n0,1\n",
            "line 1: this is read as the items' names",
        ),
        ("a,b,c\n1,0,1\n2,1,0\n", "line 3: for the sake of `2`"),
        ("101\n010\n\n110\n001\n", "line 4: the rows from here on"),
        ("< a b >\na\nb\n", "line 2: no `;` follows"),
        ("1 0\n0 1\n1\n", "a 0/1 matrix with a slip in line 3"),
        ("2 2\n1 1\n1 1\n", "(`matrix` or `sparse`)"),
        ("hello world\n", "--input-format"),
    ];
    for (text, expected) in cases {
        let warnings = parse(text, None).unwrap().warnings.join("\n");
        assert!(warnings.contains(expected), "{text:?} gave {warnings:?}");
    }
    for text in [
        "Plan for week 1;;\n;Mon;Tue\nearly;x;x\n",
        "x,y\n1,0\n0,1\n",
        "id,a\n1,1\n2,1\n3,1\n",
    ] {
        assert_eq!(parse(text, None).unwrap().warnings, [""; 0], "{text:?}");
    }
}

#[test]
fn formats_that_are_not_read_are_named() {
    let solved: String = (0..81)
        .map(|cell| (1 + (cell + cell / 9 * 3 + cell / 27) % 9).to_string())
        .collect();
    let rows = |gap: &str| -> String {
        let row = |start: usize| {
            Vec::from_iter(solved[start * 9..][..9].matches(|_| true)).join(gap) + "\n"
        };
        (0..9).map(row).collect()
    };
    let cases = [
        ("c a formula\np cnf 1 2\n1 0\n1 0\n", "DIMACS"),
        ("h 1 2 0\nh -1 -2 0\n3 1 0\n", "DIMACS"),
        ("<table>\n<tr><td>1</td></tr>\n</table>\n", "HTML"),
        ("<?xml version=\"1.0\"?>", "XML"),
        (
            "// a pond\nversion 1\nboard\n##\npiece D\n##\n",
            "pavane pack",
        ),
        (&solved.replace('1', "."), "pavane sudoku"),
        (&format!("puzzle,rating\n{solved},1\n"), "pavane sudoku"),
        (&format!("Grid 01\n{}", rows("")), "pavane sudoku"),
        (&rows(",").replace('1', ""), "pavane sudoku"),
        (&rows(" ").replace(['1', '2'], "."), "pavane sudoku"),
    ];
    for (text, name) in cases {
        let error = parse(text, None).unwrap_err();
        assert!(error.message().contains(name), "{text:?} gave {error}");
    }
    for text in [
        &rows(" "),
        "rules givens\nrules\ngivens\n",
        "ROWS N\nROWS\nN\n",
    ] {
        let loaded = parse(text, None).unwrap();
        assert_eq!(loaded.format, Format::Dlx);
        assert!(text.starts_with("ROWS") || loaded.warnings[0].contains("is read as DLX"));
    }
    let numbered_rows = (0..9).map(|row| format!("{row},1,0,0,0,0,0,0,1\n"));
    let frame = format!(",0,1,2,3,4,5,6,7\n{}", String::from_iter(numbered_rows));
    assert_eq!(parse(&frame, None).unwrap().format, Format::Matrix);
    let columns = format!("9 40\n{}", "4 12 23 34 35\n".repeat(9));
    assert_eq!(parse(&columns, None).unwrap().format, Format::Sparse);
    let commented: String = rows("").lines().map(|row| format!("|{row}\n")).collect();
    for text in [
        &(commented + "a\na\n"),
        "board pieces\nboard\n",
        "| n = 3\nmin max\nmax\n",
        "NAME ROWS\nROWS\n",
    ] {
        assert_eq!(parse(text, None).unwrap().format, Format::Dlx);
    }
}

#[test]
fn a_function_that_may_change_the_matrix_is_refused() {
    for text in [
        "np.transpose([[1,0],[0,1],[1,1]])",
        "zeros(1,1)",
        "A = not([1 0; 0 1])",
    ] {
        assert!(parse(text, None).is_err(), "{text}");
        assert!(parse(text, Some(Format::Matrix)).is_err(), "{text}");
    }
}
