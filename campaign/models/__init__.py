from campaign.models.accounts import PasswordReset, User
from campaign.models.campaigns import Authored, Campaign, RuleChange
from campaign.models.discord import DiscordChannel
from campaign.models.jobs import Job, JobFile
from campaign.models.mail import MailCheck
from campaign.models.members import Invitation, Member, Role
from campaign.models.receipts import Receipt
from campaign.models.tokens import ApiToken

__all__ = [
    "ApiToken",
    "Authored",
    "Campaign",
    "DiscordChannel",
    "Invitation",
    "Job",
    "JobFile",
    "MailCheck",
    "Member",
    "PasswordReset",
    "Receipt",
    "Role",
    "RuleChange",
    "User",
]
