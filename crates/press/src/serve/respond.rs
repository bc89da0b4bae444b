//! What each request is answered with. Only addresses in the built site are ever looked up: no
//! part of a request becomes a path on disk.

use std::fs::File;
use std::io::{self, Write};
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use percent_encoding::{CONTROLS, utf8_percent_encode};
use tiny_http::{Method, Request};

use super::builds::{Build, Builds, Listener};
use super::reply::{Reply, write_head};
use super::request::{header, receive};
use super::{changed, save};
use rulepress_site::{Content, NOT_FOUND, decode};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::markup::Escaped;

/// No page's address has a `_`, so these clash with none.
const CHANGED: &str = "/_rulepress/changed";
const EVENTS: &str = "/_rulepress/events";
const LIVE_SCRIPT: &str = "/_rulepress/live.js";
const SAVE: &str = "/_rulepress/save";
const HTML: &str = "text/html; charset=utf-8";
/// How often an idle event stream is written to, which is how a closed page is noticed.
const HEARTBEAT: Duration = Duration::from_secs(2);

pub struct Responder {
    pub builds: Arc<Builds>,
    pub root: PathBuf,
    pub is_loopback: bool,
}

impl Responder {
    pub fn answer(&self, request: Request) {
        if let Some((request, body)) = receive(request) {
            // A failure here means that the client has gone.
            let _ = self.route(request, &body);
        }
    }

    fn route(&self, request: Request, body: &[u8]) -> io::Result<()> {
        if self.is_loopback && !header(&request, "Host").is_none_or(is_local) {
            return Reply::text(403, "This server answers only to localhost.").send(request);
        }
        let url = request.url();
        let (path, query) = url.split_at(url.find('?').unwrap_or(url.len()));
        let reply = match (request.method(), path) {
            (Method::Get, EVENTS) => {
                let listener = Listener {
                    path: decode(query.strip_prefix("?page=").unwrap_or_default()),
                    is_author: request.remote_addr().is_some_and(|peer| peer.ip().is_loopback())
                        && header(&request, "Host").is_none_or(is_local),
                };
                return self.stream_events(request, &listener);
            }
            (Method::Post, SAVE) => {
                save::answer(&request, body, &self.root, &self.builds, self.is_loopback)
            }
            (Method::Get | Method::Head, LIVE_SCRIPT) => {
                Reply::bytes(200, "text/javascript; charset=utf-8", include_str!("live.js"))
            }
            (Method::Get | Method::Head, _) => match self.builds.served() {
                Some(build) if path == CHANGED => changed::answer(&build, &self.root),
                Some(build) => self.file(&build, path, query).in_range(&request),
                None => error_page(503, &[], ""),
            },
            _ => Reply::text(405, "Pages can only be read.").header("Allow", "GET, HEAD"),
        };
        reply.send(request)
    }

    fn file(&self, build: &Build, path: &str, query: &str) -> Reply {
        // The site also answers under its published sub-path, which the 404 page's links use.
        let (asked, base) = (decode(path), decode(build.files.site.base_path()));
        for inner in [asked.strip_prefix('/'), asked.strip_prefix(&base)].into_iter().flatten() {
            let mut address = inner.to_owned();
            if address.is_empty() || address.ends_with('/') {
                address += "index.html";
            }
            if let Some(reply) = self.content(build, &address, 200) {
                return reply;
            }
            if !matches!(build.files.file(&format!("{address}/index.html")), Ok(None)) {
                let location =
                    utf8_percent_encode(&format!("{path}/{query}"), CONTROLS).to_string();
                return Reply::text(302, "This page's address ends in a slash.")
                    .header("Location", &location);
            }
        }
        self.content(build, NOT_FOUND, 404).unwrap_or_else(|| Reply::text(404, "Nothing is here."))
    }

    fn content(&self, build: &Build, address: &str, status: u16) -> Option<Reply> {
        let content = match build.files.file(address) {
            Ok(content) => content?,
            Err(errors) => return Some(error_page(500, &errors, &build.id)),
        };
        let media_type = crate::media_type(address);
        Some(match content {
            Content::Text(text) if media_type == HTML => {
                Reply::bytes(status, HTML, with_live_script(text.as_bytes(), &build.id))
            }
            Content::Text(text) | Content::More(text) => Reply::bytes(status, &media_type, text),
            Content::Embedded(bytes) => Reply::bytes(status, &media_type, bytes),
            Content::Copy(path) => {
                // It may have been replaced by a link to somewhere else since the build.
                let path = path
                    .canonicalize()
                    .ok()
                    .filter(|path| path.starts_with(&self.root) && path.is_file())?;
                let file = File::open(path).ok()?;
                Reply::new(status, &media_type, file.metadata().ok()?.len(), file)
            }
        })
    }

    fn stream_events(&self, request: Request, listener: &Listener) -> io::Result<()> {
        let mut stream = write_head(request, 200, "Content-Type: text/event-stream\r\n")?;
        stream.write_all(b"retry: 500\n\n")?;
        let mut seen = 0;
        loop {
            match self.builds.next_update(listener, seen, HEARTBEAT) {
                Some((number, update)) => {
                    seen = number;
                    write!(stream, "data: {update}\n\n")?;
                }
                None => stream.write_all(b":\n\n")?,
            }
            stream.flush()?;
        }
    }
}

/// Whether a `Host` names this machine. Other names are refused, since a web site can point its own
/// name at 127.0.0.1 and then read from this server.
pub fn is_local(host: &str) -> bool {
    let host = host.to_ascii_lowercase();
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.bytes().all(|byte| byte.is_ascii_digit()))
        .map_or(&*host, |(name, _)| name);
    name == "localhost"
        || name.ends_with(".localhost")
        || name
            .trim_matches(['[', ']'])
            .parse::<IpAddr>()
            .is_ok_and(|address| address.is_loopback())
}

/// The error page shown in place of a page that could not be built.
fn error_page(status: u16, errors: &[Diagnostic], build_id: &str) -> Reply {
    let messages: String =
        errors.iter().map(|error| error.clone().as_written().render(false) + "\n").collect();
    let html = format!(
        "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><title>The build failed</title>\
         <body><pre>{}</pre></body></html>",
        Escaped(&messages)
    );
    Reply::bytes(status, HTML, with_live_script(html.as_bytes(), build_id))
}

fn with_live_script(html: &[u8], build_id: &str) -> Vec<u8> {
    let script = format!(
        "<script type=\"module\" src=\"{LIVE_SCRIPT}\" data-edition=\"{build_id}\"></script>"
    );
    let end = html.windows(7).rposition(|window| window == b"</body>").unwrap_or(html.len());
    [&html[..end], script.as_bytes(), &html[end..]].concat()
}
