from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection
from django.urls import reverse

from tests.table import PASSWORD, Person


def test_no_password_is_hashed_while_the_database_is_locked(transactional_db, monkeypatch):
    person = Person("Pat")
    was_locked = []
    encode = MD5PasswordHasher.encode
    monkeypatch.setattr(
        MD5PasswordHasher, "encode", lambda *given: was_locked.append(connection.in_atomic_block) or encode(*given)
    )
    typed = {"password": PASSWORD, "new_password1": "quite another phrase", "new_password2": "quite another phrase"}
    assert person.post(reverse("password_change"), typed).status_code == 302
    assert was_locked == [False, False]
