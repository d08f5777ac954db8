from tests.characters.formulas.additions import nerve
from tests.form_samples import Sample


def its_page(scene):
    return f"{scene.url('edit_house_addition')}?name={nerve(scene)}"


SAMPLES = {
    "new_house_stat": Sample(lambda scene: scene.url("new_house_stat"), {"name": "Sanity", "default": 60}),
    "new_house_figure": Sample(lambda scene: scene.url("new_house_figure"), {"name": "Brawn", "formula": "ST / 2"}),
    "edit_house_addition": Sample(
        its_page, {"formula": "WI"}, another_field={"roll": ""}, same_field={"formula": "FO"}
    ),
    "delete_house_addition": Sample(its_page),
}
