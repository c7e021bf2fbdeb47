//! `pavane trace`, and the profile in `--stats`.

use serde_json::{Value, json};

use crate::run::pavane;

fn steps(arguments: &str, input: &str) -> Vec<Value> {
    let run = pavane(&format!("trace --output json {arguments}"), input);
    let parse = |line| serde_json::from_str(line).unwrap();
    run.lines(0).into_iter().map(parse).collect()
}

#[test]
fn a_whole_trace_has_the_solutions_and_uncovers_in_reverse() {
    for file in ["matrix.txt", "shifts.dlx", "crossword.dlx", "patio.dlx"] {
        let (mut covered, mut solutions) = (Vec::new(), Vec::new());
        for step in steps(&format!("examples/{file} --all"), "") {
            match step["step"].as_str().unwrap() {
                "cover" => covered.push(step["item"].clone()),
                "uncover" => assert_eq!(covered.pop().unwrap(), step["item"]),
                "solution" => solutions.push(json!({ "options": step["options"] }).to_string()),
                _ => {}
            }
        }
        assert!(covered.is_empty());
        let flags = "--all --engine links --threads 1 --output json";
        let listed = pavane(&format!("solve examples/{file} {flags}"), "");
        assert_eq!(solutions, Vec::from_iter(listed.out.lines()));
    }
}

#[test]
fn steps_name_items_and_number_options_from_one() {
    let steps = steps("--nodes", "a b\na b\nb\n");
    assert_eq!(
        steps[1..4],
        [
            json!({"step": "cover", "level": 0, "item": "a", "left": null, "right": "b"}),
            json!({"step": "hide", "level": 0, "option": 1, "item": "a"}),
            json!({"step": "unlink", "level": 0, "option": 1, "item": "b", "above": null, "below": 2, "size": 1}),
        ]
    );
    let last = json!({"step": "solution", "level": 1, "options": [1]});
    assert_eq!(steps.last(), Some(&last));
}

#[test]
fn names_cannot_steer_the_terminal() {
    let problem = r#"{"items": ["a\u001b[2J\u009b"], "options": [["a\u001b[2J\u009b"]]}"#;
    for style in ["text", "json"] {
        let run = pavane(&format!("trace --all --output {style}"), problem);
        assert!(
            run.lines(0).len() > 3 && !run.out.contains(['\u{1b}', '\u{9b}']),
            "{run:?}"
        );
    }
}

#[test]
fn a_trace_says_when_there_is_no_solution_or_no_time() {
    let run = pavane("trace --force 1,2", "a b\na\na b\n");
    assert!(run.lines(0).is_empty() && run.err.contains("no solution"));
    pavane("trace examples/picnic.dlx --all --timeout 0", "").lines(3);
    let run = pavane("trace examples/matrix.txt --engine tuned", "");
    assert!(run.lines(2).is_empty() && run.err.contains("only `links`"));
}

#[test]
fn a_trace_and_a_listing_have_one_profile() {
    for command in [
        "trace --all",
        "solve --all --engine links --threads 1",
        "count --engine links",
    ] {
        let run = pavane(&format!("{command} --stats"), "a b\na\nb\na b\n");
        let profile = "level 0    2 nodes\nlevel 1    1 node\nnodes      3\n";
        assert!(run.err.ends_with(profile), "{run:?}");
    }
}
