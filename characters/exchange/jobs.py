"""The imports, which write in batches so that every other game goes on."""

from dataclasses import replace
from uuid import UUID, uuid5

from django.urls import reverse

from campaign.models import Campaign, Role
from campaign.refusals import Refused
from campaign.site.jobs import Attempt, job_kind, uploads
from campaign.site.jobs.erasing import erase_campaign
from campaign.writing import locked, require_gm
from characters.exchange.campaign.lines import PersonLine
from characters.exchange.campaign.reading import read_campaign
from characters.exchange.character.imported import ImportedCharacter, species_by_name
from characters.exchange.character.preview import ImportPreview
from characters.exchange.character.storing import store
from characters.exchange.format.reading import BadFile, as_sentence
from characters.models import Note
from characters.roster.room import check_room
from rules.numbers import count

CHARACTERS_IN_A_BATCH = 10


@job_kind
def import_campaign(attempt: Attempt, upload: str) -> None:
    """All or nothing: the campaign has no member until the last batch, and so is out of everyone's sight."""
    if (gm := attempt.job.person) is None:
        raise Refused("The account that asked for this has been deleted.")
    # An earlier attempt may have left a part of it.
    erase_campaign.work(attempt)
    try:
        with uploads.path(upload).open("rb") as file:
            campaign, to_invite = read_campaign(file, attempt)
    except BadFile as error:
        erase_campaign.work(attempt)
        raise Refused(_stopped_after(0, error)) from error
    with attempt.batch():
        campaign.members.create(user=gm, role=Role.GM)
        attempt.finish(address=campaign.get_absolute_url(), message=_what_is_left_to_do(campaign, to_invite))


@job_kind
def import_characters(attempt: Attempt, upload: str, filename: str, previewed: str, answers: dict[str, str]) -> None:
    """Each batch is stored with the job's progress, so a later attempt goes on from where the last one stopped."""
    campaign = attempt.viewer().campaign
    done = attempt.job.parts_done
    try:
        preview = ImportPreview.of(campaign, filename, uploads.path(upload).read_bytes(), answers, already_stored=done)
    except BadFile as error:
        raise Refused(_stopped_after(done, error)) from error
    if not preview.is_ready or (not done and preview.digest != previewed):
        raise Refused(_stopped_after(done, "the campaign has changed since the preview"))
    total = len(preview.characters)
    for start in range(done, total, CHARACTERS_IN_A_BATCH):
        try:
            with attempt.batch(), locked(campaign):
                _store_a_batch(attempt, campaign, preview.characters, start)
        except (BadFile, Refused) as error:
            raise Refused(_stopped_after(start, error)) from error
    if total == 1:
        who = preview.characters[0].played.file.name
        address = reverse("sheet", args=[_character_id(attempt, 0)])
    else:
        who = count(total, "character")
        address = campaign.get_absolute_url()
    attempt.finish(address=address, message=f"Imported {who}, hidden and with no player.")


def _store_a_batch(attempt: Attempt, campaign: Campaign, characters: list[ImportedCharacter], start: int) -> None:
    viewer = attempt.viewer()
    require_gm(viewer)
    check_room(campaign, len(characters) - start)
    species = species_by_name(campaign)
    batch = characters[start : start + CHARACTERS_IN_A_BATCH]
    for place, character in enumerate(batch, start):
        # Play has gone on since the file was read, so its dates and species are fitted to the campaign afresh.
        store(replace(character, known_species=species), _character_id(attempt, place), viewer.person)
    campaign.announce(secret=True)
    attempt.report(start + len(batch), of=len(characters))


def _character_id(attempt: Attempt, place: int) -> UUID:
    return uuid5(attempt.job.pk, str(place))


def _stopped_after(stored: int, why: object) -> str:
    what = f"The import stopped after {count(stored, 'character')}" if stored else "Nothing was imported"
    return as_sentence(f"{what}: {why}")


def _what_is_left_to_do(campaign: Campaign, to_invite: list[PersonLine]) -> str:
    sentences = [f"Imported {campaign}. You are its GM."]
    if people := [f"{each.name} ({', '.join(each.plays)})" if each.plays else each.name for each in to_invite]:
        sentences.append(f"Invite these people again: {'; '.join(people)}"[:1000] + ".")
    if notes := campaign.notes.filter(audience=Note.Audience.CHOSEN).count():
        sentences.append(f"Only GMs can read {count(notes, 'note')} for chosen players, until you choose them again.")
    return " ".join(sentences)
