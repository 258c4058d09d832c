//! The page's files. They are built into a release, and a debug build reads them from the source.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::locale::page_catalogue;

#[derive(rust_embed::Embed)]
#[folder = "src/client/web/page"]
struct Files;

pub async fn page() -> Response {
    file("index.html")
}

pub async fn catalogue() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/javascript")], page_catalogue())
}

pub async fn asset(Path(name): Path<String>) -> Response {
    file(&name)
}

fn file(name: &str) -> Response {
    match Files::get(name) {
        Some(file) => {
            ([(header::CONTENT_TYPE, file.metadata.mimetype())], file.data).into_response()
        }
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
