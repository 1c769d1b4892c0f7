import { ROW_HEIGHT } from "./graph.ts";

export const STYLE = `
:root {
  color-scheme: light;
  --ink: #1c2127; --faint: #5b636e; --rule: #dde1e6; --wash: #f5f7f9; --accent: #005f96;
  --leak: #9a4300; --leak-wash: #fff3e3; --failed: #b3261e; --failed-wash: #fdeeec;
  --serif: Charter, "Bitstream Charter", "Iowan Old Style", Georgia, serif;
}
* { box-sizing: border-box; }
body {
  max-width: 58rem; margin: 0 auto; padding: 3rem 1.5rem 4rem;
  color: var(--ink); background: #fff; overflow-wrap: anywhere;
  font: 1rem/1.55 system-ui, "Segoe UI", Helvetica, Arial, sans-serif;
  -webkit-text-size-adjust: 100%;
}
a { color: var(--accent); text-underline-offset: 0.15em; }
p, ul { max-width: 46rem; margin: 0.6rem 0; }
h1 { margin: 0; font: 700 2.4rem/1.15 var(--serif); }
h2 { margin: 3.2rem 0 1rem; padding-bottom: 0.3rem; border-bottom: 2px solid var(--ink); font: 700 1.45rem/1.3 var(--serif); }
h3 { margin: 2rem 0 0.5rem; font-size: 1rem; }
header p.description { color: var(--faint); font: 1.15rem/1.5 var(--serif); }
nav { display: flex; flex-wrap: wrap; gap: 0.2rem 1.2rem; margin-top: 1rem; font-size: 0.875rem; }
nav a { text-decoration: none; }
.sources { overflow-wrap: anywhere; padding-left: 1.2em; }
.aside { color: var(--faint); font-size: 0.85rem; }
.aside.leak { color: var(--leak); }
.aside.failed { color: var(--failed); font-weight: 600; }

.banner { margin: 1.6rem 0; padding: 0.9rem 1.2rem; border-left: 4px solid; }
.banner h2 { margin: 0; padding: 0; border: 0; font-size: 1.15rem; }
.banner.leak { border-color: var(--leak); background: var(--leak-wash); }
.banner.failed { border-color: var(--failed); background: var(--failed-wash); }
.banner.leak h2 { color: var(--leak); }
.banner.failed h2 { color: var(--failed); }
.banner ul { padding-left: 1.2rem; }
.badge { padding: 0 0.5em; border: 1px solid; border-radius: 1em; font: 600 0.7rem/1.5 system-ui, sans-serif; white-space: nowrap; vertical-align: 0.1em; }
.badge.leak { color: var(--leak); background: var(--leak-wash); }

.finding { display: grid; grid-template-columns: 9rem minmax(0, 1fr); gap: 0 1.5rem; padding: 0.9rem 0; }
.finding + .finding { border-top: 1px solid var(--rule); }
.finding h3 { margin: 0.3rem 0 0; color: var(--faint); font-size: 0.8rem; letter-spacing: 0.04em; text-transform: uppercase; }
.finding p { margin: 0 0 0.5rem; font: 1.125rem/1.5 var(--serif); }
.finding p.aside { font: 0.85rem/1.5 system-ui, sans-serif; }
.finding .scroll.tall { max-height: none; margin-bottom: 0.8rem; }
@media (min-width: 40rem) { .finding th, .finding td:nth-last-child(-n + 2) { white-space: normal; } }

figure { margin: 0 0 2.8rem; }
figure .number { margin-right: 0.4em; color: var(--accent); }
.drawing svg { display: block; max-width: 100%; height: auto; }
figcaption { max-width: 46rem; margin-top: 0.5rem; color: var(--faint); font-size: 0.875rem; }
.links { white-space: nowrap; }

/* The shadows at the edges show only where there is more to scroll to. */
.scroll {
  overflow: auto;
  background:
    linear-gradient(to right, #fff 40%, #fff0) left / 2rem 100% no-repeat local,
    linear-gradient(to left, #fff 40%, #fff0) right / 2rem 100% no-repeat local,
    linear-gradient(to right, #0003, #0000) left / 0.6rem 100% no-repeat scroll,
    linear-gradient(to left, #0003, #0000) right / 0.6rem 100% no-repeat scroll;
}
.drawing { mix-blend-mode: multiply; }
.scroll.tall { max-height: 30rem; }
table { border-collapse: collapse; font-size: 0.85rem; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: 0.25rem 0.7rem; text-align: left; vertical-align: top; white-space: nowrap; }
td { border-top: 1px solid var(--rule); }
td.prose { min-width: 22rem; white-space: normal; overflow-wrap: anywhere; }
thead th, thead td { position: sticky; top: 0; border: 0; background: var(--wash); }
.n { text-align: right; }
th button { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: inherit; cursor: pointer; }
th button::after { content: "\u00a0↕"; color: #9aa2ac; }
th[aria-sort="ascending"] button::after { content: "\u00a0↑"; color: inherit; }
th[aria-sort="descending"] button::after { content: "\u00a0↓"; color: inherit; }
tr.leak, tr.deviates { background: var(--leak-wash); }
tr.failed td:not(.rails) { background: var(--failed-wash); }
details { padding: 0.5rem 0; border-bottom: 1px solid var(--rule); }
details[open] > summary { margin-bottom: 0.4rem; }
summary { cursor: pointer; }

.graph tbody td { height: ${ROW_HEIGHT}px; padding-block: 0; border: 0; line-height: 1.2; vertical-align: middle; }
.graph td.rails { padding: 0; vertical-align: top; }
.rails svg { display: block; }
.rails path { fill: none; stroke-width: 1.5; }
.rails circle { stroke: #fff; stroke-width: 1.5; }
.bar { height: 8px; background: #56b4e9; }
.remarks { margin: 0.6rem 0; font-size: 0.9rem; }
.remarks dt { margin-top: 0.5rem; font-weight: 600; }
.remarks dd { margin: 0 0 0.3rem 1rem; white-space: pre-line; }
code { font-size: 0.85em; }

@media (max-width: 40rem) {
  body { padding: 1.5rem 0.9rem 3rem; }
  h1 { font-size: 1.8rem; }
  .finding { display: block; }
  .finding h3 { margin: 0 0 0.3rem; }
  .finding p { font-size: 1.05rem; }
  th, td { padding-inline: 0.4rem; }
  td.prose { min-width: 14rem; }
}
@media print {
  body { max-width: none; padding: 0; }
  nav, .links, th button::after { display: none; }
  figure, .finding, .banner { break-inside: avoid; }
  h2, h3 { break-after: avoid; }
  .scroll, .scroll.tall { max-height: none; overflow: visible; background: none; }
  .drawing { min-width: 0 !important; }
  .sortable { font-size: 0.65rem; }
  .sortable th, .sortable td { min-width: 0; padding: 0.1rem 0.3rem; white-space: normal; overflow-wrap: anywhere; }
}
`;
