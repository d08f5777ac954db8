"""What each kind of visitor gets at every URL. A new URL fails test_rights.py until it has a line here."""

VISITORS = ("gm", "player", "other", "outsider", "stranger")

# What each of VISITORS gets, in that order. The character in an address is the player's own.
OK, NO, FORBIDDEN, LOGIN = "ok", "404", "403", "login"
ANYONE = (OK, OK, OK, OK, OK)
ACCOUNTS = (OK, OK, OK, OK, LOGIN)
MEMBERS = (OK, OK, OK, NO, LOGIN)
ITS_PLAYER = (OK, OK, NO, NO, LOGIN)
GMS = (OK, NO, NO, NO, LOGIN)
SITE_OWNER = (NO, NO, NO, OK, LOGIN)
ADMIN = (OK, FORBIDDEN, FORBIDDEN, FORBIDDEN, LOGIN)
NOBODY_IN_ADMIN = (FORBIDDEN, FORBIDDEN, FORBIDDEN, FORBIDDEN, LOGIN)
WOUNDING = (OK, FORBIDDEN, NO, NO, LOGIN)


def get(expected):
    return {"GET": expected}


def post(expected):
    return {"POST": expected}


def both(expected):
    return {"GET": expected, "POST": expected}


EXPECTED = {
    "login": both(ANYONE),
    "logout": post((LOGIN,) * 5),
    "first_run": both((NO,) * 5),
    "password_reset": both((NO,) * 5),
    "password_reset_confirm": both(ANYONE),
    "join": both(ANYONE),
    "account": both(ACCOUNTS),
    "password_change": both(ACCOUNTS),
    "delete_account": both(ACCOUNTS),
    "accounts": get(SITE_OWNER),
    "reset_link": post(SITE_OWNER),
    "dismiss_mail_error": post(SITE_OWNER),
    "allow_inviting": post(SITE_OWNER),
    "home": get(ACCOUNTS),
    "load_example": post(ACCOUNTS),
    "start_campaign": both(ACCOUNTS),
    "campaign_settings": both(GMS),
    "delete_campaign": both(GMS),
    "house_rules": {"GET": MEMBERS, "POST": GMS},
    "poll": get(MEMBERS),
    "people": get(MEMBERS),
    "change_role": post(GMS),
    "remove_member": both(ITS_PLAYER),
    "view_as": post(GMS),
    "view_as_gm": post(MEMBERS),
    "invite": both(GMS),
    "invitation": get(GMS),
    "withdraw_invitation": post(GMS),
    "roster": get(MEMBERS),
    "roster_act": post(GMS),
    "exchange": both(GMS),
    "roster_template": get(GMS),
    "export_roster": get(GMS),
    "export_campaign": get(GMS),
    "export_character": get(ITS_PLAYER),
    "import_campaign": both(ACCOUNTS),
    "character_schema": get(ANYONE),
    "create": both(MEMBERS),
    "create_preview": post(MEMBERS),
    "create_stats": post(MEMBERS),
    "roll_npcs": both(GMS),
    "species": get(MEMBERS),
    "new_species": both(GMS),
    "edit_species": both(GMS),
    "delete_species": post(GMS),
    "players_read": get(GMS),
    "journal": get(MEMBERS),
    "new_note": both(MEMBERS),
    "preview_note": post(MEMBERS),
    "note": get(MEMBERS),
    "edit_note": both(ITS_PLAYER),
    "pin_note": post(ITS_PLAYER),
    "delete_note": post(ITS_PLAYER),
    "clock": both(GMS),
    "step": get(GMS),
    "undo": post(GMS),
    "clock_preview": post(GMS),
    "calendar": both(GMS),
    "aging": both(GMS),
    "wound_rules": both(GMS),
    "create_object": both(GMS),
    "operators": post(GMS),
    "rolls": {"GET": MEMBERS, "POST": GMS},
    "send_roll": get(GMS),
    "stash": both(MEMBERS),
    "encounters": get(MEMBERS),
    "plan_encounter": both(GMS),
    "replan_encounter": both(GMS),
    "encounter": both(GMS),
    "end_encounter": both(GMS),
    "fight_act": both(GMS),
    "fight_odds": post(GMS),
    "fight_turn": post(GMS),
    "fight_arrange": post(GMS),
    "roll": both(ITS_PLAYER),
    "give": both(ITS_PLAYER),
    "uses": both(ITS_PLAYER),
    "gear_tray": both(ITS_PLAYER),
    "place_item": post(ITS_PLAYER),
    "count_item": post(ITS_PLAYER),
    "new_counter": both(ITS_PLAYER),
    "edit_counter": both(ITS_PLAYER),
    "count": post(ITS_PLAYER),
    "new_effect": both(GMS),
    "end_effect": post(GMS),
    "rules_reference": get(ANYONE),
    "rules_chapter": get(ANYONE),
    "rules_calculator": get(ANYONE),
    "sheet": get(ITS_PLAYER),
    "edit_sheet": both(ITS_PLAYER),
    "recompute": post(ITS_PLAYER),
    "new_row": get(ITS_PLAYER),
    "changes": get(ITS_PLAYER),
    "change_portrait": both(ITS_PLAYER),
    "portrait": get(MEMBERS),
    "device": get(ACCOUNTS),
    "danger": get(ITS_PLAYER),
    "health_history": get(ITS_PLAYER),
    "record_health": both(WOUNDING),
    "undo_health": post(GMS),
    "sheet_pdf": get(ITS_PLAYER),
    "print": get(MEMBERS),
    "set_paper": post(MEMBERS),
    "print_pack": post(MEMBERS),
    "print_cards": post(GMS),
    "summary_pdf": get(GMS),
    "blank_pdf": get(MEMBERS),
    "reference_pdf": get(MEMBERS),
    "job": get(GMS),
    "print_job": get(GMS),
    "job_pdf": get(GMS),
    "admin:index": get(ADMIN),
    "admin:login": get(ADMIN),
    "admin:logout": post((LOGIN, FORBIDDEN, FORBIDDEN, FORBIDDEN, LOGIN)),
    "admin:password_change": get(ADMIN),
    "admin:password_change_done": get(ADMIN),
    "admin:autocomplete": get(NOBODY_IN_ADMIN),
    "admin:jsi18n": get(ADMIN),
    "admin:app_list": get(ADMIN),
    "admin:characters_injury_changelist": get(ADMIN),
    "admin:characters_injury_add": get(ADMIN),
    "admin:characters_injury_change": both(ADMIN),
    "admin:characters_character_changelist": get(ADMIN),
    "admin:characters_character_change": both(ADMIN),
    "admin:campaign_campaign_changelist": get(ADMIN),
    "admin:campaign_campaign_change": both(ADMIN),
}
