// The playground's cameras, written out as lists of nodes.
import { defineCamera } from 'dollygrip';

/** Vertical fields of view, in degrees. */
export const FOV = { run: 55, sprint: 66, aim: 36 };

/** Collider layers: what stops the camera, and what fades for it. */
export const FIRM = 1;
export const SOFT = 2;

/** Trails the hero and orbits with the mouse. Given a `subject`, it closes in ahead of a wall, and lets a pole pass. */
const chase = defineCamera({
  params: {
    hero: { type: 'target', required: true },
    fov: { type: 'number', default: FOV.run },
  },
  nodes: [
    { node: 'lens', fov: { param: 'fov' } },
    // Softer in y, so that a jump lifts the hero on screen more than it lifts the horizon.
    { node: 'follow', target: { param: 'hero' }, offset: [0, 1.5, 0], halfLife: [0.07, 0.18, 0.07] },
    { node: 'lookInput', minPitch: -65, maxPitch: 35 },
    // Shorter when looking up, so that the hero stays in the picture as the camera meets the ground.
    {
      node: 'boom',
      offset: [0, 0.5, 5.5],
      scaleByPitch: [
        [10, 1],
        [35, 0.42],
      ],
    },
    { node: 'groundClearance', height: 0.4, layers: FIRM },
    { node: 'collisionPush', subject: { param: 'hero' }, radius: 0.25, layers: FIRM },
    { node: 'fadeOccluders', radius: 0.5, offset: [0, -0.3, 0], layers: SOFT },
  ],
  enter: { type: 'inertialized', duration: 0.45 },
});

/** Looks over the right shoulder. `lookInput` names no angles, so it takes over the heading on screen. */
const aim = defineCamera({
  params: { hero: { type: 'target', required: true } },
  nodes: [
    { node: 'lens', fov: FOV.aim },
    { node: 'follow', target: { param: 'hero' }, offset: [0, 1.7, 0], halfLife: 0.02 },
    { node: 'lookInput', minPitch: -50, maxPitch: 26 },
    // A wall on the right slides the camera in, and leaves the boom its length.
    { node: 'shoulder', offset: 0.75, distance: 3, keepAim: false, radius: 0.25, layers: FIRM },
    { node: 'collisionPush', subject: { param: 'hero' }, aiming: true, radius: 0.25, layers: FIRM },
    { node: 'fadeOccluders', radius: 0.5, layers: SOFT },
  ],
  enter: { type: 'smooth', duration: 0.22 },
});

/** Rides an object that the game animates, and keeps a subject in the middle of the picture. */
const crane = defineCamera({
  params: {
    dolly: { type: 'target', required: true },
    subject: { type: 'target', required: true },
    fov: { type: 'number', default: 40 },
  },
  nodes: [
    { node: 'lens', fov: { param: 'fov' } },
    { node: 'mount', target: { param: 'dolly' } },
    { node: 'lookAt', target: { param: 'subject' }, offset: [0, 1, 0], halfLife: 0.1 },
  ],
  enter: { type: 'inertialized', duration: 1.2 },
  exit: { type: 'smoother', duration: 1 },
});

/** The crane for a subject that may be indoors. It comes in under a roof, and in front of a wall. */
const circle = defineCamera({
  ...crane,
  nodes: [
    { node: 'lens', fov: { param: 'fov' } },
    { node: 'follow', id: 'subject', target: { param: 'subject' }, offset: [0, 1, 0] },
    { node: 'mount', target: { param: 'dolly' } },
    { node: 'collisionPush', pivot: { from: 'subject.pivot' }, minOcclusionTime: 0.5, layers: FIRM },
    { node: 'lookAt', target: { param: 'subject' }, offset: [0, 1, 0] },
    { node: 'fadeOccluders', pivot: { from: 'subject.pivot' }, radius: 0.5, layers: SOFT },
  ],
});

export const definitions = { chase, aim, crane, circle };
