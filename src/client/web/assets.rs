//! The page's files, built into the binary.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse};

use crate::locale::{Language, page_words};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "analysis.js",
    "analyst.js",
    "boards.css",
    "cells.js",
    "clocks.js",
    "collection.js",
    "copies.js",
    "dom.js",
    "editor.js",
    "files.js",
    "gomoku.js",
    "icon.svg",
    "keys.js",
    "link.js",
    "main.js",
    "memory.js",
    "moves.js",
    "notes.js",
    "notice.js",
    "page.css",
    "points.js",
    "review.js",
    "scene.js",
    "settings.js",
    "snake.js",
    "solve.js",
    "status.js",
    "steering.js",
    "study.css",
    "table.js",
    "transcript.js",
    "tree.js",
    "words.js",
    "xiangqi.js",
];

const JAVASCRIPT: &str = "text/javascript; charset=utf-8";

pub async fn page() -> Html<&'static str> {
    Html(include_str!("page/index.html"))
}

/// The page's words in every language, as a module.
pub async fn catalogue() -> impl IntoResponse {
    let words = serde_json::json!({
        "en": page_words(Language::English),
        "zh": page_words(Language::Chinese),
    });
    ([(header::CONTENT_TYPE, JAVASCRIPT)], format!("export default {words};\n"))
}

pub async fn asset(Path(name): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let &(_, text) = FILES.iter().find(|file| file.0 == name).ok_or(StatusCode::NOT_FOUND)?;
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => JAVASCRIPT,
    };
    Ok(([(header::CONTENT_TYPE, kind)], text))
}
