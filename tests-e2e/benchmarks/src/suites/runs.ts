import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createPublisher, migrations, type Publisher } from "@pr-review-agent/publisher";
import { openStore, type Store } from "@pr-review-agent/store";
import { type Figure, sideBySide } from "../figure.ts";

const REPOSITORIES = 2;

/** Every fifth run holds the secret, so that it is refused and needs a person. */
async function filled(store: Store, runs: number): Promise<Publisher> {
  const secret = "a-made-up-secret-value";
  const publisher = createPublisher({ db: store.db, secrets: () => [secret] });
  await store.db.transaction().execute(async (trx) => {
    for (let index = 0; index < runs; index++) {
      const answer = index % 5 === 0 ? secret : "An ordinary sentence. ".repeat(50);
      await publisher.within(trx).record({
        key: `run-${index}`,
        pull: { repoId: index % REPOSITORIES, repo: "acme/shop", number: index },
        result: { kind: "answer", engine: "api", headSha: "a".repeat(40), commits: 1, answer },
      });
    }
  });
  return publisher;
}

function overview(publisher: Publisher): Promise<unknown> {
  return Promise.all([
    publisher.list({ limit: 20 }),
    publisher.list({ limit: 20, repoId: 1, state: "owed" }),
    publisher.list({ limit: 20, state: "published" }),
    publisher.listNeedingPerson({ limit: 20 }),
    publisher.counts(),
  ]);
}

export async function run(): Promise<Figure[]> {
  const folder = await mkdtemp(join(tmpdir(), "pra-bench-"));
  const open = (name: string): Promise<Store> =>
    openStore({ path: join(folder, name), migrations: [migrations] });
  const stores = [await open("few.db"), await open("many.db")] as const;
  try {
    const [small, large] = [await filled(stores[0], 100), await filled(stores[1], 100_000)];
    const { few, many } = await sideBySide(101, { few: () => overview(small), many: () => overview(large) });
    return [
      {
        name: "Four lists of runs and their counts on SQLite, 100,000 runs against 100",
        value: many / few,
        unit: "×",
        target: { atMost: 3 },
        detail: `${many.toFixed(2)} ms against ${few.toFixed(2)} ms`,
      },
    ];
  } finally {
    await Promise.all(stores.map((store) => store.close()));
    await rm(folder, { recursive: true, force: true });
  }
}
