//! The running browser, and the pipes that carry its messages. Each is JSON, ended by a zero byte.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-pipe",
    // Hinting would space the letters for a screen's pixels.
    "--font-render-hinting=none",
    // Pictures get neither a screen's colored fringes nor its color profile.
    "--disable-lcd-text",
    "--force-color-profile=srgb",
    "--hide-scrollbars",
    "--disable-gpu",
    "--no-first-run",
    "--no-startup-window",
    "--disable-extensions",
    // Parts of its own window that it would load as pages, at a second's cost.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI",
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // With no proxy, no host that resolves and no calls to peers, nothing at all can be fetched.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ^NOTFOUND",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
];
const POLL: Duration = Duration::from_millis(5);
/// How long a browser that is asked to quit may take. Some never do.
const QUIT_TIMEOUT: Duration = Duration::from_secs(2);
/// With less room than this beside its profile, a browser that failed is taken to have run out.
const LEAST_ROOM_BYTES: usize = 4 << 20;

/// Dropping it ends the browser.
pub struct Process {
    child: Child,
    commands: Sender<Vec<u8>>,
    messages: Receiver<Value>,
    log: PathBuf,
}

impl Process {
    /// The browser's profile and its log go in `scratch`.
    pub fn start(program: &Path, scratch: &Path) -> io::Result<Self> {
        let ((its_input, mut input), (output, its_output)) = (io::pipe()?, io::pipe()?);
        let log = scratch.join("browser.log");
        let profile = scratch.join("profile");
        let child = with_pipes(program, &its_input, &its_output)?
            .args(FLAGS)
            .args(is_root(scratch).then_some("--no-sandbox"))
            .arg(OsString::from_iter(["--user-data-dir=".as_ref(), profile.as_os_str()]))
            // The log is no pipe, which the browser's own children could hold open.
            .stderr(File::create(&log)?)
            .spawn()?;
        // While we hold its ends, we can't tell that it has quit.
        drop((its_input, its_output));

        // Each pipe has a thread, so that a browser that hangs can't hold up the one that waits.
        let ((commands, to_write), (read, messages)) =
            (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        let process = Self { child, commands, messages, log };
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|it| input.write_all(&it)))?;
        thread::Builder::new().spawn(move || {
            let texts = BufReader::with_capacity(1 << 16, output).split(0).map_while(Result::ok);
            texts.filter_map(|it| serde_json::from_slice(&it).ok()).all(|it| read.send(it).is_ok())
        })?;
        Ok(process)
    }

    /// A browser that has gone is noticed by `receive`.
    pub fn send(&self, command: &Value) {
        let mut bytes = command.to_string().into_bytes();
        bytes.push(0);
        let _ = self.commands.send(bytes);
    }

    pub fn receive(&self, deadline: Instant) -> Result<Value, RecvTimeoutError> {
        // A page that never stops talking must meet the deadline too.
        let left = deadline.checked_duration_since(Instant::now());
        self.messages.recv_timeout(left.ok_or(RecvTimeoutError::Timeout)?)
    }

    /// The line of its log that best tells why it quit.
    pub fn last_words(&self) -> Option<String> {
        let log = String::from_utf8_lossy(&fs::read(&self.log).ok()?).into_owned();
        // Its complaints about a desktop's missing services come in every run.
        let mut said = log.lines().filter(|line| !line.trim().is_empty() && !line.contains("dbus"));
        let line = said.clone().find(|line| line.contains("FATAL")).or(said.next_back())?;
        Some(line.chars().take(400).collect())
    }

    /// Why it can't write its own files, if it can't. It never says so itself.
    pub fn lack_of_room(&self) -> Option<io::Error> {
        let probe = self.log.with_file_name("room");
        let written = fs::write(&probe, vec![1; LEAST_ROOM_BYTES]);
        let _ = fs::remove_file(probe);
        written.err()
    }

    /// How it ended, if it does so soon.
    pub fn wait(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < QUIT_TIMEOUT => thread::sleep(POLL),
                status => return status.ok().flatten(),
            }
        }
    }

    pub fn kill(&mut self) {
        // It may have quit already, and then there is nothing to end.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked first, so that it clears up its own temporary files.
        self.send(&json!({"id": 0, "method": "Browser.close"}));
        self.wait();
        self.kill();
    }
}

/// Chromium takes the pipes as descriptors 3 and 4, where only a shell can put them safely.
#[cfg(unix)]
fn with_pipes(program: &Path, input: &PipeReader, output: &PipeWriter) -> io::Result<Command> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#]).arg(program);
    shell.stdin(input.try_clone()?).stdout(output.try_clone()?);
    Ok(shell)
}

/// Chromium takes the pipes as handles that it inherits, and is told their numbers.
#[cfg(windows)]
fn with_pipes(program: &Path, input: &PipeReader, output: &PipeWriter) -> io::Result<Command> {
    use std::os::windows::io::{AsRawHandle, RawHandle};
    use std::process::Stdio;

    const HANDLE_FLAG_INHERIT: u32 = 1;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        // It checks the handle, and touches none of our memory.
        safe fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> i32;
    }
    let handles = [input.as_raw_handle(), output.as_raw_handle()];
    for handle in handles {
        if SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) == 0 {
            return Err(io::Error::last_os_error());
        }
    }
    let pipes = format!("--remote-debugging-io-pipes={},{}", handles[0].addr(), handles[1].addr());
    let mut command = Command::new(program);
    command.arg(pipes).stdin(Stdio::null()).stdout(Stdio::null());
    Ok(command)
}

/// Chromium refuses to run as root with its sandbox on. A folder that we made has our user id.
#[cfg(unix)]
fn is_root(own_folder: &Path) -> bool {
    own_folder.metadata().is_ok_and(|folder| std::os::unix::fs::MetadataExt::uid(&folder) == 0)
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}
