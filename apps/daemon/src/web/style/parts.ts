export const parts = /* css */ `
.good { --tone: var(--good); --soft: var(--good-soft); }
.busy { --tone: var(--link); --soft: var(--busy-soft); }
.warn { --tone: var(--warn); --soft: var(--warn-soft); --fill: var(--warn-fill); }
.bad { --tone: var(--bad); --soft: var(--bad-soft); --fill: var(--bad); }
.badge {
  display: inline-block; padding: 0.0625rem 0.5rem; border-radius: 1rem; white-space: nowrap; letter-spacing: 0;
  font-size: 0.75rem; font-weight: 550; color: var(--tone, var(--quiet)); background: var(--soft, var(--well));
}
h1 .badge { vertical-align: middle; }
h1 .quiet { font-weight: 450; margin: 0 0.25rem; }
.light::before {
  content: ""; display: inline-block; width: 0.625rem; height: 0.625rem; margin: 0 0.75rem 0.15rem 0.25rem;
  border-radius: 50%; background: var(--tone); box-shadow: 0 0 0 4px var(--soft);
}
.button { display: inline-block; padding: 0.5rem 1rem; border: 1px solid var(--line); border-radius: 8px; background: var(--card); text-decoration: none; }
.empty { margin: auto 0; padding: 1.5rem 0; color: var(--quiet); text-align: center; }
.note, details { margin-top: 0.5rem; font-size: 0.8125rem; }
.note, summary { color: var(--quiet); }
summary { cursor: pointer; padding: 0.2rem 0; }
.lead { font-weight: 600; }

.rows, .windows { list-style: none; padding: 0; }
.rows > li { padding: 0.5rem 0; border-top: 1px solid var(--line); }
.rows:last-child > li:last-child { padding-bottom: 0; }
#attention, .problem { border-left: 3px solid var(--bad); }
#attention h2 a { color: inherit; }
#attention li:first-child { padding-top: 0; border-top: 0; }
.rows .spread + p, #attention li p, .problem p + p { margin-top: 0.125rem; }

.windows { display: grid; gap: 0.625rem; }
.windows h3 { font-weight: 500; }
.windows .spread span { font-size: 0.8125rem; }
.bar { display: block; width: 100%; height: 0.5rem; margin: 0.25rem 0; border-radius: 1rem; background: var(--well); fill: var(--fill); }
.bar .reserved { opacity: 0.35; }

#spending { display: flex; flex-direction: column; }
.chart { flex: 1; display: grid; grid-template: minmax(9rem, 1fr) auto / auto minmax(0, 1fr); gap: 0.375rem 0.5rem; margin-top: 0.625rem; color: var(--quiet); font-size: 0.75rem; }
.chart svg { width: 100%; height: 0; min-height: 100%; overflow: visible; fill: var(--fill); }
.chart path { stroke: var(--line); vector-effect: non-scaling-stroke; }
.chart rect:hover { fill: var(--link); }
.chart .scale { display: flex; flex-direction: column; justify-content: space-between; line-height: 0; text-align: right; white-space: nowrap; }
.chart .days { grid-column: 2; }

table { width: 100%; border-collapse: collapse; }
th { color: var(--quiet); font-size: 0.75rem; font-weight: 500; text-align: left; overflow-wrap: normal; }
th, td { padding: 0.4375rem 0; }
:is(th, td) + :is(th, td) { padding-left: 1rem; }
td { border-top: 1px solid var(--line); }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.costs td:first-child { width: 55%; }
.costs .bar { height: 0.25rem; margin-bottom: 0.125rem; }
dt { margin-top: 0.625rem; color: var(--quiet); font-size: 0.75rem; }
`;
