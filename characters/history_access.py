"""What a viewer may know of the past: changes to sheets, the ledger, rolls and notes."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet

from campaign.access import Viewer
from campaign.direct import rows_with
from characters.access import CharacterAccess, known
from characters.models import Application, Change, Entry, FeedLine, FormerEntry, Note, Roll, Step
from characters.models.ledger import CORRECTION, STANDING, StepQuerySet
from rules.play.requests import Attack
from rules.play.using import Using

# Given `step__undoes=None`, SQLite would go through that column's index, and so through every campaign's steps.
STANDS = Q(step__undone_by=None) & ~Q(step__do="undo")
# The same holds for `encounter=None`, and every campaign's notes.
SUMS_UP_NOTHING = ~Q(encounter__isnull=False)


def changes(character_access: CharacterAccess) -> QuerySet[Change]:
    if character_access.viewer.is_gm:
        return character_access.character.changes.all()
    return character_access.character.changes.filter(character__player=character_access.viewer.member, secret=False)


def latest_changes(character_access: CharacterAccess, how_many: int) -> list[Change]:
    """The first few of `changes`, for a sheet."""
    ids = [character_access.character.pk] if character_access.may_edit else []
    known = "" if character_access.viewer.is_gm else "AND NOT secret"
    return rows_with(Change, "character_id", ids, f"{known} ORDER BY id DESC LIMIT %s", how_many)


def times_to_put_back(character_access: CharacterAccess, listed: Iterable[Change]) -> set[datetime]:
    """The times of those that replaced or removed something that a GM could type again."""
    if not character_access.viewer.is_gm:
        return set()
    former = character_access.character.former_values.filter(at__in={change.at for change in listed})
    switches = ("player", "is_npc", "hidden", "shared", "approved", "retired", "parked", "followed")
    typed = former.exclude(Q(kind="effect") | Q(column__in=switches) | Q(column="", value__isnull=True))
    return set(typed.values_list("at", flat=True))


def changes_worth_telling(viewer: Viewer) -> QuerySet[Change]:
    """A player is told of their own characters once they were made, and of what others gave to the stash."""
    if viewer.is_gm:
        return Change.objects.filter(character__campaign=viewer.campaign, character__is_pattern=False)
    told = Q(character__player=viewer.member) | Q(what="Gave to the stash")
    found = Change.objects.filter(told, character__in=known(viewer).exclude(player=None), secret=False)
    made_by_them = Application.objects.filter(character__player=viewer.member).exclude(method="")
    first_approval = Min("character__changes__at", filter=Q(character__changes__what="Approved"))
    for character_id, approved_at in made_by_them.values_list("character").annotate(first_approval=first_approval):
        found = found.exclude(Q(at__lt=approved_at) if approved_at else Q(), character=character_id)
    return found


def steps(viewer: Viewer) -> StepQuerySet:
    found = viewer.campaign.steps.select_related("undone_by", "undoes")
    return found if viewer.is_gm else found.none()


def standing_steps(viewer: Viewer) -> StepQuerySet:
    """Without the columns of an undo, which none of them has."""
    own = (field.name for field in Step._meta.fields)
    return steps(viewer).standing().select_related(None).select_related("undone_by").only(*own, "undone_by__undoes")


def steps_witnessed(viewer: Viewer) -> QuerySet[Step]:
    """A player knows of their own characters, the party's condition and the clock, but of no number or remark."""
    if viewer.is_gm:
        return steps(viewer).filter(imported=False)
    touched = Exists(entries_of_steps(viewer).filter(step=OuterRef("pk")))
    return viewer.campaign.steps.filter(STANDING, touched | Q(clock_after__gt=F("clock_before")))


def entries(character_access: CharacterAccess) -> QuerySet[Entry]:
    """Newest first."""
    found = character_access.character.entries.select_related("step__undone_by", "step__undoes").order_by("-id")
    return found if character_access.viewer.is_gm else found.filter(_their_own_standing(character_access.viewer))


def latest_entries(character_access: CharacterAccess, how_many: int) -> QuerySet[Entry]:
    """Only what a story tells: Django takes longer to sort on many columns than the database does to answer."""
    step = ("number", "do", "by_name", "clock_before", "clock_after", "turn_before", "imported")
    undoing = ("undoes__number", "undone_by__undoes")
    eventful = entries(character_access).exclude(step__do="pass", outcomes=[])
    return eventful.only("character", "action", "outcomes", *(f"step__{name}" for name in step + undoing))[:how_many]


def standing_entries(character_access: CharacterAccess) -> QuerySet[Entry]:
    """Oldest first, for their outcomes."""
    return entries(character_access).filter(STANDS).defer("state").reverse()


def _their_own_standing(viewer: Viewer) -> Q:
    """A player is not shown what a GM took back."""
    return Q(STANDS, character__player=viewer.member)


def entries_of_steps(viewer: Viewer) -> QuerySet[Entry]:
    """To be narrowed to some of `steps_witnessed`. Naming the campaign again would have SQLite go through all of it.

    Of one that is not `is_told_in_full`, the viewer may know only whose it is and its `seen_as`.
    """
    if viewer.is_gm:
        return Entry.objects.all()
    seen = ~Q(seen_as="") & Q(character__hidden=False, character__approved=True)
    return Entry.objects.filter(Q(character__player=viewer.member) | seen)


def is_told_in_full(viewer: Viewer, entry: Entry) -> bool:
    return viewer.is_gm or entry.character.player_id == viewer.member.pk


def rolls(viewer: Viewer) -> QuerySet[Roll]:
    found = _rolls_shown(viewer.campaign.rolls.select_related("character"), viewer)
    return found if viewer.is_gm else found.filter(character__in=known(viewer))


def for_a_log(found: QuerySet[Roll]) -> QuerySet[Roll]:
    """Some of `rolls`, with only those columns of the character that a roll's line needs."""
    own = (field.name for field in Roll._meta.fields)
    return found.only(*own, "character__name", "character__player", "character__shared")


def with_corrections(found: QuerySet[Roll], viewer: Viewer) -> QuerySet[Roll]:
    """Sets `was_corrected`. A hit that was only played again, after an earlier one's correction, has kept its moves."""
    same = Entry.objects.filter(step=OuterRef("step"), character=OuterRef("character"), moves=OuterRef("moves"))
    replaced = FormerEntry.objects.filter(
        ~Exists(same),
        step=OuterRef("sent_in"),
        moves__isnull=False,
        character__in=known(viewer),
        replaced_in__do=CORRECTION,
        replaced_in__undone_by=None,
    )
    return found.annotate(was_corrected=Exists(replaced))


def latest_rolls(character_access: CharacterAccess, how_many: int) -> QuerySet[Roll]:
    return _rolls_shown(character_access.character.rolls.all(), character_access.viewer)[:how_many]


def _rolls_shown(found: QuerySet[Roll], viewer: Viewer) -> QuerySet[Roll]:
    """A player's own secret roll is between them and the GMs."""
    return found if viewer.is_gm else found.filter(Q(secret=False) | Q(by=viewer.person))


def rolls_worth_telling(viewer: Viewer) -> QuerySet[Roll]:
    """Open uses, and open rolls with a verdict. A fight has dozens of attacks, so only those that landed are told."""
    has_a_verdict = Q(result__succeeded=True) | Q(result__succeeded=False) | Q(result__kind=Using.kind)
    landed = Q(sent_in__isnull=False)
    return rolls(viewer).filter(has_a_verdict, ~Q(result__kind=Attack.kind) | landed, secret=False)


def notes(viewer: Viewer) -> QuerySet[Note]:
    if viewer.is_gm:
        return viewer.campaign.notes.all()
    chosen = Q(audience=Note.Audience.CHOSEN, pk__in=Note.objects.filter(readers=viewer.member))
    return viewer.campaign.notes.filter(Q(audience=Note.Audience.EVERYONE) | chosen | Q(pk__in=own_notes(viewer)))


def own_notes(viewer: Viewer) -> QuerySet[Note]:
    """Those that the viewer may edit, pin and delete."""
    found = viewer.campaign.notes.all()
    return found if viewer.is_gm else found.filter(SUMS_UP_NOTHING, by=viewer.person, by_a_gm=False)


def feed(viewer: Viewer) -> QuerySet[FeedLine]:
    is_known = (Exists(each.filter(pk=OuterRef("subject"))) for each in _in_the_feed(viewer))
    return viewer.campaign.feed.filter(Q(*is_known, _connector=Q.OR))


def subjects(viewer: Viewer, lines: list[FeedLine]) -> dict[UUID | None, Roll | Step | Note]:
    """By their ids. One may have been deleted or hidden since its line was read."""
    ids = [line.subject for line in lines]
    return {pk: row for each in _in_the_feed(viewer) for pk, row in each.in_bulk(ids).items()}


def _in_the_feed(viewer: Viewer) -> tuple[QuerySet, ...]:
    return rolls(viewer), steps_witnessed(viewer), notes(viewer)
