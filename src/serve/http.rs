//! Replies, written by hand: tiny_http's `respond` drops `Connection: close`, and without that its
//! thread pool stalls under a browser's keep-alive connections.

use std::io::{self, Read, Write};

use tiny_http::{Method, Request, Response, StatusCode};

/// The largest request body.
pub const MAX_BODY_BYTES: usize = 4 << 20;

pub struct Reply<'a> {
    status: u16,
    headers: String,
    body: Box<dyn Read + 'a>,
}

impl<'a> Reply<'a> {
    pub fn new(status: u16, media_type: &str, length: u64, body: impl Read + 'a) -> Self {
        let headers = format!("Content-Type: {media_type}\r\nContent-Length: {length}\r\n");
        Self { status, headers, body: Box::new(body.take(length)) }
    }

    pub fn bytes(status: u16, media_type: &str, body: impl AsRef<[u8]> + 'a) -> Self {
        Self::new(status, media_type, body.as_ref().len() as u64, io::Cursor::new(body))
    }

    pub fn text(status: u16, message: &str) -> Self {
        Self::bytes(status, "text/plain; charset=utf-8", format!("{message}\n"))
    }

    /// `value` must hold no line end: pass only constants and encoded addresses.
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    pub fn send(mut self, request: Request) -> io::Result<()> {
        let wants_body = *request.method() != Method::Head;
        let mut writer = start(request, self.status, &self.headers)?;
        if wants_body {
            io::copy(&mut self.body, &mut writer)?;
        }
        writer.flush()
    }
}

/// Writes a reply's head, and gives the stream for its body.
pub fn start(request: Request, status: u16, headers: &str) -> io::Result<Box<dyn Write + Send>> {
    let mut writer = request.into_writer();
    let reason = StatusCode(status).default_reason_phrase();
    write!(
        writer,
        "HTTP/1.1 {status} {reason}\r\n{headers}Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n"
    )?;
    Ok(writer)
}

/// Answers a request whose body is too large to read.
pub fn refuse_body(request: Request) {
    // Dropping a request allocates its whole `Content-Length` to skip the body, and a huge one
    // aborts the process. `upgrade` hands over the stream instead, which is then never dropped.
    let reply = Response::from_string("The request is too large.\n").with_status_code(413);
    std::mem::forget(request.upgrade("close", reply));
}

pub fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request
        .headers()
        .iter()
        .find(|header| header.field.equiv(name))
        .map(|header| header.value.as_str())
}
