//! A faulty engine, which is this test program itself.

use std::io::{self, Write};

/// Speaks enough UCI, UCCI and Gomocup to be asked for a move, and then commits its fault.
#[test]
#[ignore = "an engine for the other tests to run"]
fn mock_engine() {
    let fault = std::env::args().find_map(|word| word.strip_prefix("fault:").map(String::from));
    let Some(fault) = fault else { return };
    println!();
    let (mut lines, mut columns) = (io::stdin().lines().map_while(Result::ok), (0..15).step_by(2));
    while let Some(line) = lines.next() {
        match line.split(' ').next().unwrap() {
            _ if fault == "deaf" => {}
            "uci" => println!("uciok"),
            "ucci" => println!("ucciok"),
            "isready" => println!("readyok"),
            "START" => println!("OK"),
            "ABOUT" if fault == "drowsy" => println!("name=\"mock\""),
            "BEGIN" | "TURN" | "DONE" if fault == "drowsy" => {
                println!("{},0", columns.next().unwrap());
                lines.by_ref().take(2).for_each(drop);
            }
            "go" | "BEGIN" | "TURN" | "DONE" => commit(&fault),
            _ => {}
        }
    }
    // It ignores both `quit` and the end of its input.
    commit("hang");
}

fn commit(fault: &str) {
    match fault {
        "crash" => std::process::exit(3),
        "hang" => std::thread::sleep(std::time::Duration::from_secs(60)),
        "flood" => while io::stdout().write_all(&b"info depth 1\n".repeat(999)).is_ok() {},
        "endless-line" => while io::stdout().write_all(&[0xff; 999]).is_ok() {},
        answer => println!("{}", answer.replace('_', " ")),
    }
}
