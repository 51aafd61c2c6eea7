export const PROPERTIES_STYLES = `
.controls {
  --tp-base-background-color: transparent; --tp-base-shadow-color: transparent; --tp-base-font-family: var(--mono);
  --tp-input-background-color: var(--raised); --tp-input-foreground-color: var(--text);
  --tp-container-horizontal-padding: 0px; --tp-container-vertical-padding: 0px; --tp-container-unit-size: 22px;
}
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
`;
