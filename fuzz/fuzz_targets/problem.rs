//! Any bytes as a problem. No message may hold a control character. What is read must survive
//! JSON, and get one count from two engines.
#![no_main]

use std::time::Duration;

use pavane::format::{self, Format};
use pavane::{Engine, Problem};

fn json(problem: &Problem) -> Vec<u8> {
    let mut text = Vec::new();
    format::write(problem, Format::Json, &mut text).unwrap();
    text
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let readable = Format::all().filter(|format| format.is_readable());
    for format in readable.map(Some).chain([None]) {
        let messages = match format::read(bytes, format) {
            Ok(loaded) => loaded.warnings,
            Err(error) => error.to_string().split('\n').map(String::from).collect(),
        };
        assert!(!messages.concat().contains(char::is_control));
    }
    let Ok(loaded) = format::read(bytes, None) else {
        return;
    };
    let text = json(&loaded.problem);
    assert_eq!(json(&format::read(&text[..], None).unwrap().problem), text);

    let query = loaded.problem.query().time_limit(Duration::from_millis(50));
    let counts = [Engine::Auto, Engine::Links]
        .map(|engine| query.clone().engine(engine).count_up_to(500u32));
    if let [Ok(auto), Ok(links)] = counts {
        assert_eq!(auto, links);
    }
});
