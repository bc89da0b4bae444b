//! One page in a browser of its own, and what we ask of it.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Instant;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::Browser;
use super::process::Process;
use super::served::{ORIGIN, Served};
use rulepress_site::OnDemand;
use rulepress_source::diagnostic::Diagnostic;

const LOADED: &str = "new Promise(done => document.readyState == 'complete' ? done() : \
                      addEventListener('load', () => done()))";
/// A PDF comes in parts, since the protocol limits the size of a message.
const PART_BYTES: usize = 4 << 20;

/// The words for what a tab is doing, for when it fails.
#[derive(Clone, Copy)]
pub struct Task {
    /// As in "made no PDF".
    pub product: &'static str,
    /// How to ask for less.
    pub less: &'static str,
}

pub struct Tab<'a> {
    browser: &'a Browser,
    task: Task,
    process: Process,
    /// The protocol's name for our connection to the page.
    session: Option<String>,
    served: Option<Served<'a>>,
    last_id: u64,
    deadline: Instant,
}

impl<'a> Tab<'a> {
    /// Starts the browser on an empty page. Its profile and its other files go in `scratch`.
    pub fn open(browser: &'a Browser, scratch: &Path, task: Task) -> Result<Self, Diagnostic> {
        let process =
            Process::start(&browser.program, scratch).map_err(|why| not_started(browser, &why))?;
        let deadline = Instant::now() + browser.timeout;
        let mut tab =
            Self { browser, task, process, session: None, served: None, last_id: 0, deadline };
        tab.call("Browser.setDownloadBehavior", json!({"behavior": "deny"}))?;
        let target = tab.call("Target.createTarget", json!({"url": "about:blank"}))?;
        let target = json!({"targetId": target["targetId"], "flatten": true});
        let attached = tab.call("Target.attachToTarget", target)?;
        tab.session = attached["sessionId"].as_str().map(str::to_owned);
        tab.call("Page.enable", json!({}))?;
        Ok(tab)
    }

    /// Goes to a page, and waits until it has loaded.
    pub fn visit(&mut self, url: &str) -> Result<(), Diagnostic> {
        let arrival = self.call("Page.navigate", json!({"url": url}))?;
        if let Some(error) = arrival["errorText"].as_str() {
            return Err(match self.browser.app {
                Some(_) => about_flatpak(self.browser, self.failed(error)),
                None => self.refused(error),
            });
        }
        self.evaluate(LOADED).map(drop)
    }

    /// Goes to an address of a site, and from then on answers every request from that site.
    pub fn visit_site(&mut self, files: &'a OnDemand, address: &str) -> Result<(), Diagnostic> {
        self.served = Some(Served::new(files));
        self.call("Fetch.enable", json!({}))?;
        self.visit(&format!("{ORIGIN}{address}"))?;
        self.call("Network.enable", json!({"maxTotalBufferSize": 0})).map(drop)
    }

    /// Waits for every picture, font and style that a site's page has asked for since it loaded.
    /// No script can tell when a background or a picture in an SVG has come.
    pub fn finish_loading(&mut self) -> Result<(), Diagnostic> {
        while self.served.as_ref().is_some_and(Served::is_loading) {
            self.receive()?;
        }
        Ok(())
    }

    /// The pictures, fonts and styles that the site lacked, since this was last asked.
    pub fn take_left_out(&mut self) -> BTreeSet<String> {
        self.served.as_mut().map(|it| std::mem::take(&mut it.left_out)).unwrap_or_default()
    }

    /// Starts the time that is allowed afresh.
    pub fn begin_step(&mut self) {
        self.deadline = Instant::now() + self.browser.timeout;
    }

    /// Sizes the window in pixels, and says whether it is white or clear where nothing is drawn.
    pub fn set_window(
        &mut self,
        width: u32,
        height: u32,
        is_clear: bool,
    ) -> Result<(), Diagnostic> {
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size)?;
        let color = json!({"color": {"r": 255, "g": 255, "b": 255, "a": u8::from(!is_clear)}});
        self.call("Emulation.setDefaultBackgroundColorOverride", color).map(drop)
    }

    /// The window as a PNG file.
    pub fn screenshot(&mut self) -> Result<Vec<u8>, Diagnostic> {
        let shot = self.call("Page.captureScreenshot", json!({"optimizeForSpeed": true}))?;
        self.decoded(&shot["data"])
    }

    /// The value of some JavaScript in the page, once any promise has settled.
    pub fn evaluate(&mut self, script: &str) -> Result<Value, Diagnostic> {
        let asked = json!({"expression": script, "awaitPromise": true, "returnByValue": true});
        let mut answer = self.call("Runtime.evaluate", asked)?;
        if let Some(thrown) = answer.get("exceptionDetails") {
            let text = thrown["exception"]["description"].as_str().or(thrown["text"].as_str());
            return Err(self.refused(text.and_then(|it| it.lines().next()).unwrap_or_default()));
        }
        Ok(answer["result"]["value"].take())
    }

    /// The page as a PDF, on the paper that its styles name. A book gets bookmarks and tags.
    pub fn print(&mut self, is_book: bool) -> Result<Vec<u8>, Diagnostic> {
        let settings = json!({
            "printBackground": true,
            "preferCSSPageSize": true,
            "generateTaggedPDF": is_book,
            "generateDocumentOutline": is_book,
            "transferMode": "ReturnAsStream",
        });
        let stream = self.call("Page.printToPDF", settings)?["stream"].take();
        let mut pdf = Vec::new();
        loop {
            let part = self.call("IO.read", json!({"handle": stream, "size": PART_BYTES}))?;
            match part["base64Encoded"].as_bool() {
                Some(true) => pdf.extend(self.decoded(&part["data"])?),
                _ => pdf.extend(part["data"].as_str().unwrap_or_default().bytes()),
            }
            if part["eof"] != false {
                self.call("IO.close", json!({"handle": stream}))?;
                return Ok(pdf);
            }
        }
    }

    fn decoded(&self, data: &Value) -> Result<Vec<u8>, Diagnostic> {
        let bytes = BASE64_STANDARD.decode(data.as_str().unwrap_or_default());
        bytes.map_err(|error| self.refused(&error.to_string()))
    }

    fn send(&mut self, method: &str, parameters: Value) -> u64 {
        self.last_id += 1;
        let mut command = json!({"id": self.last_id, "method": method});
        command["params"] = parameters;
        if let Some(session) = &self.session {
            command["sessionId"] = session.as_str().into();
        }
        self.process.send(&command);
        self.last_id
    }

    /// Sends a command and waits for its result.
    fn call(&mut self, method: &str, parameters: Value) -> Result<Value, Diagnostic> {
        let id = self.send(method, parameters);
        loop {
            let mut message = self.receive()?;
            if message["id"] == id {
                return match message["error"]["message"].as_str() {
                    Some(error) => Err(self.refused(error)),
                    None => Ok(message["result"].take()),
                };
            }
        }
    }

    /// The next message. If it tells of something that the page needs, that has been seen to.
    fn receive(&mut self) -> Result<Value, Diagnostic> {
        let message = self.process.receive(self.deadline).map_err(|why| match why {
            _ if let Some(problem) = self.out_of_room() => problem,
            RecvTimeoutError::Timeout => self.stop(),
            RecvTimeoutError::Disconnected => self.quit(),
        })?;
        match (message["method"].as_str().unwrap_or_default(), &mut self.served) {
            // Nobody is there to answer a script's `alert`.
            ("Page.javascriptDialogOpening", _) => {
                self.send("Page.handleJavaScriptDialog", json!({"accept": false}));
            }
            ("Inspector.targetCrashed", _) => {
                let hint = format!("if memory ran out, {}", self.task.less);
                let crashed = || self.failed("its page crashed").hint(hint);
                return Err(self.out_of_room().unwrap_or_else(crashed));
            }
            ("Fetch.requestPaused", Some(served)) => {
                let answer = served.answer(&message["params"]);
                self.send("Fetch.fulfillRequest", answer);
            }
            (event, Some(served)) => served.follow(event, &message["params"]),
            _ => {}
        }
        Ok(message)
    }

    fn failed(&self, why: &str) -> Diagnostic {
        let name = self.browser.program.display();
        Diagnostic::error(format!("`{name}` made no {}: {why}", self.task.product))
    }

    fn out_of_room(&self) -> Option<Diagnostic> {
        let why = format!("its temporary files can't be written: {}", self.process.lack_of_room()?);
        Some(
            self.failed(&why)
                .hint("check that the disk has room, or name another folder in TMPDIR"),
        )
    }

    fn refused(&self, why: &str) -> Diagnostic {
        let hint = "check any scripts and templates of your own, or try another browser";
        self.out_of_room().unwrap_or_else(|| self.failed(why).hint(hint))
    }

    fn stop(&mut self) -> Diagnostic {
        self.process.kill();
        let (name, seconds) = (self.browser.program.display(), self.browser.timeout.as_secs());
        let Task { product, less } = self.task;
        let problem = Diagnostic::error(format!(
            "`{name}` made no {product} in {seconds} s, and was stopped"
        ))
        .hint(format!("allow it longer with `--timeout`, or {less}"));
        // With no page yet, it has never answered.
        if self.session.is_none() { about_flatpak(self.browser, problem) } else { problem }
    }

    fn quit(&mut self) -> Diagnostic {
        let code = self.process.wait().and_then(|status| status.code());
        let said = self.process.last_words();
        // These are a shell's codes for a program that it can't run.
        if let (Some(126 | 127), Some(said)) = (code, &said) {
            return not_started(self.browser, said);
        }
        let (name, product) = (self.browser.program.display(), self.task.product);
        let problem = Diagnostic::error(format!("`{name}` quit without making a {product}"));
        let problem = said.iter().fold(problem, |it, said| it.hint(format!("it said: {said}")));
        about_flatpak(self.browser, problem)
            .hint("check that it starts by itself, or name another with `--browser`")
    }
}

fn not_started(browser: &Browser, why: &impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("`{}` can't be started: {why}", browser.program.display()))
        .hint("give the path of Chromium or Chrome with `--browser`")
}

fn about_flatpak(browser: &Browser, problem: Diagnostic) -> Diagnostic {
    let Some(app) = &browser.app else { return problem };
    problem
        .hint(format!("it is a Flatpak, which must get our pipes and see `~/.var/app/{app}/cache`"))
        .hint(format!("try `flatpak run {app}`, or install a browser that is no Flatpak"))
}
