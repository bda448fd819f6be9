import pytest

from tests.support.moderation import Moderator


@pytest.fixture(scope="module")
def moderator(club):
    return Moderator(club)
