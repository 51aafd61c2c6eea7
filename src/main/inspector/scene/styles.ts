import { COLORS, css } from '../gizmos/colors.js';

export const SCENE_STYLES = `
.scene-view, .scene-view canvas { position: absolute; inset: 0; width: 100%; height: 100%; }
.scene-overlay { outline: 0; cursor: grab; touch-action: none; }
.scene-overlay:focus { box-shadow: inset 0 0 0 1px var(--accent); }
.scene-strip { position: absolute; inset: 5px 5px auto; display: flex; flex-wrap: wrap; gap: 3px; pointer-events: none; }
.scene-strip.bottom { inset: auto 5px 5px; flex-wrap: nowrap; }
.scene-strip > i { flex: 1; margin-left: -3px; }
.scene-strip > :is(button, select) { padding: 3px 7px; background: #1b1f2ae0; pointer-events: auto; }
.scene-strip > button:hover { background: var(--line); }
.scene-strip > select { min-width: 0; max-width: 190px; text-overflow: ellipsis; }
.scene-strip .long { display: none; }
@container (width >= 540px) {
  .scene-strip .long { display: inline; }
  .scene-strip .short { display: none; }
}
.scene-note { position: absolute; inset: auto 8px 31px; font-size: 11px; text-shadow: 0 0 3px #000, 0 1px 2px #000; pointer-events: none; }
.scene-help { width: 300px; padding: 8px 10px; font-size: 11px; pointer-events: auto; }
.scene-help dl { display: grid; grid-template-columns: auto 1fr; gap: 1px 12px; margin: 0 0 8px; }
.scene-help dd { margin: 0; color: var(--dim); }

.zones { position: absolute; z-index: 1; overflow: hidden; }
.zones-away { position: absolute; z-index: 3; bottom: 0; left: 0; max-width: 100%; gap: 6px; padding: 2px 2px 2px 6px; border-top-right-radius: 6px; background: var(--panel); font-size: 11px; }
.zones-away button { padding: 0 6px; pointer-events: auto; }
.zone { position: absolute; outline: 1px solid var(--zone); background: color-mix(in srgb, var(--zone) 6%, transparent); box-shadow: 0 0 0 2px #0004; }
.zone[data-zone='soft'] { --zone: ${css(COLORS.soft)}; }
.zone[data-zone='dead'] { --zone: ${css(COLORS.dead)}; z-index: 1; }
.zone[data-zone='center'] { --zone: ${css(COLORS.aim)}; z-index: 2; box-shadow: 0 0 0 3px var(--zone), 0 0 0 4px #0008; }
.zone.faint { opacity: 0.4; }
.zone.unset { outline-style: dashed; background: none; box-shadow: none; }
.zone > span { position: absolute; top: 0; max-width: 100%; max-height: 100%; overflow: hidden; background: #000a; color: var(--zone); font-size: 10px; white-space: pre; }
.zone[data-zone='dead'] > span { top: auto; bottom: 0; }
.zone-edge, .zone-grip { position: absolute; pointer-events: auto; touch-action: none; }
.zone-edge:hover { background: color-mix(in srgb, var(--zone) 60%, transparent); }
.zone-edge:is(.left, .right) { top: 0; bottom: 0; width: 7px; cursor: ew-resize; }
.zone-edge:is(.top, .bottom) { left: 0; right: 0; height: 7px; cursor: ns-resize; }
.zone-edge.left { left: -4px; }
.zone-edge.right { right: -4px; }
.zone-edge.top { top: -4px; }
.zone-edge.bottom { bottom: -4px; }
.zone-grip, .zone-grip:hover { top: -5px; right: -5px; width: 10px; height: 10px; padding: 0; border: 1px solid #000a; border-radius: 2px; background: var(--zone); cursor: nesw-resize; }
.zone-grip:is(:hover, :focus) { outline: 2px solid #fff; outline-offset: 0; }
[data-zone='center'] > .zone-grip { top: -6px; right: -6px; width: 12px; height: 12px; border-radius: 50%; cursor: move; }
`;
