//! Any text as the results of parts.
#![no_main]

use pavane::Subtotal;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(results) = Subtotal::parse_all(text) else {
        return;
    };
    for (_, result) in &results {
        assert_eq!(
            Subtotal::parse_all(&result.to_string()).unwrap(),
            [(1, result.clone())]
        );
    }
    let named = results
        .into_iter()
        .map(|(line, result)| (line.to_string(), result));
    drop(Subtotal::merge(named).map_err(|error| error.to_string()));
});
