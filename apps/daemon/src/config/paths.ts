import { homedir } from "node:os";
import { join, resolve } from "node:path";
import envPaths from "env-paths";

const folders = envPaths("pr-review-agent", { suffix: "" });

export const defaultPaths = {
  config: join(folders.config, "config.yaml"),
  cache: folders.cache,
  // On Linux, env-paths' log folder is XDG's state folder.
  store: join(process.platform === "linux" ? folders.log : folders.data, "store.db"),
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
