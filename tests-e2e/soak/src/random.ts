import { hash } from "node:crypto";

export interface Random {
  /** From 0 up to, but not including, `limit`. */
  below(limit: number): number;
  chance(probability: number): boolean;
  pick<Item>(items: readonly Item[]): Item;
  /** Deals every item once, in a random order, before it deals any again. */
  deck<Item>(items: readonly Item[]): () => Item;
}

/** Each purpose has a stream of its own, so that the timing of one doesn't change the choices of another. */
export function seeded(seed: number, purpose: string): Random {
  let draws = 0;
  const next = (): number =>
    hash("sha256", `${seed} ${purpose} ${draws++}`, "buffer").readUInt32BE() / 2 ** 32;
  const below = (limit: number): number => Math.floor(next() * limit);
  return {
    below,
    chance: (probability) => next() < probability,
    pick: <Item>(items: readonly Item[]) => items[below(items.length)] as Item,
    deck<Item>(items: readonly Item[]) {
      const left: Item[] = [];
      return () => {
        if (left.length === 0) left.push(...items);
        return left.splice(below(left.length), 1)[0] as Item;
      };
    },
  };
}
