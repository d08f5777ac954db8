"""Uploads that wait for their jobs. They lie in the data folder, since one may be too large for the database."""

import shutil
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from uuid import UUID, uuid4

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler

from campaign.refusals import NotFound
from campaign.site import data_folder


def folder() -> Path:
    return data_folder.path() / "uploads"


def keep(file: IO[bytes]) -> UUID:
    """Call it before the operation, so that no lock is held meanwhile. The job's argument for it is named `upload`."""
    upload = uuid4()
    folder().mkdir(exist_ok=True)
    with (folder() / str(upload)).open("xb") as kept:
        shutil.copyfileobj(file, kept)
    return upload


def path(upload: UUID | str) -> Path:
    found = folder() / str(upload)
    if not found.is_file():
        raise NotFound("The uploaded file is no longer on the server. Send it again.")
    return found


def discard(upload: UUID | str) -> None:
    (folder() / str(upload)).unlink(missing_ok=True)


class UnnamedFileHandler(FileUploadHandler):
    """Spools a large upload to a file with no name. Django's own has one, and so outlives a server that is killed."""

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self.file = TemporaryFile()  # noqa: SIM115

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.file.write(raw_data)

    def file_complete(self, file_size: int) -> UploadedFile:
        self.file.seek(0)
        return UploadedFile(self.file, self.file_name, self.content_type, file_size, self.charset)
