//! Problems of a million options or levels get the right answers.

use std::fmt::Write;

use crate::run::pavane;

const MILLION: usize = 1_000_000;

#[test]
fn a_million_options_are_listed_and_counted() {
    let mut problem = String::from("a b");
    for option in 0..MILLION {
        problem += if option == 0 { "\nb" } else { "\na" };
    }
    assert_eq!(pavane("solve --all --quiet", &problem).lines(0), ["999999"]);
    assert_eq!(pavane("count", &problem).lines(0), ["999999"]);
}

#[test]
fn a_solution_of_a_million_options_is_found() {
    let mut problem = String::new();
    for gap in [' ', '\n'] {
        (0..MILLION).for_each(|item| write!(problem, "{gap}i{item}").unwrap());
    }
    for engine in ["auto", "links"] {
        let run = pavane(&format!("solve --output rows --engine {engine}"), &problem);
        let numbers = run.lines(0)[0]
            .split(' ')
            .map(|number| number.parse::<usize>().unwrap());
        assert!(numbers.eq(1..=MILLION), "{engine}");
    }
}
