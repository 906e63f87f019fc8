//! Each class has a data folder of its own, which is named after its list's file.

use std::fs;
use std::path::{Path, PathBuf};

use batalha_protocol::{Folded, printable};
use batalha_words::{ClassListText, Sentence};

use crate::error::ServerError;
use crate::store::DATABASE;

const CLASSES: &str = "classes";

/// What `--class` stands for.
#[derive(Debug, Clone)]
pub struct ChosenClass {
    pub name: String,
    /// The data folder that holds every class.
    pub data_folder: PathBuf,
    /// `None` if the class was given by its name.
    pub list: Option<PathBuf>,
    /// Whether to take the list even if it looks like another class's.
    pub accepts_any_list: bool,
}

impl ChosenClass {
    /// `given` is a list's file, or else the name of a class that exists.
    pub fn find(data_folder: &Path, given: &Path) -> Result<ChosenClass, ServerError> {
        // It may be a pipe.
        let list = (given.exists() && !given.is_dir()).then(|| given.to_owned());
        let wanted = if list.is_some() { name_for(given) } else { given.to_string_lossy().into_owned() };
        let existing =
            names_in(data_folder).into_iter().find(|name| Folded::new(name) == Folded::new(&wanted));
        let name = match existing {
            Some(name) => name,
            None if list.is_some() => wanted,
            None => {
                return Err(with_the_classes(ClassListText::NoFileOrClass(&printable(&wanted)), data_folder));
            }
        };
        Ok(ChosenClass { list, ..ChosenClass::named(data_folder, name) })
    }

    pub fn named(data_folder: &Path, name: String) -> ChosenClass {
        ChosenClass { name, data_folder: data_folder.to_owned(), list: None, accepts_any_list: false }
    }

    pub fn folder(&self) -> PathBuf {
        self.data_folder.join(CLASSES).join(&self.name)
    }

    /// For a command that applies no list, and so makes no class.
    pub fn existing_folder(&self) -> Result<PathBuf, ServerError> {
        if self.folder().join(DATABASE).exists() { Ok(self.folder()) } else { Err(self.is_not_made_yet()) }
    }

    pub(super) fn is_not_made_yet(&self) -> ServerError {
        with_the_classes(ClassListText::NotMadeYet(&self.name), &self.data_folder)
    }
}

/// The names of the classes in a data folder, in alphabetical order.
pub fn names_in(data_folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(data_folder.join(CLASSES)).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter(|entry| entry.path().join(DATABASE).exists())
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    names.sort_by_key(|name| Folded::new(name));
    names
}

/// The `fault`, and then which classes there are.
pub fn with_the_classes(fault: ClassListText<'_>, data_folder: &Path) -> ServerError {
    let names = printable(&names_in(data_folder).join(", "));
    let classes = if names.is_empty() { ClassListText::NoClasses } else { ClassListText::TheClasses(&names) };
    ServerError::Usage(Sentence::by(|lang| format!("{}. {}", lang.text(fault), lang.text(classes))))
}

/// The file's name without its ending, as any system allows a folder to be called.
fn name_for(file: &Path) -> String {
    let stem = printable(&file.file_stem().unwrap_or_default().to_string_lossy());
    let stem = stem.replace(['<', '>', ':', '"', '/', '\\', '|', '?', '*'], "-");
    let name = stem.trim_matches(['.', ' ']);
    if name.is_empty() || is_a_device_on_windows(name) { format!("_{name}") } else { name.to_owned() }
}

pub fn is_a_device_on_windows(name: &str) -> bool {
    let start = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_a_port = start.strip_suffix(char::is_numeric).is_some_and(|port| ["com", "lpt"].contains(&port));
    is_a_port || ["con", "prn", "aux", "nul"].contains(&start.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_has_a_name_that_any_system_takes_for_a_folder() {
        for (file, name) in [
            ("lists/2026.1 Turma A.xlsx", "2026.1 Turma A"),
            ("a?b*.csv", "a-b-"),
            ("...csv", "_"),
            ("turma .csv", "turma"),
            ("Aux.2.csv", "_Aux.2"),
            ("com1.csv", "_com1"),
            ("com101.csv", "com101"),
            ("a\u{1B}[2J.csv", "a[2J"),
        ] {
            assert_eq!(name_for(Path::new(file)), name);
        }
    }
}
