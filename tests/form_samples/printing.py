from tests.form_samples import Sample

SAMPLES = {
    "set_paper": Sample(lambda scene: scene.url("print"), {"paper": "letter"}),
    "print_pack": Sample(lambda scene: scene.url("print")),
    "print_cards": Sample(lambda scene: scene.url("print"), lambda scene: {"character": scene.ambusher.pk}),
}
