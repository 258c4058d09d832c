//! The WebSocket: each message is a command, and each reply goes back as a message.

use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{RawQuery, State};
use axum::response::Response;
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::sessions::{Session, Sessions};
use crate::tab::{Outgoing, TabMessage, Task};

/// The protocol's limit on a line. The page has the same figure, in `link.js`.
const MAX_MESSAGE_BYTES: usize = 8 << 20;
/// How far the engine may run ahead of the reader.
const MAX_UNSENT_REPLIES: usize = 64;
/// A reader that takes nothing for this long counts as gone.
const PATIENCE: Duration = Duration::from_secs(30);

pub async fn upgrade(
    State(sessions): State<Sessions>,
    RawQuery(query): RawQuery,
    request: WebSocketUpgrade,
) -> Response {
    let request = request.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    request.on_upgrade(async move |mut socket| {
        let mut pairs = query.as_deref().unwrap_or_default().split('&');
        let wanted = pairs.find_map(|pair| pair.strip_prefix("session="));
        let farewell = match sessions.open(wanted).await {
            Ok(session) => {
                let farewell = converse(&mut socket, &session).await;
                session.worker.stop();
                sessions.park(session);
                farewell
            }
            // A page cannot read the status of a refused upgrade, but can read this.
            Err(error) => farewell(close_code::AGAIN, error),
        };
        let _ = timeout(PATIENCE, socket.send(Message::Close(farewell))).await;
    })
}

/// Relays until either side ends, and returns the reason to give, if it was this one.
async fn converse(socket: &mut WebSocket, session: &Session) -> Option<CloseFrame> {
    let greeting = TabMessage::Connected { id: &session.id, is_resumed: session.is_resumed };
    send(socket, greeting.into()).await?;
    let worker = &session.worker;
    let (replies, mut unsent) = mpsc::channel(MAX_UNSENT_REPLIES);
    loop {
        tokio::select! {
            // Reading comes first, so that `stop` gets through a flood of replies.
            biased;
            message = socket.recv() => {
                let (bytes, task) = match message? {
                    Ok(Message::Text(line)) => (line.len(), Task::of_line(&line)),
                    Ok(Message::Binary(record)) => (record.len(), Task::Upload(record.into())),
                    Ok(Message::Ping(_) | Message::Pong(_)) => continue,
                    Ok(Message::Close(_)) => return None,
                    Err(_) => return farewell(close_code::POLICY, "a message is too long or malformed"),
                };
                if let Err(overflow) = worker.submit(task, bytes, replies.clone()) {
                    return farewell(close_code::POLICY, overflow);
                }
            }
            Some(reply) = unsent.recv() => send(socket, reply).await?,
            () = worker.until_dead() => return farewell(close_code::ERROR, "the engine has failed"),
        }
    }
}

/// `None` if the reader is gone.
async fn send(socket: &mut WebSocket, Outgoing(message): Outgoing) -> Option<()> {
    timeout(PATIENCE, socket.send(Message::text(message))).await.ok()?.ok()
}

fn farewell(code: u16, reason: impl ToString) -> Option<CloseFrame> {
    Some(CloseFrame { code, reason: reason.to_string().into() })
}
