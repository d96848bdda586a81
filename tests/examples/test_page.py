"""The example server's page, played in headless Chromium. `nox -s browser` runs these."""

import contextlib
import io
import json
import os
import random
import shutil

import pytest

import bowers
from tests.examples.browsing import (
    SHOWN_CARDS,
    cards,
    choose,
    dealt,
    fits,
    game_of,
    held,
    join,
    moves_made,
    press,
    send_move,
    start,
    story,
    told,
    two_people,
    watch,
)
from tests.examples.serving import (
    eventually,
    first_worker_paused,
    from_release_1_2,
    replace,
    serving,
    stored,
    with_plug_ins,
)
from tests.helpers import FURTHER, MAIN

pytestmark = pytest.mark.release

DESKTOP, PHONE = {"width": 1200, "height": 660}, {"width": 390, "height": 664}
SMALL = [{"width": 667, "height": 375}, {"width": 375, "height": 553}]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # The other tests run without it.

    chromium = os.environ.get("BOWERS_CHROMIUM") or shutil.which("chromium")
    assert chromium, "put chromium on PATH, or its path in BOWERS_CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def site(http):
    return str(http.base_url)


@pytest.fixture
def visit(browser):
    """Open an address as a new person. No script may fail, or ask anything of another site."""
    faults = []

    def open_page(address, viewport=DESKTOP, pace=0.02, motion="reduce", script="", **options):
        context = contexts.enter_context(
            browser.new_context(viewport=viewport, reduced_motion=motion, **options)
        )
        context.add_init_script(f"localStorage.pace = {pace}; {script}")
        page, home = context.new_page(), "/".join(address.split("/")[:3])
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(home) or faults.append(sent.url))
        page.goto(address)
        return page

    with contextlib.ExitStack() as contexts:
        yield open_page
    assert faults == []


@pytest.mark.parametrize("variant", MAIN + FURTHER, ids=lambda variant: variant.name)
def test_two_people_play_a_whole_game_while_a_third_watches(visit, site, database, variant):
    rng, host = random.Random(0), visit(site)
    game = start(host, variant.name, name="Ann", house_rules=["no-trump"])
    assert stored(database, game).rules == variant(target=1, house_rules=["no-trump"])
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

    assert stored(database, game) == state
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
    while page.wait_for_selector("[data-move], #panel :focus").inner_text() != "Look back":
        entries = len(story(page))
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        told(page, entries + 1)
    assert max(stored(database, game_of(page)).scores) >= 10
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
    stale.route("**/scenes?stamp=*", lambda route: None)  # This tab hears no news.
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
    assert held(stored(database, game), 0) == {"JH", "JD", "KH", "QH"}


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
    assert len(list(bowers.history(stored(database, game)))) == 1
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


# Learning


def test_how_to_play_is_in_the_lobby_the_invitation_and_at_the_table(visit, site):
    def how_to_play(page):
        press(page, "How to play")
        page.wait_for_selector("#rules-text p")
        texts = page.locator("#rules-text > *").all_text_contents()
        press(page, "Close")
        return tuple(zip(texts[::2], texts[1::2], strict=True))

    host = visit(site)
    host.locator("label:has([value=tableau])").click()
    assert how_to_play(host) == bowers.describe(bowers.Tableau())
    start(host, "dummy", target=7, house_rules=["joker"])
    guest = visit(host.get_by_label("Link for your opponent").input_value())
    described = bowers.describe(bowers.Dummy(target=7, house_rules=["joker"]))
    assert how_to_play(host) == how_to_play(guest) == described


def test_a_beginner_is_told_what_is_decided_and_gets_a_hint_and_a_move_back(visit, site, database):
    page = visit(site)
    game = start(page, against="Beginner")
    state = dealt(page, database, game, bowers.FiveCard(), nondealer="JH JD AH KH QH", upcard="9H")
    shown = bowers.scene(state, 0, names=["you", "Beginner bot"])
    for text in [shown["help"], *(move["meaning"] for move in shown["moves"])]:
        assert text
        page.get_by_text(text, exact=True).wait_for()

    places = [button.bounding_box() for button in page.locator(".prompt button").all()]
    press(page, "Hint")
    assert page.wait_for_selector("[data-mark=hint]").get_attribute("data-move") == "order-up"
    assert "5.0 tricks, +2.0 points" in page.inner_text("#advice")
    assert [button.bounding_box() for button in page.locator(".prompt button").all()] == places
    choose(page, "order-up")
    page.wait_for_selector("[data-move='play JH']")
    assert page.inner_text("#advice") == ""
    press(page, "Take back")
    page.wait_for_selector("[data-move='order-up']")
    assert (stored(database, game), len(story(page))) == (state, 1)
    choose(page, "order-up")
    page.wait_for_selector("[data-move='play JH']")

    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    page.locator("#panel").get_by_role("button", name="Take back").click()
    page.wait_for_selector("#panel", state="hidden")
    assert not stored(database, game).is_over


# Moves that the player did not choose


@pytest.mark.parametrize("viewport", SMALL, ids=str)
def test_a_tapped_covered_card_says_why_it_is_not_played(visit, site, database, viewport):
    game, page, _ = two_people(visit, site, viewport=viewport, has_touch=True, is_mobile=True)
    state = bowers.new_game(bowers.Tableau(), seed=1)
    while state.phase != "play" or state.turn != 0 or bowers.view(state, 0).led:
        state = bowers.apply(state, bowers.legal_moves(state)[-1])
    replace(database, game, state)
    page.reload()
    box = page.wait_for_selector("#near .pile:has([data-move]) .back").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] * 0.85, box["y"] + box["height"] / 2)
    reason = next(filter(None, (p["why_not"] for p in bowers.scene(state, 0)["seats"][0]["piles"])))
    notice = page.get_by_text(reason).bounding_box()
    assert stored(database, game) == state
    prompt = page.locator(".prompt").bounding_box()  # Which, if the page fits, covers no card.
    assert prompt["y"] <= notice["y"] <= prompt["y"] + prompt["height"] - notice["height"] + 1
    assert fits(page)


def test_enter_pressed_twice_makes_one_move(visit, site, database):
    page = visit(site)
    game = start(page, "draw", against="Beginner")
    deal = {"nondealer": "JH JD AH KH QH", "dealer": "9C TC QC KC AC", "upcard": "9H"}
    dealt(page, database, game, bowers.variants.Draw(), ["order-up", "discard 9C"], **deal)
    page.press('[data-move="discard AH"]', "Enter")
    told(page, 4)
    page.keyboard.press("Enter")
    choose(page, "discard KH")
    told(page, 5)
    assert moves_made(database, game)[2:] == ["discard AH", "discard KH"]


# The page


@pytest.mark.parametrize("viewport", SMALL, ids=str)
@pytest.mark.parametrize("variant", ["tableau", "market"])
def test_a_hand_and_its_review_fit_a_small_screen(visit, site, database, variant, viewport):
    game, page, guest = two_people(visit, site, "Bartholomew Featherstone", viewport=viewport)
    rules = bowers.find_ruleset(variant)(target=1, house_rules=["no-trump"])
    replace(database, game, state := bowers.new_game(rules, seed=2))
    page.reload()
    while not state.is_over:
        told(page, entries := bowers.scene(state, 0)["cursor"])
        assert fits(page), f"after {entries} entries"
        move = bowers.legal_moves(state)[0 if entries < 3 else -1]
        send_move([page, guest][state.turn], move)
        state = bowers.apply(state, move)
    page.route("**/corrections", lambda route: route.fulfill(json={"corrections": []}))
    page.get_by_role("link", name="Look back").click()
    for step in range(entries + 1):
        page.wait_for_selector("#stepper")
        assert fits(page), f"at step {step}"
        page.keyboard.press("ArrowRight")


def test_a_reason_goes_when_it_stops_being_true(visit, site):
    _, host, guest = two_people(visit, site)
    guest.locator("#near button.card").last.click(force=True)
    guest.get_by_text("It is not your turn").wait_for()
    choose(host, "pass")
    guest.wait_for_selector("[data-move]")
    assert guest.get_by_text("It is not your turn").count() == 0


def test_a_request_that_hangs_times_out_and_can_be_tried_again(visit, site, database):
    game, host, _ = two_people(visit, site)
    host.clock.install()
    host.route("**/moves", lambda route: None, times=1)
    with host.expect_request("**/moves"):
        choose(host, "pass")
    host.clock.fast_forward(9000)
    host.get_by_text("did not answer in time. Try again.").wait_for()
    choose(host, "order-up")
    told(host, 2)
    assert host.get_by_text("Try again").count() == 0
    assert moves_made(database, game) == ["order-up"]


def test_try_again_goes_when_the_server_is_back(visit, tmp_path):
    with serving(database := tmp_path / "games.sqlite") as http:
        page = visit(str(http.base_url))
        start(page, against="Beginner")
        page.wait_for_selector("[data-move]")
    choose(page, "pass")
    for text in ("Try again", "Reconnecting"):
        page.get_by_text(text).wait_for()
    with serving(database, http.base_url.port):
        page.get_by_text("Reconnecting").wait_for(state="hidden")
        assert page.get_by_text("Try again").count() == 0


def test_an_idle_page_asks_for_news_once(visit, site):
    _, _, guest = two_people(visit, site)
    guest.goto(f"{site}/choices")
    asked = []
    guest.on("request", lambda sent: "scenes?" in sent.url and asked.append(sent))
    guest.go_back()
    told(guest, 1)
    guest.wait_for_timeout(3000)
    assert len(asked) == 1


def test_the_lobby_keeps_its_settings_and_offers_installed_house_rules(visit, tmp_path):
    with serving(tmp_path / "games.sqlite", env=with_plug_ins(tmp_path)) as http:
        page = visit(str(http.base_url))
        start(page, "dummy", target=7, house_rules=["club", "joker"])
        page.goto(str(http.base_url))
        page.get_by_text("House rules and settings").click()
        page.uncheck("[value=stick_the_dealer]")
        page.reload()
        press(page, "Deal")
        page.get_by_text("Invite a friend").wait_for()
        about = http.get(f"/games/{game_of(page)}").json()["rules"]
    assert (about["name"], about["target"], about["switches"][0]["on"]) == ("dummy", 7, False)
    assert {rule["name"] for rule in about["house_rules"]} == {"club", "joker"}


def test_the_lobby_shows_the_score_as_it_is_now(visit, site, database):
    game, host, _ = two_people(visit, site)
    host.goto(f"{site}/choices")  # Away from the table, so that it hears no news.
    replace(database, game, bowers.new_game(bowers.FiveCard(), scores=(3, 7)))
    host.goto(site)
    assert "Under way, 3\u20137" in host.get_by_role("link", name="against Bo").inner_text()


@pytest.mark.parametrize("target", ["", "0", "1.5", "99999999999"])
def test_deal_says_why_a_target_will_not_do_even_when_it_is_folded_away(visit, site, target):
    page = visit(site)
    page.get_by_text("House rules and settings").click()
    page.get_by_label("Points to win").fill(target)
    page.get_by_text("House rules and settings").click()
    press(page, "Deal")
    page.get_by_role("alert").get_by_text("must be").wait_for()


def test_a_resignation_reaches_someone_on_the_next_hand_panel(visit, site, database):
    game, host, guest = two_people(visit, site)
    replace(database, game, bowers.new_game(bowers.FiveCard(stick_the_dealer=False), seed=1))
    for page in (host, guest):
        page.reload()
    for page in (host, guest, host, guest):
        choose(page, "pass")
    press(guest, "Next hand")
    host.get_by_role("button", name="Next hand").wait_for()
    press(guest, "Resign")
    guest.get_by_role("dialog").get_by_role("button", name="Resign").click()
    host.get_by_role("heading", name="You win!").wait_for()
    assert "Bo resigns" in host.inner_text("#panel")


def test_a_watcher_who_comes_back_sees_the_present_at_once(visit, site, database):
    game, host, guest = two_people(visit, site)
    spectator = visit(host.url, pace=1000)
    told(spectator, 1)
    spectator.context.set_offline(True)
    for _ in range(9):
        state = stored(database, game)
        send_move([host, guest][state.turn], bowers.legal_moves(state)[-1])
    spectator.context.set_offline(False)
    told(spectator, 6)  # At this pace, each step of a replay would take over ten minutes.


def test_a_review_can_be_sent_to_anyone_and_leads_to_a_new_game(visit, site):
    _, host, _ = two_people(visit, site)
    press(host, "Resign")
    host.get_by_role("dialog").get_by_role("button", name="Resign").click()
    host.get_by_role("link", name="Look back").click()
    host.wait_for_selector("#stepper")
    press(host, "Share")
    for address in (host.url, host.get_by_label("Link for watching").input_value()):
        stranger = visit(address)
        stranger.wait_for_selector("#stepper")
        assert len(cards(stranger)) == 24
    stranger.get_by_role("link", name="New game").click()
    stranger.wait_for_selector("#lobby")


def test_an_invitation_can_be_copied_on_plain_http_and_cancelled(visit, site):
    host = visit(site, script="delete Navigator.prototype.clipboard")  # As plain HTTP has it.
    start(host)
    invitation = host.get_by_label("Link for your opponent").input_value()
    press(host, "Copy")
    press(host, "Cancel game")
    host.get_by_role("textbox", name="Your name").press("ControlOrMeta+v")
    assert host.get_by_role("textbox", name="Your name").input_value() == invitation
    assert host.locator("#kept a").count() == 0
    visit(invitation).get_by_text("cancelled").wait_for()


# Seats and names


@pytest.mark.parametrize("recovery", ["press again", "reload", "lobby"])
def test_a_seat_survives_the_loss_of_the_answer(visit, site, recovery):
    host = visit(site)
    start(host, name="Ann")
    guest = visit(host.get_by_label("Link for your opponent").input_value())
    guest.route("**/seats", lambda route: (route.fetch(), route.abort()), times=1)
    press(guest, "Take the seat")
    guest.get_by_text("Try again").wait_for()
    if recovery == "press again":
        press(guest, "Take the seat")
    elif recovery == "reload":
        guest.reload()
    else:
        guest.goto(site)
        guest.get_by_role("link", name="against Ann").click()
    choose(host, "pass")
    guest.wait_for_selector("[data-move]")


def test_neither_the_host_nor_a_watcher_is_offered_the_friends_seat(visit, site):
    host = visit(site)
    game = start(host)
    invitation = host.get_by_label("Link for your opponent").input_value()
    for address in (host.url, f"{invitation}&player=0"):
        spectator = visit(address)
        spectator.get_by_text("Waiting for the players").wait_for()
        assert game not in spectator.content() + spectator.url
    host.goto(invitation)
    host.get_by_text("Invite a friend").wait_for()


def test_a_refused_name_is_explained_and_can_be_changed(visit, site):
    host = visit(site)
    start(host, name="Ann")
    guest = join(visit, host, "ann")
    guest.get_by_text("cannot be taken for the other seat").wait_for()
    guest.get_by_role("textbox", name="Your name").press_sequentially("e" * 22)
    press(guest, "Take the seat")
    guest.get_by_text("at most 24 characters").wait_for()
    guest.get_by_role("textbox", name="Your name").fill("anne")
    press(guest, "Take the seat")
    host.locator("#far").get_by_text("anne", exact=True).wait_for()


def test_a_browser_keeps_the_seat_that_release_1_2_gave_it(visit, tmp_path):
    old = from_release_1_2(database := tmp_path / "games.sqlite")["friends"]
    seats = json.dumps([{"game": old["game"], "player": 1, "token": old["tokens"][1]}])
    with serving(database) as http:
        address = f"{http.base_url}/?game={old['game']}&player=1"
        page = visit(address, script=f"localStorage.seats ??= '{seats}'")
        page.wait_for_selector("#near .hand")
        assert cards(page, "#near .hand") == set(old["views"][1]["hand"])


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
