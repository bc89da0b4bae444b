//! LibreOffice's workbooks. `calamine` gives their values, but not that 0.05 is shown as 5% or that
//! cells are merged, and it lays out every repeated cell in memory. So the file is first surveyed.

use std::collections::HashMap;

use calamine::{Data, OdsError, Reader, SheetVisible};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::archive::Bytes;
use super::grid::{Area, Grid, Room};
use super::{Refusal, Sheet, Workbook, cells};
use rulepress_source::document::SheetCell;
use rulepress_source::quantity::number;

pub struct Ods {
    workbook: calamine::Ods<Bytes>,
    surveys: HashMap<String, Survey>,
}

/// What one sheet shows, beyond its values.
#[derive(Default)]
struct Survey {
    shown: Vec<(Area, Shown)>,
    merged: Vec<Area>,
}

#[derive(Default)]
struct Shown {
    text: String,
    /// Such as `percentage`. It is empty for a cell with no value.
    kind: String,
    has_formula: bool,
}

impl From<OdsError> for Refusal {
    fn from(error: OdsError) -> Self {
        match error {
            OdsError::Password => Self::Locked,
            OdsError::InvalidMime(_) => Self::NotAWorkbook("a document, not a workbook"),
            other => Self::damaged(other),
        }
    }
}

impl Ods {
    /// `content` is the text of `content.xml`.
    pub fn open(bytes: Bytes, content: &str) -> Result<Self, Refusal> {
        let surveys = survey(content)?;
        Ok(Self { workbook: calamine::Ods::new(bytes)?, surveys })
    }
}

impl Workbook for Ods {
    fn sheets(&self) -> Vec<Sheet> {
        let sheet = |it: &calamine::Sheet| Sheet {
            name: it.name.clone(),
            is_hidden: it.visible != SheetVisible::Visible,
        };
        self.workbook.sheets_metadata().iter().map(sheet).collect()
    }

    fn grid(&mut self, sheet: &str, room: &mut Room) -> Result<Grid, Refusal> {
        let values = self.workbook.worksheet_range(sheet)?;
        let Survey { shown, merged } = self.surveys.remove(sheet).unwrap_or_default();
        let mut grid = Grid::new(sheet, room);
        for ((rows, columns), shown) in shown {
            let value = values.get_value((*rows.start() as u32, *columns.start() as u32));
            let cell = shown.cell(value.cloned().unwrap_or_default());
            for at in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
                grid.set(at, cell.clone(), room)?;
            }
        }
        grid.merge(&merged, room)?;
        Ok(grid)
    }
}

impl Shown {
    fn cell(self, value: Data) -> SheetCell {
        let has_text = self.text.contains(|it: char| it.is_ascii_digit() || it.is_alphabetic());
        match value {
            _ if self.is_error(&value) => cells::failed(self.text),
            Data::Empty if self.has_formula && self.kind.is_empty() && !self.has_paragraph() => {
                cells::uncalculated()
            }
            Data::Empty => cells::text(self.text),
            Data::Float(value) => {
                let (value, sign) =
                    if self.kind == "percentage" { (value * 100.0, "%") } else { (value, "") };
                let shown = has_text.then(|| with_a_point(self.text.trim(), value));
                cells::number(value, &shown.unwrap_or_else(|| cells::general(value) + sign))
            }
            Data::DurationIso(_) if has_text => cells::text(self.text),
            Data::DateTimeIso(_) if has_text && self.lacks_year() => {
                SheetCell { complaint: Some(cells::may_be_no_date), ..cells::plain(value) }
            }
            _ => cells::plain(value),
        }
    }

    /// LibreOffice saves `#DIV/0!` or `Err:502` over a value of nothing, in its user's language.
    fn is_error(&self, value: &Data) -> bool {
        let is_nothing = *value == "" || *value == 0.0;
        let text = self.text.trim();
        let is_named = text.strip_prefix('#').is_some_and(|it| it.starts_with(char::is_alphabetic));
        self.has_formula && is_nothing && (is_named || text.starts_with("Err:"))
    }

    /// A formula that gives empty text has an empty paragraph.
    fn has_paragraph(&self) -> bool {
        !self.text.is_empty()
    }

    fn lacks_year(&self) -> bool {
        let words = self.text.split(|letter: char| !letter.is_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let is_year = |word: &&str| word.len() == 4 && word.parse::<u32>().is_ok();
        words.len() == 2 && !words.iter().any(is_year)
    }
}

/// A number is shown in its author's language, and its value tells which mark is the decimal one.
fn with_a_point(shown: &str, value: f64) -> String {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let Some((start, last)) = shown.find(is_digit).zip(shown.rfind(is_digit)) else {
        return shown.to_owned();
    };
    // As in `,50`.
    let start = start - usize::from(value.abs() < 1.0 && shown[..start].ends_with(','));
    let (before, digits, after) = (&shown[..start], &shown[start..=last], &shown[last + 1..]);
    let digits = digits.replace(['\u{a0}', '\u{202f}'], " ");
    let digits = if digits.contains('/') { digits } else { digits.replace(' ', "") };
    let miss = |mark| number(&digits, mark)?.as_f64().map(|read| (read - value.abs()).abs());
    let has_decimal_comma = miss(',').is_some_and(|comma| miss('.').is_none_or(|it| comma < it));
    let swap = |letter| match letter {
        ',' if has_decimal_comma => '.',
        '.' if has_decimal_comma => ',',
        other => other,
    };
    let after = if after.trim() == "%" { "%" } else { after };
    format!("{before}{}{after}", digits.chars().map(swap).collect::<String>())
}

fn survey(content: &str) -> Result<HashMap<String, Survey>, Refusal> {
    let mut reader = quick_xml::Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut all, mut room) = (HashMap::new(), Room::default());
    let (mut sheet, mut survey) = (String::new(), Survey::default());
    let (mut row, mut rows, mut column) = (0_usize, 1, 0_usize);
    loop {
        match reader.read_event().map_err(Refusal::damaged)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => {
                    (sheet, row) = (attribute(&tag, "table:name")?, 0);
                    room.start_sheet();
                }
                "table:table-row" => {
                    (rows, column) = (count(&tag, "table:number-rows-repeated")?, 0)
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let columns = count(&tag, "table:number-columns-repeated")?;
                    let reaching = |rows: usize, columns: usize| {
                        (
                            row..=row.saturating_add(rows - 1),
                            column..=column.saturating_add(columns - 1),
                        )
                    };
                    let down = count(&tag, "table:number-rows-spanned")?;
                    let across = count(&tag, "table:number-columns-spanned")?;
                    survey.merged.extend((down > 1 || across > 1).then(|| reaching(down, across)));
                    let (shown, bytes) = read_cell(&tag, &mut reader)?;
                    if bytes > 0 {
                        let area = reaching(rows, columns);
                        let bytes = bytes.saturating_mul(rows).saturating_mul(columns);
                        room.take(&sheet, (*area.0.end(), *area.1.end()), bytes)?;
                        survey.shown.push((area, shown));
                    }
                    column = column.saturating_add(columns);
                }
                _ => {}
            },
            Event::End(tag) => match tag.name().as_ref() {
                "table:table" => drop(all.insert(sheet.clone(), std::mem::take(&mut survey))),
                "table:table-row" => row = row.saturating_add(rows),
                _ => {}
            },
            Event::Eof => return Ok(all),
            _ => {}
        }
    }
}

/// Reads to the end of a cell. Also gives about how many bytes it holds, and 0 for a blank.
fn read_cell(
    cell: &BytesStart,
    reader: &mut quick_xml::Reader<&[u8]>,
) -> Result<(Shown, usize), Refusal> {
    let (mut shown, mut bytes) = (Shown::default(), 0_usize);
    for found in cell.attributes() {
        let found = found.map_err(Refusal::damaged)?;
        match found.key.as_ref() {
            "office:value-type" => shown.kind = found.value.to_string(),
            "table:formula" => shown.has_formula = true,
            key if key.starts_with("office:") => {}
            _ => continue,
        }
        bytes += found.value.len();
    }
    loop {
        match reader.read_event().map_err(Refusal::damaged)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "text:p" => shown.text.push('\n'),
                "text:s" => {
                    shown.text.push(' ');
                    bytes = bytes.saturating_add(count(&tag, "text:c")?);
                }
                name if name.starts_with("text:") => {}
                // A comment or a drawing.
                _ => reader.read_to_end(tag.name()).map(drop).map_err(Refusal::damaged)?,
            },
            Event::Text(text) if shown.has_paragraph() => shown.text += &text.xml10_content(),
            Event::GeneralRef(name) => {
                let written = format!("&{};", name.xml10_content());
                shown.text += &quick_xml::escape::unescape(&written).map_err(Refusal::damaged)?;
            }
            Event::End(tag) if tag.name() == cell.name() => break,
            Event::Eof => return Err(Refusal::damaged("it ends inside a cell")),
            _ => {}
        }
    }
    let bytes = bytes.saturating_add(shown.text.trim().len());
    Ok((shown, bytes))
}

fn attribute(tag: &BytesStart, name: &str) -> Result<String, Refusal> {
    let Some(found) = tag.try_get_attribute(name).map_err(Refusal::damaged)? else {
        return Ok(String::new());
    };
    Ok(found.normalized_value(XmlVersion::Implicit1_0).map_err(Refusal::damaged)?.into_owned())
}

/// How many times something stands, which is at least once.
fn count(tag: &BytesStart, name: &str) -> Result<usize, Refusal> {
    Ok(attribute(tag, name)?.parse().unwrap_or(1).max(1))
}
