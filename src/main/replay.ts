// The entry point `dollygrip/replay`.

import { checkKeys, checkRecord, messageOf } from '../../shared/errors.js';
import type { CameraPose } from './core/api/pose.js';
import type { Recording } from './features/saving/api.js';
import type { CameraService } from './api.js';
import { startCore } from './create-service.js';
import { openRecording } from './features/saving/open-recording.js';
import { Player } from './features/saving/player.js';
import type { OpenFrame, PathedCall, RecordedCall } from './features/saving/recording-format.js';
import { Service } from './core/service.js';
import type { TransportOptions } from './core/transport/open.js';

/** The poses of a recording, one for each frame, numbered as they were in the game. It can be played once. */
export interface Replay extends AsyncIterable<CameraPose> {
  readonly frameCount: number;
  /** The poses of the other views, in the frame last given. */
  readonly addedViews: readonly CameraPose[];
  /** Events and the stack, as on the service that plays it. */
  readonly on: CameraService['on'];
  readonly inspect: CameraService['inspect'];
  /** Ends it early. Leaving the loop does too. */
  dispose(): void;
}

/**
 * Opens a recording, given as JSON text or as data. It runs on the inline transport unless told otherwise. A game with
 * nodes of its own passes them as it does to `createCameraService`.
 */
export async function replay(recording: Recording | string, options: TransportOptions = {}): Promise<Replay> {
  checkKeys(options, ['transport', 'worker', 'inline'], 'options', 'no such option');
  const { options: config, start, count, parts } = openRecording(recording);
  const transport = options.transport ?? (options.worker && !options.inline ? 'message' : 'inline');
  // A hang is what a replay may be there to show.
  const core = await startCore({ ...config, ...options, transport, hangTimeout: Infinity }, true);
  const service = new Service(core) as unknown as CameraService;
  const player = new Player(core);
  let disposed = false;
  let addedViews: CameraPose[] = [];

  async function play(calls: PathedCall[]): Promise<void> {
    let at = '';
    try {
      for (const [call, path] of calls) {
        at = path;
        const working = player.play(checkRecord(call, 'call') as RecordedCall);
        if (working) await working;
      }
    } catch (cause) {
      core.lifespan.signal.throwIfAborted();
      service.dispose();
      throw new Error(`${at}: ${messageOf(cause)}`, { cause });
    }
  }

  function* frames(): Generator<OpenFrame> {
    let last = 0;
    for (const part of parts) {
      for (const frame of part.read(last)) {
        last = frame.frame;
        yield frame;
      }
    }
  }

  async function* poses(): AsyncGenerator<CameraPose> {
    try {
      for (const { calls, frame, dt, realDt, origin } of frames()) {
        // So that poses and events are numbered as they were in the game.
        core.link.log.frame = frame - 1;
        await play(calls);
        service.submit(dt, realDt);
        await service.settled();
        addedViews = service.addedViews.map((view) => copyOf(view.read(), origin));
        yield copyOf(service.read(), origin);
      }
    } catch (error) {
      if (!disposed) throw error;
    } finally {
      service.dispose();
    }
  }

  // The restore comes last. It has how far each rider has been carried, which describing that target later would reset.
  await play(start.slice(0, -1));
  core.link.log.sendCallsNow();
  await play(start.slice(-1));
  const iterator = poses();
  return {
    frameCount: count,
    get addedViews() {
      return addedViews;
    },
    on: (type, listener) => service.on(type, listener),
    inspect: () => service.inspect(),
    dispose() {
      disposed = true;
      service.dispose();
    },
    [Symbol.asyncIterator]: () => iterator,
  };
}

function copyOf(pose: CameraPose, origin: readonly number[]): CameraPose {
  const { x, y, z } = pose.position;
  return {
    ...pose,
    position: { x: x - origin[0], y: y - origin[1], z: z - origin[2] },
    quaternion: { ...pose.quaternion },
    lensShift: { ...pose.lensShift },
    channels: { ...pose.channels },
    snapRemainder: { ...pose.snapRemainder },
  };
}
