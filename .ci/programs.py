"""Runs Batalha's programs, of any version, in a temporary folder and on loopback."""

import itertools
import json
import os
import pty
import re
import select
import shlex
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

TODAY = Path(__file__).resolve().parent.parent
# Only a failing check waits this many seconds.
PATIENCE = 60
TEAM = ["Squirtle", "Bulbasaur", "Charmander", "Psyduck", "Vulpix", "Treecko"]


def environment(home: Path) -> dict[str, str]:
    folders = {"HOME": str(home), "XDG_DATA_HOME": str(home), "PATH": os.environ["PATH"]}
    return folders | {"LC_ALL": "C.UTF-8", "LANGUAGE": "en", "NO_COLOR": "1"}


class Program:
    def __init__(self, command: list[str], home: Path, at_terminal: bool = False) -> None:
        home.mkdir(parents=True, exist_ok=True)
        self.command = " ".join(command)
        its_errors, self.errors = tempfile.mkstemp(dir=home.parent)
        self.output = b""
        # How much of the output `sees` has passed.
        self.seen = 0
        if at_terminal:
            self.screen, its_output = pty.openpty()
            self.keyboard, its_input = os.dup(self.screen), os.dup(its_output)
        else:
            self.screen, its_output = os.pipe()
            its_input, self.keyboard = os.pipe()
        self.process = subprocess.Popen(
            command, stdin=its_input, stdout=its_output, stderr=its_errors, cwd=home, env=environment(home)
        )
        for descriptor in [its_input, its_output, its_errors]:
            os.close(descriptor)

    def types(self, *lines: str) -> None:
        os.write(self.keyboard, "".join(line + "\n" for line in lines).encode())

    def sees(self, pattern: str) -> str:
        """Waits for `pattern`, after whatever was last seen, and returns the text that fits it."""
        deadline = time.monotonic() + PATIENCE
        while not (found := re.compile(pattern.encode()).search(self.output, self.seen)):
            assert self.read_more(deadline), self.report(f"ended without showing {pattern!r}")
        self.seen = found.end()
        return found.group().decode()

    def reads_to_the_end(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while self.read_more(deadline):
            pass

    def exits(self, status: int = 0) -> str:
        """Waits for the program to end with `status`, and returns all that it printed."""
        self.reads_to_the_end()
        assert self.process.wait(PATIENCE) == status, self.report(f"did not exit with {status}")
        return self.output.decode()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def close(self) -> None:
        self.kill()
        os.close(self.screen)
        os.close(self.keyboard)

    def read_more(self, deadline: float) -> bool:
        ready, _, _ = select.select([self.screen], [], [], max(0, deadline - time.monotonic()))
        assert ready, self.report("went quiet")
        try:
            chunk = os.read(self.screen, 65536)
        except OSError:
            # This is how a terminal says that its program has ended.
            return False
        self.output += chunk
        return bool(chunk)

    def complaints(self) -> str:
        return Path(self.errors).read_text(encoding="utf-8")

    def report(self, trouble: str) -> str:
        last_words = self.output[-800:].decode(errors="replace")
        return f"`{self.command}` {trouble}:\n{last_words}\n{self.complaints()[-800:]}"


class Wire:
    """A script's connection, in plain JSON lines."""

    def __init__(self, port: str) -> None:
        with socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as connection:
            self.stream = connection.makefile("rw", encoding="utf-8")

    def send(self, message: Any) -> None:
        print(json.dumps(message), file=self.stream, flush=True)

    def receive(self, kind: str) -> Any:
        """Skips to the next message of that type."""
        while (message := json.loads(self.stream.readline()))["type"] != kind:
            assert message["type"] != "error", message
        return message


class Scene:
    """One check's folder and programs. A version is the folder in which it was built."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.programs: list[Program] = []
        self.wires: list[Wire] = []
        self.port = "0"

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self.port}"

    def start(self, command: list[str], home: str = "home", at_terminal: bool = False) -> Program:
        self.programs.append(Program(command, self.folder / home, at_terminal))
        return self.programs[-1]

    def client(self, version: Path, arguments: str, home: str = "home", at_terminal: bool = False) -> Program:
        command = [str(version / "target/debug/batalha"), "--plain", *shlex.split(arguments)]
        return self.start(command, home, at_terminal)

    def json(self, version: Path, arguments: str, home: str = "home") -> Any:
        return json.loads(self.client(version, f"{arguments} --json", home).exits())

    def admin(self, version: Path, order: str) -> Any:
        return self.json(version, f"admin {self.address} {order}", home="server")

    def server(self, version: Path, flags: str = "--seed 1") -> Program:
        """The first takes a free port. Any later one has the same port and data."""
        program = str(version / "target/debug/batalha-server")
        server = self.start([program, "--port", self.port, *flags.split()], "server")
        self.port = server.sees(r"127\.0\.0\.1:\d+\s").strip().split(":")[1]
        return server

    def join(self, version: Path, name: str, flags: str = "") -> Program:
        return self.client(version, f"join {self.address} --name {name} {flags}", home=name)

    def wire(self) -> Wire:
        self.wires.append(Wire(self.port))
        return self.wires[-1]

    def ask_until(self, query: str, reply: str, is_ready: Callable[[Any], object]) -> None:
        wire = self.wire()
        wire.send({"type": "hello", "name": f"Visitor {len(self.wires)}", "visitor": True})
        deadline = time.monotonic() + PATIENCE
        while True:
            wire.send({"type": query})
            if is_ready(answer := wire.receive(reply)):
                return
            assert time.monotonic() < deadline, answer
            # The server takes ten queries a second.
            time.sleep(0.1)

    def clear(self) -> None:
        """Kills every program, and leaves their files."""
        while self.programs:
            self.programs.pop().close()
        while self.wires:
            self.wires.pop().stream.close()


def play_alone(player: Program) -> None:
    # "1" attacks or rolls, and a name replaces. A wrong answer costs nothing, so there is no need to read the
    # question. None of these makes a switch by choice, or leaves the menu that follows the match.
    for answer in itertools.islice(itertools.cycle(["1", *TEAM]), 10_000):
        player.types(answer)
        if player.sees(r"Choice: |What next\?") != "Choice: ":
            return
    raise AssertionError(player.report("never came to the end"))


def play_to_the_end(*players: Program) -> None:
    with ThreadPoolExecutor(len(players)) as threads:
        list(threads.map(play_alone, players))
