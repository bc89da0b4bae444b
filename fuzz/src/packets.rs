//! One text as a whole packet. A line such as `-- data/gear.csv` starts each file, and the files
//! below a name that ends in `.xlsx` or `.ods` are zipped into that workbook.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::Once;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// Writes the packet to a new folder, for as long as `work` takes.
pub fn with_packet(text: &str, work: fn(&Path)) {
    // Coverage is steadier on one thread.
    static ONE_THREAD: Once = Once::new();
    ONE_THREAD.call_once(|| {
        rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap()
    });
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap();
    for (name, bytes) in files_in(text) {
        let path = root.join(name);
        // A changed name may clash with another, and is then left out.
        let _ = std::fs::create_dir_all(path.parent().unwrap());
        let _ = std::fs::write(path, bytes);
    }
    work(&root);
}

fn files_in(text: &str) -> BTreeMap<&str, Vec<u8>> {
    let (mut files, mut workbooks) = (BTreeMap::new(), BTreeMap::<_, BTreeMap<_, _>>::new());
    let named = text.trim_start_matches("-- ").split("\n-- ").filter_map(|it| it.split_once('\n'));
    for (name, text) in named.filter(|(name, _)| is_plain(name)) {
        let end = |kind: &str| Some(name.find(kind)? + kind.len());
        match end(".xlsx/").or(end(".ods/")) {
            Some(end) => {
                workbooks.entry(&name[..end - 1]).or_default().insert(&name[end..], text);
            }
            None => drop(files.insert(name, format!("{text}\n").into_bytes())),
        }
    }
    files.extend(workbooks.into_iter().map(|(name, parts)| (name, zipped(parts))));
    files
}

/// No name may lead out of the folder.
fn is_plain(name: &str) -> bool {
    let is_allowed = |letter: char| letter.is_alphanumeric() || "._- ".contains(letter);
    name.split('/').all(|part| !part.trim_matches('.').is_empty() && part.chars().all(is_allowed))
}

fn zipped(parts: BTreeMap<&str, &str>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, text) in parts {
        archive.start_file(name, options).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
