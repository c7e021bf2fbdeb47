//! What a setter writes and asks: lines of a rule file, candidates, and clues that clash.

use pavane_puzzles::sudoku::{Batch, Constraint, ConstraintKind, Entry, Layout, Puzzle, Question};

use crate::samples::answer;

fn check(text: &str) -> String {
    let answers = answer(Batch::new(Question::Check), text);
    answers.answers + &answers.errors.concat()
}

#[test]
fn the_second_version_of_the_rule_file_still_reads() {
    let text = include_str!("version-2.sudoku");
    let answers = answer(Batch::new(Question::Solve).layout(Layout::Line), text);
    assert_eq!(answers.errors, [""; 0]);
    assert_eq!(
        answers.answers,
        "349257168876931524512486397624375819185649732793812645261798453937564281458123976\n\
685237491927541863341869527738625149269714358514398276872953614496182735153476982\n\
4613725613524713574623572614724635124615735724136\n\
875316924613429857924758631492587163361294785587163492758631249136942578249875316\n\
562314413256341562256143625431134625\n"
    );
    assert_eq!(check(text), "unique\n".repeat(5));
    let entries = pavane_puzzles::sudoku::Reader::new(text.as_bytes()).map(Result::unwrap);
    let used = Vec::from_iter(entries.flat_map(|entry| entry.puzzle().constraints()));
    assert!(
        ConstraintKind::all()
            .take(28)
            .all(|kind| used.iter().any(|own| own.kind() == kind))
    );
}

#[test]
fn a_file_says_version_2_only_if_it_needs_to() {
    let written = |text: &str| Entry::from(text.parse::<Puzzle>().unwrap()).to_string();
    assert!(written("cage 3 r1c1 r1c2").starts_with("rules killer\n"));
    assert!(written("odd r1c1").starts_with("version 2\nrules odd\n"));
}

#[test]
fn a_constraint_reads_as_people_type_it() {
    let clean: Puzzle = "size 4\nslow-thermometer r1c1 r1c2 r1c3 r2c4"
        .parse()
        .unwrap();
    for text in [
        "size 4\nSlow thermo r1c1-r1c3 r2c4 # ok",
        "size 4\nSlow-Thermo: R1C1, R1C2, R1C3, R2C4",
        "rules slow_thermo\nsize: 4x4\n\n  slowthermo\tr1c1-r1c3-r2c4  # the top one\r\n",
        "slow-thermometer r1c1–r1c3 r2c4\n....\n....\n....\n....",
        "rules\n................\nslow-thermometer r1c1-r1c3 r2c4 // after the grid",
        "Thermo 1\nversion 2\nrules\nslow-thermometer r1c1-r1c3 r2c4\ngivens\n................",
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap(), clean, "{text}");
    }
    let cages = [
        "size 4\ncage 6 r1c1-r1c3",
        "cage 6 r1c1 r1c2 r1c3\n................",
    ];
    let [run, listed] = cages.map(|own| own.parse::<Puzzle>().unwrap());
    assert_eq!(run, listed);
}

#[test]
fn a_grid_without_boxes_may_have_a_prime_size() {
    let sized: Puzzle = "rules no-boxes\nsize 5".parse().unwrap();
    for givens in [".....\n".repeat(5), ". . . . .\n".repeat(5), ".".repeat(25)] {
        assert_eq!(
            format!("rules no-boxes\n{givens}")
                .parse::<Puzzle>()
                .unwrap(),
            sized,
            "{givens}"
        );
    }
    assert!(check("size 5\nodd r1c1").contains("needs jigsaw regions or the rule `no-boxes`"));
}

#[test]
fn a_faulty_constraint_is_refused_with_its_line_and_its_cause() {
    for (line, cause) in [
        ("thermo r1c1 r1c3", "goes from r1c1 to r1c3"),
        ("thermo r1c1", "needs at least two cells"),
        ("thermo 3 r1c1 r1c2", "takes no number"),
        ("thermo r1c1 r1c2 x", "`x` is no cell"),
        ("thermo r1c1-r2c3", "not along a row"),
        ("thermo r9c9 r9c10", "r9c10, which is no cell of a 9×9 grid"),
        ("thermo", "a constraint lists its cells"),
        ("thermo 11 12 13", "a constraint lists its cells"),
        ("thermometr r1c1 r1c2", "did you mean `thermometer`?"),
        ("arrow r1c1", "needs a circle and a shaft"),
        ("arrow r1c1 r2c2 / r3c3", "in a row or a column"),
        ("arrow r1c2 r1c1 / r2c2", "to the right or down"),
        ("arrow r1c1 r1c2 r1c1", "lists r1c1 twice"),
        ("white-dot r1c1 r2c2", "share a side"),
        ("black-dot 0 r1c1 r1c2", "cannot have the number 0"),
        (
            "quadruple 12 r1c1 r1c2 r2c1 r2c2",
            "with spaces between them",
        ),
        ("quadruple 1 r1c1-r1c4", "share a corner"),
        ("sandwich r1c1-r1c9", "needs a number"),
        ("sandwich r1c1-r1c9 12", "must come before the cells"),
        ("sandwich 12 r1c1-r1c8", "a whole row or column"),
        ("little-killer 12 r1c4-r3c2", "a whole diagonal"),
        (
            "x-sum 99999999999999999999999 r1c1-r1c9",
            "not a whole number",
        ),
        ("clone r1c1 r1c2 / r2c1", "2 cells on one side"),
        ("extra-region r1c1-r1c9 r2c1", "has 10 cells"),
    ] {
        let said = check(&format!("rules\n{line}\nsize 9\n"));
        assert!(
            said.starts_with("invalid\n") && said.contains(cause),
            "{line}: {said}"
        );
        assert!(said.contains("line 2"), "{line}: {said}");
    }
    assert!(Constraint::new(ConstraintKind::Odd, &[], &[&[(usize::MAX, 0)]]).is_err());
    assert!(Constraint::new(ConstraintKind::Arrow, &[], &[]).is_err());
}

#[test]
fn a_layout_is_refused_on_another_grid() {
    let small: Puzzle = "................".parse().unwrap();
    for text in ["cage 3 r9c1 r9c2", "odd r9c9"] {
        let rules = text.parse::<Puzzle>().unwrap().rules().clone();
        assert!(small.clone().with_rules(rules).is_err());
    }
}

#[test]
fn check_names_the_clues_that_clash() {
    let bystanders = "whisper r9c1-r9c3\ncage 10 r5c5 r5c6\neven r7c7\n";
    for (clues, cause) in [
        ("sandwich 36 r3c1-r3c9", "the sandwich at r3c1 cannot hold"),
        (
            "v r1c1 r1c2\ncage 17 r1c2 r2c2",
            "the cage at r1c2 and the V at r1c1-r1c2 clash",
        ),
        (
            "non-consecutive\nrenban r1c1 r1c2",
            "the rule non-consecutive and the renban line at r1c1 clash",
        ),
        (
            "anti-king\npalindrome r3c3 r4c4",
            "the rule anti-king and the palindrome line at r3c3 clash",
        ),
    ] {
        assert_eq!(
            check(&format!("rules\n{clues}\n{bystanders}")),
            format!("none: {cause}\n")
        );
    }
}

#[test]
fn candidates_are_written_on_a_line_in_rows_and_as_json() {
    let (batch, text) = (
        Batch::new(Question::Candidates),
        "1234341.2.4.4.2.\n11..............\n",
    );
    let line = answer(batch.layout(Layout::Line), text).answers;
    let first = "1....2....3....4..3....41....2...2..1.3....41.3....41.3..2..1.3.";
    assert_eq!(line, format!("{first}\n{}\n", ".".repeat(64)));
    let rows = " 1  2 |  3  4\n 3  4 |  1  2\n 2 13 |  4 13\n 4 13 |  2 13\n";
    assert_eq!(
        answer(batch, text).answers,
        format!("{rows}\nno solution\n")
    );
    assert!(
        answer(batch.json(), text)
            .answers
            .contains(r#"["2"],["1","3"],["4"]"#)
    );
}

#[test]
fn a_line_above_the_rules_goes_to_no_other_puzzle() {
    assert!(check("odd r1c1\nrules diagonal\n................").starts_with("invalid\nseveral"));
    let text = "rules\nthermo r1c1-r1c4\n\nsize 4\nrules\nthermo r1c1-r1c4\n";
    let counts = answer(Batch::new(Question::Count(Some(100))), text).answers;
    assert_eq!(counts, "100\n12\n");
    assert!(
        check("rules\nsize 4\nodd r1c1\nsize 6").contains("line 4: this puzzle has a size already")
    );
}

#[test]
fn a_large_killer_without_givens_is_read_back_without_a_doubt() {
    for size in [11, 12, 16] {
        let text = format!("rules no-boxes\nsize {size}\ncage 3 r1c1 r1c2");
        let text = if size == 11 {
            &text
        } else {
            &text["rules no-boxes".len()..]
        };
        let puzzle: Puzzle = text.parse().unwrap();
        let written = Entry::from(puzzle.clone()).to_string();
        let mut reader = pavane_puzzles::sudoku::Reader::new(written.as_bytes());
        assert_eq!(reader.single().unwrap().puzzle(), &puzzle);
        assert_eq!(reader.take_warnings(), []);
    }
}

#[test]
fn a_size_is_never_lost() {
    let count = |text: &str| answer(Batch::new(Question::Count(Some(1000))), text).answers;
    for start in [
        "size 4\nMy puzzle",
        "size=4",
        "Size = 4\n# A note",
        "size 4\nfalling-diagonal\nsize 4",
    ] {
        let expected = if start.ends_with("\nsize 4") {
            "invalid\n"
        } else {
            "12\n"
        };
        assert_eq!(
            count(&format!("{start}\nthermo r1c1-r1c4")),
            expected,
            "{start}"
        );
    }
    assert_eq!(count("size 3\nno-boxes\nthermo r1c1-r1c3"), "2\n");
    assert_eq!(count("size 66\nodd r1c1"), "invalid\n");
    assert_eq!(
        count("size 4\nthermo r1c1-r1c4\n\nPuzzle 2\nsize 4\nodd r1c1"),
        "12\n144\n"
    );
    // In version 1 these are titles.
    let grids = format!("Size: 4\n{}\nSize: 6\n{}", ".".repeat(16), ".".repeat(36));
    assert_eq!(
        count(&format!("rules diagonal\nEven\n{grids}")),
        "48\n1000\n"
    );
}

#[test]
fn what_may_mean_two_things_is_refused() {
    let grid = ".".repeat(16);
    for (text, cause) in [
        (
            "rules x v\nx r1c1 r1c2\nv r2c1 r2c2".to_owned(),
            "`x` is ambiguous",
        ),
        (
            "size 6\nx r1c1 r1c2\nrules all-xv\nv r3c1 r3c2".into(),
            "under the `rules` below",
        ),
        (
            format!("odd r1c1\n{grid}\n\neven r1c1\n{grid}"),
            "between two grids",
        ),
        (format!("all-xv\n{grid}"), "needs `--rules all-xv`"),
        (
            format!("odd r1c1\nNo boxes\n{grid}"),
            "needs `--rules no-boxes`",
        ),
        ("rules\nArrows r1c1 r1c2".into(), "did you mean `arrow`?"),
        ("rules non-consecutive\nsize 25".into(), "up to 16 rows"),
    ] {
        let said = check(&text);
        assert!(
            said.starts_with("invalid\n") && said.contains(cause),
            "{text}: {said}"
        );
    }
}

#[test]
fn a_renban_line_longer_than_the_values_cannot_hold() {
    let line = "renban r1c1-r1c9-r9c9-r9c1-r2c1-r2c8-r8c8-r8c2-r3c2-r3c7-r7c7-r7c3";
    assert_eq!(check(line), "none: the renban line at r1c1 cannot hold\n");
}

#[test]
fn any_rule_may_have_a_line_of_its_own() {
    let names = "falling-diagonal rising-diagonal disjoint-groups non-consecutive all-white-dots \
        all-black-dots all-dots all-xv no-boxes";
    for name in names
        .split(' ')
        .flat_map(|name| [name.to_owned(), name.to_uppercase()])
    {
        let expected: Puzzle = format!("rules {name}\nsize 4\nodd r1c1").parse().unwrap();
        for text in [
            format!("size 4\n{name}\nodd r1c1"),
            format!("odd r1c1\n{name}\n{:.<16}", ""),
        ] {
            assert_eq!(text.parse::<Puzzle>().unwrap(), expected, "{text}");
        }
    }
    assert!(check("rules thermo\nsize 9").contains("needs a line for each thermometer"));
}
