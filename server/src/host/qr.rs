//! The page's address as a QR code.

use batalha_words::{Lang, ServerText};
use qrcode::render::svg;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

/// White on black, whatever the terminal's own colours are.
const TERMINAL_COLOURS: &str = "\x1b[97;40m";
const PLAIN_AGAIN: &str = "\x1b[0m";

/// The lightest correction gives the fewest and largest squares. It gives `None` only for kilobytes of text.
fn code(url: &str) -> Option<QrCode> {
    QrCode::with_error_correction_level(url, EcLevel::L).ok()
}

pub fn as_svg(url: &str) -> Option<String> {
    Some(code(url)?.render::<svg::Color<'_>>().build())
}

/// The blocks are the light squares.
pub fn as_rows(url: &str) -> Vec<String> {
    let draw = |code: QrCode| code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    code(url).map(draw).unwrap_or_default().lines().map(str::to_owned).collect()
}

pub fn in_words(lang: Lang, url: &str) -> String {
    lang.text(ServerText::InABrowser(url))
}

/// The address in words and as a code, for a stream that drops the colours where they do not belong.
pub fn invitation(lang: Lang, url: &str) -> String {
    let rows = as_rows(url).into_iter().map(|row| format!("\n{TERMINAL_COLOURS}{row}{PLAIN_AGAIN}"));
    in_words(lang, url) + &rows.collect::<String>()
}
