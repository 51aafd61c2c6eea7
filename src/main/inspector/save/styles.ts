export const SAVE_STYLES = `
.save-state { max-width: 210px; margin-right: 4px; color: var(--dim); }
.save-state::before { content: '●' / ''; margin-right: 5px; color: var(--line); }
.save-state[data-state='saved']::before { color: var(--good); }
.save-state[data-state='unsaved'], .save-state[data-state='unsaved']::before { color: var(--changed); }
.save-state[data-state='trouble'], .save-state[data-state='trouble']::before { color: var(--bad); }
.save-card { width: min(400px, 100vw - 16px); padding: 10px 12px; border-top: 2px solid var(--changed); overflow-wrap: anywhere; pointer-events: auto; }
.save-card h3 { font-size: 13px; font-weight: 700; }
.save-card > .row { flex-wrap: wrap; }
.save-card > .row > :last-child { margin-left: auto; }
.save-details { display: grid; gap: 6px; max-height: 50vh; margin: 6px 0 10px; overflow-y: auto; user-select: text; }
.save-clash { display: grid; grid-template-columns: 34px minmax(0, 1fr); align-items: baseline; gap: 2px 6px; margin-top: 4px; padding: 6px 8px; border-radius: 6px; background: var(--ground); }
.save-clash b { grid-column: 1 / -1; }
.save-clash .value { white-space: normal; }
`;
