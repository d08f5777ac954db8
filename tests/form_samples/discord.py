from tests.discord import ADDRESS, connect
from tests.form_samples import Sample


def with_a_channel(scene):
    connect(scene)
    return scene.url("discord")


SAMPLES = {
    "discord": Sample(lambda scene: scene.url("discord"), {"address": ADDRESS}),
    "test_discord": Sample(with_a_channel),
    "disconnect_discord": Sample(with_a_channel),
}
