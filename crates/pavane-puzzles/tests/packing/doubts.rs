//! Text that may be meant otherwise than it is read gets a warning, and plain text gets none.

use pavane_puzzles::packing::Puzzle;

#[test]
fn a_doubtful_line_is_named() {
    let boards = [
        ("####\n----\n####", 2, "starts a new layer"),
        ("---\n###", 1, "not between two layers"),
        ("###\n---\n---\n###", 3, "not between two layers"),
        ("##\n--", 2, "not between two layers"),
        ("    ###\n\t#", 2, "indented with a tab"),
        ("# # #\n# - #", 2, "a hole is drawn as `.`"),
        ("# # #\n###\n# # #", 1, "read as gaps"),
        ("#   #\n#   #", 1, "read as gaps"),
        ("####\n\n#II#\n# A note", 3, "looks like a row"),
        ("####\n\n#", 3, "looks like a row"),
        ("1 2 3\n\n# 4 5", 3, "looks like a row"),
        ("a b\nc d\npeices dominoes", 3, "the heading `pieces`"),
        ("# # #\n# # #\n# the pieces", 3, "only `//` starts"),
        ("# # # # top row\n# # #", 1, "only `//` starts"),
        ("# # #\n# # #\nnote", 3, "only `//` starts"),
        ("a b\n  c d", 2, "spaces make no hole"),
        ("a   b c\nd e   f", 1, "spaces make no hole"),
        ("a b\nc II", 2, "several cells"),
        ("a\tb\nc d\te", 2, "several cells"),
        ("m n\no p", 2, "read as the piece `O`"),
    ];
    let boards = boards.map(|(rows, row, doubt)| {
        (
            format!("pieces dominoes monomino\nboard\n{rows}"),
            row + 2,
            doubt,
        )
    });
    let pieces = [
        ("piece\n##\n\n#", 4, "looks like a row"),
        ("piece\n## ##", 2, "read as gaps"),
        ("piece\n-\n--", 3, "not between two layers"),
        ("piece X2\n##", 1, "read as a count"),
        ("piece fixd\n##", 1, "the term `fixed`"),
        ("pieces\nLL.LL", 2, "do not all touch"),
        ("pieces\nAA\nleav", 3, "the heading `leave`"),
        ("leave\npieces soma", 1, "names no label"),
    ];
    let pieces = pieces.map(|(text, line, doubt)| (format!("board 2x2\n{text}"), line + 1, doubt));
    for (text, line, doubt) in boards.into_iter().chain(pieces) {
        let puzzle: Puzzle = text.parse().expect(&text);
        let warnings = puzzle.warnings();
        let mut on_line = warnings.iter().filter(|own| own.line() == Some(line));
        assert!(
            on_line.any(|own| own.message().contains(doubt)),
            "{text}: {warnings:?}"
        );
    }
}

#[test]
fn plain_files_get_no_warning() {
    let texts = [
        include_str!("version-1.pack"),
        include_str!("../../../../examples/calendar.pack"),
        include_str!("../../../../examples/courtyard.pack"),
        "board\n##.##\n\n#\n# Pieces\n#\npiece\n#.#\n\n# L\npiece L\n#\n##",
        "board\n###\n# #\n\n#pieces\npieces dominoes",
        "board\nMon Tue Wed\n# # #\n\n# The pieces\npieces dominoes",
        "board\nJanuary February March\n1 2 3\npieces dominoes",
        "board\n# a\n# M\npiece M\n#",
    ];
    for text in texts {
        assert_eq!(text.parse::<Puzzle>().unwrap().warnings(), [], "{text}");
    }
}
