"""The state of every page, for the tests that look at them all."""

from playwright.sync_api import expect

from tests.support import seasons
from tests.support.clients import give_up, ok, start, step
from tests.support.moderation import Moderator
from tests.support.waiting import until


def arrange_tour(club):
    """Who looks, and each state that they look at: its path, a sign that it is ready, and what to press.

    A state that no path leads to is a function, which brings the pages there.
    """
    rival = club.account("مرحبا " * 5)
    stranger = (None, [("/", "#puzzle-board .movable"), ("/account", "#login-form"), ("/mistakes?review=none", "h1")])
    return [_moderator(club, rival), _student(club, rival), stranger]


def _reviewed(me, rival, **options):
    played = start(me, rival, cube=False, **options)
    for _ in range(8):
        played = step(played, me, rival)
    played = give_up(played, me, rival)
    review = ok(me.post(f"/api/tables/{played['id']}/review"))
    until(lambda: me.read(played, "review")["status"] == "done", 60)
    return played, review


def _student(club, rival):
    """The study room is open only to a player with nothing at stake."""
    me = club.guest()
    _reviewed(me, rival)
    position = {"id": "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:2:3:0:7:10"}
    ok(me.request("PUT", "/api/notes", {**position, "text": "W" * 200}))
    shared = ok(me.post("/api/shared", {**position, "title": "W" * 80, "question": "W" * 300}))
    # Auto, Hint and Chat leave the status the least room.
    race = club.arrange(_against_computer(me, kind="match", length=3), white={6: 15}, orange={6: 15})

    def lost_to_the_computer(pages):
        table = club.arrange(_against_computer(me, kind="match", length=3), dice=(6, 5))
        _watch_third_game_end(pages, table, lambda: me.do(table, "resign_match"))

    draft = ok(me.post("/api/recordings", {"white": rival.name, "orange": "42", "length": 7}))["id"]
    rolls = [{"type": "roll", "dice": [3, 1], "steps": [[8, 2]]}, {"type": "roll", "dice": [2, 2]}]
    ok(me.post(f"/api/recordings/{draft}/edits", {"seq": 0, "game": 0, "at": 0, "entries": rolls}))

    return me, [
        ("/record", "#drafts li"),
        (f"/record/{draft}", "#plays button"),
        ("/reviews", "main bdi"),
        ("/insights", "#figures"),
        ("/drills", ".movable"),
        (f"/drills?collection={shared['id']}", ".movable"),
        ("/learn/strategy", "#doubling-choices button"),
        ("/notes", "#notes li", "Edit"),
        ("/collections", "#singles a"),
        (f"/collections/{shared['id']}", "#positions .checker"),
        (f"/shared/{shared['link']}", "#positions .checker"),
        ("/openings", "#rolls button"),
        (f"/t/{race['id']}", "main:has(#race:visible) #hint:visible"),
        lost_to_the_computer,
    ]


def _against_computer(me, **options):
    return me.do(me.open(computer=1, **options), "ready", seed="w")


def _watch_third_game_end(pages, table, end):
    """One-click moves are suggested only on the card of a game that the page saw played, from the third on."""
    for page in pages:
        page.sit(table).page.evaluate("localStorage['barpoint.played'] = JSON.stringify(['first', 'second'])")
    end()
    for page in pages:
        page["#one-click-offer"].wait_for()
        page.settle()


def _club_evenings(me, rival):
    """Entering the two puts them on the roster, so that they can record casual matches."""
    evening = ok(me.post("/api/tournaments", {"name": "W" * 80, "format": "swiss", "venue": "board"}))
    ok(me.post(f"/api/tournaments/{evening['id']}/entries", {"players": [me.id, rival.id]}))
    for player, opponent in ((me, rival), (rival, me)):
        ok(player.post("/api/me/casual-matches", {"opponent": opponent.id, "won": True, "length": 25}))
    return [(f"/tournaments/{evening['id']}", "#tick-others li"), ("/casual", "main:has(#record:visible) #recorded li")]


def _moderator(club, rival):
    me = Moderator(club, "W" * 32)
    played, review = _reviewed(me, rival, wager=5, rated=True, public=True)
    totals = me.read(played, "review")["result"]["players"]
    blunderer = max(totals, key=lambda seat: totals[seat]["blunders"])
    unreviewed = give_up(step(start(me, rival), me, rival), me, rival)
    match = {"kind": "match", "length": 25, "clock": {"delay_seconds": 3000}, "wager": 5, "rated": True, "public": True}
    moving = club.arrange(start(me, rival, **match), dice=(6, 6), orange={13: 15}, score=(20, 20))
    rival.do(moving, "chat", text="long" * 100)
    doubled = rival.do(club.arrange(start(me, rival, **match), turn="orange"), "double")
    money = {"wager": 5, "rated": True, "jacoby": True, "beavers": True, "variant": "nackgammon"}
    may_beaver = rival.do(club.arrange(start(me, rival, **money, turn_days=3), turn="orange"), "double")
    confirming = ok(rival.join(me.open(**money)))
    slow = [club.arrange(start(me, rival, turn_days=14), turn=turn, dice=(6, 5)) for turn in ("white", "orange")]
    ok(me.request("PATCH", f"/api/tables/{slow[1]['id']}/visit", {"seq": slow[1]["seq"]}))
    free = me.open(kind="free")
    names = {"white": "W" * 32, "orange": "ش" * 32}
    shared, earlier = (me.do(me.open(one_device=True, names=names), "ready", seed="w") for _ in range(2))
    give_up(earlier, me, me)
    ok(me.post("/api/me/keys", {"name": "W" * 64}))
    said = rival.read(moving, "chat")["messages"][0]
    report = {"player": rival.id, "table": moving["id"], "message": said["id"], "reason": said["text"]}
    ok(club.guest().post("/api/reports", report))
    link = ok(me.on(rival, "link", reason=said["text"]))
    tournaments = [*_tournaments(me, rival), *_seasons(club, me, rival)]

    def on_a_turn_timer(pages):
        """Opened only now, because the timer is shorter than a tour."""
        table = club.arrange(start(me, rival, wager=5, rated=True, turn_seconds=300), dice=(6, 5), white={24: 15})
        for page in pages:
            page.sit(table)[".movable"].first.wait_for()
            page.settle()

    def lost_for_tokens(pages):
        table = start(me, rival, wager=5, rated=True)
        _watch_third_game_end(pages, table, lambda: give_up(table, me, rival))

    return me, [
        (f"/moderation#members-{rival.id}", "body:has(#members li) .member li"),
        ("/moderation/reports", ".talk"),
        ("/moderation#links", "#links li"),
        ("/moderation/roster", "#members li"),
        ("/moderation/look", "#words"),
        (f"/link#{me.claim_token(me.add_member('M' * 32))}", "#claim-preview td"),
        ("/moderation#texts", "textarea"),
        (f"/link#{link['token']}", "#reset"),
        ("/", "main:has(.movable) #mine li"),
        ("/", "#mine li", "Custom game"),
        ("/", "#mine li", "One device"),
        (f"/t/{shared['id']}", ".movable", "Give up"),
        ("/account", "#keys li"),
        ("/account", "#password-form", "Change colours"),
        ("/account", "#password-form", "Preferences"),
        ("/leaderboard", "#members tr"),
        *_club_evenings(me, rival),
        ("/leaderboard", "#bell-count:not(:empty)", "Notices"),
        ("/learn", "#off-board .movable"),
        ("/learn/tavli", "#runner-board .movable"),
        ("/reviews", "#file"),
        (f"/players/{me.id}", "#pr-graph svg"),
        ("/position?id=-b----E-C---eE---c-e----B-:0:0:1:31:2:4:0:7:10", ".checker"),
        ("/position", "#answer button"),
        ("/position?id=plakoto:24x12,13,6p,5:24x13,20p,19:65", "#legal button"),
        (f"/players/{rival.id}", "#against h2"),
        ("/t/nowhere", "h1"),
        (f"/t/{me.open()['id']}", ".invite"),
        (f"/t/{rival.open(wager=5, public=True)['id']}", "#card form"),
        (f"/t/{confirming['id']}", ".facts"),
        (f"/t/{moving['id']}", ".movable"),
        (f"/t/{moving['id']}", ".movable", "Give up"),
        (f"/t/{moving['id']}", "main:has(#chat-lines p) .movable", "Chat"),
        on_a_turn_timer,
        (f"/t/{doubled['id']}", "[data-answer=take]"),
        (f"/t/{may_beaver['id']}", "[data-answer=beaver]"),
        (f"/t/{me.open(turn_days=3)['id']}", ".invite"),
        (f"/t/{slow[1]['id']}", "#next"),
        lost_for_tokens,
        (f"/t/{played['id']}", ".payout"),
        (f"/t/{played['id']}", ".payout", "Check the dice"),
        (f"/t/{unreviewed['id']}/replay", ".move-list button"),
        (f"/reviews/{review['id']}", ".totals"),
        (f"/mistakes?review={review['id']}&seat={blunderer}", ".movable"),
        ("/drills", "#why", "Add a position"),
        *tournaments,
        (f"/t/{free['id']}", "main:has(#log-lines p) .checker"),
        (f"/t/{free['id']}#analysis", "#load-id"),
    ]


def _tournaments(me, rival):
    def create(kind, count, **options):
        made = ok(me.post("/api/tournaments", {"name": "W" * 64, "format": kind, **options}))
        path = f"/tournaments/{made['id']}"
        if count:
            ok(me.post(f"/api{path}/entries", {"names": [f"{n:02} {'ش' * 29}" for n in range(count)]}))
        return path

    gathering = create("swiss", 3, venue="board")
    bracketed, league, finished = (
        create(kind, count, venue="board")
        for kind, count in (("double_elimination", 20), ("round_robin", 9), ("swiss", 1))
    )
    online = create("swiss", 0, fee=5, turn_days=3)
    for player, path in ((me, online), (rival, online), (me, finished)):
        ok(player.post(f"/api{path}/entries", {}))
    first = {
        path: ok(me.post(f"/api{path}/start", {}))["pairings"][0] for path in (bracketed, league, finished, online)
    }
    ok(me.post(f"/api{finished}/pairings/{first[finished]['id']}/result", {"winner": 2}))
    ok(me.post(f"/api{online}/announcements", {"text": "long" * 100}))
    return [
        ("/tournaments", "#over li", "New tournament"),
        (gathering, "#entrants li"),
        (bracketed, "#losers-bracket li"),
        (league, ".meeting"),
        (finished, ".champion"),
        (online, "#next [role=timer]"),
        (f"/t/{first[online]['table']}", "#card [role=timer]"),
    ]


def _seasons(club, me, rival):
    season, others = seasons.create(me, name="W" * 64, best=1), [club.account(name) for name in ("101", "102")]
    for _ in range(4):
        seasons.evening(me, [rival, me], name="W" * 64, season=season["id"])
    league = ok(seasons.league(me, [me, rival], others, name="W" * 64, names="12", move=1))
    seasons.played_league(me, league, [me, rival, *others])
    return [
        ("/seasons", "#current li", "New season"),
        (f"/seasons/{season['id']}", "#points s"),
        (f"/seasons/{league['id']}", "[data-moves]", "Next season"),
    ]


def each_stop(page, stops, translated=str):
    return each_stop_together({page: translated}, stops)


def each_stop_together(pages, stops):
    """Bring several pages, each given with its translator, to each stop. They load side by side, which is quicker."""
    for stop in stops:
        if callable(stop):
            stop(pages)
            yield stop.__name__
            continue
        path, ready, *buttons = stop
        for page in pages:
            # An address that differs only after its # would not be loaded afresh.
            if page.page.url.partition("#")[0] == page.url + path.partition("#")[0]:
                page.page.goto("about:blank")
            page.page.goto(page.url + path, wait_until="commit")
        for page, translated in pages.items():
            page.page.wait_for_load_state()
            page[ready].first.wait_for()
            for name in buttons:
                # The chat is a sheet on a phone, and a tab at a desk.
                tab = page.page.get_by_role("tab", name=translated(name), exact=True)
                page.button(translated(name)).or_(tab).click()
                expect(page["dialog, #chat-tab[aria-selected=true]"]).to_be_visible()
            page.settle()
        yield f"{path} {buttons}"
