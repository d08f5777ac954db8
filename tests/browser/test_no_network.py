from playwright.sync_api import expect

from tests.table import PASSWORD


def test_someone_logs_in_on_a_laptop_with_no_network(window, live_server, table):
    page = window(base_url=live_server.url)
    page.add_init_script("Object.defineProperty(Navigator.prototype, 'onLine', { get: () => false })")
    page.goto("/accounts/login/")
    assert page.evaluate("navigator.onLine") is False
    page.locator("[name=username]").fill(table.gm.user.username)
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_text("Log out")).to_be_attached()
