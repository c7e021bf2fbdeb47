//! Drawings, and the reasons that come with them.

use pavane_puzzles::packing::{Model, Picture};

use crate::{boxed, drawn};

fn picture(model: &Model) -> Picture {
    let solution = model.problem().query().solve().found().unwrap();
    model.packing(solution.options()).picture()
}

#[test]
fn outlines_part_copies_of_a_piece_without_colour() {
    let picture = picture(&drawn("board\n##.\n###\n..#\npiece D any\n##"));
    let plain = picture.text(false);
    assert!(plain.starts_with("┌───") && !plain.contains('\x1b'));
    let stacked = self::picture(&drawn("board 2x2\npiece D any fixed\n##"));
    assert_eq!(
        stacked.text(false),
        "┌───────┐\n│ D   D │\n├───────┤\n│ D   D │\n└───────┘\n"
    );

    let coloured = picture.text(true);
    let mut parts = coloured.split('\x1b');
    let first = parts.next().unwrap().to_owned();
    assert_eq!(
        parts.fold(first, |text, part| text + part.split_once('m').unwrap().1),
        plain
    );
    assert_ne!(coloured, plain);
}

#[test]
fn layers_are_drawn_apart_and_copies_numbered() {
    let picture = picture(&drawn("board 2x2x2\npiece D any fixed\n#\n---\n#"));
    assert_eq!(picture.text(false).matches("D4").count(), 2);
    assert!(picture.text(false).contains("layer 2") && picture.svg().contains(">layer 2<"));
}

#[test]
fn labels_stay_text_in_svg() {
    let model = drawn("board\n<a>&\"' # #\nleave <a>&\"'\npieces domino");
    let sheet = Picture::sheet(&[picture(&model), picture(&model)]);
    assert_eq!(
        sheet.matches(">&lt;a&gt;&amp;&quot;&apos;</text>").count(),
        2
    );
}

#[test]
fn each_kind_of_obstacle_is_told_in_the_puzzles_terms() {
    let cases = [
        (
            boxed("6x9", "pentominoes"),
            "cover 60 cells, but the board has only 54",
            false,
        ),
        (
            boxed("8x8", "pentominoes"),
            "cover 60 cells, but the board has 64 to cover",
            false,
        ),
        (
            boxed("5x5", "dominoes"),
            "24 cells or 26, but the board has 25",
            false,
        ),
        (boxed("2x30", "pentominoes"), "`V` fits nowhere", false),
        (
            drawn("board\n###.#\npieces dominoes"),
            "no piece can cover r1c5",
            true,
        ),
        (boxed("4x5", "tetrominoes"), "give `T` the weight 1", true),
        (boxed("10x10", "T-tetrominoes"), "a multiple of 8", true),
        (
            drawn("board\n.###\n####\n####\n###.\npieces dominoes"),
            "at least 2",
            true,
        ),
        (boxed("3x3", "L-trominoes"), "", true),
    ];
    for (model, words, is_drawn) in cases {
        let obstacle = model.explain(&model.problem().query()).unwrap().unwrap();
        assert!(obstacle.to_string().contains(words), "{obstacle}");
        assert_eq!(obstacle.picture().is_some(), is_drawn, "{obstacle}");
    }
}
