//! What the solver tells its worker while a call runs, and the limits that it has there.

use pavane::{Problem, Query};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// In bytes. A phone's browser may end a page that takes much more.
pub const MEMORY: u64 = 1 << 30;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = host, js_name = progress)]
    fn send_progress(progress: JsValue);

    #[wasm_bindgen(js_namespace = host, js_name = partial)]
    fn send_partial(value: JsValue);

    #[wasm_bindgen(js_namespace = host, js_name = panic)]
    fn send_panic(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| send_panic(&panic.to_string())));
}

/// How far a search has come. Counts and costs are in decimal, as they can pass 2⁵³.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    solutions: Option<String>,
    share: Option<f64>,
    seconds_left: Option<f64>,
    best_cost: Option<String>,
    cost_bound: Option<String>,
    /// Whether the bound is one that no solution is above.
    maximises: bool,
}

/// Passes a report on to the page.
pub fn report(progress: &pavane::Progress) {
    let progress = Progress {
        solutions: progress.solutions().map(ToString::to_string),
        share: progress.share(),
        seconds_left: progress.time_left().map(|left| left.as_secs_f64()),
        best_cost: progress.best_cost().map(|cost| cost.to_string()),
        cost_bound: progress.cost_bound().map(|cost| cost.to_string()),
        maximises: progress.maximises(),
    };
    send_progress(to_js(&progress));
}

/// Hands over part of an answer, which the page keeps even if it then stops the search.
pub fn deliver<T: Tsify + Serialize>(part: &T) {
    send_partial(to_js(part));
}

/// A query that reports its progress, and keeps within a browser's memory.
pub fn query(problem: &Problem) -> Query<'_> {
    problem.query().memory(MEMORY).progress(report)
}

fn to_js<T: Tsify + Serialize>(value: &T) -> JsValue {
    Ts::from_rust(value).expect("it is plain data").into()
}
