//! Makes the page quick to load with no build step. The code stays as it was written.

use std::collections::BTreeMap;

/// Each file's text, by its path.
pub type Texts = BTreeMap<String, String>;

/// Leaves out the comments that begin a line. The lines stay, so an error's line number is that of the source.
pub fn without_comments(text: &str) -> String {
    let mut is_in_comment = false;
    let mut kept = String::new();
    for line in text.lines() {
        let start = line.trim_start();
        if is_in_comment || start.starts_with("/*") {
            let after_comment = line.split_once("*/").map(|(_, after)| after);
            is_in_comment = after_comment.is_none();
            kept.push_str(after_comment.unwrap_or_default());
        } else if !start.starts_with("//") {
            kept.push_str(line);
        }
        kept.push('\n');
    }
    kept
}

/// Puts the file that each `@import` names in that line's place.
pub fn with_sheets_inside(sheet: &str, texts: &Texts) -> String {
    let imported = |line: &str| texts.get(line.strip_prefix("@import \"")?.strip_suffix("\";")?);
    sheet.lines().map(|line| imported(line).map_or(line, String::as_str)).collect()
}

/// Every module that `first` needs before it can run. A browser that is not told them finds one level a round trip.
pub fn modules_behind(first: &str, texts: &Texts) -> Vec<String> {
    let (mut found, mut unread) = (Vec::new(), vec![first.to_owned()]);
    while let Some(path) = unread.pop() {
        for line in texts.get(&path).into_iter().flat_map(|text| text.lines()) {
            let import = line.strip_suffix("\";").and_then(|line| line.split_once(" from \""));
            let module = import.map(|(_, relative)| beside(&path, relative));
            if let Some(module) = module.filter(|module| !found.contains(module)) {
                found.push(module.clone());
                unread.push(module);
            }
        }
    }
    found
}

/// What a path such as `../ui/dom.js` means in the file at `path`.
fn beside(path: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = path.split('/').collect();
    parts.pop();
    for part in relative.split('/').filter(|part| *part != ".") {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_all_code_stays_on_its_line() {
        let source = "// Why.\n/**\n * What.\n */\n  /** @type {A} */ (a).go(\"http://b/*\");\n* {\n";
        assert_eq!(without_comments(source), "\n\n\n\n (a).go(\"http://b/*\");\n* {\n");
    }

    #[test]
    fn a_module_that_is_imported_only_when_opened_is_not_loaded_ahead() {
        let texts = [
            ("main.js", "import {\n  a,\n} from \"./ui/a.js\";\nimport(\"./host.js\");"),
            ("ui/a.js", "import { b } from \"../b.js\";"),
            ("b.js", "import { a } from \"./ui/a.js\";"),
        ];
        let texts = texts.map(|(path, text)| (path.to_owned(), text.to_owned())).into();
        assert_eq!(modules_behind("main.js", &texts), ["ui/a.js", "b.js"]);
    }
}
