//! Any bytes as MPS, LP, OR-Library or Matrix Market. What is read must survive JSON, and its LP
//! file must be read back with the same options at the same costs. `seeds/model` has a file of each.
#![no_main]

use pavane::Problem;
use pavane::format::{self, Format};

/// A line of sizes can claim a million items, which are slow to write.
const MOST_WRITTEN: usize = 1000;

fn written(problem: &Problem, format: Format) -> Vec<u8> {
    let mut text = Vec::new();
    format::write(problem, format, &mut text).unwrap();
    text
}

fn reread(problem: &Problem, format: Format) -> Problem {
    format::read(&written(problem, format)[..], Some(format))
        .unwrap()
        .problem
}

fn costs(problem: &Problem) -> Vec<i64> {
    problem.options().map(|option| option.cost()).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [
        Format::Mps,
        Format::Lp,
        Format::Spp,
        Format::Scp,
        Format::Mtx,
    ] {
        let Ok(loaded) = format::read(bytes, Some(format)) else {
            continue;
        };
        let problem = &loaded.problem;
        if problem.option_count() > 0
            && problem.option_count() + problem.item_count() <= MOST_WRITTEN
        {
            let again = reread(problem, Format::Json);
            assert_eq!(
                written(&again, Format::Json),
                written(problem, Format::Json)
            );
            assert_eq!(costs(&reread(problem, Format::Lp)), costs(problem));
        }
    }
});
