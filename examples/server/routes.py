"""The routes, and who may use each. One that uses the store is `async`, to stay on its thread."""

import secrets
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import screens
from choices import LEVELS, choices
from fastapi import APIRouter, Depends, Header, HTTPException, Query, Response
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field
from store import ConflictError, Game, Store
from thinking import Thinker

import bowers

LONGEST_WAIT = 20  # Seconds. Proxies commonly cut a request off at 30 or 60.


class NewGame(BaseModel, extra="forbid", strict=True):
    """A variant and any settings. There is no seed: whoever chose it would know every card."""

    variant: str = "five-card"
    stick_the_dealer: bool | None = None
    illegal_play_penalty: bool | None = None
    target: int | None = None
    house_rules: list[str] | None = None
    bot: int | None = Field(None, ge=min(LEVELS), le=max(LEVELS))

    def rules(self) -> bowers.Ruleset:
        settings = self.model_dump(exclude={"variant", "bot"}, exclude_none=True)
        return bowers.find_ruleset(self.variant)(**settings)


class NewSeat(BaseModel, extra="forbid"):
    """A client that makes its own token can ask again if the answer is lost."""

    name: str = ""
    token: str = Field(default_factory=secrets.token_urlsafe, pattern="^[A-Za-z0-9_-]{32,128}$")


class Seen(BaseModel, extra="forbid"):
    """The scene that the player acted on. A cursor can recur after an undo, and a stamp cannot."""

    stamp: str | None = None
    cursor: int | None = None

    def check(self, game: Game, player: int) -> None:
        now = bowers.scene(game.state, player)
        if self.stamp not in (None, now["stamp"]) or self.cursor not in (None, now["cursor"]):
            raise ConflictError("the game has moved on since this move was chosen")


class NewMove(Seen):
    move: str


class Viewer(NamedTuple):
    """Who is looking at which game. A spectator is no player."""

    game: Game
    player: int | None


def all_routes(store: Store, thinker: Thinker) -> APIRouter:
    async def seated(
        game: str, bearer: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]
    ) -> Viewer:
        """Tell who is asking from their token, and never from what they claim."""
        found = store.game(game)
        if (player := found.player_with(bearer.credentials)) is None:
            raise HTTPException(403, "this token is not for a seat in this game")
        thinker.wake_bot(found)
        return Viewer(found, player)

    async def watching(key: str) -> Viewer:
        thinker.wake_bot(found := store.watched_by(key))
        return Viewer(found, None)

    routes = lobby_routes(store)
    routes.include_router(player_routes(store, thinker, seated), prefix="/games/{game}")
    routes.include_router(screen_routes(store, thinker, seated), prefix="/games/{game}")
    routes.include_router(screen_routes(store, thinker, watching), prefix="/watch/{key}")
    return routes


def lobby_routes(store: Store) -> APIRouter:
    """Starting a game and joining one, which need no token."""
    routes = APIRouter()

    @routes.get("/choices")
    def get_choices() -> dict[str, Any]:
        return choices()

    @routes.post("/rules")
    def describe_choice(body: NewGame) -> dict[str, Any]:
        return {"sections": bowers.describe(body.rules())}

    @routes.post("/games", status_code=201)
    async def create_game(body: NewGame) -> dict[str, str]:
        bot_name = body.bot and f"{LEVELS[body.bot]} bot"
        return {"game": store.add(bowers.new_game(body.rules()), bot_name, body.bot)}

    @routes.get("/games/{game}")
    async def get_invitation(game: str) -> dict[str, Any]:
        return screens.about(store.game(game))

    @routes.post("/games/{game}/seats", status_code=201)
    async def take_seat(game: str, body: NewSeat | None = None) -> dict[str, int | str]:
        body = body or NewSeat()
        return {"player": store.take_seat(game, body.name, body.token), "token": body.token}

    return routes


def player_routes(store: Store, thinker: Thinker, seated: Callable[..., Any]) -> APIRouter:
    """What only a player may do."""
    routes = APIRouter()
    Player = Annotated[Viewer, Depends(seated)]  # noqa: N806 - it is a type

    @routes.get("/view")
    async def get_view(who: Player) -> Response:
        return view_for(who.game, who.player)

    @routes.get("/narration")
    async def get_narration(who: Player) -> dict[str, list[str]]:
        ended = bowers.last_hand(who.game.state, who.player)
        return {
            "hand": list(bowers.narrate(bowers.view(who.game.state, who.player))),
            "last_hand": [] if ended is None else list(bowers.narrate(ended)),
        }

    @routes.post("/moves")
    async def make_move(
        body: NewMove, who: Player, prefer: Annotated[str, Header()] = ""
    ) -> Response:
        body.check(who.game, who.player)
        try:
            game = store.move(who.game, who.player, body.move)
        except bowers.IllegalMoveError as error:
            raise ConflictError(error.to_text(screens.called(who.game, who.player))) from error
        thinker.wake_bot(game)
        # A view has every earlier hand's result, which a page that draws scenes does not need.
        return Response(None, 204) if prefer == "return=minimal" else view_for(game, who.player)

    @routes.post("/resignation")
    async def resign(who: Player) -> Response:
        game = store.rewrite(who.game, bowers.resign(who.game.state, who.player))
        return view_for(game, who.player)

    @routes.post("/undo")
    async def take_back(who: Player, body: Seen | None = None) -> Response:
        if who.game.bot is None:
            raise ConflictError("a move can be taken back only against a bot")
        (body or Seen()).check(who.game, who.player)
        game = store.rewrite(who.game, bowers.undo(who.game.state, player=who.player))
        return view_for(game, who.player)

    @routes.get("/hint")
    async def get_hint(who: Player) -> dict[str, str]:
        if who.game.bot is None:
            raise ConflictError("hints are given only against a bot")
        if who.game.state.turn != who.player:
            raise ConflictError("hints are given only on your turn")
        stamp = bowers.scene(who.game.state, who.player)["stamp"]
        return {**await thinker.hint(who.game.state), "stamp": stamp}

    @routes.delete("", status_code=204)
    async def cancel_game(who: Player) -> None:
        store.cancel(who.game.id)

    return routes


def screen_routes(store: Store, thinker: Thinker, viewer: Callable[..., Any]) -> APIRouter:
    """What a player and a spectator may both ask, each from where they sit."""
    routes = APIRouter()
    Anyone = Annotated[Viewer, Depends(viewer)]  # noqa: N806 - it is a type

    @routes.get("/rules")
    def describe_game(who: Anyone) -> dict[str, Any]:
        return {"sections": bowers.describe(who.game.state.rules)}

    @routes.get("/scenes")
    async def get_scenes(
        who: Anyone,
        since: Annotated[int | None, Query(ge=0)] = None,
        stamp: str | None = None,
        wait: str | None = None,
    ) -> Response:
        game, player = who
        if since is not None and since > bowers.scene(game.state, player)["cursor"]:
            raise HTTPException(422, "since is beyond the end of this game's log")
        if wait == screens.version(game, player):
            await store.change_in(game.id, LONGEST_WAIT)
            game = store.game(game.id)
        start = stamp or since
        steps = None if start is None else screens.steps_since(game, player, start)
        news = {"version": screens.version(game, player), "afresh": steps is None, "scenes": steps}
        if steps is None:
            names = screens.called(game, player)
            news["scenes"] = [bowers.scene(game.state, player, names=names, since=since or 0)]
        return JSONResponse({**screens.about(game), **news})

    @routes.get("/review")
    def get_review(who: Anyone) -> Response:
        scenes = screens.open_scenes(finished(who.game))
        return JSONResponse({**screens.about(who.game), "scenes": list(scenes)})

    @routes.get("/corrections")
    async def get_corrections(who: Anyone) -> Response:
        if (found := store.review(finished(who.game).id)) is None:
            thinker.start_review(who.game)
        return JSONResponse({"corrections": found}, 202 if found is None else 200)

    return routes


def finished(game: Game) -> Game:
    if not game.state.is_over:
        raise ConflictError("a game can be looked back on only once it is over")
    return game


def view_for(game: Game, player: int) -> Response:
    """Turn a game into a response that holds only what one player has seen."""
    return Response(bowers.view(game.state, player).to_json(), media_type="application/json")
