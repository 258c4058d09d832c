/** `cargo site` writes this ahead of `offline.js`. */
declare const RELEASE: { id: string; urls: string[] };
