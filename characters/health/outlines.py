"""How each shape is drawn: large for the diagram, and stouter for the health mark, so that one limb can be made out."""

from dataclasses import dataclass, replace
from typing import Any

from rules.actions import Part
from rules.shapes import Shape

# The diagram runs from 20 to 240 across, and the mark from 0 to 30.
_TWICE_THE_MIDDLE = 260
Spot = tuple[int, int]


@dataclass(frozen=True)
class Outline:
    """One part. Its caption is anchored as SVG text is, and may have a line that leads to it or stand inside it."""

    large: str
    small: str
    caption_at: Spot
    drop_at: Spot
    scars_at: tuple[Spot, ...]
    anchor: str = "start"
    leader: str = ""
    is_inside: bool = False
    is_mirrored: bool = False

    def mirrored(self) -> "Outline":
        spots = (self.caption_at, self.drop_at, *self.scars_at)
        caption_at, drop_at, *scars_at = ((_TWICE_THE_MIDDLE - x, y) for x, y in spots)
        moved: dict[str, Any] = {"caption_at": caption_at, "drop_at": drop_at, "scars_at": tuple(scars_at)}
        return replace(self, **moved, anchor="end", is_mirrored=True)


def _facing_us(left: dict[Part, Outline]) -> dict[Part, Outline]:
    """Its right limbs mirror its left ones, and are on our left."""
    return left | {Part.RIGHT_ARM: left[Part.LEFT_ARM].mirrored(), Part.RIGHT_LEG: left[Part.LEFT_LEG].mirrored()}


# In the order of drawing, so a limb on the far side comes first.
_PERSON = {
    Part.HEAD: Outline(
        "M130 4C141 4 147 12 147 23C147 36 139 46 130 46C121 46 113 36 113 23C113 12 119 4 130 4Z",
        "M15 1a4 4.2 0 0 1 0 8.4a4 4.2 0 0 1 0-8.4z",
        (154, 14),
        (130, 20),
        ((135, 14), (125, 34)),
    ),
    Part.NECK: Outline(
        "M121 45Q130 52 139 45L141 57Q130 62 119 57Z", "M12.5 9h5v2.5h-5z", (154, 43), (130, 48), ((130, 54),)
    ),
    Part.BODY: Outline(
        "M117 59Q130 65 143 59L158 65Q155 80 154 92Q150 110 151 122L154 138L130 150L106 138L109 122Q110 110 106 92"
        "Q105 80 102 65Z",
        "M9.5 11.5h11l-.8 7 .8 6h-11l.8-6z",
        (130, 92),
        (130, 118),
        ((143, 73), (118, 120), (117, 73), (142, 128)),
        "middle",
        is_inside=True,
    ),
    Part.LEFT_ARM: Outline(
        "M161 66Q170 70 172 84L177 110L184 140Q190 150 186 159Q181 163 177 156L174 142L164 113L157 92Q158 78 161 66Z",
        "M20.5 11.5q3.5 0 4.3 3.5l3 9.5q-1.3 2.7-4 1.2l-3.7-9.7z",
        (186, 96),
        (168, 96),
        ((165, 84), (173, 119), (179, 139)),
    ),
    Part.LEFT_LEG: Outline(
        "M155 141Q158 165 152 192Q154 210 148 234L156 243Q155 247 138 246L138 234Q134 210 136 192L132 153Z",
        "M15 24.5h5.5l.7 13.5 1.6 2.5h-6z",
        (163, 198),
        (144, 170),
        ((145, 160), (144, 205), (144, 224)),
    ),
}
_FOUR_LEGGED = {
    Part.RIGHT_ARM: Outline(
        "M104 116L122 116Q119 132 114 142L113 163Q114 169 108 169L96 169Q95 163 104 161L103 140Z",
        "M10.5 25h4.5l-.5 11h-4.3z",
        (103, 221),
        (110, 127),
        ((111, 134), (108, 153)),
        "middle",
        leader="M104 172V209",
    ),
    Part.RIGHT_LEG: Outline(
        "M158 108L182 108Q180 124 172 134L178 146L170 165Q170 169 165 169L153 169Q152 163 161 161L166 147L156 132"
        "Q153 120 158 108Z",
        "M17.5 25h5l-1 11h-4.3z",
        (156, 183),
        (166, 118),
        ((168, 123), (171, 149)),
        "middle",
    ),
    Part.BODY: Outline(
        "M106 67Q125 71 145 71Q172 67 190 72Q208 75 218 88Q228 100 236 116Q220 114 210 102Q204 95 200 91L196 112"
        "Q174 110 160 114Q135 125 108 123Q88 121 79 105Q98 94 106 67Z",
        "M12.5 16.5h12.5l4-4.5.5 3.5-2.5 4v6.5h-21v-3z",
        (135, 92),
        (166, 82),
        ((112, 82), (165, 100), (122, 114), (184, 80)),
        "middle",
        is_inside=True,
    ),
    Part.NECK: Outline(
        "M79 49Q94 55 104 66Q96 92 77 103Q69 92 67 79Q79 73 81 60Z",
        "M10 11.5l3.5 5-7.5 6.5-1.5-6z",
        (106, 36),
        (87, 68),
        ((91, 66), (79, 88)),
    ),
    Part.HEAD: Outline(
        "M25 62Q26 58 32 57L45 52Q49 45 55 43L57 27L67 40L74 30L77 47Q80 54 78 60Q75 72 66 77Q56 77 48 73L31 71"
        "Q26 68 25 62Z",
        "M.5 13.5l4-3 1-4 2 2.5 2-2 1 5.5-3.5 4.5-6-.8z",
        (50, 20),
        (61, 54),
        ((67, 56), (48, 63)),
        "end",
    ),
    Part.LEFT_ARM: Outline(
        "M90 104Q100 94 110 104Q108 120 92 136L72 163Q72 169 66 169L53 169Q52 163 61 160L79 131Q84 118 90 104Z",
        "M5.5 23.5l5.3 1-4 11.5h-4.6z",
        (58, 183),
        (96, 109),
        ((98, 112), (84, 135), (73, 151)),
        "middle",
    ),
    Part.LEFT_LEG: Outline(
        "M178 88Q194 80 203 94Q206 112 203 124L216 139L214 164Q215 169 209 169L197 169Q196 163 205 161L205 144"
        "L186 128Q172 108 178 88Z",
        "M21.5 22.5h5.5l2.5 13.5h-4.4z",
        (203, 221),
        (190, 98),
        ((191, 98), (195, 120), (209, 143)),
        "middle",
        leader="M206 172V209",
    ),
}
_WINGED = {
    Part.HEAD: Outline(
        "M120 42Q115 37 115 33Q107 32 103 37Q101 25 113 21Q119 9 132 10Q146 12 145 30L142 44Q130 49 120 42Z",
        "M12.3 10l-.8-2.5-3 .5q0-3 3-3.5a3.9 3.9 0 0 1 7.2 2.5l-.7 3z",
        (153, 18),
        (131, 22),
        ((135, 20), (129, 37)),
    ),
    Part.NECK: Outline(
        "M120 45Q130 52 142 47Q142 62 148 73Q130 82 112 73Q119 60 120 45Z",
        "M12.3 10h5.7l.7 3.5h-7.4z",
        (108, 49),
        (130, 57),
        ((131, 66),),
        "end",
    ),
    Part.BODY: Outline(
        "M111 76Q130 85 149 76Q156 100 153 124Q150 146 137 164L143 200L135 197L130 207L125 197L117 200L123 164"
        "Q110 146 107 124Q104 100 111 76Z",
        "M11.3 13.5h7.4q2 8-2.2 15l.7 6h-4.4l.7-6q-4.2-7-2.2-15z",
        (130, 108),
        (130, 134),
        ((121, 91), (138, 141), (140, 92), (126, 153)),
        "middle",
        is_inside=True,
    ),
    Part.LEFT_ARM: Outline(
        "M153 82Q170 84 184 68Q205 52 238 54Q233 68 222 74Q230 76 232 80Q224 92 212 94Q218 98 218 104Q208 112 197 111"
        "Q200 117 198 123Q186 128 177 123Q176 130 171 134Q161 132 156 124Q158 102 153 82Z",
        "M18.8 14.5q5 0 10.7-3l-.2 7.5-2.1.3.3 3.5-2.8-.5-.7 3-4.8-2.3z",
        (180, 146),
        (186, 88),
        ((196, 82), (172, 108), (216, 65)),
    ),
    Part.LEFT_LEG: Outline(
        "M153 137Q162 156 157 176L160 208L172 216L171 220L160 216L160 226L156 226L154 216L145 222L143 218L153 208"
        "L150 180Q141 174 140 164Q149 152 153 137Z",
        "M18.7 24.5l3 3.5.3 8.5 2.5 3h-6.5l.5-6-2-5z",
        (170, 190),
        (151, 158),
        ((152, 162), (156, 197)),
    ),
}
_SERPENT = {
    Part.HEAD: Outline(
        "M133 20L129 34Q121 40 110 35L91 25Q86 20 92 16L112 9Q127 7 133 20Z",
        "M13 5.5l-1 4q-4.5 2.5-10.5-3.5q3-4.5 8.5-3.5z",
        (82, 16),
        (116, 16),
        ((120, 28), (104, 21)),
        "end",
    ),
    Part.NECK: Outline(
        "M131 34Q136 36 140 38Q144 40 148 42Q151 45 154 47L167 35Q162 31 156 28Q151 25 145 23Q140 22 135 21Z",
        "M12.1 9.3Q13.6 9.8 14.7 10.3Q15.9 10.9 16.6 11.6L19.7 7.9Q18 6.7 16.2 6.3Q14.4 5.8 12.9 5.7Z",
        (166, 16),
        (147, 26),
        ((153, 36), (139, 29)),
    ),
    Part.BODY: Outline(
        "M155 49Q160 56 158 64Q156 71 148 76Q141 80 129 83L135 106Q148 104 162 95Q176 85 179 67Q180 49 168 37Z",
        "M16.6 11.6Q17.9 13.3 17.3 14.6Q16.8 15.9 15 16.8L17.5 22.6Q21.8 21 23.1 15.9Q23.6 10.6 19.7 7.9Z",
        (184, 66),
        (164, 70),
        ((168, 59), (148, 90)),
    ),
    Part.LEFT_ARM: Outline(
        "M127 84Q118 86 108 91Q98 95 90 105Q82 116 82 129L105 129Q105 124 109 120Q112 115 118 112Q125 109 133 107Z",
        "M15 16.8Q13.6 17.4 11.3 17.9Q8.9 18.3 6.1 19.7L9.4 25.1Q10.6 24.4 12.7 24Q14.8 23.6 17.5 22.6Z",
        (80, 98),
        (106, 100),
        ((118, 98), (97, 114)),
        "end",
    ),
    Part.RIGHT_ARM: Outline(
        "M82 132Q83 145 91 154Q98 163 108 167Q118 171 126 172L132 153Q124 151 118 147Q112 144 109 140Q106 135 105 130Z",
        "M6.1 19.7Q3.7 21.2 2.4 24Q1.2 27 2.3 30L7.6 28.2Q7.5 27.3 7.9 26.5Q8.4 25.7 9.4 25.1Z",
        (90, 172),
        (105, 146),
        ((97, 142), (116, 159)),
        "end",
    ),
    Part.LEFT_LEG: Outline(
        "M128 173Q136 174 142 176Q149 178 154 182Q159 186 161 192L174 188Q171 178 164 171Q158 164 149 160"
        "Q141 156 133 154Z",
        "M2.3 30Q3.6 33 6.2 34.3Q8.7 35.6 10.9 35.7L11.9 31.9Q10 31.3 8.8 30.3Q7.8 29.3 7.6 28.2Z",
        (176, 160),
        (152, 165),
        ((141, 166), (161, 178)),
    ),
    Part.RIGHT_LEG: Outline(
        "M162 193Q164 201 161 209Q157 217 149 223Q141 228 131 231L131 232Q141 230 151 227Q161 223 169 214"
        "Q176 203 174 191Z",
        "M10.9 35.7Q14.2 35.9 16.7 36.7Q19.4 37.7 20.1 40.7L20.5 40.7Q20.8 37.2 17.8 34.8Q14.8 32.8 11.9 31.9Z",
        (178, 216),
        (159, 212),
        ((167, 202), (159, 218)),
    ),
}
OUTLINES = {
    Shape.PERSON: _facing_us(_PERSON),
    Shape.FOUR_LEGGED: _FOUR_LEGGED,
    Shape.WINGED: _facing_us(_WINGED),
    Shape.SERPENT: _SERPENT,
}
