export { botCommands } from "./bot-commands.ts";
export { rawHtml, renderMarkdown } from "./cmark.ts";
export { type GfmExample, gfmExamples, type ReviewComment, reviewProse } from "./corpus.ts";
export { type Page, readPage } from "./page.ts";
