from campaign.models.accounts import PasswordReset, User
from campaign.models.campaigns import Authored, Campaign, RuleChange
from campaign.models.members import Invitation, Member, Role

__all__ = ["Authored", "Campaign", "Invitation", "Member", "PasswordReset", "Role", "RuleChange", "User"]
