"""The library's ways out, in terms of the page's own controls."""

from pixeltools.messages import ways_out_of

_ON_THE_PAGE = {
    "column": "Say what each column holds under Columns.",
    "ignore": "To leave a column out, set it to Not used under Columns.",
    "headings": "If that is wrong, change it under Headings.",
    "layout_column": "Rename a column, or give the name a value under [defaults].",
    "encoding": "If the letters are wrong, choose another Encoding.",
    "worksheet": "For another, choose it under Worksheet.",
    "face": "To show another part, click the card and pick the face.",
    "font": "Drop a font that has it on this page",
    "layout": "To put any column on the cards, open a layout.",
    "cards": "Drop a sheet on this page.",
    "one_kind": "Download a PDF, PNG files or an atlas, or drop one sheet on the layout.",
    "back": "To show the words, choose another back.",
    "size": "Choose another card size.",
    "colorway": "Give one of them another name.",
    "max_pixels": "Make it smaller first.",
    "swatches": "Open a palette file, or a picture of a few flat colours.",
}


def word_for_the_page(message: str) -> str:
    """Reword a message's ways out. One that the page has no control for is left out."""
    for way in ways_out_of(message):
        message = message.replace(way.words, _ON_THE_PAGE.get(way.option, ""))
    return message.replace("  ", " ").strip()
