"""Finding a control as a person does, whether it is a button or a link."""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).click()
