import { expect, it } from 'vitest';
import { metresOff, pixelsOff, playTwins, worst } from '../../support/late/twins.js';
import { fixed, FOE, follow, GROUP, HERO } from '../../support/rig.js';

const FLAT = { node: 'orthographic', height: 12 };
const ZONES = { deadZone: [0.15, 0.2], softZone: [0.4, 0.6], halfLife: 0.2 };
const SCROLL = { node: 'compose', by: 'moving', screen: [-0.2, -0.1], distance: 12, ...ZONES };
const FIGHT = { node: 'frameGroup', targets: GROUP, radius: 1, padding: 0.1 };

/** The hero starts, stops and turns back at once, jumps, and teleports. */
function dash(stage, time, dt) {
  const { hero, foe } = stage;
  hero.position.x += [9, 0, -12, 9, 0, 25][Math.floor(time / 0.6) % 6] * dt;
  hero.position.y = Math.max(3 * Math.sin(5 * time), 0);
  foe.position.set(8 + 3 * Math.sin(time), 0, -2);
  if (!stage.at(2.2)) return;
  hero.position.x -= 30;
  stage.warp();
}

it.each(
  Object.entries({
    'a side-scroller': [FLAT, { ...SCROLL, target: HERO }],
    'a rigid dead zone': [{ ...SCROLL, target: HERO, halfLife: 0 }],
    'a side-scroller that looks ahead': [FLAT, follow({ halfLife: 0.05 }), { node: 'lookAhead' }, SCROLL],
    'a tripod with zones': [fixed([0, 4, 20]), { node: 'compose', target: HERO, ...ZONES }],
    'a lock-on': [follow(), { node: 'lookInput' }, { node: 'lockOn', target: FOE, arm: [0.5, 0.5, 12] }],
    'a fight': [{ ...FIGHT, halfLife: 0.1 }],
    'a fight in two dimensions': [fixed([0, 0, 20]), FLAT, FIGHT],
    'a fight by zoom': [fixed([0, 2, 20]), { ...FIGHT, by: 'zoom', zoomHalfLife: 0.3 }],
    'a dolly zoom': [
      follow({ offset: [30, 1, 0] }),
      { node: 'lookAt', target: FOE },
      { node: 'dollyZoom', target: FOE },
    ],
  }),
)('shows %s exactly as the inline transport does, through starts and stops', async (_, nodes) => {
  for (const seed of [1, 2]) {
    const scene = { cameras: { nodes }, move: dash, dts: [1 / 60, 1 / 45, 1 / 90] };
    const { frames, problems } = await playTwins(scene, 'stand-in', seed);
    expect(frames.filter(({ late }) => late > 0).length).toBeGreaterThan(100);
    expect(worst(frames, metresOff)).toBeLessThan(1e-6);
    expect(worst(frames, pixelsOff)).toBeLessThan(1e-3);
    expect(worst(frames, ({ pose, truth }) => Math.abs(pose.fov / truth.fov - 1))).toBeLessThan(1e-9);
    expect(problems).toEqual([]);
  }
});

it('keeps the first anchor of a shot in its place on a late pose', async () => {
  const nodes = [{ node: 'shot', target: HERO, screen: [-0.4, -0.3], other: FOE, otherScreen: [0.2, 0.1] }];
  const move = (stage, time, dt) => (dash(stage, time, dt), (stage.foe.position.z = -15));
  const { frames } = await playTwins({ cameras: { nodes }, move, subject: 0 });
  expect(worst(frames, pixelsOff)).toBeLessThan(1e-3);
});
