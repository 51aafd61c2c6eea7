import { checkFlag } from '../../../../shared/errors.js';
import { readItem } from '../../../../shared/exact-json.js';
import type { LayerManifests, LayerStart } from '../../../../shared/layers.js';
import type { LayersInfo } from '../../../../shared/protocol.js';
import type { Pose } from '../../core/pose/pose.js';
import type { LoadedView } from '../../core/state/loaded-view.js';
import type { Stored } from '../../core/state/stored-fields.js';
import type { Camera } from '../../core/tree/camera.js';
import type { SavingView, ViewHooks } from '../../core/view-hooks.js';
import type { View } from '../../core/view.js';
import type { LayerKindHooks, Refusal } from '../layers/layer-kind.js';
import { Layers } from '../layers/layers.js';
import { readParams, saveParams } from '../layers/stored-params.js';
import { Action } from './action.js';
import { CameraActions } from './camera-actions.js';
import { keeperOf, TripAction } from './trip-action.js';

/** Starts one view's actions, each on the camera that is running then. */
export class ViewActions implements ViewHooks, LayerKindHooks<Action> {
  readonly manifests: LayerManifests;
  /** Oldest first. */
  #running: Action[] = [];
  readonly #view: View;

  constructor(view: View, manifests: LayerManifests) {
    this.manifests = manifests;
    this.#view = view;
    view.find(Layers).kinds.action = this;
  }

  start(call: LayerStart): Action | Refusal {
    const { stack } = this.#view;
    const context = call.settings.context ?? stack.top.context.name;
    const director = stack.find(context);
    const camera = director?.running;
    if (!camera) return { context, reason: `"${context}" ${director ? 'has no camera' : 'is not on the stack'}` };
    const action = this.#create(call, camera);
    const reason = this.#refusalOf(action);
    if (reason) return { context, reason };
    for (const older of actionsOf(camera).actions) {
      if (older.moves && older.fadeIn > 0 && action instanceof TripAction) older.exit();
      else older.yieldTo(action);
    }
    this.adopt(action);
    return action;
  }

  adopt(action: Action): void {
    this.#running.push(action);
    actionsOf(action.camera).add(action);
  }

  isStranded({ camera }: Action): boolean {
    return !this.#view.stack.cameras.includes(camera);
  }

  stop(action: Action): void {
    actionsOf(action.camera).remove(action);
    this.#running = this.#running.filter((each) => each !== action);
  }

  inspect(): LayersInfo {
    const actions = this.#running.map(({ call, camera, progress }) => {
      return { action: call.name, camera: camera.type.manifest.name, progress };
    });
    return actions.length > 0 ? { actions } : {};
  }

  saveLayer(action: Action, { cameras, usedTargets }: SavingView): Stored {
    const { call, camera } = action;
    return {
      ...saveParams(call, this.manifests[call.name], usedTargets),
      camera: cameras.indexOf(camera),
      ...(action instanceof TripAction && { slides: action.slides, zooms: action.zooms }),
    };
  }

  loadLayer(call: LayerStart, stored: Stored, path: string, { cameras, map }: LoadedView): Action {
    call.params = readParams(stored, this.manifests[call.name], path, map);
    const action = this.#create(call, readItem(cameras, stored.camera, `${path}.camera`));
    if (action instanceof TripAction) {
      action.slides = checkFlag(stored.slides ?? true, `${path}.slides`);
      action.zooms = checkFlag(stored.zooms, `${path}.zooms`);
    }
    return action;
  }

  #create(call: LayerStart, camera: Camera): Action {
    const manifest = this.manifests[call.name];
    const turns = call.name === 'turnTo' || call.name === 'resetPitch';
    const plain = turns || (call.name === 'moveTo' && keeperOf(camera) !== 'zoomBoom');
    return new (plain ? Action : TripAction)(call, manifest, camera, this.#view.runtime.targets, this.#view.tick);
  }

  /** Why the action's camera cannot do as it asks, if so. */
  #refusalOf(action: Action): string | false {
    const { camera, call } = action;
    const name = `camera "${camera.type.manifest.name}"`;
    if (!(action instanceof TripAction)) {
      const fixed = action.moves ? 'its position; a `pan` has a pivot to move' : 'its rotation; a `lookInput` can turn';
      return !this.#answersTo(action) && `the nodes of ${name} fix ${fixed}`;
    }
    const advice = 'activate an `orbitViewer` first';
    if (call.name === 'setOrbitPoint') {
      if (keeperOf(camera) !== 'zoomBoom') return `${name} has no \`zoomBoom\`; ${advice}`;
      return camera.produced && !action.isAhead(camera.pose) && 'the point is not in front of the camera';
    }
    // A camera that is yet to tick cannot be tried out, but one that hangs from a target is surely not free.
    const hangs = camera.rig.nodes.some(({ plan }) => plan.name === 'follow' || plan.name === 'mount');
    const moves = keeperOf(camera) || (camera.produced ? this.#answersTo(action) : !hangs);
    return !moves && `the nodes of ${name} fix its position; ${advice}`;
  }

  /** Whether the camera has anything that the action could move. One that is yet to tick is taken to. */
  #answersTo(action: Action): boolean {
    const { camera } = action;
    if (!camera.produced) return true;
    const [still, ...nudged] = [0, 1, -1].map((way) =>
      camera.tryTick(this.#view.tick, 1, (frame, start) => action.nudge(way, frame, start)),
    );
    const same = ({ position, quaternion }: Pose): boolean =>
      position.distanceTo(still.position) < 1e-9 && Math.abs(quaternion.dot(still.quaternion)) > 1 - 1e-14;
    return !nudged.every(same);
  }
}

function actionsOf({ extensions }: Camera): CameraActions {
  const found = extensions.find((each) => each instanceof CameraActions);
  return found ?? (extensions[extensions.push(new CameraActions()) - 1] as CameraActions);
}
