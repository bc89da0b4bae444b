//! Addresses and JSON as they must stand in a page, and the parts of a finished one.

pub mod tags;

use rulepress_source::language::{Values, fill};
use rulepress_source::markup::Escaped;
use std::fmt;

/// An address that is safe inside an attribute.
pub struct Href<'a>(pub &'a str);

impl fmt::Display for Href<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        pulldown_cmark_escape::escape_href(pulldown_cmark_escape::FmtWriter(formatter), self.0)
    }
}

/// JSON that is safe inside a `<script>` element.
pub fn script_json(value: &serde_json::Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// All that stands between an element's first start tag and its last end tag.
pub fn inside<'h>(html: &'h str, tag: &str) -> Option<&'h str> {
    let (_, rest) = html.split_once(&format!("<{tag}"))?.1.split_once('>')?;
    Some(rest.rsplit_once(&format!("</{tag}>"))?.0)
}

/// Whether what is added next stands in a tag, as a picture's description does, and so takes no markup.
pub fn ends_in_a_tag(html: &str) -> bool {
    html.bytes().rfind(|byte| matches!(byte, b'<' | b'>')) == Some(b'<')
}

/// A text of the catalog as HTML, with HTML for each of its `{names}`. `said` still holds those names.
pub fn filled(said: &str, values: Values) -> String {
    fill(&Escaped(said).to_string(), values)
}
