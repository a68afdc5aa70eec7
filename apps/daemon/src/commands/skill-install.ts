import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { reviewGuidance } from "@pr-review-agent/engine";
import { resolvePath } from "../config/paths.ts";
import { ExpectedError, messageOf } from "../errors.ts";

const ownMark = "source: pr-review-agent";

/** Replaces an earlier copy of this skill, but not another skill of the same name. */
export async function copySkill(assets: URL, folder: string): Promise<void> {
  const manual = join(folder, "SKILL.md");
  const present = await readFile(manual, "utf8").catch(() => undefined);
  if (present !== undefined && !present.includes(ownMark)) {
    throw new ExpectedError(
      "failed",
      `${folder} holds another skill; move it away, or choose a folder with --dir.`,
    );
  }
  const template = await readFile(new URL("SKILL.md", assets), "utf8");
  try {
    await cp(new URL("scripts", assets), join(folder, "scripts"), { recursive: true });
    await writeFile(
      manual,
      template.replace("{{guidance}}", () => reviewGuidance),
    );
  } catch (cause) {
    const message = `The skill can't be written to ${folder} (${messageOf(cause)}); choose another folder with --dir.`;
    throw new ExpectedError("failed", message, { cause });
  }
}

export async function installSkill({ dir = "~/.claude/skills" }: { dir?: string }): Promise<void> {
  const folder = join(resolvePath(process.cwd(), dir), "pr-review");
  await copySkill(new URL("./skill/", import.meta.url), folder);
  process.stdout.write(
    `Installed the skill in ${folder}. Ask your coding agent to review or describe a branch.\n`,
  );
}
