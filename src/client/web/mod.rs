//! `boardline web`: one page, and a WebSocket that carries protocol lines to each tab's engine.

mod assets;
mod guard;
mod outgoing;
mod sessions;
mod socket;
mod transfers;
mod worker;

use std::io::{self, Write};
use std::net::Ipv4Addr;

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use tokio::net::TcpListener;

use sessions::Sessions;

const USUAL_PORT: u16 = 8421;
const ANY_PORT: u16 = 0;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The port to listen on; 0 takes any free one [default: 8421, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

#[derive(Debug, thiserror::Error)]
pub enum WebError {
    #[error("cannot listen on port {port}: {source}; \"--port 0\" takes any free port")]
    Listen { port: u16, source: io::Error },
    #[error("cannot serve the page: {0}")]
    Serve(#[from] io::Error),
}

pub fn run(args: &Args) -> Result<(), WebError> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(serve(args))
}

async fn serve(args: &Args) -> Result<(), WebError> {
    let listener = match listen(args.port.unwrap_or(USUAL_PORT)).await {
        Err(_) if args.port.is_none() => listen(ANY_PORT).await?,
        listener => listener?,
    };
    let address = listener.local_addr()?;
    // The page is worth serving even if nobody reads this.
    let _ = writeln!(io::stdout(), "Open http://{address}/ to play. Ctrl-C stops the server.");

    let sessions = Sessions::default();
    tokio::spawn(sessions.clone().expire_forever());
    let routes = Router::new()
        .route("/", get(assets::page))
        .route("/assets/catalogue.js", get(assets::catalogue))
        .route("/assets/{name}", get(assets::asset))
        .route("/engine", get(socket::upgrade))
        .layer(middleware::from_fn(guard::admit))
        .with_state(sessions);
    // Nagle's algorithm would hold a closing line back for a good part of a Snake step.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    Ok(axum::serve(listener, routes).await?)
}

async fn listen(port: u16) -> Result<TcpListener, WebError> {
    let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
    bound.map_err(|source| WebError::Listen { port, source })
}
