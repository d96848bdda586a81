import random
import re

import pytest

import bowers
from bowers import Dummy, FiveCard, Tableau, variants
from tests.helpers import FURTHER, HOUSE, MAIN, dealt, play, random_hand
from tests.plugins import stretching

HEARTS = "pass, pass, call H"
EVERY = [kind() for kind in MAIN + FURTHER + stretching.STRETCHING] + HOUSE


def last(state, player=0, **options):
    """Return the text of the latest move, in a game of one deck."""
    return bowers.narrate(bowers.view(state, player), **options)[-1]


def strong(rules=None):
    rules = rules or FiveCard()
    return dealt(rules, nondealer="JH JD AH KH QH", dealer="TH TC QC KC AC", upcard="AS")


def to_the_end(state):
    while state.turn is not None:
        state = bowers.apply(state, bowers.legal_moves(state)[0])
    return state


def test_opening_is_told_from_each_seat():
    state = dealt(FiveCard(), nondealer="JH JD AH 9S TC", dealer="9C QC KC AC TD", upcard="9H")
    state = play(state, "order-up, discard TD, play 9S")
    assert bowers.narrate(bowers.view(state, 0)) == (
        "Your opponent deals. You hold the ten of clubs, the jack of diamonds, the ace of hearts, "
        "the jack of hearts and the nine of spades. The upcard is the nine of hearts.",
        "You order up hearts. Your opponent picks up the nine of hearts.",
        "Your opponent discards a card.",
        "You lead the nine of spades.",
    )
    assert bowers.narrate(bowers.view(state, 1))[1:] == (
        "Your opponent orders up hearts. You pick up the nine of hearts.",
        "You discard the ten of diamonds.",
        "Your opponent leads the nine of spades.",
    )


@pytest.mark.parametrize(
    ("led", "answer", "told"),
    [
        ("JH", "AH", "You take the trick with the right bower."),
        ("AD", "JD", "Your opponent takes the trick with the left bower, which counts as a heart."),
        ("AD", "AH", "Your opponent takes the trick with a trump."),
        ("9H", "AH", "Your opponent takes the trick with the higher trump."),
        ("9S", "KS", "Your opponent takes the trick."),
        ("AD", "AC", "You take the trick, since diamonds were led."),
    ],
)
def test_trick_says_why_it_was_won(led, answer, told):
    state = dealt(FiveCard(), nondealer="JH AD 9H 9S 9C", dealer="JD AH KS AC KC", upcard="AS")
    assert last(play(state, f"{HEARTS}, play {led}, play {answer}")).endswith(f". {told}")


def test_cards_are_turned_up_after_the_trick_is_taken():
    state = play(bowers.new_game(Tableau(), decks=[Tableau.deck]), "call C, play QD, play 9H")
    assert last(state).startswith(
        "Your opponent plays the nine of hearts. You take the trick, since diamonds were led. "
        "You turn up the ten of clubs."
    )


def test_jack_is_no_bower_where_the_rules_have_none():
    state = play(bowers.new_game(Tableau(with_bowers=False), decks=[Tableau.deck]), "call D")
    texts = " ".join(bowers.narrate(bowers.view(to_the_end(state), 0)))
    assert "leads the jack" in texts or "lead the jack" in texts
    assert "bower" not in texts


@pytest.mark.parametrize(
    ("rules", "moves", "told"),
    [
        (
            FiveCard(),
            HEARTS,
            "You take every trick as the maker, which is a march. "
            "You score 2 points for the march. You are ahead, 2 to 0.",
        ),
        (
            FiveCard(target=2),
            "pass, pass, pass, call H",
            "Your opponent takes none of the five tricks as the maker and is euchred. You score "
            "2 points for the euchre, having taken every trick. You win the game, 2 to 0.",
        ),
        (
            Dummy(),
            f"{HEARTS}, alone",
            "You score 4 points for the march, having gone alone. You are ahead, 4 to 0.",
        ),
        (
            FiveCard(stick_the_dealer=False),
            "pass, pass, pass, pass",
            "Your opponent passes. The hand is passed out, and nobody scores. The score is 0 each.",
        ),
        (
            FiveCard(illegal_play_penalty=True),
            f"{HEARTS}, play JD, play AC",
            "Your opponent plays the ace of clubs. That is a revoke, after a lead of hearts. "
            "The revoke ends the hand. You score 2 points. You are ahead, 2 to 0.",
        ),
    ],
    ids=["march", "euchre", "alone", "passed-out", "revoke"],
)
def test_hand_says_why_it_scored(rules, moves, told):
    assert last(to_the_end(play(strong(rules), moves))).endswith(told)


@pytest.mark.parametrize(
    ("variant", "moves", "told"),
    [
        (variants.Draw, "draw", "You draw no cards."),
        (variants.Draw, "discard 9C, draw", "You draw the ace of diamonds."),
        (variants.Draw, "draw, discard JC, discard QC, draw", "Your opponent draws two cards."),
        (variants.Market, "take AD", "You take the ace of diamonds from the market."),
        (
            variants.ExtraHand,
            "keep, swap",
            "Your opponent swaps the hand for the unseen one. Your opponent discards five cards. "
            "Your opponent picks up five cards.",
        ),
        (Dummy, "alone", "You go alone. Your opponent takes three cards from their dummy."),
    ],
)
def test_cards_that_change_hands_are_told(variant, moves, told):
    state = bowers.new_game(variant(), decks=[variant.deck])
    assert last(play(state, f"pass, pass, call C, {moves}")) == told


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ("throw-in", "The hand is thrown in: nobody scores, and your opponent deals again."),
        ("keep, keep, pass, pass, no-trump", "You call no trump."),
        (f"keep, keep, {HEARTS}, play 9C, play JK", "with the joker, the highest trump."),
        ("keep, keep, pass, pass, no-trump, play 9S, play JK", "the joker, the highest spade."),
    ],
)
def test_house_rules_are_told(moves, told):
    rules = FiveCard(house_rules=["joker", "no-trump", "farmers-hand"])
    state = dealt(rules, nondealer="9C TC 9D TD 9S", dealer="JK AH KH QH TH", upcard="AS")
    assert told in last(play(state, moves))


def test_lone_defenders_euchre_is_explained():
    state = strong(Dummy(house_rules=["defend-alone"]))
    state = play(state, "pass, pass, pass, call H, alone, alone")
    assert last(state) == "You defend alone."
    assert "You score 4 points for the euchre, defending alone" in last(to_the_end(state))


def test_plug_ins_own_moves_are_quoted():
    state = play(strong(stretching.PassACard()), f"{HEARTS}, give QH")
    assert last(state).startswith('You choose "give" with the queen of hearts.')
    assert last(state, 1).startswith('Your opponent chooses "give" with a hidden card.')
    state = play(strong(stretching.NoTrump()), "pass, pass, no-trump, play JD")
    assert last(state) == "There is no trump. You lead the jack of diamonds."


@pytest.mark.parametrize("rules", EVERY, ids=lambda rules: rules.name)
def test_each_event_has_one_lasting_text_that_names_just_the_cards_seen(rules):
    for player in (0, 1):
        earlier = ()
        deck = random.Random(player).sample(rules.deck, len(rules.deck))
        for state in random_hand(bowers.new_game(rules, decks=[deck]), random.Random(player)):
            seen = bowers.view(state, player)
            texts = bowers.narrate(seen)
            assert texts[:-1] == earlier
            earlier = texts
        for event, text in zip(seen.events, texts, strict=True):
            shown = {card for transfer in event.transfers for card in transfer.cards}
            shown |= {event.move.card} if hasattr(event.move, "card") else set()
            told = text.replace("trick with the joker", "")  # It may have been led.
            assert {card for card in rules.deck if card.name in told} == shown
            assert re.fullmatch(r"([A-Z][^.]+\. )+", f"{text} ")
            assert not re.search(r"You (is|\w+[^s]s)\b|opponent (are|\w*[^s ])\b|\w You", text)


def test_names_are_used_as_given_and_stay_on_one_line():
    state = play(strong(), "order-up")
    assert last(state, names=("bell hooks", "The\nBot")) == (
        r"bell hooks orders up spades. The\nBot picks up the ace of spades."
    )


def test_game_without_a_deal_has_no_texts():
    assert bowers.narrate(bowers.view(bowers.new_game(FiveCard(), decks=[]), 0)) == ()


@pytest.mark.parametrize(
    ("names", "error"),
    [("AB", TypeError), (3, TypeError), (["Ann"], ValueError), (["Ann", " "], ValueError)],
)
def test_names_must_be_two_texts(names, error):
    with pytest.raises(error, match="one for each player"):
        last(strong(), names=names)


def test_state_is_not_narrated():
    with pytest.raises(TypeError, match="expected a View"):
        bowers.narrate(strong())


@pytest.mark.parametrize(
    "name",
    [
        "Ann\xa0Lee",
        "山田\u3000太郎",
        "\U0001f469\u200d\U0001f4bb",  # One emoji, made of two.
        "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",  # Persian is spelt with non-joiners.
        "\U0001fae9",  # An emoji newer than some Pythons.
    ],
)
def test_a_name_is_told_as_it_is_spelt(name):
    assert last(strong(), names=["you", name]).startswith(f"{name} deals.")


@pytest.mark.parametrize(
    "code", [0, 0x0A, 0x1B, 0x7F, 0x85, 0x9B, 0x2028, 0x2029, 0x202A, 0x202E, 0x2066, 0xD800]
)
def test_what_could_harm_a_terminal_is_spelt_out(code):
    spelt = ascii(chr(code)).strip("'")
    assert last(strong(), names=["you", f"A{chr(code)}B"]).startswith(f"A{spelt}B deals.")
