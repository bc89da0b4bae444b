//! The socket, and a thread for each request.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use socket2::{Domain, Socket, Type};
use tiny_http::Server;

use super::respond::Responder;
use crate::diagnostic::Diagnostic;

const DEFAULT_PORT: u16 = 4620;
const PORTS_TRIED: u16 = 100;
const QUIET_SPELL: Duration = Duration::from_millis(200);

pub fn open(host: IpAddr, port: Option<u16>) -> Result<(Server, SocketAddr), Diagnostic> {
    let (first, last) =
        port.map_or((DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED), |port| (port, port));
    let is_taken = |attempt: &io::Result<_>| {
        attempt.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AddrInUse)
    };
    let Some(attempt) = (first..=last)
        .map(|port| bind(SocketAddr::new(host, port)))
        .find(|attempt| !is_taken(attempt))
    else {
        let problem = Diagnostic::error(format!("port {first} is already in use"));
        return Err(problem.hint("stop what is using it, choose another with `--port`, or leave `--port` out to take a free one"));
    };
    let started = attempt.and_then(|listener| {
        let address = listener.local_addr()?;
        Ok((Server::from_listener(listener, None).map_err(io::Error::other)?, address))
    });
    started.map_err(|error| {
        Diagnostic::error(format!("can't listen on {host}, port {first}: {error}"))
            .hint("check `--host` and `--port`")
    })
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // On Windows this option would let two servers share the port.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    // Connections inherit it. Without it, a small reply waits some 40 ms for an acknowledgement.
    socket.set_tcp_nodelay(true)?;
    socket.bind(&address.into())?;
    socket.listen(1024)?;
    Ok(socket.into())
}

/// An address at which this machine reaches the listener.
pub fn reachable(address: SocketAddr) -> SocketAddr {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, address.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, address.port()).into(),
        _ => address,
    }
}

pub fn run(server: &Server, address: SocketAddr, responder: Arc<Responder>) {
    loop {
        match server.recv_timeout(QUIET_SPELL) {
            Ok(Some(request)) => {
                let responder = responder.clone();
                // If no thread can be had, the request is dropped, which answers it with a 500.
                let _ = std::thread::Builder::new()
                    .stack_size(8 << 20)
                    .spawn(move || responder.answer(request));
            }
            // In a burst, tiny_http can queue a connection behind idle ones until some other
            // connection ends. Opening and closing one of our own is that end.
            Ok(None) => drop(TcpStream::connect_timeout(&reachable(address), QUIET_SPELL)),
            Err(error) => {
                eprintln!("error: the server has stopped accepting connections: {error}");
                std::process::exit(1);
            }
        }
    }
}
