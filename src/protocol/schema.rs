//! The JSON Schema of the replies.

use serde_json::{Map, Value as Json, json};

use super::describe;
use super::fields::{Fields, Form, Value};
use super::typed::{Typed, any_of};

/// The members of one keyword's JSON object.
#[derive(Default)]
pub struct Members {
    properties: Map<String, Json>,
    required: Vec<&'static str>,
}

impl Fields for Members {
    fn one(&mut self, _: Form, _: &'static str, _: Value<'_>) {}

    fn many(&mut self, _: Form, _: &'static str, _: impl Iterator<Item: Typed>) {}

    fn declare(&mut self, key: &'static str, is_required: bool, schema: impl FnOnce() -> Json) {
        let schema = schema();
        // The parts of different games may share a key.
        let known = self.properties.entry(key).or_insert_with(|| schema.clone());
        if *known != schema {
            *known = any_of([known.take(), schema]);
        }
        if is_required {
            self.required.push(key);
        }
    }
}

/// The keys that a reply can have; `None` if no reply has this keyword.
pub(super) fn keys_of(keyword: &str) -> Option<Vec<String>> {
    let (_, declare) = describe::declarations().into_iter().find(|&(own, _)| own == keyword)?;
    let mut members = Members::default();
    declare(&mut members);
    Some(members.properties.into_iter().map(|(key, _)| key).collect())
}

/// Every line that `--json` prints fits it. `$defs` has one schema for each keyword.
pub fn schema() -> Json {
    let mut replies = Map::new();
    for (keyword, declare) in describe::declarations() {
        let mut members = Members::default();
        members.declare("type", true, || json!({ "const": keyword }));
        declare(&mut members);
        let reply = json!({
            "type": "object",
            "properties": members.properties,
            "required": members.required,
            "additionalProperties": false,
        });
        replies.insert(keyword.into(), reply);
    }
    let choices: Vec<Json> =
        replies.keys().map(|keyword| json!({ "$ref": format!("#/$defs/{keyword}") })).collect();
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Reply",
        "description": concat!("A line of JSON from boardline ", env!("CARGO_PKG_VERSION"), "."),
        "oneOf": choices,
        "$defs": replies,
    })
}
