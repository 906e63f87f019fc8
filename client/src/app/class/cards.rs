//! `cards`: each student's card, on a page to print and cut, or as CSV.

use std::io::{self, Write};

use batalha_server::class::enrolment::{self, Roll};
use batalha_server::class::{Student, with_the_classes};
use batalha_server::spreadsheet::{as_student_number, as_text, has_only, to_csv};
use maud::{PreEscaped, html};

use crate::cli::CardsFlags;
use crate::failure::Failure;
use crate::saved::output_file::{OutputFile, is_stream};
use crate::screen::plain::console::print_result;
use crate::text::{ClassListText, Lang, SheetText, html_head};

const STYLE: &str = include_str!("cards.css");

pub fn run(flags: &CardsFlags, lang: Lang) -> Result<(), Failure> {
    let Some(class) = flags.folder.chosen_class(flags.accept_list)? else {
        return Err(with_the_classes(ClassListText::WhichClass, &flags.folder.main_folder()?).into());
    };
    let ending = flags.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_csv = match ending.as_str() {
        "csv" => true,
        "html" | "htm" | "" => false,
        _ => return Err(Failure::Explained(lang.text(ClassListText::CardsEnding))),
    };
    let is_own_kind =
        move |text: &str| if is_csv { has_only(text, header) } else { is_a_page_of_cards(text) };
    // First, so that a list is not applied when the file would be refused.
    let file = OutputFile::new(&flags.output, is_own_kind, flags.force, lang)?.private();
    let Roll { students, notices } = enrolment::enrol(&class)?;
    for notice in &notices {
        let _ = writeln!(io::stderr(), "{}", lang.text(notice));
    }
    file.write(if is_csv { csv(&students, lang) } else { page(&class.name, &students, lang) })?;
    if is_stream(&flags.output) {
        return Ok(());
    }
    print_result(&lang.text(ClassListText::CardsSaved(&flags.output.to_string_lossy(), students.len())))
}

fn header(lang: Lang) -> Vec<String> {
    vec![
        lang.text(SheetText::ColumnNumber),
        lang.text(SheetText::ColumnFullName),
        lang.text(ClassListText::NameColumn),
        lang.text(ClassListText::CardColumn),
    ]
}

fn csv(students: &[Student], lang: Lang) -> String {
    let mut rows = vec![header(lang)];
    for Student { id, full_name, name, card, .. } in students {
        let number = as_student_number(id.as_deref().unwrap_or_default());
        rows.push(vec![number, as_text(full_name), as_text(name.as_str()), card.to_string()]);
    }
    to_csv(&rows, lang)
}

fn page(class: &str, students: &[Student], lang: Lang) -> String {
    let body = html! {
        style { (PreEscaped(STYLE)) }
        main {
            @for student in students {
                article {
                    p.class { "Batalha · " (class) }
                    h2 { (student.full_name) }
                    p { (lang.text(ClassListText::YouPlayAs)) " " b { (student.name) } }
                    p.card { (student.card) }
                    p.hint { (lang.text(ClassListText::HowToUseACard)) }
                }
            }
        }
    };
    head(lang) + &body.into_string() + "\n</html>\n"
}

fn is_a_page_of_cards(html: &str) -> bool {
    [Lang::Pt, Lang::En].into_iter().any(|lang| html.starts_with(&head(lang)))
}

/// An earlier page of cards is known by these very bytes.
fn head(lang: Lang) -> String {
    html_head(lang, &lang.text(ClassListText::CardsTitle))
}
