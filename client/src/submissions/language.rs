//! What a file is, to judge by its name.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
    Jar,
    Java,
    /// C or C++.
    C,
}

impl Language {
    pub fn of(file: &Path) -> Option<Language> {
        match ending(file).as_str() {
            "py" => Some(Language::Python),
            "js" | "mjs" | "cjs" => Some(Language::JavaScript),
            "jar" => Some(Language::Jar),
            "java" => Some(Language::Java),
            "c" | "cc" | "cpp" | "cxx" => Some(Language::C),
            _ => is_header(file).then_some(Language::C),
        }
    }

    pub fn is_compiled(self) -> bool {
        matches!(self, Language::Java | Language::C)
    }
}

/// In lower case.
pub fn ending(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn is_header(file: &Path) -> bool {
    matches!(ending(file).as_str(), "h" | "hh" | "hpp")
}

pub fn is_zip(file: &Path) -> bool {
    ending(file) == "zip"
}

/// Something for people to read, which is no part of a bot.
pub fn is_write_up(file: &Path) -> bool {
    const ENDINGS: &str = "pdf doc docx odt rtf ppt pptx odp md html htm";
    ENDINGS.split(' ').any(|known| known == ending(file))
        || (Language::of(file).is_none()
            && matches!(stem(file).to_lowercase().as_str(), "readme" | "leiame" | "leia-me" | "license"))
}

/// By itself, it is nobody's submission.
pub fn is_document(file: &Path) -> bool {
    is_write_up(file)
        || "txt csv xls xlsx ods json jsonl log png jpg jpeg gif"
            .split(' ')
            .any(|known| known == ending(file))
}

#[cfg(unix)]
pub fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub fn is_executable(file: &Path) -> bool {
    matches!(ending(file).as_str(), "exe" | "bat" | "cmd")
}
