//! The peak memory of the whole process, under `--memory` and under a limit on its address space.

use std::fmt::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::run::{command, finish};

/// Dominoes on a board, with costs that vary.
fn dominoes(rows: usize, columns: usize) -> String {
    let mut problem = String::new();
    (0..rows * columns).for_each(|cell| write!(problem, "c{cell} ").unwrap());
    for cell in 0..rows * columns {
        let right = (cell % columns + 1 < columns).then_some(cell + 1);
        for other in right.into_iter().chain(cell.checked_sub(columns)) {
            write!(problem, "\nc{cell} c{other} |{}", cell * other % 97).unwrap();
        }
    }
    problem
}

/// The most that a run was seen to hold, in MiB.
fn peak(arguments: &str, problem: &str) -> u64 {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, problem).unwrap();
    let mut command = command();
    command
        .args(arguments.split(' '))
        .arg(file.path())
        .stdout(Stdio::null());
    let (mut child, mut peak) = (command.spawn().unwrap(), 0);
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let words = status
            .split_whitespace()
            .skip_while(|&word| word != "VmHWM:");
        peak = words
            .skip(1)
            .take(1)
            .map(|kib| kib.parse().unwrap())
            .fold(peak, u64::max);
        std::thread::sleep(Duration::from_millis(20));
    }
    peak >> 10
}

#[test]
fn the_peak_stays_within_a_quarter_of_the_bound() {
    let problem = dominoes(25, 26);
    for (question, threads) in [
        ("count", 1),
        ("count", 64),
        ("sample", 64),
        ("cheapest -k 200", 64),
    ] {
        let peak = peak(
            &format!("{question} --memory 40M --timeout 4 --threads {threads}"),
            &problem,
        );
        assert!(
            (5..=50).contains(&peak),
            "{question} on {threads}: {peak} MiB"
        );
    }
}

#[test]
fn a_limit_on_the_address_space_slows_down_or_refuses() {
    let limited = |mebibytes: u32, arguments: &str, problem: String| {
        let script = format!("ulimit -v {}; exec \"$0\" {arguments}", mebibytes << 10);
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_pavane")]);
        finish(
            shell
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped()),
            problem,
        )
    };
    let run = limited(
        200,
        "count --threads 64 --memory 8G --timeout 3",
        dominoes(25, 26),
    );
    assert_eq!(run.status, 3, "{run:?}");
    let run = limited(200, "count --threads 64", dominoes(16, 16));
    assert_eq!(run.lines(0), ["2444888770250892795802079170816"]);
    let run = limited(100, "count", dominoes(1000, 1000));
    assert_eq!((run.status, &run.err[..]), (2, "error: out of memory\n"));
}

#[test]
fn a_sudoku_batch_starts_only_the_threads_that_the_address_space_has_room_for() {
    let script = "ulimit -v 100000; exec \"$0\" sudoku generate -n 200 --threads 64 --stats";
    let program = env!("CARGO_BIN_EXE_pavane");
    let run = Command::new("sh")
        .args(["-c", script, program])
        .output()
        .unwrap();
    assert!(
        run.status.success() && String::from_utf8_lossy(&run.stderr).contains("threads    1\n"),
        "{run:?}"
    );
}
