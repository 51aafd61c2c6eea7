// The styles of rows and their controls.

export const FIELD_STYLES = `
.field-row { position: relative; min-width: 0; padding: 2px 0; }
.field-row.changed::before { content: ''; position: absolute; inset: 3px auto 3px -7px; width: 2px; border-radius: 1px; background: var(--changed); }
.field-row.changed > .field-head .field-name { color: var(--changed); }
.field-head { display: grid; grid-template-columns: minmax(0, 1fr); grid-auto-flow: column; grid-auto-columns: 44%; align-items: center; gap: 4px; min-height: 22px; }
.field-label, .field-line, .field-tools { display: flex; align-items: center; gap: 2px; min-width: 0; }
.field-line { justify-content: end; }
.field-name { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.field-tools { flex: none; }
.field-row .field-box { width: 100%; min-width: 0; height: 22px; padding: 0 6px; border: 0; border-radius: 4px; background: var(--raised); color: var(--text); font: inherit; text-overflow: ellipsis; }
.field-row select.field-box { padding: 0 2px; }
.field-row .field-box:hover { background: var(--line); }
.field-box:focus { outline: 1px solid var(--accent); outline-offset: -1px; }
.field-row input.field-box:focus { background: var(--ground); }
.field-box[aria-invalid] { outline: 1px solid var(--bad); }
.field-box::placeholder { color: var(--dim); font-style: italic; opacity: 0.8; }
.field-number:not(:focus, :placeholder-shown) { cursor: ew-resize; }
.field-number { touch-action: pan-y; }
.field-switch { justify-self: start; width: 15px; height: 15px; margin: 0; accent-color: var(--accent); }
.field-row.unset .field-box:not(:focus) { color: var(--dim); font-style: italic; }
.field-row.unset .field-switch { opacity: 0.65; }
.field-readout { overflow: hidden; padding: 0 6px; color: var(--dim); text-overflow: ellipsis; white-space: nowrap; }
.field-row.unset .field-readout { font-style: italic; }
.field-parts { display: flex; gap: 3px; }
.field-part { display: flex; flex: 1; align-items: center; min-width: 0; border-radius: 4px; background: var(--raised); }
.field-part > span { flex: none; padding: 0 1px 0 5px; color: #ff9d9d; font-size: 10px; }
.field-part:nth-child(2) > span { color: #9be59b; }
.field-part:nth-child(3) > span { color: #8ec9ff; }
.field-part .field-box { padding: 0 3px; }
button.field-icon { flex: none; min-width: 18px; height: 20px; padding: 0 2px; background: none; color: var(--dim); }
button.field-icon:hover { background: var(--line); color: var(--text); }
button.field-reset { color: var(--changed); font-size: 14px; line-height: 1; }
button.field-link { font-size: 10px; }
button.field-link[aria-pressed='true'] { color: var(--accent); background: none; box-shadow: none; }
.field-nest { margin-left: 3px; padding-left: 9px; border-left: 1px solid var(--line); }
.field-nest:empty { display: none; }
.field-count { flex: 1; min-width: 0; overflow: hidden; color: var(--dim); white-space: nowrap; }
.field-item { display: grid; grid-template-columns: minmax(0, 1fr); padding: 1px 0; }
.field-item > .field-head, .field-item > .field-parts { grid-area: 1 / 1; }
.field-item > .field-head .field-name { color: var(--dim); font-size: 10px; }
.field-item > .field-parts { margin: 0 20px 0 18px; }
.field-item:has(> .field-message:not(:empty)) > .field-parts { margin-right: 40px; }
.field-item .field-link { display: none; }
.field-curve { display: block; width: 100%; height: 48px; margin: 2px 0; border-radius: 4px; background: var(--ground); fill: none; stroke: #b8a1ff; stroke-linecap: round; }
.field-curve path { stroke-width: 1.5; vector-effect: non-scaling-stroke; }
.field-curve path + path { stroke-width: 5; }
button.field-small { height: 22px; padding: 0 8px; }
button.field-more { width: 100%; margin: 2px 0; color: var(--dim); }
.field-message { margin: 0; color: var(--bad); font-size: 11px; overflow-wrap: anywhere; user-select: text; }
.field-message:not(:empty) { padding: 2px 0; }
`;
