//! `class`: how a class's list is read, and which classes there are.

pub mod cards;

use std::io::{self, Write};
use std::path::Path;

use batalha_protocol::printable;
use batalha_server::class::enrolment::{self, Roll};
use batalha_server::class::{ChosenClass, names_in};
use batalha_server::host::flags::FolderFlags;
use serde_json::json;

use crate::failure::Failure;
use crate::screen::plain::console::print_result;
use crate::text::{ClassListText, Lang, SheetText, aligned};

pub fn run(folder: &FolderFlags, json: bool, lang: Lang) -> Result<(), Failure> {
    let Some(class) = folder.chosen_class(false)? else {
        return list_classes(&folder.main_folder()?, json, lang);
    };
    let Roll { students, notices } = enrolment::preview(&class)?;
    if json {
        let rows = students
            .iter()
            .map(|student| json!({"id": student.id, "full_name": student.full_name, "name": student.name}));
        print_result(&json!({"students": rows.collect::<Vec<_>>()}).to_string())?;
    } else {
        let mut rows = vec![vec![
            lang.text(SheetText::ColumnNumber),
            lang.text(SheetText::ColumnFullName),
            lang.text(ClassListText::PlaysAsColumn),
        ]];
        for student in &students {
            rows.push(vec![
                student.id.clone().unwrap_or_default(),
                student.full_name.clone(),
                student.name.to_string(),
            ]);
        }
        print_result(&aligned(&rows, &[0, 1, 2]).join("\n"))?;
        print_result(&format!("\n{}", lang.text(ClassListText::ClassSize(&class.name, students.len()))))?;
    }
    for notice in &notices {
        let _ = writeln!(io::stderr(), "{}", lang.text(notice));
    }
    Ok(())
}

fn list_classes(data_folder: &Path, json: bool, lang: Lang) -> Result<(), Failure> {
    let mut classes = Vec::new();
    for name in names_in(data_folder) {
        let class = ChosenClass::named(data_folder, name);
        // One that cannot be read says why when it is asked for.
        classes.push((enrolment::stored(&class).ok().map(|roll| roll.students.len()), class.name));
    }
    if json {
        let rows: Vec<_> =
            classes.iter().map(|(size, name)| json!({"name": name, "students": size})).collect();
        print_result(&json!({"classes": rows}).to_string())
    } else if classes.is_empty() {
        print_result(&lang.text(ClassListText::NoClasses))
    } else {
        let mut rows =
            vec![vec![lang.text(ClassListText::ClassColumn), lang.text(ClassListText::StudentsColumn)]];
        for (size, name) in &classes {
            rows.push(vec![printable(name), size.map_or("?".to_owned(), |size| size.to_string())]);
        }
        print_result(&aligned(&rows, &[0, 1]).join("\n"))
    }
}
