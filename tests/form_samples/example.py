from tests.form_samples import Sample

SAMPLES = {"load_example": Sample(lambda scene: "/")}
