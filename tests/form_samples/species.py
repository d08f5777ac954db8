from tests.form_samples import Sample


def its_page(scene):
    return scene.url("edit_species", scene.species.pk)


SAMPLES = {
    "new_species": Sample(lambda scene: scene.url("new_species"), {"name": "Troll"}),
    "edit_species": Sample(its_page, {"ST": 200}, another_field={"AG": 90}, same_field={"ST": 210}),
    "delete_species": Sample(its_page),
}
