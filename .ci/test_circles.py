import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import circles

MANIFEST = '[package]\nname = "sample"\nedition = "2024"\n[workspace]\n'
FILES = {
    "lib.rs": "mod a; mod b;",
    "a.rs": "mod inner;",
    "a/inner.rs": "",
    "b/mod.rs": "mod c;",
    "b/c.rs": "",
}


class Circles(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.source = self.folder / "src"
        (self.folder / "Cargo.toml").write_text(MANIFEST)

    def write(self, code):
        """Writes the sample crate, with `code` added to its files."""
        for name, text in FILES.items():
            (self.source / name).parent.mkdir(parents=True, exist_ok=True)
            (self.source / name).write_text(text + code.get(name, ""))

    def check(self, code):
        self.write(code)
        command = [sys.executable, circles.__file__]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        return done.returncode, done.stdout

    def assert_a_imports(self, cases):
        for code, files in cases.items():
            with self.subTest(code):
                self.write({"a.rs": code})
                found = circles.imports_of(self.source / "lib.rs")[self.source / "a.rs"]
                self.assertEqual(found, {self.source / name for name in files.split()})

    def test_a_circle_fails_and_is_printed_once(self):
        code = {"a.rs": "use crate::b::B;", "b/mod.rs": "pub use c::B;", "b/c.rs": "use crate::a::A;"}
        self.assertEqual(self.check(code), (1, "src/a.rs -> src/b/mod.rs -> src/b/c.rs -> src/a.rs\n"))

    def test_imports_that_run_one_way_pass(self):
        self.assertEqual(self.check({"a.rs": "use crate::b::B;", "b/mod.rs": "pub use c::B;"}), (0, ""))

    def test_a_path_leads_to_the_deepest_file_that_it_names(self):
        self.assert_a_imports(
            {
                "use crate::b::c::C;": "b/c.rs",
                "use super::*;": "lib.rs",
                "fn f() { self::inner::g() }": "a/inner.rs",
                "fn f() { Vec::<inner::T>::new() }": "a/inner.rs",
                "fn f<'a>(x: &'a u8) { g('\"', crate::b::B, \"\") }": "b/mod.rs",
                "mod inline { use super::inner::T; }": "a/inner.rs",
                "#[cfg(test)] mod tests {} use crate::b::B;": "b/mod.rs",
            }
        )

    def test_each_member_of_a_group_counts(self):
        self.assert_a_imports(
            {
                "use crate::{b::{self, c::{C, D}}, Top as T};": "b/mod.rs b/c.rs lib.rs",
                "use crate::{b::c as d, a::inner,};": "b/c.rs a/inner.rs",
                "use {crate::b::B, std::fmt};": "b/mod.rs",
            }
        )

    def test_what_only_looks_like_an_import_does_not_count(self):
        self.assert_a_imports(
            {
                "/// See [`crate::b::B`].\n/* use crate::b; */": "",
                'const S: [&str; 2] = ["crate::b", r#"" crate::b"#];': "",
                "pub(super) fn f(inner: u8) {} pub(in crate::b) struct S;": "",
                "use other::inner::T;": "",
                "#[cfg(test)] mod tests { fn f() {} use crate::b::B; }": "",
                "#[cfg(all(test, unix))] #[allow(unused)] mod tests;": "",
            }
        )
