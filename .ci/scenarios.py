"""The checks of the two promises. `.ci/promises` builds the programs, and then runs this."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from programs import TEAM, Program, Scene, environment, play_to_the_end

TODAY = Path(__file__).resolve().parent.parent
ORDER = " ".join(TEAM)
GAMES = ["pokemon", "glori"]


# Steps that the checks share.


def sit_down(scene: Scene, first: Path, second: Path, game: str = "pokemon") -> tuple[Program, Program]:
    """Ash in seat 1 and Misty in seat 2, with their teams chosen."""
    ash = scene.join(first, "Ash", f"--game {game}")
    ash.sees("Waiting")
    misty = scene.join(second, "Misty", f"--game {game}")
    if game == "pokemon":
        choose_teams(ash, misty)
    return ash, misty


def choose_teams(*players: Program) -> None:
    for player in players:
        player.sees("position 1")
        player.types(ORDER)


def switch_once(player: Program) -> None:
    """Nothing else switches by choice, so this move shows later that the match is still the same."""
    for answer in ["2", "Psyduck"]:
        player.sees("Choice: ")
        player.types(answer)
    player.sees("switched Squirtle for Psyduck")


def play_both_games(scene: Scene, first: Path, second: Path) -> None:
    """Two bots play a battle, and two more a race."""
    for game in GAMES:
        command = f"bot {scene.address} --game {game} --seed 1 --json --name {game}"
        bots = [scene.client(first, command + "1"), scene.client(second, command + "2")]
        results = [json.loads(bot.exits()) for bot in bots]
        assert sorted(result["won"] for result in results) == [False, True], results
        new, old = results if first == TODAY else reversed(results)
        assert old.keys() <= new.keys(), results


def events_of(scene: Scene, version: Path, match: int) -> list[Any]:
    """Watches a match to its end, which must be a natural one, and leaves its replay in the home folder."""
    scene.client(version, f"watch {scene.address} {match} --save {match}.jsonl").exits()
    events = [json.loads(line) for line in (scene.folder / f"home/{match}.jsonl").read_bytes().splitlines()]
    assert events[-1]["reason"] in ["knockout", "finished"], events[-1]
    return events


def check_that_the_switch_was_kept(scene: Scene, version: Path, match: int) -> None:
    events = events_of(scene, version, match)
    chosen = [event for event in events if event["type"] == "switched" and not event["forced"]]
    assert len(chosen) == 1, chosen


def ranking(scene: Scene, version: Path, game: str, address: str = "") -> Any:
    return json.loads(scene.client(version, f"ranking {address} --game {game} --json").exits())


def played(rows: Any) -> dict[str, int]:
    return {row["name"]: row["played"] for row in rows}


def check_keeps(new: Any, old: Any) -> None:
    """Two JSON values must be equal, except that the new one's objects may have more fields."""
    if isinstance(old, dict):
        for field in old:
            assert field in new, f"no {field} in {new}"
            check_keeps(new[field], old[field])
    elif isinstance(old, list):
        for new_item, old_item in zip(new, old, strict=True):
            check_keeps(new_item, old_item)
    else:
        assert new == old, f"{old!r} became {new!r}"


def register(scene: Scene, version: Path, name: str) -> str:
    shown = scene.client(version, f"register {scene.address} --name {name}", home=name).exits()
    return shown.split("--key ")[1].split()[0]


def check_needs_a_key(scene: Scene, version: Path, name: str) -> None:
    stranger = scene.client(version, f"join {scene.address} --name {name}", home="stranger")
    stranger.exits(1)
    assert "--key" in stranger.complaints(), stranger.report("failed for another reason")


# Programs keep working. Each check gets a server of one version, and a guest of the other.


def a_battle_and_a_rematch(scene: Scene, server: Path, guest: Path) -> None:
    scene.server(server)
    ash, misty = sit_down(scene, guest, server)
    play_to_the_end(ash, misty)
    ash.types("2")
    misty.types("2")
    choose_teams(ash, misty)
    play_to_the_end(ash, misty)
    assert events_of(scene, guest, 2)[0]["players"] == ["Misty", "Ash"]
    assert played(ranking(scene, guest, "pokemon", scene.address)) == {"Ash": 2, "Misty": 2}


def a_race(scene: Scene, server: Path, guest: Path) -> None:
    scene.server(server)
    play_to_the_end(*sit_down(scene, guest, server, "glori"))
    assert events_of(scene, guest, 1)[0]["game"] == "glori"
    assert played(ranking(scene, guest, "glori", scene.address)) == {"Ash": 1, "Misty": 1}


def bots_play_both_games(scene: Scene, server: Path, guest: Path) -> None:
    scene.server(server)
    play_both_games(scene, guest, server)


def chat(scene: Scene, server: Path, guest: Path) -> None:
    scene.server(server)
    ash, misty = sit_down(scene, guest, server)
    switch_once(ash)
    misty.types("/chat boa sorte")
    ash.sees("Misty.*boa sorte")
    ash.types("/chat pra você também")
    misty.sees("Ash.*pra você também")


def a_match_is_watched_live(scene: Scene, server: Path, guest: Path) -> None:
    scene.server(server)
    ash, misty = sit_down(scene, guest, server)
    watcher = scene.client(guest, f"watch {scene.address} --save live.jsonl")
    watcher.sees("Misty")
    play_to_the_end(ash, misty)
    watcher.exits()
    scene.client(guest, "replay live.jsonl").exits()


def a_registered_name_needs_its_key(scene: Scene, server: Path, guest: Path) -> None:
    scene.server(server)
    key = register(scene, guest, "Gary")
    check_needs_a_key(scene, guest, "Gary")
    scene.client(guest, f"join {scene.address} --name Gary --key {key}").sees("Waiting")


def a_killed_client_resumes(scene: Scene, server: Path, guest: Path) -> None:
    scene.server(server)
    ash, misty = sit_down(scene, guest, server)
    switch_once(ash)
    ash.kill()
    misty.sees("Ash (has )?lost the connection")
    play_to_the_end(scene.join(guest, "Ash"), misty)
    check_that_the_switch_was_kept(scene, guest, 1)


def clients_outlast_a_killed_server(scene: Scene, server: Path, guest: Path) -> None:
    first = scene.server(server)
    ash, misty = sit_down(scene, guest, server)
    switch_once(ash)
    first.kill()
    ash.sees("reconnect")
    misty.sees("reconnect")
    scene.server(server)
    play_to_the_end(ash, misty)
    check_that_the_switch_was_kept(scene, guest, 1)


# Programs keep working: scripts, flags and crates.


def todays_client_says_whether_it_encrypts(scene: Scene, old: Path, new: Path) -> None:
    server = scene.server(old)
    scene.join(new, "Ash").sees("is NOT encrypted")
    server.kill()
    scene.server(new)
    scene.join(new, "Misty").sees("is encrypted")


def the_example_bot_plays(scene: Scene, old: Path, new: Path) -> None:
    scene.server(new)
    command = [sys.executable, str(old / "examples/bot.py"), scene.address]
    bots = [scene.start([*command, name]) for name in ["Ash", "Misty"]]
    assert sorted(bot.exits() for bot in bots) == ["lost\n", "won\n"]


def offered_by(scene: Scene, program: Path, command: list[str]) -> set[str]:
    """Every command, flag and listed value in the help, as in `solo --level <>` and `solo --level hard`."""
    arguments = ["help", *command] if command else ["--help"]
    english = environment(scene.folder) | {"LANGUAGE": "en"}
    text = subprocess.check_output([program, *arguments], env=english, encoding="utf-8")
    offers = set()
    # The text is cut before each line that starts a flag or an argument.
    for entry in re.split(r"\n +(?=-\S|[<\[][A-Z])", text)[1:]:
        head = re.split(r"  |\n", entry)[0]
        flags = re.findall(r"--?\w[\w-]*", head)
        values = re.findall(r"\n +- ([\w-]+)", entry)
        for listed in re.findall(r"\[possible values: (.*?)\]", entry):
            values += listed.split(", ")
        offers |= {flag + " <>" * ("<" in head) for flag in flags}
        offers |= {" ".join([*flags[-1:], value]) for value in values}
    offers = {" ".join([*command, offer]) for offer in offers}
    for name in re.findall(r"\n  (\S+)", text.partition("\nCommands:")[2].partition("\n\n")[0]):
        if name != "help":
            offers |= {" ".join([*command, name])} | offered_by(scene, program, [*command, name])
    return offers


def every_flag_is_still_offered(scene: Scene, old: Path, new: Path) -> None:
    for program in ["target/debug/batalha", "target/debug/batalha-server"]:
        before, now = offered_by(scene, old / program, []), offered_by(scene, new / program, [])
        assert before, f"the help of {program} was not understood"
        assert before <= now, f"{program} lost {sorted(before - now)}"


def the_rust_api_has_no_break(scene: Scene, old: Path, new: Path) -> None:
    # A minor release may add, but not break. Left to itself, the tool lets 0.2 break 0.1.
    command = "cargo semver-checks -p batalha-protocol -p batalha-server --all-features --release-type minor"
    subprocess.run([*command.split(), "--baseline-root", str(old)], cwd=new, check=True)


# Stored data keeps opening. The old programs make it, and the new ones open it.


def a_killed_servers_folder_opens(scene: Scene, old: Path, new: Path) -> None:
    server = scene.server(old)
    play_both_games(scene, old, old)
    matches = [events_of(scene, old, match) for match in [1, 2]]
    rankings = [ranking(scene, old, game, scene.address) for game in GAMES]
    register(scene, old, "Gary")
    ash, misty = sit_down(scene, old, old)
    switch_once(ash)
    for program in [server, ash, misty]:
        program.kill()
    assert (scene.folder / "server/data/batalha.db-wal").stat().st_size > 0

    scene.server(new)
    check_keeps([events_of(scene, new, match) for match in [1, 2]], matches)
    check_keeps([ranking(scene, new, game, scene.address) for game in GAMES], rankings)
    check_needs_a_key(scene, new, "Gary")
    # The seats and the key are the ones that the old client saved.
    play_to_the_end(scene.join(new, "Ash"), scene.join(new, "Misty"))
    check_that_the_switch_was_kept(scene, new, 3)
    scene.join(new, "Gary").sees("Waiting")


def the_last_server_is_recognised(scene: Scene, old: Path, new: Path) -> None:
    # The old server has no id to add to the file.
    scene.server(old)
    scene.client(old, f"join {scene.address} --name Ash").sees("Waiting")
    # Only a search of the network would show it. But a client that can't read the file writes it anew.
    file = scene.folder / "home/batalha/last-server.json"
    marked = file.read_text() + "\n"
    file.write_text(marked)
    scene.client(new, f"join {scene.address} --name Oak --game glori").sees("Waiting")
    assert file.read_text() == marked


def replays_open(scene: Scene, old: Path, new: Path) -> None:
    scene.server(old)
    play_both_games(scene, old, old)
    for match in [1, 2]:
        events = events_of(scene, old, match)
        winner = events[0]["players"][events[-1]["winners"][0] - 1]
        assert f"Winner: {winner}" in scene.client(new, f"replay {match}.jsonl").exits()
    analysts = [scene.client(version, "analyze 1.jsonl --json") for version in [old, new]]
    before, now = [json.loads(analyst.exits()) for analyst in analysts]
    # The chances are estimates, which a release may improve.
    assert before.keys() <= now.keys(), now.keys()
    assert (now["players"], len(now["turns"])) == (before["players"], len(before["turns"]))


# For each lab, the commands that fill its file, and those that then read it, change it and read it again.
LABS = {
    "mushrooms": (
        "agent Mário 1,5; stock super 2; stock propeller 1; on; test super mario; test propeller mario",
        "list; test super mario; list",
    ),
    "monsters": (
        "monster Saci 7 Hops; player Ana; meet Ana Saci; meet Ana Saci",
        "list; agenda Ana; meet Ana Saci; agenda Ana",
    ),
    "houses": (
        (
            "student Ana 1; assign 1 blue; behaviour Aid 10; "
            "open 2025; record 1 aid; close; open 2026; record 1 aid"
        ),
        "list; winner 2025; ranking; record 1 aid; close; ranking 2025; list",
    ),
    "outbreak": (
        "region Brasil country 1000; region Campinas city 100 --in Brasil; bulletin Campinas 2026-12-25 30 5",
        "list; list Campinas; bulletin Campinas 2026-12-26 1 1; report Brasil",
    ),
    "wardrobe": (
        (
            "item Dress one-piece --professions vet --places farm,beach; "
            "item Boots shoes --professions vet --places farm; doll Lia vet; look Summer Dress Boots"
        ),
        "list; doll Bia chef; judge Lia Summer beach; list",
    ),
}


def use_lab(scene: Scene, version: Path, lab: str, commands: str, home: str) -> list[Any]:
    lines = [f"lab {lab} {command} --json" for command in commands.split(";")]
    return [json.loads(scene.client(version, line, home).exits()) for line in lines]


def lab_files_open(scene: Scene, old: Path, new: Path) -> None:
    for lab, (fill, use) in LABS.items():
        use_lab(scene, old, lab, fill, home=lab)
        shutil.copytree(scene.folder / lab, scene.folder / f"{lab}-copy")
        expected = use_lab(scene, old, lab, use, home=f"{lab}-copy")
        check_keeps(use_lab(scene, new, lab, use, home=lab), expected)


def continue_solo(scene: Scene, version: Path, flags: str = "") -> Program:
    ana = scene.client(version, f"solo {flags}", at_terminal=True)
    ana.sees("(?s)1 - Continue.*Choice: ")
    ana.types("1")
    return ana


def an_interrupted_solo_battle_goes_on(scene: Scene, old: Path, new: Path) -> None:
    finished = scene.client(old, "solo --name Ana --seed 1")
    choose_teams(finished)
    play_to_the_end(finished)
    finished.types("0")
    finished.exits()
    interrupted = scene.client(old, "solo --name Ana --seed 1")
    choose_teams(interrupted)
    switch_once(interrupted)
    interrupted.kill()

    ana = continue_solo(scene, new)
    ana.sees("switched Squirtle for Psyduck")
    play_to_the_end(ana)
    ana.sees("Choice: ")
    assert b"have fainted" in ana.output, ana.report("did not end in a knockout")
    assert played(ranking(scene, new, "pokemon")) == {"Ana": 2, "Computer": 2}


def an_interrupted_solo_race_goes_on(scene: Scene, old: Path, new: Path) -> None:
    interrupted = scene.client(old, "solo --game glori --players 3 --name Ana --seed 1")
    interrupted.types("1", "1")
    rolls = [interrupted.sees(r"Ana rolled \d") for _ in range(2)]
    interrupted.kill()

    ana = continue_solo(scene, new, "--game glori")
    for roll in rolls:
        ana.sees(re.escape(roll))
    play_to_the_end(ana)
    assert b"The race is over" in ana.output, ana.report("cut the race short")
    assert played(ranking(scene, new, "glori")) == {"Ana": 1, "Computer": 1, "Computer 2": 1}


Check = Callable[[Scene, Path, Path], None]
BOTH_WAYS: list[Check] = [
    a_battle_and_a_rematch,
    a_race,
    bots_play_both_games,
    chat,
    a_match_is_watched_live,
    a_registered_name_needs_its_key,
    a_killed_client_resumes,
    clients_outlast_a_killed_server,
]
OLD_TO_NEW: list[Check] = [
    the_example_bot_plays,
    todays_client_says_whether_it_encrypts,
    every_flag_is_still_offered,
    a_killed_servers_folder_opens,
    the_last_server_is_recognised,
    replays_open,
    lab_files_open,
    an_interrupted_solo_battle_goes_on,
    an_interrupted_solo_race_goes_on,
    the_rust_api_has_no_break,
]


def passes(name: str, check: Check, one: Path, other: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        scene = Scene(Path(folder))
        try:
            check(scene, one, other)
        except Exception:  # noqa: BLE001 (however one check fails, the others must run)
            print(f"FAILED {name}\n{traceback.format_exc()}", flush=True)
            return False
        finally:
            scene.close()
    print(f"ok     {name}", flush=True)
    return True


def main(word: str, releases: list[Path]) -> None:
    runs = []
    for old in releases:
        for check in BOTH_WAYS:
            runs.append((f"{old.name} {check.__name__}, new server", check, TODAY, old))
            runs.append((f"{old.name} {check.__name__}, old server", check, old, TODAY))
        runs += [(f"{old.name} {check.__name__}", check, old, TODAY) for check in OLD_TO_NEW]
    results = [passes(name, check, one, other) for name, check, one, other in runs if word in name]
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    sys.exit(0 if results and all(results) else 1)


if __name__ == "__main__":
    main(sys.argv[1], [Path(folder).resolve() for folder in sys.argv[2:]])
