//! Booklets.

use pavane_puzzles::sudoku::{Booklet, Entry, Generator, Paper, Puzzle, Solver};

use crate::samples::generate;

fn filled(mut booklet: Booklet, count: u64) -> Booklet {
    for puzzle in generate(&Generator::new().givens(40), count, 1) {
        let solution = Solver::new().solve(&puzzle).found();
        booklet.add(&Entry::from(puzzle), "easy", solution);
    }
    booklet
}

#[test]
fn solutions_come_after_all_the_puzzles() {
    let booklet = filled(Booklet::new().per_page(6).paper(Paper::Letter), 13);
    let pages = booklet.svg();
    let symbols = Vec::from_iter(pages.iter().map(|page| page.matches("\"middle\"").count()));
    assert_eq!(symbols, [6 * 40, 6 * 40, 40, 12 * 81, 81]);
    assert!(pages[0].contains(r#"viewBox="0 0 612 792""#) && pages[2].contains(">13 · easy<"));
    assert!(String::from_utf8_lossy(&booklet.pdf().unwrap()).contains("/Count 5"));
}

#[test]
fn a_title_stays_text() {
    let booklet = filled(Booklet::new().title("<b>) Tj \\ & co"), 1);
    assert!(booklet.svg()[0].contains(">&lt;b&gt;) Tj \\ &amp; co</text>"));
    assert!(String::from_utf8_lossy(&booklet.pdf().unwrap()).contains(r"(<b>\) Tj \\ & co) Tj"));

    let foreign = filled(Booklet::new().title("数独"), 1);
    assert!(foreign.svg()[0].contains(">数独<"));
    assert!(foreign.pdf().unwrap_err().message().contains("'数'"));
}

#[test]
fn every_cage_has_an_outline_and_a_sum() {
    let killer: Puzzle = include_str!("../../../../examples/killer.sudoku")
        .parse()
        .unwrap();
    let svg = killer.svg(None);
    assert_eq!(
        (
            svg.matches("dasharray").count(),
            svg.matches("<text").count()
        ),
        (27, 27)
    );
}
