// The styles that the timeline and the selections share.

export const DIRECTING_STYLES = `
.directing { display: flex; flex-direction: column; padding: 0; overflow: hidden; }
.directing > .empty > p { margin-bottom: 12px; }
.directing-bar { display: flex; flex: none; align-items: center; gap: 12px; padding: 4px 8px; overflow-x: auto; border-bottom: 1px solid var(--line); }
.directing-bar button { padding: 2px 8px; }
.chooser select { width: 116px; font-weight: 600; }
.directing-side section:not(:empty) { padding-bottom: 10px; }
.directing-side section:not(:empty) ~ section { border-top: 1px solid var(--line); }
.directing-side .form-heading { gap: 3px; }
.directing-side .form-heading h3 { position: static; }
.directing-side .form-heading button { padding: 1px 7px; }
.directing-side .field-tools .field-small { height: 18px; padding: 0 6px; font-size: 10px; }
.properties .directing-side h2 { padding-top: 0; border-top: 0; }
.directing-side summary { margin-top: 8px; color: var(--dim); cursor: pointer; }
.directing-side .row > h2 + button { margin-top: 6px; padding: 1px 7px; font-size: 10px; }
.form-note { color: var(--dim); font-size: 11px; }
.form-code { display: block; padding: 6px 8px; border-radius: 5px; background: var(--ground); font: 11px/1.5 var(--mono); user-select: text; }
`;
