//! Cargo would not notice a file that is added to the page.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
