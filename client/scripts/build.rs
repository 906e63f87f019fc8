fn main() {
    // The suite is inside the program, and a script that is added to it must be noticed too.
    println!("cargo::rerun-if-changed=suite");
}
