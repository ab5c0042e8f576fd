"""A run's state as people see it, which tells more apart than its stored status."""

from app.supervisor.models import Review, Status


def of(review: Review) -> str:
    if review.stopping:
        return "pausing" if review.stopping is Status.PAUSED else "cancelling"
    if review.is_suggesting_again:
        return "running"
    if review.status is Status.COMPLETED and review.suggestion_error:
        return "unsuggested"
    if review.status is Status.NO_CHANGE and review.missed_spaces:
        return "no_permission_in_part"
    spaces = set(review.scope.get("spaces", ()))
    if review.status is Status.FAILED and spaces:
        if spaces.issubset(review.missed_spaces):
            return "no_permission"
        if spaces.issubset(review.scope.get("archived", ())):
            return "unavailable"
    return review.status.value
