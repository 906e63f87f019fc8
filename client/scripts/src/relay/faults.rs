//! Mistakes that a server could make, each with the stage that should catch it.

use serde_json::{Value, json};

use super::{Change, Exchange};

pub const FAULTS: &[(&str, &str, Change)] = &[
    ("1-hello", "a wrong version", |step| step.set("welcome", "protocol", json!(2))),
    ("1-hello", "a token shown to everyone", |step| {
        step.tell_everyone(|message| message["type"] == "welcome")
    }),
    ("2-pairing", "seat 1 for both", |step| step.set("matched", "seat", json!(1))),
    ("2-pairing", "the opponent's secret order shown", |step| {
        if step.sent["type"] == "order" && step.messages().next().is_none() {
            step.replies.values_mut().for_each(|replies| replies.push(step.sent.clone()));
        }
    }),
    ("2-pairing", "a request sent to both", |step| step.tell_everyone(|message| message["kind"] == "action")),
    ("3-battle", "a wrong damage", |step| step.edit("attacked", |attack| add(&mut attack["damage"], 1))),
    ("3-battle", "a wrong multiplier", |step| step.set("attacked", "multiplier", json!(1))),
    ("3-battle", "a missing event", |step| step.leave_out(|message| message["type"] == "fainted")),
    ("3-battle", "a gap in seq", |step| step.edit("attacked", |attack| add(&mut attack["seq"], 1))),
    ("3-battle", "a replacement that is not forced", |step| step.set("switched", "forced", json!(false))),
    ("3-battle", "wrong statistics", |step| step.set("stats", "misses", json!(0))),
    ("4-errors", "a move taken out of turn", |step| {
        if step.sent["type"] == "attack" && step.messages().any(|message| message["code"] == "not_your_turn")
        {
            step.edit("error", |error| *error = json!({"type": "attacked", "seat": 2, "seq": 3}));
            step.tell_everyone(|message| message["type"] == "attacked");
        }
    }),
    ("4-errors", "an error left out", |step| step.leave_out(|message| message["code"] == "already_active")),
    ("4-errors", "a wrong code", |step| step.replace("code", "must_replace", "wrong_move")),
    ("4-errors", "an error shown to the opponent", |step| {
        step.tell_everyone(|message| message["type"] == "error")
    }),
    ("4-errors", "a connection left open", |step| step.closes = false),
    ("5-tables", "an option that is not spelt out", |step| step.set("waiting", "options", json!({}))),
    ("5-tables", "a rematch offered in silence", |step| {
        step.leave_out(|message| message["type"] == "rematch_offered")
    }),
    ("6-company", "chat heard by everyone", |step| step.tell_everyone(|message| message["type"] == "chat")),
    ("6-company", "no past events for a watcher", |step| {
        if step.sent["type"] == "watch" {
            step.leave_out(is_event);
        }
    }),
    ("7-resuming", "events missing on resume", |step| {
        if step.sent["type"] == "hello" {
            step.leave_out(is_event);
        }
    }),
    ("7-resuming", "no presence", |step| step.leave_out(|message| message["type"] == "presence")),
    ("8-clocks", "a timeout taken for a forfeit", |step| step.replace("reason", "timeout", "forfeit")),
    ("8-clocks", "turn time given back", |step| step.set("request", "seconds", json!(300))),
    ("9-glori", "a wrong square", |step| step.edit("rolled", |roll| add(&mut roll["to"], -1))),
    ("9-glori", "a lost turn that is not told", |step| {
        step.leave_out(|message| message["type"] == "skipped")
    }),
    ("10-records", "a wrong ranking", |step| {
        step.edit("ranking", |ranking| add_to_points(&mut ranking["rows"]))
    }),
    ("11-host", "an order taken from anyone", |step| {
        step.messages()
            .filter(|message| message["code"] == "not_host")
            .for_each(|error| *error = json!({"type": "done"}));
    }),
    ("12-tournament", "wrong points", |step| {
        step.edit("tournament", |report| add_to_points(&mut report["standings"]))
    }),
    ("13-subscriptions", "no changes", |step| step.leave_out(|message| message["type"] == "changes")),
];

impl Exchange {
    pub fn messages(&mut self) -> impl Iterator<Item = &mut Value> {
        self.replies.values_mut().flatten()
    }

    pub fn edit(&mut self, kind: &str, edit: impl FnMut(&mut Value)) {
        self.messages().filter(|message| message["type"] == kind).for_each(edit);
    }

    fn set(&mut self, kind: &str, field: &str, value: Value) {
        self.edit(kind, |message| message[field] = value.clone());
    }

    fn replace(&mut self, field: &str, right: &str, wrong: &str) {
        self.messages()
            .filter(|message| message[field] == right)
            .for_each(|message| message[field] = json!(wrong));
    }

    fn leave_out(&mut self, is_lost: fn(&Value) -> bool) {
        self.replies.values_mut().for_each(|replies| replies.retain(|message| !is_lost(message)));
    }

    fn tell_everyone(&mut self, is_told: fn(&Value) -> bool) {
        let Some(message) = self.messages().find(|message| is_told(message)).cloned() else { return };
        for replies in self.replies.values_mut().filter(|replies| !replies.contains(&message)) {
            replies.push(message.clone());
        }
    }
}

fn is_event(message: &Value) -> bool {
    message.get("seq").is_some()
}

fn add(number: &mut Value, more: i64) {
    *number = json!(number.as_f64().unwrap() + more as f64);
}

fn add_to_points(rows: &mut Value) {
    rows.as_array_mut().unwrap().iter_mut().for_each(|row| add(&mut row["points"], 1));
}
