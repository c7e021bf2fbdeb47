//! `pavane cheapest`.

use crate::run::pavane;

const THREE_WAYS: &str = "a b\na |3\nb |3\na b |4\na b |7\n";

/// Queens with scattered costs: a solution is easy to find, and the cheapest is far out of reach.
fn dear_queens(size: usize) -> String {
    let lines = (0..size).map(|line| format!("r{line} c{line} "));
    let diagonals = (0..2 * size).map(|diagonal| format!(" a{diagonal} b{diagonal}"));
    let squares = (0..size * size).map(|square| {
        let (row, file, cost) = (square / size, square % size, square * square % 997);
        format!(
            "\nr{row} c{file} a{} b{} |{cost}",
            row + file,
            size + row - file
        )
    });
    lines
        .chain(["|".into()])
        .chain(diagonals)
        .chain(squares)
        .collect()
}

#[test]
fn the_cheapest_is_printed() {
    for (problem, rows) in [
        (THREE_WAYS, "3"),
        ("a b\na b |9\nb |5\na |1\n", "2 3"),
        ("1:3|a b\na |3\nb |3\na b |4\n", "3"),
        ("1:2|a\na |2\na |-5\na |-1\n", "2 3"),
        ("0:2|a\na |2\na |5\n", ""),
        ("a b | x\na x:r |1\nb x:g |1\nb x:r |5\na x:g |6\n", "1 3"),
    ] {
        for engine in ["auto", "links"] {
            let run = pavane(
                &format!("cheapest --output rows --engine {engine}"),
                problem,
            );
            assert_eq!((run.lines(0), run.err.as_str()), (vec![rows], ""));
        }
    }
}

#[test]
fn several_come_in_order_and_end_with_the_last() {
    assert_eq!(
        pavane("cheapest --output rows -k 2", THREE_WAYS).lines(0),
        ["3", "1 2"]
    );
    assert_eq!(
        pavane("cheapest --output rows -k 99999999999", THREE_WAYS).lines(0),
        ["3", "1 2", "4"]
    );
    assert_eq!(
        pavane("cheapest -k 2", THREE_WAYS).lines(0),
        [
            "a b |4",
            "| total cost 4",
            "",
            "a |3",
            "b |3",
            "| total cost 6"
        ]
    );
    assert_eq!(pavane("cheapest -k 0", THREE_WAYS).status, 2);
}

#[test]
fn decisions_are_obeyed() {
    assert_eq!(
        pavane("cheapest --output rows --force 2", THREE_WAYS).lines(0),
        ["1 2"]
    );
    assert_eq!(
        pavane("cheapest --output rows --forbid 1,3", THREE_WAYS).lines(0),
        ["4"]
    );
}

#[test]
fn a_total_may_exceed_64_bits() {
    let problem = format!("a b\na |{0}\nb |{0}\nb |{1}\n", i64::MAX, i64::MAX - 1);
    let run = pavane("cheapest --output json", problem);
    assert_eq!(
        run.lines(0),
        [r#"{"options":[1,3],"cost":18446744073709551613}"#]
    );
}

#[test]
fn no_solution_has_status_1() {
    let run = pavane("cheapest --output rows", "a b\na |1\n");
    assert_eq!(run.lines(1), ["No Solution!"]);
    assert!(run.err.contains("`b`"), "{run:?}");
}

#[test]
fn a_problem_without_costs_gets_a_warning() {
    let run = pavane("cheapest --output rows", "a\na\n");
    assert_eq!(run.lines(0), ["1"]);
    assert!(run.err.contains("no option has a cost"), "{run:?}");
}

#[test]
fn a_time_limit_gives_the_best_so_far_and_its_gap() {
    // A slow machine may need longer for a first solution.
    let runs = [0.5, 4.0, 30.0].into_iter();
    let mut runs = runs.map(|limit| {
        pavane(
            &format!("cheapest --output json --timeout {limit}"),
            dear_queens(50),
        )
    });
    let run = runs
        .find(|run| !run.lines(3).is_empty())
        .expect("a solution is found");
    let cost = run
        .out
        .rsplit(':')
        .next()
        .unwrap()
        .trim_end_matches(['}', '\n']);
    assert!(
        run.err.contains(&format!(
            "The best so far costs {cost} and none costs less than"
        )),
        "{run:?}"
    );
    assert!(run.err.contains("a gap of"), "{run:?}");
}

/// The whole numbers in a message.
fn figures(text: &str) -> Vec<i64> {
    let words = text.split([' ', ':', '}', '\n']);
    words.filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn a_gap_ends_a_search_that_is_out_of_reach_and_says_what_is_proved() {
    for (flag, words) in [("", "less than"), ("--maximise", "more than")] {
        let arguments = format!("cheapest --output json --gap 70% --timeout 100 {flag}");
        let run = pavane(&arguments, dear_queens(40));
        let [cost, bound, gap] = figures(&run.err)[..] else {
            panic!("{run:?}")
        };
        assert_eq!(figures(run.lines(0)[0]), [cost]);
        assert!(run.err.contains("within --gap") && run.err.contains(words));
        assert_eq!(
            gap,
            if flag.is_empty() {
                cost - bound
            } else {
                bound - cost
            }
        );
        assert!(gap > 0 && 100 * gap <= 70 * cost.max(bound), "{run:?}");
    }
}

#[test]
fn a_start_is_read_in_every_style_whatever_it_used_to_cost() {
    let folder = tempfile::tempdir().unwrap();
    let (file, problem) = (folder.path().join("start"), "examples/garden.json");
    for (before, after) in [("", "--fewest"), ("--fewest", ""), ("--maximise -k 2", "")] {
        let best = pavane(&format!("cheapest {problem} {after}"), "").out;
        for style in ["names", "rows", "json"] {
            let start = pavane(&format!("cheapest {problem} {before} --output {style}"), "").out;
            std::fs::write(&file, &start).unwrap();
            for source in [file.to_str().unwrap(), "-"] {
                let run = pavane(
                    &format!("cheapest {problem} {after} --start {source}"),
                    &start,
                );
                assert_eq!(run.lines(0).last().copied(), best.lines().last());
            }
        }
    }
    let run = pavane("cheapest --start -", THREE_WAYS);
    assert!(run.status == 2 && run.err.contains("standard input"));
}

#[test]
fn a_start_within_the_gap_is_the_answer() {
    let problem = dear_queens(30);
    let start = pavane("solve --output rows", &problem).out;
    let listed = start.trim().replace(' ', ",");
    let arguments = format!("cheapest --output rows --gap 100% --start {listed}");
    assert_eq!(pavane(&arguments, problem).lines(0), [start.trim()]);
}
