//! What becomes of the output, and of the status, when a signal comes in the middle of it.
#![cfg(target_os = "linux")]

use std::io::{Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::run::{Run, command, send};

const PUZZLE: &str = "1.....2..3.....4\n";

/// Items that each have two options of their own, of cost 1 and 2.
fn coins(count: usize) -> String {
    let items = (0..count).map(|item| format!("i{item} "));
    let options = (0..count).map(|item| format!("\ni{item} |1\ni{item} |2"));
    items.chain(options).collect()
}

/// A program that has begun to print.
struct Printing {
    child: Child,
    out: ChildStdout,
    text: Vec<u8>,
}

impl Printing {
    fn start(arguments: &str, input: String) -> Self {
        Self::of(command().args(arguments.split(' ')), input)
    }

    fn of(command: &mut Command, input: String) -> Self {
        let mut child = command.spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        std::thread::spawn(move || pipe.write_all(input.as_bytes()));
        let (mut out, mut text) = (child.stdout.take().unwrap(), vec![0]);
        out.read_exact(&mut text).unwrap();
        Self { child, out, text }
    }

    /// Interrupts the program once its pipe is full.
    fn interrupted(self) -> Self {
        sleep(Duration::from_millis(100));
        send("INT", &self.child);
        self
    }

    fn take(&mut self, bytes: u64) -> u64 {
        let mut some = self.out.by_ref().take(bytes);
        some.read_to_end(&mut self.text).unwrap() as u64
    }

    /// Reads far more slowly than the program writes, and then the rest.
    fn dawdle(mut self, steps: usize) -> Run {
        for _ in 0..steps {
            sleep(Duration::from_millis(50));
            self.take(64);
        }
        self.finish()
    }

    /// Reads nothing until the program has ended.
    fn stall(mut self) -> Run {
        self.child.wait().unwrap();
        self.finish()
    }

    fn finish(mut self) -> Run {
        self.take(u64::MAX);
        let output = self.child.wait_with_output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: String::from_utf8(self.text).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// The number that follows some words.
fn number_after(words: &str, text: &str) -> usize {
    let (_, rest) = text.split_once(words).expect(text);
    rest.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    for (ignored, heeded) in [("INT", "TERM"), ("TERM", "INT")] {
        let script = format!("trap '' {ignored}; exec \"$0\" solve --all --threads 1");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).arg(command().get_program());
        shell.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut printing = Printing::of(shell.stderr(Stdio::piped()), coins(60));
        send(ignored, &printing.child);
        assert_eq!(printing.take(4 << 20), 4 << 20, "{ignored}");
        send(heeded, &printing.child);
        assert_eq!(printing.finish().status, 130);
    }
}

#[test]
fn an_answer_that_was_complete_before_a_signal_is_printed_in_full() {
    // In a second and a half, this reader does not make room for a single write.
    let cheapest = Printing::start("cheapest -k 4096 --output rows", coins(12));
    assert_eq!(cheapest.interrupted().dawdle(30).lines(0).len(), 4096);

    let counts = Printing::start("count --per-option", coins(1000));
    assert_eq!(counts.interrupted().dawdle(5).lines(0).len(), 2000);
}

#[test]
fn a_listing_delivers_every_solution_that_it_found() {
    let listing = Printing::start("solve --all --output rows --threads 2", coins(60));
    let run = listing.interrupted().dawdle(5);
    assert_eq!(run.lines(130).len(), number_after("with ", &run.err));
    assert!(run.err.contains("Interrupted after"), "{}", run.err);
}

#[test]
fn a_batch_delivers_every_answer_that_it_counts() {
    let batch = Printing::start("sudoku solve --threads 2", PUZZLE.repeat(200_000));
    let run = batch.interrupted().dawdle(5);
    assert_eq!(run.lines(130).len() + 1, number_after("Puzzle ", &run.err));
}

#[test]
fn endless_draws_and_packings_deliver_what_is_in_hand() {
    for question in [
        "sample -n 1000000000",
        "pack --box 8x8 --pieces dominoes --random --limit 1000000000",
        "pack --box 20x20 --pieces dominoes --all",
    ] {
        let printing = Printing::start(&format!("{question} --output rows"), coins(60));
        let run = printing.interrupted().dawdle(5);
        let mut lengths = run.lines(130).into_iter().map(|row| row.split(' ').count());
        let first = lengths.next().unwrap();
        assert!(lengths.all(|length| length == first), "{question}");
        assert!(run.err.contains("Interrupted after"), "{}", run.err);
    }
}

#[test]
fn a_stalled_reader_is_left_whole_solutions_however_long() {
    let listing = Printing::start("solve --all --output rows --threads 1", coins(3000));
    let run = listing.interrupted().stall();
    let is_whole = |row: &&str| row.split(' ').count() == 3000;
    assert!(run.lines(130).iter().all(is_whole) && run.out.ends_with('\n'));

    let batch = Printing::start(&format!("sudoku solve --all {}", ".".repeat(81)), "".into());
    let run = batch.interrupted().stall();
    assert!(run.lines(130).iter().all(|line| line.len() == 81));
}

#[test]
fn a_reader_that_the_same_signal_ended_does_not_hide_it() {
    let Printing { mut child, out, .. } = Printing::start("solve --all", coins(60)).interrupted();
    drop(out);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
