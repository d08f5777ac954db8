"""Finding a control as a person does, whether it is a button or a link."""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).click()


def choose_under_table(page, name):
    page.get_by_role("navigation", name="Campaign").get_by_text("Table", exact=True).click()
    press(page, name)
