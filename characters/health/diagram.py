"""The body diagram: one SVG for the page, the admin and paper. The figure faces us, so its right is on our left."""

from dataclasses import dataclass

from characters.health.mark import shade
from characters.sheet import Sheet
from rules.actions import Part
from rules.body import views

_ARM = "M161 66Q170 70 172 84L177 110L184 140Q190 150 186 159Q181 163 177 156L174 142L164 113L157 92Q158 78 161 66Z"
_LEG = "M155 141Q158 165 152 192Q154 210 148 234L156 243Q155 247 138 246L138 234Q134 210 136 192L132 153Z"
# Each part's outline, where its caption stands, and where a drop of blood goes. Right limbs mirror left ones.
_SHAPES = {
    Part.HEAD: (
        "M130 4C141 4 147 12 147 23C147 36 139 46 130 46C121 46 113 36 113 23C113 12 119 4 130 4Z",
        (154, 14),
        (130, 20),
    ),
    Part.NECK: ("M121 45Q130 52 139 45L141 57Q130 62 119 57Z", (154, 43), (130, 48)),
    Part.BODY: (
        "M117 59Q130 65 143 59L158 65Q155 80 154 92Q150 110 151 122L154 138L130 150L106 138L109 122Q110 110 106 92"
        "Q105 80 102 65Z",
        (130, 92),
        (130, 118),
    ),
    Part.LEFT_ARM: (_ARM, (186, 96), (168, 96)),
    Part.RIGHT_ARM: (_ARM, (74, 96), (92, 96)),
    Part.LEFT_LEG: (_LEG, (163, 198), (144, 170)),
    Part.RIGHT_LEG: (_LEG, (97, 198), (116, 170)),
}
# From unhurt to a score of 0 or less. They darken evenly, so that they still read in grey.
SHADES = ("#ffffff", "#f1d3cb", "#dc9a8d", "#8c1d18")


@dataclass(frozen=True)
class Shape:
    view: views.PartView
    outline: str
    caption_at: tuple[int, int]
    drop_at: tuple[int, int]

    @property
    def mirrored(self) -> bool:
        return self.view.part.startswith("right")

    @property
    def anchor(self) -> str:
        return "middle" if self.view.part is Part.BODY else "end" if self.mirrored else "start"

    @property
    def harm(self) -> int:
        return shade(self.view.lost, self.view.maximum)

    @property
    def fill(self) -> str:
        return SHADES[self.harm]

    @property
    def ink(self) -> str:
        """For what is drawn on the part itself."""
        return "#ffffff" if self.harm == 3 else "#2a211b"

    @property
    def remark(self) -> str:
        view = self.view
        return "destroyed" if view.destroyed else "useless" if view.useless else ""

    @property
    def spoken(self) -> str:
        """For a screen reader."""
        view = self.view
        facts = (f"{view.name} {view.score} of {view.maximum}", "bleeding" if view.bleeding_every else "", self.remark)
        return ", ".join(filter(None, facts))


def shapes(sheet: Sheet) -> list[Shape]:
    return [Shape(view, *_SHAPES[view.part]) for view in sheet.health.parts]
