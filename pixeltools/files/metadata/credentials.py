"""The warning for lost C2PA content credentials. They sign a file's bytes, so no edited file can keep them."""

NOTE = "its content credentials (C2PA) do not cover the changed picture, and are lost."
BOX_UUID = bytes.fromhex("d8fec3d61b0e483c92975828877ec481")


def notes(are_present: bool) -> list[str]:
    return [NOTE] if are_present else []
