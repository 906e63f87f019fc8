//! `--update`: writing what the server said into a script.

use std::collections::HashMap;
use std::io;

use serde_json::{Map, Value};

use crate::files::{Source, read_text, with_unix_endings};
use crate::outcome::Edit;
use crate::pattern::{capture_name, is_same, is_wildcard};

/// These differ from run to run, or from server to server.
const CHANGING: [&str; 6] = ["token", "key", "seconds", "ended_at", "revision", "message"];
const CHANGING_IN_ABOUT: [&str; 4] = ["id", "name", "version", "fingerprint"];

/// The text of a script's file with these edits made. Its indentation and its line endings stay as they are.
///
/// Gives `None` if the file has changed since it was read, or is not all UTF-8.
pub fn rewritten(source: &Source, edits: &[&Edit]) -> io::Result<Option<String>> {
    let (text, is_spoilt) = read_text(&source.file)?;
    if is_spoilt || with_unix_endings(&text) != *source.file_text {
        return Ok(None);
    }
    let mut by_line: HashMap<usize, Vec<&Edit>> = HashMap::new();
    for &edit in edits {
        let (Edit::Mend { line, .. } | Edit::Add { after: line, .. }) = edit;
        by_line.entry(*line).or_default().push(edit);
    }
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(source.file_text.split('\n')) {
        lines.push(line.to_owned());
        // In Markdown, a block may be inside a quotation.
        let indentation = &line[..line.find(|c: char| !c.is_whitespace() && c != '>').unwrap_or(0)];
        for edit in by_line.get(&number).into_iter().flatten() {
            match edit {
                Edit::Add { step, .. } => lines.push(format!("{indentation}{step}")),
                Edit::Mend { pattern, .. } => {
                    lines.pop();
                    lines.push(format!("{}< {pattern}", line.split('<').next().unwrap_or_default()));
                }
            }
        }
    }
    Ok(Some(lines.join(if text.contains("\r\n") { "\r\n" } else { "\n" })))
}

/// A whole message as a pattern. Gives `None` for a line that is no message.
pub(crate) fn recorded(message: &str) -> Option<Value> {
    let mut pattern = serde_json::from_str(message).ok().filter(Value::is_object)?;
    leave_open(&mut pattern);
    Some(pattern)
}

/// A pattern that `message` matches. If the message has every field that it had, it gets no others.
pub(crate) fn mended(pattern: &Value, message: &str) -> Option<Value> {
    let whole = recorded(message)?;
    let is_of_that_type = pattern.get("type").is_none_or(|kind| *kind == whole["type"]);
    Some(if is_of_that_type { narrowed(pattern, whole) } else { whole })
}

/// A pattern as text, with its fields in the order in which `message` has them.
pub(crate) fn written(pattern: &Value, message: &str) -> String {
    match pattern {
        Value::Object(fields) => {
            let mut fields: Vec<_> =
                fields.iter().map(|(field, value)| (format!("{}:", Value::from(&**field)), value)).collect();
            fields.sort_by_cached_key(|(field, _)| message.find(field));
            let fields: Vec<_> =
                fields.into_iter().map(|(field, value)| field + &written(value, message)).collect();
            format!("{{{}}}", fields.join(","))
        }
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|item| written(item, message)).collect::<Vec<_>>().join(","))
        }
        other => other.to_string(),
    }
}

fn leave_open(value: &mut Value) {
    let kind = value.get("type").cloned().unwrap_or_default();
    let changes = |field: &str| {
        CHANGING.contains(&field)
            || (kind == "about" && CHANGING_IN_ABOUT.contains(&field))
            || (kind == "code" && field == "code")
    };
    match value {
        Value::Object(fields) => {
            for (field, value) in fields {
                if changes(field) { *value = "…".into() } else { leave_open(value) }
            }
        }
        Value::Array(items) => items.iter_mut().for_each(leave_open),
        // Somebody's name or chat may look like a capture.
        _ if capture_name(value).is_some() => *value = "…".into(),
        _ => {}
    }
}

fn narrowed(pattern: &Value, whole: Value) -> Value {
    match (pattern, whole) {
        (Value::Object(fields), Value::Object(mut actual)) => {
            let is_complete = fields.keys().all(|field| actual.contains_key(field));
            let kept = |(field, pattern): (&String, _)| {
                Some((field.clone(), narrowed(pattern, actual.remove(field)?)))
            };
            let mut kept: Map<_, _> = fields.iter().filter_map(kept).collect();
            // Just dropping a field that has gone would leave a line that checks less than it did.
            if !is_complete {
                kept.extend(actual);
            }
            kept.into()
        }
        (Value::Array(items), Value::Array(actual)) if items.len() == actual.len() => {
            items.iter().zip(actual).map(|(item, actual)| narrowed(item, actual)).collect()
        }
        (_, whole) if is_wildcard(pattern) || capture_name(pattern).is_some() || is_same(pattern, &whole) => {
            pattern.clone()
        }
        (_, whole) => whole,
    }
}
