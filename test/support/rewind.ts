// Rewinds a service as the editor does, with no page.
import { expect, onTestFinished } from 'vitest';
import { Session } from '../../src/main/inspector/rewind/session.js';
import { RecentFrames } from '../../src/main/inspector/rewind/recent-frames.js';

export function startLog(cameras) {
  const log = new RecentFrames(cameras.core);
  onTestFinished(() => log.close());
  return log;
}

/** Resolves when the stretch has been played once. `source` is a log, or a stretch. */
export async function rewind(cameras, source) {
  const session = new Session(cameras, source.freeze?.() ?? source, source.count);
  let failure;
  session.onFail = (error) => (failure = error);
  onTestFinished(() => session.close());
  const settled = async () => {
    await session.settled();
    if (failure) throw failure;
  };
  await settled();
  return {
    session,
    get model() {
      return session.past.model;
    },
    async seek(index) {
      session.seek(index);
      await settled();
    },
    /** Runs the stretch again under a changed copy of the game's definitions. */
    async retry(change: (draft: any) => unknown = () => {}, holds = []) {
      const draft = structuredClone(cameras.definitions);
      change(draft);
      session.retry(draft, holds);
      await settled();
      return session.retried;
    },
  };
}

/** The parts of a pose that are drawn, as plain numbers. */
export function drawn({ position: p, quaternion: q, fov, near, far, aspect, projection, orthoHeight, lensShift, cut }) {
  const lens = { fov, near, far, aspect, projection, orthoHeight, shift: [lensShift.x, lensShift.y] };
  return { position: [p.x, p.y, p.z], quaternion: [q.x, q.y, q.z, q.w], ...lens, cut };
}

export function posesOf(replay, view = 0) {
  return Array.from(replay.times, (_, i) => drawn(replay.tracks.get(view).pose(i)));
}

/** `toEqual` is bit for bit. Nothing comes before a stretch's first frame, so that is never a cut. */
export function expectReplay(replay, seen, view = 0) {
  const expected = seen.slice(-replay.times.length).map((pose, i) => ({ ...drawn(pose), cut: i > 0 && pose.cut }));
  posesOf(replay, view).forEach((pose, i) => expect(pose, `frame ${i}`).toEqual(expected[i]));
}

/** Seeks to and fro, and expects the model to have the pose that the game had. */
export async function expectSeeks(past, seen, indexes) {
  for (const index of indexes) {
    await past.seek(index);
    const { position, quaternion } = drawn(seen.at(index - past.session.count));
    expect(past.model.shown(), `frame ${index}`).toMatchObject({ position, quaternion });
  }
}
