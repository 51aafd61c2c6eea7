// The side-scroller's camera: one for each room, and what keeps the blends between them inside the level.
import {
  type CameraService,
  createCameraService,
  type LayerHandle,
  type SelectionHandle,
  type TargetHandle,
} from 'dollygrip';
import { sideScroller } from 'dollygrip/presets';
import { contains, type Door, DOORS, PIXELS, type Rect, ROOMS } from './level.js';
import type { Player } from './player.js';

/** The most metres to show, across and up. Every room is larger. */
const [WIDEST, TALLEST] = [28, 19];
/** Metres from the floor to the top of the lowest room. Two players may widen the view to this. */
const LOWEST_ROOM = 20;

const boxOf = ([left, bottom, right, top]: Rect) => ({ min: [left, bottom, -1], max: [right, top, 1] }) as const;

const doorway = {
  params: { min: { type: 'point' }, max: { type: 'point' } },
  nodes: [{ node: 'confine', min: { param: 'min' }, max: { param: 'max' }, plane: 'xy', footprint: true }],
  fadeIn: 0.7,
  fadeOut: 0.3,
} as const;

export interface Cameras {
  readonly cameras: CameraService;
  readonly rooms: SelectionHandle;
  readonly target: TargetHandle;
  /** Takes the canvas's size in device pixels, and shows each pixel of the art as a whole number of them. */
  readonly resize: (width: number, height: number) => void;
  readonly frameBoth: (both: boolean) => void;
  /** Call before each `submit`. Near a door, it keeps the view to the heights that both rooms have. */
  readonly mindDoors: () => void;
}

export async function createCameras(first: Player, second: Player): Promise<Cameras> {
  const cameras = await createCameraService({
    cameras: {
      room: sideScroller({ height: 0.5, deadZone: [0.1, 0.3], pixelsPerUnit: PIXELS, maxOrthoHeight: LOWEST_ROOM }),
    },
    patches: { doorway },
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

  let door: Door | undefined;
  let patch: LayerHandle | undefined;
  function mindDoors(): void {
    const near = DOORS.find(({ approach }) => contains(approach, first.position.x, first.position.y));
    if (near === door) return;
    door = near;
    patch?.remove();
    patch = door && cameras.addPatch('doorway', { params: boxOf(door.view) });
  }

  return { cameras, rooms, target, resize, frameBoth, mindDoors };
}
