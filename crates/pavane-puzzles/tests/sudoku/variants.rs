//! Extra rules and their files.

use std::ops::ControlFlow;

use pavane::Engine;
use pavane_puzzles::sudoku::{Batch, Puzzle, Question, Reader, Solver};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::samples::{answer, generate, generator, run, solve};

const JIGSAW: [usize; 16] = [0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3];

/// The 4×4 grids that keep some rules, by trying every value in every cell.
fn brute_force(rules: &str, cages: &[(usize, Vec<usize>)], grid: &mut Vec<usize>) -> u64 {
    let Some(cell) = Some(grid.len()).filter(|&cell| cell < 16) else {
        let adds_up = |(sum, cells): &(usize, Vec<usize>)| {
            cells.iter().map(|&cell| grid[cell]).sum::<usize>() == *sum
        };
        return cages.iter().all(adds_up).into();
    };
    let sees = |other: usize| {
        let [(r, c), (s, d)] = [cell, other].map(|own| (own / 4, own % 4));
        let apart = (r.abs_diff(s), c.abs_diff(d));
        r == s
            || c == d
            || if rules.contains("jigsaw") {
                JIGSAW[cell] == JIGSAW[other]
            } else {
                (r / 2, c / 2) == (s / 2, d / 2)
            }
            || rules.contains("diagonal") && (r == c && s == d || r + c == 3 && s + d == 3)
            || rules.contains("windoku") && [r, c, s, d].iter().all(|line| (1..3).contains(line))
            || rules.contains("knight") && apart.0 * apart.1 == 2
            || rules.contains("king") && apart == (1, 1)
            || cages
                .iter()
                .any(|(_, cells)| cells.contains(&cell) && cells.contains(&other))
    };
    let mut count = 0;
    for value in 1..=4 {
        if (0..cell).all(|other| grid[other] != value || !sees(other)) {
            grid.push(value);
            count += brute_force(rules, cages, grid);
            grid.pop();
        }
    }
    count
}

#[test]
fn rules_combine_as_brute_force_says() {
    let (random, mut possible) = (&mut ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..300 {
        let names = ["diagonal", "windoku", "anti-knight", "anti-king", "jigsaw"];
        let rules = Vec::from_iter(names.into_iter().filter(|_| random.random_bool(0.2))).join(" ");
        let mut text = format!("rules overlapping {rules}\n{}\n", ".".repeat(16));
        if rules.contains("jigsaw") {
            text += &format!(
                "regions\n{}\n",
                String::from_iter(JIGSAW.map(|region| region.to_string()))
            );
        }
        let cages = Vec::from_iter((0..random.random_range(0..3)).map(|_| {
            let (first, count) = (random.random_range(0..13), random.random_range(1..4));
            (
                count * (count + 1) / 2 + random.random_range(0..=count * (4 - count)),
                Vec::from_iter(first..first + count),
            )
        }));
        for (sum, cells) in &cages {
            let cells = cells
                .iter()
                .map(|cell| format!(" r{}c{}", cell / 4 + 1, cell % 4 + 1));
            text += &format!("cage {sum}{}\n", String::from_iter(cells));
        }
        let puzzle = Reader::new(text.as_bytes())
            .shape(pavane_puzzles::sudoku::Shape::of_size(4).unwrap())
            .single();
        let (puzzle, expected) = (
            puzzle.unwrap().puzzle().clone(),
            brute_force(&rules, &cages, &mut Vec::new()),
        );
        for engine in [Engine::Auto, Engine::Links] {
            assert_eq!(
                Solver::new().engine(engine).count(&puzzle),
                Ok(expected.into()),
                "{text}"
            );
        }
        possible += usize::from(expected > 0);
    }
    assert!(possible > 100, "{possible}");
}

#[test]
fn the_first_version_of_the_rule_file_still_reads() {
    let answers = solve(include_str!("version-1.sudoku"));
    assert_eq!(answers.errors, [""; 0]);
    assert_eq!(
        answers.answers,
        "12|34\n34|12\n--+--\n43|21\n21|43\n\n1234\n3421\n4312\n2143\n"
    );
    assert_eq!(
        answer(
            Batch::new(Question::Check),
            include_str!("version-1.sudoku")
        )
        .answers,
        "unique\nunique\n"
    );
}

#[test]
fn a_samurai_reads_in_each_of_its_forms() {
    let puzzle = generate(&generator(9, "samurai").givens(200), 1, 1).remove(0);
    let rows = puzzle.rows();
    let padded = Vec::from_iter(
        rows.lines()
            .map(|row| format!("{row:21}").replace(' ', ".")),
    );
    let grid = |(top, left): (usize, usize)| {
        String::from_iter(padded[top..top + 9].iter().map(|row| &row[left..left + 9]))
    };
    let grids = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]
        .map(grid)
        .join("\n");
    let forms = [
        rows.clone(),
        puzzle.drawing(),
        puzzle.to_string(),
        padded.join("\n"),
        padded.concat(),
        grids + "\nA note.",
    ];
    for form in forms {
        assert_eq!(
            format!("rules samurai\n{form}").parse::<Puzzle>().unwrap(),
            puzzle,
            "{form}"
        );
        let reader = Reader::new(form.as_bytes()).rules("samurai".parse().unwrap());
        let solved = run(Batch::new(Question::Solve), &Solver::new(), reader).answers;
        let solved: Puzzle = format!("rules samurai\n{solved}").parse().unwrap();
        assert_eq!(
            Vec::from_iter(solved.givens()),
            Solver::new().solve(&puzzle).found().unwrap().values()
        );
    }
}

#[test]
fn named_rules_apply_to_every_line_of_a_batch() {
    let puzzles = generate(&generator(9, "diagonal"), 3, 1);
    let text = String::from_iter(puzzles.iter().map(|puzzle| format!("{puzzle}\n")));
    let count = |rules: &str| {
        let reader = Reader::new(text.as_bytes()).rules(rules.parse().unwrap());
        run(Batch::new(Question::Count(Some(2))), &Solver::new(), reader).answers
    };
    assert_eq!([count("diagonal"), count("")], ["1\n1\n1\n", "2\n2\n2\n"]);
    let mut listed = 0;
    let visited = Solver::new().visit(&puzzles[0], |_| {
        listed += 1;
        ControlFlow::Continue(())
    });
    assert_eq!((visited, listed), (Ok(()), 1));
}

#[test]
fn rules_may_be_listed_and_shared() {
    let rules = |text: &str| text.parse::<Puzzle>().unwrap().rules().to_string();
    let listed = "Anti-king Sudoku\nRules:\n- diagonal\n- anti-king\nGrid 1\n................";
    assert_eq!(rules(listed), "diagonal anti-king");
    let code = String::from_iter((0..81).map(|cell| format!("{}:", 45 * 256 + cell / 9)));
    assert_eq!(rules(&format!("rules x\n3x3::k:{code}")), "diagonal killer");
    let found = solve(&format!("rules\n3x3::k:{code}\n{}", ".".repeat(81)));
    assert!(found.errors[0].contains("cannot share"), "{found:?}");
    let (empty, five) = (
        "................\n",
        "regions\naaaaa\nbbbbb\nccccc\nddddd\neeeee\ngivens\n",
    );
    let line = format!("12345{}\n", ".".repeat(20));
    for (text, counts) in [
        (
            format!("rules x\n{empty}\nWindoku\nrules windoku\n{empty}"),
            "48 168",
        ),
        (
            format!("rules x\nTitle: Two\ngivens\nCase 1\n{empty}Case 2\n{empty}"),
            "48 48",
        ),
        (
            format!("rules x\n{empty}rulez windoku\n{empty}"),
            "invalid invalid",
        ),
        (format!("rules x\nanti-queen\n{empty}"), "invalid"),
        (format!("rules\t# Note\nx #too\n{empty}end\n{empty}"), "48"),
        (
            "regions\naabb # top\na a b b\nc c # #\nc c # #\n".into(),
            "288",
        ),
        ("cage 3 r1c1 r1c2\ngivens\n1..\n".into(), "invalid"),
        (
            format!("{five}{line}{}{line}", line.replace('5', "o")),
            "1344 invalid 1344",
        ),
    ] {
        let found = answer(Batch::new(Question::Count(None)), &text);
        assert_eq!(found.answers.trim().replace('\n', " "), counts, "{found:?}");
    }
    let shared = "rules diagonal\n................\n..............\n................\n";
    let counts = answer(Batch::new(Question::Count(None)), shared).answers;
    assert_eq!(counts, "48\ninvalid\n48\n");
}

#[test]
fn clashes_name_the_rule_that_they_break() {
    let cases = [
        ("diagonal", 80, "the falling diagonal"),
        ("anti-knight", 12, "a knight's move"),
    ];
    for (rule, second, house) in cases {
        let first = if second == 80 { 0 } else { 1 };
        let line = String::from_iter((0..81).map(|cell| {
            if cell == first || cell == second {
                '7'
            } else {
                '.'
            }
        }));
        let verdict = answer(
            Batch::new(Question::Check),
            &format!("rules {rule}\n{line}"),
        )
        .answers;
        assert!(
            verdict.starts_with(&format!("none: 7 is twice in {house}")),
            "{verdict}"
        );
    }
}

#[test]
fn a_bad_rule_file_is_refused_with_its_line_and_cause() {
    let cases = [
        ("rules diagonl", 1, "`diagonl` is no rule"),
        ("version 3\nrules diagonal", 1, "versions 1 and 2"),
        ("rules diagonal", 1, "no puzzle"),
        ("rules jigsaw\n1.....2..3.....4", 1, "needs its `regions`"),
        ("rules killer\n1.....2..3.....4", 1, "needs its `cages`"),
        (
            "rules diagonal\n// A note.\n\n1.....2..3.....4..",
            4,
            "cells",
        ),
        ("regions\naabb\naabb\nccdd\ncddd", 4, "`c` has 3 cells"),
        ("regions\naabb\naab\nccdd\nccdd", 3, "3 cells, and needs 4"),
        ("regions\naabb\naabb\nccdd", 4, "3 rows"),
        ("regions\naabb\naabb\ncc..\ncc..", 2, "r3c3 is in no region"),
        (
            "regions\naabb\naabb\ncc..\ncc..\nregion r3c2 r3c3 r3c4 r4c4",
            6,
            "r3c2 is taken on line 4 too",
        ),
        ("cage 18 r1c1 r1c2", 1, "from 3 to 17"),
        (
            "cage 5 r1c1 r1c2\ncage 5 r1c2 r1c3",
            2,
            "r1c2 is taken on line 1",
        ),
        ("cage 5 r1c1 r1c1", 1, "listed twice"),
        ("cage 5 r1c1 r1c10", 1, "`r1c10` is no cell"),
        ("cage r1c1 r1c2", 1, "expected a sum"),
        ("cage 5", 1, "no cells"),
        (
            "cages\naaaa\na...\n....\n....\nsums a=10",
            6,
            "5 cells, but there are 4",
        ),
        (
            "cages\naabb\n....\n....\n....\nsums a=3",
            2,
            "`b` is not under `sums`",
        ),
        (
            "cages\naa..\n....\n....\n....\nsums a=3 z=4",
            6,
            "no cage is marked `z`",
        ),
        (
            "cages\naa..\n....\n....\n....\nsums a=3\na=4",
            7,
            "two sums",
        ),
        (
            "rules samurai\n123......123......\n",
            2,
            "1 of its 21 lines",
        ),
        ("3x3::k:768:768", 1, "2 cells, not 81"),
    ];
    for (text, line, cause) in cases {
        let found = solve(text);
        assert_eq!(found.answers, "invalid\n", "{text}");
        assert!(
            found.errors[0].starts_with(&format!("line {line}: "))
                && found.errors[0].contains(cause),
            "{text}: {found:?}"
        );
    }
}
