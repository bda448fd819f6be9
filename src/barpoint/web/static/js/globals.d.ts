// The types that every script may name. Those of the API come from types.d.ts, which `npm run types` generates.

/** Any reply, event, command or frame, by its name in /openapi.json: `Api["Profile"]`. */
type Api = import("./types.js").components["schemas"];

type Named = Pick<Api["Person"], "id" | "name">;
type Me = Api["Me"];
type Sitter = Api["SeatView"];
type Terms = Api["TermsView"];
type Result = Api["Result"];
type Free = Api["FreeView"];
type Table = Api["TableView"];
type Cube = Api["CubeView"];
type GraphNode = Api["Node"];
type ChatMessage = Api["Message"];
type Stakes = Api["Stakes"];
type Listing = Api["Listed"];
type LobbyView = Api["Lobby"];
type Chances = Api["Chances"];
type RatedPlay = Api["RatedPlay"];
type CubeDecision = Api["CubeDecision"];
type Analysis = Api["Analysis"];
type Entry = Api["Entry"];
type PlayerReview = Api["PlayerReview"];
type Review = Api["ReviewView"];
type Still = Api["Scene"];
type ReplayMove = Api["ReplayedMove"];
type ReplayGame = Api["ReplayedGame"];
type Replay = Api["Replay"];
type PositionReply = Api["PositionView"];

type Seat = Api["Moved"]["seat"];
type Step = Api["Moved"]["steps"][number];
type Dice = Api["Rolled"]["dice"];
type Kind = Result["kind"];
type Edge = GraphNode["steps"][number];
/** 25 counts a side: points 1 to 24, then the bar. */
type ApiBoard = Table["board"];
type Rules = Pick<Replay, "length" | "max_cube" | "max_points" | "jacoby" | "beavers">;
type Verdict = RatedPlay["verdict"];
type CubeChoice = Api["CubeJudgement"]["chosen"];
type CubeLosses = Partial<Record<CubeChoice, number>>;
type Judgement = Omit<Api["CheckerJudgement"], "plays">;
type Presence = Omit<Api["PresenceFrame"], "type">;

type AnyEvent = Api["Change"]["events"][number];
/** A free board's events, which all name their player. Of a refereed table's, only `Opened` and `Joined` do. */
type FreeEvent = Exclude<Extract<AnyEvent, { player: number }>, Api["Opened" | "Joined"]>;
type GameEvent = Exclude<AnyEvent, FreeEvent>;
type Changes<E> = Omit<Api["History"], "changes"> & { changes: (Omit<Api["Change"], "events"> & { events: E[] })[] };
type TableFrame<E> = Omit<Api["TableFrame"], "type" | "events"> & { events: E[] };

type BySeat<T> = Record<Seat, T>;
/** What the page must know of a game to draw it. */
type Game = Pick<Api["GameView"], "same_way" | "checkers" | "lone_checker">;
/**
 * A position: 26 counts a side (off, points 1 to 24, the bar), and the points on which each side's checker is pinned.
 * Without a `game` it is backgammon's.
 */
type Sides = BySeat<number[]> & { pinned?: BySeat<number[]>; game?: Game };
/** What a step does to an opposing checker: on the point where it lands, and on the point that it leaves. */
type StepEffect = { hits: boolean; pins: boolean; releases: boolean };

// What the board draws and reports. Points are in the named colour's own numbers.

type XY = { x: number; y: number };
type Place = { colour: Seat; point: number };
type DieView = { face: number | null; colour: Seat; half: Seat; spent?: boolean };
type Scene = {
  sides: Sides;
  /** Whose checkers the marks below belong to. */
  mover?: Seat;
  /** The point of each checker that has moved, drawn darker. `ghosts` are the points they left, drawn see-through. */
  moved?: number[];
  ghosts?: number[];
  movable?: number[];
  selected?: number | null;
  targets?: number[];
  backTargets?: number[];
  arrows?: { steps: Step[]; style: "best" | "made" | "plain" }[];
  /** The play that led to this position. */
  lastPlay?: { seat: Seat; steps: Step[] } | null;
  dice?: DieView[];
  linked?: boolean;
  cube?: (Cube & { offeredTo?: Seat }) | null;
};
/** A point in white's numbers, or `side`'s bar (25) or tray (0). */
type Spot = { point: number; side: Seat | null };
type BoardTouch = Spot & {
  occupant: Seat | null;
  /** Whether it is on or just beside the checkers there. */
  near: boolean;
  /** The nearest place in the stack, counted from its foot. */
  slot: number;
  /** Which of the see-through checkers on that point, counted from 0. */
  ghost: number | null;
  keyboard: boolean;
};
type Gestures = {
  /** A pointer has come down. Returns true if the press only skipped a playback. */
  press?: (nearCube: boolean) => boolean;
  canLift?: (place: Place, touch: BoardTouch) => boolean;
  lift?: (place: Place) => void;
  carry?: (place: Place, at: [number, number] | null) => void;
  /** A dragged checker was let go. `slip` is given for a drag so short that it may have been meant as a tap. */
  drop?: (place: Place, target: number | null, slip: BoardTouch | null) => void;
  tap?: (touch: BoardTouch | null) => void;
  tapDice?: () => void;
  tapCube?: () => void;
  lasso?: (dice: number[]) => void;
};
/** A lesson of Learn, as `web/courses/views.py` describes it. */
type Lesson = { name: string; arrows: boolean; problems: LessonProblem[] };
type LessonChoice = { label: string; right: boolean; cube: Cube | null };
type LessonScene = { board: ApiBoard; pinned: Sides["pinned"]; cube: Cube | null };
type LessonProblem = {
  scene: LessonScene;
  game: Game;
  doubled: boolean;
  roll: { dice: Dice; graph: GraphNode[]; answer: Step[]; solved: LessonScene[] } | null;
  choices: LessonChoice[];
  right: string;
  wrong: string;
};
