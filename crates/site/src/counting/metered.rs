//! A template with the calls that count its steps. They print nothing and change no value.

use std::sync::Arc;

use super::tags::{Tag, Token, tags};
use super::{COPY, TURNS};
use rulepress_source::diagnostic::{Source, Span};

/// A turn of a loop costs one more step for each so many tokens, or bytes, in its body.
const TOKENS_PER_STEP: usize = 8;
const BYTES_PER_STEP: usize = 128;
/// What starting an include or a component costs, beside its body.
const STEPS_PER_CALL: usize = 40;
/// The filters that take no longer for a larger value.
const QUICK_FILTERS: [&str; 8] =
    ["default", "first", "get", "last", "length", "nth", "pluralize", "safe"];

pub struct Metered {
    pub written: Arc<Source>,
    /// What Tera is given.
    pub given: Arc<Source>,
    /// What was added, each with its place in the written text, in order.
    additions: Vec<(usize, String)>,
}

impl Metered {
    /// For the theme's own templates, whose work grows only with the page.
    pub fn unchanged(written: Arc<Source>) -> Self {
        Self { given: written.clone(), written, additions: Vec::new() }
    }

    pub fn new(written: Arc<Source>) -> Self {
        let mut additions = additions(&tags(&written.text));
        additions.sort_by_key(|(at, _)| *at);
        let (mut text, mut copied) = (String::new(), 0);
        for (at, added) in &additions {
            text.extend([&written.text[copied..*at], added]);
            copied = *at;
        }
        text += &written.text[copied..];
        Self { given: Source::new(written.path.clone(), text), written, additions }
    }

    /// The written text that a range of the given text comes from.
    pub fn span(&self, range: std::ops::Range<usize>) -> Span {
        let written = |offset: usize| {
            self.additions.iter().fold(offset, |offset, (at, added)| match offset > *at {
                true => offset.saturating_sub(added.len()).max(*at),
                false => offset,
            })
        };
        self.written.span(written(range.start)..written(range.end))
    }
}

fn additions(tags: &[Tag]) -> Vec<(usize, String)> {
    let mut added = Vec::new();
    // Each loop or component that is open, with the tokens that come before its body.
    let (mut open, mut tokens) = (Vec::new(), 0);
    let call = |steps| format!("if 1 | {TURNS}(each={}) %}}{{% endif ", STEPS_PER_CALL + steps);
    for tag in tags {
        tokens += tag.tokens.len();
        let mut close = || {
            let (first, before): (&Tag, usize) = open.pop()?;
            let size = (tokens - before) / TOKENS_PER_STEP + (tag.end - first.end) / BYTES_PER_STEP;
            Some((first, 1 + size))
        };
        match (tag.keyword(), &tag.tokens[..]) {
            ("endfor", _) if let Some((first, each)) = close() => {
                added.extend(turns(&first.tokens, each, |_| false, first.end));
            }
            ("endcomponent", _) if let Some((first, steps)) = close() => {
                added.push((first.end, format!(" %}}{{% {}", call(steps))));
            }
            ("for" | "component", _) => open.push((tag, tokens)),
            ("include", [word, ..]) => added.push((word.start, call(0) + "%}{% ")),
            // It captures what follows.
            ("set" | "set_global", [_, _, rest @ ..])
                if rest.first().is_none_or(|it| it.text == "|") =>
            {
                added.push((tag.end, format!(" | {COPY} ")));
            }
            _ => {}
        }
        if tag.keyword() != "component" {
            added.extend((1..tag.tokens.len()).flat_map(|place| in_expression(tag, place)));
        }
    }
    added
}

fn in_expression(tag: &Tag, place: usize) -> Vec<(usize, String)> {
    let (before, token, after) =
        (&tag.tokens[place - 1], &tag.tokens[place], &tag.tokens[place + 1..]);
    let copy = |at: usize| vec![(at, format!(" | {COPY} "))];
    match token.text {
        "~" => copy(token.start),
        "|" if after.first().is_some_and(|name| !QUICK_FILTERS.contains(&name.text)) => {
            copy(token.start)
        }
        "..." => {
            let ends =
                |it: &&Token| it.depth < token.depth || it.depth == token.depth && it.text == ",";
            after.iter().find(ends).map_or_else(Vec::new, |end| copy(end.start))
        }
        "for" if token.depth > 0 && !matches!(before.text, "." | "(" | "," | "<") => {
            let ends =
                |it: &Token| it.depth < token.depth || it.depth == token.depth && it.text == "if";
            let is_list =
                after.iter().find(|it| it.depth < token.depth).is_some_and(|it| it.text == "]");
            if is_list { turns(&tag.tokens[place..], 2, ends, tag.end) } else { Vec::new() }
        }
        _ => Vec::new(),
    }
}

/// Pays for the loop that `tokens` begin with. What it goes through stands between `in` and the
/// first token that `ends` it, or else `end`.
fn turns(
    tokens: &[Token],
    each: usize,
    ends: impl Fn(&Token) -> bool,
    end: usize,
) -> Vec<(usize, String)> {
    let Some(word) = tokens.iter().take(5).position(|token| token.text == "in") else {
        return Vec::new();
    };
    let end = tokens[word..].iter().find(|token| ends(token)).map_or(end, |token| token.start);
    vec![(tokens[word].end(), " (".to_owned()), (end, format!(") | {TURNS}(each={each}) "))]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn render(text: &str) -> (String, u64) {
        let mut tera = tera::Tera::new();
        super::super::register(&mut tera);
        tera.add_raw_templates([("part.html", " part "), ("t.html", text)]).unwrap();
        let mut context = tera::Context::new();
        context
            .insert("it", &serde_json::json!({"for": [3, 1, 2], "html": "<b>", "map": {"a": 1}}));
        let (rendered, spent) = super::super::render(&tera, "t.html", &context);
        (rendered.unwrap(), spent.steps)
    }

    #[test]
    fn counting_changes_nothing_that_a_template_prints() {
        for text in [
            "a {%- for n in it.for | sort -%} {{ n }} {%- else %}none{% endfor %} b",
            "{%for k,v in it.map%}{{k~v}}{%endfor%}{% for n in [] if it.no else [1] %}{{ n }}{% endfor %}",
            "{{ [n * 2 for n in it.for if n > 1] }}{{ [[m for m in it.for] for n in it.for] }}",
            "{{ [...it.for, 4, ...it.for] }}{{ {...it.map, \"b\": 2} }}",
            "{{ it.html | safe ~ \"|~ %} for \\\" x\" ~ (1 + 2) }}{{ 2 * 3 | abs + -1 | abs }}{{ not it.html | upper }}{{ it.html | upper }}",
            "a {%- include \"part.html\" -%} b {% include \"part.html\" %} é",
            "{% set a %} <i>{{ it.html }} {% endset %}{{ a }}{% set b | upper -%} x{% endset %}{{ b }}",
            "{% component c(n: integer = 1) -%} {{ n }} {% endcomponent c %}{{ <c n={2} /> }}",
            "{% raw %}{% endraws %}{{ a ~ b }}{%- endraw -%} {{ 1 ~ 2 }}",
            "{# {% for #}{% raw %}{% for a in b %}{{ a ~ b }}{% endraw %}{{ it.no | default(value=1) ~ 2 }}",
        ] {
            let metered = Metered::new(Source::new("t.html", text));
            let (printed, steps) = render(&metered.given.text);
            assert_eq!(printed, render(text).0, "{text}");
            assert!(steps > 0, "{text}");
        }
    }

    #[test]
    fn a_place_after_an_addition_is_found_in_the_written_text() {
        let metered = Metered::new(Source::new("t.html", "{{ a ~ b ~ wrong }}"));
        let start = metered.given.text.find("wrong").unwrap();
        assert_eq!(metered.span(start..start + 5).range, 11..16);
    }
}
