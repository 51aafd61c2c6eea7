import { Object3D } from 'three';
import { expect, it, onTestFinished } from 'vitest';
import { createLateService } from '../../support/late/late-service.js';
import { expectPosition, expectRotation } from '../../support/scene.js';

async function start(nodes) {
  const chase = { params: { hero: { type: 'target' } }, nodes };
  const late = await createLateService('stand-in', {
    contexts: ['gameplay', 'menu'],
    realTime: ['menu'],
    cameras: { chase },
  });
  onTestFinished(() => late.cameras.dispose());
  return late;
}

it("each view's late pose follows its own target and its own input", async () => {
  const { cameras, deliver } = await start([
    { node: 'follow', target: { param: 'hero' } },
    { node: 'lookInput', yaw: 0, pitch: 0 },
  ]);
  const players = [cameras, cameras.addView(), cameras.addView()].map((view) => ({ view, hero: new Object3D() }));
  for (const { view, hero } of players) view.activate('chase', { params: { hero: cameras.track(hero) } });
  for (let frame = 1; frame <= 12; frame++) {
    if (frame === 6) players[1].view.remove();
    players.forEach(({ view, hero }, i) => {
      hero.position.x = frame * (i + 1);
      view.look(i + 1, 0);
    });
    cameras.submit(1 / 60);
    await deliver(frame === 1 ? 0 : 2);
    for (const i of [0, 2]) {
      expectPosition(players[i].view.read(), [frame * (i + 1), 0, 0]);
      expectRotation(players[i].view.read(), [frame * (i + 1), 0, 0]);
    }
  }
  expect(cameras.read().frame).toBe(10);
});

it('a late pose in a real-time context goes on by real time', async () => {
  const { cameras, deliver } = await start([{ node: 'glide', start: [0, 0, 0], velocity: [3, 0, 0] }]);
  cameras.activate('chase', { context: 'menu' });
  for (let frame = 1; frame <= 8; frame++) {
    cameras.submit(0, 0.02);
    await deliver(frame < 3 ? 0 : Math.min(frame - 2, 2));
    expectPosition(cameras.read(), [3 * 0.02 * frame, 0, 0]);
  }
});
