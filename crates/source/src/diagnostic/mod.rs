//! The one way that anything reports a problem: where, what, and how to mend it.

mod advice;
mod render;
mod rewritten;
mod source;
mod suggest;

use serde_json::{Value, json};

pub use advice::{Advice, Format};
pub use rewritten::Origin;
pub(crate) use source::BETWEEN_CELLS;
pub use source::{Source, Span, cell_name};
pub use suggest::{nearest, suggest};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
    /// Never a failure, even under `--strict`: see [`Diagnostic::advice`].
    Advice,
}

impl Severity {
    fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Advice => "advice",
        }
    }
}

/// A problem in a packet or an input. Boxed, so that a `Result` holding one stays small.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    pub severity: Severity,
    /// What it becomes, if it is advice.
    severity_in_format_2: Severity,
    pub message: String,
    pub span: Option<Span>,
    /// A few words shown beside the marked text.
    pub label: Option<String>,
    /// The dotted path of the value at fault, for callers that have a form and no file.
    pub field: Option<String>,
    /// Other places involved, such as the block that called a failing script.
    pub related: Vec<(Span, String)>,
    pub hints: Vec<String>,
    /// It only follows from another problem, and is left out when that one is shown.
    pub is_echo: bool,
    /// Nothing else can be judged until it is mended, so other problems are left out.
    pub hides_others: bool,
    /// Other problems of the same cause, which are counted and not shown.
    pub repeats: Vec<Diagnostic>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            severity_in_format_2: Severity::Advice,
            message: message.into(),
            span: None,
            label: None,
            field: None,
            related: Vec::new(),
            hints: Vec::new(),
            is_echo: false,
            hides_others: false,
            repeats: Vec::new(),
        }))
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::error(message).severity(Severity::Warning)
    }

    pub fn severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }

    pub fn at(mut self, span: impl Into<Option<Span>>) -> Self {
        self.span = span.into();
        self
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = Some(label.into());
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub fn also(mut self, span: impl Into<Option<Span>>, label: impl Into<String>) -> Self {
        if let Some(span) = span.into() {
            self.related.push((span, label.into()));
        }
        self
    }

    /// Points at the caller too, or at the caller alone if the problem has no place of its own.
    pub fn called_from(self, span: impl Into<Option<Span>>, label: impl Into<String>) -> Self {
        match self.span {
            Some(_) => self.also(span, label),
            None => self.at(span),
        }
    }

    /// Adds a hint if the line at fault, or the one before, holds a space that only looks like one.
    pub fn minding_odd_spaces(self) -> Self {
        let Some(span) = &self.span else { return self };
        let (source, line) = (&span.source, span.line_and_column().0);
        let odd = [line, line - 1].into_iter().find(|line| {
            source.text[source.line_range(*line)]
                .contains(['\u{a0}', '\u{202f}', '\u{200b}', '\u{3000}'])
        });
        match odd {
            Some(line) => self.hint(format!("line {line} has a no-break or invisible space, as pasted text often does: retype its spaces")),
            None => self,
        }
    }

    pub fn echo(mut self) -> Self {
        self.is_echo = true;
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The shape that `--json` and the browser's tools receive.
    pub fn to_json(&self) -> Value {
        let place = |span: &Span| {
            let (line, column) = span.line_and_column();
            let mut place = json!({"file": span.source.path, "line": line, "column": column});
            if let Some(sheet) = &span.source.sheet {
                place["sheet"] = sheet.as_str().into();
                place["cell"] = cell_name(line, column).into();
            }
            place
        };
        let mut json = json!({
            "severity": self.severity.name(),
            "message": self.message,
            "file": null, "line": null, "column": null,
            "label": self.label,
            "field": self.field,
            "hints": self.hints,
        });
        if let Some(Value::Object(place)) = self.span.as_ref().map(place) {
            place.into_iter().for_each(|(key, value)| json[key] = value);
        }
        let related = self.related.iter().map(|(span, label)| {
            let mut place = place(span);
            place["label"] = json!(label);
            place
        });
        json["related"] = related.collect();
        if !self.repeats.is_empty() {
            json["count"] = json!(1 + self.repeats.len());
            json["repeats"] = self.repeats.iter().map(Self::to_json).collect();
        }
        json
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

/// Lets `?` pass one problem out of a function that may report several.
impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(problem: Diagnostic) -> Self {
        vec![problem]
    }
}
