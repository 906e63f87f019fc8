"""Fails if the files of a crate import each other in a circle. Run it inside the workspace."""

import json
import os
import re
import subprocess
import sys
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

# A path as its words: `crate::a::B` is ("crate", "a", "B").
Words = tuple[str, ...]
Imports = dict[Path, set[Path]]

NOT_CODE = re.compile(
    r"""
      //[^\n]* | /\*.*?\*/                  # comments
    | \b[bc]?r(\#*)".*?"\1                  # raw strings
    | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])'  # strings and characters
    | \bpub\s*\(in\b[^)]*\)                 # names a module, but imports nothing
    """,
    re.VERBOSE | re.DOTALL,
)
TEST_MODULE = r"\#\[cfg\((?:all\([^()\]]*)?\btest\b[^\]]*\]\s*(?:\#\[[^\]]*\]\s*)*(?:pub\S*\s+)?mod\s+\w+"
# The head of a test module is one token, so that it is easy to skip.
TOKEN = re.compile(TEST_MODULE + r"|\w+|::|\S")


@dataclass
class Crate:
    # Each module's file, and the paths that are written in it.
    files: dict[Words, Path] = field(default_factory=dict)
    paths: dict[Words, list[Words]] = field(default_factory=dict)


def tokens_of(file: Path) -> deque[str]:
    return deque(TOKEN.findall(NOT_CODE.sub(" ", file.read_text(encoding="utf-8"))))


def take_block(tokens: deque[str]) -> deque[str]:
    """Takes a `{ ... }` off the front, and returns what was inside it."""
    tokens.popleft()
    inside: deque[str] = deque()
    depth = 1
    while True:
        token = tokens.popleft()
        depth += (token == "{") - (token == "}")
        if depth == 0:
            return inside
        inside.append(token)


def take_paths(tokens: deque[str]) -> list[Words]:
    """Takes one path off the front. With a group in braces, it stands for several."""
    if tokens[0] == "{":
        group = take_block(tokens)
        paths = []
        while group:
            paths += take_paths(group)
            # The comma, and any `as name` before it.
            while group and group.popleft() != ",":
                pass
        return paths
    word = tokens.popleft()
    if not tokens or tokens[0] != "::":
        return [(word,)]
    tokens.popleft()
    return [(word, *rest) for rest in take_paths(tokens)]


def read_module(crate: Crate, module: Words, file: Path, tokens: deque[str]) -> None:
    crate.files[module] = file
    crate.paths[module] = []
    while tokens:
        if tokens[0].startswith("#[cfg"):
            tokens.popleft()
            if tokens[0] == "{":
                take_block(tokens)
        elif tokens[0] == "mod":
            tokens.popleft()
            child = (*module, tokens.popleft())
            if tokens[0] == "{":
                read_module(crate, child, file, take_block(tokens))
            else:
                child_file = file_of(crate, child)
                read_module(crate, child, child_file, tokens_of(child_file))
        elif tokens[0].isidentifier():
            crate.paths[module] += [path for path in take_paths(tokens) if len(path) > 1]
        else:
            tokens.popleft()


def file_of(crate: Crate, module: Words) -> Path:
    folder = crate.files[()].parent.joinpath(*module)
    return folder / "mod.rs" if (folder / "mod.rs").exists() else folder.with_suffix(".rs")


def deepest_module(crate: Crate, module: Words, path: Words) -> Words:
    """The last module that `path` names. A path into another crate never leaves `module`."""
    for word in path:
        if word == "crate":
            module = ()
        elif word == "super":
            module = module[:-1]
        elif (*module, word) in crate.files:
            module = (*module, word)
        elif word != "self":
            break
    return module


def imports_of(root: Path) -> Imports:
    crate = Crate()
    read_module(crate, (), root, tokens_of(root))
    imports: Imports = {file: set() for file in crate.files.values()}
    for module, file in crate.files.items():
        named = {crate.files[deepest_module(crate, module, path)] for path in crate.paths[module]}
        imports[file] |= named - {file}
    return imports


def shortest_way(imports: Imports, start: Path, goal: Path) -> list[Path]:
    """The files from `start` to `goal`, or none if no imports lead there."""
    ways, seen = deque([[start]]), {start}
    while ways:
        way = ways.popleft()
        if way[-1] == goal:
            return way
        for file in sorted(imports[way[-1]] - seen):
            seen.add(file)
            ways.append([*way, file])
    return []


def circles_of(root: Path) -> list[list[Path]]:
    """The shortest circle through each import. The longer ones can run to millions."""
    imports = imports_of(root)
    circles = []
    for file in imports:
        for imported in imports[file]:
            if way := shortest_way(imports, imported, file):
                # The same circle is met once at each of its files, so always start it at the same one.
                first = way.index(min(way))
                circle = way[first:] + way[:first]
                if circle not in circles:
                    circles.append(circle)
    return sorted(circles)


def crate_roots() -> list[Path]:
    metadata = json.loads(subprocess.check_output(["cargo", "metadata", "--no-deps", "--format-version=1"]))
    targets = [target for package in metadata["packages"] for target in package["targets"]]
    return [Path(os.path.relpath(target["src_path"])) for target in targets if target["kind"] != ["test"]]


def main() -> None:
    circles = [circle for root in crate_roots() for circle in circles_of(root)]
    for circle in circles:
        print(" -> ".join(str(file) for file in [*circle, circle[0]]))
    if circles:
        sys.exit(f"circles of imports: {len(circles)}")


if __name__ == "__main__":
    main()
