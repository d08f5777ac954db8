from playwright.sync_api import expect


def test_a_new_token_works_in_the_reference_and_from_another_origin(table, visit, live_server):
    page = visit(table.gm, "/accounts/")
    page.get_by_label("Name of a new token").fill("Overlay")
    page.get_by_role("button", name="Make a token").click()
    token = page.get_by_label("Copy your new token").input_value()

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.get_by_role("link", name="the API").click()
    page.get_by_role("button", name="Authorize").click()
    page.locator(".modal-ux input").fill(token)
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".btn-done").click()
    clock = page.locator("#operations-default-pass_time")
    clock.locator(".opblock-summary-control").click()
    clock.locator("textarea").fill('{"hours": 2}')
    clock.get_by_role("button", name="Execute").click()
    expect(clock.locator(".live-responses-table")).to_contain_text('"clock": 7200')
    clock.get_by_role("tab", name="Schema").first.click()
    for name in ("sheet_pdf", "record_event", "import_character"):
        page.locator(f"#operations-default-{name} .opblock-summary-control").click()
        expect(page.locator(f"#operations-default-{name} .responses-table")).to_be_visible()
    assert all(url.startswith(live_server.url) for url in asked)

    # A static file has no content policy, and this name for the server is another origin.
    page.goto(f"{live_server.url.replace('localhost', '127.0.0.1')}/static/js/api-reference.js")
    overlay = """async ([url, token]) => {
        const headers = {Authorization: `Bearer ${token}`, "Content-Type": "application/json", "Idempotency-Key": "a"};
        return (await fetch(url, {method: "POST", headers, body: '{"hours": 1}'})).json();
    }"""
    assert page.evaluate(overlay, [f"{live_server.url}/api/v1/clock", token])["clock"] == 10_800
