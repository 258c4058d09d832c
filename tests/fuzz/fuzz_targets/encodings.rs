//! Any bytes, as a file.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    boardline_fuzz::check_opening(&format!("load \"{}\"", file.path().display()));
});
