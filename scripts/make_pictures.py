"""Remakes the pictures in assets/ and docs/images/: `xvfb-run python -m scripts.make_pictures`."""

import io
import os
import re
from contextlib import chdir
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import numpy as np
import pypdfium2
import skimage.data
from PIL import Image

import pixeltools
import procedural
from pixeltools.cli.main import main
from procedural.art.scenery import balloon_scene
from procedural.cards.artwork.backs.back import style_names
from procedural.cards.guides import with_guides

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
TABLE = "#26523e"


def save_row(name: str, pictures: list[np.ndarray], width: int) -> None:
    gap = np.full((len(pictures[0]), 16, 4), 255, np.uint8)
    row = Image.fromarray(np.hstack([part for picture in pictures for part in (gap, picture)][1:]))
    pixeltools.save(
        row.resize((width, width * row.height // row.width), Image.Resampling.LANCZOS),
        IMAGES / name,
        quality=85,
    )


def example_and_dots() -> None:
    scene = balloon_scene()
    example = scene.render()
    pixeltools.save(example[..., :3], ROOT / "assets" / "example.png", optimize=True)
    save_row("dots.jpg", [procedural.paint_dots(scene, refine=refine) for refine in (False, True)], 900)


def gradients() -> None:
    ramps = [
        pixeltools.linear_gradient((20, 20), (180, 180), ["#e5322d", "#ff9a3c"]),
        pixeltools.linear_gradient((0, 20), (0, 180), ["#ffcc00", "#e5322d", "#8a2be2"]),
        pixeltools.radial_gradient((100, 100), 100, ["#ffee55", "#e5322d"]),
    ]
    tile = pixeltools.rect(10, 10, 180, 180, radius=40)
    ring = pixeltools.circle(100, 100, 52) - pixeltools.circle(100, 100, 38)
    icons = [pixeltools.Picture(200, 200).fill(tile, ramp).fill(ring, "white").render() for ramp in ramps]
    after = [pixeltools.recolor(icon, "red", "teal", match=True) for icon in icons]
    save_row("gradients.jpg", [np.hstack(icons), np.hstack(after)], 900)


def drawing_examples() -> None:
    """Each example on these pages leaves a `picture`, which is shown under it."""
    names: dict[str, object] = {}
    page = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("drawing.md", "text.md"))
    with TemporaryDirectory() as folder, chdir(folder):
        for code, name in re.findall(r"```python\n([^`]*)```\s+!\[.*?\]\(images/(.*?)\)", page, re.DOTALL):
            exec(code, names)
            pixeltools.save(names["picture"].render(1.5)[..., :3], IMAGES / name, optimize=True)


def on_table(cards: list[np.ndarray], columns: int) -> np.ndarray:
    height, width = (side + 10 for side in cards[0].shape[:2])
    picture = pixeltools.Picture(columns * width + 10, len(cards) // columns * height + 10, TABLE)
    for number, card in enumerate(cards):
        x, y = 10 + number % columns * width, 10 + number // columns * height
        picture.fill(pixeltools.rect(x, y, width, height), pixeltools.image_paint(card, x, y))
    return picture.render()


def decks() -> None:
    deck = procedural.Deck.standard()
    pixeltools.save(deck.back.render(), ROOT / "assets" / "back.png", dpi=300, optimize=True)
    shown = [
        "King of clubs",
        "Queen of hearts",
        "Jack of diamonds",
        "Red joker",
        "Ace of spades",
        "9 of diamonds",
    ]
    themed = [procedural.Deck.standard(name) for name in procedural.Theme.names()]
    cards = [card.render(270) for one in themed for card in (*(one[name] for name in shown), one.back)]
    save_row("themes.jpg", [on_table(cards, len(shown) + 1)], 900)
    colors = ["#26356e", "#1d5c4a", "#5b2a6e", "#9e1f2e", "#17414f", "#7a1f2b", "#20242e"]
    backs = [
        procedural.Deck.standard(back=style, back_color=color).back
        for style, color in zip(style_names(), cycle(colors))
    ]
    save_row("backs.jpg", [on_table([back.render(270) for back in backs], len(backs))], 900)

    hand = [
        deck.back,
        *(
            deck[name]
            for name in (
                "Black joker",
                "Ace of spades",
                "10 of hearts",
                "Jack of clubs",
                "Queen of diamonds",
                "King of spades",
            )
        ),
    ]
    fan = pixeltools.Picture(1800, 720, TABLE)
    for number, card in enumerate(hand):
        place = pixeltools.rect(720, 50, 360, 504, 18)
        turn = 6.6 * (number - 3)
        fan.fill(place.moved(-5, 4).rotated(turn, about=(900, 2100)), "#00000040")
        fan.fill(
            place.rotated(turn, about=(900, 2100)),
            card.picture().scaled(0.48).moved(720, 50).rotated(turn, about=(900, 2100)),
        )
    save_row("fan.jpg", [fan.render()], 900)


def own_decks() -> None:
    astronaut, cat = (Path(skimage.data.data_dir, name) for name in ("astronaut.png", "chelsea.png"))
    courts = {
        "QH": procedural.Portrait(astronaut, name="Eileen"),
        "KS": astronaut,
        "red joker": procedural.Portrait(cat, name="Chelsea", crop=(125, 10, 240, 290)),
    }
    deck = procedural.Deck.standard(courts=courts)
    cards = [deck[name].render(600) for name in ("Queen of hearts", "King of spades", "Red joker")]
    save_row("photo-courts.jpg", [on_table(cards, 3)], 900)
    with TemporaryDirectory() as folder, chdir(folder):
        main(["deck", "seeds.png", "--preview-seeds", "6", "--seed", "1", "--theme", "random", "--quiet"])
        save_row("seeds.jpg", [np.asarray(Image.open("seeds.png").convert("RGBA"))], 1400)
        procedural.export_box(procedural.Deck.standard("midnight"), "box.pdf", title="Friday poker")
        page = pypdfium2.PdfDocument("box.pdf")[0].render(2, crop=(0, 125, 0, 105)).to_pil()
        save_row("box.jpg", [np.asarray(page.convert("RGBA"))], 700)


def flashcards() -> None:
    cards = list(procedural.Deck.custom(ROOT / "docs/examples/words.csv", two_sided=True, size="index"))[:4]
    sides = [side.render(360) for side in (*cards, *(card.back for card in cards))]
    save_row("flashcards.jpg", [on_table(sides, len(cards))], 900)


def childrens_sets() -> None:
    shown = {"shapes": (3, 4), "letters": (12, 13), "counting": (8, 9), "sums": (10, 11)}
    cards = list(procedural.Deck.custom("set:animals"))
    cards += [procedural.Deck.custom(f"set:{name}")[place] for name in shown for place in shown[name]]
    save_row("sets.jpg", [on_table([card.render(300) for card in cards], 8)], 1100)


def board_game() -> None:
    kit, table = procedural.Deck.from_layout("board"), Image.new("RGBA", (2000, 1200), "#26523e")

    def lay(card: procedural.Card, x: float, y: float) -> None:
        """Put a piece down with its middle at x, y, in mm."""
        image = Image.fromarray(card.render(dpi=127))
        table.alpha_composite(image, (round(5 * x - image.width / 2), round(5 * y - image.height / 2)))

    lay(kit["Board"], 100, 120)
    tiles = {
        "Hive": (0, 0),
        "Poppy": (-1, -1),
        "Sunflower": (2, 0),
        "Lily Pond": (1, 1),
        "Cornflower": (-2, 0),
    }
    shaped = {card.name: card for card in kit if card.piece.cut}
    for name, (column, row) in tiles.items():
        lay(shaped[name], 100 + 16.2 * column, 125.8 + 28.05 * row)
    for column, row in ((1, -1), (-1, 1), (3, -1), (0, -2)):
        lay(shaped["Hive"].back, 100 + 16.2 * column, 125.8 + 28.05 * row)
    for place, card in enumerate([*kit[:3], kit.back]):
        lay(card, 222 + 49 * place, 42)
    lay(kit["Rules"], 252, 120)
    for place, card in enumerate(card for card in kit if card.piece.cut == "circle"):
        lay(card, 326 + 26 * (place % 3), 106 + 28 * (place // 3))
    for place, name in enumerate(("Daisy", "Poppy", "Cornflower", "Sunflower", "Lily Pond")):
        lay(shaped[name], 218 + 39 * place, 196)
    save_row("layout-board.jpg", [np.asarray(table)], 1400)


def layouts() -> None:
    def show(name: str, cards: list[procedural.Card], columns: int = 5) -> None:
        save_row(name, [on_table([card.render(480) for card in cards], columns)], 1200)

    creature, party, trivia = map(procedural.Deck.from_layout, ("creature", "party", "trivia"))
    shown = ("Cinder Drake", "Tide Serpent", "Moss Golem", "Moon Owl")
    show("layout-creature.jpg", [*(creature[name] for name in shown), creature.back])
    show("layout-party.jpg", [party[1], party[4], party[6], party[0].back, party.back])
    questions = [trivia[number] for number in (1, 6, 7)]
    show("layout-trivia.jpg", [*questions, *(card.back for card in questions)], 3)

    board_game()
    examples = ROOT / "docs" / "examples"
    spells = procedural.Deck.from_layout(examples / "spells.toml")
    shown = ("Fireball", "Drizzle", "Gust", "Oak Staff")
    show("tutorial.jpg", [with_guides(spells["Fireball"]), *(spells[name] for name in shown)])
    words, game = (procedural.Deck.custom(examples / name) for name in ("words.csv", "game.csv"))
    with TemporaryDirectory() as folder:
        pixeltools.save(balloon_scene().render(2), Path(folder, "Balloon.png"))
        picture = procedural.Deck.custom(folder, captions=True)
        show("layout-designs.jpg", [words[0], words[1], picture[0], game[0], game[1]])


def memory_screens() -> None:
    """Needs a display and the game extra."""
    import arcade

    os.environ["XDG_DATA_HOME"] = mkdtemp()  # Keeps the user's own choices out of it, and safe.
    from demos.memory.game_setup import GameSetup
    from demos.memory.rules.seats import parse_seats
    from demos.memory.screen import Navigator
    from demos.memory.session import HINT, TURN_OVER, Session
    from demos.memory.settings import Settings
    from demos.ui.options import WindowOptions
    from demos.ui.window import GameWindow

    session = Session(Settings(), parse_seats("Ada,Bo,cpu:expert"), 7)
    cards = session.game.cards
    order = sorted(range(len(cards)), key=lambda index: cards[index].match)
    queen = next(index for index in order if cards[index].name == "Queen of hearts")
    for move in (*order[:7], order[8], TURN_OVER, *order[6:10], queen, HINT):
        session.play(move)
    window = GameWindow(WindowOptions(mute=True, reduce_motion=True))
    navigator = Navigator(setup := GameSetup(session.settings, 7))

    def save(name: str) -> None:
        screen = window.current_view
        for _ in range(10):  # The start screen draws its decks one by one.
            screen.on_update(0.05)
        screen.on_draw()
        save_row(name, [np.asarray(arcade.get_image().convert("RGB").convert("RGBA"))], 900)

    navigator.to_table(session)
    save("memory.jpg")
    setup.settings = Settings(cards="set:animals", pairs=8)
    navigator.to_start()
    save("memory-start.jpg")
    with TemporaryDirectory() as folder:
        path = Path(folder, "Class 5B.csv")
        path.write_text("id,name\n" + "".join(f"{number},Student {number}\n" for number in range(1, 31)))
        lesson = setup.open_class({"path": str(path)})
        lesson.toggle_absent(lesson.students[7])
        navigator.to_class()
        save("memory-class.jpg")


def studio() -> None:
    """Needs Playwright and Chromium."""
    from benchmarks.studio import open_studio

    def save(page: Any, name: str) -> None:
        page.wait_for_load_state("networkidle")
        page.wait_for_timeout(6000)
        save_row(name, [np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGBA"))], 1100)

    with TemporaryDirectory() as folder, chdir(folder):
        pixeltools.save(skimage.data.astronaut(), "suit.png")
        with open_studio("suit.png") as page:
            canvas = page.get_by_role("application")
            side = canvas.bounding_box()["width"]
            canvas.click(position={"x": 0.16 * side, "y": 0.68 * side})
            for color in ("mustard", "purple", "navy", "teal"):
                page.get_by_role("button", name=color, exact=True).click()
                page.get_by_role("button", name="Add this colour").click()
            page.get_by_role("radio", name="Before and after").check()
            page.get_by_role("slider", name="Before and after").fill("30")
            save(page, "studio.jpg")
            page.get_by_role("tab", name="Decks").click()
            page.get_by_role("button", name="Layout: trivia").click()
            save(page, "studio-table.jpg")
            page.get_by_role("button", name="Layout: creature").click()
            page.get_by_role("heading", name="creature").wait_for()
            page.get_by_role("radio", name="Layout").check()
            save(page, "studio-layout.jpg")


if __name__ == "__main__":
    example_and_dots()
    gradients()
    drawing_examples()
    decks()
    own_decks()
    flashcards()
    childrens_sets()
    layouts()
    memory_screens()
    studio()
