//! Answering a page's requests from a site in memory. The page has an address on the web, where
//! modules load and no script can read a local file, but nothing ever reaches the network.

use std::collections::{BTreeSet, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use rulepress_site::{OnDemand, decode};

/// No host can have a name that ends so.
pub const ORIGIN: &str = "https://rulepress.invalid/";
/// The kinds of request that change how a page looks.
const VISIBLE: [&str; 3] = ["Image", "Font", "Stylesheet"];

pub struct Served<'a> {
    files: &'a OnDemand,
    /// The addresses of the pictures, fonts and styles that were asked for in vain.
    pub left_out: BTreeSet<String>,
    /// The ids of the requests for such files that the page has made, and is still waiting on.
    loading: HashSet<String>,
}

impl<'a> Served<'a> {
    pub fn new(files: &'a OnDemand) -> Self {
        Self { files, left_out: BTreeSet::new(), loading: HashSet::new() }
    }

    /// Follows one of the protocol's `Network` events.
    pub fn follow(&mut self, event: &str, about: &Value) {
        let id = about["requestId"].as_str().unwrap_or_default();
        match event {
            "Network.requestWillBeSent" if VISIBLE.iter().any(|kind| about["type"] == *kind) => {
                self.loading.insert(id.to_owned())
            }
            "Network.loadingFinished" | "Network.loadingFailed" => self.loading.remove(id),
            _ => false,
        };
    }

    pub fn is_loading(&self) -> bool {
        !self.loading.is_empty()
    }

    /// The parameters of `Fetch.fulfillRequest` for those of `Fetch.requestPaused`.
    pub fn answer(&mut self, paused: &Value) -> Value {
        let url = paused["request"]["url"].as_str().unwrap_or_default();
        let path = url.strip_prefix(ORIGIN);
        let mut answer = json!({"requestId": paused["requestId"], "responseCode": 404, "body": ""});
        match path.and_then(|path| self.file(path)) {
            Some((media_type, body)) => {
                answer["responseCode"] = 200.into();
                answer["responseHeaders"] = json!([
                    {"name": "Content-Type", "value": media_type},
                    {"name": "Cache-Control", "value": "max-age=86400"},
                ]);
                answer["body"] = body.into();
            }
            None if VISIBLE.iter().any(|kind| paused["resourceType"] == *kind) => {
                self.left_out.insert(path.map_or(url.to_owned(), |it| format!("/{}", decode(it))));
            }
            None => {}
        }
        answer
    }

    /// Its media type, and its bytes in Base64.
    fn file(&self, path: &str) -> Option<(String, String)> {
        let mut address = decode(path.split(['?', '#']).next()?);
        if address.is_empty() || address.ends_with('/') {
            address += "index.html";
        }
        // An author's own links may start with the path that the site is published under.
        let base = decode(self.files.site.base_path().trim_start_matches('/'));
        let mut addresses = [Some(&*address), address.strip_prefix(&base)].into_iter().flatten();
        let content = addresses.find_map(|address| self.files.file(address).ok().flatten())?;
        Some((crate::media_type(&address), BASE64_STANDARD.encode(content.bytes()?)))
    }
}
