//! Whether a message is the one that a script expects, and the values that a script captures.

use std::collections::HashMap;

use batalha_words::ScriptText;
use serde_json::Value;

use crate::outcome::Fault;
use crate::script::MOST_BYTES;

/// The value of each `"$name"`.
#[derive(Default)]
pub struct Captures(HashMap<String, Value>);

impl Captures {
    pub fn set(&mut self, name: &str, value: Value) {
        self.0.insert(name.to_owned(), value);
    }

    /// Nothing is captured unless the whole message matches.
    pub fn check(&mut self, pattern: &Value, message: &str) -> Result<(), Fault> {
        let value = serde_json::from_str::<Value>(message).ok().filter(Value::is_object);
        let value = value.ok_or_else(|| Fault::of(ScriptText::NoJsonObject).about(message))?;
        let mut new = Captures::default();
        self.compare(pattern, &value, "", &mut new).map_err(|fault| fault.about(message))?;
        self.0.extend(new.0);
        Ok(())
    }

    /// A line to send, with each name that has a value replaced by it.
    pub fn fill_in(&self, text: &str) -> Result<String, Fault> {
        let mut pieces = text.split("\"$");
        let mut line = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('"').and_then(|(name, rest)| Some((self.0.get(name)?, rest))) {
                Some((value, rest)) => line += &format!("{value}{rest}"),
                None => line += &format!("\"${piece}"),
            }
            if line.len() > MOST_BYTES {
                return Err(Fault::of(ScriptText::LineGrowsTooLong));
            }
        }
        Ok(line)
    }

    fn compare(&self, pattern: &Value, value: &Value, path: &str, new: &mut Captures) -> Result<(), Fault> {
        let must_be = |wanted: &Value| match is_same(wanted, value) {
            true => Ok(()),
            false => Err(Fault::of(ScriptText::Differs(path, &wanted.to_string(), &value.to_string()))),
        };
        match (pattern, value) {
            _ if is_wildcard(pattern) => Ok(()),
            _ if let Some(name) = capture_name(pattern) => must_be(
                self.0.get(name).unwrap_or_else(|| new.0.entry(name.to_owned()).or_insert(value.clone())),
            ),
            (Value::Object(fields), Value::Object(actual)) => {
                // If the type differs, that is what a reader needs to hear.
                let others = fields.iter().filter(|(field, _)| *field != "type");
                for (field, pattern) in fields.get_key_value("type").into_iter().chain(others) {
                    let path = if path.is_empty() { field.clone() } else { format!("{path}.{field}") };
                    let missing = || Fault::of(ScriptText::FieldMissing(&path, &pattern.to_string()));
                    self.compare(pattern, actual.get(field).ok_or_else(missing)?, &path, new)?;
                }
                Ok(())
            }
            (Value::Array(items), Value::Array(actual)) if items.len() != actual.len() => {
                Err(Fault::of(ScriptText::OtherLength(path, items.len(), actual.len())))
            }
            (Value::Array(items), Value::Array(actual)) => (0..items.len()).try_for_each(|index| {
                self.compare(&items[index], &actual[index], &format!("{path}[{index}]"), new)
            }),
            _ => must_be(pattern),
        }
    }
}

pub fn is_wildcard(pattern: &Value) -> bool {
    pattern == "…" || pattern == "..."
}

pub fn capture_name(pattern: &Value) -> Option<&str> {
    let name = pattern.as_str()?.strip_prefix('$')?;
    (!name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')).then_some(name)
}

/// Many languages write 1.0 as 1, and JSON makes no difference between them.
pub fn is_same(one: &Value, other: &Value) -> bool {
    one == other || ((one.is_f64() || other.is_f64()) && one.as_f64() == other.as_f64())
}
