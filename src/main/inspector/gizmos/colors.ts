// The colour of each kind of gizmo.

export const COLORS = {
  drawn: 0xffffff,
  frustum: 0x4cc9ff,
  pivot: 0xffd23f,
  aim: 0xff6ad5,
  sweep: 0x4ade80,
  blocked: 0xff5449,
  rail: 0xb794ff,
  confine: 0xff9f43,
  selection: 0x2ee6d6,
  forceField: 0xc6f135,
  dead: 0x4ade80,
  soft: 0x4cc9ff,
} as const;

export function css(color: number, opacity = 1): string {
  return `rgb(${color >> 16} ${(color >> 8) & 255} ${color & 255} / ${opacity})`;
}
