// The styles of the editor's frame, and the tokens and classes that its parts share.

export const STYLES = `
:host { all: initial; }
:host([contained]) { display: block; height: 100%; }
* { box-sizing: border-box; scrollbar-width: thin; scrollbar-color: #3b4356 transparent; }
[hidden] { display: none !important; }

.dock, .picture {
  --ground: #14171f; --panel: #1b1f2a; --raised: #272d3c; --line: #323a4d;
  --text: #e4e8f1; --dim: #98a2b8; --accent: #62b4ff; --changed: #ffc457; --bad: #ff8585; --good: #6fdc9c;
  --mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace;
  color: var(--text); color-scheme: dark; accent-color: var(--accent);
  font: 12px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums; user-select: none;
}
[data-type] { --type: #b8a1ff; }
[data-type='number'] { --type: #6fdc9c; }
[data-type='vec2'], [data-type='vec3'], [data-type='point'] { --type: #62d0ff; }
[data-type='target'], [data-type='targets'] { --type: #ff8fc7; }
[data-type='boolean'] { --type: #ff9f6b; }

button, select, input[type='text'], input[type='search'] { border: 0; border-radius: 5px; padding: 3px 9px; background: var(--raised); color: inherit; font: inherit; }
button { cursor: pointer; white-space: nowrap; }
button:hover { background: var(--line); }
button:disabled { opacity: 0.4; pointer-events: none; }
button[aria-pressed='true'] { box-shadow: inset 0 0 0 1px var(--accent); }
.primary { background: var(--accent); color: #08131f; font-weight: 600; }
.primary:hover { background: #8ec9ff; }
.drops::after { content: ' ▾' / ''; color: var(--dim); }
:focus-visible { outline: 1px solid var(--accent); outline-offset: -1px; }
h2, h3, p { margin: 0; font: inherit; }
h2 { margin: 12px 0 5px; color: var(--dim); font-size: 10px; font-weight: 700; letter-spacing: 0.08em; text-transform: uppercase; }
.dim { color: var(--dim); }
.bad { color: var(--bad); }
.name { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.row { display: flex; align-items: center; gap: 6px; }
.row > .name { flex: 1; }
.value { font: 11px var(--mono); white-space: nowrap; }
.group { display: flex; flex: none; align-items: center; gap: 3px; }
.badge { flex: none; color: var(--dim); font-size: 10px; font-weight: 400; }
.badge.live { color: var(--good); }
.empty { max-width: 420px; margin: auto; padding: 24px; color: var(--dim); text-align: center; }
.menu { margin: 0; padding: 4px; border: 1px solid var(--line); border-radius: 7px; background: var(--panel); color: var(--text); box-shadow: 0 6px 20px #0008; }
.menu label { padding: 3px 14px 3px 4px; border-radius: 4px; cursor: pointer; }
.menu label:hover { background: var(--raised); }

.dock { position: relative; display: flex; flex-direction: column; height: 100%; }
.dock.open { container: dock / inline-size; }
.dock:not(.open) { height: auto; }
.dock:not(.open) :is(.body, .bar > :not(.brand)) { display: none; }
.dock:not(.open) .bar { padding: 0; border: 0; border-radius: 8px; }
.floating { position: fixed; z-index: 2147483000; inset: 0; pointer-events: none; }
.floating:not(.open) { inset: auto 8px 8px auto; }
.bar, .lower, .column, .scene-pane, .grip { pointer-events: auto; }

.bar { display: flex; flex: none; align-items: center; gap: 6px; padding: 3px 8px 3px 2px; overflow-x: auto; border-bottom: 1px solid var(--line); background: var(--panel); }
.bar > .group { margin-left: 8px; }
.brand { padding: 5px 10px; background: none; font-weight: 700; }
.brand::before { content: '▴' / ''; margin-right: 7px; color: var(--accent); }
.open .brand::before { content: '▾' / ''; }
.status { flex: 1; color: var(--dim); text-align: right; }
.reset-all:enabled { color: var(--changed); }

.body { display: grid; flex: 1; min-height: 0; grid-template: 'stage column' minmax(0, 1fr) 'lower column' clamp(64px, var(--lower, min(50%, 380px)), 88%) / minmax(0, 1fr) clamp(220px, var(--column, clamp(280px, 23%, 360px)), 60%); }
.stage { display: flex; grid-area: stage; min-height: 0; }
.scene-pane { position: relative; flex: 1; min-width: 0; overflow: hidden; background: var(--ground); container-type: size; }
.game-pane { position: relative; flex: 1; overflow: hidden; }
.with-scene .game-pane { flex: none; width: clamp(120px, var(--game, 42%), 80%); }
.stage > .grip { position: static; flex: none; background: var(--line); }
.dock:not(.with-scene) .stage > .grip, :host([contained]) .stage > .grip { display: none; }
.gap { position: absolute; box-shadow: 0 0 0 100vmax #0b0d12; }
.picture { position: fixed; z-index: 2147482999; overflow: hidden; pointer-events: none; }
.lower { position: relative; display: flex; grid-area: lower; flex-direction: column; min-height: 0; border-top: 1px solid var(--line); background: var(--ground); }
.column { position: relative; grid-area: column; min-height: 0; border-left: 1px solid var(--line); background: var(--panel); }
.side { height: 100%; padding: 0 12px 12px; overflow: hidden auto; overscroll-behavior: contain; overflow-wrap: anywhere; }
.side h3 { position: sticky; z-index: 2; top: 0; padding: 9px 0 6px; background: var(--panel); font-size: 13px; font-weight: 700; }
.grip { position: absolute; z-index: 3; touch-action: none; }
.grip.top { inset: -1px 0 auto; height: 5px; cursor: ns-resize; }
.grip.left { inset: 0 auto 0 -1px; width: 5px; cursor: ew-resize; }
.dock .grip:hover { background: #62b4ff80; }

.tabs { display: flex; flex: none; gap: 2px; padding: 0 8px; overflow-x: auto; border-bottom: 1px solid var(--line); background: var(--panel); }
.tabs button { padding: 4px 10px; border-radius: 0; background: none; color: var(--dim); }
.tabs button:hover { color: var(--text); }
.tabs button[aria-pressed='true'] { color: var(--text); box-shadow: inset 0 -2px var(--accent); }
.pages { flex: 1; min-height: 0; }
.page { height: 100%; padding: 8px 12px; overflow: auto; overscroll-behavior: contain; }
.notice { position: absolute; z-index: 4; right: 10px; bottom: 10px; max-width: min(520px, 80%); padding: 6px 12px; border-left: 3px solid var(--good); border-radius: 6px; background: var(--raised); box-shadow: 0 4px 16px #000a; overflow-wrap: anywhere; pointer-events: none; }
.notice.bad { border-color: var(--bad); color: var(--text); cursor: pointer; pointer-events: auto; }
.notice:empty { padding: 0; border: 0; }

.state { display: grid; grid-template-columns: repeat(auto-fit, minmax(190px, 1fr)); align-content: start; gap: 0 20px; padding-top: 0; overflow-wrap: anywhere; }
.state > :empty { display: none; }
.context { margin-bottom: 6px; padding: 6px 8px; border-radius: 6px; background: var(--panel); }
.context > .row { margin-bottom: 3px; font-weight: 600; }
.context.buried { opacity: 0.65; }
.branch { margin-left: 3px; padding-left: 8px; border-left: 1px solid var(--line); }
.leaf { display: block; max-width: 100%; margin: 2px 0; padding: 1px 7px; color: var(--accent); text-align: left; }
.meter { height: 4px; margin: 2px 0 4px; overflow: hidden; border-radius: 2px; background: var(--raised); }
.meter > div { height: 100%; background: var(--accent); }
.note { margin-bottom: 5px; user-select: text; }
.warning { padding-left: 7px; border-left: 2px solid var(--changed); }
.timing { display: grid; grid-template-columns: 190px minmax(0, 1fr); align-content: start; gap: 0 28px; padding-top: 0; }
.owner { margin: 4px 0 2px; color: var(--accent); }
.cost { display: grid; grid-template-columns: 130px 1fr 60px; align-items: center; gap: 8px; }
.cost .value { text-align: right; }

:host([contained]) .game-pane { display: none; }
:host([contained]) .dock:not(.with-scene) .body { grid-template-rows: 0 minmax(0, 1fr); }
@container dock (width < 640px) {
  .bar { flex-wrap: wrap; gap: 4px 6px; }
  .body { grid-template: 'stage' minmax(0, 1fr) 'lower' clamp(64px, var(--lower, 40%), 60%) 'column' 30% / minmax(0, 1fr); }
  :host([contained]) .dock:not(.with-scene) .body { grid-template-rows: 0 minmax(0, 1fr) 40%; }
  .column { border-top: 1px solid var(--line); border-left: 0; }
  .column .grip { display: none; }
  .timing { grid-template-columns: minmax(0, 1fr); }
}
`;
