"""Several PDFs as one, with their bookmarks and tagged structure. It runs in a renderer process."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import pydyf

from characters.printing.raw_objects import RawObject, RawPdf


def join(pdfs: list[bytes], title: str, two_sided: bool) -> bytes:
    """With `two_sided`, a blank back makes each part start on a fresh leaf."""
    joined = _Joined()
    for pdf in pdfs:
        if two_sided and joined.page_count % 2:
            joined.add_blank_page()
        joined.add(RawPdf(pdf))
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

    def add(self, part: RawPdf) -> None:
        root = part.read(part.root)
        pages = part.read(root["/Pages"])["/Kids"]
        first_page = self.page_count
        # What referred to the part's own list of pages, or to the root of its tags, now refers to the joined one.
        numbers = {
            part.root.idnum: self.pdf.catalog.number,
            root["/Pages"].idnum: self.pdf.pages.number,
            root["/StructTreeRoot"].idnum: self.tags.number,
        }
        kept = {number: each for number, each in part.objects.items() if number not in numbers}
        for page in pages:
            self._add_page(kept[page.idnum])
        for number, each in kept.items():
            if each.number is None:
                self.pdf.add_object(each)
            numbers[number] = each.number
        self._add_tags(part, root["/StructTreeRoot"], numbers, first_page)
        for title in _bookmarks(part, root):
            self._add_bookmark(title, kept[pages[0].idnum])
        self.pdf.catalog["Lang"] = pydyf.String(root["/Lang"])
        self.last_page_size = [float(side) for side in part.read(pages[-1])["/MediaBox"]]
        for each in kept.values():
            each.renumber(numbers)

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

    def _add_page(self, page: RawObject) -> None:
        # A page finds its tags by this number, which WeasyPrint counts from 0 in every document.
        page.head = re.sub(rb"/StructParents \d+", b"/StructParents %d" % self.page_count, page.head)
        self.pdf.add_page(page)

    def _add_tags(self, part: RawPdf, tree: Any, numbers: dict[int, int], first_page: int) -> None:
        def references(old: list[Any]) -> Any:
            return pydyf.Array(f"{numbers[each.idnum]} 0 R" for each in old)

        tags = part.read(tree)
        self.tags["K"] += references(tags["/K"])
        self.tags["Namespaces"] += references(tags["/Namespaces"])
        pages_and_tags = part.read(tags["/ParentTree"])["/Nums"]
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


def _bookmarks(part: RawPdf, root: dict[str, Any]) -> Iterator[str]:
    """The titles of those at the top level."""
    following = "/Outlines" in root and part.read(root["/Outlines"])["/First"]
    while following:
        bookmark = part.read(following)
        yield str(bookmark["/Title"])
        following = bookmark.get("/Next")
