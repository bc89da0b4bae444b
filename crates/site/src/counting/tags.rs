//! Where a template's tags and their words are. Tera keeps its own reading of them private.

/// A `{% … %}` or a `{{ … }}`.
pub struct Tag<'a> {
    pub is_statement: bool,
    pub tokens: Vec<Token<'a>>,
    /// Where its contents end, before any `-`.
    pub end: usize,
}

/// A word, a quoted text or one sign.
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    /// How many brackets it stands in. A bracket doesn't count itself.
    pub depth: usize,
}

impl Tag<'_> {
    /// `for` in `{% for … %}`.
    pub fn keyword(&self) -> &str {
        self.tokens.first().filter(|_| self.is_statement).map_or("", |token| token.text)
    }
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// Every tag outside comments and `raw`, as far as the template is well formed.
pub fn tags(text: &str) -> Vec<Tag<'_>> {
    let (mut tags, mut at) = (Vec::new(), 0);
    while let Some(found) = text[at..].find('{') {
        at += found + 1;
        let next = match text.as_bytes().get(at) {
            Some(b'#') => text[at + 1..].find("#}").map(|end| at + end + 3),
            Some(sign @ (b'%' | b'{')) => {
                tag(text, at + 1, *sign == b'%').and_then(|(tag, end)| {
                    if tag.keyword() == "raw" {
                        return end_of_raw(text, end);
                    }
                    tags.push(tag);
                    Some(end)
                })
            }
            _ => Some(at),
        };
        at = next.unwrap_or(text.len());
    }
    tags
}

fn end_of_raw(text: &str, start: usize) -> Option<usize> {
    let mut insides = text[start..].match_indices("{%").map(|(at, _)| start + at + 2);
    insides.find(|&at| {
        let inside = text[at..].strip_prefix('-').unwrap_or(&text[at..]).trim_ascii_start();
        let rest = inside.strip_prefix("endraw").map(str::trim_ascii_start);
        rest.is_some_and(|rest| rest.starts_with("%}") || rest.starts_with("-%}"))
    })
}

/// The tag whose contents begin at `start`, and the place after it.
fn tag(text: &str, start: usize, is_statement: bool) -> Option<(Tag<'_>, usize)> {
    let closer = if is_statement { "%}" } else { "}}" };
    let mut at = start + usize::from(text[start..].starts_with('-'));
    let (mut tokens, mut depth) = (Vec::new(), 0_usize);
    loop {
        let rest = text[at..].trim_start();
        at = text.len() - rest.len();
        if let Some(after) = rest.strip_prefix('-').unwrap_or(rest).strip_prefix(closer) {
            return Some((Tag { is_statement, tokens, end: at }, text.len() - after.len()));
        }
        let token = &rest[..token_length(rest)?];
        depth = depth.saturating_sub(usize::from(matches!(token, ")" | "]" | "}")));
        tokens.push(Token { text: token, start: at, depth });
        depth += usize::from(matches!(token, "(" | "[" | "{"));
        at += token.len();
    }
}

fn token_length(rest: &str) -> Option<usize> {
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    match rest.chars().next()? {
        quote @ ('"' | '\'' | '`') => {
            let mut is_escaped = false;
            let inside = rest[1..].find(|letter| {
                let closes = letter == quote && !is_escaped;
                is_escaped = letter == '\\' && !is_escaped;
                closes
            });
            inside.map(|length| length + 2)
        }
        first if is_in_word(first) => rest.find(|letter| !is_in_word(letter)),
        _ if rest.starts_with("...") => Some(3),
        sign => Some(sign.len_utf8()),
    }
}
