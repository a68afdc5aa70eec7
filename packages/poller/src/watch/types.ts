import type { RepositoryIdentity } from "../poll/context.ts";
import type { Failure } from "../types.ts";

export interface ListedPage {
  etag?: string;
  ids: number[];
  full?: boolean;
}

/** What GitHub last said of a source, which is `owner/name` or `owner/*` in lower case. */
export interface Listing {
  /** The account that had the owner's name when the source was first resolved. */
  ownerId?: number;
  /** The pages of each route that was used. A single name has one page of one id. */
  routes: Record<string, ListedPage[]>;
}

export interface StoredSource {
  listing?: Listing;
  error?: Failure;
}

export interface StoredRepository extends RepositoryIdentity {
  holder: string | null;
  lastPollAt?: number;
  nextPollAt?: number;
  error?: Failure;
}

export interface Watched extends StoredRepository {
  listedAs: string;
  source: string;
}

export interface Source {
  key: string;
  pattern: string;
  error?: Failure;
  /** A name that leads straight to its repository needn't be asked about again. */
  settled: boolean;
  /** No watched repository comes from it. */
  empty: boolean;
}

export interface WatchList {
  repos: Watched[];
  sources: Source[];
}
