"""A moderator who uses the API."""

from secrets import token_hex

from tests.support.clients import Client, ok


class Moderator(Client):
    def __init__(self, club, name=None):
        member = club.account(name)
        super().__init__(club.url, member.token, {"id": member.id, "name": member.name})
        club.sql(f"UPDATE players SET moderator = true WHERE id = {self.id}")

    def act(self, path, method="POST", **body):
        return self.request(method, f"/api/moderation/{path}", {"reason": "For cause", **body})

    def on(self, member, act, **body):
        return self.act(f"members/{member.id}/{act}", **body)

    def see(self, path, **query):
        return ok(self.get(f"/api/moderation/{path}", params=query))

    def log_of(self, member):
        """The kinds of act, oldest first."""
        return [act["kind"] for act in reversed(self.see("log", player=member.id)["acts"])]

    def add_member(self, name=None, **start):
        """A new member with no login, as a stranger who has that id and name."""
        return Client(self.url, None, ok(self.act("members", name=name or f"Member {token_hex(4)}", **start)))

    def send_roster(self, content, headers=(), **query):
        return self.post("/api/moderation/members/import", content=content, params=query, headers=headers)

    def roster(self, **query):
        """The members by name."""
        return {member["name"]: member for member in self.see("roster", **query)["members"]}

    def claim_token(self, member):
        return ok(self.on(member, "claim"))["links"][0]["token"]
