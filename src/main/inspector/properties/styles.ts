// The styles of the properties column.

export const PROPERTIES_STYLES = `
.properties h2 { margin-top: 10px; padding-top: 10px; border-top: 1px solid var(--line); }
.properties h2 span { color: var(--text); font-size: 12px; letter-spacing: 0; text-transform: none; }
.properties .description { margin-bottom: 6px; color: var(--dim); font-size: 11px; }
.properties code { color: var(--text); font: 10.5px var(--mono); }
.properties .tool { opacity: 0; }
.properties .field-row:is(:hover, :focus-within) > .field-head .tool { opacity: 1; }
@media (hover: none) { .properties .tool { opacity: 1; } }
.small-print { justify-content: space-between; padding-top: 1px; color: var(--dim); font-size: 10.5px; }
.small-print .hold { flex: none; padding: 1px 8px; color: var(--text); }
[data-driven='game'] > .small-print, [data-driven='keys'] > .small-print { color: var(--good); }
[data-driven='held'] > .small-print, .properties .held { color: var(--accent); }
.properties .held { flex: none; padding: 3px 12px; border-top: 1px solid var(--line); font-size: 11px; }
.properties .held button { padding: 1px 8px; color: var(--text); }
`;
