//! Each data file's text, and where in it each value stands.

use serde_json::{Value, json};

use crate::public::Selection;
use rulepress_source::document::{Document, Editable, Syntax};
use rulepress_source::encoding::upper_half;
use rulepress_source::hash;

/// Without its text, the Tuner can give a reader only the edits to a file. A folder is described
/// as one file with no text, and so is a workbook, whose text is not the file's.
pub fn describe(name: &str, file: &Document, part: &Selection, has_text: bool) -> Option<Value> {
    let mut syntaxes = file.sources().map(|source| Syntax::of(source));
    let first = syntaxes.next()?;
    // In a folder of several syntaxes, each value keeps its type and no key comes or goes.
    let syntax = if syntaxes.all(|other| other == first) { first } else { Syntax::Toml };
    let mut described = json!({"name": name, "path": file.path(), "syntax": syntax});
    described["tree"] = tree_of_file(file, part);
    described["hash"] =
        if has_text { file.text_hash() } else { hash(&described["tree"].to_string()) }.into();
    // The browser's engine edits a text without its settings, and would miscount its rows.
    let can_edit = has_text && file.is_read_plainly();
    if let Some(source) = file.source().filter(|source| can_edit && source.sheet.is_none()) {
        described["encoding"] = source.encoding.into();
        described["upper_half"] = json!(upper_half(source.encoding));
        described["text"] = source.text.as_str().into();
    }
    Some(described)
}

fn tree_of_file(file: &Document, part: &Selection) -> Value {
    if let Some(source) = file.source() {
        return tree(&Editable::root(file.unfilled().root(), Syntax::of(source)), part);
    }
    let parts = file.parts().iter();
    let entries = parts
        .filter_map(|(name, inner)| Some(json!([name, tree_of_file(inner, part.under(name)?)])));
    json!({"map": entries.collect::<Value>()})
}

/// `{map: [[key, tree], …]}`, `{list: [tree, …]}`, or a single value as `[json, start, end]` in
/// bytes of UTF-8. One that can't be changed alone, by replacing those bytes, has no place.
fn tree(editable: &Editable, part: &Selection) -> Value {
    let node = &editable.node;
    let below = |child, part| tree(&editable.below(child), part);
    let wrapped = |key: &str, children: Value| Value::from_iter([(key, children)]);
    match (node.value, editable.place()) {
        (Value::Array(_), _) => {
            wrapped("list", node.items().map(|item| below(item, part)).collect())
        }
        (Value::Object(_), _) => {
            let entry = |(key, child)| {
                Some(Value::Array(vec![Value::from(key), below(child, part.under(key)?)]))
            };
            wrapped("map", node.entries().filter_map(entry).collect())
        }
        (single, Some(place)) => json!([single.to_string(), place.start, place.end]),
        (single, None) => json!([single.to_string()]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rulepress_source::diagnostic::{Format, Source};
    use rulepress_source::document::{Excerpt, Reading};

    /// Each single value as it is written, or `-` if it has no place.
    fn places(file: Document) -> String {
        fn walk<'a>(tree: &Value, text: &'a str) -> Vec<&'a str> {
            match (tree["map"].as_array(), tree["list"].as_array(), tree[1].as_u64()) {
                (Some(map), ..) => map.iter().flat_map(|entry| walk(&entry[1], text)).collect(),
                (_, Some(list), _) => list.iter().flat_map(|item| walk(item, text)).collect(),
                (.., Some(start)) => {
                    vec![&text[start as usize..tree[2].as_u64().unwrap() as usize]]
                }
                _ => vec!["-"],
            }
        }
        walk(
            &describe("a", &file, &Selection::Whole, true).unwrap()["tree"],
            &file.source().unwrap().text,
        )
        .join(" ")
    }

    #[test]
    fn yaml_that_is_shared_or_in_a_block_has_no_place() {
        let text = "é: 'é'\nbase: &base\n  hp: 1\ncopy: *base\nmixed: {<<: *base, own: 2}\n\
                    one: &one 3\ntale: >-\n  Long\nnone:\nlast: [4, x y]\n";
        let file = Document::yaml(&Excerpt::whole(&Source::new("a.yml", text))).unwrap();
        assert_eq!(places(file), "'é' - - 2 - - - - 4 x y");
    }

    #[test]
    fn a_file_that_its_text_alone_would_misread_has_no_text_to_download() {
        let source = Source::new("a.csv", "name,kg\n,(kg)\nA,1\nB,2\n");
        let has_text = |said: &str| {
            let said = Document::toml(&Excerpt::whole(&Source::new("c.toml", said))).unwrap();
            let reading = Reading::declared(Format::One, &said.root(), |_| Ok(())).unwrap();
            let file = Document::data_file_with(&source, &reading.into()).unwrap();
            describe("a", &file, &Selection::Whole, true).unwrap()["text"].is_string()
        };
        let settings = ["markdown = true", "units_row = true", "columns.kg = 'text'"];
        assert_eq!(settings.map(has_text), [true, false, false]);
    }

    #[test]
    fn an_empty_cell_has_a_place_and_one_past_a_short_rows_end_has_none() {
        let text = "name,cost,note\n\"A, b\",,x\nC,2\nD,3,y\n";
        let file = Document::csv(&Source::new("a.CSV", text)).unwrap();
        assert_eq!(places(file), "\"A, b\"  x C 2 - D 3 y");
    }
}
