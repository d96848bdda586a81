"""Using the example server's page as a person would, and reading what it shows."""

import bowers
from tests.examples.serving import replace, stored

SHOWN_CARDS = "cards => cards.map(card => card.dataset.card)"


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
    return game_of(page)


def game_of(page):
    return page.evaluate("JSON.parse(localStorage.seats)[0].game")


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
    """Tell whether all of the table is on the screen, with no part over another."""
    return page.evaluate("""() => {
        const boxes = (selector) => [...document.querySelectorAll(selector)]
            .filter((e) => e.checkVisibility()).map((e) => e.getBoundingClientRect());
        const within = (a, b) => a.top >= b.top - 1 && a.bottom <= b.bottom + 1
            && a.left >= b.left - 1 && a.right <= b.right + 1;
        const apart = (a, b) => a.bottom <= b.top + 1 || b.bottom <= a.top + 1
            || a.right <= b.left + 1 || b.right <= a.left + 1;
        const screen = new DOMRect(0, -scrollY, innerWidth, innerHeight);
        const parts = boxes("#table :is(.plate, .row, .piles, .chips, .trick, .prompt, #stepper)");
        return document.body.scrollWidth <= innerWidth
            && [...parts, ...boxes("#table .card")].every((box) => within(box, screen))
            && boxes("#moves button, #status").every((box) => within(box, boxes(".prompt")[0]))
            && parts.every((a) => parts.every((b) => a === b || apart(a, b)));
    }""")


def moves_made(database, game):
    return [str(step.move) for step in bowers.history(stored(database, game))]


def two_people(visit, site, name="Bo", **options):
    host = visit(site, **options)
    game = start(host, name="Ann")
    guest = join(visit, host, name)
    guest.wait_for_selector("#room")
    return game, host, guest


def send_move(page, move):
    """Make a move with a page's token, and without the page."""
    seat = page.evaluate("JSON.parse(localStorage.seats)[0]")
    address = f"{page.url.partition('?')[0]}games/{seat['game']}/moves"
    headers = {"Authorization": f"Bearer {seat['token']}"}
    assert page.request.post(address, data={"move": str(move)}, headers=headers).ok


def dealt(page, database, game, rules, moves=(), **deal):
    """Give a game known cards, and show it."""
    state = bowers.new_game(rules, decks=[bowers.stack_deck(rules, **deal)])
    for move in moves:
        state = bowers.apply(state, move)
    replace(database, game, state)
    page.reload()
    return state
