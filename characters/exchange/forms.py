from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.core import signing
from django.core.exceptions import BadRequest

from campaign.access import Caller, Viewer
from campaign.models import Campaign, Role
from campaign.options.forms import StartForm
from characters.exchange.character.preview import ImportPreview
from characters.exchange.format.reading import BadFile, as_sentence
from characters.exchange.library.preview import LibraryPreview
from characters.exchange.spreadsheet.grid import SUFFIXES
from characters.exchange.spreadsheet.questions import Questions, Topic
from rules import limits

PASTED = "Pasted cells.tsv"


@dataclass(frozen=True)
class Upload:
    """The server keeps nothing between the preview and the import, so the preview's form carries this, signed."""

    filename: str
    content: bytes
    previewed: str = ""

    def packed(self, preview: ImportPreview | LibraryPreview) -> str:
        parts = [self.filename, self.content.decode("latin-1"), preview.digest]
        return signing.dumps(parts, salt=f"import {preview.campaign.pk}", compress=True)

    @classmethod
    def unpacked(cls, packed: str, campaign: Campaign) -> "Upload":
        try:
            filename, content, previewed = signing.loads(packed, salt=f"import {campaign.pk}")
        except (signing.BadSignature, ValueError) as error:
            raise BadRequest from error
        return cls(filename, content.encode("latin-1"), previewed)


class FileOfAtMost(forms.FileField):
    def __init__(self, largest: int, accept: str, **kwargs: Any) -> None:
        self.largest = largest
        self.too_large = f"The limit is {largest // 10**6} MB."
        attrs = {"accept": accept, "data-largest": largest, "data-too-large": self.too_large}
        super().__init__(widget=forms.FileInput(attrs), **kwargs)

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.size > self.largest:
            raise forms.ValidationError(self.too_large)


def nothing_imported(error: BadFile) -> str:
    return as_sentence(f"Nothing was imported: {error}")


class CharactersForm(forms.Form):
    file = FileOfAtMost(
        limits.FILE_BYTES,
        ",".join((".json", *SUFFIXES)),
        required=False,
        label="A character file, or a spreadsheet",
        help_text="A spreadsheet may be .xlsx, .ods or CSV.",
    )
    cells = forms.CharField(
        required=False,
        strip=False,
        label="Or paste cells from a spreadsheet",
        help_text="With their header row, and one row for each character.",
        widget=forms.Textarea({"rows": 5, "wrap": "off", "spellcheck": "false"}),
    )

    def __init__(self, viewer: Viewer, *args: Any) -> None:
        super().__init__(*args)
        self.viewer = viewer

    def read(self, upload: Upload) -> Any:
        return ImportPreview.of(self.viewer.campaign, upload.filename, upload.content)

    def clean(self) -> None:
        if self.errors:
            return
        file = self.cleaned_data["file"]
        cells = self.cleaned_data["cells"]
        if bool(file) == bool(cells.strip()):
            self.add_error("file", "Choose a file or paste cells" + (", not both." if file else "."))
            return
        self.upload = Upload(file.name, file.read()) if file else Upload(PASTED, cells.encode())
        try:
            self.preview = self.read(self.upload)
        except BadFile as error:
            self.add_error("file" if file else "cells", nothing_imported(error))


class LibraryForm(CharactersForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["file"].label = "A library file, a price list or a spell list"
        self.fields["cells"].help_text = "With their header row, such as Item, Cost, Weight."

    def read(self, upload: Upload) -> LibraryPreview:
        return LibraryPreview.of(self.viewer, upload.filename, upload.content)


class AnswersForm(forms.Form):
    """The questions of a preview, each set to the answer that it has so far."""

    def __init__(self, questions: Questions) -> None:
        super().__init__(initial=questions.answers, label_suffix="")
        for question in questions.asked.values():
            choices = [("", "Choose…"), *question.choices.items()]
            self.fields[question.key] = forms.ChoiceField(label=question.text, choices=choices)
        general = questions.on(Topic.LIST, Topic.ROLE, Topic.NAMESAKES, Topic.HEIGHT, Topic.SPECIES)
        self.general = [self[each.key] for each in general]
        self.headings = [self[each.key] for each in questions.on(Topic.HEADING)]
        self.skills = [self[each.key] for each in questions.on(Topic.SKILL)]
        self.may_leave_rows_out = bool(questions.on(Topic.NAMESAKES))


class NewCampaignForm(StartForm):
    with_starter = forms.BooleanField(
        label="Add the starter library",
        initial=True,
        required=False,
        help_text="Skills, gear, powers, kits and creatures: enough for a first adventure. Its numbers are house.",
    )
    like = forms.TypedChoiceField(
        label="Start from another campaign",
        coerce=UUID,
        empty_value=None,
        required=False,
        help_text="It brings its library, species, calendar and house rules, and none of its characters.",
    )

    def __init__(self, caller: Caller, *args: Any) -> None:
        super().__init__(*args)
        own = Campaign.objects.filter(members__user=caller.person, members__role=Role.GM)
        like: Any = self.fields["like"]
        like.choices = [("", "No"), *((each.pk, f"{each} ({each.ruleset.name})") for each in own)]
        if len(like.choices) == 1:
            like.widget = forms.HiddenInput()


class CampaignForm(forms.Form):
    file = FileOfAtMost(
        limits.CAMPAIGN_BYTES,
        # An iPhone greys out a file whose ending it does not know, if any ending is asked for.
        "",
        label="Campaign file",
        help_text=f"Up to {limits.CAMPAIGN_BYTES // 10**6} MB. A campaign of many years can take a few minutes.",
    )
