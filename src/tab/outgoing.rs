//! Messages to the page. Each has both forms of a reply: the text to show and the JSON to act on.

use compact_str::format_compact;
use serde_json::{Value, json};

use crate::locale::Locale;
use crate::protocol::Encoding;
use crate::session::{Event, Problem, Sink};

/// What a tab is told beside the protocol's replies.
pub enum TabMessage<'a> {
    Connected { id: &'a str, is_resumed: bool },
    Progress { done: usize, total: usize },
    Download(&'a [u8]),
}

impl TabMessage<'_> {
    /// A name for a session, which nobody can guess.
    pub fn new_id() -> String {
        format!("{:032x}", rand::random::<u128>())
    }
}

pub struct Outgoing(pub String);

impl Outgoing {
    fn of_engine(write: impl Fn(Encoding, &mut String)) -> Self {
        let (mut line, mut reply) = (String::new(), String::new());
        write(Encoding::Text, &mut line);
        write(Encoding::Json, &mut reply);
        Self(format!(r#"{{"line":{},"reply":{reply}}}"#, Value::from(line)))
    }
}

impl From<TabMessage<'_>> for Outgoing {
    fn from(message: TabMessage<'_>) -> Self {
        let (line, reply) = match message {
            TabMessage::Connected { id, is_resumed } => (
                format!("session id={id} resumed={}", if is_resumed { "yes" } else { "no" }),
                json!({"type": "session", "id": id, "resumed": is_resumed}),
            ),
            TabMessage::Progress { done, total } => (
                format!("progress done={done} total={total}"),
                json!({"type": "progress", "done": done, "total": total}),
            ),
            TabMessage::Download(bytes) => {
                let hex: String = bytes.iter().map(|byte| format_compact!("{byte:02x}")).collect();
                (
                    format!("download bytes={}", bytes.len()),
                    json!({"type": "download", "hex": hex, "bytes": bytes.len()}),
                )
            }
        };
        Self(json!({"line": line, "reply": reply}).to_string())
    }
}

/// Sends one command's replies to the page.
pub struct Relay<'a> {
    pub post: &'a dyn Fn(Outgoing),
    pub locale: Locale,
}

impl Relay<'_> {
    pub fn say(&self, message: impl Into<Outgoing>) {
        (self.post)(message.into());
    }

    pub fn close(self, result: &Result<(), Problem>) {
        self.say(Outgoing::of_engine(|form, out| form.write_closing(result, self.locale, out)));
    }
}

impl Sink for Relay<'_> {
    fn send(&mut self, event: Event) {
        self.say(Outgoing::of_engine(|form, out| form.write_event(&event, self.locale, out)));
    }

    fn progress(&mut self, done: usize, total: usize) {
        self.say(TabMessage::Progress { done, total });
    }
}
