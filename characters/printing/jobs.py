"""Makes a long PDF outside any request. Its progress and result are in the database, for any process to serve."""

import logging
import threading
from typing import Any

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from campaign.access import Viewer
from characters.models import PrintJob
from characters.printing import pool
from characters.printing.printouts import Printout

logger = logging.getLogger(__name__)


def start(viewer: Viewer, printout: Printout) -> PrintJob:
    job = record(viewer, printout)
    transaction.on_commit(threading.Thread(target=_run_and_disconnect, args=(job, printout), daemon=True).start)
    return job


def record(viewer: Viewer, printout: Printout) -> PrintJob:
    """It takes the place of the same person's last one of this title, so a double click does the work once."""
    PrintJob.objects.filter(Q(member=viewer.member, title=printout.title) | PrintJob.expired()).only("pk").delete()
    return PrintJob.objects.create(
        member=viewer.member,
        title=printout.title,
        filename=printout.filename,
        character_ids=[str(character.pk) for character in printout.characters],
        for_gm=printout.for_gm,
        version=viewer.version,
        parts=printout.parts,
    )


def run(job: PrintJob, printout: Printout) -> None:
    def report(**news: Any) -> bool:
        """Gives whether the job is still wanted."""
        return bool(PrintJob.objects.filter(pk=job.pk).update(heard_at=timezone.now(), **news))

    pdfs = []
    try:
        for pdf in pool.each(printout.documents):
            pdfs.append(pdf)
            if not report(parts_done=len(pdfs)):
                return
        report(pdf=pool.joined(pdfs, printout.title, two_sided=printout.two_sided), is_ready=True)
    except pool.PrintFailed as failure:
        report(failure=str(failure))
    except Exception:
        logger.exception("A print failed")
        report(failure="Something went wrong on the server. Try again.")


def _run_and_disconnect(job: PrintJob, printout: Printout) -> None:
    try:
        run(job, printout)
    finally:
        connection.close()
