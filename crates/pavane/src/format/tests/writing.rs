//! What the writers print, and what they refuse.

use super::{summary, written};
use crate::Problem;
use crate::format::{Format, parse};

#[test]
fn each_format_has_its_look() {
    let rich: Problem = "a 2|b 0:3|c | x\na x:red |4\nb c\n".parse().unwrap();
    assert_eq!(
        written(&rich, Format::Dlx).unwrap(),
        "a 2|b 0:3|c | x\na x:red |4\nb c |0\n"
    );
    let plain: Problem = ",a,b\nearly,1,0\nlate,0,1\n".parse().unwrap();
    assert_eq!(
        written(&plain, Format::Dlx).unwrap(),
        "a b\n| early\na\n| late\nb\n"
    );
    assert_eq!(written(&plain, Format::Matrix).unwrap(), "2 2\n1 0\n0 1\n");
    assert_eq!(
        written(&plain, Format::Csv).unwrap(),
        "option,a,b\nearly,1,0\nlate,0,1\n"
    );
}

#[test]
fn refusals_name_the_feature() {
    let cases = [
        ("a | x\na\n", Format::Matrix, "secondary items (item `x`)"),
        ("a | x\na x:1\n", Format::Csv, "colours"),
        (
            "2|a\na |3\n",
            Format::Matrix,
            "bounds (item `a`) or costs (option 1)",
        ),
        ("a\na\na |3\n", Format::Cnf, "costs (option 2)"),
        ("1 1\n0 0\n", Format::Dlx, "an empty option (option 2)"),
        (
            r#"{"items":[{"name":"x","secondary":true}],"options":[]}"#,
            Format::Dlx,
            "no primary",
        ),
        ("Mon am,Mon pm\n1,0\n", Format::Dlx, "\"Mon am\""),
        ("a //\na\n", Format::Dlx, "\"//\""),
        ("a\na\n", Format::Ec, "not written"),
    ];
    for (text, format, named) in cases {
        let refusal = written(&text.parse().unwrap(), format).unwrap_err();
        assert!(refusal.contains(named), "{refusal}");
    }
}

#[test]
fn awkward_names_stay_text() {
    let names = [
        "=1+1",
        "-x",
        "@a",
        "'q",
        "'=",
        "1",
        "0",
        "x",
        "a,b",
        "a;1;1;1",
        "\"q\"",
        "# n",
        "two\nlines",
        "option",
        "TRUE",
        "\\",
    ];
    for width in 1..=3 {
        for chosen in names.windows(width) {
            let mut builder = Problem::builder();
            for name in chosen {
                builder.primary(name).unwrap();
            }
            for name in chosen {
                builder.option([name]).unwrap().label(name);
            }
            builder.option::<usize>([]).unwrap();
            let problem = builder.build();
            for format in [Format::Csv, Format::Json] {
                let text = written(&problem, format).unwrap();
                assert!(format == Format::Json || !text.contains(",=") && !text.contains("\n@"));
                let again = parse(&text, Some(format)).unwrap_or_else(|e| panic!("{text}\n{e}"));
                assert_eq!(summary(&again.problem), summary(&problem), "{text}");
            }
        }
    }
}

#[test]
fn no_writer_lets_a_control_character_through() {
    for control in [
        "\x1b", "\r", "\x7f", "\u{9b}", "\u{2028}", "\u{202e}", "\u{2066}",
    ] {
        for (name, label) in [
            (format!("a{control}b"), "c".into()),
            ("a".into(), format!("c{control}d")),
        ] {
            let mut builder = Problem::builder();
            builder.primary(&name).unwrap();
            builder
                .option([&name])
                .unwrap()
                .label(String::as_str(&label));
            let problem = builder.build();
            for format in Format::all() {
                let text = written(&problem, format).unwrap_or_else(|refusal| refusal);
                assert!(!text.contains(control), "{text:?}");
            }
            let again = written(&problem, Format::Json).unwrap().parse().unwrap();
            assert_eq!(summary(&again), summary(&problem));
        }
    }
}

#[test]
fn csv_quotes_every_separator() {
    let problem =
        r#"{"items": ["a;=1", "b\tc"], "options": [{"label": "d;e", "items": ["a;=1"]}]}"#;
    let text = written(&problem.parse().unwrap(), Format::Csv).unwrap();
    assert_eq!(text, "option,\"a;=1\",\"b\tc\"\n\"d;e\",1,0\n");
}
