"""How a match moves the ratings of those who played it."""

from collections.abc import Mapping

from openskill.models import BradleyTerryFull

from .records import Skill

# Every pair of people is a win, a draw or a loss, so a shared place is worth the mean of the places it covers.
# beta sets the scale: a lead of about 250 points is odds of e to 1. tau keeps a regular's rating from freezing.
_MODEL = BradleyTerryFull(beta=25 / 6, tau=25 / 300)

# One opponent moves mu by less than sigma² / sqrt(sigma² + 2 beta²), which at this sigma is 100 points as shown.
_MAX_SIGMA = 4.25


def rate(skills: Mapping[int, Skill], places: Mapping[int, int]) -> dict[int, Skill]:
    """Each person's skill after a match. A lower place is better; places may tie and may have gaps."""
    if len(skills) < 2:
        return dict(skills)
    # Sums of floats depend on their order, so sort by value: a recount must agree even if people are renumbered.
    users = sorted(skills, key=lambda user: (places[user], skills[user].mu, skills[user].sigma))
    teams = [[_MODEL.rating(skills[user].mu, min(skills[user].sigma, _MAX_SIGMA))] for user in users]
    rated = dict(zip(users, _MODEL.rate(teams, ranks=[places[user] for user in users]), strict=True))
    # The model sums its changes over all opponents. Taking the mean puts as much at stake at any size of table.
    opponents = len(users) - 1
    return {
        user: Skill(old.mu + (rated[user][0].mu - old.mu) / opponents, rated[user][0].sigma, old.matches + 1)
        for user, old in skills.items()
    }
