//! Messages to the page. Each has both forms of a reply: the text to show and the JSON to act on.

use compact_str::format_compact;
use serde_json::{Value, json};
use tokio::sync::mpsc::Sender;

use crate::locale::Locale;
use crate::protocol::Encoding;
use crate::session::{Event, Problem, Sink};

/// What the server says for itself, beside the engine's replies.
pub enum ServerMessage<'a> {
    Connected { id: &'a str, is_resumed: bool },
    Progress { done: usize, total: usize },
    Download(&'a [u8]),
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

impl From<ServerMessage<'_>> for Outgoing {
    fn from(message: ServerMessage<'_>) -> Self {
        let (line, reply) = match message {
            ServerMessage::Connected { id, is_resumed } => (
                format!("session id={id} resumed={}", if is_resumed { "yes" } else { "no" }),
                json!({"type": "session", "id": id, "resumed": is_resumed}),
            ),
            ServerMessage::Progress { done, total } => (
                format!("progress done={done} total={total}"),
                json!({"type": "progress", "done": done, "total": total}),
            ),
            ServerMessage::Download(bytes) => {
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
pub struct Relay {
    pub replies: Option<Sender<Outgoing>>,
    pub locale: Locale,
}

impl Relay {
    pub fn say(&self, message: impl Into<Outgoing>) {
        if let Some(replies) = &self.replies {
            // When the tab has gone, the command still runs to its end, unheard.
            let _ = replies.blocking_send(message.into());
        }
    }

    pub fn close(self, result: &Result<(), Problem>) {
        self.say(Outgoing::of_engine(|form, out| form.write_closing(result, self.locale, out)));
    }
}

impl Sink for Relay {
    fn send(&mut self, event: Event) {
        self.say(Outgoing::of_engine(|form, out| form.write_event(&event, self.locale, out)));
    }

    fn progress(&mut self, done: usize, total: usize) {
        self.say(ServerMessage::Progress { done, total });
    }
}
