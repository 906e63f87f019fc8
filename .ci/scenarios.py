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

from programs import TEAM, TODAY, Program, Scene, environment, play_to_the_end

GAMES = ["pokemon", "glori"]
# Times, secrets and the computer's estimates, which may differ in all but their type.
VARYING = {"ended_at", "code", "chances", "mistakes", "luck"}


# Steps that the checks share.


def check_keeps(new: Any, old: Any, path: str = "", exactly: bool = True) -> None:
    """Two JSON values must be equal, except that the new one's objects may have more fields."""
    assert type(new) is type(old), f"{path}: {old!r} became {new!r}"
    if isinstance(old, dict):
        # A move that may vary has other fields when it is of another type.
        for field in ["type"] if "type" in old and not exactly else old:
            assert field in new, f"{path}: no {field} in {new}"
            check_keeps(new[field], old[field], f"{path}/{field}", exactly and field not in VARYING)
    elif isinstance(old, list):
        assert len(new) == len(old) or (new and not exactly), f"{path}: {old!r} became {new!r}"
        for index, (new_item, old_item) in enumerate(zip(new, old)):
            check_keeps(new_item, old_item, f"{path}/{index}", exactly)
    else:
        assert new == old or not exactly, f"{path}: {old!r} became {new!r}"


def blocks(release: Path, page: str, language: str) -> list[str]:
    found = re.findall(
        f"(?s)```(?:{language})\n(.*?)```", (release / "docs" / page).read_text(encoding="utf-8")
    )
    assert found, f"{page} has no {language}"
    return found


def choose_teams(*players: Program) -> None:
    for player in players:
        player.sees("position 1")
        player.types(" ".join(TEAM))


def switch_once(player: Program) -> None:
    """Nothing else switches by choice, so this move shows later that the match is still the same."""
    for answer in ["2", "Psyduck"]:
        player.sees("Choice: ")
        player.types(answer)
    player.sees("switched Squirtle for Psyduck")


def play_both_games(scene: Scene, version: Path) -> None:
    """Two bots play a battle, and two more a race."""
    for game in GAMES:
        command = f"bot {scene.address} --game {game} --seed 1 --name {game}"
        for bot in [scene.client(version, command + number) for number in "12"]:
            bot.exits()


def enter_bots(scene: Scene, version: Path, names: list[str], flags: str = "") -> list[Program]:
    """They enter the tournament one by one, so that their seeds are the same in every run."""
    bots: list[Program] = []

    def all_have_entered(report: Any) -> bool:
        return len(report["standings"]) == len(bots)

    for name in names:
        bots.append(scene.client(version, f"bot {scene.address} --tournament --name {name} {flags}", name))
        scene.ask_until("tournament", "tournament", all_have_entered)
    return bots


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


def played(rows: Any) -> dict[str, int]:
    return {row["name"]: row["played"] for row in rows}


def check_refused(scene: Scene, version: Path, name: str, reason: str) -> None:
    stranger = scene.client(version, f"join {scene.address} --name {name}", home="stranger")
    stranger.exits(1)
    assert reason in stranger.complaints(), stranger.report("failed for another reason")


# Programs that follow the latest release's docs keep working.


def the_example_clients_play(scene: Scene, release: Path) -> None:
    scene.server(TODAY, "--in-memory --grace-seconds 0")
    # Node 20 has its WebSocket behind a flag.
    commands = [[sys.executable, "bot.py", "Ash"], ["node", "--experimental-websocket", "bot.mjs", "Brock"]]
    bots = [
        scene.start([*runner, str(release / "examples" / file), scene.address, name])
        for *runner, file, name in commands
    ]
    assert sorted(bot.exits() for bot in bots) == ["lost\n", "won\n"]


def the_starters_play(scene: Scene, release: Path) -> None:
    shutil.copytree(release / "examples/starters", scene.folder / "home/class")
    contest = scene.json(
        TODAY, "contest class/ class/Starter.java easy --games 2 --move-ms 20000 --out results"
    )
    assert [bot["faults"] for bot in contest["bots"]] == [0] * 5, contest
    for file in ["report.html", "standings.csv", "games.csv", "logs", "replays"]:
        assert (scene.folder / "home/results" / file).exists(), file
    player = scene.client(TODAY, "solo --name Ana --against class/first.py")
    choose_teams(player)
    play_to_the_end(player)
    assert b"have fainted" in player.output, player.report("did not end in a knockout")


def the_manuals_conversation_goes_as_printed(scene: Scene, release: Path) -> None:
    scene.server(TODAY, "--in-memory --rolls 14")
    wires = {"Ash": scene.wire(), "Misty": scene.wire()}
    conversation = blocks(release, "protocol.md", "text|batalha")[0]
    for line in re.findall(r"(?m)^\w+ +[<>] .*", conversation):
        name, direction, text = line.split(maxsplit=2)
        message = {field: value for field, value in json.loads(text).items() if value != "…"}
        if direction == "<":
            check_keeps(wires[name].receive(message["type"]), message, line)
        else:
            wires[name].send(message)
        if name == "Misty":
            # Her replies are not shown, so a `pong` tells when her line has been handled.
            wires[name].send({"type": "ping"})
            wires[name].receive("pong")


def shell(scene: Scene, version: Path, line: str, home: str) -> tuple[int, str]:
    """Runs a line of the manual, and returns its status and all that it printed."""
    script = f'PATH="$0:$PATH"; exec 2>&1; {line}'
    program = scene.start(["sh", "-c", script, str(version / "target/debug")], home)
    program.reads_to_the_end()
    return program.process.wait(), program.output.decode()


def piped_input_plays_the_same(scene: Scene, release: Path) -> None:
    [line] = [block for block in blocks(release, "clients.md", "sh") if "| batalha" in block]
    before, now = shell(scene, release, line, "before"), shell(scene, TODAY, line, "now")
    assert "Final damage" in before[1] and now == before, (before, now)


def the_labs_examples_run_as_printed(scene: Scene, release: Path) -> None:
    for step in "".join(blocks(release, "labs.md", "console")).split("$ ")[1:]:
        line, _, shown = step.partition("\n")
        status, printed = shell(scene, TODAY, line, "home")
        assert (status != 0, printed.strip()) == (shown.startswith("batalha:"), shown.strip()), (
            line,
            printed,
        )


# What the table under "A test in Rust" adds to the test to copy.
DOCUMENTED_CALLS = """
#[tokio::test]
async fn the_documented_calls_work() {
    let mut config = Config::default();
    config.rolls = vec![50];
    config.seed = Some(1);
    config.turn_time = None;
    config.grace_time = Some(std::time::Duration::ZERO);
    let server = Server::start(config).unwrap();
    let mut connection = Connection::open_tls(server.address(), server.fingerprint()).await.unwrap();
    connection.send(&ClientMessage::Hello(Hello::new("Ash"))).await.unwrap();
    assert!(matches!(connection.receive().await.unwrap(), ServerMessage::Welcome { .. }));
}
"""


def the_rust_test_to_copy_passes(scene: Scene, release: Path) -> None:
    # A fixed place lets cargo keep what it has built.
    crate = TODAY / "target/releases/copied"
    (crate / "tests").mkdir(parents=True, exist_ok=True)
    needs = blocks(release, "clients.md", "toml")[0].replace("../batalha", str(TODAY))
    package = '[package]\nname = "copied"\nedition = "2024"\n[workspace]\n'
    # As in the releases, so that their builds of the dependencies serve here too.
    profile = '[profile.dev.package."*"]\ndebug = false\n'
    (crate / "Cargo.toml").write_text(package + profile + needs)
    (crate / "tests/example.rs").write_text(
        (release / "tests/server/example.rs").read_text() + DOCUMENTED_CALLS
    )
    shutil.copy(TODAY / "Cargo.lock", crate)
    subprocess.run(["cargo", "test", "--quiet", "--target-dir", "../build"], cwd=crate, check=True)


def offered_by(scene: Scene, program: Path, command: list[str]) -> set[str]:
    """Every command, flag and listed value in the help, as in `solo --level <>` and `solo --level hard`."""
    arguments = ["help", *command] if command else ["--help"]
    text = subprocess.check_output([program, *arguments], env=environment(scene.folder), encoding="utf-8")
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
    groups = re.findall(r"\nCommands.*:((?:\n  .*)+)", text)
    for name in re.findall(r"\n  (\S+)", "".join(groups)):
        if name != "help":
            offers |= {" ".join([*command, name])} | offered_by(scene, program, [*command, name])
    return offers


def every_flag_is_still_offered(scene: Scene, release: Path) -> None:
    for program in ["target/debug/batalha", "target/debug/batalha-server"]:
        before, now = offered_by(scene, release / program, []), offered_by(scene, TODAY / program, [])
        assert before, f"the help of {program} was not understood"
        assert before <= now, f"{program} lost {sorted(before - now)}"


ORDERS = (
    "mute Ash; settings --chat off; announce Hello; reseat Ash; kick Ash; ban Ash; pardon Ash; "
    "open-tournament knockout; close-tournament"
)


def json_outputs(scene: Scene, version: Path, release: Path) -> dict[str, Any]:
    """What each command prints after the same moves with the same dice. The labs have a check of their own."""
    shutil.copytree(release / "examples", scene.folder / "examples")
    first, counter = "../examples/starters/first.py", "../examples/starters/counter.py"
    scene.server(version)
    outputs = {"open-tournament swiss": scene.admin(version, "open-tournament swiss --wait-for-host")}
    bots = enter_bots(scene, version, ["Gary", "Brock"], f"--run {counter} --json")
    outputs["next-round"] = scene.admin(version, "next-round")
    outputs["bot --tournament"] = [[json.loads(line) for line in bot.exits().splitlines()] for bot in bots]
    outputs["tournament"] = scene.admin(version, "tournament")

    ash = scene.client(version, f"bot {scene.address} --name Ash --run {first} --json")
    scene.ask_until("list", "matches", lambda reply: reply["open"])
    outputs["players"] = scene.admin(version, "players")
    outputs["bot"] = scene.json(version, f"bot {scene.address} --name Misty --run {counter}")
    ash.exits()
    outputs["replay"] = events_of(scene, version, 2)
    for command in [
        "ranking ADDRESS",
        "ranking ADDRESS --ratings",
        "history ADDRESS",
        "analyze 2.jsonl",
        "roster ../examples/roster.csv",
        # Two bots that play alike share their battles evenly, whatever the dice.
        f"contest {first} {first} --games 4 --seed 1 --move-ms 20000",
    ]:
        outputs[command] = scene.json(version, command.replace("ADDRESS", scene.address))
    scene.join(version, "Ash").sees("Waiting")
    return outputs | {order: scene.admin(version, order) for order in ["void 2", *ORDERS.split("; ")]}


def every_json_output_means_the_same(scene: Scene, release: Path) -> None:
    before = json_outputs(scene, release, release)
    scene.clear()
    scene.folder /= "today"
    check_keeps(json_outputs(scene, TODAY, release), before)


# Stored data keeps opening. A release's programs make it, and today's open it.


def a_killed_servers_folder_opens(scene: Scene, release: Path) -> None:
    def records(version: Path) -> list[Any]:
        rankings = [scene.json(version, f"ranking {scene.address} --game {game}") for game in GAMES]
        return [*rankings, events_of(scene, version, 1), events_of(scene, version, 2)]

    server = scene.server(release)
    play_both_games(scene, release)
    before = records(release)
    scene.client(release, f"register {scene.address} --name Gary", home="Gary").exits()
    ash = scene.join(release, "Ash", "--game pokemon")
    ash.sees("Waiting")
    choose_teams(ash, scene.join(release, "Misty", "--game pokemon"))
    switch_once(ash)
    server.kill()
    scene.clear()
    assert (scene.folder / "server/batalha/server/batalha.db-wal").stat().st_size > 0

    scene.server(TODAY)
    check_keeps(records(TODAY), before)
    check_refused(scene, TODAY, "Gary", "--key")
    # The seats, the key and any pins are the ones that the old client saved.
    play_to_the_end(scene.join(TODAY, "Ash"), scene.join(TODAY, "Misty"))
    check_that_the_switch_was_kept(scene, TODAY, 3)
    scene.join(TODAY, "Gary").sees("Waiting")


def a_backup_opens_with_its_tournament_and_orders(scene: Scene, release: Path) -> None:
    def records(version: Path) -> list[Any]:
        lists = [
            scene.json(version, f"{query} {scene.address}") for query in ["history", "ranking --ratings"]
        ]
        wire = scene.wire()
        wire.send({"type": "about"})
        about = wire.receive("about")
        return [*lists, about["id"], about["fingerprint"], scene.admin(version, "tournament")["pairings"]]

    server = scene.server(release)
    play_both_games(scene, release)
    scene.admin(release, "void 2")
    scene.admin(release, "ban glori1")
    scene.admin(release, "open-tournament swiss --wait-for-host")
    names = ["Ash", "Misty", "Brock", "Gary"]
    enter_bots(scene, release, names)
    scene.admin(release, "next-round")
    scene.ask_until("tournament", "tournament", lambda report: report["upcoming"])
    before = records(release)
    scene.start([str(release / "target/debug/batalha-server"), "--backup", "copy.db"], "server").exits()
    server.kill()
    scene.clear()
    data = scene.folder / "server/batalha/server"
    shutil.rmtree(data)
    data.mkdir()
    shutil.copy(scene.folder / "server/copy.db", data / "batalha.db")

    scene.server(TODAY)
    check_keeps(records(TODAY), before)
    check_refused(scene, TODAY, "glori1", "banned")
    # Each takes its place back with the entry that the old client saved.
    bots = [scene.client(TODAY, f"bot {scene.address} --tournament --name {name}", name) for name in names]
    scene.ask_until(
        "players", "players", lambda reply: [row["state"] for row in reply["rows"]] == ["idle"] * 4
    )
    scene.admin(TODAY, "next-round")
    for bot in bots:
        bot.exits()
    assert [row["points"] for row in scene.admin(TODAY, "tournament")["standings"]] == [2, 1, 1, 0]


def the_last_server_and_name_are_remembered(scene: Scene, release: Path) -> None:
    scene.server(release)
    player = scene.client(release, f"join {scene.address} --game glori", at_terminal=True)
    player.sees("name")
    player.types("Brock")
    player.sees("Waiting")
    scene.clear()
    # Only a search of the network would show the last server. But a client that can't read the file writes it anew.
    file = scene.folder / "home/batalha/last-server.json"
    marked = file.read_text() + "\n"
    file.write_text(marked)

    scene.server(TODAY)
    player = scene.client(TODAY, f"join {scene.address} --game glori", at_terminal=True)
    player.sees("Brock")
    player.types("")
    player.sees("Waiting")
    assert file.read_text() == marked


def replays_open(scene: Scene, release: Path) -> None:
    scene.server(release)
    play_both_games(scene, release)
    for match in [1, 2]:
        events = events_of(scene, release, match)
        winner = events[0]["players"][events[-1]["winners"][0] - 1]
        assert f"Winner: {winner}" in scene.client(TODAY, f"replay {match}.jsonl").exits()
    before, now = [scene.json(version, "analyze 1.jsonl") for version in [release, TODAY]]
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
    return [scene.json(version, f"lab {lab} {command}", home) for command in commands.split(";")]


def the_labs_json_means_the_same(scene: Scene, release: Path) -> None:
    for lab, commands in LABS.items():
        before = use_lab(scene, release, lab, ";".join(commands), home="before")
        check_keeps(use_lab(scene, TODAY, lab, ";".join(commands), home="now"), before, lab)


def lab_files_open(scene: Scene, release: Path) -> None:
    for lab, (fill, use) in LABS.items():
        use_lab(scene, release, lab, fill, home=lab)
        shutil.copytree(scene.folder / lab, scene.folder / f"{lab}-copy")
        expected = use_lab(scene, release, lab, use, home=f"{lab}-copy")
        check_keeps(use_lab(scene, TODAY, lab, use, home=lab), expected)


def continue_solo(scene: Scene, version: Path, flags: str = "") -> Program:
    ana = scene.client(version, f"solo {flags}", at_terminal=True)
    ana.sees("(?s)1 - Continue.*Choice: ")
    ana.types("1")
    return ana


def an_interrupted_solo_battle_goes_on(scene: Scene, release: Path) -> None:
    finished = scene.client(release, "solo --name Ana --seed 1")
    choose_teams(finished)
    play_to_the_end(finished)
    finished.types("0")
    finished.exits()
    interrupted = scene.client(release, "solo --name Ana --seed 1")
    choose_teams(interrupted)
    switch_once(interrupted)
    interrupted.kill()

    ana = continue_solo(scene, TODAY)
    ana.sees("switched Squirtle for Psyduck")
    play_to_the_end(ana)
    ana.sees("Choice: ")
    assert b"have fainted" in ana.output, ana.report("did not end in a knockout")
    assert played(scene.json(TODAY, "ranking --game pokemon")) == {"Ana": 2, "Computer": 2}


def an_interrupted_solo_race_goes_on(scene: Scene, release: Path) -> None:
    interrupted = scene.client(release, "solo --game glori --players 3 --name Ana --seed 1")
    interrupted.types("1", "1")
    rolls = [interrupted.sees(r"Ana rolled \d") for _ in range(2)]
    interrupted.kill()

    ana = continue_solo(scene, TODAY, "--game glori")
    for roll in rolls:
        ana.sees(re.escape(roll))
    play_to_the_end(ana)
    assert b"The race is over" in ana.output, ana.report("cut the race short")
    assert played(scene.json(TODAY, "ranking --game glori")) == {"Ana": 1, "Computer": 1, "Computer 2": 1}


Check = Callable[[Scene, Path], None]
OF_THE_LATEST: list[Check] = [
    the_example_clients_play,
    the_starters_play,
    the_manuals_conversation_goes_as_printed,
    piped_input_plays_the_same,
    the_labs_examples_run_as_printed,
    the_rust_test_to_copy_passes,
    every_flag_is_still_offered,
    every_json_output_means_the_same,
    the_labs_json_means_the_same,
]
OF_STORED_DATA: list[Check] = [
    a_killed_servers_folder_opens,
    replays_open,
    lab_files_open,
    an_interrupted_solo_battle_goes_on,
    an_interrupted_solo_race_goes_on,
]
OF_DATA_THAT_THE_FIRST_LACKS: list[Check] = [
    a_backup_opens_with_its_tournament_and_orders,
    the_last_server_and_name_are_remembered,
]


def passes(check: Check, release: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        scene = Scene(Path(folder))
        try:
            check(scene, release)
        except Exception:  # noqa: BLE001 (however one check fails, the others must run)
            print(f"FAILED {release.name} {check.__name__}\n{traceback.format_exc()}", flush=True)
            return False
        finally:
            scene.clear()
    print(f"ok     {release.name} {check.__name__}", flush=True)
    return True


def main(word: str, releases: list[Path]) -> None:
    runs = [(check, releases[-1]) for check in OF_THE_LATEST]
    runs += [(check, release) for release in releases for check in OF_STORED_DATA]
    runs += [(check, release) for release in releases[1:] for check in OF_DATA_THAT_THE_FIRST_LACKS]
    results = [passes(check, release) for check, release in runs if word in check.__name__]
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    sys.exit(0 if results and all(results) else 1)


if __name__ == "__main__":
    main(sys.argv[1], [Path(folder).resolve() for folder in sys.argv[2:]])
