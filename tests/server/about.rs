//! Who a server is.

use serde_json::{Value, json};

use crate::support::{Folder, Host, Program};

fn about(server: &Program) -> Value {
    server.connect().send(json!({"type": "about"})).expect(json!({"type": "about", "password": false}))
}

#[test]
fn the_id_stays_with_the_data_folder_and_in_memory_is_new_whatever_the_seed() {
    let (folder, other) = (Folder::new(), Folder::new());
    let id = about(&folder.serve())["id"].take();
    assert_eq!(id.as_str().unwrap().len(), 32);
    assert_eq!(about(&folder.serve())["id"], id);
    assert_ne!(about(&other.serve())["id"], id);
    let [one, two] = [(); 2].map(|()| about(&Program::start(&["--seed", "1"]))["id"].take());
    assert_ne!(one, two);
}

#[test]
fn the_name_is_the_flags_or_else_the_machines() {
    let told = about(&Program::start(&["--server-name", " Sala 7 – Informática "]));
    assert_eq!(
        (&told["name"], &told["version"]),
        (&json!("Sala 7 – Informática"), &json!(env!("CARGO_PKG_VERSION")))
    );
    assert_eq!(about(&Program::start(&[]))["name"], gethostname::gethostname().to_str().unwrap());
    for (name, cause) in [(" ", "visible"), ("a\x1b[2J", "control"), (&"x".repeat(61), "at most 60")] {
        assert!(Program::run(&["--server-name", name]).stderr.contains(cause));
    }
}
