//! Choosing the port. A browser keeps a page's games by its address, so a second server on another
//! port would seem to have lost them all.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use super::WebError;

const ANY_PORT: u16 = 0;
/// How long whatever has the usual port gets to say what it is.
const PATIENCE: Duration = Duration::from_secs(3);
/// The page of every release has this near its start.
const TITLE: &[u8] = b"<title>boardline</title>";
const MAX_READ_BYTES: usize = 4096;

pub enum Port {
    Free(TcpListener),
    /// Another boardline serves the page there.
    Served(SocketAddr),
    /// Another program has the port, and this is a different one.
    Substitute(TcpListener),
}

pub fn listen(port: u16) -> Result<TcpListener, WebError> {
    let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    bound.map_err(|source| WebError::Listen { port, source })
}

pub fn prefer(port: u16) -> Result<Port, WebError> {
    if let Ok(listener) = listen(port) {
        return Ok(Port::Free(listener));
    }
    let address = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
    match serves_page(address) {
        Ok(true) => Ok(Port::Served(address)),
        Ok(false) | Err(_) => Ok(Port::Substitute(listen(ANY_PORT)?)),
    }
}

fn serves_page(address: SocketAddr) -> io::Result<bool> {
    let deadline = Instant::now() + PATIENCE;
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    let request = format!("GET / HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes())?;
    let (mut response, mut length) = ([0; MAX_READ_BYTES], 0);
    while memchr::memmem::find(&response[..length], TITLE).is_none() {
        // A timeout of zero is an error, which ends the wait.
        stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
        match stream.read(&mut response[length..])? {
            0 => return Ok(false),
            count => length += count,
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    fn own_listener() -> (TcpListener, SocketAddr) {
        let listener = listen(ANY_PORT).unwrap();
        let address = listener.local_addr().unwrap();
        (listener, address)
    }

    #[test]
    fn another_boardline_is_pointed_to() {
        let (listener, address) = own_listener();
        thread::spawn(|| super::super::serve(listener, &Default::default()));
        assert!(matches!(prefer(address.port()), Ok(Port::Served(found)) if found == address));
    }

    #[test]
    fn another_program_is_left_its_port_whether_it_answers_or_not() {
        let (talker, talking) = own_listener();
        thread::spawn(move || {
            let (mut stream, _) = talker.accept().unwrap();
            while stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n<title>boardlines</title>").is_ok() {}
        });
        let (_mute, silent) = own_listener();
        for address in [talking, silent] {
            let Ok(Port::Substitute(other)) = prefer(address.port()) else { panic!("{address}") };
            assert_ne!(other.local_addr().unwrap(), address);
        }
    }
}
