// The protocol between the page and the server. Both ship in one binary, so this is no public interface.
//
// The page owns time, touch and values, and draws or asks for each frame. It names effects and subjects, never a path.
// `GET /` is index.html and `GET /PATH` another of the page's files. `GET /socket` is the WebSocket; asked for
// without an upgrade, it says why a handshake would be refused. Every request needs the token, as `?token=` or in the
// cookie that this sets.

export as namespace Protocol;

/** Each is a POST, of JSON unless noted. A failure has a 4xx or 5xx status and a plain-text message for the user. */
export interface Routes {
  "/source": { body: { effect: string }; reply: Source };
  /** As `stitchfx check --json`, for this effect and its file. */
  "/findings": { body: { effect: string }; reply: { findings: Finding[]; fixable: string[] } };
  /** Does what `check --fix` would for this effect. */
  "/fix": { body: { effect: string }; reply: { file: string } };
  "/program": { body: { effect: string }; reply: Program };
  /** Adds the chain to a catalog, or replaces the steps and values of the one that has its name. */
  "/chain": { body: ChainToSave; reply: { file: string } };
  /** `at` is in points. */
  "/trace": { body: Drawing & { at: Pair }; reply: Trace };
  /** The SwiftUI modifier that applies the effect with these values. */
  "/swift": { body: { effect: string; settings: Settings }; reply: { text: string } };
  /** Writes the values into the effect's catalog entry. A new `Library` follows. */
  "/defaults": { body: { effect: string; settings: Settings }; reply: { file: string } };
  /** The body is a PNG of at most 3072x3072 pixels and 20 MB. */
  "/subject": { body: Blob; reply: Subject };
}

export type Pair = [number, number];

/** Params' values as `--set` takes them. An image's is a subject's id. One left out has its default. */
export type Settings = Record<string, string>;

/** An effect with its values. */
export interface Step {
  effect: string;
  settings: Settings;
}

export interface ChainToSave {
  name: string;
  isNew: boolean;
  subject?: string;
  shared: Settings;
  steps: Step[];
}

/** A fragment shader of GLSL ES 3.00. */
export interface Program {
  source: string;
  /** Whether it has a loop that only its fuel is sure to end. */
  mayNotEnd: boolean;
}

/** Everything that determines one picture. */
export interface Drawing {
  /** An effect's or a scene's name. Null draws the subject alone. */
  effect: string | null;
  /** The steps that are applied before it. */
  before?: Step[];
  /** In points. The view has round(size × scale) pixels, and with its padding at most 4096 a side. */
  size: Pair;
  padding: number;
  scale: number;
  time: number;
  touch: Pair;
  touchAge: number;
  settings: Settings;
  /** A subject's id. It is scaled to cover the view. Scenes ignore it. */
  subject: string;
}

/**
 * The only message from the page. Each gets exactly one answer, a binary frame or a `Refusal`, in any order. A view
 * has at most two unanswered, and the page at most 16.
 */
export interface FrameRequest extends Drawing {
  id: number;
  encoding: "exact" | "compact";
}

/**
 * A binary message starts with these seven little-endian 32-bit fields, and its picture follows at byte 28.
 *
 * - Exact: `colorBytes` is 0. Rows of RGBA from the top, without padding. They are premultiplied, and colour may be
 *   above alpha.
 * - Compact: a JPEG of the premultiplied colour, `colorBytes` long. Unless every pixel is opaque, a grey JPEG of the
 *   alpha follows it.
 */
export interface FrameHeader {
  id: number;
  /** The sum of its steps' revisions; 0 for a subject alone. */
  revision: number;
  width: number;
  height: number;
  /** A float: the time of the drawing alone. */
  drawMs: number;
  /** A float: from the request's arrival until the answer is sent. The rest of a round trip is the link's. */
  serverMs: number;
  colorBytes: number;
}

/** The answer to a frame request that could not be drawn. */
export interface Refusal {
  type: "refusal";
  id: number;
  message: string;
}

/** All the effects and their state. It is sent whole on connecting, and after every change. */
export interface Library {
  type: "library";
  /** The watched folder's or file's name. Absent for the bundled effects. */
  project?: string;
  /** Whether a file has yet to be built, so that more effects may come. */
  isBuilding: boolean;
  canSave: boolean;
  hasSource: boolean;
  clampsEdges: boolean;
  effects: Effect[];
  chains: Chain[];
  /** Files at fault that have no effect in `effects`. */
  broken: { file: string; diagnostics: Diagnostic[] }[];
  /** The first is the default. Uploads are left out. */
  subjects: Subject[];
}

/** A picture that effects can be drawn over. */
export interface Subject {
  id: string;
  title: string;
  pixels: Pair;
  /** Pixels to a point. */
  scale: number;
  revision: number;
  isVideo: boolean;
}

export type Uniform = "size" | "bounds" | "time" | "touch" | "touchAge";

/** As `stitchfx list --json` describes it, with subjects' ids for pictures. Its name is unique. */
export interface Listing {
  name: string;
  kind: "color" | "distortion" | "layer" | "fill" | "scene" | "chain";
  interaction: "none" | "tap" | "drag";
  title?: string;
  summary?: string;
  file?: string;
  /** Only Metal has one. */
  line?: number;
  maxSampleOffset: Pair;
  subject?: string;
  parameters: Parameter[];
  steps?: { effect: string; set: string[] }[];
}

export type Chain = Listing & Required<Pick<Listing, "steps">>;

/** With its build state. */
export interface Effect extends Listing {
  /** The page gives a chain its steps' effects. */
  links?: Effect[];
  /** The size that its Swift calls give it. */
  frame?: Pair;
  /** Why WebGL2 cannot draw it. This follows its name. */
  obstacle?: string;
  /** The uniforms that Metal uses, or that a plugin claims. A scene has no list, and reads all but `time`. */
  reads?: Uniform[];
  /** A scene's: the touch age from which nothing moves. */
  duration?: number;
  /** A scene's: the effects that it draws with. */
  parts?: string[];
  /** Grows whenever the same request would give another picture: new code, defaults or input. 0 before any build. */
  revision: number;
  /** Building: a newer text is being compiled. Stale: it failed, or the code crashed or hung; `diagnostics` say why. */
  state: "current" | "building" | "stale";
  diagnostics: Diagnostic[];
  buildMs?: number;
  canSaveDefaults: boolean;
}

/** One param of an effect or a scene. */
export interface Parameter {
  name: string;
  type: "float" | "float2" | "float3" | "float4" | "color" | "floatArray" | "colorArray" | "data" | "image" | "text";
  default: number | string | number[] | string[] | null;
  min: number | number[] | null;
  max: number | number[] | null;
  step: number | number[] | null;
  takes?: string;
  choices?: string[];
}

/** A source location. A file is spelt the same way wherever it appears. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
}

/** A compiler's message. */
export interface Diagnostic extends Place {
  severity: "error" | "warning" | "note";
  message: string;
}

/** A result of `stitchfx check`. */
export interface Finding extends Diagnostic {
  code: string;
}

/**
 * The text that the last finished build read, whether or not it compiled, so that `diagnostics` point into it. The
 * effect's own file comes first, then its headers. A scene or a library has no files.
 */
export interface Source {
  files: { file: string; text: string }[];
}

/** As `stitchfx trace --json`. */
export interface Trace {
  pixel: Pair;
  color: (number | string)[] | null;
  steps: TraceStep[];
  droppedSteps: number;
  notFinite?: Place & { message: string };
}

export type TraceStep = Place &
  (
    | { kind: "value"; name: string; value: unknown }
    | { kind: "sample"; position: unknown; color: unknown }
    | { kind: "out-of-bounds"; index: number; count: number }
  );
