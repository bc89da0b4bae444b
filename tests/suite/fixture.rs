//! Small packets in temporary folders, and the binary run on them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_rulepress");

/// The repository, which is itself the shipped packet.
pub fn shipped() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub struct Packet(TempDir);

impl Packet {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let packet = Self(TempDir::with_prefix("packet").unwrap());
        for (name, text) in files {
            packet.write(name, text);
        }
        packet
    }

    /// A copy of the shipped packet, to edit.
    pub fn copy_of_shipped() -> Self {
        let packet = Self::new(&[]);
        for part in ["rulepress.toml", "content", "data", "templates", "site-assets"] {
            for (name, bytes) in files_below(shipped(), &shipped().join(part)) {
                packet.write(&name, bytes);
            }
        }
        packet
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Replaces the first `old` in a file, which must hold it.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} doesn't hold {old}");
        self.write(name, text.replacen(old, new, 1));
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        run_in(self.0.path(), arguments)
    }
}

/// Every file at or below `start`, sorted, by its name relative to `root`.
pub fn files_below(root: &Path, start: &Path) -> Vec<(String, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(start).into_iter().flatten();
    let mut files: Vec<_> = entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| {
            let name = entry.path().strip_prefix(root).unwrap().to_string_lossy();
            (name.replace('\\', "/"), fs::read(entry.path()).unwrap())
        })
        .collect();
    files.sort();
    files
}

pub fn run_in(folder: &Path, arguments: &[&str]) -> Outcome {
    let mut command = Command::new(BINARY);
    let output = command.args(arguments).current_dir(folder).env("NO_COLOR", "1").output().unwrap();
    Outcome {
        status: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0, &[])
    }

    /// Exit status 1, with each of `told` on standard error.
    #[track_caller]
    pub fn fails(self, told: &[&str]) -> Self {
        self.exits(1, told)
    }

    #[track_caller]
    pub fn exits(self, status: i32, told: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        assert_holds(&self.stderr, told);
        self
    }

    /// The standard output of a command that succeeded.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeds().stdout).unwrap()
    }
}

#[track_caller]
pub fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
