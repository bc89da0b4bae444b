//! The packet's pictures, by the names that a cell may call them. Those in `icons/` are its icons.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;

use crate::Content;
use crate::address::{encode, file_address, loose, split_folder};
use crate::article::is_picture;
use crate::html::tags;
use crate::links::decode;
use crate::packet::read_text;
use rulepress_source::diagnostic::{nearest, suggest};
use rulepress_source::language::Wording;
use rulepress_source::markup::{Escaped, put};

const FOLDER: &str = "icons";
/// A larger drawing would weigh too much if it were repeated at each use.
const MOST_INLINE_BYTES: usize = 12_000;
/// Outside HTML, an SVG that doesn't declare these as they stand here is drawn blank.
const NAMESPACES: [(&str, &str); 2] =
    [("xmlns", "http://www.w3.org/2000/svg"), ("xmlns:xlink", "http://www.w3.org/1999/xlink")];
/// A hint looks through no more names than this.
const MOST_COMPARED: usize = 2000;

#[derive(Debug, Default)]
pub struct Pictures {
    /// By their addresses.
    files: BTreeMap<String, PathBuf>,
    /// Their addresses, by their files' names less the extension, loosely spelled.
    by_stem: HashMap<String, Vec<String>>,
    icons: BTreeMap<String, Icon>,
}

#[derive(Debug)]
struct Icon {
    name: String,
    /// Its name as words, in the book's language.
    spoken: String,
    address: String,
    form: OnceLock<Form>,
}

/// How an icon is shown.
#[derive(Debug)]
enum Form {
    File,
    /// Its SVG in the color of the text around it, since it is drawn in one plain ink.
    Inked(String),
    /// A `data:` URL, since its file's namespaces are wrong.
    Mended(String),
}

fn stem_of(address: &str) -> &str {
    let name = split_folder(address).1;
    name.rsplit_once('.').filter(|_| is_picture(name)).map_or(name, |(stem, _)| stem)
}

impl Pictures {
    pub fn among(files: &BTreeMap<String, Content>, wording: &Wording) -> Self {
        let mut pictures = Self::default();
        for (address, content) in files {
            let Content::Copy(path) = content else { continue };
            if !is_picture(address) {
                continue;
            }
            let stem = stem_of(address);
            pictures.files.insert(address.clone(), path.clone());
            pictures.by_stem.entry(loose(stem)).or_default().push(address.clone());
            if split_folder(address).0.split('/').any(|it| it.eq_ignore_ascii_case(FOLDER)) {
                let (name, address) = (stem.to_owned(), address.clone());
                let spoken = wording.label(&name.replace(['-', '_'], " "));
                let icon = Icon { name, spoken, address, form: OnceLock::new() };
                pictures.icons.insert(loose(stem), icon);
            }
        }
        pictures
    }

    /// The address of the picture that a path, a file's name, or a name with no extension means.
    pub fn find(&self, written: &str) -> Result<&str, String> {
        let path = decode(&written.trim().replace('\\', "/"));
        let namesakes = self.by_stem.get(&loose(stem_of(&path))).map_or(&[][..], Vec::as_slice);
        let folded = |path: &str| file_address(path).to_lowercase().nfc().collect::<String>();
        let steps = path.split('/').filter(|step| !["", ".", ".."].contains(step));
        let wanted = folded(&steps.collect::<Vec<_>>().join("/"));
        let wanted = wanted.strip_prefix("content/").unwrap_or(&wanted);
        let compared = |address: &str| match is_picture(wanted) {
            true => folded(address),
            false => folded(address.rsplit_once('.').map_or(address, |(rest, _)| rest)),
        };
        let whole = namesakes.iter().filter(|it| compared(it) == wanted);
        let mut found: Vec<&String> = whole.collect();
        if found.is_empty() {
            let ending = format!("/{wanted}");
            found.extend(namesakes.iter().filter(|it| compared(it).ends_with(&ending)));
        }
        match (&found[..], namesakes) {
            ([one], _) => Ok(one),
            ([first, second, ..], _) => Err(format!("write `{first}` or `{second}`, to say which")),
            (_, [other, ..]) => Err(format!("did you mean `{other}`?")),
            _ => {
                let names = self.files.keys().take(MOST_COMPARED).map(|it| stem_of(it));
                let near =
                    nearest(stem_of(&path), names).and_then(|it| self.by_stem.get(&loose(it)));
                Err(match near {
                    Some(near) => format!("did you mean `{}`?", near[0]),
                    None => "put it in a folder beside the pages, such as `content/art/`".into(),
                })
            }
        }
    }

    pub fn path_of(&self, address: &str) -> Option<&Path> {
        self.files.get(address).map(PathBuf::as_path)
    }

    pub fn has_icons(&self) -> bool {
        !self.icons.is_empty()
    }

    pub fn has_icon(&self, name: &str) -> bool {
        self.icons.contains_key(&loose(name))
    }

    pub fn icon_hint(&self, name: &str) -> String {
        match self.has_icons() {
            true => suggest(name, self.icons.values().map(|icon| icon.name.as_str())),
            false => format!("put `{name}.svg` in `content/{FOLDER}/`"),
        }
    }

    fn form_of<'a>(&self, icon: &'a Icon) -> &'a Form {
        let read = || {
            let is_svg = icon.address.to_lowercase().ends_with(".svg");
            let file =
                read_text(self.path_of(&icon.address).filter(|_| is_svg)?, &icon.name).ok()?;
            let mended = || Some(Form::Mended(data_url(&with_namespaces(&file.text)?)));
            in_ink(&file.text).map(Form::Inked).or_else(mended)
        };
        icon.form.get_or_init(|| read().unwrap_or(Form::File))
    }

    /// An icon's address for a style sheet, and whether it takes the color of its text. One that
    /// does is a mask, which a browser won't read from a file on disk, so it is written out.
    pub fn icon_in_style(&self, name: &str, root: &str) -> Option<(String, bool)> {
        let icon = self.icons.get(&loose(name))?;
        Some(match self.form_of(icon) {
            Form::File => (format!("{root}{}", encode(&icon.address)), false),
            Form::Mended(url) => (url.clone(), false),
            Form::Inked(svg) => {
                let svg = svg.replacen(" aria-hidden=\"true\"", "", 1);
                (data_url(&with_namespaces(&svg).unwrap_or(svg)), true)
            }
        })
    }

    /// Its name follows it unseen, for screen readers and search.
    pub fn put_icon(&self, html: &mut String, name: &str, root: &str) {
        let Some(icon) = self.icons.get(&loose(name)) else { return };
        put!(html, "<span class=\"icon\" title=\"{}\">", Escaped(&icon.spoken));
        match self.form_of(icon) {
            Form::File => put!(html, "<img src=\"{root}{}\" alt=\"\">", encode(&icon.address)),
            Form::Mended(url) => put!(html, "<img src=\"{url}\" alt=\"\">"),
            Form::Inked(svg) => html.push_str(svg),
        }
        put!(html, "<span class=\"spoken\"> {} </span></span>", Escaped(&icon.spoken));
    }
}

fn data_url(svg: &str) -> String {
    format!("data:image/svg+xml,{}", utf8_percent_encode(svg, NON_ALPHANUMERIC))
}

/// None if it has those that it needs. One that was copied out of a web page often lacks them.
pub fn with_namespaces(svg: &str) -> Option<String> {
    let root = tags::all(svg).find(|tag| tag.is("svg"))?;
    let mut wrong = NAMESPACES[..if svg.contains("xlink:") { 2 } else { 1 }].to_vec();
    wrong.retain(|(name, space)| root.value(name) != Some(space));
    if wrong.is_empty() {
        return None;
    }
    let (mut declared, mut rest) = (String::new(), root.rest.to_owned());
    for (name, space) in wrong {
        put!(declared, " {name}=\"{space}\"");
        if let Some(old) = root.attributes().find(|it| it.name == name) {
            rest = rest.replacen(old.whole, "", 1);
        }
    }
    Some(format!("{}<svg{declared}{rest}>{}", &svg[..root.range.start], &svg[root.range.end..]))
}

/// A black drawing would vanish on a dark banner, and a white one on paper, so it takes the color of its text. One
/// that has colors, styles or parts that refer to each other is left as a picture.
pub fn in_ink(file: &str) -> Option<String> {
    let svg = file.get(file.find("<svg")? + "<svg".len()..file.rfind("</svg>")?)?;
    let is_simple = ["<style", "<script", "<text", "<title", "<metadata", "url(", "href"]
        .iter()
        .all(|part| !svg.contains(part));
    if !is_simple || !svg.contains("viewBox") || svg.len() > MOST_INLINE_BYTES {
        return None;
    }
    let mut inked = svg.split_whitespace().collect::<Vec<_>>().join(" ");
    // game-icons.net sets a white drawing on this black square.
    if let Some(start) = inked.find("<path d=\"M0 0h512v512H0z\"") {
        let tag = inked[start..].split_inclusive('>').next().unwrap_or_default().to_owned();
        inked = inked.replacen(&format!("{tag}</path>"), "", 1).replacen(&tag, "", 1);
    }
    let whites = ["\"#fff\"", "\"#ffffff\"", "\"white\"", ":#fff"]
        .map(|it| inked.to_lowercase().matches(it).count());
    let shapes =
        ["<path", "<circle", "<rect", "<poly", "<ellipse"].map(|it| inked.matches(it).count());
    // White beside black is a highlight, and only a drawing that is all white is one ink.
    let is_white = whites.iter().sum::<usize>() >= shapes.iter().sum::<usize>().max(1);
    let is_ink = |color: &str| {
        if is_white { ["#fff", "#ffffff", "white"].contains(&color) } else { is_black(color) }
    };
    for property in ["fill=\"", "fill='", "fill:", "stroke=\"", "stroke='", "stroke:"] {
        let mut parts = inked.split(property);
        let mut changed = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (color, rest) = part.split_at(part.find(['"', '\'', ';']).unwrap_or(0));
            let color = match color.trim().to_lowercase().as_str() {
                "none" | "transparent" => "none",
                other if is_ink(other) => "currentColor",
                _ => return None,
            };
            changed.extend([property, color, rest]);
        }
        inked = changed;
    }
    Some(format!(
        "<svg aria-hidden=\"true\"{}{inked}</svg>",
        if svg.starts_with('>') { "" } else { " " }
    ))
}

/// Drawing programs often write a black that is not quite that.
fn is_black(color: &str) -> bool {
    match color.strip_prefix('#').map(str::as_bytes) {
        Some(&[red, green, blue] | &[red, _, green, _, blue, _]) => {
            red.max(green).max(blue) <= b'3'
        }
        _ => ["black", "currentcolor", "inherit"].contains(&color),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_namespace_that_is_missing_or_wrong_is_put_right() {
        let right = r#"<?xml?><svg xmlns="http://www.w3.org/2000/svg" width="9"><g/></svg>"#;
        assert_eq!(with_namespaces(right), None);
        for wrong in ["", " xmlns='https://www.w3.org/2000/svg'"] {
            let svg = format!(r#"<?xml?><svg width="9"{wrong}><g/></svg>"#);
            assert_eq!(with_namespaces(&svg).unwrap(), right);
        }
        let linking = with_namespaces(&right.replace("<g", "<use xlink:href='#a'")).unwrap();
        assert!(linking.contains(r#"<svg xmlns:xlink="http://www.w3.org/1999/xlink" xmlns="#));
    }

    #[test]
    fn only_a_drawing_in_one_plain_ink_takes_the_color_of_its_text() {
        let drawing = |ink: &str| format!("<?xml?><svg viewBox=\"0 0 9 9\"><path {ink}/></svg>\n");
        let inked = in_ink(&drawing("style=\"fill:#231F20;stroke:none\"")).unwrap();
        assert!(inked.contains("style=\"fill:currentColor;stroke:none\""), "{inked}");
        assert_eq!(in_ink(&drawing("fill=\"#c00\"")), None);
        assert_eq!(in_ink(&drawing("/><path fill=\"#fff\"")), None);
        let reversed = in_ink(&drawing("d=\"M0 0h512v512H0z\"/><path fill=\"#fff\"")).unwrap();
        assert!(reversed.ends_with("\"><path fill=\"currentColor\"/></svg>"), "{reversed}");
    }
}
