"""Several PDFs as one, with their bookmarks and tagged structure. It runs in a renderer process."""

from io import BytesIO
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import BooleanObject, DictionaryObject, NameObject, NumberObject


def join(pdfs: list[bytes], title: str, two_sided: bool) -> bytes:
    """With `two_sided`, a blank back makes each part start on a fresh leaf."""
    parts = [PdfReader(BytesIO(pdf)) for pdf in pdfs]
    joined = PdfWriter()
    tree: Any = None
    for part in parts:
        if two_sided and len(joined.pages) % 2:
            joined.add_blank_page()
        first = len(joined.pages)
        for index, page in enumerate(part.pages):
            # A page finds its tags by this number, which WeasyPrint counts from 0 in every document.
            joined.add_page(page)[NameObject("/StructParents")] = NumberObject(first + index)
        branch: Any = part.root_object["/StructTreeRoot"].clone(joined)
        if tree is None:
            tree = branch
        else:
            _graft(branch, tree, first)
        for bookmark in part.outline:
            # A list holds the headings under the bookmark before it.
            if not isinstance(bookmark, list):
                joined.add_outline_item(title=str(bookmark.title), page_number=first)
    root: Any = joined.root_object
    root[NameObject("/StructTreeRoot")] = tree.indirect_reference
    root[NameObject("/Lang")] = parts[0].root_object["/Lang"]
    root[NameObject("/MarkInfo")] = DictionaryObject({NameObject("/Marked"): BooleanObject(True)})
    preferences: Any = joined.create_viewer_preferences()
    preferences.display_doctitle = True
    if two_sided:
        preferences.duplex = NameObject("/DuplexFlipLongEdge")
    joined.add_metadata({"/Title": title})
    joined.pdf_header = parts[0].pdf_header
    output = BytesIO()
    joined.write(output)
    return output.getvalue()


def _graft(branch: Any, tree: Any, first_page: int) -> None:
    for document in branch["/K"]:
        document.get_object()[NameObject("/P")] = tree.indirect_reference
        tree["/K"].append(document)
    numbers_and_tags = branch["/ParentTree"]["/Nums"]
    for number, tags in zip(numbers_and_tags[::2], numbers_and_tags[1::2], strict=True):
        tree["/ParentTree"]["/Nums"].extend([NumberObject(first_page + number), tags])
