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
    if (!this.#answersTo(action)) {
      const fixed = action.moves ? 'its position; a `pan` has a pivot to move' : 'its rotation; a `lookInput` can turn';
      return { context, reason: `the nodes of camera "${camera.type.manifest.name}" fix ${fixed}` };
    }
    for (const older of actionsOf(camera).actions) older.yieldTo(action);
    this.adopt(action);
    return action;
  }

  adopt(action: Action): void {
    this.#running.push(action);
    actionsOf(action.camera).actions.push(action);
  }

  isStranded({ camera }: Action): boolean {
    return !this.#view.stack.cameras.includes(camera);
  }

  stop(action: Action): void {
    const own = actionsOf(action.camera);
    own.actions = own.actions.filter((each) => each !== action);
    this.#running = this.#running.filter((each) => each !== action);
  }

  inspect(): LayersInfo {
    const actions = this.#running.map(({ call, camera, progress }) => {
      return { action: call.name, camera: camera.type.manifest.name, progress };
    });
    return actions.length > 0 ? { actions } : {};
  }

  saveLayer({ call, camera }: Action, { cameras, usedTargets }: SavingView): Stored {
    return { ...saveParams(call, this.manifests[call.name], usedTargets), camera: cameras.indexOf(camera) };
  }

  loadLayer(call: LayerStart, stored: Stored, path: string, { cameras, map }: LoadedView): Action {
    call.params = readParams(stored, this.manifests[call.name], path, map);
    return this.#create(call, readItem(cameras, stored.camera, `${path}.camera`));
  }

  #create(call: LayerStart, camera: Camera): Action {
    return new Action(call, this.manifests[call.name], camera, this.#view.runtime.targets, this.#view.tick);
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
