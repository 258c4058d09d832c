//! Tests on reference data run when `BOARDLINE_DATA` names its folder, and are ignored otherwise.

fn main() {
    println!("cargo::rerun-if-env-changed=BOARDLINE_DATA");
    println!("cargo::rustc-check-cfg=cfg(reference_data)");
    if std::env::var_os("BOARDLINE_DATA").is_some_and(|folder| !folder.is_empty()) {
        println!("cargo::rustc-cfg=reference_data");
    }
}
