//! A page's claims, and the expressions in its prose.

use std::collections::HashMap;

use serde_json::Value;

use super::{Book, Computation, PageScope};
use crate::blocks::{Block, Expression};
use crate::{Bindings, Reads, names_in, shown_text};
use rulepress_source::diagnostic::{Advice, Diagnostic, suggest};
use rulepress_source::document::kind_of;
use rulepress_source::{CollectOrdered, SortShared};

impl Book<'_> {
    /// Checks a page's claims and evaluates its prose, once every block is recorded.
    /// [`Self::finish`] adds what its blocks came to.
    pub fn prose(&self, page: usize) -> (Computation, Vec<Diagnostic>) {
        if self.pages[page].is_kept {
            return Default::default();
        }
        let PageScope { sheet, effort, .. } = &self.pages[page];
        let (((values, texts, mut problems), reads), advice) =
            Advice::during(|| Reads::during(|| effort.allowance.during(|| self.values(page))));
        let advice = self.split_off_advice(advice, &mut problems);
        let outdated = (sheet.expressions.iter().enumerate())
            .map(|(place, it)| (place, self.outdated_among(page, || names_in(&it.text))));
        let outdated_values =
            outdated.filter(|(_, outdated)| outdated.age().is_some()).collect_ordered();
        (
            Computation { values, texts, outdated_values, advice, reads, ..Computation::default() },
            problems,
        )
    }

    fn values(&self, page: usize) -> (Vec<Value>, Vec<String>, Vec<Diagnostic>) {
        let sheet = self.pages[page].sheet;
        let mut problems = Vec::new();
        let mut values = Vec::with_capacity(sheet.expressions.len());
        let mut known: HashMap<Vec<String>, Option<Bindings>> = HashMap::new();
        let mut evaluate = |expression: &Expression| {
            let bindings = known
                .entry(names_in(&expression.text))
                .or_insert_with_key(|names| self.bindings(page, names));
            Some(
                expression
                    .evaluate(self.engine, bindings.as_ref()?)
                    .map_err(|problem| self.with_ids(problem, page, expression)),
            )
        };
        for block in &sheet.blocks {
            problems.extend(block.claims.iter().filter_map(|claim| {
                evaluate(claim)?.and_then(|truth| check_claim(claim, &truth, block)).err()
            }));
        }
        let mut texts = Vec::new();
        for expression in &sheet.expressions {
            let is_translated = !self.engine.language().is_plain_english();
            let names = if is_translated { names_in(&expression.text) } else { Vec::new() };
            let (value, wording) = self.wording(page, &names).record(|| evaluate(expression));
            let value = value.map(|value| printable(expression, value?));
            let value = value.and_then(|it| it.map_err(|problem| problems.push(problem)).ok());
            let value = value.unwrap_or_default();
            texts.extend(is_translated.then(|| shown_text(&value, &wording)));
            values.push(value);
        }
        (values, texts, problems)
    }

    /// An expression is given only the blocks that it names, so a slip in a name is explained here.
    fn with_ids(
        &self,
        mut problem: Diagnostic,
        page: usize,
        expression: &Expression,
    ) -> Diagnostic {
        let is_unknown = |name: &String| {
            name != "data"
                && self.find(page, name).is_none()
                && problem.message.contains(&format!("`{name}`"))
        };
        let Some(name) = names_in(&expression.text).into_iter().find(is_unknown) else {
            return problem;
        };
        let mut ids: Vec<&str> = self.pages[page]
            .ids
            .keys()
            .chain(self.exports.keys())
            .copied()
            .chain(["data"])
            .collect();
        ids.extend(self.pages[page].row.map(|_| "row"));
        ids.sort_shared(Ord::cmp);
        ids.dedup();
        problem.hints = vec![suggest(&name, ids)];
        match self.blocks.iter().find(|(_, block)| block.id.as_ref() == Some(&name)) {
            Some((_, block)) => problem.also(
                block.fence.clone(),
                "another page has it, and `export: true` would share it",
            ),
            None => problem,
        }
    }
}

fn check_claim(claim: &Expression, truth: &Value, block: &Block) -> Result<(), Diagnostic> {
    let problem = match truth {
        Value::Bool(true) => return Ok(()),
        Value::Bool(false) => Diagnostic::error(format!(
            "a claim of {} is no longer true",
            block.described()
        ))
        .label("this is now false")
        .hint(
            "reread the prose that it guards, then correct both, or undo the change to the rules",
        ),
        other => {
            Diagnostic::error(format!("a claim must be true or false, not {}", kind_of(other)))
                .hint("compare it with something, as in `ability.mean > 12`")
        }
    };
    Err(problem.at(claim.span.clone()))
}

/// Prose can hold a number, a word or a list of them. Nothing and maps are mistakes.
fn printable(expression: &Expression, value: Value) -> Result<Value, Diagnostic> {
    let hint = match &value {
        Value::Null if expression.may_be_list => return Ok(value),
        Value::Null => "give it a value, or use `?? \"none\"` to say what to show".to_owned(),
        Value::Object(map) => {
            format!("add a field: {}", suggest("", map.keys().map(String::as_str)))
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            "pick a field of each item, as in `list.map(|item| item.name)`".to_owned()
        }
        _ => return Ok(value),
    };
    let problem = Diagnostic::error(format!(
        "this expression gives {}, which can't stand in a sentence",
        kind_of(&value)
    ));
    Err(problem.at(expression.span.clone()).hint(hint))
}
