//! `init`: a small game to start from, or the workflow that publishes a book.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use walkdir::WalkDir;

use super::editors;
use super::report::{self, Failure, counted};
use rulepress_site::packet::{CONTENT, plain_path, resolve, save};
use rulepress_source::diagnostic::Diagnostic;

static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter");

const WORKFLOW: &str = ".github/workflows/publish.yml";

/// Embedded without its dot, so that neither Git nor Cargo obeys it or leaves it out.
const IGNORE_FILE: &str = ".gitignore";
/// Markdown files that are about a folder, and no chapter of its book.
const NOT_CHAPTERS: [&str; 4] = ["readme", "license", "changelog", "contributing"];

#[derive(clap::Args)]
pub struct Init {
    /// Where to write it; the folder is made if need be
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Write only the workflow that publishes the book on GitHub Pages
    #[arg(long)]
    workflow: bool,
}

struct StarterFile {
    name: PathBuf,
    bytes: Vec<u8>,
}

pub fn run(Init { dir, workflow }: &Init) -> Result<(), Failure> {
    if *workflow { write_workflow(dir) } else { write_starter(dir) }
}

fn write_workflow(dir: &Path) -> Result<(), Failure> {
    let (path, bytes) = (dir.join(WORKFLOW), include_bytes!("publish.yml"));
    let shown = path.strip_prefix(".").unwrap_or(&path).display();
    if is_there(&path, bytes) {
        return report::print(format!("{shown} is up to date, so nothing was written."));
    }
    if path.symlink_metadata().is_ok() {
        let problem = format!("nothing was written, since `{shown}` is in the way");
        return Err(Diagnostic::error(problem)
            .hint("`init` never overwrites: delete it first")
            .into());
    }
    create(&path, bytes)?;
    let folder = resolve(dir);
    let repository = folder.ancestors().find(|it| it.join(".git").exists());
    if let Some(root) = repository.filter(|root| *root != folder) {
        let problem =
            format!("GitHub runs only the workflows in `{}`", plain_path(&root.join(".github")));
        report::show_problems(&[Diagnostic::warning(problem).hint(
            "move it there, and put this folder in its `check`, its `build` and its `path: dist`",
        )]);
    }
    report::print(format!(
        "Wrote {shown}.\n\nNext, in the repository's settings on GitHub:\n  \
         Pages                    set Source to GitHub Actions\n  \
         Secrets and variables    under Actions, add the variables RULEPRESS_GIT, the address of a\n  \
         {:25}git repository of Rulepress, and RULEPRESS_REV, its commit to use\n\n\
         Then commit the file, and push it.",
        ""
    ))
}

/// The starter's files depend on each other, so a folder gets all that it lacks, or none.
fn write_starter(dir: &Path) -> Result<(), Failure> {
    let mut missing = starter_files(&STARTER);
    let for_editors = editors::files().into_iter();
    missing.extend(
        for_editors.map(|(name, text)| StarterFile { name: name.into(), bytes: text.into() }),
    );
    missing.sort_by(|a, b| a.name.cmp(&b.name));
    missing.retain(|file| !is_there(&dir.join(&file.name), &file.bytes));
    let mut warnings = Vec::from_iter(stranded_page(dir));
    if dir.join(IGNORE_FILE).symlink_metadata().is_ok() {
        missing.retain(|file| file.name != Path::new(IGNORE_FILE));
        warnings.extend(unignored_output(dir));
    }
    refuse_obstacles(dir, &missing)?;
    missing.iter().try_for_each(|file| create(&dir.join(&file.name), &file.bytes))?;
    report::show_problems(&warnings);
    report::print(next_steps(dir, missing.len()))
}

fn starter_files(folder: &'static Dir) -> Vec<StarterFile> {
    let files = folder.files().map(|file| {
        let is_ignore_file = file.path() == Path::new(&IGNORE_FILE[1..]);
        let name = if is_ignore_file { Path::new(IGNORE_FILE) } else { file.path() };
        StarterFile { name: name.components().collect(), bytes: file.contents().into() }
    });
    files.chain(folder.dirs().flat_map(starter_files)).collect()
}

fn is_there(path: &Path, bytes: &[u8]) -> bool {
    let is_alike = |found: fs::Metadata| found.is_file() && found.len() == bytes.len() as u64;
    path.metadata().is_ok_and(is_alike) && fs::read(path).is_ok_and(|found| found == bytes)
}

/// Refuses if anything stands where a file must go, or a file where a folder must.
fn refuse_obstacles(dir: &Path, missing: &[StarterFile]) -> Result<(), Diagnostic> {
    let obstacle = |file: &StarterFile| {
        let path = dir.join(&file.name);
        let nearest = path.ancestors().find(|place| place.symlink_metadata().is_ok())?;
        (nearest == path || !nearest.is_dir()).then(|| format!("`{}`", nearest.display()))
    };
    let mut obstacles: Vec<String> = missing.iter().filter_map(obstacle).collect();
    obstacles.dedup();
    if obstacles.is_empty() {
        return Ok(());
    }
    let verb = if obstacles.len() == 1 { "is" } else { "are" };
    Err(Diagnostic::error(format!(
        "nothing was written, since {} {verb} in the way",
        obstacles.join(", ")
    ))
    .hint("`init` never overwrites: give it a new folder, as in `rulepress init my-game`")
    .hint("a book that you already have needs no `init`: run `rulepress serve` on it"))
}

/// Whole or not at all, since half a file would be in the way of the next try.
fn create(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let folder_made = path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| {
        Diagnostic::error(format!("`{}` can't be written: {error}", path.display()))
            .hint("check that you may write there, and that the disk has room")
    });
    let hint = "then run this command again, which carries on where it stopped";
    folder_made.and_then(|()| save(path, bytes)).map_err(|problem| problem.hint(hint))
}

/// A folder with no `content/` is its own content, and stops being so once it has one.
fn stranded_page(dir: &Path) -> Option<Diagnostic> {
    if dir.join(CONTENT).exists() {
        return None;
    }
    let entries = WalkDir::new(dir).max_depth(2).sort_by_file_name().into_iter();
    let visible = entries.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    });
    let page = visible.flatten().find(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        name.strip_suffix(".md").is_some_and(|stem| !NOT_CHAPTERS.contains(&stem))
    })?;
    let message = format!(
        "the book is now what `{CONTENT}/` holds, which leaves out pages such as `{}`",
        page.path().display()
    );
    Some(Diagnostic::warning(message).hint(format!("to publish them, move them into `{CONTENT}/`")))
}

fn unignored_output(dir: &Path) -> Option<Diagnostic> {
    let ignored = fs::read_to_string(dir.join(IGNORE_FILE)).unwrap_or_default();
    ignored.lines().all(|line| line.trim().trim_matches('/') != "dist").then(|| {
        Diagnostic::warning(format!("your `{IGNORE_FILE}` was left as it is"))
            .hint("add a line `/dist` to it, to keep the built site out of Git")
    })
}

fn next_steps(dir: &Path, written: usize) -> String {
    let name = dir.display().to_string();
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_./".contains(letter));
    let (place, enter) = match name.as_str() {
        "." => ("this folder", String::new()),
        name if is_plain => (name, format!("  cd {name}\n")),
        name => (name, format!("  cd \"{name}\"\n")),
    };
    let done = match written {
        0 => format!("The starter is already in {place}, so nothing was written."),
        _ => format!(
            "Wrote Saltway, a small game to take apart: {} in {place}.",
            counted(written, "file")
        ),
    };
    format!(
        "{done}\n\nNext:\n{enter}  \
         rulepress serve --open    read the book, which follows each file that you save\n  \
         rulepress check           find what a change has made untrue\n  \
         rulepress playtest        have bots look for unfair seats and unused cards\n  \
         rulepress build           write the site to dist/, for any web host\n\n\
         To play, against a friend or a bot, follow the home page's link to /play/.\n\
         The pages are in content/. The numbers, cards and rules are in data/."
    )
}
