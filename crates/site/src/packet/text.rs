//! Reading a user's file as text, however it was saved.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::paths::check_inside;
use super::rules::DATA_EXTENSIONS;
use rulepress_source::diagnostic::{Diagnostic, Severity, Source};

/// The largest page, data file, script or template.
pub const MAX_TEXT_BYTES: u64 = 16 << 20;
const BOM: char = '\u{feff}';
/// The detector takes its hint as a country's web domain. This one makes it prefer Windows-1252 to
/// other Latin encodings: with no hint, it reads a short file's `£5` as `Ł5` and `Bête` as `Bęte`.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// Reads a file, which messages will call `name`.
pub fn read_text(path: &Path, name: &str) -> Result<Arc<Source>, Diagnostic> {
    let bytes = read_bounded(path).map_err(|error| unreadable(name, &error))?;
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        let message = format!("`{name}` is larger than {} MB", MAX_TEXT_BYTES >> 20);
        return Err(about_file(name, message).hint("split it into smaller files"));
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        let message = format!("`{name}` is a workbook or an archive, not text");
        return Err(about_file(name, message).hint("export it as plain text, or as CSV in UTF-8"));
    }
    let (text, encoding) = decode(bytes);
    let source = Source::decoded(name.to_owned(), text, encoding);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    // Text copied out of a chat or a README often keeps its Markdown fence.
    if (extension == "rhai" || DATA_EXTENSIONS.contains(&extension.as_str()))
        && source.text.trim_start().starts_with("```")
    {
        return Err(Diagnostic::error("this file is wrapped in a Markdown code fence")
            .at(source.span(0..source.text.len()).narrow_to("```"))
            .hint("remove its first and last lines"));
    }
    Ok(source)
}

/// Reads the file `name` of the packet at `root`, unless a link leads it out of the packet.
pub fn read_inside(root: &Path, name: &str) -> Result<Arc<Source>, Diagnostic> {
    let path = root.join(name);
    check_inside(root, &path, name)?;
    read_text(&path, name)
}

/// A guess can be wrong, and only the author can tell, so each guessed encoding is shown with a
/// letter that it gave. It is mostly right, so this stays advice in every format.
pub(super) fn guessed_encodings<'a>(
    sources: impl Iterator<Item = &'a Arc<Source>>,
) -> Vec<Diagnostic> {
    let mut by_encoding: BTreeMap<&str, Vec<&Arc<Source>>> = BTreeMap::new();
    for source in sources.filter(|source| !source.encoding.starts_with("utf-")) {
        by_encoding.entry(source.encoding).or_default().push(source);
    }
    let advice = by_encoding.into_iter().map(|(encoding, files)| {
        let (first, others) = (files[0], files.len() - 1);
        let start = first.text.find(|letter: char| !letter.is_ascii()).unwrap_or(0);
        let subject = match others {
            0 => format!("`{}` is", first.path),
            _ => format!("`{}` and {others} more are", first.path),
        };
        Diagnostic::warning(format!(
            "{subject} not saved as UTF-8, so the letters were guessed, as {encoding}"
        ))
        .severity(Severity::Advice)
        .at(first.span(start..start + 1))
        .label("is this the letter that you typed?")
        .hint("save as UTF-8 to be sure: in Excel, choose \"CSV UTF-8\"")
    });
    advice.collect()
}

/// An error about a file as a whole.
pub fn about_file(name: &str, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message).at(Source::new(name, "").span(0..0))
}

pub fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    about_file(name, format!("`{name}` can't be read: {error}"))
        .hint("check that it exists and that you may read it")
}

fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(MAX_TEXT_BYTES) as usize + 1);
    file.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text, and the label by which `encode` can write it back.
fn decode(bytes: Vec<u8>) -> (String, &'static str) {
    let (text, label) = match utf_16_without_bom(&bytes) {
        Some((encoding, label)) => (encoding.decode(&bytes).0.into_owned(), label),
        None => match String::from_utf8(bytes) {
            Ok(text) if text.starts_with(BOM) => (text[BOM.len_utf8()..].to_owned(), "utf-8-bom"),
            Ok(text) => (text, "utf-8"),
            Err(error) => decode_by_guess(error.as_bytes()),
        },
    };
    // CommonMark asks for this, and it frees NUL to mark places in HTML.
    let text = if text.contains('\0') { text.replace('\0', "\u{fffd}") } else { text };
    // Old Mac line ends. One byte stands for one, so offsets into the file still hold.
    let is_old_mac = text.contains('\r') && !text.contains('\n');
    (if is_old_mac { text.replace('\r', "\n") } else { text }, label)
}

fn decode_by_guess(bytes: &[u8]) -> (String, &'static str) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A BOM overrules the guess.
    let (text, encoding, _) =
        detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny).decode(bytes);
    let label = match encoding.name() {
        "UTF-8" => "utf-8-bom",
        "UTF-16LE" => "utf-16le",
        "UTF-16BE" => "utf-16be",
        name => name,
    };
    (text.into_owned(), label)
}

/// The detector never guesses UTF-16, and the manual promises that it opens without a BOM.
fn utf_16_without_bom(bytes: &[u8]) -> Option<(&'static Encoding, &'static str)> {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => Some((UTF_16LE, "utf-16le-no-bom")),
        [0, 1..=255, 0, 1..=255, ..] => Some((UTF_16BE, "utf-16be-no-bom")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{
        BIG5, EUC_KR, GBK, KOI8_R, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253,
    };
    use rulepress_source::encoding::encode;

    use super::*;

    fn assert_round_trip(bytes: &[u8], text: &str) {
        let (decoded, label) = decode(bytes.to_vec());
        assert_eq!(decoded, text, "read as {label}");
        assert_eq!(encode(text, label).as_deref(), Some(bytes), "written as {label}");
    }

    #[test]
    fn unicode_is_read_and_written_back_with_or_without_a_bom() {
        let text = "name;cost\r\nÉpée 검 🎲;3\r\n";
        for saved in [text.to_owned(), format!("{BOM}{text}")] {
            assert_round_trip(saved.as_bytes(), text);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_round_trip(&Vec::from_iter(saved.encode_utf16().flat_map(order)), text);
            }
        }
        assert_round_trip(b"", "");
    }

    #[test]
    fn one_western_word_is_enough_to_be_read_as_windows_1252() {
        let words = "Épée Bête Maître naïve Cœur Größe Señor Poção Smörgås Því £5 5€ ¥100 ±1 ¼ ½ 2×3 \
                     µ 90° it’s “Hit” 1–3 … «Ça»";
        for word in words.split(' ') {
            for text in [format!("name;cost\r\n{word};3\r\n"), format!("# Rules\n\nA {word} here.")]
            {
                assert_round_trip(&WINDOWS_1252.encode(&text).0, &text);
            }
        }
    }

    #[test]
    fn other_alphabets_are_read_and_written_back_in_their_own_encodings() {
        for (encoding, first, second) in [
            (WINDOWS_1251, "Длинный лук", "Зелье силы"),
            (KOI8_R, "Длинный лук", "Зелье силы"),
            (WINDOWS_1253, "Σπαθί του ήρωα", "Ασπίδα"),
            (SHIFT_JIS, "勇者の剣", "衛兵のたて"),
            (GBK, "英雄之剑", "守卫的盾牌"),
            (BIG5, "英雄之劍", "守衛的盾牌"),
            (EUC_KR, "용사의 검", "경비병의 방패"),
        ] {
            let text = format!("name;cost\r\n{first};3\r\n{second};2\r\n");
            assert_round_trip(&encoding.encode(&text).0, &text);
        }
    }

    #[test]
    fn a_letter_that_the_files_encoding_lacks_is_not_written() {
        let (_, label) = decode(WINDOWS_1251.encode("Длинный лук").0.into_owned());
        assert_eq!(encode("Épée", label), None);
    }
}
