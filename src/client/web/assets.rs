//! The page's files, built into the binary.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "boards.css",
    "cells.js",
    "dom.js",
    "gomoku.js",
    "icon.svg",
    "link.js",
    "main.js",
    "memory.js",
    "page.css",
    "panels.js",
    "points.js",
    "records.js",
    "settings.js",
    "snake.js",
    "steering.js",
    "table.js",
    "transcript.js",
    "words.js",
    "xiangqi.js",
];

pub async fn page() -> Html<&'static str> {
    Html(include_str!("page/index.html"))
}

pub async fn asset(Path(name): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let &(_, text) = FILES.iter().find(|file| file.0 == name).ok_or(StatusCode::NOT_FOUND)?;
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], text))
}
