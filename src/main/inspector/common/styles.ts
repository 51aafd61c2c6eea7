// The styles of the pop-ups, and of a column with a strip of help.

export const COMMON_STYLES = `
.popup { padding: 6px; overflow: hidden; }
.popup input { min-width: 0; flex: 1; background: var(--ground); user-select: text; }
.popup .bad:empty { display: none; }
.search-list { display: flex; flex-direction: column; gap: 5px; width: min(400px, 90vw); height: min(310px, 80vh); }
.search-list select { max-width: 40%; }
.options { flex: 1; overflow: hidden auto; overscroll-behavior: contain; }
.option { padding: 3px 8px; border-radius: 5px; cursor: pointer; overflow-wrap: anywhere; }
.option p { font-size: 11px; }
.option code { font: 10px var(--mono); }
.option[data-type] .badge { color: var(--type); }
.option[aria-selected='true'] { background: var(--line); }
.option[aria-disabled='true'] { opacity: 0.55; cursor: not-allowed; }
.question { display: grid; grid-template-columns: minmax(0, 1fr); gap: 7px; width: min(300px, 90vw); padding: 3px 4px; overflow-wrap: anywhere; }
.question > .row { justify-content: end; }

.menu-holder { flex: none; }
.pick-list { min-width: 160px; max-width: 240px; max-height: 46vh; overflow: hidden auto; text-align: left; }
.pick-list p { padding: 2px 8px 4px; font-size: 11px; white-space: normal; }
.pick-list button { display: block; width: 100%; padding: 3px 8px; background: none; text-align: left; }
.pick-list button:hover, .pick-list button:focus { background: var(--line); }

.properties { display: flex; flex-direction: column; height: 100%; container-type: size; }
.properties > .side { flex: 1; height: auto; min-height: 0; scroll-padding: 36px 0 24px; }
.help-strip { flex: none; height: 72px; padding: 5px 12px; overflow: hidden auto; border-top: 1px solid var(--line); background: var(--ground); color: var(--dim); font-size: 11px; overflow-wrap: anywhere; }
.help-strip b { color: var(--text); font-weight: 600; }
@container (height < 260px) { .help-strip { display: none; } }
`;
