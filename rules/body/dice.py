"""The dice that these rules call for."""

from rules.house import HouseRules


def sides_by_name(house: HouseRules) -> dict[str, int]:
    return {
        "injury": 10,
        "injury_percent": 100,
        "permanent_percent": 100,
        "deadly_percent": 100,
        "injury_save": 100 if house.injury_save_on_d100 else 10,
        "knockout_save": 10,
        "bleeding": 10,
        "sleep_save": 100,
        "first_aid": 100,
    }
