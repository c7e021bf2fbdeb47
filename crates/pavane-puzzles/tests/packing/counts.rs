//! Published counts, and the built-in sets.

use std::collections::BTreeSet;

use pavane_puzzles::packing::Puzzle;

use crate::{boxed, counts, drawn};

#[test]
fn pentominoes_have_their_published_counts() {
    let known = [
        ("6x10", 4, 2339),
        ("5x12", 4, 1010),
        ("4x15", 4, 368),
        ("3x20", 4, 2),
        ("2x3x10", 8, 12),
    ];
    for (size, symmetries, distinct) in known {
        assert_eq!(
            counts(&boxed(size, "pentominoes")),
            (symmetries * distinct, distinct),
            "{size}"
        );
    }
}

#[test]
fn a_reflection_of_the_soma_cube_swaps_two_pieces() {
    assert_eq!(counts(&boxed("3x3x3", "soma")), (11_520, 240));
}

#[test]
fn identical_pieces_are_never_told_apart() {
    let eight = "board 4x4\n".to_owned() + &"piece\n##\n".repeat(7) + "piece\n#\n#";
    for model in [
        boxed("4x4", "dominoes"),
        boxed("4x4", "domino:x8"),
        drawn(&eight),
    ] {
        assert_eq!(counts(&model), (36, 9));
    }
}

#[test]
fn classes_are_counted_without_listing() {
    // Listing the representatives gives the second number too, in a few seconds.
    assert_eq!(counts(&boxed("8x8", "dominoes")), (12_988_816, 1_629_189));
}

#[test]
fn the_calendar_has_its_known_extremes() {
    let calendar: Puzzle = include_str!("../../../../examples/calendar.pack")
        .parse()
        .unwrap();
    for (date, count) in [(["Jan", "25"], 216), (["oct", "6"], 7)] {
        assert_eq!(
            counts(&calendar.clone().leave(date).unwrap().model().unwrap()).0,
            count
        );
    }
}

#[test]
fn the_sets_have_their_known_sizes() {
    let sizes = [
        ("trominoes", 2),
        ("tetrominoes", 5),
        ("hexominoes", 35),
        ("7-ominoes", 108),
        ("one-sided-tetrominoes", 7),
        ("one-sided-pentominoes", 18),
        ("tetrominoes, pentominoes", 17),
    ];
    let solids = [("tetracubes", 8), ("pentacubes", 29), ("soma", 7)];
    for (size, sets) in [("7x7", &sizes[..]), ("5x5x5", &solids)] {
        for &(set, count) in sets {
            let model = boxed(size, set);
            let names = model
                .problem()
                .items()
                .filter(|item| item.name().starts_with('#'));
            assert_eq!(names.count(), count, "{set}");
        }
    }
}

#[test]
fn pieces_have_their_customary_letters() {
    let pentominoes = "F .##,##.,.#.;I #####;L ####,#;N ###,..##;P ###,##;T ###,.#,.#;U #.#,###;\
                       V ###,#,#;W #,##,.##;X .#,###,.#;Y ####,.#;Z ##,.#,.##";
    let tetrominoes = "I ####;L ###,#;O ##,##;S .##,##;T ###,.#";
    for (family, shapes) in [("pentomino", pentominoes), ("tetromino", tetrominoes)] {
        for (letter, rows) in shapes
            .split(';')
            .map(|shape| shape.split_once(' ').unwrap())
        {
            let text = format!(
                "pieces {letter}-{family}\nboard\n{}",
                rows.replace(',', "\n")
            );
            assert_eq!(counts(&drawn(&text)).0, 1, "{letter}");
        }
    }
    let soma = boxed("3x3x3", "soma");
    let solution = soma.problem().query().solve().found().unwrap();
    for piece in soma.packing(solution.options()).placements() {
        let thickness =
            |axis: usize| BTreeSet::from_iter(piece.cells().map(|cell| cell[axis])).len();
        assert_eq!(
            (0..3).any(|axis| thickness(axis) == 1),
            "VLTZ".contains(piece.name())
        );
    }
}

#[test]
fn flat_pieces_flip_and_solid_ones_are_not_mirrored_unless_asked() {
    let flat = |terms| counts(&drawn(&format!("board\n.##\n##.\npiece {terms}\n##.\n.##"))).0;
    assert_eq!(["", "flip", "turn", "fixed"].map(flat), [1, 1, 0, 0]);
    let solid = |terms| {
        counts(&drawn(&format!(
            "board\n##\n.#\n---\n#.\npiece {terms}\n##\n#.\n---\n.#"
        )))
        .0
    };
    assert_eq!(["", "turn", "mirror"].map(solid), [0, 0, 1]);
}
