export const base = /* css */ `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --line: #e0e3e9; --well: #eef0f4;
  --text: #1a1e27; --quiet: #5a6272; --link: #2f4cc7; --fill: #5470e6;
  --good: #176b3a; --good-soft: #e0f4e7; --warn: #7d5200; --warn-soft: #fdf0cf; --warn-fill: #dd9a1a;
  --bad: #b3261e; --bad-soft: #fde9e7; --busy-soft: #e6ebfd;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1218; --card: #171b24; --line: #2a303d; --well: #232936;
    --text: #e6e9ef; --quiet: #9ba4b5; --link: #9db1ff; --fill: #6f89f5;
    --good: #72d69a; --good-soft: #15301f; --warn: #f0c464; --warn-soft: #382b0d;
    --bad: #ff9a90; --bad-soft: #3f1c1a; --busy-soft: #1f2850;
  }
}
* { box-sizing: border-box; }
body {
  margin: 0; background: var(--page); color: var(--text); overflow-wrap: anywhere;
  font: 0.875rem/1.5 Inter, system-ui, -apple-system, "Segoe UI", sans-serif;
}
h1, h2, h3, p, ul, dl, dd { margin: 0; }
h1 { font-size: 1.375rem; font-weight: 650; letter-spacing: -0.01em; }
h2 { font-size: 0.9375rem; font-weight: 650; }
h3, b { font-size: inherit; font-weight: 600; color: var(--text); }
a { color: var(--link); text-decoration-color: color-mix(in srgb, currentColor 35%, transparent); text-underline-offset: 0.2em; }
a:hover { text-decoration-color: currentColor; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
code { font: 0.88em ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; background: var(--well); padding: 0.15em 0.4em; border-radius: 5px; }
time, .quiet { color: var(--quiet); }
time { white-space: nowrap; }
.small, .spread > time { font-size: 0.8125rem; }

.top { background: var(--card); border-bottom: 1px solid var(--line); }
nav, main, footer { max-width: 74rem; margin: 0 auto; padding: 0 1.5rem; }
nav { display: flex; gap: 1.25rem; align-items: center; white-space: nowrap; }
nav a { padding: 0.875rem 0 0.75rem; border-bottom: 2px solid transparent; color: var(--quiet); font-weight: 500; text-decoration: none; }
nav a:hover, nav a[aria-current] { color: var(--text); }
nav a[aria-current] { border-color: var(--fill); }
.brand { display: flex; gap: 0.5rem; align-items: center; margin-right: 0.75rem; font-weight: 650; }
main, footer { padding-top: 1.5rem; }
footer { padding-bottom: 2rem; }

main, .stack, .pair, .with-aside { display: grid; gap: 1rem; grid-template-columns: minmax(0, 1fr); }
.spread, .card > header { display: flex; gap: 0 1rem; justify-content: space-between; align-items: baseline; }
main > .spread, .card > header { flex-wrap: wrap; }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 1rem 1.25rem; }
.card > header { margin-bottom: 0.625rem; }
.card > header p { color: var(--quiet); font-size: 0.8125rem; }

@media (min-width: 56rem) {
  .pair { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .with-aside { grid-template-columns: minmax(0, 1fr) 19rem; align-items: start; }
}
@media (min-width: 44.001rem) { .narrow { display: none; } }
@media (max-width: 44rem) {
  .wide { display: none; }
  nav, main, footer { padding-inline: 0.75rem; }
  .brand { margin-right: auto; }
  .card { padding: 0.875rem; }
}
`;
