"""Reads pages and PDFs as a browser and a person would."""

from io import BytesIO

import tinyhtml5
from PIL import Image
from pypdf import PdfReader


def parse(html):
    return tinyhtml5.parse(html, namespace_html_elements=False)


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def text_of(html, element_id=None):
    root = parse(html)
    return words(root.find(f".//*[@id='{element_id}']") if element_id else root)


def form_data(html, having):
    """What a browser would send from the form that has a field called `having`."""
    root = parse(html)
    form = next((form for form in root.iter("form") if form.find(f".//*[@name='{having}']") is not None), root)
    return fields_of(form)


def fields_of(form):
    data = {}
    for box in form.iter():
        if box.tag not in ("input", "textarea", "select") or "name" not in box.attrib or "disabled" in box.attrib:
            continue
        if box.tag == "textarea":
            value = (box.text or "").replace("\n", "\r\n")
        elif box.tag == "select":
            options = list(box.iter("option"))
            if not options:
                continue
            value = next((each for each in options if "selected" in each.attrib), options[0]).get("value")
        elif box.get("type") in ("checkbox", "radio"):
            if "checked" not in box.attrib:
                continue
            value = box.get("value", "on")
        else:
            value = box.get("value", "")
        data.setdefault(box.get("name"), []).append(value)
    return data


def problems(html):
    """Each message, by the name of the field that it is shown beside."""
    root = parse(html)
    found = {each.get("data-problem-with"): each.get("data-message") for each in root.findall(".//*[@data-message]")}
    for slot in root.iter("div"):
        if slot.get("id", "").endswith("_error") and words(slot):
            found[slot.get("id").removesuffix("_error")] = words(slot)
    return {name.removeprefix("id_"): message for name, message in found.items()}


def pdf_pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def pdf_text(pdf):
    return " ".join(pdf_pages(pdf))


def pdf_tags(pdf):
    """The kind of each element in the tagged structure, in reading order."""

    def walk(node):
        if isinstance(node, dict):
            yield node.get("/S")
            for child in node.get("/K", ()):
                yield from walk(child.get_object())

    return list(walk(PdfReader(BytesIO(pdf)).root_object["/StructTreeRoot"]))[1:]


def picture(size=(60, 80), format="PNG", mode="RGB", color="red", **options):
    file = BytesIO()
    Image.new(mode, size, color).save(file, format, **options)
    file.name = f"portrait.{format.lower()}"
    file.seek(0)
    return file
