//! Keeping text as text in HTML and SVG.

use std::fmt;

/// Text that is safe between tags and inside double-quoted attributes.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = self.0;
        while let Some(index) =
            rest.bytes().position(|byte| matches!(byte, b'&' | b'<' | b'>' | b'"'))
        {
            formatter.write_str(&rest[..index])?;
            formatter.write_str(match rest.as_bytes()[index] {
                b'&' => "&amp;",
                b'<' => "&lt;",
                b'>' => "&gt;",
                _ => "&quot;",
            })?;
            rest = &rest[index + 1..];
        }
        formatter.write_str(rest)
    }
}

/// The text with its first letter in upper case.
pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A name with spaces for the dots of a path. Those of `Avg. damage` and `1.5x` stay.
pub fn path_in_words(name: &str) -> String {
    let words = name.split(' ').map(|word| {
        let (first, rest) = word.split_once('.').unwrap_or((word, ""));
        let is_number = !first.contains(char::is_alphabetic) && rest.starts_with(char::is_numeric);
        let is_key = |key: &str| key.starts_with(|it: char| it.is_alphanumeric() || it == '_');
        let is_path = !is_number && rest.split('.').all(is_key);
        if is_path { word.replace('.', " ") } else { word.to_owned() }
    });
    words.collect::<Vec<_>>().join(" ")
}

/// `write!` to a `String`, which can't fail.
#[macro_export]
macro_rules! put {
    ($html:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($html, $($format)*);
    }};
}

pub use put;
