export type ItemState = "pending" | "claimed" | "done" | "abandoned";

export interface NewItem<Payload> {
  /** Unique for ever: adding a key that exists changes nothing. */
  key: string;
  /** One item of a lane is claimed at a time. */
  lane: string;
  /** Groups take turns within a priority. */
  group: string;
  kind: string;
  /** The highest goes first. 0 by default. */
  priority?: number;
  /** Items that wait in one lane with the same fold key are worked on as one. Any text. */
  foldKey?: string;
  /** Stored as JSON. */
  payload: Payload;
  notBefore?: number;
}

export interface FoldedItem<Payload> {
  key: string;
  payload: Payload;
  addedAt: number;
}

export interface Item<Payload> extends FoldedItem<Payload> {
  lane: string;
  group: string;
  kind: string;
  /** The highest of its own and those of its folded items. */
  priority: number;
  /** How many have failed so far. */
  attempts: number;
  /** Since it was added. */
  ageMs: number;
  /** The items that share its ending, oldest first. */
  folded: FoldedItem<Payload>[];
}

/** Names one claim of one item. The next claim of the same item has another id. */
export interface ClaimRef {
  key: string;
  claimId: string;
}

export interface Claim<Payload, Value = undefined> extends Item<Payload>, ClaimRef {
  /** What `admit` answered yes with. */
  value: Value;
  /** When the lease ends, unless it is renewed. */
  leaseUntil: number;
}

/** An item as it is stored, for people to look at. */
export interface ItemRecord<Payload> extends Omit<Item<Payload>, "payload" | "ageMs" | "folded"> {
  state: ItemState;
  /** Gone once it is purged. */
  payload: Payload | undefined;
  /** Why it waits, or why it was abandoned. */
  reason: string | undefined;
  /** Of a pending item. */
  notBefore: number | undefined;
  /** Of a claimed item. */
  leaseUntil: number | undefined;
  finishedAt: number | undefined;
  /** The key of the item whose ending it shares. */
  foldedInto: string | undefined;
}

/** An item must be in every list that is given. A folded item's key stands for the item that it was folded into. */
export interface Filter {
  keys?: readonly string[];
  lanes?: readonly string[];
  kinds?: readonly string[];
}
