//! What leaves the process: the written site, the PDF, and the dev server.

pub mod publish;
pub mod serve;

/// The `Content-Type` of one of a site's files.
fn media_type(address: &str) -> String {
    let guessed = mime_guess::from_path(address).first_or_octet_stream();
    let is_text = guessed.type_() == mime_guess::mime::TEXT;
    format!("{guessed}{}", if is_text { "; charset=utf-8" } else { "" })
}
