// Places where the camera has little room or little time: against walls, under ledges, and on steep stairs.
import { shoulderAim } from 'dollygrip/presets';
import { describe, expect, test } from 'vitest';
import { worst } from '../../support/scene.js';
import { block, expectToPlayWell, levelOf, orbit, pillar, playScene, stand, walk } from './scenes.js';

const wall = () => block([-30, 30], [0, 8], [0, 1]);

describe.each([30, 60, 144])('at %d fps', (fps) => {
  test("a step that the hero's legs have sunk into leaves the boom alone", async () => {
    const level = levelOf([block([-1, 1], [0, 0.55], [-1, 1])]);
    const { findings } = await playScene({ level, route: stand(1), fps });
    expect(worst(findings, ({ boom, freeBoom }) => Math.abs(freeBoom - boom))).toBeLessThan(1e-9);
  });

  test('a ledge on the wall behind does not keep the camera from rising over the hero', async () => {
    const level = levelOf([wall(), block([-30, 30], [1.95, 2.1], [-0.06, 0])]);
    const played = await playScene({ level, route: walk(3, [0, -6], [0, -0.45], 1), fps });
    expectToPlayWell(played, { inTheOpen: false });
    expect(played.findings.at(-1).picture.eye.y).toBeGreaterThan(2.1);
  });

  test('a pole that the camera meets head on is passed with no cut', async () => {
    const played = await playScene({
      level: levelOf([pillar(0, 2, 0.2)]),
      route: walk(2.5, [-2, 0], [0, 0], 1, [0, -12]),
      fps,
    });
    expectToPlayWell(played);
  });

  test('a hero who darts behind a wall from a standstill is hidden for under a tenth of a second', async () => {
    const level = levelOf([block([1.2, 30], [0, 8], [0.5, 0.8])]);
    const played = await playScene({ level, route: walk(5, [0, 0], 1, [6, 0], [6, -9]), fps });
    expectToPlayWell(played);
    expect(played.verdict.hidden.longest).toBeLessThan(0.1);
  });

  test('steps of half a metre add no pop to a boom that is closing in', async () => {
    const steps = Array.from({ length: 8 }, (_, i) => block([-1, 1], [0, 0.5 * (i + 1)], [-30, -0.5 * i]));
    const level = levelOf([...steps, block([1.5, 2], [0, 12], [-30, 30])]);
    const stance = (position) => ({
      position: position.setY(0.5 * Math.min(Math.max(Math.ceil(-position.z / 0.5), 0), 8)),
    });
    const route = walk(5, [0, 3], [0, -8]);
    const { verdict } = await playScene({
      level,
      route,
      stance,
      yaw: (time) => orbit(90)(3 * Math.max(time - 0.8, 0)),
      fps,
    });
    expect([verdict.pops.count, verdict.inWall.frames, verdict.cuts.frames]).toEqual([0, 0, 0]);
  });

  test('an aiming hero is on screen wherever there is room for the camera behind', async () => {
    const route = walk(3, [0, -6], [0, -0.45], [0, -6]);
    const { findings } = await playScene({ level: levelOf([wall()]), route, preset: shoulderAim, params: {}, fps });
    // The camera keeps 0.2 m from the wall and under 0.6 m from the hero's axis, and has 0.1 m to move in.
    const roomy = findings.filter(({ hero }) => hero.position.z < -0.9);
    expect(roomy.filter(({ hidden }) => hidden).map(({ frame }) => frame)).toEqual([]);
  });
});
