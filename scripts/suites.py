"""Remake the stored suites and the manifest: python -m scripts.suites [--reword] [GAME...]

A game's suite is stored if conformance/suites already has a file for it. Every suite is left in build/suites.
After a change to sentences alone, --reword keeps the cases that are there, and takes seconds.
"""

import hashlib
import json
import sys
from pathlib import Path

from conformance import suite_file, suites, workers
from conformance.files import write_atomically
from conformance.generator import make_suite, suite_of
from rummy_dsl import library, load

BUILT = Path(__file__).parents[1] / "build" / "suites"
STORED = [game for game in library.games() if (suites.FOLDER / f"{game}.json").exists()]


def manifest():
    return json.loads(suites.MANIFEST.read_text(encoding="utf-8"))["sha256"] if suites.MANIFEST.exists() else {}


def sha256(text):
    return hashlib.sha256(text.encode("utf-8")).hexdigest()


def _built(game, suite):
    write_atomically(BUILT / f"{game}.json", text := suite_file.dumps(suite))
    return text


def remade(game):
    """The text of a game's suite, which is also left in build/suites, and the goals that were not reached."""
    suite, not_reached = make_suite(load(game))
    return _built(game, suite), not_reached


def at_hand(game):
    """A game's suite: the file that the manifest vouches for, or else a new one."""
    for file in (BUILT / f"{game}.json", suites.FOLDER / f"{game}.json"):
        if file.exists() and sha256(file.read_text(encoding="utf-8")) == manifest().get(game):
            return suite_file.read(file)
    return suite_file.loads(remade(game)[0])


def reworded(game):
    """As `remade`, for a suite whose cases have not changed."""
    return _built(game, suite_of(load(game), at_hand(game).cases)), ()


def keep(game, text):
    if (stored := suites.FOLDER / f"{game}.json").exists():
        write_atomically(stored, text)
    hashes = manifest() | {game: sha256(text)}
    content = {"format": 1, "sha256": {name: hashes[name] for name in library.games() if name in hashes}}
    write_atomically(suites.MANIFEST, json.dumps(content, indent=1) + "\n")


def main(games, make=remade):
    for game, (text, not_reached) in zip(games, workers.run(make, games), strict=True):
        keep(game, text)
        print(f"{game:18} {len(text) / 1e6:.1f} MB", *not_reached, sep="\n  not reached: ", flush=True)


if __name__ == "__main__":
    named = [word for word in sys.argv[1:] if word != "--reword"]
    main(named or list(library.games()), reworded if "--reword" in sys.argv else remade)
