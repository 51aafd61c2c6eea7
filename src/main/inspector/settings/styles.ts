// The styles of the Blends page.

export const SETTINGS_STYLES = `
.blends-page { display: flex; flex-wrap: wrap; align-content: start; gap: 8px 28px; }
.blends-page > section { flex: 3 1 280px; min-width: 0; }
.blends-page > .default-lens { flex: 1 1 170px; }
.blends-page h2 { margin: 5px 0; }
.default-lens > p { margin-bottom: 4px; font-size: 11px; }
.blend-table { display: grid; grid-template-columns: minmax(0, 1fr); gap: 3px; margin-top: 6px; }
.blend { display: grid; flex: 1; grid-template-columns: 1fr 14px 1fr 1.2fr; gap: 8px; min-width: 0; background: var(--panel); text-align: left; }
.blend > :nth-child(even) { color: var(--dim); }
.blend.changed > :last-child { color: var(--changed); }
`;
