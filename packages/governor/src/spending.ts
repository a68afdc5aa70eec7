export type Mode = "full" | "incremental" | "describe" | "ask";
export type Confidence = "exact" | "estimated" | "unknown";

export interface TokenCounts {
  /** Without the tokens that were read from a cache or written to one. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface Usage extends TokenCounts {
  confidence: Confidence;
  /** The engine's own figure, used only where no prices are set. */
  usd?: number;
}

export interface RunRequest {
  key: string;
  repo: string;
  requester: string;
  /** With these, a share follows its owner through a rename. Without them it goes by name, in any letter case. */
  repoId?: number;
  requesterId?: number;
  /** Nobody asked for this run. */
  automatic: boolean;
  /** The requester isn't one of those who are allowed. */
  outsider: boolean;
  engine: string;
  model?: string;
  mode: Mode;
}

export interface ReservationRef {
  id: string;
}

export interface Reservation extends ReservationRef {
  key: string;
  /** The most budget tokens that the run may use. */
  ceiling: number;
  expiresAt: number;
}

export type WindowName = "session" | "daily" | "weekly" | "monthly" | "contributor" | "repo" | "outsiders";

export interface Refusal {
  cause: WindowName | "brake" | "breaker";
  /** The setting that would lift it. The breaker has none. */
  setting?: string;
  /** When it ends at the latest, if nothing else is admitted and open runs end now. The brake has no end. */
  freesAt?: number;
  /** When to ask again. Sooner than `freesAt` while runs are open, since they may use less than they reserved. */
  retryAt: number;
  /** For the operator: it holds figures. */
  sentence: string;
}

export type Reserved = { ok: true; reservation: Reservation } | { ok: false; refusal: Refusal };

export interface Cost {
  /** Budget tokens. */
  tokens: number;
  /** Runs with no known price count as 0. */
  usd: number;
  runs: number;
}

export interface LedgerEntry
  extends Pick<RunRequest, "key" | "repo" | "requester" | "engine" | "model" | "mode"> {
  /** A `reversal` cancels an `orphaned` entry whose holder came back. Its figures are negative. */
  kind: "settled" | "orphaned" | "reversal";
  reservationId: string;
  at: number;
  tokens: number;
  usd: number | undefined;
  usage: TokenCounts;
  confidence: Confidence;
}

export interface WindowReport {
  window: WindowName;
  setting: string;
  unit: "tokens" | "usd";
  lengthMs: number;
  used: number;
  reserved: number;
  cap: number;
  /** About how many more runs would be admitted, at the last week's average size. */
  reviewsLeft: number;
}
