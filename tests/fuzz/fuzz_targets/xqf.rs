//! XQF: the version, the keys and the first mover are the input's first bytes, and the nodes the rest.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((keys, nodes)) = bytes.split_first_chunk::<15>() else { return };
    let mut header = boardline_fuzz::padded(&[b"XQ", &keys[..14]].concat(), 1024);
    header[16..48].fill(0xff);
    for (piece, point) in [(0, 0), (4, 40), (16, 89), (20, 39)] {
        header[16 + piece] = point;
    }
    header[50] = keys[14];
    boardline_fuzz::check_file(&header, nodes);
});
