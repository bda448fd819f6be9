import pytest

from tests.support.moderation import Moderator


@pytest.fixture
def moderator(club):
    return Moderator(club)
