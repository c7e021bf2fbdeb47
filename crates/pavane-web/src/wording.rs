//! The libraries' advice names flags, commands and the words of files. The page has controls instead.

const REWORDINGS: [(&str, &str); 5] = [
    ("with --input-format", "in the Format menu"),
    ("`pavane pack`", "the Packing tab"),
    ("`pavane sudoku`", "the Sudoku tab"),
    (
        "the count `any` allows more copies",
        "under Edit, you can allow more copies",
    ),
    ("and `partial` empty cells", "or cells that may stay empty"),
];

pub fn for_the_page(message: &str) -> String {
    let reword = |message: String, (old, new)| message.replace(old, new);
    REWORDINGS.into_iter().fold(message.into(), reword)
}
