// Finds where the hero can walk, from a level's triangles alone: a grid of floor cells, and the ways between them.
import { Vector3, type Vector3Like } from 'three';
import { axisOf, type Body, CROUCHING, RADIUS, STANDING } from './body.ts';
import type { Solid } from './solid.ts';

/** Metres between cells. */
export const CELL = 0.25;

/** The highest step that the hero takes, in metres. */
export const STEP = 0.55;

/** How many columns along each side of the level are tried as the start of a region. */
const STARTS = 12;

/** A search stops at this many cells, which is a floor of 125 m by 125 m. */
const MAX_CELLS = 250_000;

/** Square metres: a region smaller than this is nothing to play in. */
const MIN_AREA = 4;

const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

export interface Cell {
  readonly position: Vector3;
  /** Whether the hero fits here only in a crouch. */
  readonly low: boolean;
  readonly neighbours: Cell[];
}

/** The shortest way from a surface to the hero, or null if none touches. The legs are left out, as they climb steps. */
export function contactOf(solid: Solid, body: Body, radius = RADIUS): Vector3 | null {
  const axis = axisOf(body);
  axis.start.y = Math.min(axis.start.y + STEP, axis.end.y - 0.001);
  return solid.contact(axis, radius);
}

const keyOf = (column: number, row: number): number => column * 2 ** 24 + row;

/** One connected stretch of floor, which may pass over itself. */
export class Walkable {
  readonly cells: Cell[] = [];
  readonly #columns = new Map<number, Cell[]>();

  /** Spreads out from the floor below `start`. It has no cells if the hero does not fit there. */
  constructor(solid: Solid, start: Vector3Like) {
    this.#cellBelow(solid, Math.round(start.x / CELL), Math.round(start.z / CELL), start.y, Infinity);
    for (const { position, neighbours } of this.cells) {
      const [column, row] = [Math.round(position.x / CELL), Math.round(position.z / CELL)];
      for (const [x, z] of SIDES) {
        const next = this.#cellBelow(solid, column + x, row + z, position.y + STEP, 2 * STEP);
        if (next) neighbours.push(next);
      }
    }
  }

  /** The region below `start`, or else the one that holds most of the level's lowest floor, which a roof does not. */
  static of(solid: Solid, start?: Vector3Like): Walkable {
    const region = start ? new Walkable(solid, { ...start, y: start.y + STEP }) : mainRegion(solid);
    if (region && region.cells.length * CELL ** 2 >= MIN_AREA) return region;
    const where = start ? ' below the start' : '';
    throw new Error(`The level has no floor with room for a hero 1.8 m tall${where}. It must be in metres, with Y up.`);
  }

  /** The nearest cell within half a metre or so of a point on the floor, or null. */
  nearest(point: Vector3Like): Cell | null {
    const [column, row] = [Math.round(point.x / CELL), Math.round(point.z / CELL)];
    for (let reach = 0; reach <= 2; reach++) {
      let best: Cell | null = null;
      for (let x = -reach; x <= reach; x++) {
        for (let z = -reach; z <= reach; z++) {
          const cell = this.#known(column + x, row + z, point.y, STEP);
          if (cell && (!best || cell.position.distanceTo(point) < best.position.distanceTo(point))) best = cell;
        }
      }
      if (best) return best;
    }
    return null;
  }

  /** A way between two cells with the fewest steps, without the first cell. It is empty if there is none. */
  path(from: Cell, to: Cell): Cell[] {
    const steps = new Map([[to, 0]]);
    for (const [cell, count] of steps) {
      if (cell === from) break;
      for (const next of cell.neighbours) if (!steps.has(next)) steps.set(next, count + 1);
    }
    const path: Cell[] = [];
    // Of the ways that are equally short it takes the straightest, and keeps off walls where it can.
    const cost = (cell: Cell): number => cell.position.distanceTo(to.position) - cell.neighbours.length;
    for (let cell = from; steps.get(cell); path.push(cell)) {
      const count = steps.get(cell)! - 1;
      [cell] = cell.neighbours.filter((next) => steps.get(next) === count).toSorted((a, b) => cost(a) - cost(b));
      if (!cell) return [];
    }
    return path;
  }

  #known(column: number, row: number, y: number, tolerance: number): Cell | undefined {
    return this.#columns.get(keyOf(column, row))?.find(({ position }) => Math.abs(position.y - y) <= tolerance);
  }

  #cellBelow(solid: Solid, column: number, row: number, top: number, depth: number): Cell | undefined {
    const known = this.#known(column, row, top - STEP, STEP);
    if (known || this.cells.length >= MAX_CELLS) return known;
    const y = solid.floorBelow(column * CELL, top, row * CELL);
    if (y === null || top - y > depth) return undefined;
    const position = new Vector3(column * CELL, y, row * CELL);
    const low = contactOf(solid, { position, height: STANDING }) !== null;
    if (low && contactOf(solid, { position, height: CROUCHING })) return undefined;
    const cell = { position, low, neighbours: [] };
    this.cells.push(cell);
    this.#columns.set(keyOf(column, row), [...(this.#columns.get(keyOf(column, row)) ?? []), cell]);
    return cell;
  }
}

function mainRegion(solid: Solid): Walkable | undefined {
  const { min, max } = solid.bounds;
  const votes = new Map<Walkable, number>();
  for (let i = 0; i < STARTS ** 2; i++) {
    const share = new Vector3((i % STARTS) + 0.5, 0, Math.floor(i / STARTS) + 0.5).divideScalar(STARTS);
    const start = max.clone().sub(min).multiply(share).add(min).divideScalar(CELL).round().multiplyScalar(CELL);
    const floor = lowestFloor(solid, start.x, start.z);
    if (floor === null) continue;
    start.y = floor + 0.01;
    const region = [...votes.keys()].find((each) => each.nearest(start)) ?? new Walkable(solid, start);
    if (region.cells.length > 0) votes.set(region, (votes.get(region) ?? 0) + 1);
  }
  return [...votes].toSorted((a, b) => b[1] - a[1])[0]?.[0];
}

function lowestFloor(solid: Solid, x: number, z: number): number | null {
  let lowest: number | null = null;
  let floor = solid.floorBelow(x, solid.bounds.max.y + 1, z);
  for (; floor !== null; floor = solid.floorBelow(x, floor - 0.01, z)) lowest = floor;
  return lowest;
}
