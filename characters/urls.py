from django.urls import URLPattern, URLResolver, include, path, re_path

from characters.advancement import views as advancement
from characters.belongings import counters, effects, giving, items
from characters.calendars import views as calendars
from characters.chart import views as chart
from characters.clock import views as clock
from characters.corrections import views as corrections
from characters.creation import views as creation
from characters.creatures import views as creatures
from characters.discord import views as discord
from characters.editor import views as editor
from characters.encounters import fight
from characters.encounters import views as encounters
from characters.encounters.planning import views as planning
from characters.encounters.trials import views as trials
from characters.example import views as example
from characters.formulas import trying
from characters.formulas import views as formulas
from characters.health import views as health
from characters.joining import views as joining
from characters.library import views as library
from characters.pages import home, players_read, sheet
from characters.past import views as past
from characters.portraits import views as portraits
from characters.printing import views as printing
from characters.rolls import views as rolls
from characters.roster import views as roster
from characters.roster.inviting import views as inviting
from characters.species import views as species

of_an_encounter = [
    path("", planning.encounter, name="encounter"),
    path("trial/", trials.trial, name="trial"),
    path("plan/", planning.change, name="change_plan"),
    path("name/", planning.rename, name="rename_plan"),
    path("newcomers/", planning.bring_in, name="bring_in"),
    path("delete/", planning.delete, name="delete_plan"),
    path("again/", planning.plan_again, name="plan_again"),
    path("end/", encounters.end, name="end_encounter"),
    path("act/", fight.act, name="fight_act"),
    path("odds/", fight.odds, name="fight_odds"),
    path("turn/", fight.turn, name="fight_turn"),
    path("use/", fight.use, name="fight_use"),
    path("arrange/", fight.arrange, name="fight_arrange"),
]
on_paper = [
    path("", printing.choose, name="print"),
    path("paper/", printing.set_paper, name="set_paper"),
    path("pack/", printing.pack, name="print_pack"),
    path("cards/", printing.cards, name="print_cards"),
    path("summary.pdf", printing.summary_pdf, name="summary_pdf"),
    path("blank.pdf", printing.blank_pdf, name="blank_pdf"),
    path("wounds.pdf", printing.reference_pdf, name="reference_pdf"),
    path("<uuid:job_id>/", printing.progress, name="print_job"),
    path("<uuid:job_id>.pdf", printing.job_pdf, name="job_pdf"),
]
in_a_campaign: list[URLPattern | URLResolver] = [
    path("", roster.roster, name="roster"),
    path("act/", roster.act, name="roster_act"),
    path("invite/", inviting.invite, name="invite"),
    path("new/", creation.create, name="create"),
    path("new/preview/", creation.preview, name="create_preview"),
    path("new/stats/", creation.stats, name="create_stats"),
    path("new/npcs/", creation.roll_npcs, name="roll_npcs"),
    path("new/creature/", creatures.create, name="new_creature"),
    path("new/creatures/", creatures.save, name="save_as_creatures"),
    path("species/", species.listing, name="species"),
    path("species/new/", species.add, name="new_species"),
    path("species/<uuid:species_id>/", species.edit, name="edit_species"),
    path("species/<uuid:species_id>/delete/", species.delete, name="delete_species"),
    path("house-rules/additions/", formulas.listing, name="house_additions"),
    path("house-rules/additions/stat/", formulas.add_stat, name="new_house_stat"),
    path("house-rules/additions/figure/", formulas.add_figure, name="new_house_figure"),
    path("house-rules/additions/edit/", formulas.edit, name="edit_house_addition"),
    path("house-rules/additions/delete/", formulas.delete, name="delete_house_addition"),
    path("formula/", trying.try_formula, {"drafted": editor.drafted_sheet}, name="try_formula"),
    path("clock/", clock.clock, name="clock"),
    path("clock/preview/", clock.preview, name="clock_preview"),
    path("clock/sick-list/", clock.sick_list, name="sick_list"),
    path("discord/", discord.channel, name="discord"),
    path("discord/test/", discord.send_a_test, name="test_discord"),
    path("discord/disconnect/", discord.disconnect, name="disconnect_discord"),
    path("calendar/", calendars.edit, name="calendar"),
    path("calendar/preview/", calendars.preview, name="calendar_preview"),
    path("wound-rules/", clock.wound_rules, name="wound_rules"),
    path("new/object/", creation.create_object, name="create_object"),
    path("rolls/", rolls.log, name="rolls"),
    path("rolls/<uuid:roll_id>/apply/", rolls.offer, name="apply_offer"),
    path("rolls/dismiss/", rolls.dismiss, name="dismiss_offers"),
    path("scene/", rolls.scene, name="scene"),
    path("players-read/", players_read.players_read, name="players_read"),
    path("awards/", advancement.awards, name="awards"),
    path("stash/", giving.stash, name="stash"),
    path("library/", include("characters.library.urls")),
    path("print/", include(on_paper)),
    path("encounters/", planning.encounters, name="encounters"),
    path("encounters/new/", planning.plan, name="plan_encounter"),
    path("encounters/<uuid:encounter_id>/", include(of_an_encounter)),
    path("steps/<uuid:step_id>/", clock.step, name="step"),
    path("steps/<uuid:step_id>/undo/", clock.undo, name="undo"),
    path("steps/<uuid:step_id>/old-account/", corrections.old_account, name="old_account"),
]
of_a_character = [
    path("", sheet.sheet, name="sheet"),
    path("edit/", editor.edit, name="edit_sheet"),
    path("recompute/", editor.recompute, name="recompute"),
    path("edit/discard/", editor.discard, name="discard_draft"),
    path("edit/<kind>/<slug:key>/open/", editor.open_row, name="open_row"),
    path("edit/<kind>/list/", editor.add_list, name="add_list"),
    path("changes/", editor.changes, name="changes"),
    path("past/", past.sheet_as_of, name="sheet_as_of"),
    path("past/sheet.pdf", past.sheet_pdf_as_of, name="sheet_pdf_as_of"),
    path("past/compare/", past.compare, name="compare_sheet"),
    path("review/", joining.review, name="review"),
    path("stage/", joining.set_stage, name="set_stage"),
    path("proposals/<uuid:proposal_id>/", joining.proposal, name="proposal"),
    path("proposals/<uuid:proposal_id>/accept/", joining.accept, name="accept_proposal"),
    path("proposals/<uuid:proposal_id>/decline/", joining.decline, name="decline_proposal"),
    path("proposals/<uuid:proposal_id>/withdraw/", joining.withdraw, name="withdraw_proposal"),
    path("roll/", rolls.roll, name="roll"),
    path("train/", advancement.train, name="train"),
    path("buy/", advancement.buy, name="buy"),
    path("give/", giving.give, name="give"),
    path("gear/place/", items.place, name="place_item"),
    path("gear/count/", items.count, name="count_item"),
    path("gear/<slug:key>/", items.tray, name="gear_tray"),
    path("counters/new/", counters.add, name="new_counter"),
    path("counters/<uuid:counter_id>/", counters.edit, name="edit_counter"),
    path("counters/<uuid:counter_id>/count/", counters.count, name="count"),
    path("effects/new/", effects.add, name="new_effect"),
    path("effects/<uuid:effect_id>/end/", effects.end, name="end_effect"),
    path("to-the-library/", library.save_from_a_sheet, name="save_to_library"),
    path("end-turn/", encounters.end_turn, name="end_turn"),
    path("operators/", creation.operators, name="operators"),
    path("names-given-away/", players_read.names_given_away, name="names_given_away"),
    path("portrait/", portraits.change, name="change_portrait"),
    path("portrait.jpg", portraits.picture, name="portrait"),
    path("health/", health.history, name="health_history"),
    path("health/steps/<uuid:step_id>/correct/", corrections.correct, name="correct"),
    path("health/wounds/<int:number>/correct/", corrections.correct_wound, name="correct_wound"),
    path("health/write-in/", corrections.write_in, name="write_in"),
    path("health/chart/", chart.chart, name="healing_chart"),
    path("health/danger/", health.danger, name="danger"),
    path("health/record/", health.record, name="record_health"),
    path("health/undo/<uuid:step_id>/", clock.undo_on_a_sheet, name="undo_health"),
    path("copies/", creatures.copies, name="creature_copies"),
    path("copies/update/", creatures.update_copies, name="update_creature_copies"),
    path("delete/", creatures.delete, name="delete_creature"),
    path("sheet.pdf", printing.sheet_pdf, name="sheet_pdf"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("", include("characters.exchange.urls")),
    path("example/", example.load_example, name="load_example"),
    re_path(r"^devices/(?P<lots>[0-9a-f]{12})\.svg$", portraits.device, name="device"),
    path("campaigns/<uuid:campaign_id>/", include(in_a_campaign)),
    path("campaigns/<uuid:campaign_id>/journal/", include("characters.journal.urls")),
    path("characters/<uuid:character_id>/", include(of_a_character)),
]
