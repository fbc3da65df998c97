// The JSON that the Rust modules beside this folder write into a page.

export type Tone = "good" | "notable" | "bad" | "plain";

/** A position in a list of shared texts: -1 if there was no room, and null if there is no text. */
export type Shared = number | null;

export interface Frame {
  command: string;
  shard: string | null;
  machine: string | null;
  tone: Tone;
  hasPassed: boolean;
  conclusion: string;
  /** What was checked, and what was not. */
  counts: string;
  notices: Notice[];
}

export interface Notice {
  problem: string;
  about: string | null;
  label: string;
  isError: boolean;
  message: string;
}

export interface Findings {
  frame: Frame;
  problems: Problem[];
  /** Where there are several problems: how many, and how many failed. */
  tally: string | null;
  culprits: { problem: string; title: string; isAtFault: boolean; what: string }[];
  seed: string | null;
  baseline: string | null;
  /** Details and inputs. */
  texts: (Detail | string)[];
  commands: Command[];
  /** The whole inputs of counterexamples and disagreements. */
  inputs: string[];
  /** How many runs' details there was no room for. */
  leftOut: number;
  sources: string[];
}

/** A case's `word` goes between its two parts. */
export type Command = [before: string, after: string];

export type Basis = "expected" | "checker" | "reference" | "agreement" | "none";

export interface Hole {
  title: string;
  description: string;
  solution: string | null;
  line: number | null;
  /** Empty unless it is a slip. */
  diff: string;
  input: { text: string; bytes: number };
  expected: string | null;
  got: string | null;
  saved: string | null;
  isOpen: boolean;
}

export interface Problem {
  name: string;
  title: string | null;
  isFunction: boolean;
  timeLimitMs: number;
  memoryLimitKib: number;
  solutions: Solution[];
  /** The word is the name as a shell needs it. */
  cases: { name: string; word: string; input: Shared }[];
  inputCommand: Command;
  scores: {
    caption: string;
    headings: string[];
    parts: string[];
    rows: { solution: string; totals: ScoreCell[]; parts: ScoreCell[] }[];
  } | null;
  stress: {
    inputs: number;
    checked: number;
    unchecked_solutions: string[];
    seconds: number;
    generators: string[];
    reference: string | null;
    is_by_interactor?: boolean;
  } | null;
  audit: { effort: string[]; gaps: string[]; holes: Hole[] } | null;
  reach: { variety: string | null; reached: string[]; notReached: string[]; notChecked: string[]; solutions: [string, string][] };
  slowest: Slowest[];
  counterexamples: Counterexample[];
  disagreements: Disagreement[];
  /** What the figures in the timings are. */
  measure: string;
  /** It is there only where instructions were counted. */
  countNote: string | null;
  unranked: string[];
  timings: { case: string; outcome: string | null; hasWinner: boolean; rows: Timing[]; leftOut: string[] }[];
  changes: { case: string; rows: Change[] }[];
  /** Which inputs have timings, in words. */
  ranked: string;
  dependence: string | null;
  why: HeatView[];
  growth: Growth[];
  /** By generator. */
  growthNotes: Record<string, string[]>;
  crossovers: { generator: string; faster: string; slower: string; size: number }[];
}

/** The slower solution comes first. */
export interface HeatView {
  case: string;
  sentence: string | null;
  sides: HeatSide[];
}

export interface HeatSide {
  name: string;
  notes: string[];
  /** The dearest line comes first. */
  shares: [line: number, share: number][];
  namedLine: number | null;
}

export type ScoreCell = [text: string, isBest: boolean];

export interface Solution {
  name: string;
  /** Null unless it is at fault, and then the words that follow its verdict on the cases. */
  fault: string | null;
  source: Shared;
  mainFile: string | null;
  otherFiles: [path: string, source: number][];
  cells: (Cell | null)[];
}

export type Cell = [
  verdict: string,
  isAsExpected: 0 | 1,
  cpuMs: number,
  memoryKib: number,
  basis: Basis | null,
  command: number,
  detail?: number,
];

export interface Detail {
  message?: string;
  diff?: string;
  got?: string;
  transcript?: string;
  drawing?: string;
  sanitizer?: string;
  stdout?: string;
  stderr?: string;
}

export interface Excerpt {
  text: string;
  bytes: number;
}

export interface Counterexample {
  solution: string;
  verdict: string;
  isForeseen: boolean;
  isMinimal: boolean;
  origin: string;
  before: Excerpt;
  after: Excerpt;
  whole: Shared;
  basis: Basis | null;
  repeat: string | null;
  detail: Detail;
  answeredBy: string | null;
  saved: string | null;
}

export interface Disagreement {
  why: string;
  input: string;
  whole: Shared;
  camps: { solutions: string[]; answer: string }[];
  sanitizer: string[];
}

export interface Slowest {
  solution: string;
  cpu_ms: number;
  past_limit: string | null;
  description: string;
  input: Excerpt;
  saved: string | null;
}

export type Ratio = [centre: number, low: number, high: number];
export type Timing = [solution: number, cost: string, ratio: Ratio, inWords: string, memoryKib: number, remarks: string];
/** The direction is 1 for a regression and -1 for an improvement. */
export type Change = [solution: number, costs: string, ratio: Ratio, inWords: string, direction: -1 | 0 | 1, isUnclear: boolean];

export interface Growth {
  generator: string;
  solution: string;
  size: string;
  exponent: number | null;
  exponent_error: number | null;
  class: string | null;
  memory: string;
  memory_exponent: number | null;
  largest_size: number | null;
  largest_is: "maximum" | "estimated" | "measured";
  points: { size: number; median_ms: number; instructions?: number; memory_kib: number }[];
}

export interface Lesson {
  frame: Frame;
  problem: string;
  title: string | null;
  case: string;
  input: string;
  isFunction: boolean;
  grid: Grid | null;
  /** Traces name a node by its position here. */
  labels: string[];
  /** Each comes after the one that it follows. */
  solvers: Solver[];
  why: HeatView[];
}

export interface Grid {
  rows: string[][];
  /** The number of the first row and the first column. */
  first: number;
  is_column_first: boolean;
  wall: string | null;
}

export interface Solver {
  name: string;
  idea: string;
  change: string;
  /** `change` names a step before that the page does not have. */
  isStepMissing: boolean;
  hasUntrueTrace: boolean;
  follows: string | null;
  diff: string | null;
  source: string;
  answer: string;
  verdict: string;
  /** It is there only for a wrong answer. */
  expected: string | null;
  medianMs: number | null;
  trace: Trace | null;
}

export interface Trace {
  expanded: number;
  candidates: number;
  peakFrontier: number;
  /** Five numbers an event: kind, node, source node, candidates since the event before, and line. */
  events: number[];
  path: number[];
  estimates: [node: number, left: string][];
  isCutShort: boolean;
}

export interface Field {
  name: string;
  text: string;
}

export interface Fault {
  field?: string | null;
  message: string;
}

export interface LivePage {
  lesson: Lesson;
  fields: Field[];
  /** It changes when a file is saved. */
  version: number;
}

/** The server's answer has one of these. */
export interface Reply {
  lesson?: Lesson;
  kept?: string;
  page?: string;
  fault?: Fault;
}

export interface FeedbackPage {
  problem: string;
  name: string;
  marks: {
    score: number | null;
    maxScore: number | null;
    reason: string;
    parts: { name: string; score: number | null; maxScore: number | null; note: string }[];
    failures: { verdict: string; case: string; message: string; texts: [label: string, text: string][] }[];
  };
  cases: { case: string; verdict: string; ms: number }[];
  source: string | null;
  heat: HeatView | null;
  race: Lesson | null;
}
