// How long the editor takes to run 30 seconds of `thirdPerson` indoors again after an edit, and to go back in them.
import { createCameraService } from 'dollygrip';
import { thirdPerson } from 'dollygrip/presets';
import { Object3D } from 'three';
import { Session } from '../../src/main/inspector/rewind/session.ts';
import { RecentFrames } from '../../src/main/inspector/rewind/recent-frames.ts';
import { START_PITCH } from '../feel/looking.ts';
import { onFoot } from '../feel/scene.ts';
import type { Service } from '../../src/main/core/service.ts';
import type { Row, Table } from '../protocol.ts';

const FRAMES = 1800;
const DT = 1 / 60;
const ROUNDS = 15;
const SEED = 1;

async function rowsOf(transport: 'shared' | 'message' | 'inline'): Promise<Row[]> {
  const scene = onFoot(SEED, FRAMES * DT);
  const cameras = await createCameraService({ cameras: { chase: thirdPerson() }, transport });
  const game = cameras as unknown as Service;
  await cameras.addCollider(scene.level);
  const hero = new Object3D();
  const log = new RecentFrames(game.core);
  cameras.activate('chase', { params: { target: cameras.track(hero), pitch: START_PITCH } });
  for (let frame = 0; frame < FRAMES; frame++) {
    const [before, now] = [Math.max(frame - 1, 0), frame].map((each) => scene.looking!(each * DT));
    hero.position.copy(scene.hero(frame * DT).position);
    cameras.look(now.yaw - before.yaw, now.pitch - before.pitch);
    cameras.submit(DT);
    await cameras.settled();
  }

  const start: Row = { label: `${transport}: the first rewind`, unit: 'ms', rounds: [] };
  const retry: Row = { label: `${transport}: running again`, unit: 'ms', rounds: [], mark: 100 };
  const seek: Row = { label: `${transport}: going back`, unit: 'ms', rounds: [] };
  let session!: Session;
  async function time({ rounds }: Row, work: () => void): Promise<void> {
    const began = performance.now();
    work();
    await session.settled();
    session.measures(session.replay, 0);
    rounds.push(performance.now() - began);
  }
  await time(start, () => (session = new Session(game, log.freeze(), log.count)));
  for (let round = 1; round <= ROUNDS; round++) {
    const edited = { cameras: { chase: thirdPerson({ distance: 3 + round / 10 }) } };
    await time(retry, () => session.retry(edited));
    await time(seek, () => session.seek(session.cursor - 101));
  }
  const [before, after] = [session.original, session.retried].map((replay) => replay?.tracks.get(0)!.pose(FRAMES - 1));
  if (session.count !== FRAMES || !before || !after) throw new Error('The stretch was not run again.');
  if (!before.position.equals(cameras.read().position)) throw new Error('The past differs from the game.');
  session.close();
  cameras.dispose();
  return [start, retry, seek];
}

export default async function rewind(): Promise<Table> {
  const rows: Row[] = [];
  for (const transport of ['shared', 'message', 'inline'] as const) rows.push(...(await rowsOf(transport)));
  return {
    title: '1,800 frames of thirdPerson() indoors, in the editor',
    rows,
    note: 'Running again lasts from the edit until the figures are there and the model is back at the cursor.',
  };
}
