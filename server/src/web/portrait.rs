//! A creature as an SVG picture.

use crate::web::creature::{Creature, SIZE};

/// It also fills the holes, which makes them eyes.
const OUTLINE: &str = "#1d1530";

pub fn as_svg(Creature(rows): &Creature) -> String {
    let (mut outline, mut pixels) = (String::new(), String::new());
    for (y, row) in rows.iter().enumerate() {
        for (x, colour) in row.iter().enumerate() {
            if let Some(colour) = colour {
                let square = format!("M{x} {y}h1v1h-1z");
                pixels += &format!(r#"<path d="{square}" fill="{}"/>"#, as_rgb(*colour));
                outline += &square;
            }
        }
    }
    let side = SIZE + 2;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {side} {side}" shape-rendering="crispEdges"><path d="{outline}" stroke="{OUTLINE}"/>{pixels}</svg>"#
    )
}

/// A terminal's colours 16 to 231 are a cube with these six levels of red, green and blue.
fn as_rgb(colour: u8) -> String {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let index = usize::from(colour.saturating_sub(16));
    let [red, green, blue] = [36, 6, 1].map(|step| LEVELS[index / step % 6]);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
