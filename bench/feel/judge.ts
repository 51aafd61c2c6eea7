// Watches a camera frame by frame, and counts what a player would complain of.
import { type Object3D, Triangle, Vector3 } from 'three';
import { axisOf, type Body, chestOf, headOf, RADIUS } from './body.ts';
import { type DrawnPose, Picture, turnBetween } from './picture.ts';
import { POP, PopMeter } from './pop-meter.ts';
import { Solid } from './solid.ts';
import { type Fault, type Moment, Tally } from './tally.ts';

/** Metres from the hero's head to the lens, beyond which a hidden hero is also counted apart. */
const AFAR = 1;

export interface Frame {
  /** Seconds since the frame before. */
  dt: number;
  hero: Body;
  pose: DrawnPose;
  /**
   * The pose of a twin that gets the same input and collides with nothing. It gives the turn that was asked for, the
   * player's yaw and the boom's free length. Without it, the first frame's pose counts as the one that is wanted.
   */
  free?: DrawnPose;
}

export interface Verdict {
  frames: number;
  seconds: number;
  /** The offset from the hero changed by over 0.35 m in 1/60 s, beyond the arc of the twin's turn. */
  pops: Fault;
  /** The head and the chest were each behind something or off screen. */
  hidden: Fault;
  /** The same, with the lens over a metre from the head. Nearer than that, the view is all but the hero's own. */
  hiddenAfar: Fault;
  /** The camera or its near plane was in a solid, or the camera had crossed a surface since the frame before. */
  inWall: Fault;
  /** The camera or its near plane was in the hero's capsule. */
  inHero: Fault;
  /** The pose was flagged as a cut. Such a frame is neither a pop nor a crossing. The first frame does not count. */
  cuts: Fault;
  /** The mean of the boom's length over the twin's, both from the hero's head. */
  boom: number;
  /** The greatest angle between the camera's yaw and the twin's, as `size` in degrees. */
  yaw: Moment & { size: number };
}

/** What the judge saw in one frame. */
export interface Finding extends Moment {
  hero: Body;
  picture: Picture;
  /** Metres from the hero's head to the camera, and to its twin. */
  boom: number;
  freeBoom: number;
  /** Metres of unexplained change for each 1/60 s. */
  jump: number;
  /** Degrees from the twin's yaw to the camera's. */
  yawOff: number;
  pop: boolean;
  hidden: boolean;
  wall: 'inside' | 'near plane' | 'crossed' | null;
  inHero: boolean;
  cut: boolean;
}

export class Judge {
  readonly #solid: Solid;
  readonly #meter = new PopMeter();
  readonly #pops = new Tally();
  readonly #hidden = new Tally();
  readonly #hiddenAfar = new Tally();
  readonly #inWall = new Tally();
  readonly #inHero = new Tally();
  readonly #cuts = new Tally();
  #last: { finding: Finding; wanted: Picture } | null = null;
  #turned = 0;
  #boomShares = 0;
  #yaw = { frame: 0, time: 0, size: 0 };

  /** The level is read once, as it stands now. */
  constructor(level: Object3D | Solid) {
    this.#solid = level instanceof Solid ? level : new Solid(level);
  }

  see({ dt, hero, pose, free }: Frame): Finding {
    const last = this.#last;
    const now = last ? { frame: last.finding.frame + 1, time: last.finding.time + dt } : { frame: 0, time: 0 };
    const picture = new Picture(pose);
    const { eye } = picture;
    if (!Number.isFinite(eye.lengthSq() + picture.rotation.lengthSq())) {
      throw new Error(`The pose of frame ${now.frame} is not finite.`);
    }
    const wanted = free ? new Picture(free) : (last?.wanted ?? picture);
    const cut = last !== null && pose.cut === true;
    const head = headOf(hero);
    const boom = eye.distanceTo(head);

    if (cut) this.#meter.reset();
    if (last) this.#turned += wanted.rotation.angleTo(last.wanted.rotation);
    const offset = eye.clone().sub(hero.position);
    const jump = this.#meter.measure({ time: now.time, offset, floor: hero.position.y, boom, turned: this.#turned });

    const finding: Finding = {
      ...now,
      hero: { position: new Vector3().copy(hero.position), height: hero.height },
      picture,
      boom,
      freeBoom: free || !last ? wanted.eye.distanceTo(head) : last.finding.freeBoom,
      jump,
      yawOff: turnBetween(wanted.yaw, picture.yaw),
      pop: jump > POP,
      hidden: [head, chestOf(hero)].every((point) => !picture.isOnScreen(point) || this.#solid.hides(eye, point)),
      wall: this.#wallFault(picture, hero, cut ? undefined : last?.finding.picture),
      inHero: isInHero(picture, hero),
      cut,
    };
    this.#count(finding, now, dt);
    this.#last = { finding, wanted };
    return finding;
  }

  /** The verdict on the frames so far. */
  verdict(): Verdict {
    const { frame, time } = this.#last?.finding ?? { frame: -1, time: 0 };
    return structuredClone({
      frames: frame + 1,
      seconds: time,
      pops: this.#pops.fault,
      hidden: this.#hidden.fault,
      hiddenAfar: this.#hiddenAfar.fault,
      inWall: this.#inWall.fault,
      inHero: this.#inHero.fault,
      cuts: this.#cuts.fault,
      boom: frame < 0 ? 1 : this.#boomShares / (frame + 1),
      yaw: this.#yaw,
    });
  }

  #wallFault(picture: Picture, hero: Body, before?: Picture): Finding['wall'] {
    const solid = this.#solid;
    const { eye } = picture;
    if (solid.contains(eye, chestOf(hero))) return 'inside';
    // A surface between the eye and the near plane is clipped away too, so the whole pyramid must be clear.
    const corners = picture.nearCorners();
    const faces = corners.map((corner, i) => new Triangle(eye, corner, corners[(i + 1) % 4]));
    faces.push(new Triangle(corners[0], corners[1], corners[2]), new Triangle(corners[2], corners[3], corners[0]));
    if (solid.isNear(eye, eye.distanceTo(corners[0])) && faces.some((face) => solid.cuts(face))) return 'near plane';
    return before && solid.crosses(before.eye, eye) ? 'crossed' : null;
  }

  #count(finding: Finding, now: Moment, dt: number): void {
    this.#pops.add(finding.pop, now, dt, finding.jump);
    this.#hidden.add(finding.hidden, now, dt);
    this.#hiddenAfar.add(finding.hidden && finding.boom > AFAR, now, dt);
    this.#inWall.add(finding.wall !== null, now, dt);
    this.#inHero.add(finding.inHero, now, dt);
    this.#cuts.add(finding.cut, now, dt);
    this.#boomShares += finding.freeBoom > 0 ? finding.boom / finding.freeBoom : 1;
    if (Math.abs(finding.yawOff) > this.#yaw.size) this.#yaw = { ...now, size: Math.abs(finding.yawOff) };
  }
}

function isInHero(picture: Picture, hero: Body): boolean {
  const axis = axisOf(hero);
  const corners = picture.nearCorners();
  const middle = corners[0].clone().lerp(corners[2], 0.5);
  return [picture.eye, middle, ...corners].some(
    (point) => axis.closestPointToPoint(point, true, new Vector3()).distanceTo(point) < RADIUS,
  );
}
