"""Every form on every page, sent with spoiled fields. The test client raises whatever would have been a 500."""

from urllib.parse import urljoin

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.characters.rights import EXPECTED
from tests.characters.scene import address
from tests.reading import fields_of, parse
from tests.table import HTMX, Person

AWKWARD = [
    *("", " ", "0", "1", "2", "-1", "1,500", "0.001", "1e9", "NaN", "999", "1000000", "9" * 25, "٣", "²", "on"),
    *("\0", "a\0b", "İß", "\u202e", "x" * 130, "<b>", "%s{0}", "[]", "{}", "null", '[{"a": 1}]', "../.."),
    *("1d0", "100d1000", "1 Jan -5", "1 January 999999", "00000000-0000-0000-0000-000000000000"),
]
SPOILED = st.sampled_from(AWKWARD) | st.text(max_size=12) | st.none() | st.lists(st.sampled_from(AWKWARD), max_size=2)


def forms_at(person, path, follow=True):
    """Each form as its method, addresses, fields and buttons, with those that the page's htmx links bring."""
    response = person.get(path, follow=True, headers=None if follow else HTMX)
    if "html" not in response.get("Content-Type", ""):
        return
    root, path = parse(response.text), response.request["PATH_INFO"]
    for form in root.iter("form"):
        posts = {each.get(key) for each in form.iter() for key in ("hx-post", "formaction") if each.get(key)}
        addresses = sorted(urljoin(path, each) for each in {form.get("action", path), *posts})
        names = {each.get("name"): each.get("value", "") for each in form.iter("input") if each.get("name")}
        buttons = [{each.get("name"): each.get("value", "")} for each in form.iter("button") if each.get("name")]
        if "logout" not in addresses[0]:
            yield "post" if posts or form.get("method") == "post" else "get", addresses, fields_of(form), names, buttons
    for link in {each.get("hx-get") for each in root.iter("a") if each.get("hx-get")} if follow else ():
        yield from forms_at(person, urljoin(path, link), follow=False)


@pytest.mark.parametrize("name", [name for name, methods in EXPECTED.items() if "GET" in methods])
def test_no_input_gives_a_server_error(scene, name):
    path = address(scene, name, scene.ranil)
    found = sorted(forms_at(scene.gm, path), key=lambda form: (form[1], sorted(form[2]), str(form[2].get("do"))))
    # Addresses take input too.
    found.append(("get", [path], dict.fromkeys(("page", "q", "do", "kind", "number", "target"), "1"), {}, []))

    @settings(max_examples=min(12 * len(found), 150))
    @given(st.data())
    def send(draw):
        method, addresses, fields, unticked, buttons = draw.draw(st.sampled_from(found))
        # Most forms are refused while a number is missing, and then nothing behind them would be tried.
        data = {key: ["3"] if value == [""] and draw.draw(st.booleans()) else value for key, value in fields.items()}
        data |= draw.draw(st.sampled_from([{}, *buttons]))
        for key in draw.draw(st.lists(st.sampled_from(sorted({*data, *unticked, "extra"})), max_size=3)):
            data[key] = draw.draw(SPOILED | st.just(unticked.get(key) or "on"))
        data = {key: value for key, value in data.items() if value is not None}
        with transaction.atomic():
            sent = getattr(Person("Gwen"), method)(draw.draw(st.sampled_from(addresses)), data, follow=True)
            transaction.set_rollback(True)
        assert sent.status_code < 500

    send()


def test_the_forms_behind_a_sheets_links_are_found(scene):
    found = {name for _, _, fields, _, _ in forms_at(scene.gm, scene.ranil.get_absolute_url()) for name in fields}
    assert {"body_dp", "sneak_roll", "reason"} - found == set()
