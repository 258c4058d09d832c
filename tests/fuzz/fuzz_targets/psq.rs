//! Piskvork's records.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| boardline_fuzz::check_record(
    "Piskvorky 15x15, 0:0, 0\n",
    text
));
