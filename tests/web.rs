//! `boardline web` without a browser: its routes, its guards and its sessions.
#![cfg(feature = "clients")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::{Message, WebSocket};

/// Turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(20);

struct Server {
    child: Child,
    address: String,
    home: TempDir,
}

impl Server {
    fn start() -> Self {
        Self::with(&[])
    }

    fn with(arguments: &[&str]) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut child = Command::new(env!("CARGO_BIN_EXE_boardline"))
            .args(["web", "--port", "0"])
            .args(arguments)
            .env("BOARDLINE_HOME", home.path())
            .current_dir(home.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { child, address: line.split('/').nth(2).unwrap().to_owned(), home }
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    fn get(&self, path: &str, host: &str) -> String {
        let (mut stream, mut response) = (self.stream(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn status(&self, path: &str, host: &str) -> String {
        self.get(path, host).split(' ').nth(1).unwrap().to_owned()
    }

    fn call(&self, session: &str, origin: &str) -> Result<WebSocket<TcpStream>, String> {
        let url = format!("ws://{}/engine?session={session}", self.address);
        let mut request = url.into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        let called = tungstenite::client(request, self.stream());
        called.map(|(socket, _)| socket).map_err(|error| error.to_string())
    }

    fn socket(&self, session: &str) -> WebSocket<TcpStream> {
        self.call(session, &format!("http://{}", self.address)).unwrap()
    }

    fn tab(&self, session: &str) -> Tab {
        let mut tab = Tab { socket: self.socket(session), id: String::new(), is_resumed: false };
        let greeting = tab.next();
        tab.id = greeting["id"].as_str().unwrap().to_owned();
        tab.is_resumed = greeting["resumed"].as_bool().unwrap();
        tab
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

struct Tab {
    socket: WebSocket<TcpStream>,
    id: String,
    is_resumed: bool,
}

impl Tab {
    fn send(&mut self, message: impl Into<Message>) {
        self.socket.send(message.into()).unwrap();
    }

    fn message(&mut self) -> Value {
        serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap()
    }

    fn next(&mut self) -> Value {
        self.message()["reply"].take()
    }

    /// The replies up to and including the next closing line.
    fn answer(&mut self) -> Vec<Value> {
        let mut replies = vec![self.next()];
        while !matches!(replies[replies.len() - 1]["type"].as_str(), Some("ok" | "error")) {
            replies.push(self.next());
        }
        replies
    }

    fn ask(&mut self, message: impl Into<Message>) -> Vec<Value> {
        self.send(message);
        self.answer()
    }

    /// Closes the tab, and returns its session's id.
    fn close(self) -> String {
        self.id
    }
}

fn close_code(socket: &mut WebSocket<TcpStream>) -> CloseCode {
    loop {
        if let Message::Close(frame) = socket.read().unwrap() {
            return frame.unwrap().code;
        }
    }
}

#[test]
fn the_page_and_each_of_its_files_are_served_from_loopback() {
    let server = Server::start();
    assert!(server.address.starts_with("127.0.0.1:"));
    let page = server.get("/", &server.address);
    assert!(page.contains("<title>boardline") && page.contains("default-src 'self'"));
    for file in std::fs::read_dir("src/client/web/page").unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert_eq!(server.status(&format!("/assets/{name}"), &server.address), "200", "{name}");
    }
    assert!(server.get("/assets/main.js", &server.address).contains("type: text/javascript"));
    assert_eq!(server.status("/assets/..%2Fmod.rs", &server.address), "404");
}

#[test]
fn a_port_in_use_is_an_error() {
    let server = Server::start();
    let port = server.address.split(':').nth(1).unwrap();
    let mut second = Command::new(env!("CARGO_BIN_EXE_boardline"));
    let output = second.args(["web", "--port", port]).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().contains(&format!("port {port}")));
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let server = Server::start();
    for host in ["localhost", "LOCALHOST:9000", &server.address] {
        assert_eq!(server.status("/", host), "200", "{host}");
    }
    for host in ["example.test", "localhost.example.test", "localhost:80@example.test", ""] {
        assert_eq!(server.status("/", host), "403", "{host}");
    }
    let lookalike = format!("http://{}.example.test", server.address);
    for origin in ["http://example.test", "null", "http://127.0.0.1:1", &lookalike] {
        assert!(server.call("", origin).unwrap_err().contains("403"), "{origin}");
    }
}

#[test]
fn each_message_gets_one_closing_line_and_each_reply_both_forms() {
    let server = Server::start();
    let mut tab = server.tab("");
    assert_eq!(tab.ask("# a comment"), [json!({"type": "ok"})]);
    assert_eq!(tab.ask("isready\nisready")[0]["code"], "syntax");
    tab.ask("newgame gomoku\n");
    tab.send("place 7 8");
    let reply = json!({"type": "played", "move": "7,8", "by": "black", "number": 1});
    assert_eq!(tab.message(), json!({"line": "played 7,8 by=black number=1", "reply": reply}));
}

#[test]
fn files_are_out_of_reach_and_hash_and_threads_are_capped() {
    let server = Server::start();
    let mut tab = server.tab("");
    tab.ask("newgame gomoku");
    for (line, code) in [
        ("save game.txt", "unsupported"),
        ("expect ok from save game.txt", "unexpected"),
        ("load game.txt", "unsupported"),
        ("set hash 129", "bad-option"),
        ("setoption name threads value 5", "bad-option"),
    ] {
        assert_eq!(tab.ask(line)[0]["code"], code, "{line}");
    }
    assert_eq!(tab.ask(b"\nnewgame gomoku\nsave game.txt\n".to_vec())[0]["code"], "bad-record");
    assert_eq!(std::fs::read_dir(server.home.path()).unwrap().count(), 0);
}

#[test]
fn a_reload_keeps_the_game_and_a_duplicate_gets_its_own() {
    let server = Server::start();
    let mut first = server.tab("");
    first.ask("newgame gomoku");
    first.ask("place 7 8");
    let mut duplicate = server.tab(&first.id);
    assert!(!duplicate.is_resumed && duplicate.id != first.id);
    assert_eq!(duplicate.ask("state")[0]["code"], "no-game");
    let mut reloaded = server.tab(&first.close());
    assert!(reloaded.is_resumed);
    assert_eq!(reloaded.ask("history")[0]["moves"], json!(["7,8"]));
}

#[test]
fn a_snake_game_still_scores_after_a_reload() {
    let server = Server::start();
    let mut tab = server.tab("");
    tab.ask("newgame snake size=2 head=0,0 seed=1");
    tab.ask("move rdl");
    let replies = server.tab(&tab.close()).ask("move l");
    assert!(replies.iter().any(|reply| reply["type"] == "score" && reply["new"] == true));
}

#[test]
fn thinking_ends_at_stop_at_a_close_and_if_infinite_at_any_command() {
    let server = Server::start();
    let mut tab = server.tab("");
    tab.ask("newgame xiangqi");
    for (search, ending) in [("go movetime 1000000", "stop"), ("go infinite", "isready")] {
        tab.send(search);
        assert_eq!(tab.next()["type"], "info");
        assert!(tab.ask(ending).iter().any(|reply| reply["type"] == "bestmove"));
        assert_eq!(tab.answer().pop().unwrap()["type"], "ok");
    }
    tab.send("go movetime 1000000");
    tab.send("perft 20");
    tab.next();
    let replies = server.tab(&tab.close()).ask("go depth 3");
    assert!(replies.iter().any(|reply| reply["depth"] == 3), "a later search runs in full");
}

#[test]
fn a_flood_of_replies_holds_up_no_other_tab_and_can_be_stopped() {
    let server = Server::start();
    let mut slow = server.tab("");
    slow.ask("newgame snake size=256 seed=1");
    slow.send("auto all");
    assert_eq!(slow.next()["type"], "played");
    assert_eq!(server.tab("").ask("isready")[0]["type"], "readyok");
    slow.ask("stop");
    slow.answer();
    assert_eq!(slow.ask("state")[0]["status"], "playing");
}

#[test]
fn too_long_a_message_or_queue_ends_the_call_and_keeps_the_game() {
    let server = Server::start();
    let mut tab = server.tab("");
    tab.ask("newgame xiangqi");
    tab.send("perft 20");
    let comment = "#".repeat(6 << 20);
    (0..3).for_each(|_| tab.send(comment.as_str()));
    assert_eq!(close_code(&mut tab.socket), CloseCode::Policy);

    let mut tab = server.tab(&tab.close());
    // The head of a masked text frame that promises one byte too many.
    let head = [&[0x81, 0xff][..], &((8 << 20) + 1u64).to_be_bytes(), &[0; 4]].concat();
    tab.socket.get_mut().write_all(&head).unwrap();
    assert_eq!(close_code(&mut tab.socket), CloseCode::Policy);
    assert_eq!(server.tab(&tab.close()).ask("state")[0]["game"], "xiangqi");
}

#[test]
fn a_tab_beyond_the_last_is_told_to_try_again() {
    let server = Server::start();
    let mut tabs: Vec<Tab> = (0..64).map(|_| server.tab("")).collect();
    assert_eq!(close_code(&mut server.socket("")), CloseCode::Again);
    assert_eq!(tabs[0].ask("isready")[0]["type"], "readyok");
}

#[test]
fn an_upload_opens_in_any_encoding_and_takes_settings() {
    let text = "[Event \"一\"]\n1. 兵七進一 *\n\n[Event \"二\"]\n1. 炮二平五 馬８進７ *\n";
    let server = Server::start();
    let mut tab = server.tab("");
    for bytes in [
        text.as_bytes().to_vec(),
        encoding_rs::GBK.encode(text).0.into(),
        encoding_rs::BIG5.encode(text).0.into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        tab.ask("newgame snake");
        assert_eq!(tab.ask([b"game=2\n", &bytes[..]].concat())[1]["games"], 2);
        assert_eq!(tab.ask("history")[0]["moves"], json!(["h2e2", "h9g7"]));
    }
    assert_eq!(tab.ask(b"h8 i9".to_vec())[0]["code"], "syntax");
}

#[test]
fn uploaded_files_are_listed_loaded_and_used_as_a_book_and_no_other_path_is() {
    let server = Server::start();
    let mut tab = server.tab("");
    let piece = |heading: &str, text: &str| format!("upload {heading}\n{text}").into_bytes();
    assert_eq!(tab.ask("list upload")[0]["code"], "unsupported");
    assert_eq!(tab.ask(piece("1 0 12", "1. h2e2 "))[0]["type"], "ok");
    for stray in ["1 3 12", "2 8 12", "1 8 9", "1 8 999999999999"] {
        assert_eq!(tab.ask(piece(stray, "h9g7"))[0]["code"], "syntax", "{stray}");
    }
    tab.ask(piece("1 8 12", "h9g7"));
    tab.ask(piece("2 0 5 my five.txt", "h8 i9"));
    let listed = tab.ask("list upload");
    assert_eq!([&listed[0]["file"], &listed[1]["file"]], ["upload/1", "upload/2"]);

    assert_eq!(tab.ask("load upload/1")[1]["moves"], 2);
    let checked = tab.ask("expect record moves=2 from load upload/1");
    assert_eq!(checked.last().unwrap()["type"], "ok");
    tab.ask("set book upload");
    tab.ask("goto start");
    assert_eq!(tab.ask("book")[0]["move"], "h2e2");
    tab.ask(piece("3 0 4 my notes.txt", "junk"));
    for command in ["set book upload", "merge upload"] {
        let replies = format!("{:?}", tab.ask(command));
        assert!(replies.contains("my ") && !replies.contains("upload/"), "{replies}");
    }
    assert!(tab.ask("save download format=xqf")[0]["hex"].as_str().unwrap().starts_with("58510a"));
    for outside in ["load upload/4", "load upload/../Cargo.toml", "list .", "save download.txt"] {
        assert_eq!(tab.ask(outside)[0]["code"], "unsupported", "{outside}");
    }
}

#[test]
fn tabs_share_a_few_processes_of_another_engine() {
    let server = Server::with(&["--engine", concat!("xiangqi=", env!("CARGO_BIN_EXE_boardline"))]);
    let think = |tab: &mut Tab| {
        tab.send("go infinite");
        tab.next()
    };
    let mut tabs: Vec<Tab> = (0..5).map(|_| server.tab("")).collect();
    for tab in &mut tabs {
        assert!(tab.ask("hello").iter().any(|reply| reply["type"] == "engine"));
        tab.ask("newgame xiangqi");
    }
    for tab in &mut tabs[..4] {
        assert_eq!(think(tab)["kind"], "external");
    }
    assert_eq!(think(&mut tabs[4]), json!({"type": "analyst", "kind": "builtin", "why": "busy"}));
    for tab in &mut tabs {
        tab.send("stop");
        tab.answer();
        tab.answer();
    }
    assert_eq!(think(&mut tabs[4])["kind"], "external");
}
