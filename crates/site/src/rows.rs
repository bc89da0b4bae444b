//! The rows of a registry or a deck: what each is called, its address, and where it was written.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::address::{loose, slug, spelled_slug};
use crate::language::cells::shown;
use rulepress_engine::blocks::{Row, data_at};
use rulepress_engine::{Bindings, Engine, Reads, text_of};
use rulepress_source::diagnostic::{Diagnostic, Span, suggest};
use rulepress_source::document::Node;
use rulepress_source::language::Language;

/// The words in the heading of what a designer writes only for themselves.
const NOTES: &str =
    "note notes comment comments todo notiz notizen kommentar commentaire commentaires nota notas";
/// The headings of a name, as `loose` spells them. The first release knew only the first three.
const NAMES: [&str; 9] =
    ["name", "title", "id", "cardname", "card", "titel", "nom", "nombre", "titre"];
/// A longer cell makes no readable address.
const LONGEST_QUALIFIER: usize = 24;
/// How far into a data file a row is looked for.
const DEEPEST_ROW: usize = 4;

pub struct NamedRow<'e> {
    pub row: Row,
    pub name: String,
    /// Its id, or else its name.
    pub id: String,
    /// The last part of its address.
    pub slug: String,
    /// What tells it from others of its name, such as its color.
    pub qualifier: Option<String>,
    pub origin: Option<Span>,
    written: Option<Node<'e>>,
    has_own_id: bool,
}

impl NamedRow<'_> {
    pub fn title(&self) -> String {
        self.qualifier.as_ref().map_or(self.name.clone(), |it| format!("{} ({it})", self.name))
    }

    pub fn title_in(&self, language: &Language) -> String {
        let name = shown(language, &self.name);
        self.qualifier
            .as_ref()
            .map_or(name.to_owned(), |it| format!("{name} ({})", shown(language, it)))
    }

    /// Where one of its cells was written, or else the row.
    pub fn place_of(&self, field: &str) -> Option<Span> {
        let cell = self.written.as_ref().and_then(|row| row.get(field)?.span());
        cell.or_else(|| self.origin.clone())
    }
}

/// What the rows are for.
pub struct Purpose {
    /// `registry` or `deck`.
    pub owner: &'static str,
    /// `page` or `card`.
    pub each: &'static str,
    pub most: usize,
    /// The setting that names the field of each row's id.
    pub id_key: &'static str,
}

/// The rows that `settings` asks for, and the field that names them. One with no name is reported.
pub fn read<'e>(
    engine: &'e Engine,
    settings: &Node,
    purpose: &Purpose,
    problems: &mut Vec<Diagnostic>,
) -> Result<(Vec<NamedRow<'e>>, Option<String>), Vec<Diagnostic>> {
    let Purpose { owner, each, most, id_key } = purpose;
    let expression = settings.near("rows");
    let rows = Row::all(engine, &expression, &Bindings::default())?;
    if rows.len() > *most {
        let problem = expression.error(format!("a {owner} has at most {most} rows"));
        return Err(problem.hint("choose fewer").into());
    }
    let name_field = name_field(settings, &rows, purpose)?;
    let id_field = settings.get(id_key).map(|node| field_asked_for(&node, &rows)).transpose()?;
    let written = locate(engine, &text_of(expression.value), &rows, name_field.as_deref());

    let mut named = Vec::with_capacity(rows.len());
    for (row, written) in rows.into_iter().zip(written) {
        let origin = written.as_ref().and_then(Node::span).or_else(|| expression.span());
        let name = name_field.as_ref().map_or(Some(&row.key), |field| row.value.get(field));
        let name = name.map(text_of).unwrap_or_default();
        if name.trim().is_empty() {
            let field = name_field.as_deref().unwrap_or("name");
            let problem = format!("this row has no `{field}`, so it can't have a {each}");
            problems.push(Diagnostic::error(problem).at(origin).hint("name it, or remove it"));
            continue;
        }
        let id = (id_field.as_ref().or_else(|| field_named(&row, "id")))
            .and_then(|field| row.value.get(field))
            .or(row.key.is_string().then_some(&row.key));
        let id = id.map(text_of).filter(|id| !id.trim().is_empty());
        let (has_own_id, id) = (id.is_some(), id.unwrap_or_else(|| name.clone()));
        let (slug, qualifier) = (slug(&id), None);
        named.push(NamedRow { row, name, id, slug, qualifier, origin, written, has_own_id });
    }
    let hidden = settings.get("show").and_then(|show| show.get("hide"));
    let hidden = hidden.iter().flat_map(|it| it.children().chain([it.clone()]));
    let hidden = hidden.map(|it| loose(&text_of(it.value)));
    tell_apart(&mut named, &hidden.collect::<Vec<_>>());
    Ok((named, name_field))
}

/// The field that gives each row its title. None means its key in a map.
fn name_field(
    settings: &Node,
    rows: &[Row],
    Purpose { owner, each, .. }: &Purpose,
) -> Result<Option<String>, Diagnostic> {
    let Some(first) = rows.first() else { return Ok(None) };
    let asked = settings.get("name").and_then(|node| node.value.as_str());
    let found = match asked {
        Some(name) => field_named(first, name),
        None => {
            let names = if first.key.is_string() { &NAMES[..3] } else { &NAMES[..] };
            let fields = || first.value.as_object().into_iter().flat_map(|it| it.keys());
            let exact = names.iter().take(3).find_map(|name| field_named(first, name));
            exact.or_else(|| {
                names[3..].iter().find_map(|name| fields().find(|it| loose(it) == *name))
            })
        }
    };
    if found.is_some() || (asked.is_none() && first.key.is_string()) {
        return Ok(found.cloned());
    }
    let wanted = asked.unwrap_or("name");
    let fields = fields_of([first]);
    let hint = match (asked, fields.first()) {
        (None, Some(field)) => {
            format!("if they are named by their first column, write `name = \"{field}\"`")
        }
        _ => suggest(wanted, fields),
    };
    Err(settings
        .near("name")
        .error(format!("these rows have no `{wanted}` to name their {each}s by"))
        .hint(hint)
        .hint(format!("set the {owner}'s `name` to the field that names a row")))
}

pub fn is_notes(heading: &str) -> bool {
    let mut words = heading.split(|letter: char| !letter.is_alphabetic()).map(loose);
    words.any(|word| NOTES.split(' ').any(|it| it == word))
}

pub fn field_named<'r>(row: &'r Row, name: &str) -> Option<&'r String> {
    row.value.as_object()?.keys().find(|field| field.eq_ignore_ascii_case(name))
}

/// Every field that some row has, in the order that they are met.
pub fn fields_of<'r>(rows: impl IntoIterator<Item = &'r Row>) -> Vec<&'r str> {
    let mut seen = HashSet::new();
    let all = rows.into_iter().filter_map(|row| row.value.as_object()).flat_map(|it| it.keys());
    all.map(String::as_str).filter(|field| seen.insert(*field)).collect()
}

/// The field that a setting names, as the rows spell it.
pub fn field_asked_for<'r>(
    setting: &Node,
    rows: impl IntoIterator<Item = &'r Row>,
) -> Result<String, Diagnostic> {
    let (asked, fields) = (text_of(setting.value), fields_of(rows));
    let found = fields.iter().find(|field| field.to_lowercase() == asked.to_lowercase());
    match found {
        Some(field) => Ok((*field).to_owned()),
        None if fields.is_empty() => Ok(asked),
        None => Err(setting
            .error(format!("these rows have no column `{asked}`"))
            .hint(suggest(&asked, fields))),
    }
}

/// A name with each `{field}` in it replaced by what `spell` makes of the row's value.
pub fn filled(pattern: &str, row: &Row, spell: fn(&str) -> String) -> String {
    let filled = pattern.split_once('{').and_then(|(before, rest)| {
        let (field, after) = rest.split_once('}')?;
        let value = spell(&text_of(&row.value[field_named(row, field)?]));
        Some(format!("{before}{value}{}", filled(after, row, spell)))
    });
    filled.unwrap_or_else(|| pattern.to_owned())
}

/// Gives rows that would share an address their own: by their signs, as in `strike-plus`, and then
/// by another column, as in `gale-red`. Those that nothing tells apart still clash.
fn tell_apart(rows: &mut [NamedRow], hidden: &[String]) {
    for place in sharing_a_slug(rows).concat() {
        rows[place].slug = spelled_slug(&rows[place].id);
    }
    let groups = sharing_a_slug(rows);
    if groups.is_empty() {
        return;
    }
    let mut fields = qualifying_fields(rows);
    fields.retain(|field| !is_notes(field) && !hidden.contains(&loose(field)));
    for group in groups {
        let cells = |field: &String| {
            let cells: Vec<_> = group.iter().map(|&at| cell(&rows[at].row, field)).collect();
            let distinct: HashSet<_> = cells.iter().map(|text| spelled_slug(text)).collect();
            let is_short = cells.iter().all(|text| text.chars().count() <= LONGEST_QUALIFIER);
            (is_short && distinct.len() == group.len()).then(|| (field.clone(), cells))
        };
        // An id that is given twice is a slip.
        let is_by_name = group.iter().all(|&at| !rows[at].has_own_id);
        let Some((field, cells)) = fields.iter().filter(|_| is_by_name).find_map(cells) else {
            continue;
        };
        for (&at, text) in group.iter().zip(cells).filter(|(_, text)| !text.is_empty()) {
            let is_word = text.contains(char::is_alphabetic);
            let qualifier = if is_word { text } else { format!("{field} {text}") };
            rows[at].slug = format!("{}-{}", rows[at].slug, spelled_slug(&qualifier));
            rows[at].qualifier = Some(qualifier);
        }
    }
}

fn cell(row: &Row, field: &str) -> String {
    row.value.get(field).map(text_of).unwrap_or_default().trim().to_owned()
}

fn sharing_a_slug(rows: &[NamedRow]) -> Vec<Vec<usize>> {
    let mut groups: HashMap<&str, Vec<usize>> = HashMap::with_capacity(rows.len());
    for (place, row) in rows.iter().enumerate() {
        groups.entry(&row.slug).or_default().push(place);
    }
    groups.into_values().filter(|group| group.len() > 1).collect()
}

/// Columns of plain words come first, and of those the ones that sort rows into few kinds.
fn qualifying_fields(rows: &[NamedRow]) -> Vec<String> {
    let mut fields = fields_of(rows.iter().map(|it| &it.row));
    fields.sort_by_cached_key(|field| {
        let values: HashSet<String> = rows.iter().map(|it| cell(&it.row, field)).collect();
        let is_words = |text: &String| text.chars().all(|it| it.is_alphabetic() || it == ' ');
        (!values.iter().all(is_words), values.len() * 2 > rows.len())
    });
    fields.into_iter().map(str::to_owned).collect()
}

/// Where each row was written: by its place if the expression is a plain path into a data file, and
/// otherwise the row of its name that is most like it.
pub fn locate<'e>(
    engine: &'e Engine,
    expression: &str,
    rows: &[Row],
    name_field: Option<&str>,
) -> Vec<Option<Node<'e>>> {
    let expression = expression.trim_start_matches("= ").trim();
    if let Some(list) = data_at(engine, expression) {
        return list.children().map(Some).collect();
    }
    let name_of = |row: &Value| Some(text_of(row.get(name_field?)?));
    let mut reads = Reads::default();
    reads.add_expression(expression);
    let files = engine.data().iter().filter(|(it, _)| reads.all_data || reads.files.contains(*it));
    let mut level: Vec<Node> = files.map(|(_, file)| file.root()).collect();
    let mut by_name: HashMap<String, Vec<Node>> = HashMap::new();
    for _ in 0..DEEPEST_ROW {
        let holds_more = |node: &Node| node.value.is_object() || node.value.is_array();
        level = level.iter().flat_map(Node::children).filter(holds_more).collect();
        for (name, node) in level.iter().filter_map(|node| Some((name_of(node.value)?, node))) {
            by_name.entry(name).or_default().push(node.clone());
        }
    }
    let likest = |row: &Row| {
        let shared = |node: &&Node| {
            let fields = node.value.as_object().into_iter().flatten();
            fields.filter(|(field, value)| row.value.get(field) == Some(value)).count()
        };
        // Comparing every pair of a thousand namesakes would take long.
        let namesakes = by_name.get_mut(&name_of(&row.value)?)?;
        let best = namesakes.iter().take(64).rev().max_by_key(shared)?.clone();
        // The next row that is just the same was written elsewhere.
        if namesakes.len() > 1 {
            namesakes.retain(|node| !std::ptr::eq(node.value, best.value));
        }
        Some(best)
    };
    rows.iter().map(likest).collect()
}
