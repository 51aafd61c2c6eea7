import { UNSET, Vector3 } from '../../../core/math.js';
import { toUnit } from '../../../maths/rotations.js';
import { units } from '../../../features/collision/units.js';
import type { SubjectSpace } from './subject-space.js';

/** Metres. What is narrower than this is always thin, and what is half as wide again never is. */
export const THIN = 0.3;
/** Metres. The rays go round a point this far inside the surface, so that they cannot just graze an edge. */
const INSET = 0.02;

/** Tells a pole or a beam from a wall: rays can be cast all the way round it. */
export class ThinTest {
  /** The boom's direction, and the point of contact. The caller sets the first, and `takeContact` the second. */
  readonly direction: Vector3 = new Vector3();
  readonly centre: Vector3 = new Vector3();
  /** `THIN` in the world's units, and how far beyond the contact the rays must reach. */
  width: number = UNSET;
  depth: number = UNSET;
  readonly #axis = new Vector3();
  /** The next ray's ends, as metres along the axis in x and along the boom in y. */
  readonly #from = { x: UNSET, y: UNSET };
  readonly #to = { x: UNSET, y: UNSET };

  /** Takes the contact of the sweep that has just hit. */
  takeContact(space: SubjectSpace): void {
    const { point, normal } = space.probe;
    const { centre } = this;
    centre.x = point.x - normal.x * (INSET * units.metre);
    centre.y = point.y - normal.y * (INSET * units.metre);
    centre.z = point.z - normal.z * (INSET * units.metre);
    space.toLocal(centre);
  }

  /** Whether the thing at that contact is thin from side to side, or from top to bottom. */
  holds(space: SubjectSpace): boolean {
    const { direction } = this;
    const axis = this.#axis;
    axis.x = direction.z + 1e-9;
    axis.y = 0;
    axis.z = -direction.x;
    toUnit(axis);
    if (this.#surrounds(space)) return true;
    axis.cross(direction);
    return this.#surrounds(space);
  }

  #surrounds(space: SubjectSpace): boolean {
    const { width, depth } = this;
    const from = this.#from;
    const to = this.#to;
    from.y = -width;
    to.y = depth;
    for (let way = -1; way <= 1; way += 2) {
      from.x = to.x = way * width;
      if (this.#hits(space)) return false;
    }
    from.x = to.x = width / 2;
    if (this.#hits(space)) {
      from.x = to.x = -width / 2;
      if (this.#hits(space)) return false;
    }
    // These two close the loop. They find a wall that is seen edge on.
    from.x = -width;
    to.x = width;
    from.y = depth;
    if (this.#hits(space)) return false;
    from.y = to.y = -width;
    return !this.#hits(space);
  }

  #hits(space: SubjectSpace): boolean {
    this.#place(space.from, this.#from);
    this.#place(space.to, this.#to);
    return space.ray();
  }

  #place(out: Vector3, { x, y }: { x: number; y: number }): void {
    const { centre, direction } = this;
    const axis = this.#axis;
    out.x = centre.x + axis.x * x + direction.x * y;
    out.y = centre.y + axis.y * x + direction.y * y;
    out.z = centre.z + axis.z * x + direction.z * y;
  }
}
