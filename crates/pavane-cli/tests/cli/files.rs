//! `convert`, `verify` and `info`, and what every command shares in reading and printing.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::run::{command, finish, pavane};

#[test]
fn a_problem_survives_a_chain_of_formats() {
    let mut text = fs::read_to_string(crate::run::root().join("examples/matrix.txt")).unwrap();
    let start = text.clone();
    for format in ["json", "csv", "dlx", "matrix"] {
        text = pavane(&format!("convert --to {format}"), &text)
            .lines(0)
            .join("\n")
            + "\n";
    }
    assert_eq!(text, start);
}

#[test]
fn a_refusal_spares_the_destination() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("kept.csv");
    let convert = |flags: &[&str]| {
        finish(
            command().args(["convert", "-"]).arg(&file).args(flags),
            "a\na |3\n",
        )
    };
    fs::write(&file, "precious").unwrap();
    let refused = convert(&[]);
    assert!(
        refused.status == 2 && refused.err.contains("costs (option 1)"),
        "{refused:?}"
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), "precious");
    assert_eq!(convert(&["--without-costs"]).status, 0);
    assert_eq!(fs::read_to_string(&file).unwrap(), "option,a\n,1\n");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_flag_outranks_the_extension_and_the_extension_the_content() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Problem.DLX.gz");
    let mut zipped =
        flate2::write::GzEncoder::new(fs::File::create(&file).unwrap(), Default::default());
    zipped.write_all(b"1 0\n0 1\n").unwrap();
    zipped.finish().unwrap();
    let solve = |flags: &[&str]| {
        finish(
            command()
                .args(["solve", "--output", "rows"])
                .arg(&file)
                .args(flags),
            "",
        )
    };
    assert_eq!(solve(&[]).lines(0), ["1"]);
    assert_eq!(solve(&["--input-format", "matrix"]).lines(0), ["1 2"]);
    let guessed = pavane("solve --output rows", "1 0\n0 1\n");
    assert!(
        guessed.lines(0) == ["1 2"] && guessed.err.contains("ambiguous"),
        "{guessed:?}"
    );
}

#[test]
fn a_missing_file_is_named() {
    let run = pavane("info nowhere.dlx", "");
    assert!(
        run.lines(2).is_empty() && run.err.contains("nowhere.dlx"),
        "{run:?}"
    );
}

#[test]
fn verify_names_the_item_at_fault() {
    let verify = |options: &str| pavane(&format!("verify examples/shifts.dlx {options}"), "");
    assert_eq!(verify("9 1 5").lines(0), ["valid"]);
    assert_eq!(verify("1,5,9").lines(0), ["valid"]);
    assert!(verify("1 6 9").lines(1)[0].contains("`wed` is in no chosen option"));
    assert!(verify("2 5 9").lines(1)[0].contains("`wed` is in options 2 and 5"));
    assert!(verify("10").lines(1)[0].contains("no option 10"));
    assert!(verify("0 1").err.contains("numbered from 1"));
    assert_eq!(verify("").status, 2);
    assert_eq!(pavane("verify", "a\na\n").status, 2);
}

#[test]
fn verify_reads_whatever_solve_prints() {
    for (file, solutions) in [("garden.json", 2), ("band.csv", 2), ("picnic.dlx", 7)] {
        for style in ["names", "rows", "json"] {
            let printed = pavane(&format!("solve examples/{file} --all --output {style}"), "").out;
            let run = pavane(&format!("verify examples/{file}"), printed);
            assert_eq!(run.lines(0).len(), solutions, "{run:?}");
        }
    }
    let run = pavane(
        "verify examples/ferries.dlx",
        "{\"options\":[2,3],\"cost\":34}\n{\"options\":[2,3]}",
    );
    assert_eq!(
        run.lines(1),
        ["invalid: the cost is 35, not 34", "valid, cost 35"]
    );
    assert_eq!(
        pavane(
            "verify examples/ferries.dlx",
            "seal puffin\ngull otter heron\n"
        )
        .status,
        0
    );
}

#[test]
fn the_empty_solution_has_a_form_in_each_style() {
    assert_eq!(pavane("solve --output rows", "0:1|a\n").out, "\n");
    assert_eq!(
        pavane("solve --output json", "0:1|a\n").out,
        "{\"options\":[]}\n"
    );
    assert_eq!(pavane("solve", "0:1|a\n").out, "| the empty solution\n");
}

#[test]
fn info_describes_a_problem() {
    let text = pavane("info examples/garden.json", "");
    assert_eq!(text.lines(0)[1], "items     5 (4 primary, 1 secondary)");
    assert!(
        text.out
            .contains("secondary items, colours, bounds, costs, labels")
    );
    let json: serde_json::Value =
        serde_json::from_str(&pavane("info --output json", "a b\na\na b\n").out).unwrap();
    assert_eq!(
        (json["options"].as_u64(), json["entries"].as_u64()),
        (Some(2), Some(3))
    );
    assert!(
        pavane("info", "a b c\na b\nb c\na c\n")
            .out
            .contains("6 symmetries, which sort the options into 1 class\n")
    );
    assert!(["links", "tuned"].contains(&json["engine"].as_str().unwrap()));
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    // There are 2⁴⁰ solutions, and the matrix is far larger than a pipe.
    let options: String = (0..80).map(|option| format!("\ni{}", option / 2)).collect();
    let items: Vec<_> = (0..40).map(|item| format!("i{item}")).collect();
    let endless = items.join(" ") + &options;
    let tall = format!("a{}", "\na".repeat(300_000));
    let runs = [
        ("solve --all", &endless),
        ("convert --to csv", &tall),
        ("convert --to json", &tall),
    ];
    for (arguments, problem) in runs {
        let mut child = command().args(arguments.split(' ')).spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(problem.as_bytes())
            .unwrap();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut String::new())
            .unwrap();
        let end = child.wait_with_output().unwrap();
        assert_eq!(
            (end.status.code(), &end.stderr[..]),
            (Some(0), &b""[..]),
            "{arguments}"
        );
    }
}
