export const GRAPH_STYLES = `
.graph-page { display: grid; grid-template: auto minmax(0, 1fr) / clamp(96px, 17%, 190px) minmax(0, 1fr); padding: 0; overflow: hidden; }
.graph-bar { grid-column: 1 / -1; gap: 14px; padding: 3px 8px; overflow-x: auto; border-bottom: 1px solid var(--line); }
.graph-bar button { padding: 2px 9px; }
.graph-bar > :last-child { margin-left: auto; }
.follow::before { content: '☐ ' / ''; }
.follow[aria-pressed='true'] { box-shadow: none; }
.follow[aria-pressed='true']::before { content: '☑ ' / ''; }

.camera-list { position: relative; padding: 0 5px 5px; overflow: hidden auto; overscroll-behavior: contain; border-right: 1px solid var(--line); }
.camera-list h2 { margin: 7px 4px 2px; }
.chip { display: block; width: 100%; padding: 2px 5px; background: none; color: var(--dim); text-align: left; }
.chip[aria-pressed='true'] { background: var(--raised); color: var(--text); }
.chip::before { content: '●'; margin-right: 5px; color: var(--line); font-size: 9px; vertical-align: 1px; }
.chip.live::before { color: var(--good); }
.chip.changed::after, .card.changed .title .name::after { content: ' •'; color: var(--changed); }

.graph { overflow: hidden auto; overscroll-behavior: contain; outline: 0; background: radial-gradient(#262c3a 1px, transparent 0) local 0 0 / 18px 18px; }
.cards { position: relative; display: grid; grid-template-columns: repeat(auto-fill, minmax(146px, 1fr)); align-items: start; gap: 20px 22px; padding: 16px 18px 12px; }
.cards > .empty { grid-column: 1 / -1; }
.wires { position: absolute; inset: 0; width: 100%; height: 100%; overflow: visible; fill: none; pointer-events: none; }
.wires path { stroke: var(--type); stroke-width: 1.5; opacity: 0.55; }
.wires .lit, .wires.held path { stroke-width: 2; opacity: 1; }
.wires .muted, .wiring .wires:not(.held) path { opacity: 0.2; }

.card { position: relative; min-width: 0; padding-bottom: 3px; border-radius: 7px; background: var(--panel); box-shadow: 0 0 0 1px var(--line), 0 3px 8px #0006; cursor: pointer; }
.card:hover { box-shadow: 0 0 0 1px #5b6785; }
.card.selected { box-shadow: 0 0 0 2px var(--accent); }
.card.muted > :not(.title), .card.muted .handle, .card.lifted { opacity: 0.42; }
.card.muted .handle .name { text-decoration: line-through; }
.card[data-drop]::after { content: ''; position: absolute; inset: 0 auto 0 -13px; width: 4px; border-radius: 2px; background: var(--accent); }
.card[data-drop~='after']::after { inset: 0 -13px 0 auto; }
.card[data-drop~='refused']::after { background: var(--bad); }
.card .title { gap: 0; height: 22px; margin-bottom: 2px; padding-right: 3px; border-radius: 7px 7px 0 0; background: var(--raised); touch-action: none; }
.card.aside .title { background: #33304d; }
.card.nested .title { background: #24403f; }
.card .handle { flex: 1; min-width: 0; height: 100%; padding: 0 2px 0 8px; background: none; font-weight: 600; text-align: left; }
.card:not(.aside) .handle { cursor: grab; }
.card .tool { display: none; flex: none; width: 17px; height: 16px; padding: 0; background: none; color: var(--dim); line-height: 1; }
.card .tool:hover { background: var(--line); color: var(--text); }
.card:is(:hover, .selected) .title .tool, .pin:is(:hover, :focus-within) .tool, .card .mute[aria-pressed='true'] { display: block; }
.card .mute { font-size: 10px; font-weight: 700; }
.card .mute[aria-pressed='true'] { background: var(--changed); box-shadow: none; color: #1d1500; }
.where { padding: 0 9px; color: var(--dim); font-size: 10px; font-style: italic; }
.card .unset { height: 16px; padding: 0 4px; line-height: 1; }
.card .unset button { padding: 1px 4px; background: none; color: #77819a; font-size: 10px; }
.card .unset button:hover { color: var(--text); }

.pin { position: relative; height: 16px; gap: 4px; padding: 0 8px; color: var(--dim); font-size: 11px; }
.pin .value { max-width: 70%; overflow: hidden; color: var(--text); font-size: 10px; text-align: right; text-overflow: ellipsis; }
.pin.changed, .pin.changed .value { color: var(--changed); }
.pin.out { color: var(--type); cursor: crosshair; touch-action: none; }
.pin .socket { position: absolute; left: -9px; display: grid; width: 18px; height: 16px; padding: 0; place-items: center; background: none; cursor: crosshair; touch-action: none; }
.pin.out .socket { right: -9px; left: auto; }
.pin .socket::before { content: ''; width: 8px; height: 8px; border: 1.5px solid var(--type); border-radius: 50%; background: var(--panel); box-sizing: border-box; }
.pin .socket:hover::before, .pin.fits .socket::before { scale: 1.4; }
.pin.wired .socket::before { background: var(--type); }
.wiring :is(.pin, .unset):not(.fits, .held) { opacity: 0.3; }
.wiring .fits { background: #62b4ff30; }
.wiring .fits, .card .unset.fits button { color: var(--text); }
.drag-label { max-width: 320px; margin: 0; padding: 3px 8px; border: 1px solid var(--line); border-radius: 5px; background: var(--raised); color: var(--text); overflow-wrap: anywhere; pointer-events: none; }
.drag-label.bad { border-color: var(--bad); color: var(--bad); }
`;
