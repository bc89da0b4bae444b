//! `{snippet}`: a Markdown template, shown in a page for a row. Each use is computed as a page of its
//! own, as a registry's row is, and is then set aside for its page to show.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Map, Value};

use crate::expressions::{self, literal};
use crate::markdown::{Call, Manuscript};
use crate::nesting::{self, Chain};
use crate::packet::FrontMatter;
use crate::page::Page;
use crate::theme::Theme;
use rulepress_engine::blocks::{Kind, Row};
use rulepress_engine::{Bindings, Computed, Engine, text_of};
use rulepress_source::diagnostic::{Diagnostic, suggest};
use rulepress_source::document::{Node, kind_of};

const FOLDER: &str = "snippets/";
const SNIPPETS: nesting::Kind = nesting::Kind {
    plural: "snippets",
    deepest: 8,
    most_in_a_page: 2000,
    circle: ["these snippets show each other", "take one of them out"],
};

struct Caller<'a> {
    engine: &'a Engine,
    theme: &'a Theme,
    /// Each template is parsed once.
    parsed: HashMap<String, Arc<Manuscript>>,
    shown: Vec<Page>,
    chain: Chain,
}

/// Every use of a snippet. Each page's `snippets` are places in this list.
pub fn gather(
    engine: &Engine,
    theme: &Theme,
    pages: &mut [Page],
    problems: &mut Vec<Diagnostic>,
) -> Vec<Page> {
    let (parsed, shown, chain) = Default::default();
    let mut caller = Caller { engine, theme, parsed, shown, chain };
    for page in pages {
        caller.chain = Chain::default();
        caller.add_to(page, problems);
    }
    caller.shown
}

impl Caller<'_> {
    fn add_to(&mut self, page: &mut Page, problems: &mut Vec<Diagnostic>) {
        let Some(text) = page.manuscript.clone().filter(|it| !it.calls.is_empty()) else { return };
        for call in &text.calls {
            let places = self.call(call, page, problems).unwrap_or_else(|found| {
                let shown_at = page.origin.clone().filter(|_| page.row.is_some());
                let placed = found
                    .into_iter()
                    .map(|it| it.called_from(call.fence.clone(), "in this snippet"));
                problems
                    .extend(placed.map(|it| it.also(shown_at.clone(), "which is shown for this")));
                Vec::new()
            });
            page.snippets.push(places);
        }
    }

    fn call(
        &mut self,
        call: &Call,
        page: &Page,
        problems: &mut Vec<Diagnostic>,
    ) -> Result<Vec<usize>, Vec<Diagnostic>> {
        let Some(body) = &call.body else { return Ok(Vec::new()) };
        let asked = body.root().near("use");
        let (name, manuscript) = self.template(&asked, problems)?;
        let mut places = Vec::new();
        for (row, expression) in self.rows(&body.root(), page)? {
            let number = self.chain.count();
            self.chain
                .add_bytes(&SNIPPETS, manuscript.marked_html().len())
                .and_then(|()| self.chain.enter(&SNIPPETS, &name))
                .map_err(|problem| problem.at(asked.span()))?;
            let mut shown = Page {
                address: format!("{}#{number}", page.address),
                name: name.clone(),
                origin: Some(call.fence.clone()),
                manuscript: Some(manuscript.clone()),
                row: Some(row),
                row_expression: Some(expression),
                is_snippet: true,
                ..Page::default()
            };
            places.push(self.shown.len());
            self.shown.push(Page::default());
            self.add_to(&mut shown, problems);
            self.chain.leave();
            self.shown[places[places.len() - 1]] = shown;
        }
        Ok(places)
    }

    fn template(
        &mut self,
        asked: &Node,
        problems: &mut Vec<Diagnostic>,
    ) -> Result<(String, Arc<Manuscript>), Diagnostic> {
        let written = text_of(asked.value);
        let name = written
            .trim_start_matches("templates/")
            .trim_start_matches(FOLDER)
            .trim_end_matches(".md");
        let files = [format!("{FOLDER}{name}.md"), format!("{name}.md")];
        let Some(file) = files.into_iter().find(|file| self.theme.is_own(file)) else {
            let known = self.theme.own_names().filter_map(|it| it.strip_suffix(".md"));
            let problem = asked.error(format!("there is no snippet `{name}`"));
            let problem =
                problem.hint(suggest(name, known.map(|it| it.trim_start_matches(FOLDER))));
            return Err(problem.hint(format!("write it in `templates/{FOLDER}{name}.md`")));
        };
        let source = self.theme.source(&file, asked.span())?;
        let manuscript = self.parsed.entry(file).or_insert_with(|| {
            let (_, start) = FrontMatter::read(source, problems);
            let text = Manuscript::parse(source, start, &self.theme.language, problems);
            let terms = text
                .definitions
                .iter()
                .map(|it| ("define a term", Some(source.span(it.range.clone()))));
            let blocks = text.sheet.blocks.iter();
            let studies = blocks
                .clone()
                .filter(|it| it.kind == Kind::Study)
                .map(|it| ("hold a study", it.fence.clone()));
            let exports =
                blocks.filter(|it| it.is_exported()).map(|it| ("export a block", it.fence.clone()));
            problems.extend(terms.chain(studies).chain(exports).map(|(what, span)| {
                let problem = Diagnostic::error(format!(
                    "a snippet can't {what}, since it may be shown many times"
                ));
                problem.at(span).hint("move this to a page")
            }));
            Arc::new(text)
        });
        Ok((name.to_owned(), manuscript.clone()))
    }

    /// Whether some template may show a field. The Tuner's copy is public, so it gets no other.
    fn is_named(&self, field: &str) -> bool {
        let mut texts =
            self.theme.own_names().filter_map(|name| self.theme.source(name, None).ok());
        texts.any(|source| source.text.contains(field))
    }

    /// The row of each showing: that of `row`, or each of `rows`, with the other keys as more fields.
    /// With each comes one expression that gives it, by which the Tuner finds it in edited data.
    fn rows(&self, body: &Node, page: &Page) -> Result<Vec<(Value, String)>, Vec<Diagnostic>> {
        let mut bindings = Bindings::default();
        page.row.iter().for_each(|row| bindings.bind("row", Computed::Json(row.clone())));
        let value = |node: &Node, is_expression: bool| match node.value.as_str() {
            Some(text) if is_expression || text.starts_with("= ") => {
                let text = text.trim_start_matches("= ").trim();
                let span = node.span().map(|span| span.narrow_to(text));
                let hint =
                    "a snippet's values may come from `data` and `row`, but not from a block";
                let value = self.engine.evaluate(text, span.as_ref(), &bindings);
                value.map(|value| (value, format!("({text})"))).map_err(|it| it.hint(hint))
            }
            _ => Ok((node.value.clone(), literal(node.value))),
        };
        let (mut more, mut fields) = (Map::new(), Vec::new());
        for (key, node) in body.entries().filter(|(key, _)| !["use", "row", "rows"].contains(key)) {
            let (value, expression) = value(&node, false)?;
            more.insert(key.to_owned(), value);
            fields
                .extend(self.is_named(key).then(|| format!("{}: {expression}", Value::from(key))));
        }
        let (rows, asked) = match (body.get("rows"), body.get("row")) {
            (Some(_), Some(row)) => {
                return Err(row.error("give `row` or `rows`, not both").hint("remove one").into());
            }
            (Some(rows), _) => {
                let all = Row::all(self.engine, &rows, &bindings)?.into_iter();
                let with_expression = |mut row: Row| {
                    let value = row.value.clone();
                    row.value
                        .as_object_mut()
                        .into_iter()
                        .for_each(|it| it.retain(|key, _| self.is_named(key)));
                    (value, expressions::for_row(&rows, &row))
                };
                (all.map(with_expression).collect(), rows)
            }
            (_, Some(row)) => (vec![value(&row, true)?], row),
            _ => match page.row.clone().filter(Value::is_object) {
                Some(row) => (vec![(row, "row".to_owned())], body.clone()),
                None => (vec![(Map::new().into(), "#{}".to_owned())], body.clone()),
            },
        };
        let with_more = |(row, expression): (Value, String)| match row {
            Value::Object(own) => {
                let inner = format!("{expression} + #{{{}}}", fields.join(", "));
                let outer = page.row_expression.as_ref();
                let whole = outer.map(|outer| format!("[{outer}].map(|row| {inner})[0]"));
                Ok((own.into_iter().chain(more.clone()).collect(), whole.unwrap_or(inner)))
            }
            other => Err(asked
                .error(format!("a snippet's row should be a map, not {}", kind_of(&other)))
                .hint("for example, `row: data.monsters.row(\"name\", \"Goblin\")`")
                .into()),
        };
        rows.into_iter().map(with_more).collect()
    }
}
