import { builtInNodes, builtInTransitions } from 'dollygrip/worker';
import { expect, it, onTestFinished } from 'vitest';
import { entries } from '../../examples/gallery/scene-list.js';
import { secondsOf, Take } from '../../examples/gallery/take.js';

it('has a scene for every built-in node and transition, and no key twice', () => {
  const builtIn = [...Object.keys(builtInNodes), ...Object.keys(builtInTransitions)];
  expect([...new Set(entries.map(({ subject }) => subject))].toSorted()).toEqual(builtIn.toSorted());
  expect(new Set(entries.map(({ key }) => key)).size).toBe(entries.length);
});

it.each(entries.map((entry) => [entry.key, entry] as const))('plays the scene "%s"', async (_, { scene, subject }) => {
  const named = `"${subject in builtInNodes ? 'node' : 'type'}":"${subject}"`;
  expect(JSON.stringify([scene.cameras, scene.cues])).toContain(named);
  const take = await Take.start(scene, 'inline');
  onTestFinished(() => take.dispose());
  take.runTo(secondsOf(scene));
  expect(take.errors).toEqual([]);
  expect(take.pose.ready).toBe(true);
  expect(take.readouts.filter((text) => text.endsWith(' null'))).toEqual([]);
});
