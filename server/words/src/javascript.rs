//! The catalogue as the page gets it.

use heck::ToSnakeCase;
use serde_json::{Map, Value, json};

use crate::lang::{Entry, Template};
use crate::text::*;

/// What the page may use. No two of these entries have the same key.
const FOR_THE_PAGE: &[&[Template]] = &[
    AboutFormat::TEMPLATES,
    BattleText::TEMPLATES,
    ColourName::TEMPLATES,
    Doing::TEMPLATES,
    ElementName::TEMPLATES,
    ErrorText::TEMPLATES,
    FormatName::TEMPLATES,
    GloriText::TEMPLATES,
    InvitationText::TEMPLATES,
    Landing::TEMPLATES,
    Linked::TEMPLATES,
    OrderOf::TEMPLATES,
    PageRefused::TEMPLATES,
    PageText::TEMPLATES,
    PeopleText::TEMPLATES,
    Reason::TEMPLATES,
    Refused::TEMPLATES,
    RoomText::TEMPLATES,
    RosterName::TEMPLATES,
    Secret::TEMPLATES,
    SeriesText::TEMPLATES,
    Text::TEMPLATES,
    TournamentText::TEMPLATES,
    WhoStarts::TEMPLATES,
];

/// A JavaScript module with each entry whose key stands between double quotes in `sources`.
pub fn catalogue_js(sources: &str) -> String {
    let used =
        FOR_THE_PAGE.iter().copied().flatten().filter(|it| sources.contains(&format!("\"{}\"", it.key)));
    let entries: Map<_, _> = used.map(|template| (template.key.to_owned(), to_json(template))).collect();
    format!("export const CATALOGUE = {};\n", Value::Object(entries))
}

/// The values become `{0}`, `{1}` and so on, and the variants are spelled as on the wire.
fn to_json(template: &Template) -> Value {
    let numbered = |text: &str| {
        let values = template.values.iter().enumerate();
        values.fold(text.to_owned(), |text, (n, name)| {
            text.replace(&format!("{{{name}}}"), &format!("{{{n}}}"))
        })
    };
    let both = |pt, en| json!([numbered(pt), numbered(en)]);
    match template.texts {
        [("", pt, en)] => both(pt, en),
        // `_` becomes the empty key.
        texts => texts.iter().map(|(variant, pt, en)| (variant.to_snake_case(), both(pt, en))).collect(),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_entries_have_the_same_key() {
        let mut keys = HashSet::new();
        for template in FOR_THE_PAGE.iter().copied().flatten() {
            assert!(keys.insert(template.key), "{}", template.key);
        }
    }

    #[test]
    fn the_page_gets_only_what_it_names_with_the_values_in_order() {
        let module = catalogue_js(r#"t("Whose", pokemon, trainer); t("Reason", reason); // Lobby"#);
        let entries: Value =
            serde_json::from_str(&module[module.find('{').unwrap()..module.len() - 2]).unwrap();
        assert_eq!(entries.as_object().unwrap().len(), 2);
        assert_eq!(entries["Whose"], json!(["{0} de {1}", "{1}'s {0}"]));
        assert_eq!(entries["Reason"]["turn_limit"], json!(["limite de turnos", "turn limit"]));
        assert_eq!(entries["Reason"][""], json!(["chegada", "finished"]));
    }
}
