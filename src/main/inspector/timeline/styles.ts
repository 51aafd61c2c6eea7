// The styles of the timeline.

export const TIMELINE_STYLES = `
.transport-play { width: 54px; }
.transport-zoom { margin-left: auto; }
.timeline { flex: 1; min-height: 0; overflow: auto; overscroll-behavior: contain; outline: none; scroll-padding: 76px 0 0 120px; scrollbar-gutter: stable; }
.tracks { position: relative; min-width: 100%; min-height: 100%; overflow: clip; isolation: isolate; }
.tracks-top { position: sticky; z-index: 5; top: 0; border-bottom: 1px solid var(--line); background: var(--ground); }
.lane { display: flex; }
.lane-head { position: sticky; z-index: 4; left: 0; display: flex; flex: none; align-items: center; gap: 2px; width: 110px; margin-right: 10px; padding: 0 3px 0 8px; overflow: hidden; border-right: 1px solid var(--line); background: var(--panel); }
.lane-head > .name { flex: 1; }
.track { position: relative; flex: 1; touch-action: none; }
.playhead { position: absolute; z-index: 3; top: 0; bottom: 0; left: calc(120px + var(--playhead)); width: 1px; background: var(--dim); color: var(--dim); pointer-events: none; }
.game-time { position: absolute; z-index: 3; top: 0; bottom: 0; padding-left: 3px; border-left: 2px solid var(--good); background: linear-gradient(var(--ground) 15px, transparent 0); color: var(--good); font-size: 10px; pointer-events: none; }
.rail-fit { justify-content: space-between; margin-bottom: 4px; }
.previewing .playhead { background: var(--changed); color: var(--changed); }
.tracks-top .playhead::before { content: ''; position: absolute; left: -5px; width: 11px; height: 11px; background: currentColor; clip-path: polygon(0 0, 100% 0, 100% 45%, 50% 100%, 0 45%); }

.ruler { height: 20px; background: linear-gradient(90deg, var(--line) 1px, transparent 0) 0 100% / var(--tick) 4px repeat-x; cursor: col-resize; }
.ruler::before { content: ''; position: absolute; inset: 0 100% 0 -10px; }
.ruler span { position: absolute; top: 3px; bottom: 0; padding-left: 6px; border-left: 1px solid #4a546c; color: var(--dim); font-size: 10px; line-height: 12px; pointer-events: none; }

.shots { height: 54px; }
.shot { position: absolute; top: 9px; height: 40px; }
.shot-body { position: absolute; inset: 0 1px 0 0; display: flex; flex-direction: column; justify-content: center; min-width: 2px; overflow: hidden; border-radius: 4px; background: hsl(var(--hue) 42% 34%); cursor: grab; }
.shot-body::before { content: ''; position: absolute; inset: 0 auto 0 0; width: var(--overlap); background: hsl(var(--hue-before) 42% 23%); clip-path: polygon(0 0, 100% 0, 0 100%); }
.shot-body .name { position: relative; padding: 0 10px; text-shadow: 0 1px 2px #000; }
.shot-body span { font-size: 10px; opacity: 0.85; }
.shot-body::after { content: ''; position: absolute; inset: 0; border-radius: 4px; }
.shot:hover .shot-body::after { box-shadow: inset 0 0 0 1px #fff5; }
.shot.selected .shot-body::after { box-shadow: inset 0 0 0 1.5px #fff; }
.shot-body:focus-visible { outline: 2px solid var(--accent); outline-offset: 0; }
.shot.lifted { z-index: 2; opacity: 0.8; filter: drop-shadow(0 3px 6px #000); }
.shot-start, .shot-end { position: absolute; top: 0; bottom: 0; width: min(8px, 33%); cursor: ew-resize; }
.shot-start { left: 0; border-radius: 4px 0 0 4px; }
.shot-end { right: 1px; border-radius: 0 4px 4px 0; }
:is(.shot-start, .shot-end):is(:hover, :active, :focus-visible) { background: #fffa; outline: none; }
.shot-overlap { position: absolute; z-index: 1; top: -7px; left: min(var(--overlap) - 6px, 100% - 20px); width: 13px; height: 13px; border: 2px solid var(--ground); border-radius: 50%; background: var(--dim); cursor: ew-resize; }
.shot.selected .shot-overlap { z-index: 2; background: #fff; }
.shot .shot-overlap:is(:hover, :active, :focus-visible) { background: var(--accent); outline: 1px solid #fff; }
.shot-drop-mark { position: absolute; z-index: 3; top: 2px; bottom: 0; width: 3px; margin-left: -2px; border-radius: 2px; background: var(--accent); }
.shots > .menu-holder { position: absolute; top: 9px; }
.shot-add { width: 34px; height: 40px; padding: 0; border: 1px dashed #4a546c; background: none; color: var(--dim); font-size: 16px; }

.lanes .lane { height: 22px; }
.lane-track { touch-action: pan-y; }
.lane-track::before { content: ''; position: absolute; inset: 1px auto 1px var(--from); width: var(--span); border-radius: 3px; background: #ffffff0d; pointer-events: none; }
.lane-add { padding: 0 5px; background: none; color: var(--type); opacity: 0.8; }
.lane-add::before { content: '+' / ''; }
.lane-more { padding-left: 2px; }
.lane-more > * > button { padding: 1px 6px; background: none; color: var(--accent); }
.lane-hint { position: sticky; left: 120px; color: var(--dim); line-height: 22px; white-space: nowrap; }
.key { position: absolute; top: 2px; width: 16px; height: 18px; margin-left: -7.5px; outline: none; cursor: ew-resize; touch-action: none; }
.key::before { content: ''; position: absolute; top: 8.5px; right: 50%; width: var(--gap); border-top: 1px solid var(--type); opacity: 0.6; pointer-events: none; }
.key.hold::before { border-top-style: dashed; }
.key::after { content: ''; position: absolute; z-index: 1; inset: 4.5px 3.5px; background: var(--type); rotate: 45deg; }
.key.smooth::after { inset: 4px 3px; border-radius: 50%; }
.key.hold::after { rotate: 0deg; }
.key.late { opacity: 0.45; }
.key:is(.selected, :hover)::after { background: #fff; }
.key.selected::after { box-shadow: 0 0 0 2px var(--accent); }
`;
