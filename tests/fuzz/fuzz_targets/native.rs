//! Native saves.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| boardline_fuzz::check_record(
    "# boardline save, version 1\n",
    text
));
