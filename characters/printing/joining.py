"""Several PDFs as one, with their bookmarks and tagged structure. It runs in a renderer process."""

import re
from io import BytesIO
from typing import Any

import pydyf
from pypdf import PdfReader

from characters.printing.raw_objects import raw_objects


def join(pdfs: list[bytes], title: str, two_sided: bool) -> bytes:
    """With `two_sided`, a blank back makes each part start on a fresh leaf."""
    joined = _Joined()
    for pdf in pdfs:
        if two_sided and joined.page_count % 2:
            joined.add_blank_page()
        joined.add(pdf)
    return joined.written(title, two_sided)


class _Joined:
    def __init__(self) -> None:
        self.pdf = pydyf.PDF()
        self.tags_by_page = self._dictionary(Nums=pydyf.Array())
        self.tags = self._dictionary(
            Type="/StructTreeRoot", K=pydyf.Array(), Namespaces=pydyf.Array(), ParentTree=self.tags_by_page.reference
        )
        self.outline = self._dictionary(Count=0)
        self.last_bookmark: Any = None
        self.last_page_size: list[float] = []

    @property
    def page_count(self) -> int:
        return int(self.pdf.pages["Count"])

    def add_blank_page(self) -> None:
        size = pydyf.Array(self.last_page_size)
        blank = {"Type": "/Page", "Parent": self.pdf.pages.reference, "MediaBox": size, "Resources": pydyf.Dictionary()}
        self.pdf.add_page(pydyf.Dictionary(blank))

    def add(self, pdf: bytes) -> None:
        reader = PdfReader(BytesIO(pdf))
        root: Any = reader.root_object
        tags = root["/StructTreeRoot"]
        objects = raw_objects(pdf, reader)
        # What referred to the part's own list of pages, or the root of its tags, now refers to the joined one.
        numbers = {root.raw_get("/Pages").idnum: self.pdf.pages.number, tags.indirect_reference.idnum: self.tags.number}
        pages = [page.idnum for page in root["/Pages"]["/Kids"]]
        first_page = self.page_count
        for number in pages:
            # A page finds its tags by this number, which WeasyPrint counts from 0 in every document.
            place = b"/StructParents %d" % self.page_count
            objects[number].head = re.sub(rb"/StructParents \d+", place, objects[number].head)
            self.pdf.add_page(objects[number])
        kept = {number: each for number, each in objects.items() if number not in numbers}
        del kept[root.indirect_reference.idnum]
        for number, each in kept.items():
            if number not in pages:
                self.pdf.add_object(each)
            numbers[number] = each.number
        for each in kept.values():
            each.renumber(numbers)

        self._add_tags(tags, numbers, first_page)
        for bookmark in reader.outline:
            # A list holds the headings under the bookmark before it.
            if not isinstance(bookmark, list):
                self._add_bookmark(str(bookmark.title), objects[pages[0]])
        self.pdf.catalog["Lang"] = pydyf.String(root["/Lang"])
        self.last_page_size = [float(side) for side in reader.pages[-1].mediabox]

    def written(self, title: str, two_sided: bool) -> bytes:
        preferences = {"DisplayDocTitle": "true"} | ({"Duplex": "/DuplexFlipLongEdge"} if two_sided else {})
        self.pdf.catalog.update(
            StructTreeRoot=self.tags.reference,
            Outlines=self.outline.reference,
            MarkInfo=pydyf.Dictionary({"Marked": "true"}),
            ViewerPreferences=pydyf.Dictionary(preferences),
        )
        self.pdf.info["Title"] = pydyf.String(title)
        output = BytesIO()
        self.pdf.write(output, compress=True)
        return output.getvalue()

    def _add_tags(self, tags: Any, numbers: dict[int, int], first_page: int) -> None:
        def references(old: list[Any]) -> Any:
            return pydyf.Array(f"{numbers[each.idnum]} 0 R" for each in old)

        self.tags["K"] += references(tags["/K"])
        self.tags["Namespaces"] += references(tags["/Namespaces"])
        pages_and_tags = tags["/ParentTree"]["/Nums"]
        for page, on_it in zip(pages_and_tags[::2], pages_and_tags[1::2], strict=True):
            self.tags_by_page["Nums"] += [first_page + page, references(on_it)]

    def _add_bookmark(self, title: str, page: Any) -> None:
        place = pydyf.Array([page.reference, "/Fit"])
        bookmark = self._dictionary(Title=pydyf.String(title), Dest=place, Parent=self.outline.reference)
        if self.last_bookmark is None:
            self.outline["First"] = bookmark.reference
        else:
            self.last_bookmark["Next"] = bookmark.reference
            bookmark["Prev"] = self.last_bookmark.reference
        self.outline["Last"] = bookmark.reference
        self.outline["Count"] += 1
        self.last_bookmark = bookmark

    def _dictionary(self, **entries: Any) -> Any:
        dictionary = pydyf.Dictionary(entries)
        self.pdf.add_object(dictionary)
        return dictionary
