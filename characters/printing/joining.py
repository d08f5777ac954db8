"""Several PDFs as one, with their bookmarks and tagged structure. It runs in a renderer process."""

from io import BytesIO
from typing import Any


def join(pdfs: list[bytes], title: str, two_sided: bool) -> bytes:
    """With `two_sided`, a blank back makes each part start on a fresh leaf."""
    # Only a renderer needs it loaded.
    from pikepdf import Array, Dictionary, Name, ObjectStreamMode, OutlineItem, Pdf, StreamDecodeLevel

    joined = Pdf.new()
    output = BytesIO()
    parts = [Pdf.open(BytesIO(pdf)) for pdf in pdfs]
    tree: Any = joined.make_indirect(Dictionary(Type=Name.StructTreeRoot, K=Array(), ParentTree=Dictionary(Nums=[])))
    with joined.open_outline() as bookmarks:
        for part in parts:
            if two_sided and len(joined.pages) % 2:
                size = joined.pages[-1].MediaBox
                joined.add_blank_page().MediaBox = size
            first = len(joined.pages)
            joined.pages.extend(part.pages)
            _graft(joined.copy_foreign(part.Root.StructTreeRoot), tree, joined.pages[first:], first)
            bookmarks.root.extend(OutlineItem(each.title, first) for each in part.open_outline().root)
    joined.Root.StructTreeRoot = tree
    joined.Root.Lang = parts[0].Root.Lang
    joined.Root.MarkInfo = Dictionary(Marked=True)
    joined.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True)
    if two_sided:
        joined.Root.ViewerPreferences.Duplex = Name.DuplexFlipLongEdge
    joined.docinfo.Title = title
    joined.save(
        output,
        min_version=parts[0].pdf_version,
        object_stream_mode=ObjectStreamMode.generate,
        stream_decode_level=StreamDecodeLevel.none,
    )
    return output.getvalue()


def _graft(branch: Any, tree: Any, pages: Any, first: int) -> None:
    """A page finds its tags by a number, which WeasyPrint counts from 0 in every document."""
    for document in branch.K:
        document.P = tree
        tree.K.append(document)
    for index, page in enumerate(pages):
        page.StructParents = first + index
        tree.ParentTree.Nums.extend([first + index, branch.ParentTree.Nums[2 * index + 1]])
