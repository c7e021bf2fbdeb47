//! Cutting a search into parts, and adding them up.

use rand::Rng;

use super::{ENGINES, busy, parts, row, rows, sorted};
use crate::testing::{brute_force, listed, queens, random_problem, seeded};
use crate::{MergeError, Part, Subtotal};

#[test]
fn parts_hold_each_solution_once() {
    for seed in 0..400 {
        let random = &mut seeded(seed);
        let problem = random_problem(random);
        let (mut query, mut expected) = (problem.query(), brute_force(&problem));
        if seed % 3 == 0 && problem.option_count() >= 2 {
            query = query.force([0]).unwrap().forbid([1]).unwrap();
            expected.retain(|options| options.contains(&0) && !options.contains(&1));
        }
        let (mut all, mut results) = (Vec::new(), Vec::new());
        for part in parts(random.random_range(2..5)) {
            let (job, mut text) = (query.clone().job().part(part), Vec::new());
            job.write(&mut text, || row).unwrap();
            let narrower = query.split(part).unwrap();
            assert_eq!(sorted(narrower.iter().flat_map(listed)), rows(&text));
            all.extend(rows(&text));
            results.push((String::new(), job.subtotal().unwrap()));
        }
        assert_eq!(sorted(all), expected, "seed {seed}");
        assert_eq!(Subtotal::merge(results), Ok(expected.len().into()));
    }
}

#[test]
fn parts_of_a_larger_search_owe_nothing_to_engine_or_threads() {
    let (problem, solutions) = busy(7);
    let mut all = Vec::new();
    for part in parts(3) {
        let contents = ENGINES.map(|engine| {
            let (query, mut text) = (problem.query().engine(engine), Vec::new());
            let job = query.threads(1 + engine as usize).job().part(part);
            job.write(&mut text, || row).unwrap();
            rows(&text)
        });
        assert!(contents.iter().all(|own| *own == contents[0]));
        all.extend_from_slice(&contents[0]);
    }
    assert!(sorted(all) == solutions);
}

#[test]
fn merging_names_what_is_wrong() {
    let result = |size, number, name: &str| {
        let problem = queens(size);
        let job = problem.query().job().part(Part::new(number, 5).unwrap());
        (name.to_string(), job.limit(7u32).subtotal().unwrap())
    };
    let five: Vec<_> = (1..=5).map(|number| result(5, number, "five")).collect();
    let error = |results: &[_]| Subtotal::merge(results.to_vec()).unwrap_err().to_string();
    assert_eq!(Subtotal::merge(five.clone()), Ok(7u32.into()));
    assert_eq!(Subtotal::merge([]), Err(MergeError::Nothing));
    assert_eq!(error(&five[..4]), "missing part 5 of 5");
    assert_eq!(error(&five[1..2]), "missing parts 1,3-5 of 5");
    assert_eq!(
        error(&[&five[..], &[result(5, 2, "again")]].concat()),
        "part 2/5 is given twice: in five and in again"
    );
    assert_eq!(
        error(&[&[result(6, 1, "six")], &five[1..]].concat()),
        "part 1/5 in six does not go with five: it is for another problem"
    );
}
