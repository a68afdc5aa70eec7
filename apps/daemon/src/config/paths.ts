import { homedir } from "node:os";
import { resolve } from "node:path";
import envPaths from "env-paths";

const folders = envPaths("pr-review-agent", { suffix: "" });

// With an empty HOME or a relative XDG variable, a folder would lie in the working directory.
const anchored = (...parts: string[]): string => resolve("/", homedir(), ...parts);

export const defaultPaths = {
  config: anchored(folders.config, "config.yaml"),
  cache: anchored(folders.cache),
  // On Linux, env-paths' log folder is XDG's state folder.
  store: anchored(process.platform === "linux" ? folders.log : folders.data, "store.db"),
};

export function resolvePath(folder: string, path: string): string {
  return resolve(
    folder,
    path.replace(/^~(?=$|\/)/, () => homedir()),
  );
}

/** Never the working directory: it may be a stranger's checkout, and a config names programs and where keys go. */
export function configPath(option: string | undefined): string {
  return option === undefined ? defaultPaths.config : resolvePath(process.cwd(), option);
}
