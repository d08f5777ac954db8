from campaign import stored
from campaign.access import Viewer
from campaign.merging import Edits
from campaign.writing import operation, require_gm
from characters.calendars.ages import births_on
from characters.calendars.choices import calendar_after, in_words
from characters.models import Change, Character


@operation
def change_calendar(viewer: Viewer, edits: Edits, *, keep_ages: bool = True) -> None:
    """Renames the past: no time passes. Without `keep_ages`, everyone stays as many days old."""
    require_gm(viewer)
    campaign = viewer.campaign
    old = campaign.calendar
    new = calendar_after(edits, campaign)
    births = births_on(new, campaign) if keep_ages else []
    changes = []
    for birth in births:
        character = birth.character
        assert character.born_at is not None
        before = old.show_day(character.born_at)
        after = new.show_day(birth.moved_to)
        if before != after:
            changes.append(Change.of(character, viewer.person, "Born", before=before, after=after))
        character.born_at = birth.moved_to
    Character.objects.bulk_update([birth.character for birth in births], ["born_at"], batch_size=500)
    Change.log(*changes)
    campaign.calendar_settings = stored.dump(new)
    campaign.save(update_fields=["calendar_settings"])
    campaign.log_rule(viewer.person, "Calendar", in_words(old, campaign.clock), in_words(new, campaign.clock))
    campaign.announce()
