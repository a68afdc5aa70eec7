declare module "markdown-it-footnote" {
  export default function footnote(markdown: unknown): void;
}
