//! What the teacher's report and the students' pages both have.

use batalha_protocol::{Request, ServerMessage, to_line};
use maud::{Markup, PreEscaped, html};

use crate::contest::transcript::Transcript;
use crate::text::{BotText, Lang};

pub const STYLE: &str = include_str!("report.css");

/// A table that is too wide scrolls by itself, from the keyboard too.
pub fn table(title: &str, header: &[String], rows: Markup) -> Markup {
    html! {
        div.table role="region" aria-label=(title) tabindex="0" {
            table { tr { @for heading in header { th { (heading) } } } (rows) }
        }
    }
}

/// The very line that a bot was sent. Outside a tag a quote needs no escape, and a request has over a hundred.
pub fn request(request: &Request) -> Markup {
    let line = to_line(&ServerMessage::Request(request.clone()));
    html! { pre.request { (PreEscaped(html! { (line.trim_end()) }.into_string().replace("&quot;", "\""))) } }
}

/// What a battle's fault was, and what the bot answered and printed then.
pub fn fault(lang: Lang, transcript: &Transcript) -> Markup {
    html! {
        @if let Some(fault) = &transcript.fault {
            p { (lang.text(&fault.words)) }
            @if let Some(answer) = transcript.exchanges.last().and_then(|last| last.answer.as_ref()) {
                h4 { (lang.text(BotText::ItsAnswer)) } pre { (answer) }
            }
            @if !fault.output.is_empty() { h4 { (lang.text(BotText::ItsOutput)) } pre { (fault.output) } }
        }
    }
}
