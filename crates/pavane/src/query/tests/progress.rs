//! Every long question reports on its one thread, as it must in a browser.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::Rng;

use crate::testing::hard::{colourings, langford};
use crate::testing::structured::dominoes;
use crate::testing::{priced, queens, seeded};
use crate::{Cancel, Problem, Progress, Query, Stop};

/// More than one, to show that they keep coming.
const REPORTS: usize = 2;

/// Asks a question that would not end, and cancels it from its reports. Returns the last of those.
#[track_caller]
fn report_of(problem: &Problem, ask: impl FnOnce(Query) -> Option<Stop>) -> Progress {
    let (cancel, reports) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let (handle, heard) = (cancel.clone(), Arc::clone(&reports));
    let query = problem.query().progress(move |progress| {
        let mut heard = heard.lock().unwrap();
        heard.push(progress.clone());
        if heard.len() == REPORTS {
            handle.cancel();
        }
    });
    let query = query.cancel(&cancel).time_limit(Duration::from_secs(60));
    assert_eq!(ask(query), Some(Stop::Cancelled));
    let reports = reports.lock().unwrap();
    assert!(reports[0].elapsed() < reports[1].elapsed());
    assert!(reports.iter().all(|report| report.work().is_some()));
    reports[REPORTS - 1].clone()
}

#[test]
fn listings_report() {
    let problem = langford(24);
    report_of(&problem, |query| query.solutions().find_map(Result::err));
    let report = report_of(&problem, |query| {
        Some(query.visit(|_| ControlFlow::Continue(())).err()?.reason)
    });
    assert!(report.solutions().is_some());
}

#[test]
fn counts_report() {
    let problem = queens(24);
    report_of(&problem, |query| Some(query.count().err()?.reason));
    report_of(&problem, |query| query.count_per_option().err());
}

#[test]
fn sampling_reports_while_it_counts_and_while_it_draws() {
    report_of(&queens(24), |query| query.sample(1, 1).into_result().err());
    report_of(&dominoes(8, 8), |query| {
        query.sample(u64::MAX, 1).found()?.find_map(Result::err)
    });
}

#[test]
fn finding_and_explaining_report() {
    let problem = colourings(500, 3400, 5, &mut seeded(1));
    report_of(&problem, |query| query.solve().into_result().err());
    report_of(&problem, |query| query.explain().err());
}

#[test]
fn the_search_for_the_cheapest_reports() {
    let random = &mut seeded(1);
    let problem = priced(&queens(100), 1, || random.random_range(1..1000));
    report_of(&problem, |query| Some(query.cheapest(1000).err()?.reason()));
}
