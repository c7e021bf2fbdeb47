//! Seeded round trips, and files mangled at random.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{summary, weighted_problem, written};
use crate::Problem;
use crate::format::{Format, ReadError, parse, read};
use crate::testing::{Random, Shape, brute_force, seeded};

/// A third have weights, and a third no features, so that the matrix formats get their turn.
fn problem(random: &mut Random) -> Problem {
    if random.random_ratio(1, 3) {
        return weighted_problem(random);
    }
    let shape = Shape::small(random);
    let plain = Shape {
        secondary: 0,
        bounds: 0,
        costs: false,
        ..shape
    };
    if random.random() { shape } else { plain }.build(random)
}

/// Names on both sides of the length that is read as one machine word, some alike but for a byte.
#[test]
fn names_of_every_length_keep_their_items() {
    let mut random = seeded(6);
    let letters = ['a', 'b', '!', '\u{1}', '\0', 'é'];
    for _ in 0..200 {
        let mut name = || -> String {
            (0..random.random_range(1..=10))
                .map(|_| letters.choose(&mut random).unwrap())
                .collect()
        };
        let names: BTreeSet<_> = (0..60).map(|_| name()).collect();
        let names: Vec<_> = names.into_iter().collect();
        let text = format!("{}\n{}", names.join(" "), names.join("\t\n"));
        let problem = parse(&text, Some(Format::Dlx)).unwrap().problem;
        assert!(
            problem.options().map(|option| option.to_string()).eq(names),
            "{text:?}"
        );
    }
}

#[test]
fn what_is_written_is_read_back() {
    let (mut random, formats) = (
        seeded(1),
        [Format::Dlx, Format::Matrix, Format::Csv, Format::Json],
    );
    let mut trips = [0; 4];
    for _ in 0..900 {
        let problem = problem(&mut random);
        for (format, trips) in formats.into_iter().zip(&mut trips) {
            let Ok(text) = written(&problem, format) else {
                continue;
            };
            *trips += 1;
            for told in [Some(format), None] {
                let again = parse(&text, told)
                    .unwrap_or_else(|e| panic!("{text}\n{e}"))
                    .problem;
                assert_eq!(written(&again, format).unwrap(), text);
                assert_eq!(brute_force(&again), brute_force(&problem), "{text}");
                assert!(
                    again
                        .options()
                        .map(|o| o.cost())
                        .eq(problem.options().map(|o| o.cost()))
                );
                if format == Format::Json {
                    assert_eq!(summary(&again), summary(&problem));
                }
            }
        }
    }
    assert!(
        trips.iter().all(|&trips| trips > 150) && trips[3] == 900,
        "{trips:?}"
    );
}

/// One wrong character among a matrix's entries never goes by in silence.
#[test]
fn a_slip_in_a_matrix_is_an_error() {
    let mut random = seeded(2);
    for _ in 0..3000 {
        let (height, width) = (random.random_range(4..7), random.random_range(4..7));
        let separator = ["", " ", ",", ";", "\t"].choose(&mut random).unwrap();
        let mut row = || {
            (0..width)
                .map(|_| ["0", "1"][random.random_range(0..2)])
                .collect()
        };
        let mut rows: Vec<Vec<_>> = (0..height).map(|_| row()).collect();
        let line = random.random_range(0..height);
        rows[line][random.random_range(0..width)] =
            ["2", "O", "l", "?"].choose(&mut random).unwrap();
        let text: String = rows.iter().map(|row| row.join(separator) + "\n").collect();
        let outcome = parse(&text, Some(Format::Matrix)).map(|loaded| summary(&loaded.problem));
        assert_eq!(
            outcome.map_err(|error| error.line()),
            Err(line + 1),
            "{text}"
        );
    }
}

#[test]
fn mangled_files_give_a_problem_or_a_placed_fault() {
    let mut random = seeded(3);
    let fixed = [
        "< a b:1;2 > [ x ] a x:r; b;",
        "p ec 2\ns 1\ns 2\n",
        "2 1\na b\na b\n",
        "[[1,0],[0,1]]",
        "A = f({(1,0),(0,1)});",
        "p xcc 1 1\n1 2 -1 $3 0\n",
        "2 3\n1 1\n1 2\n2 1 2\n",
        "ROWS\n N c\n L a\nCOLUMNS\n x c 1 a 2\nRHS\n r a 3\nBOUNDS\n BV b x\nENDATA\n",
        "max\n x + 2\nst\n a: 1 <= 2 x + y <= 3\nbounds\n y = 1\nbin\n x\nend\n",
        "%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 1.0\n",
        "name,a,cost\nearly,1,3\n",
    ];
    let pieces: Vec<_> =
        "|,:,\",\n,\r, ,\t,;,<,>,[,],{,},(,),$,\\,-,0,1,99999999999,é,甲,\u{a0},\u{feff},#"
            .split(',')
            .chain([","])
            .collect();
    let formats: Vec<_> = Format::all().collect();
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..12_000 {
        let own = written(
            &problem(&mut random),
            *formats[..4].choose(&mut random).unwrap(),
        );
        let mut bytes = own
            .unwrap_or_else(|_| fixed.choose(&mut random).unwrap().to_string())
            .into_bytes();
        for _ in 0..random.random_range(1..5) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes
                .len()
                .min(start + [0, 0, 1, 3, 999][random.random_range(0..5)]);
            bytes.splice(start..end, pieces.choose(&mut random).unwrap().bytes());
        }
        let told = formats
            .choose(&mut random)
            .copied()
            .filter(|_| random.random());
        match read(&bytes[..], told) {
            Ok(loaded) => {
                let json = written(&loaded.problem, Format::Json).unwrap();
                assert_eq!(summary(&json.parse().unwrap()), summary(&loaded.problem));
                accepted += 1;
            }
            Err(ReadError::Parse(error)) => {
                assert!(error.line() <= bytes.split(|byte| b"\r\n".contains(byte)).count());
                assert!(error.to_string().lines().count() <= 3, "{error}");
                refused += 1;
            }
            Err(error) => panic!("{error}"),
        }
    }
    assert!(accepted > 300 && refused > 300, "{accepted} and {refused}");
}
