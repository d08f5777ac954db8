from playwright.sync_api import expect

from campaign.site.jobs import runner
from characters.creatures import operations as creatures
from tests.browser.test_every_page import COLOUR_RULES, faults_found
from tests.fighters import attacker, planned


def test_changing_the_number_of_wolves_runs_the_trial_again(table, visit):
    # She fells a wolf each round, and ten bites fell her: one wolf can never win, and six always do.
    encounter = planned(table.as_gm, [attacker("Huntress", damage="1000")], [])
    wolf = creatures.create(table.as_gm, "Wolf", species_id=table.ranil.species_id)
    wolf.powers.create(name="Bite", damage="1")
    encounter.creatures.create(creature=wolf, name="Wolf", how_many=1)
    page = visit(table.gm, encounter.get_absolute_url(), width=360)
    panel = page.locator("#trial")
    play = panel.get_by_role("button", name="Play it 1,000 times")

    # No server takes up jobs yet, so this one waits to be stopped.
    play.press("Enter")
    expect(panel).to_contain_text("Waiting for its turn")
    # The figures are fetched again while the button is held down.
    panel.get_by_role("button", name="Stop").click(delay=700)
    expect(play).to_be_focused()

    with runner.running():
        play.press("Enter")
        expect(panel).to_contain_text("Done: 1,000 runs")
        expect(panel).to_contain_text("Easy: the party wins 100% of the time")
        page.get_by_label("How many: Wolf").fill("6")
        expect(panel).to_contain_text("Deadly: the party wins 0% of the time")
        expect(panel).to_contain_text("Done: 1,000 runs")
    expect(page.get_by_label("How many: Wolf")).to_be_focused()

    page.reload()
    expect(panel.get_by_role("row", name="Huntress")).to_contain_text("100%")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert not faults_found(page)
    page.emulate_media(color_scheme="dark")
    assert not faults_found(page, runOnly=COLOUR_RULES)
