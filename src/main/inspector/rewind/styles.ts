// The styles of the rewind strip, and of the picture of the past.

export const REWIND_STYLES = `
.rewind, .past { --past: #ffa94d; }
.rewind { flex: none; padding: 0 8px; border-bottom: 1px solid var(--line); background: var(--panel); }
.rewind.dropping { box-shadow: inset 0 0 0 2px var(--accent); }
.rewind > .row { min-height: 28px; gap: 4px; }
.rewind button { padding: 2px 8px; }
@container dock (width < 820px) { .rewind .long { display: none; } }
.rewind .transport { width: 24px; padding: 2px 0; }
.rewind .play::before { content: ''; display: inline-block; width: 8px; height: 9px; background: currentColor; clip-path: polygon(0 0, 100% 50%, 0 100%); }
.rewind .play.playing::before { clip-path: polygon(0 0, 35% 0, 35% 100%, 65% 100%, 65% 0, 100% 0, 100% 100%, 0 100%); }
.rewind .go-live::before { content: ''; display: inline-block; width: 7px; height: 7px; margin-right: 6px; border-radius: 50%; background: var(--good); }
.rewind .go-live[aria-pressed='true'] { background: none; box-shadow: none; color: var(--good); }
.rewind .go-live[aria-pressed='false'] { background: var(--past); color: #1f1305; }
.rewind .go-live[aria-pressed='false']::before { background: currentColor; }
.rewind .clock { flex: none; width: 78px; color: var(--dim); text-align: right; white-space: nowrap; }
.rewound .clock { color: var(--text); }
.scrubber { position: relative; flex: 1; min-width: 60px; height: 24px; margin: 0 4px 0 8px; cursor: ew-resize; touch-action: none; }
.scrubber:focus-visible { outline-offset: 1px; }
.scrubber canvas { position: absolute; top: 5px; width: 100%; height: 14px; border-radius: 3px; background: linear-gradient(to right, var(--line) var(--at), var(--ground) var(--at)); }
.scrubber .thumb { position: absolute; top: 2px; left: calc(var(--at) - 3px); width: 6px; height: 20px; border-radius: 3px; background: var(--good); box-shadow: 0 0 0 1px var(--panel); }
.rewound .thumb { background: var(--text); }
.rewind > .comparison { flex-wrap: wrap; gap: 0 10px; min-height: 24px; padding-bottom: 3px; }
.comparison .group { gap: 0; }
.comparison .replay { margin-right: 3px; color: var(--replay); font-weight: 600; }
.comparison .replay[aria-pressed='true'] { box-shadow: inset 0 0 0 1px var(--replay); }
.comparison .figure { padding: 2px 4px; background: none; }
.comparison .figure:hover { background: var(--line); }
.comparison .figure:disabled { opacity: 1; color: var(--dim); }
.comparison .name { flex: 1 1 0; }
.past { position: absolute; inset: 0; }
.past canvas { display: block; width: 100%; height: 100%; object-fit: contain; background: #0b0d12; }
.past::after { content: ''; position: absolute; inset: 0; border: 2px solid var(--past); }
.past-label { position: absolute; top: 0; left: 0; max-width: 100%; padding: 2px 9px 3px; border-bottom-right-radius: 6px; background: var(--past); color: #1f1305; font-size: 11px; font-weight: 600; overflow-wrap: anywhere; }
`;
