//! The labs' menus, through a pipe.

use super::Lab;
use crate::support::run;

#[test]
fn a_menu_asks_for_each_value_and_again_after_a_slip() {
    let lab = Lab::new("monsters");
    let session = ["1\nYeti\n1.000\n7\nCold\n", "2\nAna\n", "3\n1\nYtei\nyeti\n"].concat();
    lab.start("").types(session).finish().shows(&[
        "ambiguous",
        "Saved: Yeti",
        "1 - Ana",
        "Did you mean 'Yeti'?",
        "added to the collection",
    ]);
    lab.script(r#"agenda Ana => [{"name": "Yeti", "number": 7, "encounters": 1}]"#);
}

#[test]
fn an_open_menu_holds_no_lock_and_keeps_what_others_write() {
    let lab = Lab::new("monsters");
    let mut menu = lab.start("");
    menu.types("2\nAna\n2\n").sees("Saved: Ana").sees("Enter cancels");
    lab.script("player Bia");
    menu.types("Caio\n0\n").exits().shows(&["Saved: Caio"]);
    lab.script(r#"list => {"players": [{"name": "Ana"}, {"name": "Bia"}, {"name": "Caio"}]}"#);
}

#[test]
fn the_menu_of_all_labs_speaks_portuguese() {
    run("lab", "1\n0\n0\n").shows(&["Cogumelos", "simulador"]);
}
