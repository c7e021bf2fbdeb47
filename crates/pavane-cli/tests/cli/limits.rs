//! Endless and absurd input is refused with status 2, under a cap on memory and on processor time.
#![cfg(target_os = "linux")]

use std::process::Command;

#[test]
fn input_past_a_limit_is_refused_within_the_caps() {
    let cases = [
        ("cat /dev/zero", "count", "not text"),
        ("yes 'a b c'", "count", "over the limit of 1024 MiB"),
        (
            "echo 99999999999 99999999999; echo 0 1",
            "count --input-format matrix",
            "line ",
        ),
        (
            "echo '{\"items\":'; yes '[' | head -n 1000000",
            "count",
            "line 1000001",
        ),
        (
            "yes 1 | tr -d '\\n'",
            "sudoku solve",
            "over the limit of 16 MiB",
        ),
        ("echo '<x><!--'; yes", "sudoku solve", "250000 lines"),
        (
            "echo rules diagonal; yes ''",
            "sudoku solve",
            "250000 lines",
        ),
        ("yes 'piece'", "pack", "over the limit of 16 MiB"),
        (
            "echo board; yes '####' | head -n 300000; echo pieces soma",
            "pack",
            "1000000 cells",
        ),
        (
            "true",
            "pack --box 1000x1000 --pieces decominoes",
            "too large",
        ),
        ("yes '{}'", "merge", "over the limit of 256 MiB"),
        (
            "echo '{\"count\":'; yes '[' | head -n 1000000",
            "merge",
            "recursion limit",
        ),
        (
            "yes 1 | tr -d '\\n'",
            "verify examples/shifts.dlx",
            "over the limit of 128 MiB",
        ),
    ];
    for (input, arguments, cause) in cases {
        let script =
            format!("ulimit -v 3000000; ulimit -t 60; ({input}) 2>/dev/null | \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_pavane")]);
        let output = shell.current_dir(crate::run::root()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && said.contains(cause),
            "{script}: {output:?}"
        );
    }
}
