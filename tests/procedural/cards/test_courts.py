"""The courts and jokers of any seed."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from skimage import color, measure, morphology

from pixeltools import Picture, circle, path, rect
from pixeltools.color.parsing import parse_color
from procedural import Deck, Theme
from procedural.cards.artwork.courts import contours, figure, frame, poses
from procedural.cards.artwork.courts.backdrops import Tints
from procedural.cards.artwork.courts.body import hands
from procedural.cards.artwork.courts.body.arms import Sleeve
from procedural.cards.artwork.courts.body.heads import head_layers, portrait_layers
from procedural.cards.artwork.courts.body.turning import turned
from procedural.cards.artwork.courts.casting import cast_of
from procedural.cards.artwork.courts.costume import headdresses
from procedural.cards.artwork.courts.inks import SKINS, inks_for
from procedural.cards.artwork.courts.jokers import acts, joker
from procedural.cards.artwork.courts.jokers.casting import jesters_of
from procedural.cards.artwork.courts.props import jacks, kings, tokens
from procedural.cards.artwork.easel import Design
from procedural.cards.photos.sitters import Sitter
from procedural.cards.playing_cards import SUITS, PlayingCard
from procedural.cards.sizes import SIZES

RANKS = ["king", "queen", "jack"]
COURTS = [f"{rank} of {suit}" for rank in RANKS for suit in SUITS]
DESIGN = Design(Theme.load(), SIZES["poker"])


def differing(first, second):
    return (np.abs(first.astype(int) - second).max(axis=2) > 32).mean()


def pixels_of(easel):
    return Picture(400, 400, "lime").extend(easel.moved(200, 200).layers).render()[..., :3]


def test_seeds_give_other_courts_and_jokers():
    names = [*COURTS, "red joker", "black joker"]
    decks = [[Deck.standard(seed=seed)[name].render(300) for name in names] for seed in (1, 2, 3)]
    for first, second in combinations(decks, 2):
        shares = list(map(differing, first, second))
        assert np.median(shares[:12]) >= 0.2
        assert min(shares) > 0.1


def test_the_same_seed_gives_the_same_cast():
    first = Deck.standard(seed=-7)["jack of clubs"].render(100)
    cast_of.cache_clear()
    assert np.array_equal(first, Deck.standard(seed=-7)["jack of clubs"].render(100))


@pytest.mark.parametrize("seed", range(0, 200, 7))
def test_no_two_of_a_deck_are_alike_and_ranks_keep_their_marks(seed):
    cast = cast_of(seed)
    assert len({person.head.headgear for person in cast.values()}) == 12
    assert len({person.prop for person in cast.values()}) == 12
    assert len({person.pose for person in cast.values()}) >= 3
    for rank in RANKS:
        heads = [cast[rank, suit].head for suit in SUITS]
        assert {head.view for head in heads} == {"front", "three-quarter", "profile"}
        assert all(bool(head.beard and head.beard.edge) == (rank == "king") for head in heads)
        assert all(head.face.has_makeup == (rank == "queen") for head in heads)
        assert len({head.face.expression for head in heads}) == 4
    assert len({person.sash.cut for person in cast.values()}) == 4
    red, black = jesters_of(seed).values()
    assert red.head.headgear != black.head.headgear
    assert red.act.stance != black.act.stance


def people_of_many_seeds():
    return [person for seed in range(30) for person in cast_of(seed).values()]


def test_a_flat_headdress_is_never_seen_in_profile():
    flat = (headdresses.peaked, headdresses.sun, headdresses.crescent)
    views = {person.head.view for person in people_of_many_seeds() if person.head.headgear in flat}
    assert views == {"front", "three-quarter"}


def test_no_king_holds_two_orbs():
    offering = [person for person in people_of_many_seeds() if person.pose.gesture == "offering"]
    others = {person.token for person in offering if person.prop is kings.orb}
    assert others and tokens.globe not in others


def test_what_hangs_is_held_upright():
    hanging = (jacks.banner, jacks.lantern)
    assert {person.pose.tilt for person in people_of_many_seeds() if person.prop in hanging} == {0}


@pytest.mark.parametrize("theme", ["classic", "midnight", "tavern", "garden", "low-ink"])
def test_a_courts_colour_is_plain_at_90_pixels_without_its_index(theme):
    """The average hue of any red court is well apart from that of any black one."""
    deck = Deck.standard(theme, seed=len(theme))
    middles = {name: color.rgb2lab(deck[name].render(90)[30:96, 28:62, :3]) for name in COURTS}
    hues = {name: lab[..., 1:].mean(axis=(0, 1)) for name, lab in middles.items()}
    reds = [hue for name, hue in hues.items() if name.endswith(("hearts", "diamonds"))]
    blacks = [hue for name, hue in hues.items() if name.endswith(("spades", "clubs"))]
    assert min(np.linalg.norm(red - black) for red in reds for black in blacks) > 5


@pytest.mark.parametrize(
    ("size", "jumbo"), [("poker", False), ("poker", True), ("mini", True), ("tarot", False)]
)
def test_nothing_of_a_figure_is_cut_off_by_the_frame_or_the_index(size, jumbo, monkeypatch):
    for module in (figure, joker):
        monkeypatch.setattr(module, "add_frame", lambda *_: None)
        monkeypatch.setattr(module, "tints_for", lambda *_: Tints(*["transparent"] * 3))
    monkeypatch.setattr(figure, "draw_sash", lambda *_: None)
    for seed in (0, 1, 2, 5):  # Their jokers have every act.
        design = Design(Theme.load(), SIZES[size], seed, jumbo)
        cards = [PlayingCard(rank, suit) for rank in RANKS for suit in SUITS if seed < 2]
        for card in (*cards, PlayingCard("joker", "red"), PlayingCard("joker", "black")):
            easel, is_joker = design.easel(), card.rank == "joker"
            (joker.draw_joker if is_joker else figure.draw_court)(easel, design, card, Sitter())
            easel.fill(frame.panel(design, joker=is_joker), "lime")
            outside = (
                Picture(*design.size, "lime").extend(design.picture(easel).snapshot().layers).render(0.15)
            )
            is_on_a_rope = is_joker and jesters_of(seed)[card.suit].act is acts.BALANCING
            upper = (
                outside[: len(outside) * 2 // 3] if is_on_a_rope else outside
            )  # It runs from frame to frame.
            assert (upper[..., 1] < 200).sum() + (upper[..., 0] > 90).sum() <= 3, (seed, card)


@pytest.mark.parametrize("seed", [0, 6, 15])
def test_what_is_held_stays_clear_of_the_face_and_the_headgear(seed):
    def covered(easel):
        """Down to the shoulders. Below them, a hand may lie on a plait or a beard."""
        picture = Picture(200, 130, "lime").extend(easel.scaled(0.25).moved(100, 100).layers)
        return picture.render()[..., 1] < 255

    inks = inks_for(DESIGN, PlayingCard("king", "hearts"), "fair", "black")
    holders = [(person.head, person.pose, person.prop) for person in cast_of(seed).values()]
    for head, pose, prop in holders:
        held = DESIGN.easel()
        poses.draw_hands(held, inks, pose, Sleeve("red", "lace", puffed=False), prop, tokens.pip)
        assert not (covered(held) & covered(head_layers(DESIGN.easel(), inks, head).face)).any(), prop


def coverage(easel, half_side=700):
    picture = Picture(280, 280, "lime").extend(easel.scaled(140 / half_side).moved(140, 140).layers)
    return picture.render()[..., 1] < 255


def test_six_seeds_give_every_act():
    assert {id(one.act) for seed in range(6) for one in jesters_of(seed).values()} == set(map(id, acts.ACTS))


@pytest.mark.parametrize("seed", range(9))
def test_a_jester_is_in_one_piece_and_keeps_its_toy_clear_of_its_cap(seed):
    inks = inks_for(DESIGN, PlayingCard("joker", "red"), "fair", "black")
    for jester in jesters_of(seed).values():
        stance, whole, held = jester.act.stance, DESIGN.easel(), DESIGN.easel()
        joker.draw_jester(whole, inks, jester, Sitter())
        assert measure.label(coverage(whole)).max() == 1
        if jester.prop:
            jester.prop(held, inks)
            head = head_layers(DESIGN.easel(), inks, jester.head).face.transformed(stance.trunk)
            assert not (coverage(held.transformed(stance.arms[1].grip)) & coverage(head)).any()


@pytest.mark.parametrize("act", [act for act in acts.ACTS if act.props])
def test_a_stick_passes_through_the_middle_of_the_fist(act):
    fist, arm = DESIGN.easel(), act.stance.arms[1]
    hands.fist(fist, inks_for(DESIGN, PlayingCard("joker", "red"), "fair", "black"))
    covered = pixels_of(fist.transformed(arm.grip.inverse().after(arm.fist)))[..., 1] < 255
    assert covered[175:230, 180:220].all()


@pytest.mark.parametrize(("seed", "size"), [(0, "poker"), (1, "tarot"), (2, "bridge"), (3, "square")])
def test_a_court_shows_a_whole_large_pip_at_each_end(seed, size):
    theme = Theme.load("four-color")  # Nothing else is in exactly a suit's colour, but for black lines.
    deck = Deck.standard(theme, seed=seed, size=size)
    for name in ("king of hearts", "queen of diamonds", "jack of clubs"):
        is_ink = deck[name].render(300)[..., :3] == parse_color(getattr(theme, name.split()[-1]))[:3]
        blobs = measure.regionprops(measure.label(is_ink.all(axis=2)))
        index_pip = min((blob for blob in blobs if blob.area > 80), key=lambda blob: blob.area)
        assert sum(blob.area > 2 * index_pip.area and blob.solidity > 0.7 for blob in blobs) == 2, name


def test_no_headgear_touches_the_large_pip():
    inks, place = inks_for(DESIGN, PlayingCard("king", "hearts"), "fair", "black"), figure._place_head(DESIGN)
    pips = DESIGN.easel()
    for suit in SUITS:
        figure._add_large_pips(pips, DESIGN, PlayingCard("king", suit), place)
    taken = coverage(pips, 525)
    for head in {person.head for seed in range(8) for person in cast_of(seed).values()}:
        for layers in (
            head_layers(DESIGN.easel(), inks, head),
            portrait_layers(DESIGN.easel(), inks, head, "red"),
        ):
            face = layers.face.scaled(place.scale).moved(place.x, place.y)
            assert not (coverage(face, 525) & taken).any(), head.headgear


@pytest.mark.parametrize(
    "name", ["classic", "midnight", "tavern", "garden", "four-color", *range(12), "grey"]
)
def test_spades_and_clubs_are_dressed_differently(name):
    if name == "grey":
        theme = replace(Theme.load(), cool="#606060")
    else:
        theme = Theme.load(name) if isinstance(name, str) else Theme.random(name)
    robes = [inks_for(DESIGN._replace(theme=theme), PlayingCard("king", suit), "fair", "black").main
             for suit in ("spades", "clubs")]  # fmt: skip
    spades, clubs = color.rgb2lab(np.array([parse_color(robe)[:3] for robe in robes], np.uint8))
    assert color.deltaE_ciede2000(spades, clubs) > 12
    assert theme.by_suit or theme.cool in robes


def test_overlapping_pieces_have_one_contour():
    easel = DESIGN.easel()
    contours.draw_union(
        easel, [circle(-30, 0, 60), circle(-30, 0, 60).mirrored(), rect(-10, -120, 20, 100)], "red"
    )
    assert measure.label((pixels_of(easel) == (255, 0, 0)).all(axis=2)).max() == 1
    assert pixels_of(easel)[200, 200 - 92].tolist() == list(parse_color(DESIGN.theme.line)[:3])


def test_stripes_stay_inside_their_outline():
    easel = DESIGN.easel()
    contours.draw_striped(easel, circle(0, 0, 50), "white", path("M -150 0 H 150"), "red", 20)
    columns = np.nonzero((pixels_of(easel) == (255, 0, 0)).all(axis=2))[1]
    assert 150 < columns.min() < 155 and 245 < columns.max() < 250


@pytest.mark.parametrize("hand", [hands.flat, hands.raised, hands.fist, hands.cupped])
def test_a_hand_is_one_piece_of_skin(hand):
    easel, inks = DESIGN.easel(), inks_for(DESIGN, PlayingCard("king", "hearts"), "fair", "black")
    hand(easel, inks)
    skin = (pixels_of(easel) == parse_color(SKINS["fair"])[:3]).all(axis=2)
    assert measure.label(morphology.opening(skin)).max() == 1


def test_turning_moves_the_middle_and_leaves_the_sides():
    easel = DESIGN.easel()
    easel.fill(circle(0, 0, 4).at([-120, 0, 120]), "red")
    spots = measure.regionprops(measure.label(pixels_of(turned(easel, 20, 100))[..., 0] > 128))
    assert sorted(spot.centroid[1] + 0.5 - 200 for spot in spots) == pytest.approx([-120, 20, 120], abs=0.5)
