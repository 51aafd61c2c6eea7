// Finds the jumps in a game's picture. A true jump keeps its size when its frame is split up; fast motion does not.
import { copyPose, degreesBetween, metresBetween } from '../../support/scene.js';
import { startGame } from './game.js';

const DT = 1 / 120;
const CALLS_A_SECOND = 3;
/** A suspect frame is split into this many parts, and if it still jumps, into the next. */
const PARTS = [16, 128];
/** `inertialized` guesses in its first frame, and puts that right later, by an amount that shrinks with that frame. */
const SPLIT_FRAMES = 3;

const blurOf = (pose) => (pose.aperture > 0 ? 1 / pose.aperture : 0);

/** Each gives a change as a multiple of the least that counts as a jump. */
const MEASURES = {
  position: (a, b) => metresBetween(a.position, b.position) / 0.05,
  rotation: (a, b) => degreesBetween(a.quaternion, b.quaternion) / 0.5,
  lens: (a, b) =>
    b.projection === 'perspective' ? Math.abs(a.fov - b.fov) / 0.5 : Math.abs(a.orthoHeight - b.orthoHeight) / 0.1,
  blur: (a, b) => Math.abs(blurOf(a) - blurOf(b)) / 0.02,
  focus: (a, b) => (Math.min(blurOf(a), blurOf(b)) * Math.abs(a.focusDistance - b.focusDistance)) / 0.1,
};

function see(game, dt) {
  const pose = game.step(dt);
  const { aperture, focusDistance } = pose;
  return { ...copyPose(pose), aperture, focusDistance };
}

/** Plays that many frames, and returns their poses. If `split` is over 1, the last few are played in so many parts, and those are returned. */
async function play(seed, skipped, frames, split = 1) {
  const game = await startGame(seed, skipped);
  let poses = [];
  for (let frame = 0; frame < frames; frame++) {
    game.call(CALLS_A_SECOND * DT);
    const parts = frame >= frames - SPLIT_FRAMES ? split : 1;
    if (parts > 1 && frame === frames - SPLIT_FRAMES) poses = poses.slice(-1);
    for (let part = 0; part < parts; part++) poses.push(see(game, DT / parts));
  }
  game.cameras.dispose();
  return { poses, log: game.log, errors: game.errors };
}

const changesIn = (poses, measure) => poses.map((pose, i) => (i === 0 || pose.cut ? 0 : measure(poses[i - 1], pose)));

/** Returns the first jump or error in a seed's game, with the calls that led to it, or null. */
async function firstJump(seed, seconds, skipped = []) {
  const { poses, errors } = await play(seed, skipped, Math.round(seconds / DT));
  if (errors.length > 0) return { what: errors[0], seconds, log: [] };
  const changes = Object.values(MEASURES).map((measure) => changesIn(poses, measure));
  for (let frame = 1; frame < poses.length - 1; frame++) {
    for (const [i, [name, measure]] of Object.entries(MEASURES).entries()) {
      const [before, change, after] = changes[i].slice(frame - 1, frame + 2);
      if (change < 1 + 1.5 * Math.min(before, after)) continue;
      let [size, log] = [change, null];
      for (const split of PARTS) {
        const parts = await play(seed, skipped, frame + 1, split);
        const kept = Math.max(...changesIn(parts.poses, measure));
        [size, log] = [kept, kept >= Math.max(1, size / 2) && parts.log];
        if (!log) break;
      }
      if (log) return { what: `${name} jumps by ${size.toFixed(1)} times its limit`, seconds: frame * DT, log };
    }
  }
  return null;
}

/** Describes a seed's first jump by as few calls as still make one, or returns null. */
export async function findJump(seed, seconds) {
  let jump = await firstJump(seed, seconds);
  if (!jump) return null;
  const skipped = [];
  for (const call of jump.log
    .slice(1)
    .map((line) => parseInt(line))
    .toReversed()) {
    const fewer = await firstJump(seed, jump.seconds + 0.1, [...skipped, call]);
    if (fewer) skipped.push(call);
    jump = fewer ?? jump;
  }
  return [`seed ${seed}: ${jump.what} at ${jump.seconds.toFixed(3)} s`, ...jump.log].join('\n');
}
