from app.accounts.access import current_actor
from app.agenda import profile
from app.agenda.profile_fields import Profile, ProfileChanges
from app.core.api import Api

api = Api("profile")


@api.operation("GET", "/profile")
def read() -> Profile:
    """The caller's time zone, language and day profile."""
    return profile.stated(current_actor())


@api.operation("PUT", "/profile")
def change(body: ProfileChanges) -> Profile:
    """Change any part of the profile. Null clears whatever is optional."""
    profile.change(current_actor(), body)
    return profile.stated(current_actor())
