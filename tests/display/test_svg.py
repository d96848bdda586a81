import copy
import pickle
import random
import re
from xml.etree import ElementTree

import attrs
import pytest

import bowers
from bowers import Dummy, FiveCard, Tableau, variants
from bowers.rules import COVERED, FACE_UP, Phase, Zone, per_player
from tests.helpers import dealt, each_variant, play, random_hand

SVG = "{http://www.w3.org/2000/svg}"
NASTY = "<script>&\"'\x00\x1b\n\u202e\ud800\uffffé"


def texts(picture, tag="text"):
    return [node.text for node in ElementTree.fromstring(picture.to_svg()).iter(SVG + tag)]


def prose(picture):
    return " ".join(texts(picture))


def faces(picture, look=""):
    """Return the cards whose faces are drawn, in order, by their accessible titles."""
    titles = (re.match(r"(\w+ of \w+|joker)(.*)", title) for title in texts(picture, "title")[1:])
    return [bowers.parse_card(title[1]) for title in titles if title and look in title[2]]


def cards(text):
    return list(bowers.parse_cards(text))


def some_states(variant):
    return list(random_hand(bowers.new_game(variant(), seed=2), random.Random(2)))[::3]


@each_variant
def test_picture_does_not_change_with_hidden_cards(variant):
    rng, differed = random.Random(0), 0
    for state in some_states(variant):
        for player in (0, 1):
            seen = bowers.view(state, player)
            twin = bowers.sample(seen, rng)
            differed += str(bowers.reveal(twin)) != str(bowers.reveal(state))
            assert bowers.view(twin, player).to_svg() == seen.to_svg()
    assert differed


@each_variant
def test_view_draws_each_card_in_sight_once_and_no_other(variant):
    for state in some_states(variant):
        seen = bowers.view(state, 0)
        lying = [
            c for zone, held in seen.zones.items() if zone.name != "played" for c in held.cards
        ]
        played = [card for trick in seen.tricks[-2 if seen.led else -1 :] for card in trick.cards]
        assert sorted(faces(seen)) == sorted(lying + played)


@each_variant
def test_revealed_deal_draws_the_whole_deck(variant):
    assert sorted(faces(bowers.reveal(bowers.new_game(variant(), seed=1)))) == sorted(variant.deck)


@each_variant
def test_picture_is_self_contained(variant):
    for picture in bowers.reveal(some_states(variant)[2]), bowers.view(some_states(variant)[2], 1):
        nodes = list(ElementTree.fromstring(picture.to_svg()).iter())
        tags = {node.tag.removeprefix(SVG) for node in nodes}
        assert tags == {"svg", "title", "desc", "g", "rect", "path", "text"}
        assert not {name for node in nodes for name in node.attrib} & {"id", "class", "style"}
        assert not re.search("[♣♦♥♠]", "".join(nodes[0].itertext()))


def test_only_cards_that_follow_suit_are_marked_legal():
    state = dealt(FiveCard(), nondealer="AH KS QS TS 9S", dealer="JD 9C TC QC AD", upcard="AS")
    state = play(state, "pass, pass, call H, play AH")
    assert faces(bowers.view(state, 1), "legal") == cards("JD")
    assert faces(bowers.view(state, 0), "legal") == []
    assert faces(bowers.reveal(state), "legal") == cards("JD")


def test_hand_is_held_with_the_bowers_first():
    state = dealt(FiveCard(), nondealer="9C JD AH JH AD", upcard="AS")
    state = play(state, "pass, pass, call H")
    assert faces(bowers.view(state, 0), "legal") == cards("JH JD AH 9C AD")


def test_trumps_and_the_led_card_are_marked():
    state = dealt(FiveCard(), nondealer="AD KS QS TS 9S", dealer="JD 9H TC QC JC", upcard="AS")
    assert faces(bowers.view(state, 1), "trump") == []
    seen = bowers.view(play(state, "pass, pass, call H, play AD"), 1)
    assert (faces(seen, "trump"), faces(seen, "led")) == (cards("JD 9H"), cards("AD"))
    assert "Your opponent leads the ace of diamonds. Your turn: play a card." in prose(seen)


def test_key_explains_each_mark_in_use_and_no_other():
    state = dealt(FiveCard(), nondealer="AD KS QS TS 9S", upcard="AS")
    assert prose(bowers.view(state, 0)).endswith("up spades. A gold edge marks whose turn it is.")
    assert prose(bowers.view(play(state, "pass, pass, call H, play AD"), 1)).endswith(
        "A gold edge marks whose turn it is, and the cards to choose from. A blue edge marks the "
        "card led. A star marks a trump. The jack of diamonds is the left bower, and counts as a "
        "heart."
    )
    assert "bower" not in prose(bowers.view(play(dealt(Tableau(with_bowers=False)), "call H"), 0))


def test_players_are_called_by_the_names_given():
    state = play(dealt(FiveCard()), "pass")
    for picture in bowers.view(state, 0), bowers.reveal(state):
        drawn = ElementTree.fromstring(picture.to_svg(names=["<Ann>", "Bo"]))
        shown = {node.text for node in drawn.iter(SVG + "text")}
        assert {"<Ann>", "Bo", "<Ann> passes.", "Waiting for Bo."} < shown


@each_variant
def test_words_are_legible_at_a_phones_width(variant):
    for picture in bowers.reveal(some_states(variant)[2]), bowers.view(some_states(variant)[2], 1):
        drawn = ElementTree.fromstring(picture.to_svg())
        smallest = min(float(node.get("font-size")) for node in drawn.iter(SVG + "text"))
        assert smallest * 360 / float(drawn.get("width")) >= 12


def test_joker_has_its_own_face_and_a_no_trump_hand_says_so():
    state = dealt(FiveCard(house_rules=["joker", "no-trump"]), nondealer="JK", upcard="9C")
    assert "no trump" not in texts(bowers.view(state, 0))
    seen = bowers.view(play(state, "pass, pass, no-trump"), 0)
    assert {"no trump", "JK"} < set(texts(seen))
    assert (faces(seen, "trump"), bowers.JOKER in faces(seen)) == ([], True)
    assert "No trump (You)" in str(seen)
    assert bowers.JOKER in faces(bowers.view(play(state, "pass, pass, call H"), 0), "trump")


def test_thrown_in_hand_is_told_from_a_passed_out_one():
    state = dealt(FiveCard(house_rules=["farmers-hand"]), nondealer="9C TC 9D TD 9S")
    seen = bowers.view(bowers.deal(play(state, "throw-in"), FiveCard.deck), 1)
    assert "The hand is thrown in: nobody scores, and you deal again." in prose(seen)
    assert "The hand is thrown in" in str(seen)


def test_open_table_pickles_and_copies():
    table = bowers.reveal(play(dealt(FiveCard()), "pass"))
    for twin in pickle.loads(pickle.dumps(table)), copy.deepcopy(table), copy.copy(table):
        assert (twin.zones, twin.to_svg()) == (table.zones, table.to_svg())


def test_picture_states_the_standing():
    state = bowers.new_game(FiveCard(), decks=[FiveCard.deck], scores=(3, 8))
    shown = texts(bowers.view(play(state, "pass, pass, call S"), 1))
    far, near = shown.index("Your opponent"), shown.index("You")
    assert shown[far + 1 : far + 5] == ["3", "score", "maker, 0 tricks", "Pass, call spades"]
    assert shown[near + 1 : near + 5] == ["8", "score", "dealer, 0 tricks", "Pass"]
    assert far < near
    assert {"trump", "Waiting for your opponent."} < set(shown)


def test_covered_cards_are_revealed_under_their_own_piles():
    # Player 0 has 9C TC JC QC under JD QD KD AD, and leads QD.
    state = play(bowers.new_game(Tableau(), decks=[Tableau.deck]), "call C, play QD, play 9H")
    assert faces(bowers.reveal(state))[-7:] == cards("9C JD TC JC KD QC AD")


def test_finished_and_undealt_games_are_drawn():
    end = list(random_hand(bowers.new_game(Dummy(target=1), seed=1), random.Random(1)))[-1]
    assert prose(bowers.view(end, end.winner)).count("You win the game, 1 to 0.") == 1
    assert set(faces(bowers.view(end, 0))) >= set(end.results[-1].last_trick.cards)
    undealt = bowers.new_game(Tableau(), decks=[])
    for picture in bowers.view(undealt, 0), bowers.reveal(undealt):
        assert "Waiting for a deck." in texts(picture)
        assert faces(picture) == []


def test_views_and_revealed_states_draw_themselves_but_a_state_does_not():
    state = bowers.new_game(variants.Market(), seed=1)
    seen, revealed = bowers.view(state, 1), bowers.reveal(state)
    assert (seen._repr_svg_(), revealed._repr_svg_()) == (seen.to_svg(), revealed.to_svg())
    assert texts(seen, "title")[0] == "market, seen by player 1"
    assert texts(revealed, "title")[0] == "market, all cards showing"
    assert repr(revealed) == "<OpenTable market>"
    assert not [name for name in dir(state) if name.startswith("_repr_") or "svg" in name]


@attrs.frozen
class Shout(bowers.Move):
    verb = "<b>&é"


class Shouting(Phase):
    name = "<i>\x07"

    def all_moves(self, deck):
        return [Shout()]

    def legal_moves(self, table):
        return [Shout()]

    def apply(self, table, move):
        return None if table.step else table.dealer


class Unruly(FiveCard):
    name = NASTY
    layout = [*FiveCard.layout, (Zone(NASTY * 9, "everyone"), 2), (per_player("<u>"), 1)]

    def phases(self):
        return Shouting(), *super().phases()


@pytest.mark.parametrize("player", [0, 1])
def test_text_from_a_plug_in_is_escaped(player):
    seen = bowers.view(bowers.apply(bowers.new_game(Unruly(), seed=1), Shout()), player)
    assert re.fullmatch("[ -~\n]*", seen.to_svg())
    assert re.fullmatch("[ -~é\n]*", str(seen))
    assert not re.search("<(script|b|i|u)>", seen.to_svg())
    assert texts(seen, "title")[0].startswith(r"""<script>&"'\x00\x1b\n\u202e\ud800\uffffé""")
    assert {"<u>", "<b>&é"} < set(texts(seen))
    assert max(map(len, texts(seen))) < 75


@pytest.mark.parametrize("show", [str, repr])
@pytest.mark.parametrize("look", [lambda state: bowers.view(state, 0), bowers.reveal, copy.copy])
def test_a_plug_ins_name_is_shown_with_only_its_harmful_characters_escaped(show, look):
    class Local(FiveCard):
        name = "山田\u3000流\x1b[2J"

    assert "山田\u3000流\\x1b[2J" in show(look(bowers.new_game(Local(), seed=1)))


class Sprawl(Tableau):
    layout = [(COVERED, 3), (FACE_UP, 9)]


def test_piles_that_do_not_fit_in_a_row_go_on_to_the_next():
    revealed = bowers.reveal(bowers.new_game(Sprawl(), seed=1))
    assert sorted(faces(revealed)) == sorted(Sprawl.deck)
    assert texts(revealed).count("piles") == 6
