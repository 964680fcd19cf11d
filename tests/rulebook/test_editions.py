"""Summaries, score pads, a club's edition, and what a real table needs."""

import io
import re
import struct
import zlib

import pypdf
import pytest
from markdown_it import MarkdownIt

from rummy_dsl import english, exchange, library, load, loads
from rummy_dsl.diagnostics import Findings
from rummy_dsl.english.outline import Outline
from rummy_dsl.english.passages import Writer
from rummy_dsl.inheriting import files
from rummy_dsl.review import review_file
from rummy_tools.rulebook import compose, other_ways, render
from rummy_tools.rulebook.score_pad import score_pad
from tests.rulebook.prose import Page, faults
from tests.rulebook.test_books import book, child, figures, quick_or_slow
from tests.rulebook.test_commands import AWKWARD, run

# A word of the game, and each way in which a summary may explain it. WORD is the game's own word for it.
JARGON = {
    "meld": r"A WORD is an? ",
    "set": r"an? WORD \(",
    "run": r"an? WORD \(",
    "lay off": r"(^|\. )WORD\. To add",
    "open": r"This is called |(^|\. )WORD\. To lay",
    "go out": r"You WORD by ",
    "contract": r"lay the WORD, all at once",
    "deadwood": r"Your WORD is ",
    "stock": r"(are|as) the WORD|(^|\. )WORD\. ",
    "upcard": r"\(the WORD\)",
    "indicator": r"as the WORD",
    "wild card": r"(^|\. )WORD\. An? ",
    "natural": r"(^|\. )WORD \w+\. An? ",
    "pure": r"is WORD if|WORD if it",
    "void": r"(^|\. )WORD hand\. ",
    "defender": r"(^|\. )WORD\. ",
    "showdown": r"(^|\. )WORD\. ",
    "hand value": r"(^|\. )WORD\. ",
    "canasta": r"is a WORD",
    "burraco": r"is a WORD",
    "samba": r"is a WORD",
    "frozen": r"is WORD against",
    "undercut": r"is WORD if",
    "foot": r"a WORD of \d+",
}


def summary(game):
    return Page(render.html(compose.summary(game))).text.replace(".\n", ". ")


@pytest.mark.parametrize("name", library.games())
def test_a_summary_defines_the_words_that_it_uses(name):
    game = load(name)
    text = Page(render.html(compose.summary(game))).text
    assert [fault for line in text.splitlines() for fault in faults(line)] == []
    text = text.split("The aim", 1)[1].replace(".\n", ". ")
    for usual, explanation in JARGON.items():
        word = english.worded(game, usual)
        if re.search(rf"(?i)\b{word}s?\b(?! out| aside| deck)", text.split("Players and")[1].replace("runs out", "")):
            assert re.search("(?im)" + explanation.replace("WORD", word), text), word


@pytest.mark.parametrize("name", library.games())
def test_a_summary_drops_no_rule_that_can_refuse_a_move(name):
    full, brief = (Writer(load(name), True, brief=brief) for brief in (False, True))
    dropped = {rule for rule in full.in_force if brief.passage(rule).quiet and not full.passage(rule).quiet}
    # The subtitle, the steps of a turn, the words and the neighbours of these say as much.
    assert dropped <= {
        "players", "deal.cards", "turn.cards_held", "melds.layoff", "melds.wild_limits", "melds.shown",
        "knock.allowed", "stock.refills",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("kalooki", "No two cards of a set may be of the same suit."),
        ("kalooki", "until you have opened"),
        ("indian-rummy", "A meld is pure if"),
        ("contract-rummy", "must be of just that size"),
        ("rummy", "Turn one card up"),
        ("canasta", "only the top card counts"),
    ],
)
def test_a_summary_has_what_decides_a_move(name, said):
    assert said in summary(load(name))


@pytest.mark.parametrize(
    ("name", "word"), [("canasta", "canasta"), ("indian-rummy", "pure run"), ("hand-and-foot", "foot")]
)
def test_the_central_idea_leads(name, word):
    glance, aim = book(name).sections[:2]
    assert word in glance.blocks[0].items[0].text[0].text and word in aim.blocks[0].items[0].text[0].text


def test_every_built_in_game_says_what_it_is_like():
    assert [name for name in library.games() if not {"like", "playing_time", "idea"} <= load(name).about.keys()] == []


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("rummy", "everyone turns over one card"),
        ("rummy-500", "Keep the discards spread"),
        ("rummy-500", "keep it in front of you"),
        ("canasta", "crosswise"),
        ("canasta", "The pile is frozen, and its top card"),
        ("gin", "A false knock"),
        ("indian-rummy", "A declaration that fails"),
    ],
)
def test_what_a_table_needs(name, said):
    assert said in render.markdown(book(name))


@pytest.mark.parametrize("name", quick_or_slow(library.games()))
def test_the_other_ways_to_play_fit_the_game(name):
    for rule in other_ways.suited(Outline(load(name))):
        file = files.from_text(f'variant "X" extends {name} with {rule}\n', "x", "dsl")
        review = review_file(file, Findings(file.shown))
        assert review.findings.diagnostics() == (), rule
        assert exchange.digest(review.variant) != exchange.digest(load(name)), rule


def test_a_note_goes_in_its_chapter_and_can_replace_a_custom():
    game = child('book { turn.tea: "Tea at four.", mistakes.misdeal: "Buy a round." }', "rummy")
    chapters = {part.split("\n")[0]: part for part in render.markdown(compose.rulebook(game)).split("\n## ")}
    assert "Tea at four." in chapters["Your turn"] and "Tea at four." in summary(game)
    assert "**Misdeal.** Buy a round." in chapters["Mistakes at the table"]


def test_the_picture_of_melds_obeys_requirements():
    game = child("melds.require.no_courts { only_if: meld.rank < 8 }", "rummy")
    allowed, refused = figures(compose.rulebook(game))["Is it a meld?"].rows
    assert {"A set", "A run"} <= {fan.label for fan in allowed.fans}
    assert all(fan.faces[0].card.rank < 8 for fan in allowed.fans)
    assert [fan.faces[0].card.rank >= 8 for fan in refused.fans if fan.label == "No courts"] == [True]


@pytest.mark.parametrize(
    ("name", "shown", "never"),
    [
        ("okey-101", "red 9", "[♣♦♥♠]|king|card"),
        ("chinchon", "of cups", "[♣♦♥♠]|queen"),
        ("five-suit-rummy", "9★", r"\baces?\b"),
    ],
)
def test_a_book_shows_the_games_own_pack(name, shown, never):
    text = re.sub(r"<a id.*?</a>|\(#.*?\)|Other books say.*", "", render.markdown(book(name)))
    assert shown in text and re.findall(rf"(?<![a-z])(?:{never})", text) == []


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("hand-and-foot", "| Points to open | 50 | 50 | 90 | 90 | 120 | 120 | 150 | 150 |"),
        ("hand-and-foot", "| Wild canasta (1,500 each) |"),
        ("canasta", "| Running total |"),
        ("canasta", "0 to 1,499: 50"),
        ("gin", "| Boxes (25 each) |"),
        ("hollywood-gin", "Game 3: running totals: Player 2"),
        ("ten-contracts", "Player 6: Contract"),
        ("tong-its", "| Round | Pot |"),
        ("tonk", "**Stakes.** Tonk (2)"),
    ],
)
def test_a_pad_has_what_the_game_counts(name, row):
    assert row in render.markdown(score_pad(load(name)))


def test_a_pad_for_eight_is_turned_on_its_side_and_one_for_three_is_not():
    game = load("liverpool-rummy")
    (eight,), (three,) = (pypdf.PdfReader(io.BytesIO(render.pdf(score_pad(game, n)))).pages for n in (8, 3))
    assert eight.mediabox.width > eight.mediabox.height and three.mediabox.width < three.mediabox.height
    assert run("book", "gin", "--score-pad", "--players", 3).exit_code == 2


def png(width=2, height=2, pixels=None):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", pixels or zlib.compress(bytes(6))) + chunk(b"IEND", b"")


@pytest.fixture
def club(tmp_path):
    def write(logo="crest.png"):
        path = tmp_path / "club" / "ours.yaml"
        path.write_text(
            f"variant: Ours\nextends: gin\nabout:\n  club: 'C {AWKWARD}'\n  edition: Third edition\n  date: May 2026\n"
            f"  logo: '{logo}'\n  like: 'L {AWKWARD}'\nwords:\n  stock: 'w <b>*x*</b> #y $z$'\n"
            f"book:\n  turn:\n    tea: 'B {AWKWARD}'\n",
            encoding="utf-8",
        )
        return path

    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "crest.png").write_bytes(png())
    return write


@pytest.mark.parametrize("suffix", ["html", "md", "pdf"])
def test_a_clubs_edition(club, suffix):
    output = club().with_suffix(f".{suffix}")
    assert run("book", club(), "-o", output).exit_code == 0
    if suffix == "pdf":
        pages = pypdf.PdfReader(output).pages
        text = "".join(page.extract_text() for page in pages)
        assert b"/Image" in output.read_bytes()
    else:
        written = output.read_text(encoding="utf-8")
        page = Page(MarkdownIt().enable("table").render(written) if suffix == "md" else written)
        text = page.text
        assert "img" in page.tags and "script" not in page.tags
    text = "".join(text.split())
    for said in (
        *(f"{start} {AWKWARD}" for start in "CLB"),
        "w <b>*x*</b> #y $z$",
        "Third edition · May 2026",
        "1.1 The game is",
    ):
        assert "".join(said.split()) in text
    assert re.search(r"Seerule\d\.\d+\.", text) and "Otherwaystoplay" not in text


def test_large_print_is_large(tmp_path):
    sizes = []
    assert run("book", "rummy", "--sheet", "--large-print", "-o", tmp_path / "x.pdf").exit_code == 0
    for page in pypdf.PdfReader(tmp_path / "x.pdf").pages:
        page.extract_text(visitor_text=lambda text, cm, tm, font, size: sizes.extend([size] * len(text.strip())))
    assert sorted(sizes)[len(sizes) // 10] >= 16


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("gone.png", None, "is not a file"),
        ("../outside.png", png(), "not in the variant’s own folder"),
        ("notes.png", b"Tea at four.", "not a whole PNG or JPEG"),
        ("cut.png", png()[:40], "not a whole PNG or JPEG"),
        ("huge.png", png() + bytes(2_000_000), "larger than 2 MB"),
        ("wide.png", png(50_000), "50,000 by 2 pixels"),
        ("damaged.png", png(pixels=b"tea"), "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_logo_is_refused_by_name(club, name, data, said):
    source = club(name)
    if data:
        (source.parent / name).write_bytes(data)
    result = run("book", source, "--score-pad", "-o", source.with_suffix(".pdf"))
    assert result.exit_code == 2 and name in result.output and said in " ".join(result.output.split())
    assert not source.with_suffix(".pdf").exists()


def test_a_bad_logo_is_refused_before_the_book_is_worked_out(club, monkeypatch):
    monkeypatch.setattr(compose, "rulebook", lambda variant: pytest.fail("The book was worked out."))
    assert "is not a file" in run("book", club("gone.png")).output


def test_a_link_does_not_lead_a_logo_out_of_its_folder(club, tmp_path):
    (tmp_path / "outside.png").write_bytes(png())
    (tmp_path / "club" / "link.png").symlink_to(tmp_path / "outside.png")
    for name in ("link.png", tmp_path / "outside.png"):
        assert "own folder" in run("site", club(name), "-o", tmp_path / "site", "--no-suites").output
    assert not (tmp_path / "site").exists()


def test_a_pdf_is_the_same_for_the_same_epoch(monkeypatch):
    def made(epoch):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", epoch)
        return render.pdf(score_pad(load("rummy")))

    assert made("86400") == made("86400") != made("172800")
    assert b"D:19700102" in made("86400")


def test_a_web_address_survives_in_markdown():
    address = "https://example.org/our_rules?a=1&b=2#top"
    written = render.markdown(compose.summary(loads(f'variant "X" extends rummy\nnotes.more: "See {address}."\n')))
    assert f"<{address}>." in written and address in Page(MarkdownIt().render(written)).links


def test_a_built_in_named_on_the_command_line_lists_no_differences():
    assert "What differs" not in run("book", "rummy-500").output


def test_a_summary_names_its_house_rules():
    assert "These differ from Gin Rummy: deadwood limit, target and undercut." in summary(
        load("examples/friday-gin.rummy")
    )
    assert "These differ" not in summary(load("oklahoma-gin"))


def test_only_a_rulebook_is_numbered():
    assert run("book", "gin", "--sheet", "--numbered").exit_code == 2


@pytest.mark.parametrize("lines", ["", 'notes.tea: "Tea at four."', "pack.jokers: 2\ncards.wild: jokers"])
def test_a_summary_stays_inside_its_margins(lines):
    (page,), heights = pypdf.PdfReader(io.BytesIO(render.pdf(compose.summary(child(lines, "rummy-500"))))).pages, []
    page.extract_text(
        visitor_text=lambda text, cm, tm, *_: heights.extend([cm[5] + cm[3] * tm[5]] * bool(text.strip()))
    )
    assert 36 < min(heights) < 300  # The margin is 13 mm.


def test_every_rule_and_heading_has_a_link_and_a_built_in_lists_no_differences():
    html = render.html(book("oklahoma-gin"))
    writer = Writer(load("oklahoma-gin"))
    said = [rule for rule in writer.in_force if not writer.passage(rule).quiet]
    assert {f"#{anchor}" for anchor in (*said, *re.findall(r'<h3 id="(.*?)"', html), "contents")} <= set(
        Page(html).links
    )
    assert "<h3>" not in html and "What differs" not in html
