export { largeRepo, sourcePath, sourceText } from "./large.ts";
export { type GitRepo, initRepo, openRepo, type RepoOptions } from "./repo.ts";
export { gitEnv, runGit, runGitBytes } from "./run.ts";
export { type FileEntry, type Files, writeCommit } from "./write-commit.ts";
