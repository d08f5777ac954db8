from django.test import Client

from campaign.access import Viewer
from campaign.tokens.operations import make_token

FILE = {"name": "Tam", "stats": dict.fromkeys(("ST", "AG", "CO", "EN", "HE", "IQ", "WI", "FO"), 100)}


class Bot(Client):
    def __init__(self, person, **options):
        self.token = make_token(Viewer(person.member), "Bot", **options)
        super().__init__(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def ask(self, path, **query):
        return self.get(f"/api/v1/{path}", query)

    def send(self, path, body="", key=None):
        return self.post(f"/api/v1/{path}", body, "application/json", headers={"Idempotency-Key": key} if key else None)

    def read(self, path, **query):
        return success(self.ask(path, **query))

    def do(self, path, body=""):
        return success(self.send(path, body))


def success(response):
    assert response.status_code in (200, 201), response.text
    return response.json()


def refusal(response):
    return response.status_code, response.json()["detail"]
