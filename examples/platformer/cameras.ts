import { type CameraService, createCameraService, type SelectionHandle, type TargetHandle } from 'dollygrip';
import { sideScroller } from 'dollygrip/presets';
import { PIXELS, type Rect, ROOMS } from './level.js';
import type { Player } from './player.js';

/** The most metres to show, across and up. Every room is larger. */
const [WIDEST, TALLEST] = [28, 19];

const boxOf = ([left, bottom, right, top]: Rect) => ({ min: [left, bottom, -1], max: [right, top, 1] }) as const;

export interface Cameras {
  readonly cameras: CameraService;
  readonly rooms: SelectionHandle;
  readonly target: TargetHandle;
  /** Takes the canvas's size in device pixels, and shows each pixel of the art as a whole number of them. */
  readonly resize: (width: number, height: number) => void;
  readonly frameBoth: (both: boolean) => void;
}

export async function createCameras(first: Player, second: Player): Promise<Cameras> {
  const cameras = await createCameraService({
    cameras: { room: sideScroller({ height: 0.5, deadZone: [0.1, 0.3], pixelsPerUnit: PIXELS }) },
  });
  const target = cameras.track(first);
  const partner = cameras.track(second);

  const rooms = cameras.select({
    subject: target,
    hysteresis: 0.5,
    transition: { type: 'smooth', duration: 0.7 },
    rules: ROOMS.map(({ floor, view, screen }) => ({
      camera: 'room',
      volume: boxOf(floor),
      params: { target, screen, ...boxOf(view) },
    })),
  });

  function resize(width: number, height: number): void {
    const zoom = Math.ceil(Math.max(width / WIDEST, height / TALLEST) / PIXELS);
    cameras.setViewport(width, height);
    rooms.set('orthoHeight', height / zoom / PIXELS);
  }

  function frameBoth(both: boolean): void {
    rooms.set('partners', both ? [partner] : []);
  }

  return { cameras, rooms, target, resize, frameBoth };
}
