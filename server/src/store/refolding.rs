//! Part of the upgrade to format 6, in which names that differ only in their quotes or spaces became one name.

use std::collections::BTreeSet;

use batalha_protocol::{Folded, Name};
use rusqlite::{Connection, params};
use serde_json::Value;

/// The tables in which a name has something of its own to lose.
const RECORDS: [&str; 6] = ["keys", "identities", "standings", "ratings", "results_by_name", "banned"];
const OTHERS: [&str; 3] = ["muted", "admitted", "codes"];
/// The columns of JSON that spell names out.
const DOCUMENTS: [(&str, &str); 4] =
    [("results", "summary"), ("finished", "seating"), ("live", "setup"), ("tournaments", "state")];

/// Files every name as it is folded today. Where two records would become one, the second gets a number.
pub fn refold_names(db: &Connection) -> rusqlite::Result<()> {
    let mut taken = names_in(db, &RECORDS)?;
    let (with_records, others) = (taken.clone(), names_in(db, &OTHERS)?);
    for old in with_records.union(&others).filter(|&old| Folded::new(old).as_str() != old) {
        let mut new = Folded::new(old);
        if with_records.contains(old) && !taken.insert(new.as_str().to_owned()) {
            let shown = spelling_of(db, old)?;
            let is_free = |name: &Name| taken.insert(name.folded().as_str().to_owned());
            let numbered = (2..).map(|number| shown.numbered(number)).find(is_free).unwrap_or(shown.clone());
            respell(db, old, &numbered)?;
            let row = [new.as_str(), numbered.folded().as_str(), numbered.as_str()].map(str::to_owned);
            db.execute("INSERT INTO former_names VALUES (?, ?, ?)", row)?;
            tracing::info!("two records now have one name, so {shown} has become {numbered}");
            new = numbered.folded();
        }
        for table in RECORDS.iter().chain(&OTHERS) {
            db.execute(
                &format!("UPDATE OR IGNORE {table} SET name = ? WHERE name = ?"),
                [new.as_str(), old],
            )?;
        }
    }
    Ok(())
}

fn names_in(db: &Connection, tables: &[&str]) -> rusqlite::Result<BTreeSet<String>> {
    let selects: Vec<_> = tables.iter().map(|table| format!("SELECT name FROM {table}")).collect();
    Ok(db.prepare(&selects.join(" UNION "))?.query_map([], |row| row.get(0))?.flatten().collect())
}

/// Shows the name that was filed as `old` as `new`, everywhere.
fn respell(db: &Connection, old: &str, new: &Name) -> rusqlite::Result<()> {
    for table in ["standings", "ratings", "banned", "muted"] {
        db.execute(&format!("UPDATE {table} SET shown = ? WHERE name = ?"), [new.as_str(), old])?;
    }
    for (table, column) in DOCUMENTS {
        let mut query = db.prepare(&format!("SELECT rowid, {column} FROM {table}"))?;
        let mut changed: Vec<(i64, String)> = Vec::new();
        for (row, text) in query.query_map([], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))?.flatten() {
            let Ok(mut document) = serde_json::from_str(&text) else { continue };
            let mut found = names_of(&mut document);
            found.retain(|name| name.as_str().is_some_and(|name| was_filed_as(old, name)));
            if let Some(name) = found.pop() {
                *name = new.as_str().into();
                changed.push((row, document.to_string()));
            }
        }
        for (row, text) in changed {
            db.execute(&format!("UPDATE {table} SET {column} = ? WHERE rowid = ?"), params![text, row])?;
        }
    }
    Ok(())
}

/// As its owner typed it, if that was kept anywhere.
fn spelling_of(db: &Connection, old: &str) -> rusqlite::Result<Name> {
    let mut query = db.prepare(
        "SELECT shown FROM standings
         UNION ALL SELECT value FROM live, json_each(iif(json_valid(setup), setup, '{}'), '$.players')
         UNION ALL SELECT value ->> 'name' FROM tournaments, json_each(iif(json_valid(state), state, '{}'), '$.entrants')",
    )?;
    let found =
        query.query_map([], |row| row.get::<_, String>(0))?.flatten().find(|name| was_filed_as(old, name));
    Ok(Name::sanitized(found.as_deref().unwrap_or(old)))
}

fn was_filed_as(old: &str, name: &str) -> bool {
    // These told two names apart that fold alike now.
    let quotes_and_spaces = |text: &str| -> String {
        text.chars().filter(|&c| matches!(Folded::new(&c.to_string()).as_str(), "" | "'" | "\"")).collect()
    };
    Folded::new(name) == Folded::new(old) && quotes_and_spaces(name) == quotes_and_spaces(old)
}

/// The players of a match, or the entrants of a tournament.
fn names_of(document: &mut Value) -> Vec<&mut Value> {
    let list = if document.get("entrants").is_some() { "entrants" } else { "players" };
    let people = document.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
    people
        .filter_map(|person| if person.is_object() { person.get_mut("name") } else { Some(person) })
        .collect()
}
