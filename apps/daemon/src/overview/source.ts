import { openRecords, type Records } from "../records.ts";
import { type GlobalOptions, type Setup, setUpCommand } from "../setup.ts";

/** All that watching a daemon takes: its config and its store, but nothing of GitHub. */
export type Source = Pick<Setup, "config"> & Records;

export async function openSource(options: GlobalOptions): Promise<Source> {
  const setup = await setUpCommand(options);
  return { config: setup.config, ...(await openRecords(setup)) };
}
