// Plays a scripted scene before the judge: a level of boxes on a floor, a hero on a route, and the player's look input.
import { createCameraService } from 'dollygrip';
import { thirdPerson } from 'dollygrip/presets';
import { Group, Object3D, Vector3 } from 'three';
import { expect, onTestFinished } from 'vitest';
import { block } from '../../../bench/feel/blocks.ts';
import { Judge } from '../../../bench/feel/judge.ts';
import { formatFindings } from '../../../bench/feel/trace.ts';

export { block };

export const pillar = (x, z, width, high = 6) =>
  block([x - width / 2, x + width / 2], [0, high], [z - width / 2, z + width / 2]);

export const levelOf = (blocks, floor = true) =>
  new Group().add(...blocks, ...(floor ? [block([-60, 60], [-1, 0], [-60, 60])] : []));

/** A route through places (x, z) or (x, y, z), where a number is a wait. Starts, stops and corners take 0.2 s. */
export function walk(speed, ...stops) {
  const keys = [];
  for (const stop of stops) {
    const last = keys.at(-1);
    const place =
      typeof stop === 'number' ? last.place : new Vector3(stop[0], stop.length > 2 ? stop[1] : 0, stop.at(-1));
    keys.push({
      place,
      time: last ? last.time + (typeof stop === 'number' ? stop : place.distanceTo(last.place) / speed) : 0.1,
    });
  }
  const sharp = (time) => {
    const next = keys.findIndex((key) => key.time > time);
    if (next <= 0) return keys.at(next).place.clone();
    const [a, b] = [keys[next - 1], keys[next]];
    return a.place.clone().lerp(b.place, (time - a.time) / (b.time - a.time));
  };
  const route = (time) => {
    const sum = new Vector3();
    for (let i = 0; i < 24; i++) sum.add(sharp(time - 0.1 + (0.2 * (i + 0.5)) / 24));
    return sum.divideScalar(24);
  };
  return Object.assign(route, { seconds: keys.at(-1).time + 0.1 });
}

export const stand = (seconds) => walk(1, [0, 0], seconds);

/** Look input of that many degrees, at 120° a second. */
export const orbit = (degrees) => (time) => Math.sign(degrees) * Math.min(120 * time, Math.abs(degrees));

/** Plays the route, and then `rest` seconds more. A twin that collides with nothing shows what was asked for. */
export async function playScene({
  level,
  route,
  preset = thirdPerson as any,
  params = { yaw: 0, pitch: -12, recenter: false } as any,
  fps = 60,
  rest = 2,
  yaw = (_time) => 0,
  stance = (position): any => ({ position }),
  direct = (_camera, _time) => {},
}) {
  const hero = new Object3D();
  const rigs = await Promise.all(
    [true, false].map(async (collision) => {
      const cameras: any = await createCameraService({ transport: 'inline', cameras: { main: preset({ collision }) } });
      onTestFinished(() => cameras.dispose());
      await cameras.addCollider(level);
      return { cameras, camera: cameras.activate('main', { params: { ...params, target: cameras.track(hero) } }) };
    }),
  );
  const judge = new Judge(level);
  const findings = [];
  for (let frame = 0; frame <= (route.seconds + rest) * fps; frame++) {
    const time = frame / fps;
    const body = stance(route(time));
    hero.position.copy(body.position);
    const [pose, free] = rigs.map(({ cameras, camera }) => {
      direct(camera, time);
      cameras.look(frame > 0 ? yaw(time) - yaw(time - 1 / fps) : 0, 0);
      cameras.submit(1 / fps);
      return cameras.read();
    });
    findings.push(judge.see({ dt: 1 / fps, hero: body, pose, free }));
  }
  return { verdict: judge.verdict(), findings, fps };
}

/** No pop, wall or cut; the hero in sight; the boom mostly long, and whole at the end; and the player's yaw kept. */
export function expectToPlayWell({ verdict, findings, fps }, { inTheOpen = true } = {}) {
  const around = (frame) => `\n${formatFindings(findings.slice(Math.max(frame - 12, 0), frame + 12))}\n`;
  for (const fault of ['pop', 'wall', 'inHero', 'cut']) {
    const frame = findings.findIndex((finding) => finding[fault]);
    expect(frame, fault + around(frame)).toBe(-1);
  }
  let spell = 0;
  const hidden = findings.filter((finding) => {
    spell = finding.hidden ? spell + 1 : 0;
    if (spell > fps / 4) expect.fail(`hidden for over 0.25 s${around(finding.frame)}`);
    return finding.hidden;
  });
  expect(hidden.length / findings.length, `hidden${around(hidden[0]?.frame ?? 0)}`).toBeLessThanOrEqual(0.02);
  expect(verdict.yaw.size).toBeLessThanOrEqual(20);
  if (!inTheOpen) return;
  expect(verdict.boom).toBeGreaterThanOrEqual(0.55);
  expect(findings.at(-1).boom).toBeCloseTo(findings.at(-1).freeBoom, 2);
}
