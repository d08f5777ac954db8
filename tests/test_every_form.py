"""Every form, sent twice and from a page that has gone stale. A new one fails here until it has a `Sample`."""

import re
from contextlib import contextmanager
from urllib.parse import urljoin, urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.urls import resolve

from campaign import writing
from tests import form_samples
from tests.characters.rights import EXPECTED
from tests.reading import fields_of, parse
from tests.stored import cells, changed, our_models
from tests.table import HTMX
from tests.test_operations import modules_in

FEATURES = modules_in(form_samples)
WRITES_NOTHING = {name for module in FEATURES for name in getattr(module, "WRITES_NOTHING", ())}
SAMPLES = [
    pytest.param(name, sample, id=name)
    for module in FEATURES
    for name, samples in module.SAMPLES.items()
    for sample in (samples if isinstance(samples, list) else [samples])
]
A_WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(\w+)"(?! SET "last_login")')


@pytest.fixture(autouse=True)
def the_samples_settings(request, settings):
    if "sample" in request.fixturenames:
        for name, value in request.getfixturevalue("sample").settings.items():
            setattr(settings, name, value)


class OpenForm:
    """A form on a page that someone has open."""

    def __init__(self, scene, name, sample, page):
        self.scene = scene
        self.person = Client() if sample.by == "stranger" else getattr(scene, sample.by)
        response = self.person.get(page, follow=True)
        page = response.redirect_chain[-1][0] if response.redirect_chain else page
        for form in parse(response.text).iter("form"):
            if sample.having and form.find(f".//*[@name='{sample.having}']") is None:
                continue
            for address, self.through_htmx in destinations(form):
                self.address = urljoin(page, address)
                if resolve(urlsplit(self.address).path).view_name == name:
                    self.held = fields_of(form)
                    assert len(self.held["request_id"]) == 1
                    return
        pytest.fail(f"No form on {page} posts to {name}")

    def send(self, typed):
        data = self.held | (typed(self.scene) if callable(typed) else typed)
        with only_operations_writing():
            response = self.person.post(self.address, data, headers=HTMX if self.through_htmx else None)
        assert response.status_code < 500
        return response


def destinations(form):
    for element in form.iter():
        if "hx-post" in element.attrib:
            yield element.get("hx-post"), True
        if "formaction" in element.attrib:
            yield element.get("formaction"), False
    if form.get("method") == "post":
        yield form.get("action", ""), False


@contextmanager
def only_operations_writing():
    tables = {model._meta.db_table for model in our_models()}

    def watch(execute, sql, *rest):
        if (write := A_WRITE.match(sql)) and write[1] in tables:
            assert writing._is_writing.get(), f"Written outside any operation: {sql}"
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        yield


def test_every_url_that_takes_a_post_has_a_sample():
    takes_a_post = {name for name, methods in EXPECTED.items() if "POST" in methods}
    assert takes_a_post == {each.values[0] for each in SAMPLES} | WRITES_NOTHING


@pytest.mark.parametrize(("name", "sample"), SAMPLES)
def test_a_form_that_is_sent_twice_counts_once(scene, name, sample):
    form = OpenForm(scene, name, sample, sample.page(scene))
    before = cells()
    first = form.send(sample.typed)
    once = cells()
    assert changed(before, once), first.text
    second = form.send(sample.typed)
    assert changed(once, cells()) == {}
    assert second.status_code < 400 and second.get("Location") == first.get("Location")


@pytest.mark.parametrize(("name", "sample"), SAMPLES)
def test_a_form_on_an_old_page_undoes_nothing_that_was_saved_meanwhile(scene, name, sample):
    page = sample.page(scene)
    old = OpenForm(scene, name, sample, page)
    before = cells()
    OpenForm(scene, name, sample, page).send(sample.another_field or sample.typed)
    meanwhile = cells()
    assert changed(before, meanwhile)
    old.send(sample.typed)
    written = changed(meanwhile, cells())
    theirs = changed(before, meanwhile).keys() & before.keys()
    assert not {place for place in theirs & written.keys() if written[place] == before[place]}
    if sample.another_field:
        assert written


@pytest.mark.parametrize(("name", "sample"), [each for each in SAMPLES if each.values[1].same_field])
def test_a_clash_is_refused_however_often_it_is_sent_until_its_sender_chooses(scene, name, sample):
    page = sample.page(scene)
    old = OpenForm(scene, name, sample, page)
    OpenForm(scene, name, sample, page).send(sample.same_field)
    theirs = cells()
    for _ in range(2):
        clashes = parse(old.send(sample.typed).text).findall(".//fieldset[@class='clash']")
        assert clashes and changed(theirs, cells()) == {}
    old.held |= {mine.get("name"): mine.get("value") for *_, mine in (each.iter("input") for each in clashes)}
    old.send(sample.typed)
    assert changed(theirs, cells())
