from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.merging import Clash, FieldEdit, fingerprint, merged, merged_text
from campaign.refusals import BadValue

STORY = "We left Pareston. It rained.\nThe mules were slow.\nAt the ford we camped."


def test_an_edit_is_written_only_if_its_author_saw_what_is_saved():
    assert merged({"ST": FieldEdit(140, seen="135")}, {"ST": 135, "AG": 90}) == {"ST": 140}
    with pytest.raises(Clash) as clash:
        merged({"ST": FieldEdit(140, seen="135"), "AG": FieldEdit(95, seen="90")}, {"ST": 150, "AG": 90})
    assert clash.value.saved == {"ST": 150}


def test_the_same_change_by_two_people_is_no_clash():
    assert merged({"height": FieldEdit(Decimal("1.8"), seen="1.7")}, {"height": Decimal("1.80")}) == {}


def test_only_the_value_that_was_shown_can_be_overruled():
    edits = {"name": FieldEdit("Mine", seen="Old", overrules=fingerprint("Theirs"))}
    assert merged(edits, {"name": "Theirs"}) == {"name": "Mine"}
    with pytest.raises(Clash):
        merged(edits, {"name": "Theirs, changed again"})


def test_a_field_that_is_not_offered_is_refused():
    with pytest.raises(BadValue, match="clock"):
        merged({"clock": FieldEdit(5, seen="0")}, {"name": "Biret"})


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        (
            STORY.replace("left", "fled"),
            STORY.replace("rained", "snowed"),
            STORY.replace("left", "fled").replace("rained", "snowed"),
        ),
        (f"Day one.\n{STORY}", f"{STORY}\nThen a bolt flew.", f"Day one.\n{STORY}\nThen a bolt flew."),
        (
            STORY.replace("The mules were slow.\n", ""),
            f"{STORY} All slept.",
            "We left Pareston. It rained.\nAt the ford we camped. All slept.",
        ),
        (STORY.replace("slow", "lame"), STORY.replace("mules", "horses"), None),
        (STORY.replace("The mules were slow.\n", ""), STORY.replace("slow", "lame"), None),
        (f"{STORY}\nMine.", f"{STORY}\nTheirs.", None),
    ],
)
def test_texts_merge_only_where_they_were_changed_in_different_sentences(mine, theirs, both):
    assert merged_text(STORY, mine, theirs) == merged_text(STORY, theirs, mine) == both


def test_two_texts_that_together_pass_the_limit_do_not_merge():
    assert merged_text(STORY, "x" * 30_000 + f"\n{STORY}", f"{STORY}\n" + "y" * 30_000) is None


@given(st.data(), st.integers(1, 12))
def test_a_merge_never_loses_a_line_that_either_wrote(data, length):
    original = [f"Line {number}." for number in range(length)]

    def edited(writer):
        lines = list(original)
        for number in range(data.draw(st.integers(1, 3))):
            start = data.draw(st.integers(0, len(lines)))
            lines[start : start + data.draw(st.integers(0, 1))] = [f"{writer} {number}."]
        return lines

    mine, theirs = edited("Mine"), edited("Theirs")
    both = merged_text(*map("\n".join, (original, mine, theirs)))
    if both is not None:
        kept = set(original) & set(mine) & set(theirs)
        assert sorted(both.split("\n")) == sorted({*mine, *theirs} - set(original) | kept)
