//! What each key means, and what is refused or warned of.

use pavane_puzzles::sudoku::{Puzzle, Reader, Shape, Solver};

use super::{assert_refused, read, read_quietly};

/// A grid with these fields in each cell, and then some keys. Single quotes stand for double ones.
fn json_of(size: usize, cell: impl Fn(usize, usize) -> String, keys: &str) -> String {
    let row = |row| Vec::from_iter((0..size).map(|column| cell(row, column))).join("},{");
    let grid = Vec::from_iter((0..size).map(row)).join("}],[{");
    let comma = if keys.is_empty() { "" } else { "," };
    format!("{{'size':{size},'grid':[[{{{grid}}}]]{comma}{keys}}}").replace('\'', "\"")
}

/// A 4×4 grid with these fields in its first cell.
fn json(first: &str, keys: &str) -> String {
    let cell = |row, column| if row + column == 0 { first } else { "" }.into();
    json_of(4, cell, keys)
}

/// Each line has some keys, and what they stand for in a rule file.
const MEANINGS: &str = "\
'diagonal+':true,'diagonal-':false => rules rising-diagonal
'diagonal+':true,'diagonal-':true => rules diagonal
'antiknight':true,'antiking':true,'disjointgroups':true => rules anti-knight anti-king disjoint-groups
'nonconsecutive':true,'negative':['ratio','xv'] => rules all-dots all-xv
'killercage':[{'cells':['R1C2','R1C1'],'value':'3'},{'cells':['R2C1']}] => cage 3 r1c1 r1c2; cage ? r2c1
'killercage':[{'cells':['R1C1'],'value':'?'},{'cells':['R1C1'],'value':2}] => rules overlapping; cage ? r1c1; cage 2 r1c1
'thermometer':[{'lines':[['R1C1','R1C2'],['R1C1','R2C1'],['R1C1']]}] => thermo r1c1 r1c2; thermo r1c1 r2c1
'arrow':[{'cells':['R1C1'],'lines':[['R1C1','R1C2'],['R1C1','R2C2','R3C3']]}] => arrow r1c1 r1c2; arrow r1c1-r3c3
'arrow':[{'cells':['R1C2','R1C1'],'lines':[['R1C2','R2C3','R3C3']]}] => arrow r1c1 r1c2 / r2c3 r3c3
'whispers':[{'lines':[['R1C1','R1C2']],'value':'3'}] => whisper 3 r1c1 r1c2
'difference':[{'cells':['R1C1','R1C2'],'value':'2'}] => white-dot 2 r1c1 r1c2
'ratio':[{'cells':['R1C1','R1C2'],'value':''}] => black-dot r1c1 r1c2
'xv':[{'cells':['R1C1','R1C2'],'value':'V'}] => v r1c1 r1c2
'quadruple':[{'cells':['R1C1','R1C2','R2C1','R2C2'],'values':[1,4]}] => quad 1 4 r1c1 r1c2 r2c1 r2c2
'littlekillersum':[{'cell':'R5C1','direction':'UR','value':'7'}] => little-killer 7 r4c2-r2c4
'sandwichsum':[{'cell':'R2C0','value':'0'}] => sandwich 0 r2c1-r2c4
'xsum':[{'cell':'R5C3','value':'6'}] => x-sum 6 r4c3-r1c3
'skyscraper':[{'cell':'R1C5','value':'2'}] => skyscraper 2 r1c4-r1c1
'odd':[{'cell':'R2C2'},{'cell':'R1C1'},{'cell':'R1C1'}] => odd r1c1 r2c2
'rowindexer':[{'cells':['R1C1']},{'cells':['R1C2']}] => row-indexer r1c1 r1c2
'title':'Killer','ruleset':'r1c1 is odd','nabner':[],'other':false,'more':{ } => rules classic
'cage':[{'value':'msgcorrect: Well done'}],'killercage':[{'cells':['R1C1'],'value':'title: A'}] => rules classic
'renban':[{'lines':[['R1C1','R1C2']]}],'line':[{'lines':[['R1C2','R1C1']],'width':0.4}] => renban r1c1 r1c2
'solution':[1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,1] => rules classic
'solution':'11..............' => rules classic";

#[test]
fn keys_stand_for_rules_and_constraints() {
    for (keys, rules) in MEANINGS.lines().filter_map(|own| own.split_once(" => ")) {
        let rules = format!("size 4\n{}", rules.replace("; ", "\n"));
        assert_eq!(
            read_quietly(&json("", keys)),
            read_quietly(&rules),
            "{keys}"
        );
    }
}

#[test]
fn a_cell_has_a_given_or_marks_but_not_the_players() {
    for (fields, marks) in [
        ("'value':2,'given':true", 0b10),
        ("'value':2.0,'given':true", 0b10),
        ("'value':'2','given':true,'givenPencilMarks':[1,3]", 0b10),
        ("'givenPencilMarks':[1,3],'value':1", 0b101),
        ("'givenPencilMarks':null,'given':true", 0b1111),
        ("'centerPencilMarks':[1],'highlight':'#FFA0A0'", 0b1111),
    ] {
        assert_eq!(read_quietly(&json(fields, "")).candidates()[0], marks);
    }
    let even = read_quietly(&json("'parity':'Even'", ""));
    assert_eq!(even, read_quietly("size 4\neven r1c1"));
}

#[test]
fn regions_make_boxes_a_jigsaw_or_neither() {
    let regions = |size, region: fn(usize, usize) -> String| {
        let cell = |row, column| format!("'region':{}", region(row, column));
        read_quietly(&json_of(size, cell, ""))
    };
    let count = |puzzle: Puzzle| Solver::new().count_up_to(&puzzle, 1000).unwrap();
    assert_eq!(count(regions(4, |_, _| "null".into())), 576);
    let one_box = regions(4, |r, c| if r.max(c) < 2 { "0" } else { "null" }.into());
    assert_eq!(one_box.rules().to_string(), "no-boxes extra-region");
    let tall = regions(6, |r, c| (r / 3 * 3 + c / 2).to_string());
    assert!(tall.rules().is_classic() && Some(tall.shape()) == Shape::new(3, 2));
    let columns = regions(5, |_, column| column.to_string());
    assert_eq!(columns.rules().to_string(), "jigsaw");
    for (size, rows) in (3..).zip([1, 2, 1, 2, 1, 2, 3, 2, 1, 3, 1, 2, 3, 4]) {
        let plain = read_quietly(&json_of(size, |_, _| String::new(), ""));
        assert_eq!(plain.shape().box_rows(), rows);
        assert_eq!(plain.rules().is_classic(), rows > 1);
    }
}

/// Each line has some keys, and a part of the message.
const REFUSALS: &str = "\
'nabner':[{'lines':[['R1C1','R1C2']]}],'lockout':[1] => `nabner` and `lockout`
'antiqueen':true => `antiqueen`
'antiknight':'yes' => `yes` in `antiknight`
'antiking':true,'antiking':false => `antiking` twice
'negative':['quadruple'] => `quadruple` in `negative`
'negative':['ratio'],'ratio':[{'cells':['R1C1','R1C2'],'value':'3'}] => ratio other than 2
'renban':[{'lines':[['R1C1','R1C2']],'step':2}] => `renban` number 1 has `step`
'renban':[{'lines':[['R1C1','R1C2']],'value':'2'}] => `2` in `value`
'renban':{'lines':[]} => in `renban`
'renban':[7] => must be an object
'thermometer':[{'lines':[['R1C1','R3C1']]}] => not next to it
'xv':[{'cells':['R1C1','R1C2'],'value':'XV'}] => `XV` in `value`
'xv':[{'cells':['R1C1','R1C2']}] => nothing in `value`
'difference':[{'cells':['R1C1','R1C2'],'value':'A'}] => `A` in `value`
'sandwichsum':[{'cell':'R0C1','value':'<5'}] => `<5` in `value`
'sandwichsum':[{'cell':'R0C0','value':'5'}] => `R0C0` in `cell`
'sandwichsum':[{'cell':'R1C1','value':'5'}] => `R1C1` in `cell`
'littlekillersum':[{'cell':'R0C1','direction':'UL','value':'5'}] => does not point
'littlekillersum':[{'cell':'R0C0','cells':['R1C1'],'direction':'DR','value':'5'}] => does not point
'arrow':[{'cells':['R1C1'],'lines':[['R2C2','R3C3']]}] => does not start in its circle
'odd':[{'cell':'R5C1'}] => no cell of a 4×4 grid
'even':[{'cell':'R99999999999999999999C1'}] => in `cell`
'killercage':[{'cells':['R1C1'],'value':'9'}] => cannot add up to 9
'cage':[{'value':'norowcol: true'}] => `norowcol`
'line':[{'lines':[['R1C1','R1C2']],'fromConstraint':'Modular Line'}] => `Modular Line`";

#[test]
fn what_is_not_known_is_refused_by_name() {
    for (keys, cause) in REFUSALS.lines().filter_map(|own| own.split_once(" => ")) {
        assert_refused(&json("", keys), cause);
    }
    for (fields, cause) in [
        ("'doubler':true", "the cell r1c1 has `doubler`"),
        ("'value':5,'given':true", "`5` in `value`"),
        ("'value':0,'given':true", "`0` in `value`"),
        ("'parity':'Prime'", "`Prime` in `parity`"),
        ("'region':1", "the region at r1c1 has 5 cells"),
    ] {
        assert_refused(&json(fields, ""), cause);
    }
    assert_refused(r#"{"size":4,"grid":[[{},{}]]}"#, "4 rows of 4 cells");
    assert_refused(&json_of(17, |_, _| String::new(), ""), "from 3 to 16");
    assert_refused(r#"{"id":"a","cells":[[{},{}]]}"#, "only drawings");
    let dots = vec!["{'cells':['R1C1','R1C2']}"; 1001].join(",");
    assert_refused(&json("", &format!("'ratio':[{dots}]")), "limit of 1000");
    let deep = format!("'ratio':{}{}", "[".repeat(100_000), "]".repeat(100_000));
    assert_refused(&json("", &deep), "must be an object");
}

const WARNINGS: &str = "\
'line':[{'lines':[['R0C1','R1C2']]}],'text':[{'value':'>'}],'circle':[{}] => lines, circles and text
'line':[{'lines':[['R1C1','R1C2']],'fromConstraint':'Renban'}] => lines
'renban':[{'lines':[['R1C1','R1C2']]}],'line':[{'lines':[['R3C1','R3C2']],'fromConstraint':'Renban'}] => lines
'killercage':[{'cells':['R1C1','R1C2']}],'line':[{'lines':[['R1C1','R1C2']]}] => lines
'cage':[{'cells':['R1C1'],'value':'3'}] => cages that are only drawn
'killercage':[{'cells':['R1C1','R1C2'],'value':'<5'}] => the label `<5`
'sandwichsum':[{'cell':'R0C1'}] => an unfinished `sandwichsum`
'fogofwar':['R1C1'] => fog
'even':[{'cell':'R1C1'}],'solution':[1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,1] => breaks its rules
'cage':[{'value':'solution: 1234123412341234'}] => breaks its rules
'solution':'9234341221434321' => breaks its rules";

#[test]
fn signs_of_another_rule_get_one_warning() {
    let keys = WARNINGS.lines().filter_map(|own| own.split_once(" => "));
    let cells = [
        ("'c':'#FFA0A0'", "coloured cells"),
        ("'value':1", "`given`"),
    ];
    let texts = keys.map(|(keys, doubt)| (json("", keys), doubt));
    for (text, doubt) in texts.chain(cells.map(|(fields, doubt)| (json(fields, ""), doubt))) {
        let (_, warnings) = read(&text);
        assert!(
            matches!(&warnings[..], [only] if only.contains(doubt)),
            "{warnings:?}\n{text}"
        );
    }
}

#[test]
fn json_may_be_spread_out_or_nested() {
    let line = json("'value':1,'given':true", "'antiking':true");
    let value: serde_json::Value = serde_json::from_str(&line).unwrap();
    for text in [
        format!("{value:#}"),
        format!("[{line}]"),
        format!(r#"{{"puzzle":{line}}}"#),
    ] {
        assert_eq!(read_quietly(&text), read_quietly(&line));
    }
    let error = Reader::new(line.as_bytes()).size(Shape::CLASSIC).single();
    assert!(error.unwrap_err().to_string().contains("4×4, not 9×9"));
}
