//! Stray lines and words in valid files of every format. What each file should mean is known from
//! how it was made, so no reader is judged by its own output.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::Problem;
use crate::format::{Format, Loaded, ParseError, parse};
use crate::testing::{Random, seeded};

const ROUNDS: usize = 300;

/// Every stray text holds this word, by which it is found again if it becomes a name.
const STRAY: &str = "oops";

/// An option, as whether it holds each item.
type Row = Vec<bool>;

/// A way to write rows down, a line for each.
struct Form {
    format: Format,
    /// The lines above the rows. `{names}` stands for the items' names, parted by `gap`.
    head: &'static [&'static str],
    /// A row's line. `{count}` is how many items it holds.
    line: &'static str,
    entry: fn(usize, bool) -> Option<String>,
    gap: &'static str,
    tail: &'static [&'static str],
    comment: Option<&'static str>,
}

fn forms() -> Vec<Form> {
    use Format::*;
    let digit = |_, held| Some(u8::from(held).to_string());
    let tick = |_, held| Some(if held { "x" } else { "" }.into());
    let truth = |_, held: bool| Some(held.to_string());
    let name = |item, held: bool| held.then(|| format!("n{item}"));
    let quoted = |item, held: bool| held.then(|| format!("\"n{item}\""));
    let number = |item: usize, held: bool| held.then(|| (item + 1).to_string());
    let form = |format, head, line, entry, gap, comment| Form {
        format,
        head,
        line,
        entry,
        gap,
        tail: &[],
        comment,
    };
    vec![
        form(Dlx, &["{names}"], "{row}", name, " ", Some("|")),
        form(Matrix, &[], "{row}", digit, " ", Some("#")),
        form(Matrix, &[], "{row}", digit, "", Some("#")),
        form(
            Matrix,
            &["{height} {width}"],
            "{row}",
            digit,
            " ",
            Some("#"),
        ),
        form(Matrix, &["{names}"], "{row}", digit, " ", Some("#")),
        form(Csv, &[], "{row}", digit, ",", Some("#")),
        form(Csv, &[], "{row}", truth, ";", Some("#")),
        form(Csv, &["{names}"], "{row}", digit, ",", Some("#")),
        form(Csv, &["{names}"], "{row}", tick, "\t", Some("#")),
        form(
            Csv,
            &["Shifts", ",{names}"],
            "early,{row}",
            tick,
            ",",
            Some("#"),
        ),
        form(
            Csv,
            &["shift;{names}"],
            "early;{row}",
            digit,
            ";",
            Some("#"),
        ),
        Form {
            tail: &["]"],
            ..form(Matrix, &["["], "({row}),", digit, ", ", Some("#"))
        },
        Form {
            tail: &["]"],
            ..form(Matrix, &["A = ["], "{row}", digit, " ", Some("%"))
        },
        Form {
            tail: &["[]]}"],
            ..form(
                Json,
                &["{\"items\": [{names}],", "\"options\": ["],
                "[{row}],",
                quoted,
                ", ",
                None,
            )
        },
        form(Miniexact, &["< {names} >"], "{row};", name, " ", None),
        form(
            Miniexact,
            &["p xc {width} 0"],
            "{row} 0",
            number,
            " ",
            Some("c"),
        ),
        form(Ec, &["p ec {width}"], "s {row}", number, " ", Some("c")),
        form(
            Ec,
            &["{width} {height}", "{names}"],
            "{row}",
            name,
            " ",
            None,
        ),
        form(
            Sparse,
            &["{width} {height}"],
            "{count} {row}",
            number,
            " ",
            Some("#"),
        ),
        form(
            Sparse,
            &["{height} {width}"],
            "{count} {row}",
            number,
            " ",
            Some("#"),
        ),
    ]
}

impl Form {
    fn row(&self, row: &Row) -> String {
        let entries = row.iter().enumerate();
        let entries: Vec<_> = entries
            .filter_map(|(item, &held)| (self.entry)(item, held))
            .collect();
        let line = self.line.replace("{count}", &entries.len().to_string());
        line.replace("{row}", &entries.join(self.gap))
    }

    fn lines(&self, rows: &[Row]) -> Vec<String> {
        let (height, width) = (rows.len(), rows[0].len());
        let quote = if self.format == Format::Json {
            "\""
        } else {
            ""
        };
        let names: Vec<_> = (0..width)
            .map(|item| format!("{quote}n{item}{quote}"))
            .collect();
        let fill = |line: &&str| {
            line.replace("{names}", &names.join(self.gap))
                .replace("{height}", &height.to_string())
                .replace("{width}", &width.to_string())
        };
        let head = self.head.iter().map(fill);
        head.chain(rows.iter().map(|row| self.row(row)))
            .chain(self.tail.iter().map(fill))
            .collect()
    }

    /// The rows that a problem has, less any empty item or option, as a stray name adds.
    fn rows_of(&self, problem: &Problem) -> Vec<Row> {
        let is_held = |item| {
            problem
                .options()
                .any(|o| o.entries().any(|(held, _)| held.index() == item))
        };
        let items = problem.items().filter(|item| is_held(item.index()));
        let mut options: Vec<_> = problem.options().collect();
        options
            .retain(|o| o.has_primary() || !o.label().is_some_and(|label| label.contains(STRAY)));
        // JSON allows no comma after its last row, so its tail has an empty one.
        options.pop_if(|option| self.format == Format::Json && !option.has_primary());
        let row = |option: &crate::OptionRef| {
            let holds = |item: crate::Item| {
                option
                    .entries()
                    .any(|(held, _)| held.index() == item.index())
            };
            items.clone().map(holds).collect()
        };
        options.iter().map(row).collect()
    }
}

/// Tries `check` on files of every form, told their format and not.
fn for_many_files(seed: u64, mut check: impl FnMut(&mut Random, File)) {
    let mut random = seeded(seed);
    for form in &forms() {
        for round in 0..ROUNDS {
            let (height, width) = (random.random_range(3..6), random.random_range(3..6));
            let mut rows: Vec<Row> = vec![vec![false; width]; height];
            // With two 1s in a column, one stray word cannot make it a column of remarks.
            while !(0..width).all(|item| rows.iter().filter(|row| row[item]).count() > 1) {
                rows.fill_with(|| mixed_row(&mut random, width));
            }
            let (lines, told) = (form.lines(&rows), (round % 2 == 0).then_some(form.format));
            check(
                &mut random,
                File {
                    form,
                    rows,
                    lines,
                    told,
                },
            );
        }
    }
}

fn mixed_row(random: &mut Random, width: usize) -> Row {
    let bits = random.random_range(1..(1 << width) - 1);
    (0..width).map(|item| bits >> item & 1 == 1).collect()
}

struct File<'a> {
    form: &'a Form,
    rows: Vec<Row>,
    lines: Vec<String>,
    told: Option<Format>,
}

impl File<'_> {
    fn read(&self) -> Result<Loaded, ParseError> {
        parse(&self.lines.join("\n"), self.told)
    }

    #[track_caller]
    fn assert(&self, holds: bool) {
        let outcome = || {
            self.read()
                .map(|loaded| (super::summary(&loaded.problem), loaded.warnings))
        };
        assert!(
            holds,
            "as {:?}:\n{}\n{:?}",
            self.told,
            self.lines.join("\n"),
            outcome()
        );
    }

    fn keeps_its_rows(&self, loaded: &Loaded) -> bool {
        self.form.rows_of(&loaded.problem) == self.rows
    }

    fn has_just_its_rows(&self) -> bool {
        self.read().is_ok_and(|loaded| {
            self.keeps_its_rows(&loaded) && loaded.problem.item_count() == self.rows[0].len()
        })
    }
}

fn warns_of(loaded: &Loaded, index: usize) -> bool {
    let place = format!("line {}:", index + 1);
    loaded
        .warnings
        .iter()
        .any(|warning| warning.starts_with(&place))
}

#[test]
fn a_comment_changes_nothing() {
    for_many_files(11, |random, mut file| {
        if let Some(mark) = file.form.comment {
            let at = random.random_range(0..=file.lines.len());
            file.lines.insert(at, format!("{mark} {STRAY}"));
        }
        file.assert(file.has_just_its_rows());
    });
}

#[test]
fn a_stray_row_is_an_option_unless_the_rows_were_counted() {
    for_many_files(12, |random, mut file| {
        let (at, width) = (random.random_range(0..=file.rows.len()), file.rows[0].len());
        let row = mixed_row(random, width);
        file.lines
            .insert(file.form.head.len() + at, file.form.row(&row));
        file.rows.insert(at, row);
        if !file.form.head.concat().contains("{height}") {
            file.assert(file.has_just_its_rows());
        } else if file.form.format != Format::Sparse || file.rows.len() != width {
            // Column numbers have their sizes in either order, so there the other one may fit.
            let is_doubted = |loaded: Loaded| loaded.warnings.concat().contains("ambiguous");
            file.assert(file.read().map_or(true, is_doubted));
        }
    });
}

#[test]
fn stray_text_is_a_name_or_a_title_or_else_reported() {
    let mut outcomes = [0; 4];
    for_many_files(13, |random, mut file| {
        let gap = *[" ", file.form.gap].choose(random).unwrap();
        let stray = vec![STRAY; random.random_range(1..=4)].join(gap);
        let is_line = random.random();
        let at = random.random_range(0..file.lines.len() + usize::from(is_line));
        if is_line {
            file.lines.insert(at, stray);
        } else {
            let line = &mut file.lines[at];
            let gaps = line.match_indices([' ', ',', ';', '\t']).map(|(at, _)| at);
            let places: Vec<_> = gaps.chain([line.len()]).collect();
            match places.choose(random).filter(|_| random.random_bool(0.8)) {
                Some(&place) => line.insert_str(place, &format!("{gap}{STRAY}")),
                None => line.insert_str(0, &format!("{STRAY}{gap}")),
            }
        }
        let Ok(loaded) = file.read() else {
            outcomes[0] += 1;
            return;
        };
        let is_name = super::summary(&loaded.problem).contains(STRAY);
        let is_table = matches!(file.form.format, Format::Matrix | Format::Csv);
        // The corner of a header is the title of the labels.
        let is_title = is_table && at < file.form.head.len().max(usize::from(is_line));
        let account = [warns_of(&loaded, at), is_name, is_title]
            .iter()
            .position(|&holds| holds);
        file.assert(file.keeps_its_rows(&loaded) && account.is_some());
        outcomes[1 + account.unwrap()] += 1;
    });
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn a_mistyped_row_is_refused() {
    let slips = [
        ("1", "l"),
        ("0", "O"),
        ("true", "ture"),
        ("false", "flase"),
        ("x", "I"),
        ("n", "m"),
    ];
    for_many_files(14, |random, mut file| {
        let at = file.form.head.len() + random.random_range(0..file.rows.len());
        let mut line = file.lines[at].clone();
        for (meant, typed) in slips {
            line = line.replacen(meant, typed, random.random_range(0..6));
        }
        if std::mem::replace(&mut file.lines[at], line) != file.lines[at] {
            file.assert(file.read().is_err());
        }
    });
}
