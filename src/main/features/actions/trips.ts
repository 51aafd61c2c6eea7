// The calls that take a viewer somewhere. Each is an action, whose goal is worked out here from three.js's objects.

import { Box3, Vector3, type Object3D, type Sphere } from 'three';
import { checkKeys, fail, isRecord, mismatch } from '../../../../shared/errors.js';
import { POSE_AT } from '../../../../shared/pose-fields.js';
import { VIEW_POSE } from '../../../../shared/records.js';
import { checkValue, NO_TARGETS } from '../../../../shared/values.js';
import type { Origin } from '../../core/origin.js';
import type { ViewState } from '../../core/view-state.js';
import type { Layers } from '../layers/index.js';
import type { SavedView, TripMethods } from './api.js';

const DEFAULT_PADDING = 0.05;

export function tripMethods(view: ViewState, layers: Layers, origin: Origin): TripMethods<string> {
  return {
    fit(subject, options = {}) {
      const { padding = DEFAULT_PADDING, ...rest } = checkKeys(
        options,
        ['duration', 'padding', 'context'],
        'fit: options',
      );
      checkValue({ type: 'number', min: 0, max: 0.99 }, padding, 'fit: options.padding', NO_TARGETS);
      return layers.start(view, 'action', 'fit', rest, { ...boundsOf(subject), padding });
    },
    setLookAt(eye, point, options = {}) {
      const [from, pivot] = [placeOf(eye, 'setLookAt: eye'), placeOf(point, 'setLookAt: point')];
      if (from.equals(pivot)) fail('setLookAt', 'the eye and the point are the same, so there is no way to look');
      return layers.start(view, 'action', 'setLookAt', options, { eye: from, pivot });
    },
    setOrbitPoint(point, options = {}) {
      const settings = { ...checkKeys(options, ['context'], 'setOrbitPoint: options'), duration: 0 };
      return layers.start(view, 'action', 'setOrbitPoint', settings, { pivot: placeOf(point, 'setOrbitPoint: point') });
    },
    saveView() {
      const { pose, record } = view;
      if (!pose.ready) fail('saveView', 'there is no picture yet; call it after a camera has been submitted and read');
      const { position, shake, shakeAngles } = pose;
      const pivot = new Vector3().fromArray(record.words, record.at + VIEW_POSE + POSE_AT.pivot).sub(origin);
      return {
        eye: new Vector3().subVectors(position, shake).toArray(),
        pivot: pivot.toArray(),
        heading: [pose.yaw - shakeAngles.x, pose.pitch - shakeAngles.y],
        ...(pose.projection === 'orthographic' && { orthoHeight: pose.orthoHeight }),
      } satisfies SavedView;
    },
    restoreView(saved, options = {}) {
      const path = 'restoreView: saved';
      const { eye, pivot, heading, orthoHeight } = checkKeys(saved, ['eye', 'pivot', 'heading', 'orthoHeight'], path);
      placeOf(eye, `${path}.eye`);
      placeOf(pivot, `${path}.pivot`);
      checkValue({ type: 'vec2' }, heading, `${path}.heading`, NO_TARGETS);
      checkValue({ type: 'number', min: 0 }, orthoHeight ?? 0, `${path}.orthoHeight`, NO_TARGETS);
      return layers.start(view, 'action', 'restoreView', options, saved);
    },
  };
}

function placeOf(value: unknown, path: string): Vector3 {
  return new Vector3().fromArray(checkValue({ type: 'point' }, value, path, NO_TARGETS) as number[]);
}

function boundsOf(subject: unknown): { pivot: Vector3; halfSize: Vector3; radius: number } {
  if (!isRecord(subject) || !(subject.isObject3D || 'min' in subject || 'center' in subject))
    mismatch('fit', 'an Object3D, a Box3 or a Sphere', subject);
  const box = new Box3();
  let radius = 0;
  if (subject.isObject3D) {
    const object = subject as unknown as Object3D;
    // A skin is posed by bones that may be anywhere in the scene.
    let root = object;
    while (root.parent) root = root.parent;
    root.updateMatrixWorld(true);
    box.setFromObject(object, true);
  } else if ('min' in subject) {
    const empty = subject.isBox3 && (subject as unknown as Box3).isEmpty();
    if (!empty) box.set(placeOf(subject.min, 'fit: box.min'), placeOf(subject.max, 'fit: box.max'));
  } else {
    const sphere = subject as unknown as Sphere;
    radius = checkValue({ type: 'number' }, sphere.radius, 'fit: sphere.radius', NO_TARGETS) as number;
    box.expandByPoint(placeOf(sphere.center, 'fit: sphere.center'));
  }
  if (box.isEmpty() || radius < 0)
    fail('fit', 'there is nothing to frame: it is empty, as a model is before it has loaded');
  const halfSize = box.getSize(new Vector3()).multiplyScalar(0.5);
  if (!Number.isFinite(halfSize.length())) fail('fit', 'the object has a vertex or a transform that is not finite');
  return { pivot: box.getCenter(new Vector3()), halfSize, radius };
}
