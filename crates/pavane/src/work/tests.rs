//! However a search is cut up, stopped and resumed, it must give the same solutions.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, io};

use rand::Rng;

use super::{Magnitude, Piece, Prober, Walk};
use crate::engine::Step;
use crate::plan::Settings;
use crate::solve::Control;
use crate::testing::{Shape, brute_force, listed, queens, random_problem, seeded};
use crate::{
    Cancel, Checkpoint, CheckpointFault, Engine, JobError, MergeError, Part, Problem, Stop,
    Subtotal,
};

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Links, Engine::Tuned];

/// A problem with bounds, colours and some tens of thousands of solutions, and those solutions.
fn busy(seed: u64) -> (Problem, Vec<Vec<usize>>) {
    let shape = Shape {
        primary: 12,
        secondary: 4,
        options: 64,
        width: 4,
        colours: 2,
        bounds: 2,
        costs: false,
    };
    let random = &mut seeded(seed);
    loop {
        let problem = shape.build(random);
        let tally = problem.query().job().limit(40_000u32).tally().unwrap();
        if (15_000..40_000).contains(&tally) && problem.features().bounds {
            let solutions = listed(&problem.query().engine(Engine::Links));
            return (problem, solutions);
        }
    }
}

fn row(options: &[usize], text: &mut Vec<u8>) {
    text.extend(options.iter().map(|&option| option as u8));
    text.push(u8::MAX);
}

fn rows(text: &[u8]) -> Vec<Vec<usize>> {
    let row = |row: &[u8]| {
        row[..row.len() - 1]
            .iter()
            .map(|&byte| byte.into())
            .collect()
    };
    sorted(text.split_inclusive(|&byte| byte == u8::MAX).map(row))
}

fn sorted(solutions: impl IntoIterator<Item = Vec<usize>>) -> Vec<Vec<usize>> {
    let mut solutions: Vec<_> = solutions.into_iter().collect();
    solutions.iter_mut().for_each(|options| options.sort());
    solutions.sort();
    solutions
}

fn parts(of: u32) -> impl Iterator<Item = Part> {
    (1..=of).map(move |number| Part::new(number, of).unwrap())
}

#[test]
fn walks_split_and_restart_anywhere() {
    let mut splits = 0;
    for seed in 0..1500 {
        let random = &mut seeded(seed);
        let problem = match seed % 100 {
            0 => queens(7),
            _ => random_problem(random),
        };
        let settings = Settings {
            engine: ENGINES[seed as usize % 3],
            ..Settings::default()
        };
        let root = problem.query().root().unwrap();
        let mut walk = Walk::new(&root, settings);
        let (mut pieces, mut found) = (vec![Piece::default()], Vec::new());
        let mut visit = |chosen: &[u32]| {
            found.push(chosen.iter().map(|&option| option as usize).collect());
            ControlFlow::Continue(())
        };
        while let Some(piece) = pieces.pop() {
            walk.start(piece);
            while walk.advance(&mut random.random_range(1..200), &mut visit) == Step::Paused {
                if random.random_ratio(1, 8) {
                    pieces.extend(walk.rest());
                    break;
                } else if let Some(piece) = walk.split_at_any_cost() {
                    splits += 1;
                    pieces.push(piece);
                }
            }
        }
        assert_eq!(sorted(found), brute_force(&problem), "seed {seed}");
    }
    assert!(splits > 100, "{splits}");
}

#[test]
fn threads_share_a_listing_and_keep_to_a_limit() {
    let (problem, solutions) = busy(0);
    for threads in [1, 2, 3, 8] {
        let query = problem.query().threads(threads);
        let found = query.fold(Vec::new, |found, options| {
            found.push(options.to_vec());
            ControlFlow::Continue(())
        });
        assert!(sorted(found.unwrap().concat()) == solutions);

        let mut text = Vec::new();
        let job = query.job().limit(12_345u32);
        assert_eq!(job.write(&mut text, || row).unwrap(), 12_345);
        let mut some = rows(&text);
        some.dedup();
        assert_eq!(some.len(), 12_345);
        assert!(some.iter().all(|one| solutions.binary_search(one).is_ok()));
    }
}

#[test]
fn a_listing_by_symmetry_is_whole_on_any_number_of_threads() {
    let problem = queens(11);
    let solutions = listed(&problem.query().engine(Engine::Tuned));
    let work = |query: crate::Query| {
        let (work, mut text) = (Arc::new(AtomicU64::new(0)), Vec::new());
        let heard = Arc::clone(&work);
        let query = query.progress(move |progress| heard.store(progress.work().unwrap(), Relaxed));
        query.job().write(&mut text, || row).unwrap();
        assert!(rows(&text) == solutions);
        work.load(Relaxed)
    };
    let plain = work(problem.query().engine(Engine::Tuned));
    assert!(work(problem.query()) < plain * 2 / 3);
    for threads in 2..=8 {
        work(problem.query().threads(threads));
    }
    let mut visited = Vec::new();
    let tally = problem.query().visit(|options| {
        visited.push(options.to_vec());
        ControlFlow::Continue(())
    });
    assert!(tally == Ok(2680) && sorted(visited) == solutions);
}

#[test]
fn only_a_long_search_starts_threads_and_they_all_get_work() {
    let count = |seen: &mut u64, _: &[usize]| {
        *seen += 1;
        ControlFlow::Continue(())
    };
    let states = queens(4).query().threads(8).fold(|| 0, count);
    assert_eq!(states.unwrap(), [2]);

    // This search would never end, unless each of four threads came to a solution.
    let (problem, busy_threads) = (endless(), AtomicU64::new(0));
    let query = problem.query().time_limit(Duration::from_secs(60));
    let states = query.threads(4).fold(
        || false,
        |busy, _| {
            busy_threads.fetch_add(u64::from(!std::mem::replace(busy, true)), Relaxed);
            match busy_threads.load(Relaxed) {
                4 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        },
    );
    assert_eq!(states.unwrap(), [true; 4]);
}

/// The ways to pair off 40 things.
fn endless() -> Problem {
    let pairs = (0..40).flat_map(|second| (0..second).map(move |first| [first, second]));
    Problem::from_rows(40, pairs).unwrap()
}

#[test]
fn a_panic_in_one_thread_reaches_the_caller() {
    let (problem, calls) = (endless(), AtomicU64::new(0));
    let run = || {
        problem.query().threads(4).fold(
            || (),
            |(), _| {
                assert_ne!(calls.fetch_add(1, Relaxed), 200_000, "on purpose");
                ControlFlow::Continue(())
            },
        )
    };
    assert!(std::panic::catch_unwind(run).is_err());
}

#[test]
fn a_listing_resumes_from_any_stop_and_any_crash() {
    let mut stops = 0;
    for seed in 1..=6 {
        let ((problem, solutions), random) = (busy(seed), &mut seeded(seed));
        let folder = tempfile::tempdir().unwrap();
        let (state, file) = (folder.path().join("state"), folder.path().join("out"));
        let (managed, mut stream) = (seed % 2 == 0, Vec::new());
        let tally = loop {
            let (cancel, left) = (Cancel::new(), AtomicU64::new(random.random_range(0..1500)));
            let format = |options: &[usize], text: &mut Vec<u8>| {
                row(options, text);
                if left.fetch_sub(1, Relaxed) == 0 {
                    cancel.cancel();
                }
            };
            let job = (problem.query().cancel(&cancel))
                .threads(random.random_range(1..=8))
                .engine(ENGINES[random.random_range(0..3)])
                .job()
                .checkpoint(Checkpoint::new(&state));
            let earlier = fs::read(&state).ok();
            let ended = match managed {
                true => job.write_file(&file, || format),
                false => job.write(&mut stream, || format),
            };
            match ended {
                Ok(tally) => break tally,
                Err(JobError::Stopped(stopped)) => assert_eq!(stopped.reason, Stop::Cancelled),
                Err(error) => panic!("{error}"),
            }
            stops += 1;
            // As if the process had been killed before it could save.
            if let Some(earlier) = earlier.filter(|_| managed && random.random_ratio(1, 3)) {
                fs::write(&state, earlier).unwrap();
            }
        };
        let text = if managed {
            fs::read(file).unwrap()
        } else {
            stream
        };
        assert!(rows(&text) == solutions, "seed {seed}");
        assert_eq!(tally, solutions.len() as u64);
    }
    assert!(stops >= 12, "{stops}");
}

#[test]
fn a_count_resumes_in_parts_under_other_threads() {
    let (problem, folder) = (queens(11), tempfile::tempdir().unwrap());
    let (random, mut results) = (&mut seeded(0), Vec::new());
    for part in parts(2) {
        let checkpoint = Checkpoint::new(folder.path().join(part.number().to_string()));
        let mut time = Duration::ZERO;
        let subtotal = loop {
            let query = problem.query().threads(random.random_range(1..=8));
            let job = query.time_limit(time).job().part(part);
            match job.checkpoint(checkpoint.clone()).subtotal() {
                Ok(subtotal) => break subtotal,
                Err(JobError::Stopped(_)) => time += time / 4 + Duration::from_micros(500),
                Err(error) => panic!("{error}"),
            }
        };
        // A finished checkpoint answers with no time at all.
        let job = problem.query().time_limit(Duration::ZERO).job().part(part);
        assert_eq!(job.checkpoint(checkpoint).subtotal().unwrap(), subtotal);
        results.push((part.to_string(), subtotal));
    }
    assert_eq!(Subtotal::merge(results), Ok(2680u32.into()));
}

fn fault(ended: Result<u64, JobError>) -> String {
    match ended {
        Err(JobError::Checkpoint(error)) => error.fault().to_string(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_kept() {
    let (problem, other, folder) = (queens(5), queens(6), tempfile::tempdir().unwrap());
    let path = folder.path().join("state");
    let checkpoint = || Checkpoint::new(&path);
    let job = || problem.query().job().checkpoint(checkpoint());
    assert_eq!(job().tally().unwrap(), 10);
    let saved = fs::read(&path).unwrap();

    let forced = problem.query().force([0]).unwrap();
    for (ended, words) in [
        (
            other.query().job().checkpoint(checkpoint()).tally(),
            "another problem",
        ),
        (
            forced.job().checkpoint(checkpoint()).tally(),
            "other forced",
        ),
        (
            job().part(Part::new(1, 2).unwrap()).tally(),
            "the whole search",
        ),
        (job().limit(3u32).tally(), "without a limit"),
        (job().write(io::sink(), || row), "only tallied"),
        (
            job().checkpoint(checkpoint().label("new")).tally(),
            "a search with",
        ),
    ] {
        let fault = fault(ended);
        assert!(fault.contains(words), "{fault}");
    }
    assert_eq!(fs::read(&path).unwrap(), saved);

    for place in 1..saved.len() {
        let mut altered = saved.clone();
        altered[place] ^= 1;
        for bytes in [&altered, &saved[..place]] {
            fs::write(&path, bytes).unwrap();
            let fault = fault(job().tally());
            assert!(
                fault.contains("damaged") || fault.contains("not a pavane"),
                "{fault}"
            );
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
    }
}

#[test]
fn a_managed_file_that_is_not_the_marked_one_is_refused_and_kept() {
    let (problem, folder) = (queens(6), tempfile::tempdir().unwrap());
    let (state, file) = (folder.path().join("state"), folder.path().join("out"));
    let job = problem.query().job().checkpoint(Checkpoint::new(state));
    let refuses = |bytes: &[u8], words: &str| {
        fs::write(&file, bytes).unwrap();
        let error = job.write_file(&file, || row).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        assert_eq!(fs::read(&file).unwrap(), bytes);
    };
    refuses(b"precious", "not empty");
    fs::remove_file(&file).unwrap();
    assert_eq!(job.write_file(&file, || row).unwrap(), 4);
    refuses(b"short", "shorter");
    refuses(&[b'x'; 99], "not the file");
}

#[test]
fn a_failed_save_is_reported_and_the_search_goes_on() {
    let (problem, solutions) = busy(0);
    let folder = tempfile::tempdir().unwrap();
    let (home, away) = (folder.path().join("home"), folder.path().join("away"));
    fs::create_dir(&home).unwrap();
    let failures = Arc::new(AtomicU64::new(0));
    let heard = Arc::clone(&failures);
    let checkpoint = Checkpoint::new(home.join("state")).on_failure(move |error| {
        assert!(matches!(error.fault(), CheckpointFault::Unsaved(_)));
        heard.fetch_add(1, Relaxed);
    });
    let job = problem
        .query()
        .job()
        .checkpoint(checkpoint.every(Duration::ZERO));
    let pull_the_disk = || {
        fs::rename(&home, &away).unwrap();
        row
    };
    let tally = job.write(io::sink(), pull_the_disk).unwrap();
    assert_eq!(tally, solutions.len() as u64);
    assert!(failures.load(Relaxed) >= 2);
    // With nowhere to save from the start, it does not begin.
    assert!(fault(job.write(io::sink(), || row)).contains("cannot save"));
}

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

#[test]
fn probes_are_unbiased_within_any_piece() {
    let control = Control::default();
    for seed in 0..4 {
        let (problem, _) = busy(seed);
        let root = problem.query().root().unwrap();
        let settings = Settings {
            engine: Engine::Links,
            ..Settings::default()
        };
        let mut walk = Walk::new(&root, settings);
        walk.start(Piece::default());
        walk.advance(&mut (seed * 50_000), &mut |_| ControlFlow::Continue(()));
        let (piece, mut left) = (walk.rest().unwrap(), 0.0);
        let mut count = |_: &[u32]| {
            left += 1.0;
            ControlFlow::Continue(())
        };
        walk.advance(&mut { u64::MAX }, &mut count);

        let mut prober = Prober::new(&root, settings);
        let mut probe = |_| {
            prober.small = 12;
            prober.probe(&piece, &control).unwrap().solutions.to_f64()
        };
        let mean = (0..4000).map(&mut probe).sum::<f64>() / 4000.0;
        assert!(
            (0.8..1.25).contains(&(mean / left)),
            "seed {seed}: {mean} for {left}"
        );
    }
}

#[test]
fn an_estimate_brackets_the_count_on_any_number_of_threads() {
    assert_eq!(
        queens(8).query().estimate(0, None).unwrap().exact(),
        Some(92)
    );

    let problem = endless();
    let estimate = |threads| problem.query().threads(threads).estimate(1, Some(150));
    let (alone, together) = (estimate(1).unwrap(), estimate(3).unwrap());
    assert_eq!(alone.solutions(), together.solutions());
    let truth: f64 = (1..40).step_by(2).map(f64::from).product();
    assert!((0.5..2.0).contains(&(alone.solutions().expected().to_f64() / truth)));
    // Without symmetry this tree is the same along every path, so one probe is exact.
    let plain = problem
        .query()
        .engine(Engine::Tuned)
        .estimate(1, Some(1))
        .unwrap();
    assert!((plain.solutions().expected().to_f64() / truth - 1.0).abs() < 1e-9);
    assert!(alone.counts_on_symmetry() && !plain.counts_on_symmetry());
    assert!(alone.seconds().low().to_f64() > 1e10);

    let range = queens(16)
        .query()
        .estimate(0, Some(400))
        .unwrap()
        .solutions();
    let (low, high) = (range.low().to_f64(), range.high().unwrap().to_f64());
    assert!(
        low < 14_772_512.0 && 14_772_512.0 < high && high < 2.0 * low,
        "{range:?}"
    );
}

#[test]
fn magnitudes_go_beyond_floats() {
    let spelled =
        [0.0, 0.01234, 1.0, 9356.0, 999_600.0].map(|x| Magnitude::ONE.times(x).to_string());
    assert_eq!(spelled, ["0", "0.0123", "1", "9360", "1.00e6"]);
    let huge = Magnitude::ONE.times(2e300).power(3);
    assert_eq!(
        huge.plus(huge).plus(Magnitude::ZERO).to_string(),
        "1.60e901"
    );
}

#[test]
fn progress_is_reported_while_a_listing_runs() {
    let (cancel, reports) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let (handle, heard) = (cancel.clone(), Arc::clone(&reports));
    let problem = endless();
    let query = problem.query().cancel(&cancel).progress(move |progress| {
        heard.lock().unwrap().push(progress.clone());
        handle.cancel();
    });
    let Err(JobError::Stopped(stopped)) = query.threads(2).job().tally() else {
        panic!("the search has no end");
    };
    let reports = reports.lock().unwrap();
    let share = reports[0].share().unwrap();
    assert!(0.0 < share && share < 1e-9, "{share}");
    assert_eq!(reports.last().unwrap().solutions(), Some(&stopped.tally));
}
