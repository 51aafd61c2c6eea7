// Plays one camera through one seeded scene, and returns the judge's verdict. Tests and scripts start here.
import type { Object3D } from 'three';
import { type Finding, Judge, type Verdict } from './judge.ts';
import { peerRig } from './peer.ts';
import { type PresetName, PRESETS } from './presets.ts';
import { presetRig } from './rig.ts';
import type { Scene } from './scene.ts';
import { formatFindings } from './trace.ts';

export interface Run {
  preset: PresetName;
  seed: number;
  fps: number;
  seconds: number;
  /** Plays camera-controls in the preset's place. */
  peer?: boolean;
  /** Options for the preset, in place of its defaults. */
  options?: object;
  /** A level to play in, in place of the seed's own. */
  level?: Object3D;
  /** A scene to play, in place of the seed's own. Runs that share one save the time of making it. */
  scene?: Scene;
}

export async function play(run: Run, onFrame?: (finding: Finding) => void): Promise<Verdict> {
  const { seed, fps, seconds, options, level } = run;
  const entry = PRESETS[run.preset];
  if (run.peer && !entry.peer) throw new Error(`camera-controls has nothing like ${run.preset}.`);
  if (level && !entry.takesLevel) throw new Error(`${run.preset} plays only in its own levels.`);
  const scene = run.scene ?? entry.scene(seed, seconds, level);
  const rig = run.peer
    ? peerRig(entry.peer!, scene)
    : await presetRig(entry, entry.define({ ...options }), scene, true);
  const twin = await presetRig(entry, entry.define({ ...options, collision: false }), scene, false);
  const judge = new Judge(scene.solid);
  const dt = 1 / fps;
  try {
    for (let frame = 0; frame <= Math.round(seconds * fps); frame++) {
      const time = frame / fps;
      const free = twin.step(time, dt);
      const finding = judge.see({ dt, hero: scene.hero(time), pose: rig.step(time, dt, free), free });
      onFrame?.(finding);
    }
  } finally {
    rig.dispose();
    twin.dispose();
  }
  return judge.verdict();
}

/** Plays a run again, and returns a table of the frames up to `span` before and after one of them. */
export async function framesAround(run: Run, frame: number, span = 10): Promise<string> {
  const findings: Finding[] = [];
  await play({ ...run, seconds: Math.min(run.seconds, (frame + span) / run.fps) }, (finding) => {
    if (finding.frame >= frame - span) findings.push(finding);
  });
  return formatFindings(findings);
}
