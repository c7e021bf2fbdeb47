//! Weights and open bounds in DLX text, in JSON and in solutions.

use super::{assert_refused, summary, written};
use crate::Problem;
use crate::format::{Format, Renderer, Style};

fn read(text: &str) -> String {
    summary(&text.parse().unwrap())
}

#[test]
fn dlx_tells_weights_from_costs_and_colours() {
    assert_eq!(
        read("5|a 2:|b 0:|3 | x\n3|a 1|b |4 x:2|a\n2|3 |3\n"),
        "5:5|a 2:|b 0:|3 (x) / 3|a b x:2|a |4 / 2|3 |3"
    );
    let text = "9|long-name 1:|b\n2147483647|long-name b\n";
    assert_eq!(written(&text.parse().unwrap(), Format::Dlx).unwrap(), text);
}

#[test]
fn json_version_2_stays_readable() {
    assert_eq!(
        read(include_str!("version-2.json")),
        "8:12|hours 1:|c (x) / 8|hours c / late=2147483647|c x:red |3"
    );
    let unversioned = r#"{"items": ["a"], "options": [[{"name": "a", "weight": 2}]]}"#;
    assert_eq!(read(unversioned), "a / 2|a");
}

#[test]
fn only_weights_make_json_version_2() {
    let json = |text: &str| written(&text.parse().unwrap(), Format::Json).unwrap();
    let (plain, weighted) = (json("1:|a\n1|a\n"), json("1:|a\n2|a\n"));
    assert!(plain.contains("\"version\": 1") && plain.contains("[1,4294967295]"));
    assert!(weighted.contains("\"version\": 2") && weighted.contains("[1,null]"));
}

#[test]
fn bad_weights_are_refused() {
    let entry = |fields| format!(r#"{{"items": ["a"], "options": [[{{"name": "a", {fields}}}]]}}"#);
    assert_refused(
        None,
        &[
            ("a\n0|a\n", 2, "a weight of 0"),
            ("a\n2147483648|a\n", 2, "from 1 to 2147483647"),
            ("a\n-2|a\n", 2, "from 1 to 2147483647"),
            ("a\n1.5|a\n", 2, "from 1 to 2147483647"),
            ("a\na|3\n", 2, "needs a space"),
            ("a\n3| a\n", 2, "must touch"),
            ("a\n2|a a\n", 2, "twice"),
            ("hours\n2|huors\n", 2, "did you mean `hours`"),
            ("a | x\na 2|x\n", 2, "secondary"),
            ("a | x\na 2|x:red\n", 2, "a weight and a colour"),
            (":|a\na\n", 1, "not a bound"),
            (&entry(r#""weight": 0"#), 1, "a weight of 0"),
            (&entry(r#""weight": 1.5"#), 1, "not a whole number"),
            (&entry(r#""weight": 2, "colour": 1"#), 1, "and a colour"),
        ],
    );
}

#[test]
fn the_largest_bound_is_open_only_where_that_changes_nothing() {
    let dlx = |last| format!("1:4294967295|a\n2147483647|a\n2147483647|a\n{last}|a\n");
    assert!(read(&dlx(1)).starts_with("1:|a"));
    let open = dlx(2).replace("4294967295", "");
    let json = written(&open.parse().unwrap(), Format::Json).unwrap();
    let json = json.replace("null", "4294967295");
    assert_refused(None, &[(&dlx(2), 1, "left open"), (&json, 4, "left open")]);
}

#[test]
fn a_matrix_cannot_spell_weights() {
    for format in [Format::Matrix, Format::Csv] {
        let refusal = written(&"a\na\n2|a\n".parse().unwrap(), format).unwrap_err();
        assert!(refusal.contains("weights (option 2)"), "{refusal}");
    }
}

#[test]
fn a_solution_shows_its_weights() {
    let problem: Problem = "5|a b\n2|a b\n3|a\n".parse().unwrap();
    let mut text = Vec::new();
    Renderer::new(&problem, Style::Names).render(&[0, 1], &mut text);
    assert_eq!(text, b"2|a b\n3|a\n");
}
