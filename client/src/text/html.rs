//! What every HTML file that the client writes begins with.

use batalha_words::Lang;

/// It lets the file load nothing else. The `title` is not escaped.
pub fn html_head(lang: Lang, title: &str) -> String {
    let code = lang.code();
    format!(
        r#"<!doctype html>
<html lang="{code}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
"#
    )
}
