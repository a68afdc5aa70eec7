export const comment = /* css */ `
.card.comment { padding: 0; overflow: hidden; }
.caption { padding: 0.5rem 1.25rem; border-bottom: 1px solid var(--line); background: var(--well); color: var(--quiet); font-size: 0.8125rem; }
.markdown { padding: 0.25rem 1.25rem; line-height: 1.6; }
.markdown :is(p, ul, ol, pre, blockquote, table) { margin: 0.875rem 0; }
.markdown li > :is(p, ul, ol) { margin: 0.25rem 0; }
/* In a comment GitHub keeps a line break. */
.markdown p { white-space: pre-line; }
.markdown :is(h2, h3, h4) { margin: 1.375rem 0 0.5rem; font-weight: 650; line-height: 1.4; }
.markdown h2 { margin-top: 1rem; padding-bottom: 0.5rem; border-bottom: 1px solid var(--line); font-size: 1.25rem; }
.markdown h3 { font-size: 1.0625rem; }
.markdown h4 { margin-top: 1rem; }
.markdown strong { font-weight: 650; }
.markdown blockquote { padding-left: 1rem; border-left: 3px solid var(--line); color: var(--quiet); }
.markdown pre { padding: 0.75rem 1rem; border-radius: 8px; background: var(--well); white-space: pre-wrap; }
.markdown pre code { padding: 0; }
.markdown hr { margin: 1.25rem 0; border: 0; border-top: 1px solid var(--line); }
.markdown table { width: auto; }
.markdown :is(th, td) { padding: 0.375rem 0.75rem; border: 1px solid var(--line); overflow-wrap: anywhere; }
.markdown th { color: inherit; font-size: inherit; font-weight: 650; }
.markdown .right { text-align: right; }
.markdown .center { text-align: center; }
`;
