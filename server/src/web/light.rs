//! Makes the page's files lighter as they are served.

use std::collections::BTreeMap;

/// Each file's text, by its path.
pub type Texts = BTreeMap<String, String>;

/// Leaves out the comments that begin a line. The lines stay, so that they can be counted as in the source.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_all_code_stays_on_its_line() {
        let source = "// Why.\n/**\n * What.\n */\n  /** @type {A} */ (a).go(\"http://b/*\");\n* {\n";
        assert_eq!(without_comments(source), "\n\n\n\n (a).go(\"http://b/*\");\n* {\n");
    }
}
