//! Scripts: no line panics, a failed one changes nothing, and the game survives every format.

#![no_main]

use boardline::{Engine, ErrorCode};
use boardline_fuzz::{check_round_trips, portrait};

/// The commands that reach files.
const BARRED: [&str; 3] = ["save", "load", "scores"];
/// The options that take memory and threads as they are told.
const COSTLY: [&str; 2] = ["hash", "threads"];

fn is_barred(line: &str) -> bool {
    // The grammar takes full-width letters too, whose low bytes are those of ASCII less a space.
    let narrow =
        |c: char| if c > '\u{ff00}' { char::from((c as u8).wrapping_add(b' ')) } else { c };
    let line = line.chars().map(narrow).collect::<String>().to_ascii_lowercase();
    BARRED.iter().chain(&COSTLY).any(|word| line.contains(word))
}

libfuzzer_sys::fuzz_target!(|script: &str| {
    let mut engine = Engine::new();
    engine.run("set hash 1").unwrap();
    for line in script.lines().filter(|line| !is_barred(line)) {
        // Raised for each line, as a `stop` command lowers it: every search ends at once.
        engine.stopper().stop();
        let before = portrait(&mut engine);
        // What the command of a failed `expect` did stays done.
        if engine.run(line).is_err_and(|error| error.code() != ErrorCode::Unexpected) {
            assert_eq!(portrait(&mut engine), before, "{line}");
        }
    }
    check_round_trips(&mut engine);
});
