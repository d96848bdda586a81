"""A euchre server and its web page, on this machine only. It needs fastapi and uvicorn."""

import argparse
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import screens
import uvicorn
from choices import LEVELS, choices, summary
from fastapi import (
    APIRouter,
    BackgroundTasks,
    Depends,
    FastAPI,
    HTTPException,
    Query,
    Request,
    Response,
)
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field, StringConstraints
from store import GameFullError, Seat, Store, UnknownGameError
from thinking import Thinker

import bowers

PAGE = Path(__file__).parent / "page"

# The library's messages depend only on what the mover can see, so they are safe to send.
STATUS = {
    UnknownGameError: 404,
    GameFullError: 409,
    bowers.IllegalMoveError: 409,
    bowers.NotationError: 422,
    bowers.RulesetError: 422,
}


class NewGame(BaseModel, extra="forbid", strict=True):
    """A variant and any settings. There is no seed: whoever chose it would know every card."""

    variant: str = "five-card"
    stick_the_dealer: bool | None = None
    illegal_play_penalty: bool | None = None
    target: int | None = None
    house_rules: list[str] | None = None
    bot: int | None = Field(None, ge=min(LEVELS), le=max(LEVELS))


class NewSeat(BaseModel, extra="forbid"):
    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=24)] = ""


class NewMove(BaseModel, extra="forbid"):
    """A move, and the cursor of the scene that it was chosen from."""

    move: str
    cursor: int | None = None


class Viewer(NamedTuple):
    """Who is looking at which game. A spectator is no player."""

    game: str
    player: int | None


class PageFiles(StaticFiles):
    """The page's files, which a browser must check for changes before it uses its copy."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"
        return response


def create_app(store: Store) -> FastAPI:
    thinker = Thinker(store)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        thinker.stop()

    def seated(
        game: str,
        bearer: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())],
        afterwards: BackgroundTasks,
    ) -> Viewer:
        """Tell who is asking from their token, and never from what they claim."""
        player = store.player_with(game, bearer.credentials)
        if player is None:
            raise HTTPException(403, "this token is not for a seat in this game")
        afterwards.add_task(thinker.wake_bot, game)
        return Viewer(game, player)

    def watching(key: str, afterwards: BackgroundTasks) -> Viewer:
        game = store.watched_by(key)
        afterwards.add_task(thinker.wake_bot, game)
        return Viewer(game, None)

    app = FastAPI(title="bowers example server", lifespan=lifespan)
    app.include_router(lobby_routes(store))
    app.include_router(player_routes(store, seated), prefix="/games/{game}")
    app.include_router(screen_routes(store, thinker, seated), prefix="/games/{game}")
    app.include_router(screen_routes(store, thinker, watching), prefix="/watch/{key}")
    app.mount("/page", PageFiles(directory=PAGE))
    app.add_middleware(GZipMiddleware, compresslevel=1)
    app.add_exception_handler(RequestValidationError, malformed)
    for kind in STATUS:
        app.add_exception_handler(kind, refuse)
    return app


def lobby_routes(store: Store) -> APIRouter:
    """Starting a game and joining one, which need no token."""
    routes = APIRouter()

    @routes.get("/", include_in_schema=False)
    def get_page() -> Response:
        return FileResponse(PAGE / "index.html", headers={"Cache-Control": "no-cache"})

    @routes.get("/choices")
    def get_choices() -> dict[str, Any]:
        return choices()

    @routes.post("/games", status_code=201)
    def create_game(body: NewGame) -> dict[str, str]:
        settings = body.model_dump(exclude={"variant", "bot"}, exclude_none=True)
        rules = bowers.find_ruleset(body.variant)(**settings)
        bot = Seat(f"{LEVELS[body.bot]} bot", body.bot) if body.bot else None
        return {"game": store.add(bowers.new_game(rules), bot)}

    @routes.get("/games/{game}")
    def get_invitation(game: str) -> dict[str, Any]:
        return about(store, game, store.load(game))

    @routes.post("/games/{game}/seats", status_code=201)
    def take_seat(game: str, body: NewSeat | None = None) -> dict[str, int | str]:
        name = body.name if body else ""
        if name.casefold() == "you":
            raise HTTPException(422, 'choose another name: each screen calls its own player "you"')
        player, token = store.take_seat(game, name)
        return {"player": player, "token": token}

    return routes


def player_routes(store: Store, seated: Callable[..., Viewer]) -> APIRouter:
    """What only a player may do."""
    routes = APIRouter()
    Player = Annotated[Viewer, Depends(seated)]  # noqa: N806 - it is a type

    @routes.get("/view")
    def get_view(who: Player) -> Response:
        return view_for(store.load(who.game), who.player)

    @routes.get("/narration")
    def get_narration(who: Player) -> dict[str, list[str]]:
        state = store.load(who.game)
        ended = bowers.last_hand(state, who.player)
        return {
            "hand": list(bowers.narrate(bowers.view(state, who.player))),
            "last_hand": [] if ended is None else list(bowers.narrate(ended)),
        }

    @routes.post("/moves")
    def make_move(body: NewMove, who: Player) -> Response:
        def move(state: bowers.State) -> bowers.State:
            if body.cursor not in (None, screens.cursor(state)):
                raise HTTPException(409, "the game has moved on since this move was chosen")
            return bowers.apply(state, body.move, player=who.player)

        return view_for(store.update(who.game, move), who.player)

    @routes.post("/resignation")
    def resign(who: Player) -> Response:
        state = store.update(who.game, lambda state: bowers.resign(state, who.player))
        return view_for(state, who.player)

    return routes


def screen_routes(store: Store, thinker: Thinker, viewer: Callable[..., Viewer]) -> APIRouter:
    """What a player and a spectator may both ask, each from where they sit."""
    routes = APIRouter()
    Anyone = Annotated[Viewer, Depends(viewer)]  # noqa: N806 - it is a type

    def finished(game: str) -> bowers.State:
        if not (state := store.load(game)).is_over:
            raise HTTPException(409, "a game can be looked back on only once it is over")
        return state

    @routes.get("/scenes")
    def get_scenes(who: Anyone, since: Annotated[int | None, Query(ge=0)] = None) -> Response:
        state = store.load(who.game)
        if since is not None and since > screens.cursor(state):
            raise HTTPException(422, "since is beyond the end of this game's log")
        told = about(store, who.game, state)
        scenes = screens.scenes(state, who.player, told["names"], since)
        return JSONResponse({**told, "scenes": scenes})

    @routes.get("/review")
    def get_review(who: Anyone) -> Response:
        state = finished(who.game)
        told = about(store, who.game, state)
        scenes = screens.open_scenes(state, who.player, told["names"])
        return JSONResponse({**told, "scenes": list(scenes)})

    @routes.get("/corrections")
    def get_corrections(who: Anyone, afterwards: BackgroundTasks) -> Response:
        finished(who.game)
        if (found := store.review(who.game)) is None:
            afterwards.add_task(thinker.start_review, who.game)
        return JSONResponse({"corrections": found}, 202 if found is None else 200)

    return routes


def about(store: Store, game: str, state: bowers.State) -> dict[str, Any]:
    """Say what a game is and who is in it, without its id or any card."""
    return {
        "rules": summary(state.rules),
        "names": screens.names(store.seats(game)),
        "watch": store.watch_key(game),
    }


def view_for(state: bowers.State, player: int) -> Response:
    """Turn a game into a response that holds only what one player has seen."""
    return Response(bowers.view(state, player).to_json(), media_type="application/json")


def malformed(request: Request, error: RequestValidationError) -> Response:
    # FastAPI's own answer repeats the input, and fails if that is not valid Unicode.
    faults = [f"{fault['loc'][-1]!r}: {fault['msg']}" for fault in error.errors()]
    return JSONResponse({"detail": "; ".join(faults)}, 422)


def refuse(request: Request, error: Exception) -> Response:
    status = next(status for kind, status in STATUS.items() if isinstance(error, kind))
    return JSONResponse({"detail": str(error)}, status)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", type=Path, default=Path("games.sqlite"))
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    args = parser.parse_args()
    # Every open page asks for news a few times a second, which would flood a log of requests.
    uvicorn.run(
        create_app(Store(args.database)), host="127.0.0.1", port=args.port, access_log=False
    )


if __name__ == "__main__":
    main()
