//! The JSON Patch from one reply to the next. A row that stays in a list is not sent again when others come or go.

use std::hash::BuildHasher;

use batalha_protocol::subscription::Edit;
use rustc_hash::FxBuildHasher;
use serde_json::Value;
use similar::{Algorithm, DiffTag, capture_diff_slices};

pub fn diff(old: &Value, new: &Value) -> Vec<Edit> {
    let mut patch = Vec::new();
    compare(old, new, "", &mut patch);
    patch
}

fn compare(old: &Value, new: &Value, path: &str, patch: &mut Vec<Edit>) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => {
            for ((field, old), new) in old.iter().zip(new.values()).filter(|((_, old), new)| old != new) {
                compare(old, new, &format!("{path}/{field}"), patch);
            }
        }
        (Value::Array(old), Value::Array(new)) if new.first().is_some_and(Value::is_object) => {
            compare_rows(old, new, path, patch);
        }
        _ if old == new => {}
        _ => patch.push(Edit::Replace { path: path.to_owned(), value: new.clone() }),
    }
}

fn compare_rows(old: &[Value], new: &[Value], path: &str, patch: &mut Vec<Edit>) {
    // A key only says which rows to compare, so two that happen to be equal do no harm.
    let key = |row: &Value| {
        // A pairing gets its match later, and players may have several matches.
        let fields = if row.get("round").is_some() { ["players", "round"] } else { ["name", "match"] };
        FxBuildHasher.hash_one(fields.iter().find_map(|&field| row.get(field)))
    };
    let [old_keys, new_keys] = [old, new].map(|rows| rows.iter().map(key).collect::<Vec<_>>());
    // How many rows of the list are as they should be.
    let mut done = 0;
    for step in capture_diff_slices(Algorithm::Patience, &old_keys, &new_keys) {
        let (tag, was, is) = step.as_tag_tuple();
        let at = |index: usize| format!("{path}/{index}");
        if tag == DiffTag::Equal {
            for (index, (old, new)) in
                (done..).zip(old[was].iter().zip(&new[is.clone()])).filter(|(_, (old, new))| old != new)
            {
                compare(old, new, &at(index), patch);
            }
        } else {
            patch.extend(was.map(|_| Edit::Remove { path: at(done) }));
            patch.extend(
                (done..)
                    .zip(&new[is.clone()])
                    .map(|(index, row)| Edit::Add { path: at(index), value: row.clone() }),
            );
        }
        done += is.len();
    }
}
