import { expect, test } from 'vitest';
import { at, box, definitions, editOf } from '../../node/redefining/stage.js';
import { expectPosition } from '../../support/scene.js';
import { THREADED } from '../support/game.js';
import { createFaultyScene } from './faulty-scene.js';

// The later crash comes after a capture, so the new worker takes the definitions from that and not from the frames.
test.for(THREADED.flatMap((transport) => [10, 700].map((crash) => [transport, crash] as const)))(
  'on %s, new definitions outlast a restart in frame %i',
  async ([transport, crash]) => {
    const { cameras, spawn, frame, codes } = await createFaultyScene(
      transport,
      [{ how: 'throw', frame: crash }],
      definitions(),
    );
    const hero = spawn().target;
    const zones = cameras.select('zones', { subject: hero, params: { hero } });
    cameras.addPatch('lift');
    await frame();
    await editOf(cameras)((draft) => {
      draft.cameras.tower = at(30);
      draft.selections.zones.rules.unshift({ camera: 'tower', volume: box(-1, 1) });
      draft.patches.lift.params.by.default = [0, 4, 0];
      draft.lens = { fov: 35 };
      draft.contexts.push('map');
      draft.blends = [{ from: 'tower', to: 'right', transition: { type: 'linear', duration: 2 } }];
    });
    for (let i = 0; i < crash + 5; i++) {
      const pose = await frame();
      expectPosition(pose, [30, 4, 0]);
      expect(pose.fov).toBe(35);
    }
    expect([codes(), zones.current]).toEqual([['worker-restarted'], 0]);
    cameras.activate('right', { context: 'map' });
    expectPosition(await frame(1), [20, 2, 0]);
  },
);
