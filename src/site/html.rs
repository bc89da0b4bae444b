//! Addresses and JSON as they must stand in a page.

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
