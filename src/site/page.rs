//! The page's files, as a host with no engine of its own serves them.

use std::fmt::Write;
use std::io;
use std::path::Path;

use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use super::{Files, SOURCE, SiteError, read};
use crate::locale::page_catalogue;

const PAGE: &str = "index.html";
const SERVICE_WORKER: &str = "offline.js";

/// The server sends the policy as a header. The channel starts the engine's download, so it runs
/// ahead of the page.
const HEAD: &str = r#"<meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon.png" />
    <script type="module" src="assets/channel.js" async></script>"#;

/// Adds the page to the engine's files.
pub fn around(mut files: Files) -> Result<Files, SiteError> {
    add_folder(&mut files, "src/client/web/page", "assets/")?;
    files.insert("assets/catalogue.js".into(), page_catalogue().into());
    add_folder(&mut files, "src/site/files", "")?;
    // Some hosts hide dot files, and one file that is missing would keep the page from working offline.
    files.retain(|name, _| {
        !name.ends_with(".d.ts") && !name.split('/').any(|it| it.starts_with('.'))
    });

    // Otherwise each level of imports would wait for the one before.
    let mut preloads = String::new();
    for name in files.keys().filter(|name| name.starts_with("assets/") && name.ends_with(".js")) {
        let _ = writeln!(preloads, r#"  <link rel="modulepreload" href="{name}" />"#);
    }
    let page = files.remove("assets/index.html").unwrap_or_default();
    let page = String::from_utf8_lossy(&page).replacen(r#"<meta charset="utf-8" />"#, HEAD, 1);
    files.insert(PAGE.into(), page.replacen("</head>", &(preloads + "</head>"), 1).into());

    let mut service_worker = release_of(&files).into_bytes();
    service_worker.extend(files.remove(SERVICE_WORKER).unwrap_or_default());
    files.insert(SERVICE_WORKER.into(), service_worker);
    Ok(files)
}

fn add_folder(files: &mut Files, folder: &str, prefix: &str) -> Result<(), SiteError> {
    let folder = Path::new(SOURCE).join(folder);
    for entry in WalkDir::new(&folder) {
        let entry = entry.map_err(io::Error::from)?;
        if let Ok(name) = entry.path().strip_prefix(&folder)
            && entry.file_type().is_file()
        {
            let name = name.to_string_lossy().replace('\\', "/");
            files.insert(format!("{prefix}{name}"), read(entry.path())?);
        }
    }
    Ok(())
}

/// The line that tells the service worker what to keep. A browser updates it when this changes.
fn release_of(files: &Files) -> String {
    let mut hash = Xxh3::new();
    for bytes in files.values() {
        hash.update(bytes);
    }
    // Some hosts redirect the page's own name to the folder's.
    let urls: Vec<&str> = files
        .keys()
        .filter(|name| *name != SERVICE_WORKER)
        .map(|name| if name == PAGE { "./" } else { name })
        .collect();
    let release = serde_json::json!({"id": format!("{:016x}", hash.digest()), "urls": urls});
    format!("const RELEASE = {release};\n")
}
