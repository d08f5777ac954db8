"""A house stat and a house figure, for tests to build on."""

from characters.formulas import operations


def luck(table):
    operations.add_house_stat(table.as_gm, "Luck", 50)
    return "Luck"


def nerve(table):
    """Ranil's is 120 ÷ 2 + 50 ÷ 5 = 70."""
    luck(table)
    operations.add_house_figure(table.as_gm, "Nerve", "WI / 2 + Luck / 5", roll=True)
    return "Nerve"
