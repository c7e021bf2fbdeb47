//! What the builder refuses, and what the checker says.

use super::{BuildError, Builder, Problem};

fn week() -> Builder {
    let mut builder = Problem::builder();
    builder.primary("monday").unwrap();
    builder.bounded("tuesday", 1..=2).unwrap();
    builder.secondary("van").unwrap();
    builder
}

fn message<T: std::fmt::Debug>(result: Result<T, BuildError>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn bad_items_are_refused_by_name() {
    let mut builder = week();
    assert_eq!(
        message(builder.secondary("monday")),
        "item `monday` is declared twice"
    );
    assert_eq!(message(builder.primary("")), "an item needs a name");
    let (low, high) = (3, 1);
    assert!(
        message(builder.bounded("friday", low..=high)).contains("`friday` has a lower bound of 3")
    );
    assert_eq!(builder.build().item_count(), 3);
}

#[test]
fn a_refused_option_leaves_no_trace() {
    let mut builder = week();
    assert_eq!(
        message(builder.option(["tuesdya"])),
        "unknown item `tuesdya`; did you mean `tuesday`?"
    );
    assert_eq!(
        message(builder.option(["monday", "bus"])),
        "unknown item `bus`"
    );
    assert!(message(builder.option(["monday", "monday"])).contains("twice"));
    assert!(message(builder.option([3usize])).contains("there are 3 items"));
    let option = builder.option(["tuesday"]).unwrap().cost(5).label("late");
    assert!(message(option.coloured("monday", "red")).contains("is primary"));

    builder.option(["monday", "tuesday"]).unwrap();
    let problem = builder.build();
    assert_eq!((problem.option_count(), problem.entry_count()), (1, 2));
    assert!(!problem.features().costs && !problem.features().labels);
}

#[test]
fn dense_matrices_are_validated() {
    assert!(message(Problem::from_matrix([vec![1, 0], vec![1]])).contains("row 1 has 1 entries"));
    assert!(message(Problem::from_matrix([[1, 0], [-1, 1]])).contains("row 1, column 0"));
    let problem = Problem::from_matrix([[true, false], [false, false]]).unwrap();
    assert_eq!(
        problem
            .options()
            .map(|option| option.to_string())
            .collect::<Vec<_>>(),
        ["1", ""]
    );
}

#[test]
fn the_checker_names_what_is_wrong() {
    let mut builder = week();
    builder
        .option(["monday"])
        .unwrap()
        .coloured("van", "red")
        .unwrap();
    builder
        .option(["tuesday"])
        .unwrap()
        .coloured("van", "red")
        .unwrap();
    builder
        .option(["tuesday"])
        .unwrap()
        .coloured("van", "blue")
        .unwrap();
    builder.option(["monday", "tuesday"]).unwrap();
    builder.option(["van"]).unwrap();
    let problem = builder.build();
    let fault = |options: &[usize]| problem.verify(options).unwrap_err().to_string();

    assert_eq!(problem.verify(&[1, 0]), Ok(()));
    assert_eq!(
        fault(&[0]),
        "item `tuesday` is in no chosen option, but needs 1"
    );
    assert_eq!(
        fault(&[0, 3]),
        "item `monday` is in options 1 and 4, but allows 1"
    );
    assert!(fault(&[0, 2]).starts_with("secondary item `van` is in options 1 and 3"));
    assert_eq!(fault(&[3, 3]), "option 4 is chosen twice");
    assert!(fault(&[3, 4]).contains("no primary item"));
    assert_eq!(fault(&[5]), "there is no option 6: the problem has 5");
}
