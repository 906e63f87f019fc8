//! `contest --check`: who builds and answers, and why the others don't.

use batalha_protocol::Name;
use serde_json::json;

use crate::bots::Field;
use crate::contest::roll;
use crate::failure::Failure;
use crate::screen::plain::console::print_result;
use crate::text::{Lang, SubmissionText};

pub fn print(field: &Field, as_json: bool, lang: Lang) -> Result<(), Failure> {
    let class = field.class.as_deref().unwrap_or_default();
    let authors =
        field.bots.iter().map(|bot| bot.student).chain(field.left_out.iter().map(|bot| bot.student));
    let absent = roll::all_but(class, authors);
    if as_json {
        let bots: Vec<_> = field.bots.iter().map(|bot| json!({"name": bot.name})).collect();
        let mut all = json!({"bots": bots, "left_out": field.left_out, "sandbox": field.sandbox});
        if field.class.is_some() {
            all["missing"] = absent
                .iter()
                .map(|student| json!({"id": student.id, "full_name": student.full_name}))
                .collect();
        }
        return print_result(&all.to_string());
    }

    let heading = |name: &Name, student: Option<usize>| match student.and_then(|index| class.get(index)) {
        Some(student) => format!("  {name} ({})", student.full_name),
        None => format!("  {name}"),
    };
    let mut lines = vec![lang.text(SubmissionText::Ready(field.bots.len()))];
    lines.extend(field.bots.iter().map(|bot| heading(&bot.name, bot.student)));
    if !field.left_out.is_empty() {
        lines.extend([String::new(), lang.text(SubmissionText::NotReady(field.left_out.len()))]);
    }
    for bot in &field.left_out {
        lines.push(heading(&bot.name, bot.student));
        lines.extend(bot.reason.lines().map(|line| format!("      {line}")));
    }
    if !absent.is_empty() {
        lines.extend([String::new(), lang.text(SubmissionText::WithNothing(absent.len()))]);
    }
    lines.extend(absent.iter().map(|student| format!("  {}", student.full_name)));
    lines.extend([String::new(), lang.text(field.sandbox)]);
    print_result(&lines.join("\n"))
}
