"""A crate must build from what `cargo package` takes, with no checkout around it."""

import json
import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILT_IN = re.compile(r'(?:include_(?:str|bytes)!\(\s*|#\[path = )"(.*?)"')
BUILT_IN_FOLDER = re.compile(r'#\[folder = "(.*?)"\]')


def cargo(*arguments):
    return subprocess.run(
        ["cargo", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def built_in(crate):
    """The files that the crate's code takes in when it is compiled, apart from those of its tests."""
    for source in crate.glob("src/**/*.rs"):
        code = source.read_text(encoding="utf-8").partition("#[cfg(test)]\nmod tests {")[0]
        yield from (source.parent / name for name in BUILT_IN.findall(code))
        for folder in BUILT_IN_FOLDER.findall(code):
            yield from (file for file in (crate / folder).rglob("*") if file.is_file())


class Packages(unittest.TestCase):
    def test_each_has_the_licence_and_every_file_that_is_built_in(self):
        found = set()
        for package in json.loads(cargo("metadata", "--no-deps", "--format-version=1"))["packages"]:
            name, crate = package["name"], Path(package["manifest_path"]).parent
            packed = cargo("package", "--list", "--quiet", "--allow-dirty", "--package", name).splitlines()
            needed = {"LICENSE", *(os.path.relpath(file, crate) for file in built_in(crate))}
            with self.subTest(name):
                self.assertEqual(needed - set(packed), set())
            found |= {Path(file).parts[0] for file in needed}
        # Otherwise the patterns above no longer find the page, the suite or the starters.
        self.assertLessEqual({"web", "suite", "starters"}, found)
