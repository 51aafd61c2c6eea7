import { Mesh, PlaneGeometry } from 'three';

const HERO = { param: 'hero' };
const UNEVEN = [0.004, 0.033, 0, 0.016, 0.025, 0.007, 0.05];

export const head = (halfLife = 0.15) => ({ node: 'follow', target: HERO, offset: [0, 1.5, 0], halfLife });
export const look = (inputs = {}) => ({ node: 'lookInput', yaw: 0, pitch: -10, ...inputs });
export const boom = (length = 5) => ({ node: 'boom', offset: [0, 0, length] });
const aim = (halfLife = 0) => ({ node: 'lookAt', target: HERO, offset: [0, 1.5, 0], halfLife });
const PUSH = { node: 'collisionPush', radius: 0.25 };

const chase = [head(), look(), boom()];
const colliding = (inputs = {}) => [head(), look(inputs), boom(), PUSH];
const trackside = (halfLife = 0) => [{ node: 'fixedPose', position: [12, 4, -60] }, aim(halfLife)];
const flank = [head(0.05), look({ yaw: 70, pitch: -25 }), boom(9), aim(), { node: 'lens', fov: 35 }];

const wall = (position, size) => ({ type: 'box', position, size });
const FLOOR = wall([0, -0.5, 0], [400, 1, 400]);
const BEHIND = wall([0, 5, 3.5], [400, 10, 1]);
const BESIDE = wall([3.5, 5, 0], [1, 10, 400]);
const PILLARS = [0, 1, 2, 3, 4].map((i) => wall([3 * Math.sin(i * 1.3), 5, 3 * Math.cos(i * 1.3)], [0.6, 10, 0.6]));

const DIAMOND = {
  points: [0, 1, 2, 3].map((i) => [10 * Math.sin((i * Math.PI) / 2), 0, 10 * Math.cos((i * Math.PI) / 2)]),
};

/** 50 m/s along a winding road. */
export function race({ hero }, time) {
  hero.position.set(8 * Math.sin(time * 1.5), 0.5 * Math.sin(time * 4), -50 * time);
  hero.rotation.set(0.05 * Math.sin(time * 4), -0.24 * Math.cos(time * 1.5), 0.1 * Math.sin(time * 3));
}

function stopAndGo({ hero }, time, dt) {
  if (time % 1 < 0.5) hero.position.set(hero.position.x + 12 * dt, 0, hero.position.z - 30 * dt);
}

/** The race, with a teleport that also turns the hero, twice a second. */
function raceAndWarp(stage, time, dt) {
  stage.hero.translateZ(-50 * dt).rotateY(dt);
  if (!stage.at(Math.max(Math.round(time * 2), 1) / 2)) return;
  stage.hero.rotateY(2).translateX(300);
  stage.warp();
}

const sway = (stage, time, dt) => stage.look(200 * Math.cos(time * 3) * dt, 60 * Math.cos(time * 5) * dt);

function orbit(stage, _time, dt) {
  stage.look(180 * dt, 0);
}

const heightAt = (x, z) => 2 * Math.sin(x / 9) * Math.cos(z / 14) + 0.15 * Math.sin(x * 1.3 + z * 0.9);

function hills() {
  const geometry = new PlaneGeometry(60, 260, 120, 520).rotateX(-Math.PI / 2).translate(0, 0, -100);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) position.setY(i, heightAt(position.getX(i), position.getZ(i)));
  return new Mesh(geometry);
}

function overHills(stage, time) {
  race(stage, time);
  const { position } = stage.hero;
  position.y = 2 * Math.sin(position.x / 9) * Math.cos(position.z / 14);
}

/** A blend from the first camera to the second, a second into the race. With a context, it is popped again. */
function blend(from, to, transition, context?, move = race) {
  return {
    cameras: { from, to },
    move(stage, time, dt) {
      move(stage, time, dt);
      if (stage.at(1)) stage.activate('to', { transition, context });
      if (context && stage.at(2.5)) stage.pop({ transition });
    },
  };
}

const second = (type) => ({ type, duration: 1 });
const TRANSITIONS = ['linear', 'ease', 'cubic', 'smooth', 'smoother', 'inertialized'];

/** Scenes in which a late pose draws the subject within a pixel of the inline one. */
export const EXACT_SCENES: Record<string, any> = {
  'a damped chase at 50 m/s': { cameras: { chase }, move: race },
  'a chase that stops and starts': { cameras: { chase }, move: stopAndGo },
  'a chase at uneven frame times': { cameras: { chase }, move: race, dts: UNEVEN },
  'a chase with smoothed look': {
    cameras: { chase: [head(), look({ halfLife: 0.08 }), boom()] },
    move: (stage, time, dt) => (stopAndGo(stage, time, dt), sway(stage, time, dt)),
  },
  'a chase pressed to a wall': {
    cameras: { chase: colliding() },
    colliders: [FLOOR, BEHIND],
    move: ({ hero }, time) => hero.position.set(0.3, 0, -1.5 - 3.5 * Math.cos(time * 2.5)),
  },
  'a chase sliding along a wall': {
    cameras: { chase: colliding({ yaw: 25 }) },
    colliders: [FLOOR, BEHIND],
    move: ({ hero }, time) => hero.position.set(10 * Math.sin(time), 0, 0.5 * Math.sin(time * 3)),
  },
  'a chase in a corner': {
    cameras: { chase: colliding({ yaw: 40 }) },
    colliders: [FLOOR, BEHIND, BESIDE],
    move: ({ hero }, time) => hero.position.set(1.5 * Math.sin(time * 3), 0, 1.5 * Math.cos(time * 2)),
  },
  'a chase at 50 m/s, low over hills': {
    cameras: { chase: [head(0.03), look({ pitch: -6 }), boom(), PUSH] },
    get colliders() {
      return [hills()];
    },
    move: overHills,
  },
  'a trackside camera': { cameras: { trackside: trackside() }, move: race },
  'a damped trackside camera': { cameras: { trackside: trackside(0.1) }, move: race, dts: UNEVEN },
  'a chase through teleports': { cameras: { chase }, move: raceAndWarp },
  'a trackside camera through teleports': { cameras: { trackside: trackside(0.1) }, move: raceAndWarp },
  ...Object.fromEntries(
    TRANSITIONS.flatMap((type) => [
      [`${type}, between two chases`, blend(chase, flank, second(type))],
      [`${type}, from a chase to trackside`, blend(chase, trackside(), second(type))],
      [`${type}, to another context and back`, blend(chase, flank, second(type), 'cutscene')],
    ]),
  ),
  'a blend to a fixed shot': blend(
    chase,
    [{ node: 'fixedPose', position: [0, 9, -20], rotation: [0, -10, 0] }],
    second('smooth'),
  ),
  'a blend of 0.25 s': blend(chase, flank, { type: 'smooth', duration: 0.25 }),
  'a blend while the player looks round': blend(chase, flank, second('smooth'), undefined, (stage, time, dt) => {
    stopAndGo(stage, time, dt);
    sway(stage, time, dt);
  }),
  'a blend at uneven frame times': { ...blend(chase, flank, second('smooth')), dts: UNEVEN },
  'a blend from a frozen pose through teleports': {
    cameras: { chase, flank },
    move(stage, time, dt) {
      raceAndWarp(stage, time, dt);
      if (stage.at(1.2)) stage.activate('flank', { transition: second('smooth'), freezeSource: true });
    },
  },
  'a blend through teleports': blend(chase, flank, second('smooth'), undefined, raceAndWarp),
  'an inertialized blend through teleports': blend(chase, flank, second('inertialized'), undefined, raceAndWarp),
};

/** Scenes in which some error remains. */
export const INEXACT_SCENES: Record<string, any> = {
  'a new blend every 0.1 s, ten at once': {
    cameras: { chase, flank },
    move(stage, time) {
      race(stage, time);
      const tenths = Math.round(time * 10);
      if (tenths > 0 && stage.at(tenths / 10))
        stage.activate(tenths % 2 ? 'flank' : 'chase', { transition: second('smooth') });
    },
  },
  'a linear blend at uneven frame times': { ...blend(chase, flank, second('linear')), dts: UNEVEN },
  'orbiting into walls at 180°/s': {
    cameras: { chase: [head(), look(), { node: 'boom', offset: [0.5, 0, 5] }, PUSH] },
    colliders: [FLOOR, BEHIND, BESIDE],
    move: orbit,
  },
  'orbiting among pillars at 180°/s': {
    cameras: { chase: [head(), look(), { node: 'boom', offset: [0.5, 0, 5] }, PUSH] },
    colliders: [FLOOR, ...PILLARS],
    move: orbit,
  },
  'a boom that scrapes the hills at 50 m/s': {
    cameras: { chase: [head(0.03), look({ pitch: 15 }), boom(), PUSH] },
    get colliders() {
      return [hills()];
    },
    move: overHills,
  },
  'circling at 12 m/s in a polygon with a soft edge': {
    cameras: { chase: [...chase, { node: 'confine', path: DIAMOND, softEdge: 1 }] },
    move: ({ hero }, time) => hero.position.set(6 * Math.sin(time * 2), 0, 6 * Math.cos(time * 2)),
  },
  'ground clearance at 50 m/s over hills': {
    cameras: { chase: [head(0.03), look({ pitch: 5 }), boom(), { node: 'groundClearance', height: 1.5 }] },
    get colliders() {
      return [hills()];
    },
    move: overHills,
  },
  'a parameter that zooms by 20° a second': {
    cameras: { chase: [...chase, { node: 'lens', fov: { param: 'value', default: 30 } }] },
    move: (stage, time) => (race(stage, time), stage.set(30 + 20 * time)),
  },
};
