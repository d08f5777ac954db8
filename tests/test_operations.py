"""Every operation, called directly by every kind of person. A new one fails here until it has a `Right`."""

import inspect
import pkgutil
from contextlib import contextmanager, suppress
from importlib import import_module
from uuid import uuid4

import pytest
from django.db import transaction

import campaign
import characters
from campaign.access import Caller, Viewer
from campaign.models import Campaign, Member, Role
from campaign.refusals import NotAllowed, NotFound, Refused
from campaign.writing import Repeated
from tests import operation_rights
from tests.characters.past.shown import SheetsBefore
from tests.stored import cells, changed


def modules_in(package, ending=""):
    names = (each.name for each in pkgutil.walk_packages(package.__path__, f"{package.__name__}."))
    return [import_module(name) for name in names if name.endswith(ending)]


OPERATIONS = [
    function
    for module in (*modules_in(campaign, ".operations"), *modules_in(characters, ".operations"))
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if function.__module__ == module.__name__ and not name.startswith("_")
]
RIGHTS = {operation: right for module in modules_in(operation_rights) for operation, right in module.RIGHTS.items()}


def name_of(operation):
    return f"{operation.__module__.split('.')[-2]}.{operation.__name__}"


def takes_a_caller(operation):
    first = next(iter(inspect.signature(operation).parameters.values()))
    return first.annotation is Caller


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def viewer_of(person, **fields):
    return Viewer(Member.objects.get(pk=person.member.pk), **fields)


def test_every_function_among_the_operations_is_one_and_has_its_right():
    assert [name_of(each) for each in OPERATIONS if not getattr(each, "is_operation", False)] == []
    assert sorted(map(name_of, OPERATIONS)) == sorted(map(name_of, RIGHTS))


@pytest.mark.parametrize("operation", RIGHTS, ids=name_of)
def test_an_operation_serves_only_those_with_the_right_and_only_once(scene, settings, operation):
    right = RIGHTS[operation]
    for name, value in right.settings.items():
        setattr(settings, name, value)
    values = right.values(scene)

    def call(asker):
        return operation(asker, **values) if isinstance(values, dict) else operation(asker, *values)

    people = {"gm": scene.gm, "owner": scene.player, "other": scene.other}
    if takes_a_caller(operation):
        users = {role: person.user for role, person in {**people, "outsider": scene.outsider}.items()}
        askers = {role: Caller(user, uuid4()) for role, user in {**users, "stranger": None}.items()}
    else:
        askers = {role: viewer_of(person, request_id=uuid4()) for role, person in people.items()}
    before = cells()
    sheets = SheetsBefore(scene)
    for role, asker in askers.items():
        with rolled_back():
            if role in right.allowed:
                call(asker)
                if role == right.allowed[0]:
                    sheets.check_they_can_be_read_back()
                assert changed(before, cells()), f"it wrote nothing for {role}"
                with pytest.raises((Repeated, NotFound)):
                    call(asker)
            else:
                with pytest.raises((NotAllowed, NotFound)):
                    call(asker)
    if not takes_a_caller(operation):
        check_it_is_closed_to_outsiders(scene, call, before)


def check_it_is_closed_to_outsiders(scene, call, before):
    with pytest.raises(NotAllowed):
        call(viewer_of(scene.player, borrowed=True))

    with rolled_back(), pytest.raises(NotFound):
        removed = viewer_of(scene.gm)
        Member.objects.filter(pk=removed.member.pk).delete()
        call(removed)

    elsewhere = Campaign.objects.create(name="Elsewhere", ruleset_key=scene.campaign.ruleset_key)
    with suppress(Refused):
        call(Viewer(elsewhere.members.create(user=scene.outsider.user, role=Role.GM)))
    written = changed(before, cells())
    people = {str(scene.outsider.user.pk)}
    our_rows = {place[1] for place in before if not place[1].isdecimal()} - people
    assert not {place for place in written if place in before and place[1] not in people}
    assert not our_rows & set(map(str, written.values()))
