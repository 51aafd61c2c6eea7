export const GRAPH_STYLES = `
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
`;
