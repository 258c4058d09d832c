//! A message to the page. It has both forms of a reply: the text to show and the JSON to act on.

use crate::locale::Locale;
use crate::protocol::Encoding;
use crate::session::{Event, Problem};

pub struct Outgoing(pub String);

impl Outgoing {
    pub fn event(event: &Event, locale: Locale) -> Self {
        Self::new(|encoding, out| encoding.write_event(event, locale, out))
    }

    pub fn closing(result: &Result<(), Problem>, locale: Locale) -> Self {
        Self::new(|encoding, out| encoding.write_closing(result, locale, out))
    }

    fn new(write: impl Fn(Encoding, &mut String)) -> Self {
        let [line, reply] = [Encoding::Text, Encoding::Json].map(|encoding| {
            let mut text = String::new();
            write(encoding, &mut text);
            text
        });
        Self(format!(r#"{{"line":{},"reply":{reply}}}"#, serde_json::Value::from(line)))
    }
}
