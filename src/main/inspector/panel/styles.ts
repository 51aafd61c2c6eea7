// The style sheet of the dock's shadow root.

export const STYLES = `
:host { all: initial; }
:host([contained]) { display: block; height: 100%; }
* { box-sizing: border-box; scrollbar-width: thin; scrollbar-color: #3b4356 transparent; }
[hidden] { display: none !important; }

.dock {
  --ground: #14171f; --panel: #1b1f2a; --raised: #272d3c; --line: #323a4d;
  --text: #e4e8f1; --dim: #98a2b8; --accent: #62b4ff; --changed: #ffc457; --bad: #ff8585; --good: #6fdc9c;
  --mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace;
  --tp-base-background-color: transparent; --tp-base-shadow-color: transparent; --tp-base-font-family: var(--mono);
  --tp-input-background-color: var(--raised); --tp-input-foreground-color: var(--text);
  --tp-button-background-color: #8d99b3; --tp-label-foreground-color: var(--text);
  --tp-container-horizontal-padding: 0px; --tp-container-vertical-padding: 0px; --tp-container-unit-size: 22px;
  position: relative; display: flex; flex-direction: column; height: 100%;
  background: var(--ground); color: var(--text); color-scheme: dark;
  font: 12px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums; user-select: none; pointer-events: auto;
}
.dock.open { container: dock / inline-size; }
.floating { position: fixed; z-index: 2147483000; inset: auto 0 0; height: clamp(140px, var(--height, min(340px, 44vh)), 96vh); box-shadow: 0 0 0 1px var(--line), 0 0 18px #0005; }
.floating.right { inset: 0 0 0 auto; width: clamp(300px, var(--width, 400px), 96vw); height: auto; }
.dock:not(.open) { height: auto; }
.floating:not(.open) { inset: auto 8px 8px auto; width: auto; border-radius: 8px; }
.dock:not(.open) :is(.grip, .body, .bar > :not(.brand)) { display: none; }
.dock:not(.open) .bar { padding: 0; border: 0; border-radius: 8px; }
.grip { position: absolute; z-index: 3; inset: -4px 0 auto; height: 7px; cursor: ns-resize; touch-action: none; }
.right .grip { inset: 0 auto 0 -4px; width: 7px; height: auto; cursor: ew-resize; }
.grip:hover { background: #62b4ff80; }
.move { order: 1; padding: 6px; }
.move::before { content: ''; display: block; width: 14px; height: 11px; border: solid var(--dim); border-width: 1px 5px 1px 1px; box-sizing: border-box; }
.right .move::before { border-width: 1px 1px 4px; }

button, select { border: 0; border-radius: 5px; padding: 3px 9px; background: var(--raised); color: inherit; font: inherit; }
button { cursor: pointer; white-space: nowrap; }
button:hover { background: var(--line); }
button:disabled { opacity: 0.4; pointer-events: none; }
:focus-visible { outline: 1px solid var(--accent); outline-offset: -1px; }
h2, h3, p { margin: 0; font: inherit; }
h2 { margin: 12px 0 5px; color: var(--dim); font-size: 10px; font-weight: 700; letter-spacing: 0.08em; text-transform: uppercase; }
.dim { color: var(--dim); }
.bad { color: var(--bad); }
.name { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.row { display: flex; align-items: center; gap: 6px; }
.row > .name { flex: 1; }
.value { font: 11px var(--mono); white-space: nowrap; }

.bar { display: flex; flex: none; align-items: center; gap: 6px; padding: 4px 8px 4px 2px; overflow-x: auto; border-bottom: 1px solid var(--line); background: var(--panel); }
.brand { padding: 5px 10px; background: none; font-weight: 700; }
.brand::before { content: '▴'; margin-right: 7px; color: var(--accent); }
.open .brand::before { content: '▾'; }
.tabs { display: flex; gap: 2px; }
.tabs button { background: none; color: var(--dim); }
.tabs button:hover { color: var(--text); }
.tabs [aria-pressed='true'] { background: var(--raised); color: var(--text); box-shadow: inset 0 -2px var(--accent); }
.status { flex: 1; padding: 0 8px; color: var(--dim); text-align: right; }
.status.bad { color: var(--bad); }
.primary { background: var(--accent); color: #08131f; font-weight: 600; }
.primary:hover { background: #8ec9ff; }
.reset-all { color: var(--changed); }

.body { display: grid; flex: 1; min-height: 0; grid-template: minmax(0, 1fr) / clamp(170px, 18%, 260px) minmax(200px, 1fr) clamp(290px, 26%, 400px); overflow-x: auto; }
.side { padding: 0 12px 12px; overflow: hidden auto; overscroll-behavior: contain; background: var(--panel); overflow-wrap: anywhere; }
.state { border-right: 1px solid var(--line); }
.controls { border-left: 1px solid var(--line); }
.page { height: 100%; padding: 8px 12px; overflow: auto; overscroll-behavior: contain; }

.context { margin-bottom: 6px; padding: 6px 8px; border-radius: 6px; background: var(--ground); }
.context > .row { margin-bottom: 3px; font-weight: 600; }
.context.buried { opacity: 0.65; }
.branch { margin-left: 3px; padding-left: 8px; border-left: 1px solid var(--line); }
.leaf { display: block; max-width: 100%; margin: 2px 0; padding: 1px 7px; color: var(--accent); text-align: left; }
.badge { flex: none; color: var(--dim); font-size: 10px; font-weight: 400; }
.badge.live { color: var(--good); }
.meter { height: 4px; margin: 2px 0 4px; overflow: hidden; border-radius: 2px; background: var(--raised); }
.meter > div { height: 100%; background: var(--accent); }
.note { margin-bottom: 5px; user-select: text; }
.warning { padding-left: 7px; border-left: 2px solid var(--changed); }

.graph-page { display: flex; flex-direction: column; padding: 0; overflow: hidden; }
.chips { display: flex; flex: none; gap: 4px; padding: 7px 12px 2px; overflow-x: auto; }
.chip { flex: none; max-width: 200px; padding: 2px 10px; border-radius: 11px; color: var(--dim); }
.chip[aria-pressed='true'] { color: var(--text); box-shadow: inset 0 0 0 1px var(--accent); }
.chip.follow { margin-right: 8px; border-radius: 5px; }
.chip.follow::before { content: '☐ '; }
.chip.follow[aria-pressed='true'] { box-shadow: none; }
.chip.follow[aria-pressed='true']::before { content: '☑ '; }
.chip.live::before { content: '●'; margin-right: 5px; color: var(--good); font-size: 9px; vertical-align: 1px; }
.chip.changed::after, .card.changed .title .name::after { content: ' •'; color: var(--changed); }
.graph { flex: 1; overflow: auto; overscroll-behavior: contain; background: radial-gradient(#262c3a 1px, transparent 0) local 0 0 / 18px 18px; }
.cards { position: relative; display: grid; grid-template-columns: repeat(auto-fill, minmax(152px, 1fr)); align-items: start; gap: 20px 22px; padding: 16px 18px 10px; }
.wires { position: absolute; inset: 0; width: 100%; height: 100%; overflow: visible; fill: none; pointer-events: none; }
.wires path { stroke: var(--type); stroke-width: 1.5; opacity: 0.55; }
.wires .lit { stroke-width: 2; opacity: 1; }
.card { position: relative; min-width: 0; padding-bottom: 3px; border-radius: 7px; background: var(--panel); box-shadow: 0 0 0 1px var(--line), 0 3px 8px #0006; cursor: pointer; }
.card:hover { box-shadow: 0 0 0 1px #5b6785; }
.card.selected { box-shadow: 0 0 0 2px var(--accent); }
.card.aside .title { background: #33304d; }
.card.nested .title { background: #24403f; }
.where { padding: 0 9px; color: var(--dim); font-size: 10px; font-style: italic; }
.title { width: 100%; height: 22px; margin-bottom: 2px; border-radius: 7px 7px 0 0; font-weight: 600; text-align: left; }
.pin { position: relative; height: 16px; gap: 4px; padding: 0 8px; color: var(--dim); font-size: 11px; }
.pin .value { max-width: 76%; overflow: hidden; color: var(--text); font-size: 10px; text-align: right; text-overflow: ellipsis; }
.pin.changed, .pin.changed .value { color: var(--changed); }
.pin.out { color: var(--type); }
.pin.in::before, .pin.out::before { content: ''; position: absolute; left: -4px; width: 8px; height: 8px; border: 1.5px solid var(--type); border-radius: 50%; background: var(--panel); box-sizing: border-box; }
.pin.out::before { left: auto; right: -4px; }
.pin.wired::before { background: var(--type); }
[data-type] { --type: #b8a1ff; }
[data-type='number'] { --type: #6fdc9c; }
[data-type='vec2'], [data-type='vec3'], [data-type='point'] { --type: #62d0ff; }
[data-type='target'], [data-type='targets'] { --type: #ff8fc7; }
[data-type='boolean'] { --type: #ff9f6b; }

.controls h3 { position: sticky; z-index: 2; top: 0; padding: 9px 0 6px; background: var(--panel); font-size: 13px; font-weight: 700; }
.input { display: grid; grid-template-columns: minmax(0, 1fr) 60% 14px; align-items: start; gap: 0 5px; margin-left: -12px; padding: 2px 0 2px 10px; border-left: 2px solid transparent; line-height: 22px; }
.input.changed { border-color: var(--changed); color: var(--changed); }
.input.unset .field:not(:focus-within) { opacity: 0.65; }
.input > button { height: 22px; padding: 0; background: none; font-size: 14px; }
.input .bad { grid-column: 1 / -1; line-height: 1.4; user-select: text; }
.field .row { color: var(--dim); }
.field .row .name { font-size: 11px; }
.field .tp-rotv { font-size: 10.5px; line-height: 1; }
.field .tp-lblv { margin: 0 !important; }
.field .tp-txtv_i { padding: 0 3px; }
.field textarea { display: block; width: 100%; max-height: 110px; padding: 4px; border: 0; border-radius: 2px; background: var(--raised); color: var(--text); font: 10.5px/1.35 var(--mono); field-sizing: content; resize: vertical; }
.field .tp-lstv_s { background: var(--raised) !important; color: var(--text); font-weight: 400; }
.field .tp-lstv_m { color: var(--dim); }
.duration { margin-bottom: 2px; }
.duration > div { flex: 1; }
.curve { display: block; width: 100%; height: 30px; margin-top: 2px; border-radius: 2px; background: var(--ground); }
.curve path { fill: none; stroke: #b8a1ff; stroke-width: 1.5; vector-effect: non-scaling-stroke; }
.help { position: sticky; z-index: 2; bottom: -12px; margin: 6px -12px -12px; padding: 6px 12px; border-top: 1px solid var(--line); background: var(--panel); color: var(--dim); font-size: 11px; pointer-events: none; }
.help:empty { display: none; }

.scene { display: flex; align-items: flex-start; gap: 16px; container-type: size; }
.toggles { flex: none; width: 130px; --tp-blade-value-width: 24px; }
.outside { flex: 1; min-width: 0; }
.timing { display: grid; grid-template-columns: 190px minmax(0, 1fr); align-content: start; gap: 0 28px; padding-top: 0; }
.owner { margin: 4px 0 2px; color: var(--accent); }
.cost { display: grid; grid-template-columns: 130px 1fr 60px; align-items: center; gap: 8px; }
.cost .value { text-align: right; }

@container dock (width < 760px) {
  .bar { flex-wrap: wrap; gap: 4px 6px; }
  .bar::after { content: ''; order: 2; width: 100%; margin-top: -4px; }
  .brand { margin-right: auto; }
  .tabs { order: 3; margin-left: 6px; }
  .bar select { order: 3; margin-left: 6px; }
  .tabs button { padding: 3px 7px; }
  .status { order: 4; padding: 0; font-size: 11px; }
  .body { grid-template: clamp(96px, 18%, 220px) minmax(120px, 1fr) minmax(110px, 29%) / minmax(0, 1fr); overflow: hidden auto; }
  .state { display: grid; grid-template-columns: 1fr 1fr; align-content: start; gap: 0 14px; border: solid var(--line); border-width: 0 0 1px; }
  .state > * { min-width: 0; }
  .state > :empty { display: none; }
  .state h2 { margin-top: 8px; }
  .controls { border: solid var(--line); border-width: 1px 0 0; }
  .scene { flex-direction: column-reverse; align-items: stretch; justify-content: start; gap: 8px; }
  .outside { flex: none; }
  .toggles { width: auto; }
  .toggles .tp-rotv_c { display: grid; grid-template-columns: repeat(3, 1fr); gap: 4px 14px; }
  .toggles .tp-lblv { margin: 0 !important; }
  .timing { grid-template-columns: minmax(0, 1fr); }
}
`;
