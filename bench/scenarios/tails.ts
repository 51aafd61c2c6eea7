// The worst frames, which an average hides: on an idle machine, and while WebGL draws.
import { Mesh, MeshNormalMaterial, PerspectiveCamera, Scene, TorusKnotGeometry, WebGLRenderer } from 'three';
import { cameraControls } from '../contestants/camera-controls.ts';
import type { Contestant } from '../contestants/contestant.ts';
import { dollygrip } from '../contestants/dollygrip.ts';
import { HILLS } from '../contestants/hills.ts';
import { play, timeFrame, warmUp } from '../page/timing.ts';
import type { Row, Table } from '../protocol.ts';
import { median, percentile } from '../statistics.ts';

const ROUNDS = 3;
const FRAMES = 400;

/** Returns what draws a frame. With no graphics card the browser draws in software, which loads every core. */
function startWebGl(): () => void {
  const renderer = new WebGLRenderer();
  const camera = new PerspectiveCamera(50, 16 / 9).translateZ(4);
  const knot = new Mesh(new TorusKnotGeometry(1, 0.4, 128, 24), new MeshNormalMaterial());
  const scene = new Scene().add(knot);
  renderer.setSize(960, 540);
  document.body.append(renderer.domElement);
  return () => {
    knot.rotateY(0.01);
    renderer.render(scene, camera);
  };
}

async function rowsOf(load: string, contestants: Record<string, Contestant>, draw?: () => void): Promise<Row[]> {
  const results = Object.entries(contestants).map(([name, contestant]) => {
    const row = (what: string, unit: Row['unit']): Row => ({ label: `${load}, ${name}: ${what}`, unit, rounds: [] });
    return { contestant, middle: row('median', 'µs'), tail: row('99th percentile', 'µs'), missed: row('missed', '%') };
  });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { contestant, middle, tail, missed } of results) {
      const before = contestant.missedFrames?.() ?? 0;
      const times: number[] = [];
      while (times.length < FRAMES) {
        await new Promise(requestAnimationFrame);
        times.push(1000 * timeFrame(contestant));
        draw?.();
      }
      middle.rounds.push(median(times));
      tail.rounds.push(percentile(times, 0.99));
      missed.rounds.push((100 * ((contestant.missedFrames?.() ?? 0) - before)) / FRAMES);
    }
  }
  const [peer] = results;
  return results.flatMap(({ contestant, middle, tail, missed }) => [
    { ...middle, peer: peer.middle.rounds },
    { ...tail, peer: peer.tail.rounds },
    ...(contestant.hasWorker ? [missed] : []),
  ]);
}

export default async function tails(): Promise<Table> {
  const contestants = {
    'camera-controls': cameraControls(HILLS),
    'shared, read 0.3 ms later': await dollygrip('shared', { ...HILLS, otherWorkMs: 0.3 }),
    'shared, read at once': await dollygrip('shared', HILLS),
    inline: await dollygrip('inline', HILLS),
  };
  for (const contestant of Object.values(contestants)) await warmUp(contestant, () => play(contestant));
  const rows = [...(await rowsOf('idle', contestants)), ...(await rowsOf('WebGL', contestants, startWebGl()))];
  for (const contestant of Object.values(contestants)) await contestant.finish();
  return {
    title: 'main-thread time a frame, each contestant running alone in every animation frame',
    rows,
    note: 'The peer is camera-controls under the same load.',
  };
}
