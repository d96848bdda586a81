"""The example server's page, played in headless Chromium. `nox -s browser` runs these."""

import contextlib
import io
import os
import random
import shutil

import pytest

import bowers
from tests.examples.serving import eventually, first_worker_paused, replace, serving, stored
from tests.helpers import FURTHER, MAIN

pytestmark = pytest.mark.release

DESKTOP, PHONE = {"width": 1200, "height": 660}, {"width": 390, "height": 664}
SHOWN_CARDS = "cards => cards.map(card => card.dataset.card)"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # The other tests run without it.

    chromium = os.environ.get("BOWERS_CHROMIUM") or shutil.which("chromium")
    assert chromium, "put chromium on PATH, or its path in BOWERS_CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("page") / "games.sqlite"


@pytest.fixture(scope="module")
def site(database):
    with serving(database) as http:
        yield str(http.base_url)


@pytest.fixture
def visit(browser):
    """Open an address as a new person. No script may fail, or ask anything of another site."""
    faults = []

    def open_page(address, viewport=DESKTOP, pace=0.02, motion="reduce"):
        context = contexts.enter_context(
            browser.new_context(viewport=viewport, reduced_motion=motion)
        )
        context.add_init_script(f"localStorage.pace = {pace}")
        page, home = context.new_page(), "/".join(address.split("/")[:3])
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(home) or faults.append(sent.url))
        page.goto(address)
        return page

    with contextlib.ExitStack() as contexts:
        yield open_page
    assert faults == []


def start(page, variant="five-card", *, against="A friend", name="", target=1, house_rules=()):
    """Fill in the lobby's form, and return the new game's id."""
    page.locator(f"label:has([value={variant}])").click()
    page.get_by_text("House rules and settings").click()
    for rule in house_rules:
        page.check(f"[value={rule}]")
    page.get_by_label("Points to win").fill(str(target))
    page.get_by_text(against, exact=True).click()
    page.get_by_role("textbox", name="Your name").fill(name)
    press(page, "Deal")
    page.wait_for_selector("#room")
    return page.evaluate("new URLSearchParams(location.search).get('game')")


def join(visit, host, name, **options):
    guest = visit(host.get_by_label("Link for your opponent").input_value(), **options)
    guest.get_by_role("textbox", name="Your name").fill(name)
    press(guest, "Take the seat")
    return guest


def watch(visit, player):
    press(player, "Share")
    spectator = visit(player.get_by_label("Link for watching").input_value())
    press(player, "Close")
    return spectator


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, move):
    page.click(f'[data-move="{move}"]', position={"x": 8, "y": 20})  # Cards may overlap.


def story(page):
    return page.locator("#story p").all_text_contents()[::-1]


def told(page, entries):
    """Wait until a page has shown so many entries of the log."""
    page.locator("#story p").nth(entries - 1).wait_for(state="attached")


def cards(page, within="#table"):
    return set(page.eval_on_selector_all(f"{within} [data-card]", SHOWN_CARDS))


def held(state, player):
    return set(map(str, bowers.view(state, player).hand))


def fits(page):
    bottom = "document.getElementById('near').getBoundingClientRect().bottom + scrollY"
    return page.evaluate(f"document.body.scrollWidth <= innerWidth && {bottom} <= innerHeight")


def dealt(page, database, game, rules, moves=(), **deal):
    """Give a game known cards, and show it."""
    state = bowers.new_game(rules, decks=[bowers.stack_deck(rules, **deal)])
    for move in moves:
        state = bowers.apply(state, move)
    replace(database, game, state)
    page.reload()


@pytest.mark.parametrize("variant", MAIN + FURTHER, ids=lambda variant: variant.name)
def test_two_people_play_a_whole_game_while_a_third_watches(visit, site, database, variant):
    rng, host = random.Random(0), visit(site)
    game = start(host, variant.name, name="Ann", house_rules=["no-trump"])
    assert bowers.loads(stored(database, game)).rules == variant(target=1, house_rules=["no-trump"])
    replace(database, game, state := bowers.new_game(variant(target=3), seed=3))
    players, spectator = [host, join(visit, host, "Bo", viewport=PHONE)], watch(visit, host)

    while not state.is_over:
        mover, move = players[state.turn], rng.choice(bowers.legal_moves(state))
        mover.wait_for_selector("[data-move]")
        offered = mover.eval_on_selector_all("[data-move]", "all => all.map(e => e.dataset.move)")
        assert sorted(offered) == sorted(map(str, bowers.legal_moves(state)))
        assert cards(mover, "#near .hand") == held(state, state.turn)
        assert cards(mover, "#far .hand") == cards(spectator, ".hand") == set()
        assert fits(mover)
        choose(mover, move)
        before, state = state, bowers.apply(state, move)
        if state.results != before.results and not state.is_over:
            for page in players:
                page.wait_for_selector("#panel")
                if isinstance(move, bowers.Play):
                    assert str(move.card) in cards(page, ".trick")
                press(page, "Next hand")
        for page in (*players, spectator):
            told(page, bowers.scene(state, None)["cursor"])

    assert bowers.loads(stored(database, game)) == state
    winner = ["Ann", "Bo"][state.winner]
    assert players[state.winner].inner_text("#panel-title") == "You win!"
    assert players[1 - state.winner].inner_text("#panel-title") == f"{winner} wins"
    assert spectator.inner_text("#panel-title") == f"{winner} wins"
    public = bowers.scene(state, None, names=["Ann", "Bo"], since=0)["log"]
    assert story(spectator) == [entry["text"] for entry in public]
    assert spectator.locator("button.card, #moves button").count() == 0


def test_a_game_against_a_bot_can_be_played_by_keyboard_alone(visit, site, database):
    page = visit(site, PHONE, motion="no-preference")
    page.wait_for_selector("#lobby")
    page.get_by_role("textbox", name="Your name").press("Enter")
    page.wait_for_selector("[data-move]")
    page.keyboard.press("ArrowRight")
    while page.wait_for_selector("[data-move]:focus, #panel :focus").inner_text() != "Look back":
        entries = len(story(page))
        page.keyboard.press("Enter")
        told(page, entries + 1)
    game = page.evaluate("new URLSearchParams(location.search).get('game')")
    assert max(bowers.loads(stored(database, game)).scores) >= 10
    assert page.evaluate("scrollY") == 0
    assert story(page)[-1] in page.get_by_role("log").text_content()


def test_a_trick_stays_on_the_table_and_a_dimmed_card_says_why(visit, site, database):
    host = visit(site, pace=1000)
    game = start(host)
    guest = join(visit, host, "Bo")
    guest.wait_for_selector("#room")
    deal = {"nondealer": "JD 9D AS KS 9C", "dealer": "AD KC QC TC TS", "upcard": "9H"}
    moves = ["order-up", "discard TS", "play 9C", "play KC", "play AD"]
    dealt(host, database, game, bowers.FiveCard(), moves, **deal)
    before = stored(database, game)
    host.get_by_role("button", name="jack of diamonds, left bower, trump").click(force=True)
    assert "left bower" in host.get_by_role("alert").inner_text()
    assert stored(database, game) == before

    # The answer to the move is held back until the page has heard of the move by asking.
    answers = []
    host.route("**/moves", lambda route: answers.append((route, route.fetch())))
    choose(host, "play 9D")
    host.wait_for_selector(".trick .won")
    eventually(lambda: host.evaluate("true") and answers)
    with host.expect_request_finished():
        answers[0][0].fulfill(response=answers[0][1])
    host.evaluate("new Promise((done) => setTimeout(done, 200))")
    assert (cards(host, ".trick .won"), cards(host, ".trick .lost")) == ({"AD"}, {"9D"})


def test_a_doubled_click_makes_one_move_and_a_stale_one_none(visit, site, database):
    page = visit(site)
    game = start(page, "draw", against="Beginner")
    deal = {"nondealer": "JH JD AH KH QH", "dealer": "9C TC QC KC AC", "upcard": "9H"}
    dealt(page, database, game, bowers.variants.Draw(), ["order-up", "discard 9C"], **deal)
    stale = page.context.new_page()
    stale.route("**/scenes?since=*", lambda route: None)  # This tab hears no news.
    stale.goto(page.url)
    stale.wait_for_selector("[data-move]")

    # The second half of this double click comes when another card is under the pointer.
    page.hover('[data-move="discard AH"]')
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        told(page, 4)
    choose(stale, "discard JH")
    stale.get_by_text("The game has moved on").wait_for()
    assert held(bowers.loads(stored(database, game)), 0) == {"JH", "JD", "KH", "QH"}


@pytest.mark.posix
def test_a_reload_and_a_restart_lose_nothing_even_while_the_bot_thinks(visit, tmp_path):
    database = tmp_path / "games.sqlite"
    with serving(database) as http:
        page = visit(str(http.base_url))
        game = start(page, against="Steady", target=10)
        choose(page, "pass")
        with first_worker_paused(http.server):
            told(page, 2)
            before = story(page), cards(page)
            page.reload()
            told(page, 2)
            assert (story(page), cards(page)) == before
            http.server.kill()
    page.get_by_text("Reconnecting").wait_for()
    assert len(list(bowers.history(bowers.loads(stored(database, game))))) == 1
    with serving(database, http.base_url.port):
        page.wait_for_selector("[data-move]")
        assert story(page)[2].startswith("Steady bot ")
        assert page.inner_text("#offline") == ""
        page.get_by_role("link", name="all games").click()
        page.get_by_role("link", name="against Steady bot").click()
        page.wait_for_selector("[data-move]")


def test_names_stay_text_through_a_resignation_and_the_review(visit, site, database):
    host = visit(site)
    game = start(host, name="<b>Ann</b>")
    deal = {"nondealer": "JH JD AH KH QH", "dealer": "9C TC QC KC AC", "upcard": "9S"}
    dealt(host, database, game, bowers.FiveCard(), **deal)
    guest, spectator = join(visit, host, "<img src=x>"), watch(visit, host)
    choose(host, "order-up")
    told(guest, 2)
    press(guest, "Resign")
    press(guest, "Keep playing")
    early = visit(spectator.url + "&review")
    early.get_by_text("only once it is over").wait_for()
    assert cards(early) == set()

    press(guest, "Resign")
    guest.get_by_role("dialog").get_by_role("button", name="Resign").click()
    eventually(lambda: host.inner_text("#panel-title") == "You win!")
    assert "<img src=x> resigns" in story(host)[-1]
    assert spectator.inner_text("#panel-title") == "<b>Ann</b> wins"
    assert [page.locator("bdi *, #story p *").count() for page in (host, guest, spectator)] == [
        0
    ] * 3

    spectator.get_by_role("link", name="Look back").click()
    spectator.locator(".correction").click()
    assert "<b>Ann</b>" in spectator.inner_text(".correction")
    assert "Better: Pass." in spectator.inner_text("#status")
    assert len(cards(spectator)) == 24
    assert cards(spectator, "#far .hand") == set(deal["dealer"].split())
    press(spectator, "Step forward")
    assert "9S" in cards(spectator, "#far .hand")


def test_the_manuals_picture_shows_trumps_and_what_may_be_played(visit, site, database):
    """To retake it, set BOWERS_PICTURE to the file."""
    page = visit(site)
    game = start(page, against="Strong")
    deal = {"nondealer": "JD AH AS TS 9C", "dealer": "KS KC QC TD QH", "upcard": "9H"}
    moves = ["order-up", "discard TD", "play 9C", "play KC", "play KS"]
    dealt(page, database, game, bowers.FiveCard(), moves, **deal)
    page.wait_for_selector("[data-move]")
    page.mouse.move(0, 0)
    assert set(page.eval_on_selector_all("[data-move]", SHOWN_CARDS)) == {"AS", "TS"}
    assert set(page.eval_on_selector_all("#near .trump", SHOWN_CARDS)) == {"JD", "AH"}
    if picture := os.environ.get("BOWERS_PICTURE"):
        from PIL import Image

        shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        shot.quantize(kmeans=1).save(picture, optimize=True)
