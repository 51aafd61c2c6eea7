// The strategy game's camera, and the ways in which the game moves it.
import { type CameraService, createCameraService, type LayerHandle, type TargetHandle, type Watch } from 'dollygrip';
import { type CameraInput, createCameraInput } from 'dollygrip/input';
import { strategy } from 'dollygrip/presets';
import type { Object3D, Vector3, Vector3Like } from 'three';

export interface MapCamera {
  readonly cameras: CameraService;
  readonly input: CameraInput;
  /** The ground in the middle of the screen. */
  readonly pivot: Watch<Vector3Like>;
  /** Positive steps turn left. */
  turn(steps: number): void;
  jumpTo(point: Vector3, duration: number): void;
  follow(target: TargetHandle | null): void;
}

export async function createCameras(canvas: HTMLCanvasElement, ground: Object3D, start: Vector3): Promise<MapCamera> {
  const cameras = await createCameraService({
    lens: { near: 0.5 },
    cameras: {
      map: strategy({
        distance: 55,
        minDistance: 16,
        maxDistance: 130,
        pitch: -48,
        bounds: { min: [-100, 0, -100], max: [100, 0, 100] },
      }),
    },
  });
  await cameras.addCollider(ground);
  // A phone that is held upright starts further out.
  const zoom = innerWidth < innerHeight ? 0.7 : 1;
  const map = cameras.activate('map', { params: { point: start, zoom } });
  const input = createCameraInput(cameras, canvas, { scheme: 'map' });

  let zoomToMiddle: LayerHandle | undefined;
  function follow(target: TargetHandle | null): void {
    map.set('target', target);
    zoomToMiddle?.remove();
    if (target) zoomToMiddle = cameras.addModifier({ node: 'pan', inputs: { zoomToCursor: false } });
  }

  return {
    cameras,
    input,
    pivot: map.watch('pan.pivot'),
    turn: (steps) => cameras.turnTo({ by: [45 * steps, 0] }, { duration: 0.35 }),
    jumpTo: (point, duration) => cameras.moveTo(point, { duration }),
    follow,
  };
}
