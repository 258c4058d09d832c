//! `boardline web`: one page, and a WebSocket that carries protocol lines to each tab's engine.

mod assets;
mod guard;
mod port;
mod sessions;
mod socket;
mod worker;

use std::io::{self, Write};
use std::net::{SocketAddr, TcpListener};

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};

use crate::session::ExternalEngines;
use port::Port;
use sessions::Sessions;

const USUAL_PORT: u16 = 8421;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The port to listen on; 0 takes any free one [default: 8421, or any if another program has that]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

#[derive(Debug, thiserror::Error)]
pub enum WebError {
    #[error("cannot listen on port {port}: {source}; \"--port 0\" takes any free port")]
    Listen { port: u16, source: io::Error },
    #[error(
        "boardline is running at http://{0}/ already: stop it first, or --engine has no effect"
    )]
    Running(SocketAddr),
    #[error("cannot serve the page: {0}")]
    Serve(#[from] io::Error),
}

pub fn run(args: &Args, external: &ExternalEngines) -> Result<(), WebError> {
    let port = match args.port {
        Some(port) => Port::Free(port::listen(port)?),
        None => port::prefer(USUAL_PORT)?,
    };
    let listener = match port {
        Port::Free(listener) => listener,
        Port::Served(address) if !external.is_empty() => return Err(WebError::Running(address)),
        Port::Served(address) => {
            let mut out = io::stdout();
            return Ok(writeln!(
                out,
                "Open http://{address}/ to play. boardline is running there."
            )?);
        }
        Port::Substitute(listener) => {
            let _ = writeln!(
                io::stderr(),
                "Another program has port {USUAL_PORT}. The games that your browser keeps for that \
                 port will be back when boardline has it again."
            );
            listener
        }
    };
    let address = listener.local_addr()?;
    // The page is worth serving even if nobody reads this.
    let _ = writeln!(io::stdout(), "Open http://{address}/ to play. Ctrl-C stops the server.");
    Ok(serve(listener, external)?)
}

fn serve(listener: TcpListener, external: &ExternalEngines) -> io::Result<()> {
    let sessions = Sessions::new(external);
    let routes = Router::new()
        .route("/", get(assets::page))
        .route("/assets/catalogue.js", get(assets::catalogue))
        .route("/assets/{name}", get(assets::asset))
        .route("/engine", get(socket::upgrade))
        .layer(middleware::from_fn(guard::admit))
        .with_state(sessions.clone());
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        tokio::spawn(sessions.expire_forever());
        let listener = tokio::net::TcpListener::from_std(listener)?;
        // Nagle's algorithm would hold a closing line back for a good part of a Snake step.
        axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), routes).await
    })
}
