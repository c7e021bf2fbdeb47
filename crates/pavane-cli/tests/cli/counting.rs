//! Counting and sampling.

use crate::run::pavane;

/// `c` can be covered in only one way, and the last option clashes with that.
const SMALL: &str = "a b c | x\na\nb\na b\nc x\na x\n";

/// The ways to choose 50 of 100.
const HALVES: &str = "100891344545564193334812497256";

fn halves() -> String {
    format!("50|team\n{}", "team\n".repeat(100))
}

#[test]
fn a_count_is_exact_beyond_machine_words_in_any_memory() {
    for flags in ["", "--memory 1", "--threads 3 --memory 1G"] {
        assert_eq!(
            pavane(&format!("count {flags}"), halves()).lines(0),
            [HALVES]
        );
    }
    let limited = pavane("count --limit 100000000000000000000", halves());
    assert_eq!(limited.lines(0), ["100000000000000000000"]);
}

#[test]
fn per_option_counts_show_the_forced_and_the_useless() {
    let run = pavane("count --per-option", SMALL);
    assert_eq!(run.lines(0), ["1 1", "2 1", "3 1", "4 2", "5 0"]);
    assert!(run.err.contains("all of them: 1; in none: 1"), "{run:?}");
    assert_eq!(
        pavane("count --per-option --output json --force 3", SMALL).lines(0),
        [r#"{"count":"1","per_option":["0","0","1","1","0"],"forced":[3,4],"useless":[1,2,5]}"#]
    );
    assert_eq!(pavane("count --per-option --limit 3", SMALL).status, 2);
}

#[test]
fn a_seed_fixes_the_samples() {
    let draw = |flags: &str| pavane(&format!("sample -n 4 --output rows {flags}"), halves());
    let first = draw("--seed 7");
    assert_eq!(first.lines(0).len(), 4);
    assert!(
        first
            .lines(0)
            .iter()
            .all(|row| row.split(' ').count() == 50)
    );
    assert_eq!(draw("--seed 7 --threads 1 --memory 1").out, first.out);
    assert_ne!(draw("--seed 8").out, first.out);

    let unseeded = draw("");
    let seed = unseeded.err.split_whitespace().last().unwrap();
    assert_eq!(draw(&format!("--seed {seed}")).out, unseeded.out);
}

#[test]
fn there_is_nothing_to_sample_without_a_solution() {
    let run = pavane("sample --seed 1 --output rows --force 5", SMALL);
    assert_eq!(run.lines(1), ["No Solution!"]);
}
