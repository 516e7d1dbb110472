"""Telling the user what a write did."""

from mpstore.cli.common import note
lazy from mpstore.writing.receipt import Receipt


def confirm(receipt: Receipt, verb: str = "") -> None:
    if receipt.change_id is None:
        note("That is already so: nothing changed.", *receipt.notes)
        return
    done = f"{verb} {receipt.summary}".strip()
    note(f"{done[0].upper()}{done[1:]} (change {receipt.change_id}).", *receipt.notes)
