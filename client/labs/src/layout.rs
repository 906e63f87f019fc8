use unicode_width::UnicodeWidthStr;

use crate::text::{Lang, Text};

/// Rows under their headings, aligned in terminal cells, with figures to the right.
pub fn columns<const N: usize>(
    lang: Lang,
    headings: [Text<'_>; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Vec<String> {
    let rows: Vec<_> = [headings.map(|heading| lang.text(heading))].into_iter().chain(rows).collect();
    if rows.len() == 1 {
        return vec![lang.text(Text::NothingYet)];
    }
    let is_figure = |cell: &str| cell.replace(',', ".").parse::<f64>().is_ok();
    let columns: [_; N] = std::array::from_fn(|column| {
        let width = rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        (width, rows[1..].iter().all(|row| is_figure(&row[column])))
    });
    let cell = |(text, (width, to_the_right)): (&String, (usize, bool))| {
        let space = " ".repeat(width - text.width());
        if to_the_right { space + text } else { format!("{text}{space}") }
    };
    rows.iter()
        .map(|row| row.iter().zip(columns).map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned())
        .collect()
}

/// Several tables, each under its title.
pub fn sections<const N: usize>(lang: Lang, parts: [(Text<'_>, Vec<String>); N]) -> Vec<String> {
    let lines = parts
        .into_iter()
        .flat_map(|(title, rows)| [String::new(), format!("{}:", lang.text(title))].into_iter().chain(rows));
    lines.skip(1).collect()
}

pub fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
