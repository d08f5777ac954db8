from campaign.models.accounts import PasswordReset, User
from campaign.models.campaigns import Authored, Campaign, RuleChange
from campaign.models.members import Invitation, Member, Role
from campaign.models.receipts import Receipt

__all__ = ["Authored", "Campaign", "Invitation", "Member", "PasswordReset", "Receipt", "Role", "RuleChange", "User"]
