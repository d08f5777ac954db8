import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.table import PASSWORD, sheet_of, url


@pytest.fixture
def page(table, visit):
    return visit(table.gm, url("edit_sheet", table.ranil))


def test_a_recompute_leaves_text_focus_caret_scroll_and_open_explanations(page):
    page.locator("#figure-lift summary").click()
    page.locator("#id_ST").click()
    page.evaluate("document.activeElement.setSelectionRange(1, 2)")
    scrolled = page.evaluate("scrollY")
    page.keyboard.type("5")
    expect(page.locator("#figure-lift[open] .total")).to_contain_text("160")
    state = page.evaluate("[document.activeElement.value, document.activeElement.selectionStart, scrollY]")
    assert state == ["155", 2, scrolled]


def test_an_error_appears_beside_its_field_and_goes_when_mended(page):
    page.locator("#id_IQ").fill("250")
    expect(page.locator("#id_IQ_error")).to_contain_text("from 1 to 200")
    page.locator("#save").click()
    expect(page.locator("#id_IQ")).to_be_focused()
    page.locator("#id_IQ").fill("150")
    expect(page.locator("#id_IQ_error")).to_be_empty()


def test_keys_pressed_while_a_save_is_on_its_way_are_kept(table, page):
    held = []
    page.route(page.url, lambda route: held.append(route), times=1)
    page.locator("#id_notes").fill("First")
    with page.expect_request(page.url):
        page.keyboard.press("Control+s")
    page.keyboard.type(" and second")
    held[0].continue_()
    expect(page.locator("#id_seen")).to_have_value(re.compile('"notes": ?"First"'))
    expect(page.locator("#status")).to_contain_text("Unsaved changes")
    page.keyboard.type(" and third")
    page.keyboard.press("Control+s")
    expect(page.locator("#status")).to_have_text("Saved")
    assert sheet_of(table.ranil).notes == "First and second and third"


def test_a_lost_connection_is_shown_and_loses_nothing(table, page):
    page.context.set_offline(True)
    page.locator("#id_notes").fill("Typed in a tunnel")
    page.locator("#save").click()
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    expect(page.locator("#status")).to_contain_text("Unsaved")
    page.context.set_offline(False)
    page.locator("#save").click()
    page.wait_for_url(url("sheet", table.ranil))
    expect(page.locator("#trouble")).to_be_hidden()


def test_an_expired_login_is_shown_and_the_save_works_after_logging_in_elsewhere(table, page):
    Session.objects.all().delete()
    page.locator("#id_notes").fill("Typed too late")
    expect(page.locator("#trouble")).to_contain_text("You are logged out")
    tab = page.context.new_page()
    tab.goto("/accounts/login/")
    tab.get_by_label("Name").fill("Gwen")
    tab.get_by_label("Password").fill(PASSWORD)
    tab.get_by_role("button", name="Log in").click()
    expect(tab.get_by_text("Log out")).to_be_attached()
    page.locator("#save").click()
    page.wait_for_url(url("sheet", table.ranil))
    assert sheet_of(table.ranil).notes == "Typed too late"


def test_leaving_with_changes_that_the_server_could_not_keep_asks_first(page):
    page.context.set_offline(True)
    page.locator("#id_notes").press_sequentially("x")
    expect(page.locator("#trouble")).to_be_visible()
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.assign('/'))")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def test_a_row_added_while_a_save_is_on_its_way_is_kept(table, page):
    held = []
    page.route(page.url, lambda route: held.append(route), times=1)
    page.locator("#id_notes").fill("First")
    with page.expect_request(page.url):
        page.keyboard.press("Control+s")
    page.get_by_role("button", name="Add an item").click()
    expect(page.locator("[data-new] .of-name input")).to_be_focused()
    held[0].continue_()
    expect(page.locator("#id_seen")).to_have_value(re.compile('"notes": ?"First"'))
    page.keyboard.type("Rope")
    expect(page.locator("[data-new] .of-name input")).to_have_value("Rope")
