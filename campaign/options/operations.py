from dataclasses import replace
from typing import Any

from campaign import stored
from campaign.access import Caller, Viewer
from campaign.accounts.checks import own_account
from campaign.bounds import check_name
from campaign.forms.fields import checked
from campaign.merging import Edits, merged
from campaign.models import Campaign, Job, Role
from campaign.options import bounds, summaries
from campaign.refusals import BadValue
from campaign.site.jobs.erasing import erase_campaign
from campaign.writing import operation, require_gm, site_operation
from rules.house import SETTINGS, show_setting
from rules.rulesets import RULESETS


@site_operation
def start_campaign(caller: Caller, name: str, ruleset_key: str) -> Campaign:
    gm = own_account(caller)
    check_name(name)
    if ruleset_key not in RULESETS:
        raise BadValue("ruleset_key", f"The rules are one of {', '.join(RULESETS)}.")
    campaign = Campaign.objects.create(name=name, ruleset_key=ruleset_key)
    campaign.members.create(user=gm, role=Role.GM)
    return campaign


@operation
def change_settings(viewer: Viewer, edits: Edits) -> None:
    require_gm(viewer)
    campaign = viewer.campaign
    changes = merged(edits, summaries.settings_of(campaign))
    for name, value in changes.items():
        setattr(campaign, name, value)
    check_name(campaign.name)
    campaign.save(update_fields=changes)
    campaign.announce()


@operation
def change_house_rules(viewer: Viewer, edits: Edits) -> None:
    require_gm(viewer)
    campaign = viewer.campaign
    saved = summaries.house_rules_of(campaign)
    changes = {}
    for name, value in merged(edits, saved).items():
        setting = SETTINGS[name]
        changes[name] = checked(name, bounds.setting_field(setting), value)
        campaign.log_rule(viewer.person, setting.title, show_setting(saved[name]), show_setting(changes[name]))
    _save_house_rules(campaign, changes)


@operation
def change_aging_table(viewer: Viewer, edits: Edits) -> None:
    """Its one field is the whole `table`, since its bands make sense only together."""
    require_gm(viewer)
    campaign = viewer.campaign
    before = campaign.house.aging_table
    if changes := merged(edits, {"table": before}):
        bounds.check_aging_table(changes["table"])
        bands = tuple(sorted(changes["table"], key=lambda band: band.from_age))
        campaign.log_rule(
            viewer.person, "Aging table", summaries.aging_in_words(before), summaries.aging_in_words(bands)
        )
        _save_house_rules(campaign, {"aging_table": bands})


@operation
def delete_campaign(viewer: Viewer) -> None:
    """With its members gone, it is out of everyone's reach at once. A job then deletes the rest in batches."""
    require_gm(viewer)
    campaign = viewer.campaign
    campaign.members.all().delete()
    Job.objects.filter(campaign_id=campaign.pk).delete()
    erase_campaign.start(f"Deleting {campaign}", viewer.person, campaign.pk)


def _save_house_rules(campaign: Campaign, changes: dict[str, Any]) -> None:
    campaign.house_settings = stored.dump(replace(campaign.house, **changes))
    campaign.save(update_fields=["house_settings"])
