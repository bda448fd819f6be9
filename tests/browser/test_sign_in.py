"""Signing in through a real OpenID Connect provider, in a club without passwords."""

from contextlib import closing

from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST
from tests.support.moderation import Moderator
from tests.support.provider import Provider


def test_a_newcomer_is_admitted_leaves_and_is_told_when_the_provider_is_down(visit, own_club):
    with closing(Provider()) as provider:
        club = own_club(**provider.settings, no_passwords=True, closed_registration=True)
        token = Moderator(club, "Ann").act("links").json()["token"]
        url = f"http://{PLAIN_HOST}:{club.port}"  # another site than the provider's, as cookies see it
        visitor = visit(url=url).go(f"/link#{token}")
        visitor.press("Sign in with Acme <ID>")
        visitor["[name=subject]"].fill("newcomer")
        visitor["[name=name]"].fill("Ann")
        visitor.press("Log in")
        expect(visitor["#named"]).to_contain_text("Ann 2")

        visitor.press("Log out")
        visitor.page.wait_for_url(f"{url}/")
        visitor.go("/account?next=/learn")
        provider.behave(down=True)
        visitor.press("Sign in with Acme <ID>")
        expect(visitor[".problem"]).to_contain_text("cannot be reached")
        provider.behave()
        visitor.press("Sign in with Acme <ID>")
        visitor.page.wait_for_url(f"{url}/learn")

        visitor.go("/account").press("Delete my account")
        club.sql("UPDATE logins SET at = at - 3600000")
        visitor.press("Delete it")
        visitor.press("Sign in with Acme <ID>")
        visitor.page.wait_for_url(f"{url}/account#deletion-form")
        visitor.press("Delete my account")
        visitor.press("Delete it")
        visitor.reads("#notice", "Your account has been deleted.")
